"""The results of TP1 (Couillet, §8.2), for which the course prints no figure."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from matplotlib.figure import Figure
from numpy.linalg import norm, pinv

from exercises.common.digits import mnist
from exercises.common.drawing import Array, Cloud
from exercises.tp1.oracle import qp_optimum
from reference import tp1

LAM = 0.1
ITERATIONS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000, 20_000)
DIMENSIONS = (1, 2, 3, 5, 8, 12, 20)
PAIRS = ((1, 7), (3, 8), (4, 9))
RANKS = (2, 5, 20)


class Score(NamedTuple):
    norm: float
    objective: float
    accuracy: float


def ones_and_sevens() -> Cloud:
    pixels, digits = mnist()
    return tp1.select_pair(pixels / 255, digits, 1, 7, 100)


def in_the_plane() -> tuple[Array, Array, Array, Array]:
    """As in question 2.1: the 200 images are reduced, then split."""
    Z, y = ones_and_sevens()
    X = tp1.pca(Z, 2)[1]
    return tp1.split(X * np.sign(X[:, :1]), y, 50)  # the signs of an SVD depend on the machine


def printed_method(X: Array, y: Array, iterations: int) -> tp1.Hyperplane:
    """Forward-backward on all of ℝⁿ, from ζ = 0 with the step 1/L, and with no misprint."""
    B = pinv(tp1.extend(X).T * y[:, None])[:-1]  # w = B (ζ + 1)
    step, prox = 1 / norm(B, 2) ** 2, partial(tp1.prox_f1, lam=LAM)
    zeta = tp1.forward_backward(
        lambda zeta: B.T @ (B @ (zeta + 1)), prox, np.zeros(len(y)), float(step), 0, iterations
    )
    return tp1.from_zeta(X, y, zeta)


def repaired_method(X: Array, y: Array, iterations: int) -> tp1.Hyperplane:
    return tp1.svm_proximal(X, y, LAM, max_iter=iterations)


def quadratic_program(X: Array, y: Array) -> tp1.Hyperplane:
    best = qp_optimum(X, y, LAM)
    return best.w, best.b


def score(sets: tuple[Array, Array, Array, Array], w: Array, b: float) -> Score:
    X, y, X_test, y_test = sets
    objective = tp1.svm_objective(X, y, w, b, LAM)
    return Score(float(norm(w)), objective, tp1.accuracy(X_test, y_test, w, b))


def reconstructed(Z: Array, p: int) -> Array:
    U, X = tp1.pca(Z, p)
    return U @ X


def accuracies(a: int, b: int, dims: tuple[int, ...] = DIMENSIONS, draws: int = 20) -> Array:
    """A row for each draw of 50 training and 50 test images of each digit."""
    (pixels, digits), rng, rows = mnist(), np.random.default_rng(0), []
    for _ in range(draws):
        order = rng.permutation(np.flatnonzero(np.isin(digits, (a, b))))
        Z, y = tp1.select_pair(pixels[:, order] / 255, digits[order], a, b, 100)
        rows.append(tp1.accuracy_by_dimension(*tp1.split(Z, y, 50), dims, LAM))
    return np.array(rows)


def draw_separator() -> Figure:
    X, y, X_test, y_test = in_the_plane()
    figure = Figure((7, 4.8), layout="constrained")
    axes = figure.add_subplot(xlabel="first component", ylabel="second component")
    for label, digit, colour in ((1, 1, "tab:blue"), (-1, 7, "tab:orange")):
        axes.plot(*X[:, y == label], "o", color=colour, ms=5, label=f"{digit}, training")
        axes.plot(*X_test[:, y_test == label], "x", color=colour, ms=4, label=f"{digit}, test")
    axes.set(xlim=axes.get_xlim(), ylim=axes.get_ylim(), title=f"1 against 7, λ = {LAM}")
    ends = np.array(axes.get_xlim())
    for name, (w, b), colour, width in (
        ("QP", quadratic_program(X, y), "silver", 5),
        ("proximal", tp1.svm_proximal(X, y, LAM), "tab:red", 1.2),
    ):
        heights = (np.array([0, -1, 1]) - b - w[0] * ends[:, None]) / w[1]
        axes.plot(ends, heights[:, 0], color=colour, lw=width, label=name, zorder=1)
        axes.plot(ends, heights[:, 1:], ":", color=colour, lw=width, zorder=1)
    figure.legend(loc="outside right center")
    return figure


def draw_repair() -> Figure:
    X, y, *_ = sets = in_the_plane()
    figure = Figure((10, 3.4), layout="constrained")
    row = figure.subplots(1, 3)
    for name, method in (("as printed", printed_method), ("repaired", repaired_method)):
        curves = np.array([score(sets, *method(X, y, k)) for k in ITERATIONS]).T
        for axes, curve in zip(row, curves, strict=True):
            axes.semilogx(ITERATIONS, curve, "o-", ms=3, label=name)
    names = "‖w‖", "SVM objective", "test accuracy"
    for axes, name, best in zip(row, names, score(sets, *quadratic_program(X, y)), strict=True):
        axes.axhline(best, color="black", linestyle="--", lw=1, label="QP")
        axes.set(xlabel="iterations", title=name)
    row[1].legend()
    return figure


def draw_reconstructions() -> Figure:
    Z, _ = ones_and_sevens()
    rows = {"original": Z} | {f"p = {p}": reconstructed(Z, p) for p in RANKS}
    figure = Figure((8, 3.3), layout="constrained")
    mosaic = np.block([[z.reshape(28, 28) for z in row[:, ::20].T] for row in rows.values()])
    axes = figure.add_subplot(xticks=[], yticks=14 + 28 * np.arange(len(rows)), yticklabels=rows)
    axes.imshow(mosaic, cmap="gray_r", vmin=0, vmax=1, interpolation="nearest")
    return figure


def draw_accuracies() -> Figure:
    figure = Figure((6.4, 4), layout="constrained")
    axes = figure.add_subplot(xlabel="dimension p", ylabel="test accuracy", xticks=DIMENSIONS)
    for a, b in PAIRS:
        rows = accuracies(a, b)
        mean, deviation = rows.mean(axis=0), rows.std(axis=0, ddof=1)
        axes.errorbar(DIMENSIONS, mean, deviation, fmt="o-", capsize=3, label=f"{a} against {b}")
    axes.legend(title="mean ± standard deviation")
    return figure


FIGURES: dict[str, Callable[[], Figure]] = {
    "tp1-separator": draw_separator,
    "tp1-repair": draw_repair,
    "tp1-reconstructions": draw_reconstructions,
    "tp1-accuracy": draw_accuracies,
}
