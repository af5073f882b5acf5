"""The results of TP2 (Couillet, chapter 9). `python -m figures.tp2` prints their numbers."""

from collections.abc import Callable, Iterable

import numpy as np
from matplotlib.figure import Figure
from numpy.linalg import norm

from exercises.common.drawing import Array
from exercises.tp2 import market
from exercises.tp2.families import factor_model
from reference import tp2 as right

SEEDS = range(10)
N, FLUSH, L = 100, 100, 60
LEAD, MARKET_TRAIN, MARKET_GAMMA = 10, 200, 1e-3
SHIFTS = (1, 10, 30, 60, 90, 120, 150)
ASSETS = (1, 2, 5, 10, 20)
GAMMAS = (1, 10, 100, 1000, 10_000)
MODELS = {
    "a common factor with memory": (0.9, True),
    "a common factor with none": (0, True),
    "a factor with memory for each asset": (0.9, False),
}


def market_forecasts(stock: int) -> tuple[Array, dict[str, Array]]:
    """A stock's trailing mean over L days, in %, and its forecasts LEAD days ahead."""
    x = 100 * right.smooth_causal(market.returns()[[stock]], L)[:, L - 1 :]
    settings = (*right.make_reservoir(N, 1, 0.9, 0), LEAD, FLUSH, MARKET_TRAIN, MARKET_GAMMA)
    stationary = right.forecast_stationary(x, *settings)
    return x, {
        "stationary": stationary,
        "sliding": right.forecast_sliding(x, *settings),
        "today's value": np.where(np.isnan(stationary), np.nan, x),
    }


def market_errors(stock: int) -> list[float]:
    x, forecasts = market_forecasts(stock)
    return [right.relative_error(y_hat, x, LEAD) for y_hat in forecasts.values()]


def false_skill(seed: int, days: int = 10_000) -> Array:
    """A column for each shift: the network's error, that of today's value, and the shares of
    right signs with the centred window and with a causal one of the same length.
    """
    s = 2 * L + FLUSH + np.arange(days)
    t = s + days + max(SHIFTS)
    raw = np.random.default_rng(seed).normal(size=(1, t[-1] + max(SHIFTS) + L + 1))
    x, total = np.nan_to_num(right.smooth(raw, L)), raw.cumsum()
    Z = right.reservoir_states(x, *right.make_reservoir(N, 1, 0.9, seed))
    targets, later = (np.array([x[0, day + shift] for shift in SHIFTS]) for day in (s, t))
    y_hat = right.ridge_readout(Z[:, s], targets, 1e-3) @ Z
    moves = np.array([total[t + shift] - total[t] for shift in SHIFTS])
    errors = [norm(y - later, axis=1) / norm(later, axis=1) for y in (y_hat[:, t], x[:, t])]
    # The causal mean is the centred one L days late, and so is its forecast.
    signs = [np.mean(y_hat[:, day] * moves > 0, axis=1) for day in (t, t - L)]
    return np.array([*errors, *signs])


def error_by_assets(Y: Array, t_train: int, seed: int) -> list[float]:
    """The relative error on asset 0, a day ahead, as others join it. γ is validated."""
    s = FLUSH + np.arange(t_train)
    train, held_out = np.split(s, [3 * t_train // 4])
    Y = Y / Y[:, s].std(axis=1, keepdims=True)

    def fit(Z: Array, days: Array, gamma: float) -> Array:
        return right.ridge_readout(Z[:, days], Y[:1, 1:][:, days], gamma) @ Z

    def error(D: int) -> float:
        Z = right.reservoir_states(Y[:D], *right.make_reservoir(N, D, 0.5, seed))
        misses = {g: norm((fit(Z, train, g)[0, :-1] - Y[0, 1:])[held_out]) for g in GAMMAS}
        y_hat = fit(Z, s, min(misses, key=misses.__getitem__))
        return right.relative_error(y_hat[:, s[-1] + 1 :], Y[:1, s[-1] + 1 :], 1)

    return [error(D) for D in ASSETS]


def factor_errors(seed: int, phi: float, common: bool) -> list[float]:
    Y = factor_model(np.random.default_rng(seed), FLUSH + 4000, max(ASSETS), phi, common)
    return error_by_assets(Y, 2000, seed)


def stock_errors(stock: int) -> list[float]:
    return error_by_assets(np.roll(market.returns(), -stock, axis=0), 500, stock)


def smoothing_table() -> Array:
    return np.asarray(np.mean([false_skill(seed) for seed in SEEDS], axis=0))


def assets_table() -> Array:
    return np.array([np.mean([factor_errors(s, *m) for s in SEEDS], 0) for m in MODELS.values()])


def draw_forecasts() -> Figure:
    figure = Figure((10, 4), layout="constrained")
    curves, scatter = figure.subplots(1, 2, width_ratios=[5, 2])
    x, forecasts = market_forecasts(0)
    days = np.arange(x.shape[1])
    curves.axvspan(FLUSH, FLUSH + MARKET_TRAIN + LEAD - 1, color="0.9", label="first training days")
    curves.plot(days, x[0], "k", lw=1, label=f"mean of the last {L} returns")
    for name in ("stationary", "sliding"):
        curves.plot(days + LEAD, forecasts[name][0], lw=1, label=name)
    curves.set(xlabel="day of the target", ylabel="% a day", title=f"Stock 0, {LEAD} days ahead")
    curves.legend(loc="lower left")
    *networks, today = np.transpose([market_errors(k) for k in range(len(market.returns()))])
    for errors in networks:
        scatter.plot(today, errors, "o", ms=4)
    scatter.axline((0.5, 0.5), slope=1, color="k", lw=1)
    scatter.set(xlabel="error of today's value", ylabel="error of the network", title="Each stock")
    return figure


def draw_false_skill() -> Figure:
    figure = Figure((10, 4), layout="constrained")
    (errors, signs), (network, today, centred, causal) = figure.subplots(1, 2), smoothing_table()
    errors.plot(SHIFTS, network, "o-", label="network")
    errors.plot(SHIFTS, today, "s-", label="today's value")
    errors.axhline(1, color="k", ls=":", label="zero")
    errors.set(xlabel="shift", ylabel="relative error", title="On the smoothed noise")
    signs.plot(SHIFTS, centred, "C3o-", label="centred window")
    signs.plot(SHIFTS, causal, "C2s-", label="causal window")
    signs.axhline(0.5, color="k", ls=":", label="chance")
    signs.set(xlabel="shift", ylabel="share of right signs", title="On the raw noise to come")
    errors.legend()
    signs.legend()
    return figure


def draw_assets() -> Figure:
    figure = Figure((7, 4.5), layout="constrained")
    axes = figure.add_subplot()
    for name, errors in zip(MODELS, assets_table(), strict=True):
        axes.plot(ASSETS, errors, "o-", label=name)
    axes.plot(ASSETS, np.mean([stock_errors(k) for k in SEEDS], 0), "ks--", label="real stocks")
    axes.set(xscale="log", xlabel="assets read, D", ylabel="relative error on the first asset")
    axes.set_xticks(ASSETS, map(str, ASSETS))
    axes.legend(loc=(0.03, 0.64))
    return figure


FIGURES: dict[str, Callable[[], Figure]] = {
    "tp2-forecasts": draw_forecasts,
    "tp2-false-skill": draw_false_skill,
    "tp2-assets": draw_assets,
}


def cells(row: Iterable[float]) -> str:
    """As the statement's tables print them."""
    return "".join(f"| {value:.2f} " for value in row) + "|"


if __name__ == "__main__":
    print(*map(cells, smoothing_table()), "", *map(cells, assets_table()), sep="\n")
