"""Figures 5.1.1 and 5.1.2: two classes that a line separates only once they are mapped by φ."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from reference.td5 import Array, kernel_svm, toy_features

PER_CLASS, NOISE = 100, 0.05
HARD = 1e4  # a bound that no multiplier reaches, if the classes are separable
FEATURES = {"rings": ("$x[1]^2$", "$x[2]^2$"), "moons": (r"$\sin x[1]$", r"$\sin 3x[2]$")}


@dataclass(frozen=True)
class Separation:
    X: Array
    y: Array
    w: Array  # the hard SVM's, among the features
    b: float
    least_margin: float  # 1 if it separates the classes


def toy_data(name: str, seed: int) -> tuple[Array, Array]:
    """The laws of Listings 5.1 and 5.2."""
    rng, y = np.random.default_rng(seed), np.repeat([1.0, -1.0], PER_CLASS)
    angles = rng.uniform(0, 2 * np.pi, len(y))
    circle, noise = np.array([np.cos(angles), np.sin(angles)]), rng.normal(0, NOISE, (2, len(y)))
    if name == "rings":
        return np.where(y > 0, 1, 0.5) * circle + noise, y
    first, second = circle + noise
    return np.array([y * (0.25 - abs(first)), second - 0.5 * y]), y


def separate(name: str, seed: int = 0) -> Separation:
    X, y = toy_data(name, seed)
    Phi = toy_features(X, name)
    beta, b = kernel_svm(Phi.T @ Phi, y, HARD)
    w = Phi @ beta
    return Separation(X, y, w, b, float(np.min(y * (w @ Phi + b))))


def _panel(axes: Axes, points: Array, y: Array, score: Callable[[Array], Array]) -> None:
    axes.plot(*points[:, y > 0], "x", color="C0", label="y = +1")
    axes.plot(*points[:, y < 0], "+", color="C3", label="y = −1")
    sides = (np.linspace(row.min() - 0.15, row.max() + 0.15, 300) for row in points)
    grid = np.array(np.meshgrid(*sides))
    axes.contour(*grid, score(grid.reshape(2, -1)).reshape(grid[0].shape), [0], colors="black")


def draw(name: str) -> Figure:
    fit, figure = separate(name), Figure(figsize=(9, 4.8), layout="constrained")
    left, right = figure.subplots(1, 2)
    _panel(left, fit.X, fit.y, lambda X: fit.w @ toy_features(X, name) + fit.b)
    _panel(right, toy_features(fit.X, name), fit.y, lambda Phi: fit.w @ Phi + fit.b)
    left.set(title="The samples, and the line's preimage", xlabel="$x[1]$", ylabel="$x[2]$")
    first, second = FEATURES[name]
    right.set(title="Their features, and the SVM's line", xlabel=first, ylabel=second)
    figure.legend(*right.get_legend_handles_labels(), loc="outside lower center", ncols=2)
    return figure


FIGURES: dict[str, Callable[[], Figure]] = {
    "figure-5.1.1": partial(draw, "rings"),
    "figure-5.1.2": partial(draw, "moons"),
}
