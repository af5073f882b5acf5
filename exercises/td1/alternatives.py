"""Right answers by other methods and in other styles. The audit loads this as a submission."""

import cmath
import math

import numpy as np
import scipy.special
import scipy.stats
from sklearn.linear_model import Ridge
from sklearn.metrics.pairwise import rbf_kernel


def neuron_by_distances(X, w, z0):
    return -sum(w * z0), [bool(np.dot(w, x - z0) > 0) for x in X.T]


def activate_by_scalars(T, name):
    sigma = {
        "relu": lambda t: max(t, 0.0),
        "sign": lambda t: int(t > 0) - int(t < 0),
        "sigmoid": lambda t: math.exp(t) / (1 + math.exp(t)),
    }[name]
    return np.array([[sigma(t) for t in row] for row in T])


def feed_forward_by_recursion(X, weights, biases, name):
    if len(weights) > 1:
        below = feed_forward_by_recursion(X, weights[:-1], biases[:-1], name)
        X = activate_by_scalars(below, name)
    return np.column_stack([weights[-1] @ x + biases[-1] for x in X.T])


def product_to_sum_by_induction(W, b):
    terms = [(1, W[0], b[0])]
    for w, phase in zip(W[1:], b[1:], strict=True):
        terms = [(a / 2, v + s * w, c + s * phase) for a, v, c in terms for s in (1, -1)]
    return [list(part) for part in zip(*terms, strict=True)]


def cosine_squasher_by_cases(t):
    return [
        0 if s < -math.pi / 2 else 1 if s > math.pi / 2 else (1 + math.cos(s + 1.5 * math.pi)) / 2
        for s in t
    ]


def cosine_network_by_bumps(M):
    periods = int(M / (2 * math.pi)) + 2
    a, w, b = [-2], [0], [0]
    for k in range(-periods, periods + 1):
        a += [2, -2]
        w += [1, 1]
        b += [math.pi / 2 - 2 * k * math.pi, -math.pi / 2 - 2 * k * math.pi]
    return a, w, b


def cosine_network_by_least_squares(M):
    t = np.linspace(-M, M, 500)
    b = np.pi * (np.arange(-18, 19) + 0.5)
    features = (1 + np.sin(np.clip(b - t[:, None], -np.pi / 2, np.pi / 2))) / 2
    return np.linalg.lstsq(features, np.cos(t), rcond=1e-8)[0], -np.ones(len(b)), b


def approximate_by_levels(knots, values, eps):
    """A sharp step each time that f has moved by eps, so that the error reaches eps itself."""
    neurons = [(2 * values[0], 0, 0)]
    for i in range(len(knots) - 1):
        rise = values[i + 1] - values[i]
        count = math.ceil(abs(rise) / eps)
        for t in np.linspace(knots[i], knots[i + 1], count + 1)[1:]:
            neurons.append((rise / count, 1e9, -1e9 * t))
    return tuple(np.array(neurons).T)


def approximate_by_least_squares(knots, values, eps):
    t = np.union1d(np.linspace(knots[0], knots[-1], 1000), knots)
    f = np.interp(t, knots, values)
    for N in (10, 20, 40, 80, 160, 320):
        w = np.r_[0, np.full(N, 2 * N / np.ptp(knots))]
        b = -w * np.r_[0, np.linspace(knots[0], knots[-1], N)]
        features = scipy.special.expit(np.outer(t, w) + b)
        a = np.linalg.solve(features.T @ features + 1e-10 * np.eye(N + 1), features.T @ f)
        if abs(features @ a - f).max() < 0.8 * eps:
            break
    return a, w, b


def svm_bias_by_midpoint(X, y, w):
    heights = X.T @ w
    return -(heights[y == 1].min() + heights[y == -1].max()) / 2


def lssvm_solution_by_ridge(X, y, gamma):
    model = Ridge(alpha=len(y) / gamma).fit(X.T, y)
    return model.coef_, model.intercept_, gamma / len(y) * (1 - y * model.predict(X.T))


def lssvm_solution_by_one_system(X, y, gamma):
    n, Z = len(y), X @ np.diag(y)
    system = np.block([[np.zeros((1, 1)), y[None]], [y[:, None], Z.T @ Z + n / gamma * np.eye(n)]])
    b, *alpha = np.linalg.inv(system) @ np.r_[0, np.ones(n)]
    return Z @ alpha, b, alpha


def lssvm_scores_by_ridge(X, y, gamma, X_new):
    return Ridge(alpha=len(y) / gamma).fit(X.T, y).predict(X_new.T)


def fourier_kernel_by_loops(X, Z, Omega):
    def k(x, z):
        return sum(cmath.exp(1j * (omega @ (x - z))) for omega in Omega.T).real / Omega.shape[1]

    return [[k(x, z) for z in Z.T] for x in X.T]


def gaussian_kernel_by_library(X, Z, sigma):
    return rbf_kernel(X.T, Z.T, gamma=0.5 / sigma**2)


def draw_frequencies_by_quantiles(p, N, sigma, seed):
    return scipy.stats.norm.ppf(np.random.RandomState(seed).rand(N, p).T) / sigma


def draw_frequencies_by_covariance(p, N, sigma, seed):
    np.random.seed(seed)
    return np.random.multivariate_normal(np.zeros(p), np.eye(p) / sigma**2, N).T


def softmax_by_library(S):
    return scipy.special.softmax(S, axis=0)


def cross_entropy_by_loops(S, labels):
    total = 0
    for s, label in zip(S.T, labels, strict=True):
        total += max(s) - s[label] + math.log(sum(math.exp(t - max(s)) for t in s))
    return total / len(labels)


SIGMAS = {
    "relu": (lambda t: t * (t > 0), lambda t: t >= 0),
    "sigmoid": (scipy.special.expit, lambda t: 0.25 / np.cosh(t / 2) ** 2),
    "sign": (np.sign, lambda t: 0),
}


def backpropagate_by_rows(X, labels, weights, biases, name):
    (sigma, slope), inputs, sums = SIGMAS[name], [X.T], []
    for W, b in zip(weights, biases, strict=True):
        sums.append(inputs[-1] @ W.T + b)
        inputs.append(sigma(sums[-1]))
    delta = scipy.special.softmax(sums[-1], axis=1)
    delta[range(len(labels)), labels] -= 1
    grad_weights, grad_biases = [None] * len(weights), [None] * len(weights)
    for i in reversed(range(len(weights))):
        grad_weights[i], grad_biases[i] = delta.T @ inputs[i] / len(labels), delta.mean(axis=0)
        if i:
            delta = delta @ weights[i] * slope(sums[i - 1])
    return grad_weights, grad_biases


def backpropagate_by_samples(X, labels, weights, biases, name):
    each = [
        backpropagate_by_rows(X[:, [i]], labels[[i]], weights, biases, name)
        for i in range(len(labels))
    ]
    return [
        [sum(one[part][layer] for one in each) / len(each) for layer in range(len(weights))]
        for part in (0, 1)
    ]


def train_epoch_by_updates_in_place(X, labels, weights, biases, name, rate, batch):
    for chosen in np.split(np.arange(len(labels)), range(batch, len(labels), batch)):
        dW, db = backpropagate_by_rows(X[:, chosen], labels[chosen], weights, biases, name)
        for array, gradient in zip(weights + biases, dW + db, strict=True):
            array -= rate * gradient
    return weights, biases


def train_perceptron_by_adam(X, labels, hidden, name):
    """It starts as listing 1.2 does, and draws each mini-batch afresh, with no seed."""
    sizes = [len(X), *hidden, 10]
    weights = [
        scipy.stats.truncnorm.rvs(-2, 2, scale=0.1, size=(sizes[i + 1], sizes[i]))
        for i in range(len(hidden) + 1)
    ]
    biases = [np.full(N, 0.1) for N in sizes[1:]]
    means, squares = ([0 * array for array in weights + biases] for _ in range(2))
    for step in range(1, 201):
        chosen = np.random.randint(len(labels), size=50)
        dW, db = backpropagate_by_rows(X[:, chosen], labels[chosen], weights, biases, name)
        for array, g, m, v in zip(weights + biases, dW + db, means, squares, strict=True):
            m += 0.1 * (g - m)
            v += 0.001 * (g**2 - v)
            array -= 0.01 * m / (1 - 0.9**step) / (np.sqrt(v / (1 - 0.999**step)) + 1e-8)
    return weights, biases
