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


def award_skill(predict: Callable[[Array], Array], games: Array) -> None:
    rates = [hit_rate(predict(bits), bits) for bits in games]
    rate = round(float(np.mean(rates)), 9)  # exactly 75 % must not round down
    award(
        float(np.interp(rate, [NOTHING_UP_TO, FULL_MARKS_FROM], [0, 1])),
        tr(
            "You guess {rate:.1%} of the bits. Full marks need {full:.0%}, and {nothing:.0%} earns "
            "nothing. By (lag, flip): {each}.",
            rate=rate,
            full=FULL_MARKS_FROM,
            nothing=NOTHING_UP_TO,
            each=", ".join(f"{habit} {r:.0%}" for habit, r in zip(HABITS, rates, strict=True)),
        ),
    )
