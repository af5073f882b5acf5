"""Figure 6.2.3: the network of Listing 6.1, on its own target and on a true forecast."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from matplotlib.figure import Figure

from reference.td6 import Array, esn_states, gaussian_reservoir, ridge

TIMES = np.linspace(0, 1, 1000)
TRAIN, TEST = slice(200, 400), slice(400, None)
SHIFTS = {"Memory, as printed: f(t − 0.05)": -0.05, "Prediction: f(t + 0.05)": 0.05}


class Fit(NamedTuple):
    target: Array
    output: Array

    def error(self, steps: slice) -> float:
        return float(np.mean((self.output - self.target)[steps] ** 2))


def signal(t: Array) -> Array:
    return np.asarray(np.cos(16 * t) * np.sin(10 * t + np.pi / 2))


def fits(seed: int, N: int = 1000) -> list[Fit]:
    """One for each of SHIFTS, with γ = 1 and a spectral radius of 1.01."""
    w_in = np.random.default_rng([seed, 1]).normal(size=(N, 1))
    W_in, W_res = w_in / np.linalg.norm(w_in), gaussian_reservoir(N, 1.01, seed)
    Z = esn_states(signal(TIMES)[None], W_in, W_res, np.tanh, np.zeros(N))
    targets = (signal(TIMES + shift) for shift in SHIFTS.values())
    return [Fit(y, ridge(Z[:, TRAIN], y[TRAIN], 1) @ Z) for y in targets]


def memory_and_prediction() -> Figure:
    figure = Figure(figsize=(9, 6), layout="constrained")
    for axes, title, fit in zip(figure.subplots(2, sharex=True), SHIFTS, fits(0), strict=True):
        axes.axvspan(TRAIN.start, TRAIN.stop, color="0.92", label="training")
        axes.plot(signal(TIMES), color="C0", linestyle=":", label="input")
        axes.plot(fit.target, color="C3", label="target")
        axes.plot(fit.output, color="k", linewidth=1, label="network")
        repeated = Fit(fit.target, signal(TIMES)).error(TEST)
        axes.set_title(f"{title}. Test error {fit.error(TEST):.3f}; the input's is {repeated:.3f}")
    axes.set_xlabel("step")
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=4)
    return figure


FIGURES: dict[str, Callable[[], Figure]] = {"figure-6.2.3": memory_and_prediction}
