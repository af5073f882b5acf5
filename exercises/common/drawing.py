"""Numbers and labelled points: a mean that is not 0, unequal spreads, classes of any size."""

from collections.abc import Callable
from typing import Any

import numpy as np
from hypothesis import strategies as st
from numpy.linalg import norm
from numpy.random import Generator
from numpy.typing import NDArray

from grader.checks import generators

Array = NDArray[Any]
Case = tuple[Any, ...]
Cloud = tuple[Array, Array]
Maker = Callable[..., Case | None]


def until_fair(attempt: Callable[[Generator], Case | None]) -> st.SearchStrategy[Case]:
    """Draw again for as long as `attempt` turns its own case down."""

    def make(rng: Generator) -> Case:
        while (case := attempt(rng)) is None:
            pass
        return case

    return generators().map(make)


def drawn(make: Maker, *sizes: Any) -> st.SearchStrategy[Case]:
    """Cases of `make(rng, *sizes)`. A pair among the sizes is a range to draw an integer from."""

    def attempt(rng: Generator) -> Case | None:
        chosen = [int(rng.integers(s[0], s[1] + 1)) if isinstance(s, tuple) else s for s in sizes]
        return make(rng, *chosen)

    return until_fair(attempt)


def fixed(make: Maker, *sizes: tuple[Any, ...]) -> list[Case]:
    """A case of each size. They are not drawn, so that no seed misses a limit of the statement."""
    rng, found = np.random.default_rng(0), []
    for size in sizes:
        while (case := make(rng, *size)) is None:
            pass
        found.append(case)
    return found


def two_digits(number: float) -> float:
    """So that a failing call is easy to read."""
    return float(f"{number:.2g}")


def log_uniform(rng: Generator, low: float, high: float) -> float:
    return two_digits(np.exp(rng.uniform(np.log(low), np.log(high))))


def labels(rng: Generator, n: int) -> Array:
    """Shuffled, and balanced one time in five."""
    positive = n // 2 if rng.random() < 0.2 else int(np.clip(n * rng.uniform(0.15, 0.85), 1, n - 1))
    return rng.permutation(np.repeat([1.0, -1.0], [positive, n - positive]))


def gaussians(rng: Generator, p: int, n: int, gap: float | None = None) -> Cloud:
    """Two classes that overlap, or that lie at least `gap` from a hyperplane."""
    y, axis = labels(rng, n), rng.normal(size=p)
    axis /= norm(axis)
    X = rng.normal(size=(p, n)) * rng.uniform(0.5, 1.5, (p, 1))
    along = axis @ X
    wanted = along + y * rng.uniform(0.5, 1.5) if gap is None else y * (abs(along) + gap)
    return (X + np.outer(axis, wanted - along) + rng.normal(0, 1, (p, 1))).round(2), y
