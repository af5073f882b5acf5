"""How a known mistake shows in random samples. Students can read this file."""

import numpy as np

from exercises.common.drawing import Array
from exercises.td2.assertions import (
    correlation,
    places_and_noise,
    traits_of_noise,
    traits_of_places,
)
from grader.checks import Failure


def _noise(failure: Failure) -> Array:
    x, y = failure.output
    return np.asarray(y - failure.args[0](x))


def is_a_grid(failure: Failure) -> bool:
    _, n, low, high, *_ = failure.args
    return n > 100 and np.allclose(np.diff(np.sort(failure.output[0])), (high - low) / n, rtol=0.01)


def has_the_variance_as_deviation(failure: Failure) -> bool:
    """For a variance such as ¼ or 4, a stray factor 2 would look the same."""
    _, n, _, _, variance, _ = failure.args
    size = np.sqrt(np.mean(_noise(failure) ** 2))
    is_centred = abs(_noise(failure).mean()) < 0.2 * size
    return bool(n > 100 and is_centred and 0.9 * variance < size < 1.1 * variance < 0.02)


def is_one_shift(failure: Failure) -> bool:
    noise, x, variance = _noise(failure), failure.output[0], failure.args[4]
    return bool(variance > 0 and np.ptp(noise) < 1e-9 < abs(noise[0]) and np.ptp(x) > 0)


def noise_follows_the_points(failure: Failure) -> bool:
    """Although it has the right law. Unlike each xᵢ, their sum is the same after any sorting."""
    if failure.check != "independent_draws":
        return False
    u, z = places_and_noise(failure.args, [output for _, output in failure.calls])
    link = max(
        abs(correlation(scores, own + own[:, ::-1]))
        for scores in traits_of_noise(z).values()
        for own in traits_of_places(u).values()
    )
    return bool(abs(z.mean()) < 0.2 and 0.85 < z.std() < 1.15 and link > 0.2)
