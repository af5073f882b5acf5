"""Wrong reservoirs. They are random, so each is known by a property of what it returns."""

from collections.abc import Callable, Sequence
from itertools import count
from typing import Any

import numpy as np
from numpy.linalg import eigvals, norm, qr
from scipy.linalg import block_diag

from exercises.common.drawing import Array
from exercises.td6.reservoirs import LARGEST, blocks_of, spectral_radius
from grader.checks import Failure, mistake
from reference import td6 as right

UNSEEDED = "The same seed must give the same matrix: draw from `np.random.default_rng(seed)`."
ONE_SEED = "The matrix does not depend on `seed`: draw from `np.random.default_rng(seed)`."
CALLS = count()  # stands for a generator that nobody seeds


def _normal(N: int, seed: int) -> Array:
    return np.random.default_rng(seed).normal(size=(N, N))


def _scaled(W: Array, radius: float) -> Array:
    return radius * W / spectral_radius(W)


def _equal(got: Any, wanted: Any) -> bool:
    return bool(np.allclose(got, wanted, rtol=1e-6, atol=1e-9))


def _rightmost(W: Array) -> float:
    return float(abs(eigvals(W).max()))


def _scaled_by(measure: Callable[[Array], Any]) -> Callable[[Failure], bool]:
    def recognise(failure: Failure) -> bool:
        W, radius = failure.output, failure.args[1]
        return _equal(measure(W), radius) and not _equal(spectral_radius(W), radius)

    return recognise


def _is_otherwise_right(failure: Failure) -> bool:
    """The three calls of `assert_seeded`, with the right spectral radius."""
    radius = np.max(failure.args[1])
    return len(failure.calls) == 3 and _equal(spectral_radius(failure.output), radius)


def _never_repeats(failure: Failure) -> bool:
    return _is_otherwise_right(failure) and not _equal(failure.calls[0][1], failure.output)


def _always_repeats(failure: Failure) -> bool:
    return _is_otherwise_right(failure) and all(_equal(W, failure.output) for _, W in failure.calls)


@mistake(
    "gaussian_reservoir",
    "You divide by a norm. The spectral radius is the largest modulus of an eigenvalue.",
    recognise=lambda f: _scaled_by(norm)(f) or _scaled_by(lambda W: norm(W, 2))(f),
    tunings=[{"order": 2}, {"order": "fro"}],
)
def by_norm(N: int, radius: float, seed: int, order: Any = 2) -> Any:
    return radius * (W := _normal(N, seed)) / norm(W, order)


@mistake(
    "gaussian_reservoir",
    "Eigenvalues are complex: take their moduli first, and then the largest.",
    recognise=lambda f: (
        _scaled_by(_rightmost)(f) or _scaled_by(lambda W: abs(eigvals(W).real).max())(f)
    ),
)
def by_real_part(N: int, radius: float, seed: int) -> Any:
    return radius * (W := _normal(N, seed)) / _rightmost(W)


def _is_only_divided_by_root(failure: Failure) -> bool:
    """No property shows it for sure, so the hint needs one of NumPy's two usual streams."""
    N, radius, seed = failure.args
    streams = _normal(N, seed), np.random.RandomState(seed).randn(N, N)
    return any(_equal(failure.output, radius * W / N**0.5) for W in streams)


@mistake(
    "gaussian_reservoir",
    "Dividing by √N gives the radius only as N grows. Divide by this matrix's own spectral radius.",
    recognise=_is_only_divided_by_root,
)
def by_circular_law(N: int, radius: float, seed: int) -> Any:
    return radius * _normal(N, seed) / N**0.5


@mistake(
    "gaussian_reservoir",
    "No entry is negative. `rand` is uniform on [0, 1]; a Gaussian is `normal` or `randn`.",
    recognise=lambda f: len(f.output) == LARGEST and f.output.min() >= 0 and np.ptp(f.output) > 0,
)
def uniform(N: int, radius: float, seed: int) -> Any:
    return _scaled(np.random.default_rng(seed).random((N, N)), radius)


@mistake("gaussian_reservoir", UNSEEDED, recognise=_never_repeats)
def gaussian_unseeded(N: int, radius: float, seed: int) -> Any:
    return right.gaussian_reservoir(N, radius, next(CALLS))


@mistake("gaussian_reservoir", ONE_SEED, recognise=_always_repeats)
def gaussian_one_seed(N: int, radius: float, seed: int) -> Any:
    return right.gaussian_reservoir(N, radius, 0)


def _has_gram(failure: Failure, square: float) -> bool:
    W = failure.output
    return not _equal(square, failure.args[1] ** 2) and _equal(W.T @ W, square * np.eye(len(W)))


@mistake(
    "orthogonal_reservoir",
    "Your matrix is orthogonal, and you have not multiplied it by `radius`.",
    recognise=lambda failure: _has_gram(failure, 1),
)
def radius_forgotten(N: int, radius: float, seed: int) -> Any:
    return qr(_normal(N, seed))[0]


def _has_slanted_columns(failure: Failure) -> bool:
    W, radius = failure.output, failure.args[1]
    is_normalised = any(_equal(norm(W, axis=axis), radius) for axis in (0, 1))
    return is_normalised and not _equal(norm(W, 2), radius) and np.ptp(W) > 0


@mistake(
    "orthogonal_reservoir",
    "Unit columns or rows are not enough: they must be perpendicular too. Think of QR.",
    recognise=_has_slanted_columns,
)
def normalised(N: int, radius: float, seed: int) -> Any:
    return radius * (W := _normal(N, seed)) / norm(W, axis=0)


@mistake("orthogonal_reservoir", UNSEEDED, recognise=_never_repeats)
def orthogonal_unseeded(N: int, radius: float, seed: int) -> Any:
    return right.orthogonal_reservoir(N, radius, next(CALLS))


@mistake("orthogonal_reservoir", ONE_SEED, recognise=_always_repeats)
def orthogonal_one_seed(N: int, radius: float, seed: int) -> Any:
    return right.orthogonal_reservoir(N, radius, 0)


def _repeats_a_block(failure: Failure) -> bool:
    first, second, *_ = blocks_of(failure.output, failure.args[0])
    is_alike = _equal(first / norm(first), second / norm(second))
    return is_alike and _equal(spectral_radius(first), failure.args[1][0]) and np.ptp(first) > 0


@mistake(
    "block_reservoir",
    "Every block is drawn from the same seed, so blocks of one size are multiples of each other.",
    recognise=_repeats_a_block,
)
def same_seed(sizes: Sequence[int], radii: Sequence[float], seed: int) -> Any:
    return block_diag(*map(right.gaussian_reservoir, sizes, radii, [seed] * len(sizes)))


def _is_scaled_whole(failure: Failure) -> bool:
    sizes, radii, _ = failure.args
    got = [spectral_radius(block) for block in blocks_of(failure.output, sizes)]
    return (
        _equal(max(got), max(radii))
        and sum(map(_equal, got, radii)) <= 1 < len(radii)
        and (not _equal(sorted(got), sorted(radii)) and not _equal(got, max(got)))
    )


@mistake(
    "block_reservoir",
    "Only the whole matrix has the right spectral radius. Scale each block by its own eigenvalues.",
    recognise=_is_scaled_whole,
)
def scaled_whole(sizes: Sequence[int], radii: Sequence[float], seed: int) -> Any:
    rng = np.random.default_rng(seed)
    return _scaled(block_diag(*(rng.normal(size=(N, N)) for N in sizes)), max(radii))


@mistake("block_reservoir", UNSEEDED, recognise=_never_repeats)
def block_unseeded(sizes: Sequence[int], radii: Sequence[float], seed: int) -> Any:
    return right.block_reservoir(sizes, radii, next(CALLS))
