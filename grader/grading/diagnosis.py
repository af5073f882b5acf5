"""Recognise a known mistake. No match, no guess."""

from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from functools import cache
from typing import Any

import numpy as np

from grader.checks.assertions import relative_error
from grader.checks.bank import Bank
from grader.checks.declaring import Failure, Mistake
from grader.checks.shapes import Shape
from grader.checks.student import Answerer, Exchange
from grader.checks.suite import Suite
from grader.grading.answerers import Trusted
from grader.grading.trials import Trial, run_trial
from grader.sandbox.interface import Barred, Stopped, Threw

CONFIRMING_CASES = 3
RTOL = 1e-5


def diagnose(suite: Suite, bank: Bank, answerer: Answerer, trials: list[Trial]) -> str:
    failed = _failed(trials)
    if not failed or any(isinstance(trial.problem, Stopped | Barred) for trial in failed):
        return ""
    check = failed[0].check

    @cache
    def further() -> list[Trial]:
        """Different mistakes often agree on a small case, so look at some large ones."""
        largest = bank[check.task, check.id][-CONFIRMING_CASES:]
        return [run_trial(suite, check, case, answerer) for case in largest]

    def by_output(evidence: list[Trial]) -> Iterator[Mistake]:
        for mistake in (m for m in suite.mistakes if m.recognise is None):
            if _explains(suite, mistake, evidence) and _explains(suite, mistake, further()):
                yield mistake

    def by_predicate(evidence: list[Trial]) -> Iterator[Mistake]:
        failures = list(map(failure_of, _failed(evidence)))
        return (m for m in suite.mistakes if any(is_seen(m, f) for f in failures))

    def matches() -> Iterator[Mistake]:
        yield from by_output(failed + trials)
        yield from by_predicate(trials)
        yield from by_predicate(further())
        # An answer with a second fault elsewhere matches on the first failed check alone.
        yield from by_output([trial for trial in trials if trial.check is check])

    return next((mistake.advice for mistake in matches()), "")


def _failed(trials: list[Trial]) -> list[Trial]:
    return [trial for trial in trials if trial.fraction < 1 and trial.exchanges]


def _explains(suite: Suite, mistake: Mistake, trials: Iterable[Trial]) -> bool:
    """Whether the mistake answers every call as the student did."""
    with closing(Trusted(suite, mistake.function)) as wrong:
        return all(_agrees(suite, wrong, call) for trial in trials for call in trial.exchanges)


def _agrees(suite: Suite, wrong: Trusted, call: Exchange) -> bool:
    try:
        raw = wrong.call(call.args).value
    except Threw as threw:
        return str(threw.error) == str(call.error)
    if call.output is None:  # it had the wrong shape, say
        return _same(call.raw, raw)
    return _same(call.output, _accepted(suite.shape(*call.args), raw))


def _accepted(shape: Shape, raw: Any) -> Any:
    with suppress(AssertionError):
        return shape.accept(raw, "", [])
    return None


def _same(got: Any, wrong: Any) -> bool:
    """NaN in a mistake's output marks the entries that are not judged."""
    if isinstance(wrong, tuple):
        has_as_many = isinstance(got, tuple | list) and len(got) == len(wrong)
        return has_as_many and all(map(_same, got, wrong))
    numeric = np.ndarray | int | float
    if not (isinstance(got, numeric) and isinstance(wrong, numeric)):
        return False
    if np.shape(got) != np.shape(wrong) or np.iscomplexobj(got):
        return False
    judged = ~np.isnan(wrong)
    if not judged.any():
        return bool(np.isnan(got).all())
    with np.errstate(all="ignore"):
        return relative_error(np.asarray(got)[judged], np.asarray(wrong)[judged]) <= RTOL


def failure_of(trial: Trial) -> Failure:
    calls = [(call.args, call.output) for call in trial.exchanges]
    message = str(trial.problem) if isinstance(trial.problem, AssertionError) else ""
    return Failure(trial.check.id, message, trial.case.expected, calls)


def is_seen(mistake: Mistake, failure: Failure) -> bool:
    # A predicate that cannot make sense of an answer has not recognised it. The mark stands.
    with suppress(Exception), np.errstate(all="ignore"):
        return bool(mistake.recognise and mistake.recognise(failure))
    return False
