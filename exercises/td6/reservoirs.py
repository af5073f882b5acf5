"""What is asked of a random reservoir, and the arguments that it is drawn from."""

from collections.abc import Callable, Sequence
from itertools import combinations

import numpy as np
from numpy.linalg import eigvals, norm
from numpy.random import Generator

from exercises.common.chance import Range, frequency_range
from exercises.common.drawing import Array, Case, log_uniform
from exercises.td6.inputs import Cases, Size, size
from grader.checks import assert_close, generators, relative_error, tr

RTOL = 0.01
LARGEST = 20  # above it, ARPACK, which a port of Listing 6.1 calls, sometimes fails to converge
POOLED = 24  # matrices, on which a law is judged
STRIDE = 389  # between their seeds, so that blocks seeded by `seed + i` are not met twice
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
        "The singular values go from {low:.4g} to {high:.4g}; all should be {radius:g}.",
        low=values[-1],
        high=values[0],
        radius=radius,
    )


def assert_blocks(W: Array, sizes: Sequence[int], radii: Sequence[float]) -> None:
    owner = np.repeat(np.arange(len(sizes)), sizes)
    outside = abs(W[owner[:, None] != owner]).max(initial=0)
    assert outside <= 1e-12, tr("An entry outside the blocks is {size:.3g} in size.", size=outside)
    for index, (block, radius) in enumerate(zip(blocks_of(W, sizes), radii, strict=True)):
        what = tr("The spectral radius of block {index}", index=index)
        assert_close(spectral_radius(block), radius, what, rtol=RTOL)


def assert_seeded(draw: Callable[[int], Array], seed: int) -> None:
    """In one worker, since every fresh worker repeats the same unseeded draws."""
    first, other, again = draw(seed), draw(seed + 1), draw(seed)
    assert relative_error(again, first) <= 2 * RTOL, tr("The same seed gives another matrix.")
    assert relative_error(other, first) > 2 * RTOL, tr("Another seed gives the same matrix.")


def assert_gaussian(matrices: Sequence[Array], ranges: Sequence[Range]) -> None:
    """No statistic depends on the scale of a matrix, which its own entries have set."""
    W = np.array(matrices)
    i, j = np.triu_indices(LARGEST, 1)
    small, large = np.sort(abs(W).reshape(-1, 2)).T  # a Gaussian pair has a uniform angle
    shares = {
        tr("the share of positive entries"): W > 0,
        tr("the share of pairs (Wᵢⱼ, Wⱼᵢ) of the same sign"): W[:, i, j] * W[:, j, i] > 0,
        tr("the share of pairs of entries within 22.5° of an axis"): small < (2**0.5 - 1) * large,
    }
    for (what, events), allowed in zip(shares.items(), ranges, strict=False):
        _assert_likely(what, events.mean(), allowed)
    for matrix in W:
        _assert_likely("√N ‖W‖₂ / ‖W‖_F", LARGEST**0.5 * norm(matrix, 2) / norm(matrix), SPREAD)
        _assert_likely(tr("the number of zeros"), (matrix == 0).sum(), (0, LARGEST // 2))


def assert_independent(blocks: Sequence[Array], ranges: Sequence[Range]) -> None:
    low, high = ranges[-1]
    for (i, first), (j, second) in combinations(enumerate(blocks), 2):
        share = np.mean(first * second > 0)
        assert low <= share <= high, tr(
            "Blocks {i} and {j} are not independent: {share:.0%} of their entries agree in sign.",
            i=i,
            j=j,
            share=share,
        )


def _assert_likely(what: str, value: float, allowed: Range) -> None:
    assert allowed[0] <= value <= allowed[1], tr(
        "These are not independent centred Gaussians: {what} is {value:.3g}, and should be between "
        "{low:.3g} and {high:.3g}.",
        what=what,
        value=value,
        low=allowed[0],
        high=allowed[1],
    )


def _radius(rng: Generator) -> float:
    radius = log_uniform(rng, 0.1, 2)
    return 1.2 if 0.9 < radius < 1.1 else radius  # near 1, a forgotten radius would pass


def _seed(rng: Generator) -> int:
    return int(rng.integers(10_000 - 6 * STRIDE))
