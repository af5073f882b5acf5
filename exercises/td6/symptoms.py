"""How a known mistake shows in a result that is random, or the student's own design."""

from itertools import combinations
from typing import Any

import numpy as np
from numpy.linalg import eigvals, norm

from exercises.common.drawing import Array
from exercises.td6.causality import moved
from exercises.td6.game import FULL_MARKS_FROM, LONGEST, hit_rate
from exercises.td6.reservoirs import LARGEST, blocks_of, share_numbers, spectral_radius
from exercises.td6.shapes import FLUSH
from grader.checks import Failure, tr


def _equal(got: Any, wanted: Any) -> bool:
    return bool(np.allclose(got, wanted, rtol=1e-6, atol=1e-9))


def is_imaginary(failure: Failure) -> bool:
    """Complex numbers, or what a real array keeps of them: cosh, and 0."""
    if (Z := failure.output) is None:
        return tr("complex numbers") in failure.message
    X, W_in = failure.args
    gains = [Z[::2] / np.cosh(a * W_in[::2] @ X) for a in (1, 2 * np.pi)]
    is_cosh = any(gain.min() > 0 and _equal(gain / gain.max(), 1) for gain in gains)
    return Z.size > 4 and is_cosh and not Z[1::2].any()


def _is_scaled_by(failure: Failure, *measures: Any) -> bool:
    radius = failure.args[1]
    is_wrong = not _equal(spectral_radius(failure.output), radius)
    return is_wrong and any(_equal(measure, radius) for measure in measures)


def is_scaled_by_a_norm(failure: Failure) -> bool:
    return _is_scaled_by(failure, norm(failure.output), norm(failure.output, 2))


def is_scaled_by_a_real_part(failure: Failure) -> bool:
    values = eigvals(failure.output)
    return _is_scaled_by(failure, abs(values.max()), values.real.max(), abs(values.real).max())


def is_only_divided_by_root(failure: Failure) -> bool:
    """No property shows it for sure, so the hint needs one of NumPy's two usual streams."""
    N, radius, seed = failure.args
    streams = np.random.default_rng(seed), np.random.RandomState(seed)
    return any(_equal(failure.output, s.normal(0, radius / N**0.5, (N, N))) for s in streams)


def has_no_negative_entry(failure: Failure) -> bool:
    W = failure.output
    return bool(len(W) == LARGEST and W.min() >= 0 and np.mean(W > 0) > 0.9 and np.ptp(W) > 0)


def _fails_on_seeds_alone(failure: Failure) -> bool:
    """The three calls of `assert_seeded`, with the right spectral radius."""
    radius = np.max(failure.args[1])
    return len(failure.calls) == 3 and _equal(spectral_radius(failure.output), radius)


def never_repeats(failure: Failure) -> bool:
    return _fails_on_seeds_alone(failure) and not _equal(failure.calls[0][1], failure.output)


def always_repeats(failure: Failure) -> bool:
    is_constant = all(_equal(W, failure.output) for _, W in failure.calls)
    return _fails_on_seeds_alone(failure) and is_constant


def is_orthogonal_and_unscaled(failure: Failure) -> bool:
    W = failure.output
    return not _equal(failure.args[1], 1) and _equal(W.T @ W, np.eye(len(W)))


def has_slanted_columns(failure: Failure) -> bool:
    W, radius = failure.output, failure.args[1]
    is_normalised = any(_equal(norm(W, axis=axis), radius) for axis in (0, 1))
    return is_normalised and not _equal(norm(W, 2), radius) and bool(np.ptp(W))


def repeats_a_block(failure: Failure) -> bool:
    sizes, radii, _ = failure.args
    blocks = blocks_of(failure.output, sizes)
    is_scaled = _equal([spectral_radius(block) for block in blocks], radii)
    is_random = all(len(np.unique(block)) > len(block) for block in blocks)
    return is_scaled and is_random and any(share_numbers(*two) for two in combinations(blocks, 2))


def is_scaled_as_a_whole(failure: Failure) -> bool:
    sizes, radii, _ = failure.args
    got = [spectral_radius(block) for block in blocks_of(failure.output, sizes)]
    is_mixed_up = _equal(sorted(got), sorted(radii)) or _equal(got, max(got))
    is_one_right = sum(map(_equal, got, radii)) <= 1 < len(radii)
    return _equal(max(got), max(radii)) and is_one_right and not is_mixed_up


def _lead(failure: Failure) -> int:
    """How many steps before the first changed bit a score has moved, or −1 if none has."""
    ((bits,), before), ((changed,), after) = failure.calls[-2:]
    is_a_cut = sum(np.array_equal(args[0], bits) for args, _ in failure.calls) > 1
    is_a_copy = np.array_equal(before[FLUSH:], bits[FLUSH:])  # that is no predictor at all
    if is_a_copy or not is_a_cut:
        return -1
    return int(np.argmax(bits != changed) - np.argmax(moved(before, after)))


def moves_with_its_own_bit(failure: Failure) -> bool:
    return _lead(failure) == 0


def moves_with_much_later_bits(failure: Failure) -> bool:
    return _lead(failure) > 5


def _long_games(failure: Failure) -> tuple[Array, Array]:
    played = [(scores, bits) for (bits,), scores in failure.calls if len(bits) == LONGEST]
    scores, games = map(np.array, zip(*played, strict=True))
    return scores, games


def is_centred_on_a_half(failure: Failure) -> bool:
    scores, games = _long_games(failure)
    return "skill" in failure.check and hit_rate(scores - 0.5, games) >= FULL_MARKS_FROM


def repeats_the_last_bit(failure: Failure) -> bool:
    scores, games = _long_games(failure)
    return hit_rate(scores, np.roll(games, 1, axis=1)) > 0.98
