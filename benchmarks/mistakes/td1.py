"""Wrong answers to td1, model-written from the statement alone."""

import itertools

import numpy as np


def neuron_1(X, w, z0):
    """The bias has the wrong sign."""
    b = np.dot(w, z0)
    outputs = (w @ X + b > 0).astype(float)
    return b, outputs


def neuron_2(X, w, z0):
    """Outputs 1 on the boundary."""
    b = -w @ z0
    outputs = np.zeros(X.shape[1])
    for i in range(X.shape[1]):
        if w @ X[:, i] + b >= 0:
            outputs[i] = 1
    return b, outputs


def activate_1(T, name):
    """The sign of 0 is -1."""
    if name == "relu":
        return np.maximum(T, 0)
    if name == "sign":
        return np.where(T > 0, 1.0, -1.0)
    return 1 / (1 + np.exp(-T))


def activate_2(T, name):
    """Uses np.max for np.maximum."""
    if name == "relu":
        result = np.max(T, 0)
    elif name == "sign":
        result = np.sign(T)
    else:
        result = 1 / (1 + np.exp(-T))
    return result


def feed_forward_1(X, weights, biases, name):
    """Activates the last layer too."""
    out = X
    for W, b in zip(weights, biases):
        out = activate(W @ out + b[:, None], name)
    return out


def feed_forward_2(X, weights, biases, name):
    """Adds the biases without making them columns."""
    h = X
    L = len(weights)
    for l in range(L - 1):
        h = activate(np.dot(weights[l], h) + biases[l], name)
    scores = np.dot(weights[-1], h) + biases[-1]
    return scores


def product_to_sum_1(W, b):
    """Sums over all 2^m sign patterns but divides by 2^(m-1)."""
    m = len(b)
    signs = np.array(list(itertools.product([1, -1], repeat=m)))
    a = np.ones(len(signs)) / 2 ** (m - 1)
    return a, signs @ W, signs @ b


def product_to_sum_2(W, b):
    """The phase is not subtracted in cos(u - v)."""
    terms = [(1.0, W[0], b[0])]
    for j in range(1, len(b)):
        new_terms = []
        for coef, v, phase in terms:
            new_terms.append((coef / 2, v + W[j], phase + b[j]))
            new_terms.append((coef / 2, v - W[j], phase + b[j]))
        terms = new_terms
    a, V, c = zip(*terms)
    return np.array(a), np.array(V), np.array(c)


def cosine_squasher_1(t):
    """Forgets that the right tail is 1."""
    middle = (t >= -np.pi / 2) & (t <= np.pi / 2)
    return middle * 0.5 * (1 + np.cos(t + 3 * np.pi / 2))


def cosine_squasher_2(t):
    """Uses if on a whole vector."""
    if t < -np.pi / 2:
        return 0.0
    elif t > np.pi / 2:
        return 1.0
    return (1 + np.cos(t + 3 * np.pi / 2)) / 2


def cosine_network_1(M):
    """Forgets the constant neuron, so builds cos t + 1."""
    K = int(np.ceil(M / (2 * np.pi))) + 1
    a, b = [], []
    for k in range(-K, K + 1):
        centre = 2 * np.pi * k
        a += [2.0, -2.0]
        b += [np.pi / 2 - centre, -np.pi / 2 - centre]
    return np.array(a), np.ones(len(a)), np.array(b)


def cosine_network_2(M):
    """Rounds the number of periods down, so the ends may not be covered."""
    periods = int(M / (2 * np.pi))
    centres = 2 * np.pi * np.arange(-periods, periods + 1)
    ones = np.ones(len(centres))
    a = np.concatenate([2 * ones, -2 * ones, [-1.0]])
    w = np.concatenate([ones, ones, [0.0]])
    b = np.concatenate([np.pi / 2 - centres, -np.pi / 2 - centres, [np.pi]])
    return a, w, b


def approximate_1(knots, values, eps):
    """The staircase starts from 0 instead of values[0]."""
    grid = np.linspace(knots[0], knots[-1], 1001)
    heights = np.interp(grid, knots, values)
    middles = (grid[1:] + grid[:-1]) / 2
    lam = 20 / (grid[1] - grid[0])
    a = np.diff(heights)
    return a, np.full(len(a), lam), -lam * middles


def approximate_2(knots, values, eps):
    """Puts one step between each pair of knots, whatever eps."""
    lam = 100 / eps
    a, w, b = [values[0]], [0.0], [50.0]
    for i in range(1, len(knots)):
        t0 = (knots[i - 1] + knots[i]) / 2
        a.append(values[i] - values[i - 1])
        w.append(lam)
        b.append(-lam * t0)
    return np.array(a), np.array(w), np.array(b)


def svm_bias_1(X, y, w):
    """Finds the support vector from y w.x, ignoring the bias."""
    projections = w @ X
    i = np.argmin(y * projections)
    return y[i] - projections[i]


def svm_bias_2(X, y, w):
    """Averages over all the samples instead of the support vectors."""
    residuals = [y[i] - w @ X[:, i] for i in range(len(y))]
    return np.mean(residuals)


def lssvm_solution_1(X, y, gamma):
    """Forgets the 1/n in alpha."""
    n = len(y)
    D = np.diag(y)
    Q = np.linalg.inv(D @ X.T @ X @ D / n + np.eye(n) / gamma)
    ones = np.ones(n)
    b = (y @ Q @ ones) / (y @ Q @ y)
    alpha = Q @ (ones - b * y)
    w = X @ D @ alpha
    return w, b, alpha


def lssvm_solution_2(X, y, gamma):
    """Regularises with gamma instead of 1/gamma."""
    p, n = X.shape
    Z = X * y
    Q = np.linalg.inv(Z.T @ Z / n + gamma * np.identity(n))
    b = np.sum(Q @ y) / (y @ Q @ y)
    alpha = Q @ (1 - b * y) / n
    return Z @ alpha, b, alpha


def lssvm_scores_1(X, y, gamma, X_new):
    """Returns the predicted labels instead of the scores."""
    w, b, alpha = lssvm_solution(X, y, gamma)
    return np.sign(w @ X_new + b)


def lssvm_scores_2(X, y, gamma, X_new):
    """Treats the rows of X_new as the samples."""
    w, b, _ = lssvm_solution(X, y, gamma)
    scores = X_new @ w + b
    return scores


def fourier_kernel_1(X, Z, Omega):
    """Forgets the conjugate."""
    N = Omega.shape[1]
    phi_x = np.exp(-1j * Omega.T @ X) / np.sqrt(N)
    phi_z = np.exp(-1j * Omega.T @ Z) / np.sqrt(N)
    return np.real(phi_x.T @ phi_z)


def fourier_kernel_2(X, Z, Omega):
    """Reads N as the number of rows of Omega."""
    N = len(Omega)
    K = np.zeros((X.shape[1], Z.shape[1]))
    for i in range(X.shape[1]):
        for j in range(Z.shape[1]):
            K[i, j] = np.cos((X[:, i] - Z[:, j]) @ Omega).sum() / N
    return K


def gaussian_kernel_1(X, Z, sigma):
    """The distance is not squared."""
    distances = np.linalg.norm(X[:, :, None] - Z[:, None, :], axis=0)
    return np.exp(-distances / (2 * sigma**2))


def gaussian_kernel_2(X, Z, sigma):
    """Lacks the brackets around 2 sigma^2."""
    n, m = X.shape[1], Z.shape[1]
    K = np.empty((n, m))
    for i in range(n):
        for j in range(m):
            d2 = np.sum((X[:, i] - Z[:, j]) ** 2)
            K[i, j] = np.exp(-d2 / 2 * sigma**2)
    return K


def draw_frequencies_1(p, N, sigma, seed):
    """The standard deviation is sigma instead of 1/sigma."""
    generator = np.random.default_rng(seed)
    return sigma * generator.standard_normal((p, N))


def draw_frequencies_2(p, N, sigma, seed):
    """Passes the variance as the standard deviation."""
    np.random.seed(seed)
    Omega = np.random.normal(0, 1 / sigma**2, size=(p, N))
    return Omega


def softmax_1(S):
    """Subtracts the global maximum instead of each column's."""
    E = np.exp(S - np.max(S))
    return E / E.sum(axis=0)


def softmax_2(S):
    """Normalises the rows instead of the columns."""
    shifted = S - S.max(axis=1, keepdims=True)
    exps = np.exp(shifted)
    return exps / np.sum(exps, axis=1, keepdims=True)


def cross_entropy_1(S, labels):
    """Adds a small constant inside the log, which caps large losses."""
    P = softmax(S)
    right = P[labels, np.arange(len(labels))]
    return -np.mean(np.log(right + 1e-12))


def cross_entropy_2(S, labels):
    """Sizes the one-hot matrix from the labels that are present."""
    n = len(labels)
    Y = np.zeros((len(np.unique(labels)), n))
    Y[labels, np.arange(n)] = 1
    shifted = S - S.max(axis=0)
    log_P = shifted - np.log(np.exp(shifted).sum(axis=0))
    return -np.sum(Y * log_P) / n


def backpropagate_1(X, labels, weights, biases, name):
    """Applies the sigmoid's derivative to the already activated values."""
    def slope(T):
        if name == "sigmoid":
            s = activate(T, name)
            return s * (1 - s)
        return (T > 0) * 1.0 if name == "relu" else np.zeros_like(T)

    outs = [X]
    for W, b in zip(weights[:-1], biases[:-1]):
        outs.append(activate(W @ outs[-1] + b[:, None], name))
    delta = softmax(weights[-1] @ outs[-1] + biases[-1][:, None])
    delta[labels, np.arange(len(labels))] -= 1
    delta /= len(labels)
    gW, gb = [], []
    for l in reversed(range(len(weights))):
        gW.insert(0, delta @ outs[l].T)
        gb.insert(0, delta.sum(axis=1))
        if l > 0:
            delta = (weights[l].T @ delta) * slope(outs[l])
    return gW, gb


def backpropagate_2(X, labels, weights, biases, name):
    """Divides the bias gradients by n twice."""
    L, n = len(weights), X.shape[1]
    A = [X]
    for l in range(L):
        Z = weights[l] @ A[l] + biases[l].reshape(-1, 1)
        A.append(activate(Z, name) if l < L - 1 else Z)
    Y = np.eye(len(biases[-1]))[:, labels]
    D = (softmax(A[L]) - Y) / n
    grad_weights, grad_biases = [None] * L, [None] * L
    for l in range(L - 1, -1, -1):
        grad_weights[l] = D @ A[l].T
        grad_biases[l] = D.mean(axis=1)
        D = weights[l].T @ D
        if name == "relu":
            D = D * (A[l] > 0)
        elif name == "sigmoid":
            D = D * A[l] * (1 - A[l])
        else:
            D = D * 0
    return grad_weights, grad_biases


def train_epoch_1(X, labels, weights, biases, name, rate, batch):
    """Drops the last, shorter mini-batch."""
    n_batches = X.shape[1] // batch
    for i in range(n_batches):
        part = slice(i * batch, (i + 1) * batch)
        gW, gb = backpropagate(X[:, part], labels[part], weights, biases, name)
        weights = [W - rate * g for W, g in zip(weights, gW)]
        biases = [b - rate * g for b, g in zip(biases, gb)]
    return weights, biases


def train_epoch_2(X, labels, weights, biases, name, rate, batch):
    """Takes every gradient at the initial parameters."""
    new_W = [W.copy() for W in weights]
    new_b = [b.copy() for b in biases]
    for start in range(0, len(labels), batch):
        Xb, yb = X[:, start:start + batch], labels[start:start + batch]
        dW, db = backpropagate(Xb, yb, weights, biases, name)
        for l in range(len(weights)):
            new_W[l] -= rate * dW[l]
            new_b[l] -= rate * db[l]
    return new_W, new_b


def train_perceptron_1(X, labels, hidden, name):
    """Starts from weights that are all zero."""
    sizes = [X.shape[0]] + list(hidden) + [10]
    weights = [np.zeros((sizes[i + 1], sizes[i])) for i in range(len(sizes) - 1)]
    biases = [np.zeros(s) for s in sizes[1:]]
    for epoch in range(50):
        order = np.random.permutation(len(labels))
        weights, biases = train_epoch(X[:, order], labels[order], weights, biases, name, 0.1, 32)
    return weights, biases


def train_perceptron_2(X, labels, hidden, name):
    """Never shuffles the samples, which may be sorted by label."""
    rng = np.random.default_rng(0)
    widths = [len(X), *hidden, 10]
    weights, biases = [], []
    for n_in, n_out in zip(widths[:-1], widths[1:]):
        weights.append(rng.normal(size=(n_out, n_in)) * np.sqrt(2 / n_in))
        biases.append(np.zeros(n_out))
    rate = 0.5 if name == "sigmoid" else 0.1
    for _ in range(30):
        weights, biases = train_epoch(X, labels, weights, biases, name, rate, 20)
    return weights, biases
