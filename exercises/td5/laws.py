"""Whether frequencies follow a law, by counting events whose probabilities are known.

Under the right law each count is binomial, so it leaves its range once in 10⁹ (see `chance`). One
submission meets about 600 of them.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from scipy import stats

from exercises.common.chance import Range, frequency_range
from exercises.common.drawing import Array, Case
from grader.checks import tr

LAWS = {"gaussian": stats.norm, "laplacian": stats.cauchy, "cauchy": stats.laplace}
LEVELS = 0.001, 0.005, 0.05, 0.15, 0.3, 0.5, 0.7, 0.85, 0.95, 0.995, 0.999
CELLS = 100


@dataclass(frozen=True)
class Law:
    below: dict[float, Range]  # for each threshold, the share of the entries that are below it
    median_size: float
    quarter: Range  # the share of the columns in which two independent events of odds ½ both hold
    edges: Array  # they cut the law into CELLS equal shares


def law_of(name: str, p: int, N: int, sigma: float, seed: int = 0) -> Law:
    *thresholds, median_size = LAWS[name].ppf([*LEVELS, 0.75], scale=1 / sigma).tolist()
    ranges = [frequency_range(level, p * N) for level in LEVELS]
    edges = LAWS[name].ppf(np.arange(1, CELLS) / CELLS, scale=1 / sigma)
    return Law(
        dict(zip(thresholds, ranges, strict=True)), median_size, frequency_range(0.25, N), edges
    )


def laws_of(*calls: Case) -> list[Law]:
    return [law_of(*call) for call in calls]


def departures(Omega: Array, law: Law) -> Iterator[str]:
    for threshold, (low, high) in sorted(law.below.items(), key=lambda item: abs(item[0])):
        if not low <= (share := np.mean(Omega < threshold)) <= high:
            yield tr(
                "{share:.2%} of the entries are below {threshold:.3g}; the right law gives between "
                "{low:.2%} and {high:.2%}. The median of their absolute values is {got:.3g}; "
                "expected about {size:.3g}.",
                share=share,
                threshold=threshold,
                low=low,
                high=high,
                got=np.median(abs(Omega)),
                size=law.median_size,
            )
    low, high = law.quarter
    for i, j in combinations(range(min(len(Omega), 3)), 2):
        for event in (Omega[[i, j]] > 0, abs(Omega[[i, j]]) > law.median_size):
            if not low <= event.all(axis=0).mean() <= high:
                yield tr("Rows {i} and {j} are not independent draws of the right law.", i=i, j=j)
