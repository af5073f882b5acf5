"""Try every check on the solution, as it would be tried on a student."""

import math
import re
import shutil
import tempfile
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

from grader.core.errors import UsageError
from grader.core.files import write
from grader.core.grading.run import Run
from grader.core.grading.scoring import Scorer
from grader.core.grading.validating import faults
from grader.core.language import tr
from grader.core.opening import open_assignment
from grader.core.sandbox.worker import Workspace
from grader.features.authoring.adopting.belongings import Belongings
from grader.features.authoring.adopting.lab import Cell, Lab, Test
from grader.features.authoring.adopting.writing import notebook_of

PATIENCE = 300  # seconds for a task of the solution
SLOW = 6  # seconds, past which the default limit leaves students too little
MARGIN = 5  # times what the solution took


def verified(lab: Lab, belongings: Belongings, source: Path) -> Lab:
    """Each test is left in a form that the solution passes, or with its obstacle."""
    with tempfile.TemporaryDirectory(prefix="grader-adopt-") as folder:
        for name, content in belongings.files.items():
            write(Path(folder, name), content)
        draft = Draft(Path(folder, "adopted.ipynb"), belongings, source)
        suspects: Collection[int] = ()  # tried alone, before all are once more
        while any(not test.obstacle for test in lab.tests):
            failed = draft.failures(lab, suspects)
            if not failed and not suspects:
                break
            lab, suspects = _each_test(lab, partial(_after, failed)), failed
    return _each_test(lab, lambda test: replace(test, seconds=draft.limits.get(test.number)))


class Draft:
    def __init__(self, path: Path, belongings: Belongings, source: Path) -> None:
        self._path, self._belongings, self._source = path, belongings, source
        self._origins: dict[str, Cell | Test] = {}  # by their place in the draft
        self.limits: dict[int, int] = {}  # of the slow tests

    def failures(self, lab: Lab, suspects: Collection[int]) -> dict[int, str]:
        """Why the solution fails each of those tests that it does, by its cell in the source."""
        patient = _each_test(lab, lambda test: replace(test, seconds=PATIENCE))
        notebook, origins = notebook_of(patient, self._belongings)
        self._origins = {_place(self._path, number): piece for number, piece in origins.items()}
        write(self._path, notebook)
        try:
            assignment = open_assignment(None, str(self._path))
        except UsageError as slip:
            return self._refused(str(slip))
        named = {p.name for p in origins.values() if isinstance(p, Test) and p.number in suspects}
        tasks = tuple(task for task in assignment.task_ids if task in named or not suspects)
        try:
            return self._failed(Run(assignment, tasks, allow_unconfined=True), bool(suspects))
        finally:
            shutil.rmtree(assignment.root.parent, ignore_errors=True)  # the draft's, in the cache

    def _failed(self, run: Run, is_partial: bool) -> dict[int, str]:
        start = time.monotonic()
        found = list(faults(run := run.loaded()))
        if (
            not found and not is_partial and time.monotonic() - start > 2 * SLOW
        ):  # each task has run twice
            self.limits = dict(self._limits(run))
        return {
            self._origins[check.origin].number: tr("the solution fails it: {why}", self._told(why))
            for check, why in found
            if not why.startswith(tr("an earlier check ended the task"))  # it gets another turn
        }

    def _refused(self, slip: str) -> dict[int, str]:
        for place, piece in self._origins.items():
            if isinstance(piece, Test) and re.match(rf"{re.escape(place)}\b", slip):
                return {piece.number: self._told(slip.partition(": ")[2])}
        raise UsageError(f"{self._told(slip)}.")

    def _limits(self, run: Run) -> Iterator[tuple[int, int]]:
        with (
            closing(run.sandbox()) as sandbox,
            closing(Scorer(run, run.reference, Workspace(sandbox))) as scorer,
        ):
            for task, suite in run.suites.items():
                start = time.monotonic()
                scorer.result(task)
                if (seconds := time.monotonic() - start) > SLOW:
                    limit = 10 * math.ceil(MARGIN * seconds / 10)
                    yield from ((self._origins[c.origin].number, limit) for c in suite.checks)

    def _told(self, text: str) -> str:
        """On one line, and with the places of the source."""
        places = {old: _place(self._source, piece.number) for old, piece in self._origins.items()}
        text = re.sub(rf"({'|'.join(map(re.escape, places))})\b", lambda old: places[old[0]], text)
        text = " ".join(text.replace(str(self._path), str(self._source)).split()).rstrip(".")
        return text if len(text) < 400 else f"{text[:400]}…"


def _place(notebook: Path, number: int) -> str:
    return tr("{name}, cell {number}", notebook.name, number)


def _each_test(lab: Lab, change: Callable[[Test], Test]) -> Lab:
    return replace(lab, pieces=[change(p) if isinstance(p, Test) else p for p in lab.pieces])


def _after(failed: dict[int, str], test: Test) -> Test:
    """If no form will do, the first is the one to show, with its failure."""
    if test.number not in failed:
        return test
    failures = (*test.failures, failed[test.number])
    if len(failures) < len(test.forms):
        return replace(test, failures=failures)
    return replace(test, failures=(), obstacle=failures[0])
