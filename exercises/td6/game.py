"""The players that predict_bits meets, and its scale."""

from collections.abc import Callable
from itertools import product

import numpy as np
from numpy.random import Generator

from exercises.common.chance import Range, frequency_range
from exercises.common.drawing import Array, Case, until_fair
from exercises.td6.inputs import Cases
from exercises.td6.shapes import FLUSH
from grader.checks import award, generators, tr

HABITS = list(product((1, 2, 3), (0, 1)))  # (lag, flip)
LONGEST, SCORED = 300, 100
MANY_COINS = 48  # games, which bring the range that luck allows down to ± 3.1 %
NOTHING_UP_TO, FULL_MARKS_FROM = 0.62, 0.75  # the first is 5.9 deviations above a coin's


def player(rng: np.random.Generator, lag: int, flip: int) -> np.ndarray:
    """100 coin flips, then 200 bits that copy (or flip) the bit `lag` steps back, 9 times in 10."""
    bits = rng.integers(2, size=300)
    for t in range(100, 300):
        bits[t] = (bits[t - lag] + flip + (rng.random() < 0.1)) % 2
    return bits.astype(float)


def matches() -> Cases:
    """A game for each habit. No fixed rule is lucky on them, and no player strays much."""

    def attempt(rng: Generator) -> Case | None:
        games = np.array([player(rng, *habit) for habit in HABITS])
        pairs = zip(games, HABITS, strict=True)
        habits = np.array([(np.roll(bits, lag) + flip) % 2 for bits, (lag, flip) in pairs])
        rules = np.ones(games.shape), *(np.roll(games, lag, axis=1) for lag in (1, 2, 3))
        is_even = all(abs(hit_rate(rule, games) - 0.5) <= 0.05 for rule in rules)
        return (games,) if is_even and hit_rate(habits, games) >= 0.89 else None

    return until_fair(attempt)


def coins(games: int, n: int) -> Cases:
    return generators().map(lambda rng: (1.0 * rng.integers(2, size=(games, n)),))


def close_calls() -> Cases:
    """Two games on which to cut at every hit, and many coins for an answer that cannot be cut."""

    def make(rng: Generator) -> Case:
        games = [contrary(rng, FLUSH + 30), 1.0 * rng.integers(2, size=FLUSH + 40)]
        return games, 1.0 * rng.integers(2, size=(MANY_COINS, LONGEST))

    return generators().map(make)


def contrary(rng: Generator, n: int, lags: int = 6) -> Array:
    """Each bit cancels what the earlier ones would teach, so honest scores stay very near 0."""
    u, lesson = rng.choice([-1.0, 1.0], n), np.zeros(lags + 1)
    for t in range(lags, n):
        context = np.append(u[t - lags : t], 1)
        u[t] = -1 if lesson @ context > 0 else 1
        lesson = 0.99 * lesson + u[t] * context
    return np.asarray((u + 1) / 2)


def cut_games(n: int, *cuts: int, drawn: int) -> Cases:
    """Coin flips, on which scores are near 0: a leak then turns even a guess that is 0 or 1."""

    def make(rng: Generator) -> Case:
        return 1.0 * rng.integers(2, size=n), [*cuts, *rng.integers(FLUSH, n, drawn).tolist()]

    return generators().map(make)


def luck(games: Array) -> Range:
    """Against fair coins, the hits of any predictor that reads only the past are binomial."""
    return frequency_range(0.5, games[:, FLUSH:].size)


def hit_rate(scores: Array, bits: Array, last: int = SCORED) -> float:
    return float(np.mean((scores > 0)[..., -last:] == bits[..., -last:]))


def assert_no_better_than_luck(
    predict: Callable[[Array], Array], games: Array, allowed: Range
) -> None:
    rate = hit_rate(np.array([predict(bits) for bits in games]), games, last=LONGEST - FLUSH)
    assert allowed[0] <= rate <= allowed[1], tr(
        "Out of {flips} flips of a fair coin, you guess {rate:.1%}. Without a look at the bit "
        "that it guesses, a predictor gets between {low:.1%} and {high:.1%}.",
        flips=games[:, FLUSH:].size,
        rate=rate,
        low=allowed[0],
        high=allowed[1],
    )


def award_skill(predict: Callable[[Array], Array], games: Array) -> None:
    rates = [hit_rate(predict(bits), bits) for bits in games]
    rate = round(float(np.mean(rates)), 9)  # exactly 75 % must not round down
    award(
        float(np.interp(rate, [NOTHING_UP_TO, FULL_MARKS_FROM], [0, 1])),
        tr(
            "Against the six players, you guess {rate:.1%} of the last 100 bits. Full marks need "
            "{full:.0%}, and {nothing:.0%} or less earns nothing. For each player's (lag, flip): "
            "{each}.",
            rate=rate,
            full=FULL_MARKS_FROM,
            nothing=NOTHING_UP_TO,
            each=", ".join(f"{habit} {r:.0%}" for habit, r in zip(HABITS, rates, strict=True)),
        ),
    )
