"""Answers as students write them, beyond the known mistakes: their marks, and their hints."""

import random
from functools import partial

import numpy as np
import pytest
from attempts import attempt_in, each, rounded

from reference import td2 as right

attempt = partial(attempt_in, "td2")


def sample(draw, f, n, low, high, variance, seed):
    """`draw` gives n numbers that should be uniform on [0, 1], and n standard normal ones."""
    u, z = map(np.array, draw(n, seed))
    x = low + (high - low) * u
    return x, f(x) + np.sqrt(variance) * z


def twice(start, noise="normal", offset=0, order=np.array):
    def draw(n, seed):
        first, second = start(seed), start(seed + offset)
        u = [first.random() for _ in range(n)]
        return order(u), [getattr(second, noise)(0, 1) for _ in range(n)]

    return partial(sample, draw)


def changed(u=np.array, z=np.array):
    def draw(n, seed):
        rng = np.random.default_rng(seed)
        return u(rng.random(n)), z(rng.normal(size=n))

    return partial(sample, draw)


def mirrored(values, centre=0):
    half = values[: (len(values) + 1) // 2]
    return np.r_[half, 2 * centre - half][: len(values)]


def with_noise(noise):
    def answer(f, n, low, high, variance, seed):
        rng = np.random.default_rng(seed)
        x = rng.uniform(low, high, n)
        return x, noise(f, x, variance**0.5, rng.normal(size=n))

    return answer


def sorted_by_y(*case):
    x, y = right.noisy_samples(*case)
    return x[np.argsort(y)], np.sort(y)


def distinct(X, y):
    kept = np.sort(np.unique(np.vstack([X, y]), axis=1, return_index=True)[1])
    return X[:, kept], y[kept]


def holdout_without_copies(learner, X, y, n_train):
    A, a = distinct(X[:, :n_train], y[:n_train])
    squares = (learner(A, a, X) - y) ** 2
    return squares[:n_train].mean(), squares[n_train:].mean()


def holdout_on_unseen_points(learner, X, y, n_train):
    is_new = [i < n_train or x not in X.T[:n_train].tolist() for i, x in enumerate(X.T.tolist())]
    return right.holdout_errors(learner, X[:, is_new], y[is_new], n_train)


def snapped(x, y, t):
    is_near = np.isclose(t[:, None], x)
    return np.where(is_near.any(axis=1), y[is_near.argmax(axis=1)], right.lagrange(x, y, t))


def padded_denominators(pad, x, y, t):
    basis = [np.prod((t[:, None] - x[x != xi]) / (xi - x[x != xi] + pad), 1) for xi in x]
    return y @ np.array(basis)


def ridge_without_copies(x, y, gamma, b):
    (x,), y = distinct(x[None], y)
    return right.ridge_polynomial(x, y, gamma, b)


def trimmed(w, b):
    return np.polynomial.Polynomial(right.squaring_network(w, b)).trim(1e-12).coef


FORMULAS = [
    *("zero_one_risk", "lq_risk", "holdout_errors", "kfold_error", "leave_one_out_error"),
    *("lagrange", "ridge_polynomial", "bias_variance", "network", "lipschitz_bound"),
    *("largest_slope", "squaring_network"),
]
WRONG = {
    "zero_one_risk": {
        "close labels": lambda y_hat, y: 1 - np.isclose(y_hat, y).mean(),
        "bytes": lambda y_hat, y: np.mean((y_hat - y) % 256 != 0),
    },
    "lq_risk": {
        "exact ones dropped": lambda a, b, q: (
            right.lq_risk(a[a != b], b[a != b], q) if any(a != b) else 0
        ),
        "distinct errors": lambda a, b, q: right.lq_risk(np.unique(abs(a - b)), 0, q),
        "clipped errors": lambda a, b, q: right.lq_risk(abs(a - b).clip(0, 999), 0, q),
        "tiny errors dropped": lambda a, b, q: right.lq_risk((a - b) * (abs(a - b) > 1e-6), 0, q),
    },
    "holdout_errors": {"no copies": holdout_without_copies, "unseen": holdout_on_unseen_points},
    "kfold_error": {
        "no copies": lambda g, X, y, k: right.kfold_error(g, *distinct(X, y), k),
    },
    "leave_one_out_error": {
        "no copies": lambda g, X, y: right.leave_one_out_error(g, *distinct(X, y)),
    },
    "lagrange": {
        "snapped to a node": snapped,
        "padded denominators": partial(padded_denominators, 1e-8),
        "no far points": lambda x, y, t: right.lagrange(x, y, t.clip(-5, 5)),
    },
    "noisy_samples": {
        "one seed twice": twice(np.random.default_rng),
        "one seed twice, sorted": twice(np.random.default_rng, order=np.sort),
        "one legacy seed twice": twice(np.random.RandomState),
        "one legacy seed twice, sorted": twice(np.random.RandomState, order=np.sort),
        "one standard seed twice": twice(random.Random, "gauss"),
        "one standard seed twice, by rejection": twice(random.Random, "normalvariate"),
        "centred noise": changed(z=lambda z: z - z.mean()),
        "standardised noise": changed(z=lambda z: (z - z.mean()) / z.std()),
        "mirrored noise": changed(z=mirrored),
        "repeated noise": changed(z=lambda z: np.resize(z[:1000], len(z))),
        "clipped noise": changed(z=lambda z: z.clip(-2, 2)),
        "mirrored points": changed(u=partial(mirrored, centre=0.5)),
        "rounded points": changed(u=lambda u: u.round(4)),
        "a short interval": changed(u=lambda u: 0.98 * u),
        "stretched points": changed(u=lambda u: (u - u.min()) / np.ptp(u) * (1 - 1e-12)),
    },
    "ridge_polynomial": {"no copies": ridge_without_copies},
    "bias_variance": {
        "distinct runs": lambda g, X, Y, *test: right.bias_variance(
            g, X, np.unique(Y, axis=0), *test
        ),
        "distinct points": lambda g, X, Y, X_new, truth: right.bias_variance(
            g, X, Y, *distinct(X_new, truth)
        ),
    },
    "lipschitz_bound": {
        "alpha at least 1": lambda weights, alpha: right.lipschitz_bound(weights, max(alpha, 1)),
    },
    "squaring_network": {
        "trimmed": trimmed,
        "zeros dropped": lambda w, b: np.trim_zeros(right.squaring_network(w, b)),
    },
}
RIGHT = {
    "lagrange": {"a guard against 0": partial(padded_denominators, 1e-15)},
    "noisy_samples": {
        "two seeds": twice(np.random.default_rng, offset=1),
        "two legacy seeds": twice(np.random.RandomState, offset=1, order=np.sort),
        "sorted by y": sorted_by_y,
        "single precision": changed(u=lambda u: np.float32(u).astype(float), z=np.float32),
    },
}
UNFORESEEN = {
    "noisy_samples": {
        "half the deviation": with_noise(lambda f, x, sigma, z: f(x) + sigma * z / 2),
        "twice the deviation": with_noise(lambda f, x, sigma, z: f(x) + 2 * sigma * z),
        "noise off centre": with_noise(lambda f, x, sigma, z: f(x) + 1 + sigma * z),
        "noise inside f": with_noise(lambda f, x, sigma, z: f(x + sigma * z)),
        "relative noise": with_noise(lambda f, x, sigma, z: f(x) * (1 + sigma * z)),
        "positive noise": changed(z=abs),
        "sorted noise": changed(u=np.sort, z=np.sort),
        "centred noise": changed(z=lambda z: z - z.mean()),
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


@pytest.mark.parametrize("name", [name for name in WRONG["noisy_samples"] if "seed twice" in name])
def test_a_seed_that_is_used_twice_is_named(name):
    assert "the same seed" in attempt("noisy_samples", WRONG["noisy_samples"][name]).hint
