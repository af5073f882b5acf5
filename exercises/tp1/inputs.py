"""The arguments of each task. Numbers are rounded, so that a failing call is easy to read."""

from collections.abc import Callable
from functools import partial

import numpy as np
from hypothesis import strategies as st
from numpy.linalg import cond, norm, svd
from numpy.random import Generator

from exercises.common.digits import mnist, two_kinds
from exercises.common.drawing import Array, Case, Cloud, labels, two_digits
from exercises.tp1.clouds import far_from_the_origin, gaussians, projected_digits
from exercises.tp1.edges import REPEATS
from grader.checks import generators
from reference.tp1 import forward_backward

Clouds = st.SearchStrategy[Cloud]


@st.composite
def small_clouds(draw: st.DrawFn) -> Cloud:
    p = draw(st.integers(1, 4))
    return gaussians(draw(generators()), p, p + draw(st.integers(2, 7)))


@st.composite
def large_clouds(draw: st.DrawFn) -> Cloud:
    rng, p = draw(generators()), draw(st.integers(2, 20))
    if draw(st.booleans()):
        return projected_digits(rng, p, draw(st.integers(60, 200)))
    return gaussians(rng, p, draw(st.integers(p + 2, 200)))


def at_the_limits(complete: Callable[[Generator, Array, Array], Case]) -> list[Case]:
    """A case at each limit of the statement. They are not drawn, so that no seed misses one."""
    rng = np.random.default_rng(0)
    clouds = [gaussians(rng, p, n) for p, n in [(1, 2), (1, 30), (4, 5), (20, 21), (20, 200)]]
    far, (X, y) = far_from_the_origin(rng), gaussians(rng, 2, 8)
    odd = far, ((X / 1000).round(5), y), REPEATS
    return [complete(rng, *cloud) for cloud in [*clouds, *odd]]


def points(clouds: Clouds) -> st.SearchStrategy[Case]:
    return clouds.map(lambda cloud: cloud[:1])


@st.composite
def hyperplanes(draw: st.DrawFn, clouds: Clouds) -> Case:
    return with_a_hyperplane(draw(generators()), *draw(clouds))


def with_a_hyperplane(rng: Generator, X: Array, y: Array) -> Case:
    """(X, y, w, b), with samples on both sides and none on the hyperplane."""
    while True:
        w = rng.normal(size=len(X)).round(2)
        b = round(float(rng.normal(0, 0.5) - w @ X.mean(axis=1)), 2)
        margins = y * (w @ X + b)
        if abs(margins).min() > 1e-3 and abs(b) > 0.1 and np.ptp(np.sign(margins)):
            return X, y, w, b


def penalties() -> st.SearchStrategy[float]:
    return st.floats(-2, 0).map(lambda exponent: two_digits(10**exponent))


@st.composite
def soft_objectives(draw: st.DrawFn, clouds: Clouds) -> Case:
    return *draw(hyperplanes(clouds)), draw(penalties())


@st.composite
def hard_objectives(draw: st.DrawFn, clouds: Clouds, least_margin: float) -> Case:
    X, _, w, b = draw(hyperplanes(clouds))
    scores = w @ X + b
    scale = least_margin / abs(scores).min()
    return X, np.sign(scores), w * scale, float(b * scale), None


@st.composite
def zetas(draw: st.DrawFn, clouds: Clouds) -> Case:
    return with_a_zeta(draw(generators()), *draw(clouds))


def with_a_zeta(rng: Generator, X: Array, y: Array) -> Case:
    """(X, y, ζ) for any ζ, which no hyperplane need give."""
    return X, y, rng.normal(0.5, 2, len(y)).round(2)


def around(rng: Generator, threshold: float, size: int) -> Array:
    """Entries below −threshold, between it and 0, between 0 and it, and above it."""
    zones = np.resize([-2.0, -0.9, 0.1, 1.2], size) + rng.uniform(0, 0.8, size)
    return rng.permutation([float(f"{value:.3g}") for value in threshold * zones])


@st.composite
def soft_proxes(draw: st.DrawFn, longest: int) -> Case:
    n, lam, step = draw(st.integers(4, longest)), draw(penalties()), 30 * draw(penalties())
    return around(draw(generators()), step / (n * lam), n), round(step, 2), lam


@st.composite
def hard_proxes(draw: st.DrawFn, longest: int) -> Case:
    size = 10 ** draw(st.integers(-2, 4))
    zeta = around(draw(generators()), size, draw(st.integers(4, longest)))
    return zeta, draw(penalties()), None


@st.composite
def hinges(draw: st.DrawFn, longest: int) -> Case:
    alpha = round(10 * draw(penalties()), 2)
    return around(draw(generators()), alpha, draw(st.integers(4, longest))), alpha


@st.composite
def affine_sets(draw: st.DrawFn, most_rows: int) -> Case:
    rng, rows = draw(generators()), draw(st.integers(1, most_rows))
    size = rows + draw(st.integers(1, most_rows))
    while cond(A := rng.normal(0.3, 1, (rows, size)).round(2)) > 100:
        pass
    return rng.normal(size=size).round(2), A, rng.normal(1, 2, rows).round(2)


def quadratic_gradient(x: Array, curvature: Array, centre: Array) -> Array:
    return np.asarray(curvature * (x - centre))


def shrink(x: Array, step: float, weight: float) -> Array:
    return x / (1 + step * weight)


def clip(x: Array, step: float, bound: float) -> Array:
    return np.clip(x, -bound, bound)


def halving(tol: float, max_iter: int) -> Case:
    """x goes 16, 8, 4, 2, 1, …, and every step is exact."""
    grad = partial(quadratic_gradient, curvature=np.ones(1), centre=np.zeros(1))
    return grad, partial(clip, bound=100), np.array([16.0]), 0.5, tol, max_iter


def near_misses() -> list[Case]:
    """A move just above tol; tol = 0; and a prox that depends on the step."""
    grad, _, *others = halving(0.1, 50)
    return [halving(2 - 1e-9, 50), halving(0.0, 20), (grad, partial(shrink, weight=0.2), *others)]


@st.composite
def splittings(draw: st.DrawFn, stop: str) -> Case:
    """A slow contraction, so that each iterate is unlike the next. It stops by `tol` or not."""
    rng, size = draw(generators()), draw(st.integers(3, 8))
    curvature, centre = rng.uniform(0.1, 0.6, size).round(2), rng.normal(0, 6, size).round(1)
    grad = partial(quadratic_gradient, curvature=curvature, centre=centre)
    prox = draw(st.sampled_from([partial(shrink, weight=0.2), partial(clip, bound=5)]))
    x0, step = rng.normal(0, 3, size).round(1), round(rng.uniform(0.2, 0.8), 2)
    if stop == "max_iter":
        return grad, prox, x0, step, 1e-12, draw(st.integers(1, 12))
    if stop == "convergence":
        return grad, prox, x0, step, 1e-10, 100_000
    iterates = np.array([forward_backward(grad, prox, x0, step, 0, k) for k in range(30)])
    moves = norm(np.diff(iterates, axis=0), axis=1)
    last = draw(st.integers(4, 25))
    return grad, prox, x0, step, float(f"{(moves[last] + moves[last - 1]) / 2:.4g}"), 1000


@st.composite
def labelled_columns(draw: st.DrawFn) -> Case:
    rng, m = draw(generators()), draw(st.integers(1, 3))
    kinds = rng.choice(10, 3, replace=False)
    tags = rng.permutation(np.repeat(kinds, m + rng.integers(1, 4, 3)))
    Z = rng.uniform(size=(draw(st.integers(2, 4)), len(tags))).round(2)
    return Z, tags, int(kinds[0]), int(kinds[1]), m


@st.composite
def labelled_digits(draw: st.DrawFn) -> Case:
    rng, (pixels, digits) = draw(generators()), mnist()
    chosen = rng.choice(len(digits), 120, replace=False)
    a, b = rng.choice(np.unique(digits[chosen]), 2, replace=False)
    m = min(np.sum(digits[chosen] == a), np.sum(digits[chosen] == b))
    return pixels[:, chosen] / 255, digits[chosen], int(a), int(b), int(m)


def _has_gaps(Z: Array, p: int) -> bool:
    values = svd(Z, compute_uv=False)[: p + 1]
    return bool(np.all(values[1:] < 0.9 * values[:-1]))


@st.composite
def matrices(draw: st.DrawFn, largest: int) -> Case:
    """(Z, p), tall or wide, with singular values far enough apart to define the vectors."""
    rng = draw(generators())
    q, n = rng.choice(np.arange(3, largest + 1), 2, replace=False)
    p = draw(st.integers(1, min(q, n, 7) - 1))
    while True:
        scales = 3 * 0.7 ** rng.permutation(q)
        Z = (rng.normal(size=(q, n)) * scales[:, None] + rng.normal(size=(q, 1))).round(2)
        if _has_gaps(Z, p):
            return Z, p


def long_matrix() -> Case:
    """Far more samples than features, as when the PCA is fitted on many images."""
    return (np.random.default_rng(0).normal(1, np.c_[[1, 4, 2, 0.5]], (4, 1000)).round(1), 3)


@st.composite
def digit_matrices(draw: st.DrawFn) -> Case:
    rng, p = draw(generators()), draw(st.integers(2, 3))
    while not _has_gaps(Z := two_kinds(rng, labels(rng, int(rng.integers(20, 41))))[0], p):
        pass
    return Z, p


@st.composite
def classes(draw: st.DrawFn, largest: int, balanced: bool) -> Case:
    """(X, y, m). Balanced classes come one after the other, as `select_pair` gives them."""
    rng, m = draw(generators()), draw(st.integers(2, largest))
    counts = m + (np.full(2, m + 1) if balanced else rng.permutation([1, m + 3]))
    y = np.repeat([1.0, -1.0], counts)
    X = rng.normal(size=(draw(st.integers(1, 4)), len(y))).round(3)
    return X, y if balanced else rng.permutation(y), m


@st.composite
def pictures(draw: st.DrawFn) -> Case:
    """A slanted line through the cloud, far from its mean, the origin and the lines at ±1."""
    rng = draw(generators())
    while True:
        X, y = gaussians(rng, 2, int(rng.integers(6, 30)))
        w = (rng.choice([-1, 1], 2) * rng.permutation([0.35, 0.8]) * rng.uniform(0.8, 1.2)).round(2)
        b = round(float(rng.choice([-0.5, 0.5]) - w @ X.mean(axis=1)), 2)
        if abs(b) > 0.6 and min((w @ X + b).max(), -(w @ X + b).min()) > 0.5:
            return X, y, w, b


@st.composite
def experiments(draw: st.DrawFn, source: str) -> Case:
    """A training set, a test set, dimensions in any order, and λ."""
    rng, n = draw(generators()), draw(st.integers(16, 30))
    lam = round(rng.uniform(0.05, 0.3), 2)
    if source == "digits":
        dims = [2, 1, draw(st.integers(4, 12))]
        while True:
            Z, y = two_kinds(rng, labels(rng, n + 25))
            if _has_gaps(Z[:, :n], 2) and np.ptp(y[:n]):
                return Z[:, :n], y[:n], Z[:, n:], y[n:], dims, lam
    # The mean is the first axis, noise the second, and only the third tells the classes apart.
    # The test set is noisier along a fourth, which misleads a PCA that has seen it.
    y, y_test = labels(rng, n), labels(rng, 21)
    basis = np.linalg.qr(rng.normal(size=(5, 5)))[0]

    def sample(y: Array, spreads: list[float]) -> Array:
        signal = np.outer([6, 0, 0, 0, 0], y**2) + np.outer([0, 0, 1.2, 0, 0], y)
        return np.asarray(basis @ (signal + rng.normal(size=(5, len(y))) * np.c_[spreads])).round(2)

    Z, Z_test = sample(y, [0.3, 3, 0.6, 0.3, 0.2]), sample(y_test, [0.3, 3, 0.9, 5, 0.2])
    return Z, y, Z_test, y_test, rng.permutation([2, 3, 4]).tolist(), lam


@st.composite
def rare_class(draw: st.DrawFn, lam: float) -> Case:
    """An experiment with a rare class, which the SVM gives up at λ = 1 and finds at 0.02."""
    rng, n = draw(generators()), draw(st.integers(20, 30))
    y = rng.permutation(np.where(np.arange(n) < n // 5, 1.0, -1.0))
    y_test = rng.permutation(np.where(np.arange(15) < 9, 1.0, -1.0))

    def sample(y: Array) -> Array:
        noise = rng.normal(0, 0.08, (4, len(y)))
        return np.asarray(np.outer([0, 0.45, 0, 0], y) + np.c_[[2, 0, 1, 0]] + noise).round(2)

    return sample(y), y, sample(y_test), y_test, [3, 2, 3], lam
