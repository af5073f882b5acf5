"""How a known mistake shows in an answer that varies. Students can read this file."""

import numpy as np
from numpy.linalg import norm, svd

from exercises.common.chance import repeated_share
from exercises.common.drawing import Array
from exercises.td1.assertions import (
    EXACT,
    curve_of,
    logistic,
    outputs,
    predicted,
    probes,
    sum_of_cosines,
    tabulated,
)
from grader.checks import Failure, relative_error


def _is_a_multiple(got: Array, target: Array) -> bool:
    """By a factor that is neither 0 nor 1."""
    factor = got @ target / (target @ target)
    return bool(
        min(abs(factor), abs(factor - 1)) > 0.01 and relative_error(got, factor * target) < 1e-4
    )


def is_a_scaled_product(failure: Failure) -> bool:
    W, b = failure.args
    points = np.random.default_rng(0).normal(size=(W.shape[1], 30))
    product = np.cos(W @ points + b[:, None]).prod(axis=0)
    return _is_a_multiple(sum_of_cosines(failure.output, points), product)


def has_one_phase(failure: Failure) -> bool:
    (_, V, c), b = failure.output, failure.args[1]
    return bool(len(c) > 1 and np.ptp(V, axis=0).any() and np.allclose(c, b.sum()))


def _waves(failure: Failure) -> tuple[Array, Array]:
    """The network and the cosine, from −M to M."""
    t = np.linspace(-failure.args[0], failure.args[0], 201)
    return curve_of(failure.output, tabulated(failure.expected), t), np.cos(t)


def is_shifted(failure: Failure) -> bool:
    got, cosine = _waves(failure)
    return bool(np.ptp(got - cosine) < EXACT < abs(got - cosine).max())


def is_stretched(failure: Failure) -> bool:
    got, cosine = _waves(failure)
    return _is_a_multiple(got - got.mean(), cosine - cosine.mean())


def stops_short(failure: Failure) -> bool:
    got, cosine = _waves(failure)
    is_right = abs(got - cosine) < EXACT
    # Past its last half wave, the network stays where the cosine left it.
    is_stuck = np.all(abs(abs(got[~is_right]) - 1) < EXACT)
    return bool(is_right[70:131].all() and not is_right[[0, -1]].all() and is_stuck)


def _errors(failure: Failure) -> tuple[Array, Array]:
    """Where the network is tried, from 0 to 1 along the interval, and its errors in units of ε."""
    knots, values, eps = failure.args
    t = probes(failure.output, knots)
    errors = curve_of(failure.output, logistic, t) - np.interp(t, knots, values)
    return (t - knots[0]) / np.ptp(knots), errors / eps


def is_offset(failure: Failure) -> bool:
    (_, values, eps), errors = failure.args, _errors(failure)[1]
    return bool(np.ptp(values) > 4 * eps and np.ptp(errors) <= 2 and abs(errors.mean()) > 2)


def starts_halfway(failure: Failure) -> bool:
    (_, values, eps), (places, errors) = failure.args, _errors(failure)
    is_half = abs(errors[0] + values[0] / eps / 2) < 1 < abs(errors[0])
    return bool(is_half and abs(errors[places > 0.1]).max() <= 1)


def spaces_the_knots_evenly(failure: Failure) -> bool:
    knots, values, eps = failure.args
    t, even = probes(failure.output, knots), np.linspace(knots[0], knots[-1], len(knots))
    is_far_from_f = abs(np.interp(knots, even, values) - values).max() > 3 * eps
    errors = curve_of(failure.output, logistic, t) - np.interp(t, even, values)
    return bool(is_far_from_f and abs(errors).max() <= eps)


def is_coarse(failure: Failure) -> bool:
    (_, values, eps), errors = failure.args, _errors(failure)[1]
    gaps = np.diff(failure.args[0])
    # Uneven knots bring faults of their own, unless the error is near eps.
    reach = np.ptp(values) / 4 / eps if np.ptp(gaps) < 0.05 * gaps.max() else 3
    return bool(abs(errors).max() < reach and errors.min() < 0 < errors.max())


def is_pulled_by_a_near_sample(failure: Failure) -> bool:
    """The near sample is the last. Taking it for a support vector moves b against its label."""
    if failure.check != "near_the_margin":
        return False
    X, y, _ = failure.args
    gap = abs(X[0, :-1] - X[0, -1]).min()
    return bool(0.2 < y[-1] * (failure.expected - failure.output) / gap < 1.01)


def has_deviation(power: float, failure: Failure) -> bool:
    """Whether the draws are centred, with a standard deviation of σ to this power.

    For σ = 2 or ½, a stray factor 2 would look the same.
    """
    sigma = failure.args[2]
    draws = failure.output / sigma**power
    return bool(sigma <= 0.25 and abs(draws.mean()) < 0.15 and abs(draws.std() - 1) < 0.12)


def is_uniform(failure: Failure) -> bool:
    counts = np.histogram(failure.output, 5)[0]
    return bool(counts.min() > 100 and counts.max() < 1.3 * counts.min())


def ignores_the_seed(failure: Failure) -> bool:
    return failure.check == "seed" and _has_the_right_spread(failure)


def repeats_draws(failure: Failure) -> bool:
    return repeated_share(abs(failure.output)) > 0.1 and _has_the_right_spread(failure)


def _has_the_right_spread(failure: Failure) -> bool:
    draws = failure.output * failure.args[2]
    return bool(draws.size > 100 and abs(draws.mean()) < 0.25 and abs(draws.std() - 1) < 0.2)


def is_capped(failure: Failure) -> bool:
    """−log of a floor between 1e-4 and the least float."""
    return bool(len(failure.args[1]) == 1 and failure.expected > 1000 and 9 < failure.output < 750)


def has_twin_neurons(failure: Failure) -> bool:
    weights, biases = failure.output
    return bool(np.allclose(weights[0], weights[0][0]) and np.ptp(biases[-1]) > 0)


def _recalls(failure: Failure) -> Array:
    """For each digit, the share of its training images that the network gets right."""
    X, labels, _, name = failure.args
    return np.bincount(labels, predicted(failure.output, name, X) == labels) / np.bincount(labels)


def favours_the_last_digits(failure: Failure) -> bool:
    """Even a short training on shuffled digits gives any two of them a probability near 0.2."""
    X, labels, _, name = failure.args
    share = outputs(failure.output, name, X, "softmax")[-2:].sum() / len(labels)
    # A network of noise may favour any digit, but it has not moved towards the data.
    # One that has diverged gives the same digit for every image, so its mean recall is 0.1.
    recalls = _recalls(failure)
    has_learnt_the_last = recalls[-1] > 0.5 and recalls.mean() > 0.11 and _alignment(failure) > 1.5
    return bool(np.all(np.diff(labels) >= 0) and share > 0.26 and has_learnt_the_last)


def _alignment(failure: Failure) -> float:
    """The first layer's weight on the span of the ten mean images: about 1 for a random draw."""
    (X, labels, *_), W = failure.args, failure.output[0][0]
    basis = svd(X @ np.eye(10)[labels], full_matrices=False)[0]
    return float((norm(W @ basis) / norm(W)) ** 2 * len(X) / 10)


def is_still_random(failure: Failure) -> bool:
    has_learnt = _recalls(failure).mean() > 0.3
    return bool(failure.args[3] != "sign" and has_learnt and _alignment(failure) < 1.3)
