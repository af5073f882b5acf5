"""Run the reference and the mistakes once, here, so that a kit needs only their outputs."""

import gzip
import io
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

import msgspec
import numpy as np

from grader.core import importing
from grader.core.checks.declaring import Cases, Check, Mistake
from grader.core.checks.frozen import Frozen, Replay, Sightings, array, plain
from grader.core.checks.student import Student
from grader.core.checks.suite import Suite
from grader.core.errors import UsageError
from grader.core.grading.diagnosis import failure_of, is_seen
from grader.core.grading.recording import record
from grader.core.grading.run import Run
from grader.core.grading.runner import CaseResult, run_case
from grader.core.grading.signatures import signature_of
from grader.core.grading.validating import validate
from grader.core.sandbox.errors import StudentError
from grader.core.sandbox.frames import is_pandas
from grader.core.sandbox.kinds import to_wire
from grader.core.sandbox.wire import Handle
from grader.core.sandbox.worker import Worker

AnyCheck = TypeVar("AnyCheck", bound=Check)
Global = tuple[str, str]  # a module, and a name in it


def freeze(run: Run) -> Frozen:
    validate(run)
    suites = run.suites.values()
    mistakes = [_freeze_mistake(run, suite, m) for suite in suites for m in suite.mistakes]
    return Frozen(
        [_without_strategy(check) for suite in suites for check in suite.checks],
        [mistake for mistake in mistakes if mistake],
        [_without_strategy(picture) for suite in suites for picture in suite.pictures],
        run.bank,
        {task: record(run, task) for task in run.suites},
        {task: suite.letters for task, suite in run.suites.items()},
        {task: signature_of(run, task) for task in run.suites},
    )


def pickled(frozen: Frozen) -> tuple[bytes, set[Global]]:
    """Its file, and the functions and classes that reading it will import."""
    named: set[Global] = set()

    class Portable(importing.Pickler):
        def persistent_id(self, value: Any) -> str | None:
            if name := super().persistent_id(value):
                module, _, path = name.partition(":")
                if "<" in path:
                    raise UsageError(
                        "A kit cannot hold {name}, of {module}: "
                        "write it as a top-level `def`, or a `partial` of one.",
                        path,
                        module,
                    )
                named.add((module, path.partition(".")[0]))
            return name

        def reducer_override(self, value: Any) -> Any:
            is_typed = isinstance(value, np.ndarray | np.generic) and value.dtype.kind in "OMm"
            if is_pandas(value) or is_typed:
                return plain, (msgspec.msgpack.encode(to_wire(value, _no_object)),)
            if isinstance(value, np.ndarray):
                return array, (value.dtype.str, value.shape, value.tobytes())
            if isinstance(value, np.generic):
                return type(value.item()), (value.item(),)
            return NotImplemented

    Portable(file := io.BytesIO(), protocol=4).dump(frozen)
    return gzip.compress(file.getvalue(), mtime=0), named


def _no_object(value: Any) -> Handle:
    if not isinstance(value, Handle):
        raise UsageError(
            "A kit cannot hold a table or an array that holds a {kind}.", type(value).__name__
        )
    return value


def _without_strategy(check: AnyCheck) -> AnyCheck:
    return replace(check, cases=Cases(None, (), 0, None))


def _freeze_mistake(run: Run, suite: Suite, mistake: Mistake) -> Mistake | None:
    """None if the public checks do not show it, since its hint would then tell of a hidden one."""
    replay, sightings = Replay(), Sightings()
    if suite.task.is_exact:  # the cases hold its replies
        cases = (case for check in suite.checks for case in run.bank[check.task, check.id])
        is_shown = any(mistake.name in case.baseline.mistakes for case in cases)
        is_shown = is_shown and (not mistake.recognise or _is_a_symptom(mistake.recognise))
        return replace(mistake, function=replay, tunings=(), code="") if is_shown else None
    if mistake.recognise is None:
        if suite.task.draws:
            return None  # figures are not compared by their outputs
        if not _failures(run, suite, partial(replay.record, mistake.function)):
            return None
        return replace(mistake, function=replay, tunings=())
    failures = (
        failure_of(result)
        for tuning in mistake.tunings
        for result in _failures(run, suite, partial(mistake.function, **tuning))
    )
    seen = (failure for failure in failures if is_seen(mistake, failure))
    if _is_a_symptom(mistake.recognise):
        return replace(mistake, function=replay, tunings=()) if any(seen) else None
    task = suite.task
    with closing(Worker.of(task, getattr(run.assignment.reference(), task.id))) as worker:
        right = getattr(Student(suite, worker), task.id)
        for failure in () if task.draws else seen:
            if failure.output is not None:
                with suppress(StudentError):  # a call made from the mistake's own output
                    sightings.record(failure, right(*failure.args))
    frozen = replace(mistake, function=replay, recognise=sightings, tunings=())
    return frozen if sightings.outputs else None


def _is_a_symptom(predicate: Any) -> bool:
    """An author lets students have a predicate's code by writing it in `symptoms.py`."""
    function = predicate.func if isinstance(predicate, partial) else predicate
    return str(getattr(function, "__module__", "")).endswith(".symptoms")


def _failures(run: Run, suite: Suite, function: Any) -> list[CaseResult]:
    with closing(Worker.of(suite.task, function)) as worker:
        results = [
            run_case(suite, check, case, worker)
            for check in suite.checks
            for case in run.bank[check.task, check.id]
        ]
    return [result for result in results if result.fraction < 1 and result.exchanges]
