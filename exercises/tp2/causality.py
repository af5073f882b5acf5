"""Look-ahead, tested directly: change a series after day t, and no column up to t may move.

One call tests one such *cut*. docs/course/tp2.md says which are tried, and what can escape them.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from exercises.common.drawing import Array
from exercises.tp2.futures import Future, calm, deafening, faint, loud, storm, tide, wave
from grader.checks import Failure, Threw, show, tr

Forecaster = Callable[[Array], Array]

RTOL = 1e-6  # of the output's size: an FFT spreads its rounding errors backwards in time
FEW_RUNS = 2  # enough for a formula, which leaves nothing to chance
# Without a leak, runs on the series and on its copy are exchangeable up to the cut. So 15 of the
# latter all move further than 15 of the former with probability at most 1 / C(30, 15) < 7e-9.
MANY_RUNS = 15
SIGMAS = 7
JUMP = 10  # times the roughness of the days before


class LookAhead(AssertionError):
    """As against a result that is no forecast at all."""


@dataclass(frozen=True)
class Leak:
    """Column `day` of the output depends on the input of day `used`, which is later."""

    day: int
    used: int


def assert_causal(
    student: Any,
    forecaster: Forecaster,
    x: Array,
    days: Iterable[int],
    *,
    runs: int = FEW_RUNS,
    tunes: bool = False,
    scout: bool = False,
) -> None:
    """Cut after each of `days`, the first of them being the first judged one.

    A leak must show in this many `runs`. If the forecaster `tunes` itself, other futures are tried
    on the first day too, and `scout` adds cuts on the days of a refit. An answer that gives no
    output on `x` has no leak to show: that is for the checks that carry points.
    """
    try:
        trial = Experiment(student, forecaster, x, runs)
    except (Threw, AssertionError):
        return
    start, *others = dict.fromkeys(days)
    for future in (loud, faint, storm, wave, tide) if tunes else (loud,):
        trial.cut(start, future)
    for day in dict.fromkeys([*others, *(trial.turning_days(start) if scout else [])]):
        trial.cut(day, loud)
    trial.finish()


def assert_best_is_causal(
    student: Any, x: Array, shift: int, days: Iterable[int], **cuts: bool
) -> None:
    """A network of the student's own may agree with itself by luck, as with a time limit."""
    assert_causal(
        student, lambda x: student.best_forecast(x, shift), x, days, runs=MANY_RUNS, **cuts
    )


class Experiment:
    """A forecaster's output on a series, against its outputs on changed copies."""

    def __init__(self, student: Any, forecaster: Forecaster, x: Array, runs: int) -> None:
        self._student, self._forecaster, self._x, self._runs = student, forecaster, x, runs
        self.output = self._run(x)
        self._tolerance = RTOL * _size(self.output) + 1e-12 * _size(x)
        self._noise = np.zeros(x.shape[1])  # the most that each day has moved with x unchanged

    @property
    def _is_erratic(self) -> bool:
        """Workers fix the usual sources of randomness, but not the clock."""
        return bool(self._noise.max() > self._tolerance)

    def cut(self, day: int, future: Future) -> None:
        if future is not loud or not self._is_erratic:
            self._compare(future(self._x, day), day)
        if future is loud and self._is_erratic:
            try:
                self._compare(deafening(self._x, day), day)
            except LookAhead:
                raise
            except (Threw, AssertionError):  # later forecasts may overflow, and that is no leak
                self._compare(loud(self._x, day), day)

    def turning_days(self, start: int) -> list[int]:
        """Some days on which the forecaster refits, or does anything else out of its routine."""
        days = []
        # A late calm leaves much for a refit to learn. An early one quiets a sliding window too.
        for since in (2 * start // 3, start // 15):
            with suppress(Threw, AssertionError):  # nobody is asked to forecast a flat line
                days += sample_of(jumps(self._run(calm(self._x, since)), start))
        return days

    def finish(self) -> None:
        """Chance blunts the cuts, so also see whether forecasts follow later coin flips."""
        if not self._is_erratic:
            return
        x = self._x
        flips = np.random.default_rng(0).choice([-1.0, 1.0], x.shape)
        moves = self._run(x + flips * x.std(axis=1, keepdims=True) / 2) - self.output
        moves = np.nan_to_num(moves, posinf=0, neginf=0)
        for lead in range(1, x.shape[1] // 4):
            sums = moves[:, :-lead] @ flips[:, lead:].T
            if (abs(sums) > SIGMAS * np.linalg.norm(moves, axis=1, keepdims=True)).any():
                raise LookAhead(
                    tr(
                        "Look-ahead: the result for day t uses day t + {lead}. When each day of "
                        "the series is moved up or down at random, the result follows that later "
                        "day far too closely for chance.",
                        lead=lead,
                    )
                )

    def _run(self, series: Array) -> Array:
        self._student.restart()  # or a forecaster that replays its first answer would look causal
        return self._forecaster(series)

    def _moved(self, output: Array) -> Any:
        return self._moves(output) > self._tolerance

    def _moves(self, output: Array) -> Array:
        is_same = (output == self.output) | (np.isnan(output) & np.isnan(self.output))
        return np.where(is_same, 0, np.nan_to_num(abs(output - self.output), nan=np.inf))

    def _compare(self, changed: Array, day: int) -> None:
        """Run on the changed copy and on the series in turn, while the copy moves further."""
        least, runs = np.inf, 0

        def noise() -> float:
            return float(self._noise[: day + 1].max())

        while runs < (MANY_RUNS if self._is_erratic else self._runs):
            output, runs = self._run(changed), runs + 1
            least = min(least, self._moves(output)[:, : day + 1].max())
            if least > noise() + self._tolerance:
                self._measure_noise()
            if least <= noise() + self._tolerance:
                return
        if not self._is_erratic:
            first, row = np.argwhere(self._moved(output).T)[0]
            raise LookAhead(self._trace(changed, day, row, first))
        self._run(changed)  # feedback prints the last call
        raise LookAhead(
            tr(
                "Look-ahead: when only the days after day {day} are changed, the result up to "
                "that day moves by at least {move:.3g}, in each of {runs} runs. Between runs on "
                "the unchanged series it moves by at most {noise:.3g}. With a fixed seed, this "
                "check names the day that you read.",
                day=day,
                move=least,
                runs=runs,
                noise=noise(),
            )
        )

    def _measure_noise(self) -> None:
        self._noise = np.maximum(self._noise, self._moves(self._run(self._x)).max(axis=0))
        if self._is_erratic:
            self._student.note(
                tr(
                    "Two runs on the same series differ, as with a seed taken from the clock. "
                    "That is no look-ahead, but your mark could vary: use a fixed seed."
                )
            )

    def _trace(self, changed: Array, cut: int, row: int, day: int) -> str:
        """Give the true values back, day by day and asset by asset, until the move is gone."""
        D, n = self._x.shape
        rank = np.arange(D * n).reshape(n, D).T

        def output_when_changed_from(position: int) -> Array:
            return self._run(np.where(rank >= position, changed, self._x))

        moves, stays = D * (cut + 1), D * n
        likely = [moves + D, stays - 1]  # most leaks end on the next day or on the last
        while stays - moves > 1:
            middle = next((k for k in likely if moves < k < stays), (moves + stays) // 2)
            if self._moved(output_when_changed_from(middle))[row, day]:
                moves = middle
            else:
                stays = middle
        used, asset = divmod(moves, D)
        after = output_when_changed_from(moves)[row, day]  # feedback prints the last call
        return tr(
            "Look-ahead: the result for day {day} uses day {used} = {day} + {lead}. When the "
            "series is changed from day {used} on (starting with row {asset}), and no earlier day "
            "is touched, row {row} of the result for day {day} goes from {before} to {after}. It "
            "should not move.",
            day=day,
            used=used,
            lead=used - day,
            asset=asset,
            row=row,
            before=show(self.output[row, day]),
            after=show(after),
        )


def jumps(output: Array, start: int) -> list[int]:
    """The days on which a smooth output breaks, each the first of its run."""
    judged = np.nan_to_num(output[:, start:], posinf=0, neginf=0)
    if judged.shape[1] < 6:
        return []
    roughness = abs(np.diff(judged, 2)).max(axis=0)
    before = sliding_window_view(roughness[:-1], 3).max(axis=1)
    breaks = np.flatnonzero(roughness[3:] > JUMP * before + 1e-12 * _size(judged))
    return [start + 5 + int(k) for k in breaks if k - 1 not in breaks]


def sample_of(days: list[int]) -> list[int]:
    """Refits are alike, so a few will do: the first three, the last, and any off their beat."""
    gaps = np.diff(days)
    irregular = [day for day, gap in zip(days[1:], gaps, strict=False) if gap != np.median(gaps)]
    return sorted({*days[:3], *days[-1:], *irregular[:3]})


def leak_in(failure: Failure) -> Leak | None:
    """The leak that a failed check has traced: its last call differs from a repeated one."""
    changed, moved = failure.args[0], failure.output
    alike = [(args[0], y) for args, y in failure.calls if args[0].shape == changed.shape]
    x, output = alike[0]
    repeats = [y for series, y in alike[1:] if np.array_equal(series, x)]
    if not repeats or not all(np.array_equal(y, output, equal_nan=True) for y in repeats):
        return None
    is_moved = moves_between(output, moved)
    day, used = (int(np.argmax(mask.any(axis=0))) for mask in (is_moved, changed != x))
    return Leak(day, used) if is_moved.any() and day < used else None


def moves_between(output: Array, other: Array) -> Array:
    return ~np.isclose(other, output, rtol=0, atol=RTOL * _size(output), equal_nan=True)


def _size(values: Array) -> float:
    finite = values[np.isfinite(values)]
    return float(np.sqrt(np.mean(finite**2))) if finite.size else 0.0
