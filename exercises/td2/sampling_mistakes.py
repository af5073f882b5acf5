"""Known wrong samplers. Their draws vary, so each is recognised by a trait of its output."""

from typing import Any

import numpy as np

from exercises.td2 import symptoms
from grader.checks import mistake
from reference.td2 import Elementwise, noisy_samples


@mistake(
    "noisy_samples",
    "Your xᵢ are a grid. Draw them at random: a grid hides most of the overfitting.",
    recognise=symptoms.is_a_grid,
    erratum="E2.2",
)
def grid(f: Elementwise, n: int, low: float, high: float, variance: float, seed: int) -> Any:
    x = np.linspace(low, high, n)
    return x, f(x) + np.random.default_rng(seed).normal(0, np.sqrt(variance), n)


@mistake(
    "noisy_samples",
    "The standard deviation of your noise equals `variance`. It must be its square root.",
    recognise=symptoms.has_the_variance_as_deviation,
    erratum="E2.2",
)
def no_square_root(f: Elementwise, n: int, low: float, high: float, v: float, seed: int) -> Any:
    return noisy_samples(f, n, low, high, v**2, seed)


@mistake(
    "noisy_samples",
    "yᵢ − f(xᵢ) is the same for all your samples. Draw a noise zᵢ for each.",
    recognise=symptoms.is_one_shift,
)
def one_draw(f: Elementwise, n: int, low: float, high: float, variance: float, seed: int) -> Any:
    x, y = noisy_samples(f, n, low, high, variance, seed)
    return x, f(x) + (y - f(x))[0]


@mistake(
    "noisy_samples",
    "Your noise has the right law, but it depends on the xᵢ. This happens when both start from "
    "the same seed: create one generator, or seed it once, and draw both from it.",
    recognise=symptoms.noise_follows_the_points,
    tunings=[{"start": np.random.default_rng}, {"start": np.random.RandomState}],
)
def seeded_twice(
    f: Elementwise, n: int, low: float, high: float, variance: float, seed: int, start: Any
) -> Any:
    x = start(seed).uniform(low, high, n)
    return x, f(x) + start(seed).normal(0, np.sqrt(variance), n)
