"""Practice runs on a kit's frozen cases or, where the whole course is there, on drawn ones."""

import os
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from grader.core.checks.frozen import is_frozen, thaw
from grader.core.checks.suite import assemble
from grader.core.course import Assignment
from grader.core.errors import GraderError
from grader.core.grading.recording import record
from grader.core.grading.run import Run
from grader.core.loading.work import Work
from grader.core.sandbox.affinity import CORE_COUNT
from grader.core.sandbox.forking import ForkingSandbox
from grader.core.sandbox.interface import Sandbox
from grader.core.sandbox.plain import PlainSandbox

MOST_SPARES = 3


def practice_run(assignment: Assignment, tasks: Sequence[str], *, hints: bool = True) -> Run:
    run = Run(assignment, tuple(tasks), allow_unconfined=True, purpose="practice", hints=hints)
    if not is_frozen(assignment):
        return replace(run := run.loaded(), recordings=partial(record, run))
    frozen = thaw(assignment)
    suites = assemble(assignment, frozen.checks, frozen.mistakes, frozen.pictures)
    suites = {task: replace(suite, letters=frozen.letters[task]) for task, suite in suites.items()}
    run = replace(run, suites=suites, bank=frozen.bank, signatures=frozen.signatures)
    return replace(run, recordings=frozen.recordings.__getitem__)


def practice_sandbox(run: Run, files: Mapping[str, bytes]) -> Sandbox:
    """A kit has no solutions to protect, and must work on any system."""
    if not is_frozen(run.assignment):
        return run.sandbox(preload=False)
    if sys.platform == "linux" and hasattr(os, "fork"):  # on macOS, a fork may crash
        answers = Work.of(run.assignment, files).answers
        with suppress(OSError, GraderError):
            sandbox = ForkingSandbox(preload=False)
            sandbox.expect(filter(None, (answers[task].program for task in run.tasks)))
            return sandbox
    return PlainSandbox(spares=min(CORE_COUNT - 1, MOST_SPARES))
