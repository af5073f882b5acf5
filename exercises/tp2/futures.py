"""Other futures for a series. Each keeps days 0 to `day`, and changes every later value."""

from collections.abc import Callable

import numpy as np

from exercises.common.drawing import Array

Future = Callable[[Array, int], Array]

LARGEST = 99


def loud(x: Array, day: int) -> Array:
    """Each value jumps across the mean and out of the range: signs, means and extremes all move."""
    mean = x.mean(axis=1, keepdims=True)
    reach = abs(x - mean).max(axis=1, keepdims=True)
    sides = np.where(x > mean, -1.2, 1.6)  # unequal, or the mean would stay where it is
    sizes = np.random.default_rng(day).uniform(1, 2, x.shape)
    return _spliced(x, day, mean + reach * sides * sizes)


def deafening(x: Array, day: int) -> Array:
    """As large as the statement allows, so that a weak leak stands out from chance."""
    later = loud(x, day)
    return _spliced(x, day, later * LARGEST / abs(later).max())


def faint(x: Array, day: int) -> Array:
    """Noise near the mean, on which a search over settings prefers to forecast nothing."""
    return _spliced(x, day, _in_units_of(x, np.random.default_rng(day).normal(0, 0.1, x.shape)))


def storm(x: Array, day: int) -> Array:
    """Noise that drowns the past, so that the whole series looks rough."""
    return _spliced(x, day, _in_units_of(x, np.random.default_rng(day).normal(0, 5, x.shape)))


def wave(x: Array, day: int) -> Array:
    """A slow wave, on which a search prefers to follow the input."""
    return _spliced(x, day, _in_units_of(x, 0.5 + np.sin(np.arange(x.shape[1]) / 40)))


def tide(x: Array, day: int) -> Array:
    """A wave that drowns the past, so that the whole series looks smooth."""
    return _spliced(x, day, _in_units_of(x, 10 * np.cos(np.arange(x.shape[1]) / 40)))


def calm(x: Array, day: int) -> Array:
    """An almost flat line. A forecast of it is smooth, except where the forecaster changes."""
    line = _in_units_of(x, 0.7 + 1e-5 * np.arange(x.shape[1]))
    return np.hstack([x[:, : day + 1], line[:, day + 1 :]])


def _in_units_of(x: Array, values: Array) -> Array:
    return np.asarray(x.mean(axis=1, keepdims=True) + x.std(axis=1, keepdims=True) * values)


def _spliced(x: Array, day: int, later: Array) -> Array:
    return np.hstack([x[:, : day + 1], later[:, day + 1 :].round(5)])
