"""Run the reference and the mistakes once, here, so that a kit needs only their outputs."""

import gzip
import io
import pickle
from contextlib import closing
from dataclasses import replace
from functools import partial
from types import FunctionType
from typing import Any, TypeVar

import numpy as np

from grader.checks.declaring import Cases, Check, Mistake
from grader.checks.frozen import Frozen, Replay, Sightings, array
from grader.checks.suite import Suite
from grader.grading.answerers import Trusted
from grader.grading.diagnosis import failure_of, is_seen
from grader.grading.exam import Exam
from grader.grading.trials import Trial, run_trial

AnyCheck = TypeVar("AnyCheck", bound=Check)
Global = tuple[str, str]  # a module, and a name in it


def freeze(exam: Exam) -> Frozen:
    suites = exam.suites.values()
    mistakes = [_freeze_mistake(exam, suite, m) for suite in suites for m in suite.mistakes]
    return Frozen(
        [_without_strategy(check) for suite in suites for check in suite.checks],
        [mistake for mistake in mistakes if mistake],
        [_without_strategy(picture) for suite in suites for picture in suite.pictures],
        exam.bank,
    )


def pickled(frozen: Frozen) -> tuple[bytes, set[Global]]:
    """Its file, and the functions and classes that reading it will import."""
    named: set[Global] = set()

    class Portable(pickle.Pickler):
        def reducer_override(self, value: Any) -> Any:
            if isinstance(value, np.ndarray):
                return array, (value.dtype.str, value.shape, value.tobytes())
            if isinstance(value, np.generic):
                return type(value.item()), (value.item(),)
            if isinstance(value, FunctionType | type):
                named.add((value.__module__, value.__qualname__.partition(".")[0]))
            return NotImplemented

    Portable(file := io.BytesIO(), protocol=4).dump(frozen)
    return gzip.compress(file.getvalue(), mtime=0), named


def _without_strategy(check: AnyCheck) -> AnyCheck:
    return replace(check, cases=Cases(None, (), 0, None))


def _freeze_mistake(exam: Exam, suite: Suite, mistake: Mistake) -> Mistake | None:
    """None if the public checks do not show it, since its hint would then tell of a hidden one."""
    if suite.task.draws:
        return None  # figures are not compared by their outputs
    replay, sightings = Replay(), Sightings()
    if mistake.recognise is None:
        if not _failures(exam, suite, partial(replay.record, mistake.function)):
            return None
        return replace(mistake, function=replay, tunings=())
    for tuning in mistake.tunings:
        for failure in map(failure_of, _failures(exam, suite, partial(mistake.function, **tuning))):
            if failure.output is not None and is_seen(mistake, failure):
                sightings.record(failure)
    frozen = replace(mistake, function=replay, recognise=sightings, tunings=())
    return frozen if sightings.outputs else None


def _failures(exam: Exam, suite: Suite, function: Any) -> list[Trial]:
    with closing(Trusted(suite, function)) as answerer:
        trials = [
            run_trial(suite, check, case, answerer)
            for check in suite.checks
            for case in exam.bank[check.task, check.id]
        ]
    return [trial for trial in trials if trial.fraction < 1 and trial.exchanges]
