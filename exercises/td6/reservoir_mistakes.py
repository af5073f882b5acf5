"""Wrong reservoirs. They are random, so each is known by a property of what it returns."""

from collections.abc import Sequence
from itertools import count
from typing import Any

import numpy as np
from numpy.linalg import eigvals, norm, qr
from scipy.linalg import block_diag

from exercises.common.drawing import Array
from exercises.td6 import symptoms
from exercises.td6.reservoirs import spectral_radius
from grader.checks import mistake
from reference import td6 as right

UNSEEDED = (
    "Some draw is not fixed by the seed. Use it inside the function, even if it is 0. In Python, "
    "make one `rng = np.random.default_rng(seed)`, and take every draw from it; in Matlab, call "
    "`rng(seed)` before the first draw."
)
ONE_SEED = (
    "Two seeds give the same matrix. Use the `seed` that you are given: draw from "
    "`np.random.default_rng(seed)` in Python, or call `rng(seed)` first in Matlab."
)
CALLS = count()  # stands for a generator that nobody seeds


def _normal(N: int, seed: int) -> Array:
    return np.random.default_rng(seed).normal(size=(N, N))


def _scaled(W: Array, radius: float) -> Array:
    return radius * W / spectral_radius(W)


@mistake(
    "gaussian_reservoir",
    "It is a norm of your matrix that equals `radius`. The spectral radius is the largest modulus "
    "of an eigenvalue.",
    recognise=symptoms.is_scaled_by_a_norm,
    tunings=[{"order": 2}, {"order": "fro"}],
)
def by_norm(N: int, radius: float, seed: int, order: Any = 2) -> Any:
    return radius * (W := _normal(N, seed)) / norm(W, order)


@mistake(
    "gaussian_reservoir",
    "Your matrix is scaled by a real part, or by an eigenvalue that is not the largest in "
    "modulus. Take the moduli of all the eigenvalues first, and then the largest.",
    recognise=symptoms.is_scaled_by_a_real_part,
)
def by_real_part(N: int, radius: float, seed: int) -> Any:
    return radius * (W := _normal(N, seed)) / abs(eigvals(W).max())


@mistake(
    "gaussian_reservoir",
    "Dividing by √N gives the radius only as N grows. Divide by this matrix's own spectral radius.",
    recognise=symptoms.is_only_divided_by_root,
)
def by_circular_law(N: int, radius: float, seed: int) -> Any:
    return radius * _normal(N, seed) / N**0.5


@mistake(
    "gaussian_reservoir",
    "No entry is negative, as with `rand`, which is uniform on [0, 1]. A centred Gaussian comes "
    "from `randn`, or NumPy's `normal`.",
    recognise=symptoms.has_no_negative_entry,
)
def uniform(N: int, radius: float, seed: int) -> Any:
    return _scaled(np.random.default_rng(seed).random((N, N)), radius)


@mistake("gaussian_reservoir", UNSEEDED, recognise=symptoms.never_repeats)
def gaussian_unseeded(N: int, radius: float, seed: int) -> Any:
    return right.gaussian_reservoir(N, radius, next(CALLS))


@mistake("gaussian_reservoir", ONE_SEED, recognise=symptoms.always_repeats)
def gaussian_one_seed(N: int, radius: float, seed: int) -> Any:
    return right.gaussian_reservoir(N, radius, 0)


@mistake(
    "orthogonal_reservoir",
    "Your matrix is orthogonal, and you have not multiplied it by `radius`.",
    recognise=symptoms.is_orthogonal_and_unscaled,
)
def radius_forgotten(N: int, radius: float, seed: int) -> Any:
    return qr(_normal(N, seed))[0]


@mistake(
    "orthogonal_reservoir",
    "Unit columns or rows are not enough: they must be perpendicular too. Think of QR.",
    recognise=symptoms.has_slanted_columns,
)
def normalised(N: int, radius: float, seed: int) -> Any:
    return radius * (W := _normal(N, seed)) / norm(W, axis=0)


@mistake("orthogonal_reservoir", UNSEEDED, recognise=symptoms.never_repeats)
def orthogonal_unseeded(N: int, radius: float, seed: int) -> Any:
    return right.orthogonal_reservoir(N, radius, next(CALLS))


@mistake("orthogonal_reservoir", ONE_SEED, recognise=symptoms.always_repeats)
def orthogonal_one_seed(N: int, radius: float, seed: int) -> Any:
    return right.orthogonal_reservoir(N, radius, 0)


@mistake(
    "block_reservoir",
    "Two blocks are made of the same random numbers, as when each starts from the same seed. Draw "
    "them all from one generator, seeded once, or give each its own seed.",
    recognise=symptoms.repeats_a_block,
)
def same_seed(sizes: Sequence[int], radii: Sequence[float], seed: int) -> Any:
    return block_diag(*map(right.gaussian_reservoir, sizes, radii, [seed] * len(sizes)))


@mistake(
    "block_reservoir",
    "The whole matrix has the right spectral radius, but not every block. Scale each block by the "
    "largest modulus of its own eigenvalues.",
    recognise=symptoms.is_scaled_as_a_whole,
)
def scaled_whole(sizes: Sequence[int], radii: Sequence[float], seed: int) -> Any:
    rng = np.random.default_rng(seed)
    return _scaled(block_diag(*(rng.normal(size=(N, N)) for N in sizes)), max(radii))


@mistake("block_reservoir", UNSEEDED, recognise=symptoms.never_repeats)
def block_unseeded(sizes: Sequence[int], radii: Sequence[float], seed: int) -> Any:
    return right.block_reservoir(sizes, radii, next(CALLS))
