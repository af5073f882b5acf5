"""Two arrays that differ, cut down to what a small picture can show."""

from typing import Any

import numpy as np

from grader.core.checks.assertions import SHOWN_IN_FULL
from grader.core.results import Arrays

MOST_POINTS, MOST_CELLS = 200, 24  # of a curve, and along a side of a heat map


def thinned(got: Any, expected: Any) -> Arrays | None:
    """The entry that differs most is kept. Of a tuple, the first large part that differs is."""
    if isinstance(expected, tuple) and isinstance(got, tuple):
        parts = (thinned(*part) for part in zip(got, expected, strict=False))
        return next(filter(None, parts), None)
    if not all(isinstance(a, np.ndarray) and a.dtype.kind in "biuf" for a in (got, expected)):
        return None
    if got.shape != expected.shape or got.size <= SHOWN_IN_FULL or got.squeeze().ndim > 2:
        return None
    got, expected = (a.astype(float).squeeze() for a in (got, expected))
    if np.allclose(got, expected, rtol=1e-6, atol=1e-9):
        return None
    with np.errstate(all="ignore"):
        gaps = np.where(got == expected, 0, abs(got - expected))
    worst, most = (
        np.unravel_index(np.argmax(gaps), got.shape),
        (MOST_POINTS, MOST_CELLS)[got.ndim - 1],
    )
    kept = [
        np.union1d(np.linspace(0, side - 1, min(side, most)).round().astype(int), [at])
        for side, at in zip(got.shape, worst, strict=True)
    ]
    grids = (np.atleast_2d(a[np.ix_(*kept)]).tolist() for a in (got, expected))
    rounded = (
        [[float(f"{x:.7g}") if abs(x) < 1e300 else None for x in row] for row in g] for g in grids
    )
    return Arrays(got.shape, *rounded)
