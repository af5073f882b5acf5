"""Wrong answers that only one case or one gate can tell from right ones."""

from functools import partial
from itertools import count
from types import SimpleNamespace

import numpy as np
import pytest
from attempts import attempt_in
from scipy.linalg import block_diag

from exercises.td6 import reservoirs
from exercises.td6.causality import assert_causal_scores
from reference import td6

attempt = partial(attempt_in, "td6")


def test_blocks_seeded_by_multiples_of_the_seed_are_equal_for_seed_zero():
    def by_multiples(sizes, radii, seed):
        seeds = [seed * (i + 1) for i in range(len(sizes))]
        return block_diag(*map(td6.gaussian_reservoir, sizes, radii, seeds))

    assert "not independent" in str(
        attempt("block_reservoir", by_multiples).worst["twin_blocks"].problem
    )


def scaled(W, radius):
    return radius * W / reservoirs.spectral_radius(W)


def normal(seed, *shape):
    return np.random.default_rng(seed).normal(size=shape)


@pytest.mark.parametrize(
    "offset",
    [lambda sizes, i: sizes[:i].count(sizes[i]), lambda sizes, i: i % 4],
    ids=["only equal sizes get another seed", "the fifth block starts again"],
)
def test_a_seed_started_twice_among_the_blocks(offset):
    def blocks(sizes, radii, seed):
        seeds = [seed + offset(sizes, i) for i in range(len(sizes))]
        return block_diag(*map(td6.gaussian_reservoir, sizes, radii, seeds))

    assert attempt("block_reservoir", blocks).hint.startswith("Two blocks are made of the same")


def in_two_halves(N, radius, seed, sign):
    return scaled(np.vstack([normal(seed, N // 2, N), sign * normal(seed, N - N // 2, N)]), radius)


def unit_columns(N, radius, seed):
    return scaled((W := normal(seed, N, N)) / np.linalg.norm(W, axis=0), radius)


def repeated_samples_dropped(X, Y, *others):
    kept = np.unique(np.vstack([X, Y]), axis=1)
    return td6.elm_fit(kept[: len(X)], kept[len(X) :], *others)


def sines_left_out(X, W_in):
    return np.sqrt(2) * np.cos(W_in @ X) * (np.arange(len(W_in))[:, None] % 2 == 0)


def bits_scaled_by_their_range(bits, *others):
    return td6.next_bit_score((bits - bits.min()) / (np.ptp(bits) or 1), *others)


@pytest.mark.parametrize(
    ("task", "function"),
    [
        ("elm_fit", repeated_samples_dropped),
        ("fourier_layer", sines_left_out),
        ("esn_states", lambda *args: td6.esn_states(*args).clip(-100, 100)),
        ("gaussian_reservoir", partial(in_two_halves, sign=1)),
        ("gaussian_reservoir", partial(in_two_halves, sign=-1)),
        ("gaussian_reservoir", unit_columns),
        ("flush_length", lambda W_res, gap, eps: td6.flush_length(W_res, gap, eps * 0.9999)),
        ("critical_radius", lambda a, b: np.sqrt(2 / (a**2 + b**2 + 1e-9))),
        ("next_bit_score", bits_scaled_by_their_range),
    ],
)
def test_an_unforeseen_slip_loses_points_with_no_hint(task, function):
    result = attempt(task, function)
    assert result.fraction < 1
    assert result.hint == ""


def test_rows_drawn_from_successive_seeds_are_independent():
    def by_rows(N, radius, seed):
        return scaled(np.array([normal(seed + i, N) for i in range(N)]), radius)

    assert attempt("gaussian_reservoir", by_rows).fraction == 1


def test_a_cache_is_not_a_seed():
    cache, seeds = {}, count()
    draw = lambda seed: cache.setdefault(seed, normal(next(seeds), 4, 4))  # noqa: E731
    with pytest.raises(AssertionError, match="in a new session"):
        reservoirs.assert_not_cached(SimpleNamespace(restart=cache.clear), draw, 0)


def guesser(seeds, leak):
    """With a leak of 1, bit t is one of the 100 targets that the readout for bit t is fitted on."""

    def predict_bits(bits):
        u, guesses, seed = 2 * bits - 1, np.zeros(len(bits)), next(seeds)
        W_res = td6.orthogonal_reservoir(10, 0.7, seed + 1)
        Z = td6.esn_states(u[None], 0.3 * normal(seed, 10, 1), W_res, np.tanh, np.zeros(10))
        for t in range(100, len(bits)):
            s = np.arange(t - 100, t - 1 + leak)
            guesses[t] = td6.ridge(Z[:, s], u[s + 1], 10) @ Z[:, t - 1] > 0
        return guesses

    return predict_bits


SEEDS = {
    "fixed": lambda: (0 for _ in count()),
    "the time in seconds": lambda: (call // 20 for call in count()),
    "the time in nanoseconds": count,
}


@pytest.mark.parametrize("seeds", SEEDS.values(), ids=SEEDS)
def test_a_faint_leak_shows_in_guesses_of_zero_or_one(seeds):
    assert attempt("predict_bits", guesser(seeds(), leak=1)).fraction == 0
    assert attempt("predict_bits", guesser(seeds(), leak=0)).fraction == 1


def test_a_faint_leak_gets_its_hint():
    result = attempt("predict_bits", guesser(SEEDS["fixed"](), leak=1))
    assert result.hint.startswith("Score t moves when the bits change from t on")


def test_guesses_that_agree_by_luck_are_no_leak():
    """Chance turns one guess on the changed game five times running, and never on the other."""
    turns = iter([0, *[1, 0] * 5, 0])
    student = SimpleNamespace(
        restart=lambda: None, predict_bits=lambda bits: next(turns) * (np.arange(150) == 110.0) * 1
    )
    assert_causal_scores(student, np.zeros(150), [120])
