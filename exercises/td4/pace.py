"""How long the plainest iteration takes on a problem, which the statement puts a bound on."""

from collections.abc import Callable
from typing import Any, Literal

import numpy as np
from numpy.linalg import norm

from exercises.common.drawing import Array
from exercises.td4.assertions import ITERATIVE

Pace = Literal["quick", "slow"]

LEAST_NORM = 0.1  # of an answer, so that an absolute stopping rule can be safe
PROMISED_UPDATES = 5000
# A slow problem fails an iteration that is simply cut off after a thousand updates or two.
UPDATES = {"quick": (0, 1000), "slow": (2200, PROMISED_UPDATES - 500)}


def has_the_pace(update: Callable[[Array], Array], limit: Array, pace: Pace) -> bool:
    """Whether the updates that bring 0 within the tolerance of `limit` are as many as asked."""
    (least, most), x = UPDATES[pace], np.zeros(len(limit))
    for count in range(0, most + 1, 100):
        if norm(x - limit) <= ITERATIVE * norm(limit):
            return count >= least
        for _ in range(100):
            x = update(x)
    return False


def of_each(solve: Callable[..., Any]) -> Callable[..., list[Any]]:
    """The expected values of a case that holds several problems."""
    return lambda *problems: [solve(*problem) for problem in problems]
