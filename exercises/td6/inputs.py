"""Arguments for the tasks that have a formula. A size is a number, or a range with both its ends.

The sandbox lets `sigma` take 8,000 numbers at once, so N × n stays under half of that.
"""

from collections.abc import Sequence

import numpy as np
from hypothesis import strategies as st
from numpy.linalg import norm
from numpy.random import Generator

from exercises.common.drawing import Array, Case, gaussians, log_uniform, two_digits, until_fair
from exercises.td6.activations import USUAL, tanh
from grader.checks import generators, relative_error
from reference import td6 as right
from reference.td6 import Activation

Size = int | tuple[int, int]
Activations = Sequence[Activation]
Cases = st.SearchStrategy[Case]

GAMMAS = 1e-3, 100
CONDITION = 1e5  # an explicit inverse, in either form, then keeps the six digits that are judged


def size(rng: Generator, wanted: Size) -> int:
    return wanted if isinstance(wanted, int) else int(rng.integers(wanted[0], wanted[1] + 1))


def elms(N: Size, n: Size, d: Size = (2, 5), p: Size = (1, 5), of: Activations = USUAL) -> Cases:
    def attempt(rng: Generator) -> Case | None:
        X, sigma = _series(rng, size(rng, p), size(rng, n)), _one(rng, of)
        W_in, Y = _normal(rng, size(rng, N), len(X)), _series(rng, size(rng, d), X.shape[1])
        gamma = _penalty(rng, sigma(W_in @ X))
        return (X, Y, W_in, sigma, gamma) if gamma else None

    return until_fair(attempt)


def kernels(n: Size, m: Size, d: Size) -> Cases:
    """Half of them are singular, having fewer neurons than samples."""

    def attempt(rng: Generator) -> Case | None:
        train = size(rng, n)
        N = size(rng, (2, 2 * train))
        Z, Z_test = (_normal(rng, N, columns).round(1) for columns in (train, size(rng, m)))
        gamma, Y = _penalty(rng, Z), _series(rng, size(rng, d), train)
        return ((Z.T @ Z).round(2), (Z.T @ Z_test).round(2), Y, gamma) if gamma else None

    return until_fair(attempt)


def lssvms(N: Size, n: Size, of: Activations = USUAL) -> Cases:
    def attempt(rng: Generator) -> Case | None:
        (X, y), sigma = gaussians(rng, size(rng, (1, 5)), size(rng, n)), _one(rng, of)
        W_in = _normal(rng, size(rng, N), len(X))
        gamma = _penalty(rng, np.vstack([sigma(W_in @ X), np.ones(len(y))]), low=1e-2)
        return (X, y, W_in, sigma, two_digits(1 / gamma)) if gamma else None

    return until_fair(attempt)


def layers(pairs: Size, n: Size, p: Size) -> Cases:
    def make(rng: Generator) -> Case:
        X = _series(rng, size(rng, p), size(rng, n))
        return X, rng.normal(size=(2 * size(rng, pairs), len(X))).round(2)

    return generators().map(make)


def runs(N: Size, n: Size, p: Size, of: Activations = USUAL, starts: int = 1) -> Cases:
    """(x, W_in, W_res, σ), then some initial states."""

    def attempt(rng: Generator) -> Case | None:
        x = _series(rng, size(rng, p), size(rng, n))
        network = *_weights(rng, size(rng, N), len(x)), _one(rng, of)
        states = [rng.uniform(-1, 1, len(network[0])).round(2) for _ in range(starts)]
        return (x, *network, *states) if all(_is_tame(x, *network, z) for z in states) else None

    return until_fair(attempt)


def regressions(
    N: Size, pairs: Size, test: Size, p: Size, d: Size, flush: Size, of: Activations = USUAL
) -> Cases:
    def attempt(rng: Generator) -> Case | None:
        t_flush = size(rng, flush)
        m = t_flush + size(rng, pairs)
        x, y = _series(rng, size(rng, p), m + size(rng, test)), _series(rng, size(rng, d), m)
        network = *_weights(rng, size(rng, N), len(x)), _one(rng, of)
        run = x, *network, np.zeros(len(network[0]))
        gamma = _is_tame(*run) and _penalty(rng, right.esn_states(*run)[:, t_flush:m])
        if not gamma:
            return None
        case = x, y, *network, t_flush, gamma
        return case if norm(right.esn_regression(*case)) > 0.05 else None

    return until_fair(attempt)


def contractions(N: Size, norms: tuple[float, float]) -> Cases:
    """Far from normal, so that the norm is well above the spectral radius."""

    def attempt(rng: Generator) -> Case | None:
        W = rng.normal(size=(n := size(rng, N), n))
        W = (W * rng.uniform(*norms) / norm(W, 2)).round(3)
        gap, eps, c = log_uniform(rng, 0.5, 100), log_uniform(rng, 1e-9, 0.1), norm(W, 2)
        is_clear = 0.05 < (np.log(eps / gap) / np.log(c)) % 1 < 0.95
        return (W, gap, eps) if is_clear and norms[0] <= c <= norms[1] else None

    return until_fair(attempt)


def slopes(low: float, high: float) -> Cases:
    def attempt(rng: Generator) -> Case | None:
        a, b = rng.uniform(low, high, 2).round(1).tolist()
        return (a, b) if a or b else None

    return until_fair(attempt)


def shifted(N: Size, t_train: Size, p: Size, reach: tuple[int, int], count: Size = (2, 4)) -> Cases:
    """The flush-out and the test leave room for every shift, and for its opposite."""

    def attempt(rng: Generator) -> Case | None:
        shifts = rng.integers(reach[0], reach[1] + 1, size(rng, count)).tolist()
        most, train = max(map(abs, shifts)), size(rng, t_train)
        t_flush = most + size(rng, (0, 10))
        x = _series(rng, size(rng, p), t_flush + train + 2 * most + size(rng, (1, 40)))
        W_in, W_res = _weights(rng, size(rng, N), len(x))
        Z = right.esn_states(x, W_in, W_res, tanh, np.zeros(len(W_res))).round(2)
        gamma = _penalty(rng, Z[:, t_flush : t_flush + train])
        return (Z, x, shifts, t_flush, train, gamma) if gamma and most else None

    return until_fair(attempt)


def histories(N: Size, window: Size, earlier: Size) -> Cases:
    """`earlier` bits come before the first state of the window."""

    def attempt(rng: Generator) -> Case | None:
        pairs, (W_in, W_res) = size(rng, window), _weights(rng, size(rng, N), 1)
        bits = 1.0 * (rng.random(size(rng, earlier) + pairs + 1) < rng.uniform(0.3, 0.7))
        run = 2 * bits[None] - 1, W_in, W_res, tanh, np.zeros(len(W_res))
        gamma = _is_tame(*run) and _penalty(rng, right.esn_states(*run)[:, -pairs - 1 : -1])
        if not gamma:
            return None
        case = bits, W_in, W_res, pairs, gamma
        return case if abs(right.next_bit_score(*case)) > 0.02 else None

    return until_fair(attempt)


def _one(rng: Generator, activations: Activations) -> Activation:
    return activations[int(rng.integers(len(activations)))]


def _normal(rng: Generator, rows: int, columns: int) -> Array:
    return rng.normal(0, 0.7, (rows, columns)).round(2)


def _series(rng: Generator, p: int, n: int) -> Array:
    """Noisy waves, each with a mean and a size of its own."""
    mean, spread, pace = rng.uniform([-1, 0.3, 0.2], [1, 1.2, 1.2], (p, 3)).T[:, :, None]
    waves = np.sin(pace * np.arange(n) + rng.uniform(0, 6, (p, 1)))
    return np.asarray(mean + spread * (waves + rng.normal(0, 0.5, (p, n)))).round(2)


def _weights(rng: Generator, N: int, p: int) -> tuple[Array, Array]:
    W_res = right.gaussian_reservoir(N, rng.uniform(0.5, 1.25), int(rng.integers(2**31)))
    return _normal(rng, N, p), W_res.round(3)


def _penalty(rng: Generator, Z: Array, low: float = GAMMAS[0]) -> float | None:
    """Never near 1, where γ, 1/γ and γ² are alike."""
    gamma = log_uniform(rng, low, GAMMAS[1])
    is_fair = 0.1 < norm(Z, 2) ** 2 <= 0.9 * CONDITION * gamma and not 0.7 < gamma < 1.4
    return gamma if is_fair else None


def _is_tame(x: Array, W_in: Array, W_res: Array, sigma: Activation, z: Array) -> bool:
    """The states neither blow up nor magnify rounding errors."""
    Z = right.esn_states(x, W_in, W_res, sigma, z)
    nudged = right.esn_states(x + 1e-10, W_in, W_res, sigma, z + 1e-10)
    return bool(0.1 < abs(Z).max() <= 100 and relative_error(nudged, Z) < 1e-8)
