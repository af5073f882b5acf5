"""What each task returns, from its arguments."""

import io
from typing import Any

import numpy as np
from scipy.io import whosmat

from grader.checks import Array, File, Parts, Shapes


class Series(Array):
    """D × n, of which only some days are judged. The others may hold anything, and become NaN.

    NaN and infinities pass here, so that a check can name their day.
    """

    def __init__(self, D: int, n: int, start: int, stop: int | None = None) -> None:
        super().__init__(D, n, nan=True, inf=True)
        self._judged = np.zeros((D, n), dtype=bool)
        self._judged[:, start:stop] = True

    def accept(self, value: Any, name: str, notes: list[str]) -> Any:
        return np.where(self._judged, super().accept(self._cleared(value), name, notes), np.nan)

    def _cleared(self, value: Any) -> Any:
        """None would be no number, and what `np.empty` leaves could pass for a divergence."""
        is_list = isinstance(value, list | tuple)
        if not is_list and not (isinstance(value, np.ndarray) and value.dtype.kind == "f"):
            return value
        try:
            entries = np.array(value, dtype=object) if is_list else value
            cleared = np.where(self._judged.reshape(entries.shape), entries, np.nan)
        except (ValueError, RecursionError):  # it has another shape, which `Array` will name
            return value
        return cleared.tolist() if is_list else cleared


def first_day(shift: int, t_flush: int, t_train: int) -> int:
    """t₀, the day on which the last training target becomes known."""
    return t_flush + t_train + shift - 1


def _stored(path: File) -> Array:
    return next(Array(*size) for name, size, _ in whosmat(io.BytesIO(path.content)) if name == "Y")


def _forecast(
    x: Any, W_in: Any, W_res: Any, shift: int, t_flush: int, t_train: int, gamma: float
) -> Series:
    return Series(len(x), x.shape[1], first_day(shift, t_flush, t_train))


SHAPES: Shapes = {
    "load_returns": _stored,
    "smooth": lambda x, L: Series(len(x), x.shape[1], L, -L),
    "smooth_causal": lambda x, L: Series(len(x), x.shape[1], L - 1),
    "make_reservoir": lambda N, D, radius, seed: Parts(W_in=Array(N, D), W_res=Array(N, N)),
    "reservoir_states": lambda x, W_in, W_res: Array(len(W_res), x.shape[1]),
    "ridge_readout": lambda Z, Y, gamma: Array(len(Y), len(Z)),
    "forecast_stationary": _forecast,
    "forecast_sliding": _forecast,
    "forecast": lambda Y, assets, mode, W_in, W_res, shift, t_flush, t_train, gamma: Series(
        len(assets), Y.shape[1], first_day(shift, t_flush, t_train)
    ),
    "relative_error": lambda y_hat, x, shift: Array(),
    "best_forecast": lambda x, shift: Series(len(x), x.shape[1], x.shape[1] // 2),
}
