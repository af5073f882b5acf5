"""The PAC bound against simulation, and a public leaderboard's optimism (Mallat, lecture 2)."""

from collections.abc import Callable

import numpy as np
from matplotlib.figure import Figure

from reference.td7 import Array, expected_best_error, fluctuations, pac_epsilon, winner_errors

DELTA, POINTS = 0.05, 500
RISK, PUBLIC = 0.3, 100


def gaps_of_guessers(size: int, n: int, runs: int = 2000) -> Array:
    """Random classifiers of fair labels: nearly independent, where the union bound loses least."""
    H = np.random.default_rng(0).choice([-1.0, 1.0], (size, POINTS))
    return fluctuations(H, np.full(POINTS, 1 / POINTS), np.full(POINTS, 0.5), n, runs, 1)


def winners(k: int, contests: int = 300) -> Array:
    """The public and private errors of the best of k equal entries, with a row for each contest."""
    rng, y = np.random.default_rng(k), np.ones(2 * PUBLIC)
    entries = (np.where(rng.random((k, len(y))) < RISK, -y, y) for _ in range(contests))
    return np.array([winner_errors(H, y, PUBLIC) for H in entries])


def pac_bound() -> Figure:
    figure = Figure((10, 4), layout="constrained")
    by_n, by_size = figure.subplots(1, 2)
    samples, sizes = [10, 30, 100, 300, 1000, 3000], [1, 3, 10, 30, 100, 300, 1000]
    for axes, values, settings in [
        (by_n, samples, [(100, n) for n in samples]),
        (by_size, sizes, [(size, 100) for size in sizes]),
    ]:
        quantiles = np.array([np.quantile(gaps_of_guessers(*s), [0.95, 0.5]) for s in settings])
        axes.plot(values, [pac_epsilon(*s, DELTA, 1) for s in settings], "k", label="ε, δ = 0.05")
        axes.plot(values, quantiles, "o-", label=["95 % quantile", "median"])
    by_n.set(title="100 classifiers", xlabel="$n$", xscale="log", yscale="log")
    by_n.set_ylabel("largest gap between risk and empirical risk")
    by_size.set(title="100 samples", xlabel="classifiers", xscale="log", ylim=(0, None))
    by_n.legend()
    return figure


def leaderboard() -> Figure:
    figure = Figure((6.5, 4), layout="constrained")
    axes, entries = figure.subplots(), [1, 3, 10, 30, 100, 300, 1000]
    errors = np.array([winners(k).mean(axis=0) for k in entries])
    axes.plot(entries, errors, "o", label=["public", "private"])
    exact = [expected_best_error(k, PUBLIC, RISK) for k in entries]
    axes.plot(entries, exact, "C0", label="public, exact expectation")
    axes.axhline(RISK, color="k", linestyle=":", label="every entry's risk")
    axes.set(xlabel="entries", ylabel="the winner's mean error", xscale="log")
    axes.legend()
    return figure


FIGURES: dict[str, Callable[[], Figure]] = {
    "td7-pac-bound": pac_bound,
    "td7-leaderboard": leaderboard,
}
