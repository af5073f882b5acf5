"""The two experiments that the statement quotes: `python -m exercises.tp2.figures`."""

from collections.abc import Iterable

import numpy as np

from exercises.tp2.families import factor_model
from reference import tp2 as right
from reference.tp2 import Array

SEEDS = range(10)
FLUSH = 100

L, SHIFTS = 60, (1, 30, 60, 150)
NOISE_TRAIN, NOISE_TEST = 5000, 5000

ASSETS = (1, 2, 5, 10, 20)
FACTOR_TRAIN, FACTOR_TEST = 1000, 2000
MODELS = {
    "A common factor with memory (phi = 0.9)": (0.9, True),
    "A common factor with none (phi = 0)": (0, True),
    "A factor with memory for each asset": (0.9, False),
}


def false_skill(seed: int) -> Array:
    """For each shift: the network's error, persistence's, and the two rates of right signs."""
    t = L + FLUSH + NOISE_TRAIN + max(SHIFTS) + np.arange(NOISE_TEST)
    raw = np.random.default_rng(seed).normal(size=(1, t[-1] + max(SHIFTS) + L + 1))
    weights, total = right.make_reservoir(100, 1, 0.9, seed), raw.cumsum()
    centred, causal = right.smooth(raw, L), right.smooth_causal(raw, 2 * L + 1)
    series = [np.nan_to_num(x) for x in (centred, causal)]
    states = [right.reservoir_states(x, *weights) for x in series]
    s, x = 2 * L + FLUSH + np.arange(NOISE_TRAIN - L), series[0][0]
    columns = []
    for shift in SHIFTS:
        forecasts = [
            right.ridge_readout(Z[:, s], u[:, s + shift], 1e-3)[0] @ Z[:, t]
            for Z, u in zip(states, series, strict=True)
        ]
        errors = [_ratio(y, x[t + shift]) for y in (forecasts[0], x[t])]
        hits = [np.mean(y * (total[t + shift] - total[t]) > 0) for y in forecasts]
        columns.append([*errors, *hits])
    return np.array(columns).T


def error_by_assets(seed: int, phi: float, common: bool) -> list[float]:
    """The relative error on asset 0, a day ahead, as others join it."""
    n = FLUSH + FACTOR_TRAIN + FACTOR_TEST
    Y = factor_model(np.random.default_rng(seed), n, max(ASSETS), phi, common)
    errors = []
    for D in ASSETS:
        W_in, W_res = right.make_reservoir(100, D, 0.5, seed)
        y_hat = right.forecast(Y, range(D), "stationary", W_in, W_res, 1, FLUSH, FACTOR_TRAIN, 100)
        errors.append(right.relative_error(y_hat[:1], Y[:1], 1))
    return errors


def smoothing_table() -> list[str]:
    rows = np.mean([false_skill(seed) for seed in SEEDS], axis=0)
    names = [
        "Relative error of the network, centred window",
        "Relative error of repeating today's value",
        "Right signs, centred window",
        "Right signs, causal window of 121 days",
    ]
    return _table("shift", SHIFTS, zip(names, rows, strict=True))


def assets_table() -> list[str]:
    rows = [np.mean([error_by_assets(s, *m) for s in SEEDS], axis=0) for m in MODELS.values()]
    return _table("D", ASSETS, zip(MODELS, rows, strict=True))


def _ratio(forecast: Array, target: Array) -> float:
    return float(np.linalg.norm(forecast - target) / np.linalg.norm(target))


def _table(corner: str, heads: tuple[int, ...], rows: Iterable[tuple[str, Array]]) -> list[str]:
    cells = [[corner, *map(str, heads)], *([name, *map("{:.2f}".format, r)] for name, r in rows)]
    header, *body = (f"| {' | '.join(row)} |" for row in cells)
    return [header, "|---" * len(cells[0]) + "|", *body]


if __name__ == "__main__":
    print(*smoothing_table(), "", *assets_table(), sep="\n")
