"""Recognise a known mistake. No match, no guess."""

from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from functools import cache
from typing import Any

import numpy as np

from grader.core.checks.assertions import relative_error
from grader.core.checks.bank import Bank, cases_of
from grader.core.checks.declaring import Failure, Mistake
from grader.core.checks.equality import difference
from grader.core.checks.shapes import Shape
from grader.core.checks.student import Exchange
from grader.core.checks.suite import Suite
from grader.core.grading.runner import Attempt, CaseResult, run_case
from grader.core.sandbox.errors import Barred, Stopped, Threw
from grader.core.sandbox.worker import Worker

CONFIRMING_CASES = 3
RTOL = 1e-5


def run_checks(suite: Suite, bank: Bank, worker: Worker) -> Attempt:
    return diagnosed(Attempt(suite, bank, worker))


def diagnosed(attempt: Attempt) -> Attempt:
    """Run to its end, and with its hint."""
    if attempt.failed and attempt.suite.task.is_exact:
        attempt.hint = by_replies(attempt.suite, attempt.cases)
    elif attempt.failed:
        attempt.hint = diagnose(attempt.suite, attempt.bank, attempt.worker, attempt.cases)
    return attempt


def diagnose(suite: Suite, bank: Bank, worker: Worker, results: list[CaseResult]) -> str:
    failed = _failed(results)
    if not failed or any(isinstance(result.problem, Stopped | Barred) for result in failed):
        return ""
    check = failed[0].check

    @cache
    def further() -> list[CaseResult]:
        """Different mistakes often agree on a small case, so look at some large ones."""
        largest = bank[check.task, check.id][-CONFIRMING_CASES:]
        return [run_case(suite, check, case, worker) for case in largest]

    @cache
    def every_case() -> list[CaseResult]:
        return [run_case(suite, *case, worker) for case in cases_of(suite, bank)]

    def by_output(evidence: list[CaseResult]) -> list[Mistake]:
        """Evidence that fits two mistakes tells neither from the other."""
        known = (m for m in suite.mistakes if m.recognise is None)
        alike = [
            m for m in known if _explains(suite, m, evidence) and _explains(suite, m, further())
        ]
        if _are_several(alike):
            alike = [m for m in alike if _explains(suite, m, every_case())]
        return [] if _are_several(alike) else alike

    def by_predicate(evidence: list[CaseResult]) -> Iterator[Mistake]:
        failures = list(map(failure_of, _failed(evidence)))
        return (m for m in suite.mistakes if any(is_seen(m, f) for f in failures))

    def matches() -> Iterator[Mistake]:
        yield from by_output(failed + results)
        yield from by_predicate(results)
        yield from by_predicate(further())
        # An answer with a second fault elsewhere matches on the first failed check alone.
        suspects = by_output([result for result in results if result.check is check])
        # Of one call, since a random mistake repeats itself when a kit replays it.
        passed = [r for r in results if r.fraction == 1 and len(r.exchanges) == 1]
        yield from (m for m in suspects if _passes(suite, m, passed))

    return next((mistake.advice for mistake in matches()), "")


def by_replies(suite: Suite, results: list[CaseResult]) -> str:
    """For a task with no shape: the mistakes have met each case already, as the reference has."""

    def explains(mistake: Mistake, result: CaseResult) -> bool:
        replies = result.case.baseline.mistakes.get(mistake.name)
        if result.problem is None or replies is None:
            return result.problem is None and replies is None
        with suppress(Exception):  # two answers that cannot even be compared
            return bool(replies) and not difference(result.replies, replies, rtol=RTOL)
        return False

    alike = [m for m in suite.mistakes if not m.recognise and all(explains(m, r) for r in results)]
    failures = list(map(failure_of, _failed(results)))
    seen = [m for m in suite.mistakes if any(is_seen(m, failure) for failure in failures)]
    return next((m.advice for m in (seen if _are_several(alike) else alike + seen)), "")


def _are_several(mistakes: list[Mistake]) -> bool:
    return len({mistake.advice for mistake in mistakes}) > 1


def _failed(results: list[CaseResult]) -> list[CaseResult]:
    return [result for result in results if result.fraction < 1 and result.exchanges]


def _explains(suite: Suite, mistake: Mistake, results: Iterable[CaseResult]) -> bool:
    """Whether the mistake answers every call as the student did."""
    with closing(Worker.of(suite.task, mistake.function)) as wrong:
        return all(_agrees(suite, wrong, call) for result in results for call in result.exchanges)


def _passes(suite: Suite, mistake: Mistake, results: Iterable[CaseResult]) -> bool:
    with closing(Worker.of(suite.task, mistake.function)) as wrong:
        return all(run_case(suite, r.check, r.case, wrong).fraction == 1 for r in results)


def _agrees(suite: Suite, wrong: Worker, call: Exchange) -> bool:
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


def failure_of(result: CaseResult) -> Failure:
    calls = [(call.args, call.output) for call in result.exchanges]
    message = str(result.problem) if isinstance(result.problem, AssertionError) else ""
    return Failure(result.check.id, message, result.case.expected, calls)


def is_seen(mistake: Mistake, failure: Failure) -> bool:
    # A predicate that cannot make sense of an answer has not recognised it. The mark stands.
    with suppress(Exception), np.errstate(all="ignore"):
        return bool(mistake.recognise and mistake.recognise(failure))
    return False
