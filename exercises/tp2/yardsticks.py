"""Networks good and bad, on the scale of best_forecast: `python -m exercises.tp2.yardsticks`."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from exercises.common.drawing import Array
from exercises.tp2.skill import LEAD_LAG, MACKEY_GLASS, Family
from reference import tp2 as right

Forecaster = Callable[[Array, int, int], Array]  # of a series, a shift and a seed
SEEDS = range(100)
FLUSH = 50
GAMMAS = (1e-6, 1e-4, 1e-2, 1.0, 10.0)


@dataclass(frozen=True)
class Esn:
    """Fitted once, on the first half. γ is validated on the last quarter of those days."""

    N: int = 100
    radius: float = 0.9
    gain: float = 1
    leak: float = 1
    bias: float = 0
    gammas: tuple[float, ...] = GAMMAS

    def __call__(self, x: Array, shift: int, seed: int) -> Array:
        W_in, W_res = right.make_reservoir(self.N, len(x) + 1, self.radius, seed)
        Z = self.gain * W_in @ np.vstack([x, np.full(x.shape[1], self.bias)])
        z = np.zeros(self.N)
        for t in range(x.shape[1]):
            Z[:, t] = z = (1 - self.leak) * z + self.leak * np.tanh(Z[:, t] + W_res @ z)
        return _regress(Z, x, shift, self.gammas)


def autoregression(x: Array, shift: int, seed: int) -> Array:
    return _regress(np.vstack([np.roll(x, lag, axis=1) for lag in range(10)]), x, shift, GAMMAS)


def _regress(Z: Array, x: Array, shift: int, gammas: tuple[float, ...]) -> Array:
    known = np.arange(FLUSH, x.shape[1] // 2 - shift)
    train, held_out = np.split(known, [3 * len(known) // 4])

    def validation_error(gamma: float) -> float:
        W_out = right.ridge_readout(Z[:, train], x[:, train + shift], gamma)
        return float(np.linalg.norm(W_out @ Z[:, held_out] - x[:, held_out + shift]))

    return (
        right.ridge_readout(Z[:, known], x[:, known + shift], min(gammas, key=validation_error)) @ Z
    )


DECENT: dict[str, Forecaster] = {
    "The reference": lambda x, shift, seed: right.best_forecast(x, shift),
    "N = 100": Esn(),
    "N = 50": Esn(N=50),
    "N = 200, with a bias": Esn(N=200, bias=1),
    "N = 150, leak 0.5, gain 3, with a bias": Esn(N=150, leak=0.5, gain=3, bias=1),
}
MODEST: dict[str, Forecaster] = {
    "γ fixed at 0.001": Esn(gammas=(1e-3,)),
    "γ fixed at 0.1": Esn(gammas=(0.1,)),
    "Radius 0.5, γ from 0.001 up": Esn(radius=0.5, gammas=(1e-3, 1e-2, 0.1, 1, 10)),
}
POOR: dict[str, Forecaster] = {
    "N = 5": Esn(N=5),
    "No memory (radius 0)": Esn(radius=0),
    "Chaotic (radius 3)": Esn(radius=3),
    "γ fixed at 1000": Esn(gammas=(1e3,)),
    "N = 300, γ fixed at 10⁻⁶": Esn(N=300, gammas=(1e-6,)),
    "Linear, on the last 10 days": autoregression,
}


def mean_ratio(forecaster: Forecaster, family: Family, seed: int) -> float:
    scored, _ = family.draw(np.random.default_rng(seed))
    return float(np.mean([p.ratio(forecaster(p.x, p.shift, seed)) for p in scored]))


def row(name: str, forecaster: Forecaster) -> str:
    families = MACKEY_GLASS, LEAD_LAG
    ratios = [[mean_ratio(forecaster, family, seed) for seed in SEEDS] for family in families]
    shares = np.mean([list(map(f.share, r)) for f, r in zip(families, ratios, strict=True)], axis=0)
    ranges = " | ".join(f"{np.median(r):.2f} ({min(r):.2f} to {max(r):.2f})" for r in ratios)
    return f"| {name} | {ranges} | {np.median(shares):.0%} | {np.sum(shares == 1)} |"


if __name__ == "__main__":
    for named in (DECENT | MODEST | POOR).items():
        print(row(*named), flush=True)
