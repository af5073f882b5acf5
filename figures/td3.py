"""Figures 3.1.3, 3.2.2, 3.2.3 and 3.2.4 of Couillet's course."""

from collections.abc import Callable
from functools import partial

import numpy as np
from matplotlib.figure import Figure
from numpy.random import Generator, default_rng

from reference import td3
from reference.td3 import Array

Posterior = Callable[[Array, Array, Array], Array]

DIMENSIONS = (2, 3, 4, 5, 6, 7, 8, 10, 13, 16, 20, 30, 50)
# The mixture of Listings 3.3 and 3.4, and the square that they draw.
MIXTURE = (
    np.array([0.5, 0.5]),
    np.array([[0.0, 4.0], [4.0, 0.0]]),
    np.array([td3.toeplitz_covariance(2, 0.9), td3.toeplitz_covariance(2, 0.1)]),
)
SIDE = np.linspace(-10, 10, 101)
GRID = np.reshape(np.meshgrid(SIDE, SIDE), (2, -1))
SIZES = (100, 1000, 10_000)


def sphere_accuracy(p: int, n: int, hundreds: int, rng: Generator) -> float:
    """A hundred trials at a time, which fit in memory."""
    return float(np.mean([td3.spheres_accuracy(p, n, 1, 0.5, 100, rng) for _ in range(hundreds)]))


def spectrum(p: int, n: int, rng: Generator) -> Array:
    return np.linalg.eigvalsh(td3.empirical_covariance(rng.normal(size=(p, n))))


def fitted_maps(method: Posterior, n: int, draws: int, rng: Generator) -> Array:
    """The posterior of class 0 on the grid, with a row for each training set."""
    return np.array([method(*td3.sample_mixture(n, *MIXTURE, rng), GRID)[0] for _ in range(draws)])


def disputed_share(maps: Array) -> float:
    """Of the square, where a draw's label is not that of most draws."""
    return float(np.mean((maps > 0.5) != (np.median(maps, axis=0) > 0.5)))


def two_spheres() -> Figure:
    figure, rng = Figure(figsize=(7, 4), layout="constrained"), default_rng(0)
    axes = figure.subplots()
    for n in (20, 200, 1000):
        accuracies = [100 * sphere_accuracy(p, n, 20, rng) for p in DIMENSIONS]
        axes.plot(DIMENSIONS, accuracies, "o-", markersize=4, label=f"n = {n}")
    axes.set(xlabel="dimension p", ylabel="outer points classified rightly (%)")
    axes.set_title("1-NN on two spheres, of radii 1 and ½")
    axes.legend()
    return figure


def marchenko_pastur(p: int = 500, n: int = 50_000) -> Figure:
    figure, (low, high) = (
        Figure(figsize=(7, 4), layout="constrained"),
        td3.marchenko_pastur_edges(p, n),
    )
    axes, x = figure.subplots(), np.linspace(low, high, 300)
    axes.hist(spectrum(p, n, default_rng(0)), 25, density=True, alpha=0.6, label="eigenvalues")
    density = np.sqrt((high - x) * (x - low)) / (2 * np.pi * x * p / n)
    axes.plot(x, density, "r", label="Marčenko-Pastur law")
    axes.set(xlabel="eigenvalue", ylabel="density")
    axes.set_title(f"The empirical covariance of N(0, I), for p = {p} and n = {n:,}")
    axes.legend()
    return figure


def boundaries(method: Posterior, name: str) -> Figure:
    figure, rng = Figure(figsize=(10, 4), layout="constrained"), default_rng(0)
    X, y = td3.sample_mixture(300, *MIXTURE, rng)
    bayes = td3.bayes_posterior(GRID, *MIXTURE)[0].reshape(len(SIDE), -1)
    for axes, n in zip(figure.subplots(1, 3, sharey=True), SIZES, strict=True):
        maps = fitted_maps(method, n, 20, rng)
        axes.scatter(*X, c=y, cmap="coolwarm", s=4)
        for drawn in maps[:8].reshape(8, *bayes.shape):
            axes.contour(SIDE, SIDE, drawn, [0.5], colors="tab:green", linewidths=0.7)
        axes.contour(SIDE, SIDE, bayes, [0.5], colors="black", linestyles="--")
        axes.set(aspect="equal", title=f"n = {n:,}: {disputed_share(maps):.1%} disputed")
    figure.suptitle(f"{name} on 8 training sets (green), against Bayes' rule (dashed)")
    return figure


FIGURES: dict[str, Callable[[], Figure]] = {
    "figure-3.1.3": two_spheres,
    "figure-3.2.2": partial(boundaries, td3.qda_posterior, "QDA"),
    "figure-3.2.3": marchenko_pastur,
    "figure-3.2.4": partial(boundaries, td3.lda_posterior, "LDA"),
}
