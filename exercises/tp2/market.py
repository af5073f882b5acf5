"""The real returns. An instructor may put any .mat file with a matrix Y in place of ours."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.random import Generator
from scipy.io import loadmat

from exercises.common.drawing import Array
from grader.checks import UsageError

RETURNS = Path(__file__).parents[1] / "data" / "returns.mat"
FEWEST_DAYS = 30
DAILY_SIZE = 0.02  # the standard deviation of a window, whatever the file's unit


@cache
def returns() -> Array:
    return read_returns(RETURNS)


def read_returns(path: Path) -> Array:
    """Y as a (p, n) matrix of floats, or one sentence on why the file cannot be used."""
    Y = _variable(path)
    if not isinstance(Y, np.ndarray) or Y.dtype.kind not in "iuf" or Y.ndim != 2:
        raise UsageError(f"Y in {path} must be a full matrix of real numbers, assets × days.")
    if len(Y) < 1 or Y.shape[1] < FEWEST_DAYS:
        raise UsageError(
            f"Y in {path} is {len(Y)} × {Y.shape[1]}, and needs a row for each asset and a column "
            f"for each of at least {FEWEST_DAYS} days{': transpose it' * (len(Y) >= FEWEST_DAYS)}."
        )
    if len(gaps := np.argwhere(~np.isfinite(Y))):
        row, column = gaps[0]
        raise UsageError(
            f"Y in {path} holds {'NaN' if np.isnan(Y[row, column]) else 'an infinity'}, first in "
            f"row {row + 1} and column {column + 1} (counted from 1): drop or fill such entries."
        )
    if not np.ptp(Y, axis=1).any():
        raise UsageError(f"Y in {path} has no asset whose returns vary from day to day.")
    return np.asarray(Y, dtype=float)


def _variable(path: Path) -> object:
    try:
        with path.open("rb") as file:
            variables = loadmat(file)
    except FileNotFoundError:
        raise UsageError(f"{path} is missing: tp2 needs a .mat file with the returns Y.") from None
    except NotImplementedError:
        raise UsageError(
            f"{path} is a MAT 7.3 file, which SciPy cannot read: save it again in Matlab with "
            f"save('{path.name}', 'Y', '-v7')."
        ) from None
    except Exception as error:  # SciPy has no one exception for a damaged file
        raise UsageError(f"{path} cannot be read as a .mat file of version 7 or less.") from error
    if "Y" not in variables:
        names = ", ".join(name for name in variables if not name.startswith("__")) or "nothing"
        raise UsageError(f"{path} has no variable Y, the matrix of returns; it holds {names}.")
    return variables["Y"]


def window(rng: Generator, D: int, n: int) -> Array:
    """D assets over n days. A file with too few of either is gone through again."""
    Y = returns()
    rows = np.resize(rng.permutation(len(Y)), D)
    laps = np.arange(D) // len(Y)  # an asset that comes again is taken on other days
    starts = rng.integers(max(Y.shape[1] - n, 0) + 1) + 7 * laps
    x = Y[rows[:, None], (starts[:, None] + np.arange(n)) % Y.shape[1]]
    x = x - x.mean(axis=1, keepdims=True).round(2)  # leaves returns alone, and centres prices
    # The trace of noise keeps a suspended stock from being constant.
    return np.asarray(DAILY_SIZE * x / (x.std() or 1) + rng.normal(0, 1e-4, x.shape)).round(5)
