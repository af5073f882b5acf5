"""Figure 2.1.1 of Couillet's course: polynomials fitted to ten noisy values of x²."""

from collections.abc import Callable

import numpy as np
from matplotlib.figure import Figure
from numpy.polynomial.polynomial import polyval

from reference.td2 import Array, lq_risk, noisy_samples, ridge_polynomial

GRID = np.linspace(-1, 1, 401)
DEGREES = (2, 8)


def samples(seed: int, equally_spaced: bool = False) -> tuple[Array, Array]:
    x, y = noisy_samples(np.square, 10, -1, 1, 0.01, seed)
    nodes = np.linspace(-1, 1, 10) if equally_spaced else x
    return nodes, nodes**2 + (y - x**2)


def fit(x: Array, y: Array, degree: int, gamma: float = 0) -> Array:
    return np.asarray(polyval(GRID, ridge_polynomial(x, y, gamma, np.ones(degree + 1))))


def squared_errors(seeds: int, equally_spaced: bool) -> Array:
    """Against x² on the whole interval, with a row for each seed and a column for each degree."""
    draws = (samples(seed, equally_spaced) for seed in range(seeds))
    return np.array([[lq_risk(fit(*xy, m), GRID**2, 2) ** 2 for m in DEGREES] for xy in draws])


def overfitting() -> Figure:
    at_random, on_a_grid = (squared_errors(1000, spaced) for spaced in (False, True))
    figure = Figure((10, 4), layout="constrained")
    left, right = figure.subplots(1, 2)

    x, y = samples(int(np.argsort(at_random[:, 1])[500]))
    left.plot(GRID, GRID**2, "k:", label="$f(x) = x^2$")
    for degree in DEGREES:
        left.plot(GRID, fit(x, y, degree), label=f"degree {degree}")
    left.plot(GRID, fit(x, y, 8, gamma=0.01), "--", label="degree 8, γ = 0.01")
    left.plot(x, y, "ko")
    left.set(title="The draw with the median error", xlabel="$x$", ylim=(-1, 2))
    left.legend()

    right.boxplot(np.hstack([at_random, on_a_grid]), whis=(5, 95), showfliers=False)
    names = [f"degree {m}\n{design}" for design in ("random x", "grid") for m in DEGREES]
    right.set_xticks(range(1, 5), names)
    right.set(title="1,000 draws (5 % to 95 %)", ylabel="squared error against $f$", yscale="log")
    return figure


FIGURES: dict[str, Callable[[], Figure]] = {"figure-2.1.1": overfitting}
