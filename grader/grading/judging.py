"""One attempt at one task: all its checks, and the share of the points that they give."""

from collections.abc import Iterator
from dataclasses import dataclass

from grader.checks.bank import Bank
from grader.checks.declaring import Check
from grader.checks.student import Answerer
from grader.checks.suite import Suite
from grader.grading.answerers import NotDefined
from grader.grading.diagnosis import diagnose
from grader.grading.trials import Trial, run_trial
from grader.sandbox.interface import Barred, Stopped


@dataclass(frozen=True)
class Attempt:
    worst: dict[str, Trial]  # by check; one that was skipped is absent
    fraction: float
    hint: str
    notes: list[str]


def judge(suite: Suite, bank: Bank, answerer: Answerer) -> Attempt:
    return Judging(suite, bank, answerer).finish()


class Judging:
    """An attempt under way. It runs no more than each question needs."""

    def __init__(self, suite: Suite, bank: Bank, answerer: Answerer) -> None:
        self._suite, self._bank, self._answerer = suite, bank, answerer
        self._trials: list[Trial] = []
        self._worst: dict[str, Trial] = {}
        self._coming = self._run_checks()

    def run_to_first_fault(self) -> bool:
        """Whether there is one."""
        return any(trial.fraction < 1 for trial in self._coming)

    def fraction(self) -> float:
        list(self._coming)
        if any(map(_zeroes_the_task, self._worst.values())):
            return 0
        earned = sum(trial.check.weight * trial.fraction for trial in self._worst.values())
        return earned / sum(check.weight for check in self._suite.checks)

    def finish(self) -> Attempt:
        fraction, trials = self.fraction(), self._trials
        hint = diagnose(self._suite, self._bank, self._answerer, trials) if fraction < 1 else ""
        notes = list(dict.fromkeys(note for trial in trials for note in trial.notes))
        return Attempt(self._worst, fraction, hint, notes)

    def _run_checks(self) -> Iterator[Trial]:
        for check in self._suite.checks:
            own = _run_check(self._suite, check, self._bank, self._answerer)
            self._trials += own
            # A failure is the last trial, even where an earlier case was awarded nothing.
            worst = self._worst[check.id] = min(reversed(own), key=lambda trial: trial.fraction)
            yield worst
            if _zeroes_the_task(worst) or _ends_the_task(worst):
                return


def _run_check(suite: Suite, check: Check, bank: Bank, answerer: Answerer) -> list[Trial]:
    """Smallest case first, up to the first that earns nothing."""
    trials = []
    for case in bank[check.task, check.id]:
        trials.append(run_trial(suite, check, case, answerer))
        if trials[-1].fraction == 0:
            break
    return trials


def _zeroes_the_task(trial: Trial) -> bool:
    return isinstance(trial.problem, Barred) or (trial.check.is_gate and trial.fraction < 1)


def _ends_the_task(trial: Trial) -> bool:
    timed_out = isinstance(trial.problem, Stopped) and trial.problem.status == "timeout"
    return timed_out or isinstance(trial.problem, NotDefined)
