"""Follow-through for a self-check, which has no reference: only what it once returned."""

import copy
import pickle
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from grader.core.checks.frozen import fingerprint
from grader.core.checks.suite import Suite
from grader.core.feedback.text import listed
from grader.core.grading.run import Recordings, Run
from grader.core.grading.runner import Attempt
from grader.core.language import tr
from grader.core.sandbox.inside.substitutes import substituted
from grader.core.sandbox.protocol import StandIn
from grader.core.sandbox.worker import Setup, Worker

MOST_CALLS = 200  # a solver's iterates would not be the student's anyway
MOST_BYTES = 2**20


def record(run: Run, task: str) -> Recordings:
    """What the prerequisites return to the reference of `task`, on the cases of this run."""
    if run.suites[task].task.is_exact:
        return {}
    reference, suite = vars(run.assignment.reference()), run.suites[task]
    recorded: Recordings = {name: {} for name in run.assignment.prerequisites(task)}
    calls = size = 0

    def recording(name: str, function: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        nonlocal calls, size
        is_plain = len(args) == len(run.suites[name].parameters) and not kwargs
        if (calls := calls + 1) <= MOST_CALLS and size < MOST_BYTES and is_plain:
            once, again = (function(*copy.deepcopy(args)) for _ in range(2))
            if fingerprint((once,)) == fingerprint((again,)) and not callable(once):
                recorded[name][fingerprint(args)] = once
                size += len(pickle.dumps(once))
        return function(*args, **kwargs)

    if recorded:
        spies = {name: partial(recording, name, reference[name]) for name in recorded}
        with (
            substituted(reference, spies),
            closing(Worker.of(suite.task, reference[task])) as worker,
        ):
            _ = Attempt(suite, run.bank, worker).fraction
    return recorded


@dataclass
class Playback:
    recordings: Recordings
    unanswered: int = 0  # counted here, since the student's code may catch the error

    def call(self, name: str, *args: Any) -> Any:
        self.unanswered += 1
        result = self.recordings[name][fingerprint(args)]
        self.unanswered -= 1
        return result


def outlook(run: Run, suite: Suite, setup: Setup, failed: tuple[str, ...]) -> Iterator[str]:
    """What to tell of a task that fails, and uses prerequisites that fail too."""
    if not failed:
        return
    names = listed(failed)
    match run.recordings and _passes_once_mended(run, suite, setup, failed):
        case True:
            yield tr(
                "This task is right, as far as these checks go: it fails only through {names}, "
                "and will get its points when it is graded.",
                names,
            )
        case False:
            yield tr(
                "This task has a mistake of its own: it fails even with a right {names}. "
                "Mend `{name}` first, to see it here.",
                names,
                failed[0],
            )
        case None if run.recordings:
            yield tr(
                "This task uses {names}, so these checks cannot tell yet whether it is right: mend "
                "`{name}` first. If it is right, it gets its points when it is graded.",
                names,
                failed[0],
            )
        case None:
            yield tr("This task uses {names}: mend `{name}` first.", names, failed[0])


def _passes_once_mended(
    run: Run, suite: Suite, setup: Setup, failed: tuple[str, ...]
) -> bool | None:
    """None if it makes a call that the reference did not."""
    assert run.recordings
    if suite.task.is_exact:
        return None
    playback = Playback(run.recordings(suite.task.id))
    stand_ins = {
        name: StandIn(partial(playback.call, name), len(run.suites[name].parameters))
        for name in failed
    }
    with closing(run.worker(suite.task, replace(setup, stand_ins=stand_ins))) as worker:
        has_a_fault = Attempt(suite, run.bank, worker).run_to_first_fault()
    return None if playback.unanswered else not has_a_fault
