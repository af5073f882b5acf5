"""Known wrong samplers. Their draws vary, so each is recognised by a trait of its output."""

from typing import Any

import numpy as np

from exercises.common.drawing import Array
from grader.checks import Failure, mistake
from reference.td2 import Elementwise, noisy_samples


def _noise(failure: Failure) -> Array:
    x, y = failure.output
    return np.asarray(y - failure.args[0](x))


def _is_a_grid(failure: Failure) -> bool:
    _, n, low, high, *_ = failure.args
    return n > 100 and np.allclose(np.diff(np.sort(failure.output[0])), (high - low) / n, rtol=0.01)


def _has_the_variance_as_deviation(failure: Failure) -> bool:
    _, n, _, _, variance, _ = failure.args
    return n > 100 and bool(0.9 * variance < _noise(failure).std() < 1.1 * variance)


def _is_one_shift(failure: Failure) -> bool:
    noise, x = _noise(failure), failure.output[0]
    return bool(np.ptp(noise) < 1e-9 < abs(noise[0]) and np.ptp(x) > 0)


@mistake(
    "noisy_samples",
    "Your xᵢ are a grid. Draw them at random: a grid hides most of the overfitting.",
    recognise=_is_a_grid,
    erratum="E2.2",
)
def grid(f: Elementwise, n: int, low: float, high: float, variance: float, seed: int) -> Any:
    x = np.linspace(low, high, n)
    return x, f(x) + np.random.default_rng(seed).normal(0, np.sqrt(variance), n)


@mistake(
    "noisy_samples",
    "NumPy's normal takes a standard deviation: pass the square root of the variance.",
    recognise=_has_the_variance_as_deviation,
    erratum="E2.2",
)
def no_square_root(f: Elementwise, n: int, low: float, high: float, v: float, seed: int) -> Any:
    return noisy_samples(f, n, low, high, v**2, seed)


@mistake("noisy_samples", "All your samples share one zᵢ: draw n of them.", recognise=_is_one_shift)
def one_draw(f: Elementwise, n: int, low: float, high: float, variance: float, seed: int) -> Any:
    x, y = noisy_samples(f, n, low, high, variance, seed)
    return x, f(x) + (y - f(x))[0]
