"""TD1, a sample submission. It trusts the course's misprints, and never shuffles."""

import numpy as np


def neuron(X, w, z0):
    b = np.dot(w, z0)
    return b, (X.T @ w + b > 0).astype(int)


def activate(T, name):
    if name == "relu":
        return np.where(T > 0, T, 0)
    if name == "sign":
        return np.sign(T)
    return 1 / (1 + np.exp(-T))


def feed_forward(X, weights, biases, name):
    for i in range(len(weights)):
        X = weights[i] @ X + biases[i].reshape(-1, 1)
        if i < len(weights) - 1:
            X = activate(X, name)
    return X


def product_to_sum(W, b):
    V, c = W[:1], b[:1]
    for j in range(1, len(b)):
        V, c = np.vstack([V + W[j], V - W[j]]), np.concatenate([c + b[j], c - b[j]])
    return np.ones(len(c)) / len(c), V, c


def cosine_squasher(t):
    middle = 0.5 * (1 + np.cos(t + 3 * np.pi / 2))
    return middle * (np.abs(t) <= np.pi / 2) + (np.abs(t) > np.pi / 2)


def cosine_network(M):
    K = 2 * int(np.ceil(M / (2 * np.pi)))
    a, w, b = [1], [0], [10]
    for k in range(-K, K):
        a.append(-2 if k % 2 == 0 else 2)
        w.append(1)
        b.append(-(k + 0.5) * np.pi)
    return np.array(a), np.array(w), np.array(b)


def approximate(knots, values, eps):
    t = np.linspace(knots[0], knots[-1], 401)
    f, h = np.interp(t, knots, values), t[1] - t[0]
    w = np.full(401, 10 / h)
    b = -w * (t - h / 2)
    w[0], b[0] = 0, 50
    return np.append(f[0], np.diff(f)), w, b


def svm_bias(X, y, w):
    return -1 - np.max((w @ X)[y == -1])


def lssvm_solution(X, y, gamma):
    n = len(y)
    D, ones = np.diag(y), np.ones(n)
    Q = np.linalg.inv(D @ X.T @ X @ D / n + np.eye(n) / gamma)
    b = (y @ Q @ ones) / (y @ Q @ y)
    alpha = Q @ (ones - b * y) / n
    return X @ D @ alpha, b, alpha


def lssvm_scores(X, y, gamma, X_new):
    w = lssvm_solution(X, y, gamma)[0]
    return X_new.T @ w


def fourier_kernel(X, Z, Omega):
    A, B = X.T @ Omega, Z.T @ Omega
    return (np.cos(A) @ np.cos(B).T - np.sin(A) @ np.sin(B).T) / Omega.shape[1]


def gaussian_kernel(X, Z, sigma):
    squares = ((X[:, :, None] - Z[:, None, :]) ** 2).sum(axis=0)
    return np.exp(-squares / (2 * sigma**2))


def draw_frequencies(p, N, sigma, seed):
    return np.random.RandomState(seed).randn(p, N) / sigma


def softmax(S):
    E = np.exp(S - S.max(axis=0, keepdims=True))
    return E / E.sum(axis=0, keepdims=True)


def cross_entropy(S, labels):
    log_P = np.log(softmax(S))
    return -log_P[labels, np.arange(len(labels))].mean()


def backpropagate(X, labels, weights, biases, name):
    n, outputs = len(labels), [X]
    for i in range(len(weights) - 1):
        outputs.append(activate(weights[i] @ outputs[i] + biases[i][:, None], name))
    delta = softmax(weights[-1] @ outputs[-1] + biases[-1][:, None])
    delta[labels, np.arange(n)] -= 1
    dW, db = [], []
    for i in reversed(range(len(weights))):
        A = outputs[i]
        dW.insert(0, delta @ A.T / n)
        db.insert(0, delta.mean(axis=1))
        if i > 0:
            slope = A > 0 if name == "relu" else A * (1 - A) if name == "sigmoid" else 0
            delta = (weights[i].T @ delta) * slope
    return dW, db


def train_epoch(X, labels, weights, biases, name, rate, batch):
    weights, biases = list(weights), list(biases)
    for i in range(0, len(labels), batch):
        dW, db = backpropagate(X[:, i : i + batch], labels[i : i + batch], weights, biases, name)
        for j in range(len(weights)):
            weights[j] = weights[j] - rate * dW[j]
            biases[j] = biases[j] - rate * db[j]
    return weights, biases


def train_perceptron(X, labels, hidden, name):
    sizes = [len(X), *hidden, 10]
    weights = [0.15 * np.random.randn(sizes[i + 1], sizes[i]) for i in range(len(sizes) - 1)]
    biases = [np.zeros(size) for size in sizes[1:]]
    rate = 1.0 if name == "sigmoid" else 0.1
    for _ in range(25):
        weights, biases = train_epoch(X, labels, weights, biases, name, rate, 32)
    return weights, biases
