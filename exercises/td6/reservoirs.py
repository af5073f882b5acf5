"""What is asked of a random reservoir, and the arguments that it is drawn from."""

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.linalg import eigvals, norm
from numpy.random import Generator

from exercises.common.chance import Range, frequency_range
from exercises.common.drawing import Array, Case, log_uniform
from exercises.td6.inputs import Cases, Size, size
from grader.checks import assert_close, generators, relative_error, tr

RTOL = 0.01
LARGEST = 20  # above it, ARPACK, which a port of Listing 6.1 calls, sometimes fails to converge
POOLED = 24  # matrices, on which a law is judged
STRIDE = 389  # between their seeds, so that rows or blocks seeded by `seed + i` are not met twice
RUN = 12  # entries in a row, which chance never makes proportional to as many others
# √N ‖W‖₂ / ‖W‖_F is about 2, is 1 for an orthogonal matrix, and cannot exceed √N. To fall below
# 1.2, all the singular values must bunch together, which has a probability of order exp(−cN²).
SPREAD = 1.2, 5.0


def draws(N: Size) -> Cases:
    return generators().map(lambda rng: (size(rng, N), _radius(rng), _seed(rng)))


def layouts(blocks: Size, N: Size) -> Cases:
    def make(rng: Generator) -> Case:
        sizes = [size(rng, N) for _ in range(size(rng, blocks))]
        return sizes, [_radius(rng) for _ in sizes], _seed(rng)

    return generators().map(make)


def fair_shares(*_: object) -> list[Range]:
    """Each count of `assert_gaussian` and `assert_independent` is binomial, with probability ½."""
    N = LARGEST
    counts = POOLED * N * N, POOLED * N * (N - 1) // 2, POOLED * N * N // 2, N * N
    return [frequency_range(0.5, count) for count in counts]


def pooled_seeds(seed: int, count: int) -> list[int]:
    return [(seed + k * STRIDE) % 10_001 for k in range(count)]


def spectral_radius(W: Array) -> float:
    return float(abs(eigvals(W)).max())


def blocks_of(W: Array, sizes: Sequence[int]) -> list[Array]:
    ends = np.cumsum(sizes)
    return [W[end - N : end, end - N : end] for N, end in zip(sizes, ends, strict=True)]


def assert_radius(W: Array, radius: float) -> None:
    assert_close(spectral_radius(W), radius, tr("The spectral radius"), rtol=RTOL)


def assert_orthogonal(W: Array, radius: float) -> None:
    values = np.linalg.svd(W, compute_uv=False)
    assert abs(values / radius - 1).max() <= RTOL, tr(
        "The singular values go from {low:.4g} to {high:.4g}. For `radius` times an orthogonal "
        "matrix, they all equal {radius:g} (1 % is allowed).",
        low=values[-1],
        high=values[0],
        radius=radius,
    )


def assert_blocks(W: Array, sizes: Sequence[int], radii: Sequence[float]) -> None:
    owner = np.repeat(np.arange(len(sizes)), sizes)
    outside = abs(W[owner[:, None] != owner]).max(initial=0)
    assert outside <= 1e-12, tr(
        "An entry outside the blocks has the size {size:.3g}. All of those should be 0.",
        size=outside,
    )
    for index, (block, radius) in enumerate(zip(blocks_of(W, sizes), radii, strict=True)):
        what = tr("The spectral radius of block {index}", index=index)
        assert_close(spectral_radius(block), radius, what, rtol=RTOL)


def assert_seeded(draw: Callable[[int], Array], seed: int) -> None:
    """In one worker, since every fresh worker repeats the same unseeded draws."""
    first, other, again = draw(seed), draw(seed + 1), draw(seed)
    assert _is_same(again, first), tr(
        "Two calls with the seed {seed} give different matrices. They should give the same one.",
        seed=seed,
    )
    assert not _is_same(other, first), tr(
        "The seeds {seed} and {other} give the same matrix. They should give two different ones.",
        seed=seed,
        other=seed + 1,
    )


def assert_not_cached(student: Any, draw: Callable[[int], Array], seed: int) -> None:
    """After other calls, so that a draw with no seed is not the first of its worker."""
    before = draw(seed)
    student.restart()
    assert _is_same(draw(seed), before), tr(
        "The seed {seed} gives another matrix in a new session. It should give the same one.",
        seed=seed,
    )


def assert_gaussian(matrices: Sequence[Array], ranges: Sequence[Range]) -> None:
    """No statistic depends on the scale of a matrix, which its own entries have set."""
    W = np.array(matrices)
    i, j = np.triu_indices(LARGEST, 1)
    small, large = np.sort(abs(W).reshape(-1, 2)).T  # a Gaussian pair has a uniform angle
    shares = {
        tr("entries that are positive"): W > 0,
        tr("pairs (Wᵢⱼ, Wⱼᵢ) that have the same sign"): W[:, i, j] * W[:, j, i] > 0,
        tr("pairs of neighbouring entries in which one is over 2.41 times the other in size"): small
        < (2**0.5 - 1) * large,
    }
    for (what, events), (low, high) in zip(shares.items(), ranges, strict=False):
        assert low <= events.mean() <= high, tr(
            "In {count} matrices of size {N} that you drew, the share of {what} is {share:.1%}. "
            "Independent centred Gaussians give between {low:.1%} and {high:.1%}.",
            count=len(W),
            N=LARGEST,
            what=what,
            share=events.mean(),
            low=low,
            high=high,
        )
    for matrix in W:
        _assert_unstructured(matrix)


def _assert_unstructured(W: Array) -> None:
    spread, zeros = LARGEST**0.5 * norm(W, 2) / norm(W), int(np.sum(W == 0))
    assert zeros <= LARGEST // 2, tr(
        "A matrix of size {N} that you drew has {zeros} entries equal to 0. Gaussian entries are "
        "never exactly 0.",
        N=LARGEST,
        zeros=zeros,
    )
    assert SPREAD[0] <= spread <= SPREAD[1], tr(
        "In a matrix that you drew, the largest singular value is {spread:.3g} times the root "
        "mean square of them all. With independent Gaussian entries, it is about twice as large.",
        spread=spread,
    )
    assert not share_numbers(W, W), tr(
        "A matrix that you drew holds the same random numbers twice, up to a factor. Its entries "
        "should be independent."
    )
    assert all(np.ptp(norm(W, axis=axis)) > 1e-6 * norm(W) for axis in (0, 1)), tr(
        "In a matrix that you drew, all the rows or all the columns have the same norm. The "
        "Gaussians should all be multiplied by one number."
    )


def assert_independent(blocks: Sequence[Array], ranges: Sequence[Range]) -> None:
    low, high = ranges[-1]
    for (i, first), (j, second) in combinations(enumerate(blocks), 2):
        assert not share_numbers(first, second), tr(
            "Blocks {i} and {j} are not independent: they hold the same random numbers, up to a "
            "factor.",
            i=i,
            j=j,
        )
        if len(first) == len(second) == LARGEST:
            share = np.mean(first * second > 0)
            assert low <= share <= high, tr(
                "Blocks {i} and {j} are not independent: {share:.0%} of their entries agree in "
                "sign, where independent blocks give between {low:.0%} and {high:.0%}.",
                i=i,
                j=j,
                share=share,
                low=low,
                high=high,
            )


def share_numbers(first: Array, second: Array) -> bool:
    """Whether the entries that open one come again in the other, as from a seed started twice."""
    for one, other in ((first, second), (second, first), (first.T, second), (second.T, first)):
        start, runs = one.ravel()[:RUN], sliding_window_view(other.ravel(), RUN)
        cosines = runs @ start / (norm(runs, axis=1) * norm(start))
        if np.any(abs(cosines[int(one is other) :]) > 1 - 1e-10):
            return True
    return False


def _is_same(one: Array, other: Array) -> bool:
    return relative_error(one, other) <= 2 * RTOL


def _radius(rng: Generator) -> float:
    radius = log_uniform(rng, 0.1, 2)
    return 1.2 if 0.9 < radius < 1.1 else radius  # near 1, a forgotten radius would pass


def _seed(rng: Generator) -> int:
    return int(rng.integers(10_000 - 6 * STRIDE))
