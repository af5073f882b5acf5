"""How a known mistake shows in random results. A kit holds this file, so it computes no answer."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.linalg import cholesky, matrix_rank, norm

from exercises.common.drawing import Array
from exercises.td3.assertions import share_right
from grader.checks import Failure, relative_error

MANY = 20  # calls of a learner; fewer could show a pattern by chance


def _outputs(failure: Failure) -> list[Any]:
    return [output for _, output in failure.calls]


def repeats(failure: Failure) -> bool:
    """The same answer each time, and not a constant one."""
    first, *others = _outputs(failure)
    varies = np.ptp(first[0] if isinstance(first, tuple) else first) > 0
    return bool(others and varies) and all(relative_error(o, first) == 0 for o in others)


def _is_on_the_sphere(failure: Failure) -> bool:
    _, n, radius = failure.args
    return bool(n >= 1000 and np.allclose(norm(failure.output, axis=0), radius))


def fills_a_cube(failure: Failure) -> bool:
    """Divided by the largest entry of their column, the others are then uniform on [−1, 1]."""
    X = failure.output
    others = np.sort(abs(X) / abs(X).max(axis=0), axis=0)[:-1]
    quartiles = np.quantile(others, [0.25, 0.5, 0.75])
    is_uniform = np.allclose(quartiles, [0.25, 0.5, 0.75], rtol=0, atol=0.02)
    return _is_on_the_sphere(failure) and abs(np.mean(X < 0) - 0.5) < 0.02 and is_uniform


def is_never_negative(failure: Failure) -> bool:
    return _is_on_the_sphere(failure) and failure.output.min() >= 0 and np.ptp(failure.output) > 0


def has_normalised_rows(failure: Failure) -> bool:
    return np.ptp(failure.output) > 0 and np.allclose(norm(failure.output, axis=1), failure.args[2])


def has_the_shares(ranges: Mapping[Any, Sequence[float]], failure: Failure) -> bool:
    """`ranges` are those of a wrong experiment, for each call of one check."""
    shares = dict(failure.calls)
    return all(
        call in shares and low <= shares[call] <= high for call, (low, high) in ranges.items()
    )


def repeats_its_share(failure: Failure) -> bool:
    again = _outputs(failure)[len(failure.expected) :]
    return len(again) > 1 and None not in again and len(set(again)) == 1


def _drawn(X: Array, resamples: Sequence[Sequence[Array]]) -> Array:
    """How often each resample (a row) holds each sample (a column), known by its first feature."""
    return np.array([np.sum(X_star[0, :, None] == X[0], axis=0) for X_star, *_ in resamples])


def only_shuffles(failure: Failure) -> bool:
    return bool(np.all(_drawn(failure.args[0], _outputs(failure)) == 1)) and not repeats(failure)


def repeats_its_resample(failure: Failure) -> bool:
    """One sample taken n times, or each taken once, repeats without any seed."""
    most = _drawn(failure.args[0], _outputs(failure)).max()
    return repeats(failure) and bool(1 < most < len(failure.args[1]))


def misses_the_last(failure: Failure) -> bool:
    totals = _drawn(failure.args[0], _outputs(failure)).sum(axis=0)
    return len(totals) > 2 and [*np.flatnonzero(totals == 0)] == [len(totals) - 1]


def _seen(failure: Failure, part: int, call: int = -1) -> Array:
    """What the watched learner was given or answered, each time that it ran."""
    return np.array([run[part] for run in failure.calls[call][0][0].seen])


def repeats_its_bags(failure: Failure) -> bool:
    return len(failure.calls) == 2 and np.array_equal(_seen(failure, 0, 0), _seen(failure, 0))


def has_one_bag(failure: Failure) -> bool:
    """Not of a single sample, which resampling it again would also give each time."""
    bags = _seen(failure, 0)
    return len(bags) >= MANY and bool(np.all(bags == bags[0])) and len(set(bags[0][0])) > 1


def has_nested_bags(failure: Failure) -> bool:
    """Each resample holds only samples of the one before, and some get lost on the way."""
    held = [set(X_star[0]) for X_star in _seen(failure, 0)]
    is_nested = all(later <= earlier for earlier, later in pairwise(held))
    return len(held) >= MANY and is_nested and held[-1] < held[0]


def averages_the_votes(failure: Failure) -> bool:
    """And that is not a most frequent label everywhere, as it often is."""
    votes, got = _seen(failure, 3), failure.output
    most = np.max([np.sum(votes == label, axis=0) for label in np.unique(votes)], axis=0)
    if len(votes) < MANY or np.all(np.sum(votes == got, axis=0) == most):
        return False
    centres = votes.mean(axis=0), np.median(votes, axis=0)
    near = [cut(centre) for centre in centres for cut in (np.asarray, np.rint, np.floor)]
    return np.ptp(got) > 0 and any(np.allclose(got, centre) for centre in near)


def never_errs(failure: Failure) -> bool:
    is_held = np.array(_outputs(failure)) == failure.args[1][:-1]
    return failure.check == "one_tree" and bool(is_held.all())


def repeats_its_tree(failure: Failure) -> bool:
    return failure.check == "one_tree" and repeats(failure)


def holds_too_many_or_too_few(failure: Failure) -> bool:
    """Of 9 samples, a resample of 10 holds 5.9 on average."""
    if failure.check != "one_tree" or len(y := failure.args[1]) != 10:
        return False
    shares = np.mean(np.array(_outputs(failure)) == y[:-1], axis=0)
    is_drawn = shares.min() > 0.1 and shares.max() < 1  # each is held at times, and at times not
    return bool(is_drawn and abs(shares.sum() - 5.9) > 0.7)


def collapses(failure: Failure) -> bool:
    """Resamples of resamples end up as n copies of one sample."""
    one, many = _outputs(failure)
    return failure.check == "many_trees" and len(set(one)) > 2 and len(set(many)) == 1


def counts_repeats_once(failure: Failure) -> bool:
    """The rare label then wins 1 resample of 27, and ties in 12 others."""
    if failure.check != "repeats_count" or set(np.ravel(_outputs(failure))) != {0, 1}:
        return False
    share = np.mean(_outputs(failure))
    return bool(share < 0.1 or abs(share - 13 / 27) < 0.1)


def finds_the_middle_band(failure: Failure) -> bool:
    """One split can give only two labels."""
    if failure.check != "depth_of_the_trees" or failure.args[3] != 1:
        return False
    outer = failure.expected[:, [0, 2]].argmax(axis=0)
    return np.array_equal(failure.output, [outer[0], 3 - outer.sum(), outer[1]])


def finds_the_bands_at_times(failure: Failure) -> bool:
    is_one_tree = failure.check == "noisy_features" and failure.args[-1] == 1
    return is_one_tree and share_right(_outputs(failure), failure.expected) > 0.15


def repeats_its_matrix(failure: Failure) -> bool:
    return repeats(failure) and bool(failure.output.all())


def _has_rank_and_mean(failure: Failure, rank: int, mean: float) -> bool:
    draws = np.array(_outputs(failure))
    is_symmetric = np.allclose(draws, draws.transpose(0, 2, 1))
    ratio = np.diagonal(draws, axis1=1, axis2=2).mean() / mean
    return is_symmetric and matrix_rank(draws, 1e-6).max() == rank and abs(ratio - 1) < 0.25


def is_q_times_too_large(failure: Failure) -> bool:
    p, q = failure.args
    return min(p, q) > 2 and _has_rank_and_mean(failure, min(p, q), q)


def lacks_one_rank(failure: Failure) -> bool:
    p, q = failure.args
    return 2 < q <= p and _has_rank_and_mean(failure, q - 1, 1)


def squared(C: Array) -> Array:
    return np.asarray(C @ C)


def of_entrywise_root(C: Array) -> Array:
    return squared(np.sqrt(abs(C)))


def of_transposed_factor(C: Array) -> Array:
    L = cholesky(C + 1e-9 * np.eye(len(C)))
    return np.asarray(L.T @ L)


def has_the_covariances(wrong: Callable[[Array], Array], failure: Failure) -> bool:
    """This check has some 750 samples a class or more, so the noise is near 5 %."""
    (X, y), covariances = failure.output, failure.args[3]
    if failure.check != "gaussian_classes" or len(X) == 1:  # too many formulas agree on a line
        return False
    return all(
        np.sum(y == label) > 500 and relative_error(np.cov(X[:, y == label]), wrong(C)) < 0.2
        for label, C in enumerate(covariances)
    )
