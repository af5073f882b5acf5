"""One attempt at one task: all its checks, and the share of the points that they give."""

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
    trials: list[Trial] = []
    worst: dict[str, Trial] = {}
    for check in suite.checks:
        own = _run_check(suite, check, bank, answerer)
        trials += own
        # A failure is the last trial, even where an earlier case was awarded nothing.
        worst[check.id] = min(reversed(own), key=lambda trial: trial.fraction)
        if _zeroes_the_task(worst[check.id]) or _ends_the_task(worst[check.id]):
            break

    earned = sum(trial.check.weight * trial.fraction for trial in worst.values())
    is_zero = any(map(_zeroes_the_task, worst.values()))
    fraction = 0 if is_zero else earned / sum(check.weight for check in suite.checks)
    hint = diagnose(suite, bank, answerer, trials) if fraction < 1 else ""
    notes = list(dict.fromkeys(note for trial in trials for note in trial.notes))
    return Attempt(worst, fraction, hint, notes)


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
