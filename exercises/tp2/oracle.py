"""The reference's forecasts, for cases that carry their settings as one `Network`."""

from exercises.common.drawing import Array
from exercises.tp2.inputs import Network
from reference import tp2 as right


def stationary(x: Array, net: Network) -> Array:
    return right.forecast_stationary(x, *net)


def sliding(x: Array, net: Network) -> Array:
    return right.forecast_sliding(x, *net)


def selected(Y: Array, assets: list[int], mode: str, net: Network) -> Array:
    return right.forecast(Y, assets, mode, *net)
