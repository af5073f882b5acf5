"""The reference's results as the checks take them: NaN on the days that are not judged."""

import numpy as np

from exercises.common.drawing import Array
from exercises.tp2.inputs import Network
from reference import tp2 as right


def trailing(x: Array, L: int) -> Array:
    return np.where(np.arange(x.shape[1]) < L - 1, np.nan, right.smooth_causal(x, L))


def stationary(x: Array, net: Network) -> Array:
    return right.forecast_stationary(x, *net)


def sliding(x: Array, net: Network) -> Array:
    return right.forecast_sliding(x, *net)


def selected(Y: Array, assets: list[int], mode: str, net: Network) -> Array:
    return right.forecast(Y, assets, mode, *net)
