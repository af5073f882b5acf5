"""Wrong answers to td2, model-written from the statement alone."""

import numpy as np


def zero_one_risk_1(y_hat, y):
    """Returns the accuracy."""
    matches = y_hat == y
    return np.mean(matches)


def zero_one_risk_2(y_hat, y):
    """Assumes that the labels are 0 and 1."""
    n_errors = np.sum(np.abs(y_hat - y))
    return n_errors / len(y)


def lq_risk_1(y_hat, y, q):
    """The 1/n is outside the root."""
    errors = np.abs(y_hat - y)
    if q == np.inf:
        return errors.max()
    return np.sum(errors**q) ** (1 / q) / len(y)


def lq_risk_2(y_hat, y, q):
    """Forgets the case of an infinite q."""
    total = 0
    for prediction, target in zip(y_hat, y):
        total += abs(prediction - target) ** q
    return (total / len(y)) ** (1 / q)


def holdout_errors_1(learner, X, y, n_train):
    """Cuts the rows of X instead of its columns."""
    X_train, X_test = X[:n_train], X[n_train:]
    y_train, y_test = y[:n_train], y[n_train:]
    E_train = np.mean((learner(X_train, y_train, X_train) - y_train) ** 2)
    E_test = np.mean((learner(X_train, y_train, X_test) - y_test) ** 2)
    return E_train, E_test


def holdout_errors_2(learner, X, y, n_train):
    """Uses the L2 risk, which has a square root."""
    predictions = learner(X[:, :n_train], y[:n_train], X)
    train_error = lq_risk(predictions[:n_train], y[:n_train], 2)
    test_error = lq_risk(predictions[n_train:], y[n_train:], 2)
    return train_error, test_error


def kfold_error_1(learner, X, y, k):
    """Takes the mean of the blocks' means."""
    indices = np.arange(len(y))
    scores = []
    for fold in np.array_split(indices, k):
        rest = np.setdiff1d(indices, fold)
        y_hat = learner(X[:, rest], y[rest], X[:, fold])
        scores.append(np.mean((y_hat - y[fold]) ** 2))
    return np.mean(scores)


def kfold_error_2(learner, X, y, k):
    """Gives the whole remainder to the last block."""
    n = X.shape[1]
    size = n // k
    total = 0.0
    for i in range(k):
        start = i * size
        stop = n if i == k - 1 else start + size
        test = np.zeros(n, dtype=bool)
        test[start:stop] = True
        y_hat = learner(X[:, ~test], y[~test], X[:, test])
        total += np.sum((y_hat - y[test]) ** 2)
    return total / n


def leave_one_out_error_1(learner, X, y):
    """Passes the test sample as a vector instead of a one-column matrix."""
    errors = []
    for i in range(len(y)):
        X_train = np.delete(X, i, axis=1)
        y_train = np.delete(y, i)
        prediction = learner(X_train, y_train, X[:, i])
        errors.append((prediction[0] - y[i]) ** 2)
    return np.mean(errors)


def leave_one_out_error_2(learner, X, y):
    """Uses n - 1 folds instead of n."""
    n = X.shape[1]
    return kfold_error(learner, X, y, n - 1)


def lagrange_1(x, y, t):
    """The denominator is x_j - x_i."""
    result = np.zeros(len(t))
    for i in range(len(x)):
        basis = np.ones(len(t))
        for j in range(len(x)):
            if j != i:
                basis *= (t - x[j]) / (x[j] - x[i])
        result += y[i] * basis
    return result


def lagrange_2(x, y, t):
    """Gives increasing coefficients to np.polyval, which wants decreasing ones."""
    V = np.vander(x, increasing=True)
    coefficients = np.linalg.solve(V, y)
    return np.polyval(coefficients, t)


def noisy_samples_1(f, n, low, high, variance, seed):
    """Uses the variance as the standard deviation."""
    rng = np.random.default_rng(seed)
    x = rng.uniform(low, high, n)
    noise = rng.normal(0, variance, n)
    return x, f(x) + noise


def noisy_samples_2(f, n, low, high, variance, seed):
    """Draws a single noise value for all the samples."""
    np.random.seed(seed)
    x = low + (high - low) * np.random.rand(n)
    y = f(x) + np.sqrt(variance) * np.random.randn()
    return x, y


def ridge_polynomial_1(x, y, gamma, b):
    """Adds the vector b instead of its diagonal matrix."""
    V = np.vander(x, len(b), increasing=True)
    A = V.T @ V + gamma * b
    return np.linalg.solve(A, V.T @ y)


def ridge_polynomial_2(x, y, gamma, b):
    """The Vandermonde matrix lacks its last column."""
    m = len(b) - 1
    V = np.array([[xi**j for j in range(m)] for xi in x])
    penalty = gamma * np.diag(b)
    return np.linalg.inv(V.T @ V + penalty) @ V.T @ y


def bias_variance_1(learner, X, Y, X_new, truth):
    """Divides the variance by R - 1."""
    G = np.array([learner(X, row, X_new) for row in Y])
    bias2 = np.mean((G.mean(axis=0) - truth) ** 2)
    variance = np.mean(G.var(axis=0, ddof=1))
    return bias2, variance


def bias_variance_2(learner, X, Y, X_new, truth):
    """Averages the bias over the points before squaring it."""
    R = Y.shape[0]
    predictions = np.zeros((R, X_new.shape[1]))
    for r in range(R):
        predictions[r] = learner(X, Y[r], X_new)
    g_bar = predictions.mean(axis=0)
    bias = np.mean(g_bar - truth)
    return bias**2, np.mean((predictions - g_bar) ** 2)


def network_1(weights, sigma, X):
    """Activates the last layer too."""
    h = X
    for W in weights:
        h = sigma(W @ h)
    return h


def network_2(weights, sigma, X):
    """Applies the activation before each matrix, so to the input too."""
    output = X.copy()
    for l in range(len(weights)):
        output = np.dot(weights[l], sigma(output))
    return output


def lipschitz_bound_1(weights, alpha):
    """Uses the Frobenius norm."""
    norms = [np.linalg.norm(W) for W in weights]
    return alpha ** (len(weights) - 1) * np.prod(norms)


def lipschitz_bound_2(weights, alpha):
    """Counts alpha once for every layer, the last included."""
    bound = 1.0
    for W in weights:
        largest = np.linalg.svd(W, compute_uv=False)[0]
        bound *= alpha * largest
    return bound


def largest_slope_1(weights, sigma, X, X_other):
    """Takes the norms of whole matrices instead of columns."""
    gap = network(weights, sigma, X) - network(weights, sigma, X_other)
    slopes = np.linalg.norm(gap) / np.linalg.norm(X - X_other)
    return np.max(slopes)


def largest_slope_2(weights, sigma, X, X_other):
    """Forgets the square roots of the norms."""
    G, G_other = network(weights, sigma, X), network(weights, sigma, X_other)
    best = 0
    for i in range(X.shape[1]):
        top = np.sum((G[:, i] - G_other[:, i]) ** 2)
        bottom = np.sum((X[:, i] - X_other[:, i]) ** 2)
        best = max(best, top / bottom)
    return best


def squaring_network_1(w, b):
    """Adds the bias to every coefficient."""
    h = np.array([0.0, 1.0])
    for wl, bl in zip(w, b):
        inner = wl * h + bl
        h = np.convolve(inner, inner)
    return h


def squaring_network_2(w, b):
    """Returns the leading coefficient first."""
    h = np.poly1d([1.0, 0.0])
    for l in range(len(w)):
        h = (h * float(w[l]) + float(b[l])) ** 2
    return h.coeffs
