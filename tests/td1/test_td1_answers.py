"""Answers as students write them, beyond the known mistakes: their marks, and their hints."""

from functools import partial
from itertools import pairwise

import numpy as np
import pytest
from attempts import attempt_in, each, rounded
from scipy.stats import norm

from reference import td1 as right

attempt = partial(attempt_in, "td1")


def neuron_above(limit, X, w, z0):
    return -w @ z0, w @ X - w @ z0 > limit


def near_the_margin(is_near, X, y, w):
    """The mean of yᵢ − wᵀxᵢ, over the samples that are about as near as their class's nearest."""
    margins = y * (w @ X)
    least = np.where(y > 0, margins[y > 0].min(), margins[y < 0].min())
    return np.mean((y - w @ X)[is_near(margins, least)])


def forward(sign, X, weights, biases, name):
    for W, b in zip(weights[:-1], biases, strict=False):
        T = W @ X + b[:, None]
        X = sign(T) if name == "sign" else right.activate(T, name)
    return weights[-1] @ X + biases[-1][:, None]


def merged_by_frequency(W, b):
    a, V, c = right.product_to_sum(W, b)
    _, first, counts = np.unique(V.round(9), axis=0, return_index=True, return_counts=True)
    return a[first] * counts, V[first], c[first]


def without_constant_terms(W, b):
    a, V, c = right.product_to_sum(W, b)
    return a * V.any(axis=1), V, c


def rises_alone(knots, values, eps):
    slopes = np.diff(values) / np.diff(knots)
    looseness = abs(slopes).max() / abs(slopes.max()) if slopes.max() else 1
    return right.approximate(knots, values, eps * looseness)


def with_first_neuron(w, M):
    a, weights, b = right.cosine_network(M)
    return a, np.r_[w, weights[1:]], b


def frequencies(draw):
    return lambda p, N, sigma, seed: draw(np.random.default_rng(seed), p, N) / sigma


def changed(change):
    return frequencies(lambda rng, p, N: change(rng.normal(size=(p, N))))


def with_deviation(deviation):
    return lambda p, N, sigma, seed: right.draw_frequencies(p, N, 1 / deviation(sigma), seed)


def mirrored(Z):
    half = Z[:, : (Z.shape[1] + 1) // 2]
    return np.c_[half, -half][:, : Z.shape[1]]


def stratified(rng, p, N):
    return norm.ppf((rng.random((p, N)).argsort() + rng.random((p, N))) / N)


def box_muller(offset, p, N, sigma, seed):
    u, v = (np.random.default_rng(s).random((p, N)) for s in (seed, seed + offset))
    return np.sqrt(-2 * np.log(u)) * np.cos(2 * np.pi * v) / sigma


def training(X, labels, hidden, name, *, rate=1, shuffles_labels=True):
    rng, widths = np.random.default_rng(0), [len(X), *hidden, 10]
    weights = [rng.normal(0, np.sqrt(2 / p), (N, p)) for p, N in pairwise(widths)]
    network = weights, [np.zeros(N) for N in widths[1:]]
    for order in (rng.permutation(len(labels)) for _ in range(3)):
        shown = X[:, order], labels[order] if shuffles_labels else labels
        network = right.train_epoch(*shown, *network, name, rate * right.RATES[name], 50)
    return network


def without_copies(function, X, labels, *rest):
    kept = np.sort(np.unique(np.vstack([X, labels]), axis=1, return_index=True)[1])
    return function(X[:, kept], labels[kept], *rest)


def clipped_steps(X, labels, weights, biases, name, rate, batch):
    for i in range(0, len(labels), batch):
        part = X[:, i : i + batch], labels[i : i + batch]
        gradients = right.backpropagate(*part, weights, biases, name)
        weights, biases = (
            [A - rate * G.clip(-100, 100) for A, G in zip(arrays, own, strict=True)]
            for arrays, own in zip((weights, biases), gradients, strict=True)
        )
    return weights, biases


FORMULAS = [
    *("neuron", "activate", "feed_forward", "product_to_sum", "cosine_squasher", "svm_bias"),
    *("lssvm_solution", "lssvm_scores", "fourier_kernel", "gaussian_kernel", "softmax"),
    *("cross_entropy", "backpropagate", "train_epoch"),
]
WRONG = {
    "neuron": {
        "a tolerance": partial(neuron_above, 1e-9),
        "rounded points": lambda X, w, z0: right.neuron(X.round(6), w, z0),
    },
    "activate": {
        "a tolerance": lambda T, name: right.activate(T * (abs(T) > 1e-12), name),
    },
    "feed_forward": {
        "sign(0) = 1": partial(forward, lambda T: np.where(T >= 0, 1.0, -1.0)),
        "sign(0) = −1": partial(forward, lambda T: np.where(T > 0, 1.0, -1.0)),
        "a steep tanh": partial(forward, lambda T: np.tanh(1e6 * T)),
    },
    "product_to_sum": {
        "merged by frequency": merged_by_frequency,
        "no constant term": without_constant_terms,
    },
    "cosine_network": {"a rounded count": lambda M: right.cosine_network(M - 0.05)},
    "approximate": {"no abs in the slope": rises_alone},
    "svm_bias": {
        f"within {tolerance}": partial(near_the_margin, partial(np.isclose, atol=tolerance))
        for tolerance in (0.1, 0.01, 1e-3, 1e-4)
    },
    "fourier_kernel": {
        "distinct frequencies": lambda X, Z, Omega: right.fourier_kernel(
            X, Z, np.unique(Omega, axis=1)
        ),
    },
    "gaussian_kernel": {
        "small values dropped": lambda *case: (K := right.gaussian_kernel(*case)) * (K > 1e-6),
        "a floor": lambda *case: right.gaussian_kernel(*case).clip(1e-6),
    },
    "draw_frequencies": {
        "mirrored": changed(mirrored),
        "repeated": changed(lambda Z: Z[:, np.arange(Z.shape[1]) % 1000]),
        "centred": changed(lambda Z: Z - Z.mean()),
        "standardised": changed(lambda Z: Z / Z.std()),
        "clipped": changed(lambda Z: Z.clip(-3, 3)),
        "rounded": changed(lambda Z: Z.round(4)),
        "3 % too wide": changed(lambda Z: 1.03 * Z),
        "sorted rows": changed(np.sort),
        "one seed for each row": changed(lambda Z: Z[[0] * len(Z)]),
        "stratified": frequencies(stratified),
        "one seed twice": partial(box_muller, 0),
    },
    "cross_entropy": {"no copies": partial(without_copies, right.cross_entropy)},
    "backpropagate": {"no copies": partial(without_copies, right.backpropagate)},
    "train_epoch": {
        "no copies": partial(without_copies, right.train_epoch),
        "clipped steps": clipped_steps,
    },
}
RIGHT = {
    "svm_bias": {
        "isclose": partial(near_the_margin, np.isclose),
        "within 1e-5": partial(near_the_margin, lambda a, b: a - b < 1e-5),
    },
    "draw_frequencies": {
        "two seeds": partial(box_muller, 1),
        "single precision": frequencies(lambda rng, p, N: rng.standard_normal((p, N), np.float32)),
    },
}
UNFORESEEN = {
    "cosine_network": {"a level that moves": partial(with_first_neuron, 1)},
    "svm_bias": {
        "the median height": lambda X, y, w: -np.median(w @ X),
        "the lowest of the other class": lambda X, y, w: -1 - np.min(w @ X[:, y < 0]),
    },
    "draw_frequencies": {
        "1/(2σ)": with_deviation(lambda sigma: 1 / (2 * sigma)),
        "2/σ": with_deviation(lambda sigma: 2 / sigma),
        "2π/σ": with_deviation(lambda sigma: 2 * np.pi / sigma),
        "σ²/2": with_deviation(lambda sigma: sigma**2 / 2),
        "1/√σ": with_deviation(lambda sigma: sigma**-0.5),
        "1": with_deviation(lambda sigma: 1),
        "off centre": changed(lambda Z: Z + 4),
    },
    "train_perceptron": {
        "ascent": partial(training, rate=-1),
        "labels left unshuffled": partial(training, shuffles_labels=False),
    },
}


@each(WRONG)
def test_a_wrong_answer_loses_points_on_every_seed(task, answer):
    assert attempt(task, answer, drawn=False).fraction < 1


@pytest.mark.parametrize("task", FORMULAS)
def test_a_rounded_result_loses_points_on_every_seed(task):
    exact = getattr(right, task)
    assert attempt(task, lambda *case: rounded(exact(*case)), drawn=False).fraction < 1


@each(RIGHT)
def test_a_right_answer_keeps_its_points(task, answer):
    assert attempt(task, answer).fraction == 1


@each(UNFORESEEN)
def test_an_unforeseen_mistake_gets_no_hint(task, answer):
    wrong = attempt(task, answer)
    assert wrong.fraction < 1
    assert wrong.hint == ""
