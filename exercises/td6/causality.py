"""Look-ahead, tested directly: change an input from some step on, and no earlier output moves."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

import numpy as np

from exercises.common.drawing import Array
from exercises.td6.shapes import FLUSH
from grader.checks import Threw, show, tr

RTOL = 1e-6
# With a seed from the clock, two lists of guesses of 0 or 1 can agree by luck, and a third differ.
# That happens at most one time in four, so 16 times with 4 slips between is rarer than 1e-7.
GUESS_CONFIRMATIONS, SLIPS = 16, 4
Change = tuple[int, Array, int]  # the first step changed, the input, and the outputs that must stay


def assert_causal_outputs(student: Any, x: Array, y: Array, *others: Any) -> None:
    """The outputs start at step m, and that of step t may read x_t."""
    m, steps = y.shape[1], np.arange(n := x.shape[1])
    changes = [(t, np.where(steps < t, x, 2 - x), t - m) for t in (m + 1, (m + n) // 2)]
    _assert_causal(
        student, lambda x: student.esn_regression(x, y, *others), x, lambda _: changes, m
    )


def assert_causal_scores(student: Any, bits: Array, cuts: Iterable[int]) -> None:
    _assert_causal(student, student.predict_bits, bits, lambda _: _other_endings(bits, cuts))


def assert_causal_hits(student: Any, bits: Array) -> bool:
    """A faint leak turns few guesses of 0 or 1, and only into hits: so cut at every hit."""

    def changes(scores: Array) -> list[Change]:
        hits = FLUSH + np.flatnonzero((scores[0, FLUSH:] > 0) == bits[FLUSH:])
        return _other_endings(bits, hits.tolist())

    return _assert_causal(student, student.predict_bits, bits, changes)


def _other_endings(bits: Array, cuts: Iterable[int]) -> list[Change]:
    """Score t may not read bit t. Every other future is constant, so as to move the mean too."""
    steps = np.arange(len(bits))
    return [
        (t, np.where(steps < t, bits, 1 - (bits[t] if index % 2 else bits)), t + 1)
        for index, t in enumerate(cuts)
    ]


def _assert_causal(
    student: Any,
    run: Callable[[Array], Array],
    x: Array,
    changes_for: Callable[[Array], Iterable[Change]],
    first: int = 0,
) -> bool:
    """The output's last axis is time, from step `first`. An answer that gives no output has no leak
    to show: that is for the checks that carry points.

    Returns False if runs on one input differ too often for a change to prove anything.
    """

    def afresh(series: Array) -> Array | None:
        student.restart()  # or an answer that replays its first output would look causal
        with suppress(Threw, AssertionError):
            return np.atleast_2d(run(series))
        return None

    if (before := afresh(x)) is None:
        return True
    slips = 0
    needed = GUESS_CONFIRMATIONS if len(np.unique(before)) <= 3 else 1
    for step, changed, kept in changes_for(before):
        confirmations = needed
        while (after := afresh(changed)) is not None and moved(before, after)[:, :kept].any():
            if not confirmations:  # feedback prints the first call and this last one
                raise AssertionError(_leak(step, first, before, after))
            if (again := afresh(x)) is not None and not moved(before, again).any():
                confirmations -= 1
                continue
            student.note(tr("Two runs on one input differ, so your mark may vary: fix a seed."))
            if again is None or (slips := slips + 1) > SLIPS:
                return False
            before = again  # a seed that is the time in seconds holds for a few runs
    return True


def _leak(step: int, first: int, before: Array, after: Array) -> str:
    t, row = np.argwhere(moved(before, after).T)[0]
    return tr(
        "Look-ahead: when the input is changed from step {step} on, the result for step {t} goes "
        "from {before} to {after}. It should not move.",
        step=step,
        t=first + t,
        before=show(before[row, t]),
        after=show(after[row, t]),
    )


def moved(before: Array, after: Array) -> Array:
    return np.asarray(abs(after - before) > RTOL * max(abs(before).max(), 1e-3))
