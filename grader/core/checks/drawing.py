"""Examples of a Hypothesis strategy that depend on a seed and on nothing else.

Hypothesis's own provider mixes in the literals of whatever local modules are imported, so that a
checkout and an installed copy would draw differently. A provider of our own has no such input.
"""

import math
import random
from typing import Any, TypeVar

from hypothesis import HealthCheck, Phase, Verbosity, given, settings
from hypothesis import strategies as st

# Hypothesis may change this in any release, hence its upper bound in pyproject.toml.
from hypothesis.internal.conjecture.providers import AVAILABLE_PROVIDERS, PrimitiveProvider

from grader.core.language import tr

T = TypeVar("T")
BACKEND = "tp-grader"
UNBOUNDED = 1000  # the reach of a strategy that gives no bound


class SeededProvider(PrimitiveProvider):
    source: random.Random

    def draw_boolean(self, p: float = 0.5) -> bool:
        return self.source.random() < p

    def draw_integer(
        self, min_value: int | None = None, max_value: int | None = None, **_: Any
    ) -> int:
        low = min(max_value or 0, 0) - UNBOUNDED if min_value is None else min_value
        return self.source.randint(low, max(low, 0) + UNBOUNDED if max_value is None else max_value)

    def draw_float(
        self, *, min_value: float = -math.inf, max_value: float = math.inf, **_: Any
    ) -> float:
        low = min_value if math.isfinite(min_value) else min(max_value, 0) - UNBOUNDED
        return self.source.uniform(
            low, max_value if max_value < math.inf else max(low, 0) + UNBOUNDED
        )

    def draw_string(self, intervals: Any, *, min_size: int = 0, max_size: int = 10**10) -> str:
        size = self.source.randint(min_size, min(max_size, min_size + 10))
        return "".join(chr(self.source.choice(intervals)) for _ in range(size))

    def draw_bytes(self, min_size: int = 0, max_size: int = 10**10) -> bytes:
        return self.source.randbytes(self.source.randint(min_size, min(max_size, min_size + 10)))


def draw(strategy: st.SearchStrategy[T], count: int, source: random.Random) -> list[T]:
    AVAILABLE_PROVIDERS[BACKEND] = type("Provider", (SeededProvider,), {"source": source})
    drawn: list[T] = []

    @settings(
        backend=BACKEND,
        max_examples=count + 1,
        phases=[Phase.generate],
        database=None,
        deadline=None,
        derandomize=True,
        suppress_health_check=list(HealthCheck),
        verbosity=Verbosity.quiet,
    )
    @given(st.data())
    def collect(data: st.DataObject) -> None:
        # Hypothesis opens with its simplest example, the same for every seed: leave it out.
        if data.draw(st.integers(0, 2**63)):
            drawn.append(data.draw(strategy))

    collect()
    if len(drawn) < count:
        raise ValueError(
            tr(
                "{strategy} gave {drawn} cases out of {count}: it rejects too many",
                strategy,
                len(drawn),
                count,
            )
        )
    return drawn[:count]
