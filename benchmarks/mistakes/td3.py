"""Wrong answers to td3, model-written from the statement alone."""

from collections import Counter

import numpy as np
from scipy.special import logsumexp
from scipy.stats import multivariate_normal

rng = np.random.default_rng(0)


def knn_classify_1(X, y, X_test, k):
    """Rounds the mean label instead of voting."""
    labels = []
    for x in X_test.T:
        distances = np.linalg.norm(X - x[:, None], axis=0)
        nearest = np.argsort(distances)[:k]
        labels.append(int(round(y[nearest].mean())))
    return np.array(labels)


def knn_classify_2(X, y, X_test, k):
    """Partitions at index k, which does not exist when k = n."""
    D = ((X_test[:, :, None] - X[:, None, :]) ** 2).sum(axis=0)
    neighbours = np.argpartition(D, k, axis=1)[:, :k]
    return np.array([np.bincount(y[row]).argmax() for row in neighbours])


def knn_regress_1(X, y, X_test, k):
    """Skips the nearest sample, as if it were the point itself."""
    predictions = np.zeros(X_test.shape[1])
    for i in range(X_test.shape[1]):
        d = np.sum((X.T - X_test[:, i]) ** 2, axis=1)
        order = np.argsort(d)
        predictions[i] = np.mean(y[order[1:k + 1]])
    return predictions


def knn_regress_2(X, y, X_test, k):
    """Stores the means in an array of integers."""
    n_test = X_test.shape[1]
    y_hat = np.zeros(n_test, dtype=int)
    for j in range(n_test):
        dist = np.linalg.norm(X - X_test[:, [j]], axis=0)
        y_hat[j] = y[dist.argsort()[:k]].mean()
    return y_hat


def sphere_points_1(p, n, radius):
    """Normalises points of a cube, which is not uniform on the sphere."""
    Z = rng.uniform(-1, 1, size=(p, n))
    return radius * Z / np.linalg.norm(Z, axis=0)


def sphere_points_2(p, n, radius):
    """Normalises the rows instead of the columns."""
    Z = rng.normal(size=(p, n))
    norms = np.sqrt((Z**2).sum(axis=1, keepdims=True))
    return Z / norms * radius


def spheres_accuracy_1(p, n, r1, r2, trials):
    """Draws the samples once for all the trials."""
    outer, inner = sphere_points(p, n // 2, r1), sphere_points(p, n // 2, r2)
    successes = 0
    for _ in range(trials):
        x = sphere_points(p, 1, r1)
        if np.linalg.norm(outer - x, axis=0).min() < np.linalg.norm(inner - x, axis=0).min():
            successes += 1
    return successes / trials


def spheres_accuracy_2(p, n, r1, r2, trials):
    """Uses n/2, a float, as a size."""
    wins = []
    for trial in range(trials):
        X = np.hstack([sphere_points(p, n / 2, r1), sphere_points(p, n / 2, r2)])
        x = sphere_points(p, 1, r1)
        nearest = np.argmin(np.sum((X - x) ** 2, axis=0))
        wins.append(nearest < n / 2)
    return np.mean(wins)


def best_split_1(X, y):
    """Does not weight the impurities by the sizes."""
    def gini(labels):
        shares = np.bincount(labels) / len(labels)
        return 1 - np.sum(shares**2)

    best, best_cost = None, np.inf
    for j in range(X.shape[0]):
        values = np.unique(X[j])
        for t in (values[:-1] + values[1:]) / 2:
            left = X[j] <= t
            cost = gini(y[left]) + gini(y[~left])
            if cost < best_cost:
                best, best_cost = (j, t), cost
    return best


def best_split_2(X, y):
    """The threshold is a sample's value instead of a midpoint."""
    def cost(part):
        counts = np.unique(part, return_counts=True)[1]
        return len(part) * (1 - ((counts / len(part)) ** 2).sum())

    candidates = []
    for j, row in enumerate(X):
        for t in sorted(set(row))[:-1]:
            candidates.append((cost(y[row <= t]) + cost(y[row > t]), j, t))
    _, j, t = min(candidates)
    return j, t


def tree_predict_1(X, y, X_test, depth):
    """Forgets the leaf whose samples are all equal."""
    if depth == 0 or len(set(y)) == 1:
        return np.full(X_test.shape[1], np.bincount(y).argmax())
    j, t = best_split(X, y)
    left, go_left = X[j] <= t, X_test[j] <= t
    out = np.zeros(X_test.shape[1], dtype=int)
    out[go_left] = tree_predict_1(X[:, left], y[left], X_test[:, go_left], depth - 1)
    out[~go_left] = tree_predict_1(X[:, ~left], y[~left], X_test[:, ~go_left], depth - 1)
    return out


def tree_predict_2(X, y, X_test, depth):
    """Grows one level too many."""
    def grow(A, labels, level):
        if level > depth or np.all(labels == labels[0]) or np.all(A == A[:, :1]):
            return Counter(labels).most_common(1)[0][0]
        j, t = best_split(A, labels)
        mask = A[j] <= t
        return j, t, grow(A[:, mask], labels[mask], level + 1), grow(A[:, ~mask], labels[~mask], level + 1)

    root = grow(X, y, 0)
    answers = []
    for x in X_test.T:
        node = root
        while isinstance(node, tuple):
            j, t, left, right = node
            node = left if x[j] <= t else right
        answers.append(node)
    return np.array(answers)


def bootstrap_1(X, y):
    """Never draws the last sample."""
    n = len(y)
    indices = rng.integers(0, n - 1, size=n)
    return X[:, indices], y[indices]


def bootstrap_2(X, y):
    """Fixes the seed inside the function."""
    generator = np.random.default_rng(42)
    chosen = generator.choice(X.shape[1], X.shape[1], replace=True)
    return X[:, chosen], y[chosen]


def bagging_1(learner, X, y, X_test, m):
    """Overwrites the data, so resamples the previous resample."""
    votes = []
    for _ in range(m):
        X, y = bootstrap(X, y)
        votes.append(learner(X, y, X_test))
    votes = np.array(votes, dtype=int)
    return np.array([np.bincount(column).argmax() for column in votes.T])


def bagging_2(learner, X, y, X_test, m):
    """Votes within each learner instead of for each test point."""
    predictions = np.zeros((m, X_test.shape[1]), dtype=int)
    for i in range(m):
        X_star, y_star = bootstrap(X, y)
        predictions[i] = learner(X_star, y_star, X_test)
    return np.array([Counter(row).most_common(1)[0][0] for row in predictions])


def forest_predict_1(X, y, X_test, depth, m):
    """The learner ignores its resample and trains on all the data."""
    def learner(X_star, y_star, Z):
        return tree_predict(X, y, Z, depth)

    return bagging(learner, X, y, X_test, m)


def forest_predict_2(X, y, X_test, depth, m):
    """Takes the median label instead of the most frequent."""
    all_labels = []
    for tree in range(m):
        X_b, y_b = bootstrap(X, y)
        all_labels.append(tree_predict(X_b, y_b, X_test, depth))
    return np.median(all_labels, axis=0).astype(int)


def mixture_density_1(X, priors, means, covariances):
    """Does not raise 2 pi to the power p."""
    density = np.zeros(X.shape[1])
    for i, C in enumerate(covariances):
        D = X - means[:, [i]]
        quad = np.sum(D * np.linalg.solve(C, D), axis=0)
        density += priors[i] * np.exp(-quad / 2) / np.sqrt(2 * np.pi * np.linalg.det(C))
    return density


def mixture_density_2(X, priors, means, covariances):
    """Reads the means as rows."""
    total = np.zeros(X.shape[1])
    for prior, mu, C in zip(priors, means, covariances):
        total += prior * multivariate_normal(mu, C).pdf(X.T)
    return total


def bayes_posterior_1(X, priors, means, covariances):
    """Divides densities that round to 0 far from the means."""
    joint = np.zeros((len(priors), X.shape[1]))
    for i in range(len(priors)):
        joint[i] = priors[i] * multivariate_normal.pdf(X.T, means[:, i], covariances[i])
    return joint / joint.sum(axis=0)


def bayes_posterior_2(X, priors, means, covariances):
    """Forgets the half before the log-determinant."""
    logs = []
    for i, C in enumerate(covariances):
        centred = X - means[:, i][:, None]
        mahalanobis = (centred * (np.linalg.inv(C) @ centred)).sum(axis=0)
        logs.append(np.log(priors[i]) - np.linalg.slogdet(C)[1] - 0.5 * mahalanobis)
    logs = np.array(logs)
    return np.exp(logs - logsumexp(logs, axis=0))


def quadratic_boundary_1(priors, means, covariances):
    """The ratio of determinants is upside down."""
    m0, m1 = means.T
    C0, C1 = covariances
    P0, P1 = np.linalg.inv(C0), np.linalg.inv(C1)
    A = (P1 - P0) / 2
    b = P0 @ m0 - P1 @ m1
    c = (m1 @ P1 @ m1 - m0 @ P0 @ m0) / 2 + np.log(priors[0] / priors[1])
    c += 0.5 * np.log(np.linalg.det(C0) / np.linalg.det(C1))
    return A, b, c


def quadratic_boundary_2(priors, means, covariances):
    """Forgets the half in A."""
    inv = [np.linalg.inv(C) for C in covariances]
    A = inv[1] - inv[0]
    b = inv[0] @ means[:, 0] - inv[1] @ means[:, 1]
    constants = [
        np.log(priors[i]) - 0.5 * np.linalg.slogdet(covariances[i])[1] - 0.5 * means[:, i] @ inv[i] @ means[:, i]
        for i in (0, 1)
    ]
    return A, b, constants[0] - constants[1]


def linear_boundary_1(priors, means, C):
    """Forgets the priors."""
    mu0, mu1 = means[:, 0], means[:, 1]
    b = np.linalg.solve(C, mu0 - mu1)
    c = -0.5 * b @ (mu0 + mu1)
    return b, c


def linear_boundary_2(priors, means, C):
    """Factorises the difference of two squares as the square of the difference."""
    C_inv = np.linalg.inv(C)
    diff = means[:, 0] - means[:, 1]
    c = np.log(priors[0] / priors[1]) - 0.5 * diff @ C_inv @ diff
    return C_inv @ diff, c


def class_moments_1(X, y):
    """Returns the means as rows."""
    priors, means, covariances = [], [], []
    for label in np.unique(y):
        Xi = X[:, y == label]
        priors.append(Xi.shape[1] / len(y))
        means.append(Xi.mean(axis=1))
        covariances.append(np.atleast_2d(np.cov(Xi)))
    return np.array(priors), np.array(means), np.array(covariances)


def class_moments_2(X, y):
    """Divides each scatter matrix by n - 1 instead of n_i - 1."""
    p, n = X.shape
    K = y.max() + 1
    means, covariances = np.zeros((p, K)), np.zeros((K, p, p))
    for i in range(K):
        means[:, i] = X[:, y == i].mean(axis=1)
        centred = X[:, y == i] - means[:, [i]]
        covariances[i] = centred @ centred.T / (n - 1)
    return np.bincount(y) / n, means, covariances


def qda_posterior_1(X, y, X_test):
    """Adds a ridge to the covariances."""
    priors, means, covariances = class_moments(X, y)
    covariances = covariances + 1e-3 * np.eye(X.shape[0])
    return bayes_posterior(X_test, priors, means, covariances)


def qda_posterior_2(X, y, X_test):
    """Evaluates the posterior on the training samples."""
    moments = class_moments(X, y)
    return bayes_posterior(X, *moments)


def lda_posterior_1(X, y, X_test):
    """Averages the covariances without weighting by the class sizes."""
    priors, means, covariances = class_moments(X, y)
    pooled = covariances.mean(axis=0)
    return bayes_posterior(X_test, priors, means, np.array([pooled] * len(priors)))


def lda_posterior_2(X, y, X_test):
    """Uses the covariance of all the data, about the global mean."""
    priors, means, _ = class_moments(X, y)
    C = np.atleast_2d(np.cov(X))
    shared = np.tile(C, (len(priors), 1, 1))
    return bayes_posterior(X_test, priors, means, shared)


def empirical_covariance_1(X):
    """Centres the data."""
    centred = X - X.mean(axis=1, keepdims=True)
    return centred @ centred.T / X.shape[1]


def empirical_covariance_2(X):
    """Divides by the number of rows."""
    m = len(X)
    return np.dot(X, X.T) / m


def marchenko_pastur_edges_1(p, n):
    """Forgets the zero eigenvalues when p > n."""
    c = p / n
    return (1 - np.sqrt(c)) ** 2, (1 + np.sqrt(c)) ** 2


def marchenko_pastur_edges_2(p, n):
    """Takes c = n/p."""
    c = n / p
    lower = 0.0 if p > n else (1 - c**0.5) ** 2
    upper = (1 + c**0.5) ** 2
    return lower, upper


def toeplitz_covariance_1(p, alpha):
    """Forgets the absolute value."""
    index = np.arange(p)
    return float(alpha) ** (index[:, None] - index[None, :])


def toeplitz_covariance_2(p, alpha):
    """Writes ^ for the power."""
    C = np.zeros((p, p))
    for a in range(p):
        for b in range(p):
            C[a, b] = alpha ^ abs(a - b)
    return C


def wishart_covariance_1(p, q):
    """Draws with rand instead of randn."""
    Z = np.random.rand(p, q)
    return Z @ Z.T / q


def wishart_covariance_2(p, q):
    """Divides by p instead of q."""
    Z = rng.standard_normal((p, q))
    return Z.dot(Z.T) / p


def sample_mixture_1(n, priors, means, covariances):
    """Uses Cholesky, which fails on a singular covariance."""
    y = rng.choice(len(priors), size=n, p=priors)
    X = np.zeros((means.shape[0], n))
    for i in range(len(priors)):
        L = np.linalg.cholesky(covariances[i])
        count = np.sum(y == i)
        X[:, y == i] = means[:, [i]] + L @ rng.normal(size=(len(L), count))
    return X, y


def sample_mixture_2(n, priors, means, covariances):
    """Multiplies the noise by the covariance instead of its square root."""
    p, K = means.shape
    labels = rng.choice(K, n, p=priors)
    columns = [means[:, i] + covariances[i] @ rng.normal(size=p) for i in labels]
    return np.array(columns).T, labels


def covariance_distance_1(A, B, name):
    """Uses eigvalsh on a matrix that is not symmetric."""
    if name == "frobenius":
        return np.linalg.norm(A - B)
    lam = np.linalg.eigvalsh(np.linalg.inv(A) @ B)
    if name == "fisher":
        return np.sqrt(np.sum(np.log(lam) ** 2))
    return np.sum(lam - 1 - np.log(lam))


def covariance_distance_2(A, B, name):
    """Squares A - B entry by entry inside the trace."""
    M = np.linalg.solve(A, B)
    if name == "frobenius":
        return np.sqrt(np.trace((A - B) ** 2))
    elif name == "fisher":
        eigenvalues = np.linalg.eigvals(M).real
        return np.linalg.norm(np.log(eigenvalues))
    else:
        return np.trace(M) - len(A) - np.log(np.linalg.det(M))


def knn_covariances_1(series, y, series_test, k, name):
    """Takes d(train, test) instead of d(test, train)."""
    train = [empirical_covariance(s) for s in series]
    labels = []
    for s in series_test:
        C = empirical_covariance(s)
        distances = [covariance_distance(C_train, C, name) for C_train in train]
        labels.append(np.bincount(y[np.argsort(distances)[:k]]).argmax())
    return np.array(labels)


def knn_covariances_2(series, y, series_test, k, name):
    """Uses np.cov, which centres the series."""
    train = [np.atleast_2d(np.cov(s)) for s in series]
    test = [np.atleast_2d(np.cov(s)) for s in series_test]
    D = np.array([[covariance_distance(A, B, name) for B in train] for A in test])
    votes = y[np.argsort(D, axis=1)[:, :k]]
    return np.array([Counter(row).most_common(1)[0][0] for row in votes])
