"""The edits that mend students' code, turned on right answers. Which do the checks let through?"""

import re
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from grader.core.checks.assertions import relative_error, unworded
from grader.core.checks.bank import cases_of
from grader.core.checks.equality import difference
from grader.core.checks.frozen import fingerprint
from grader.core.course import Assignment
from grader.core.grading.hints.code import TaskCode
from grader.core.grading.hints.edits import Edit
from grader.core.grading.hints.repair import edits_of
from grader.core.grading.hints.survey import Survey
from grader.core.grading.hints.trials import Question, Trials
from grader.core.grading.pool import Pool
from grader.core.grading.run import Run
from grader.core.grading.runner import CaseResult
from grader.core.language import Language, speaking, tr
from grader.core.loading.work import Work
from grader.core.sandbox.interface import Sandbox
from grader.core.sandbox.worker import Setup, Workspace

LIKELY = 2.2  # the rank of the last edits that are slips, and not guesses at a missing step
MOST_COST = 12_000_000  # for one right answer
MOST_WORK = 20_000_000
GAP = 1e-3  # a smaller change is within what iterative methods are allowed


@dataclass
class Tally:
    task: str
    edits: int = 0
    caught: int = 0
    untried: int = 0
    survivors: list[str] = field(default_factory=list)
    open: list[str] = field(default_factory=list)  # where right answers differ too


def audit_mutants(
    assignment: Assignment, tasks: Sequence[str], seed: int, jobs: int, language: Language
) -> list[Tally]:
    runs = [Run(assignment, (t,), seed, allow_unconfined=True, language=language) for t in tasks]
    with Pool(jobs) as pool:
        return list(pool.map(_of_task, runs))


def summary(assignment: Assignment, tallies: Sequence[Tally]) -> Iterator[str]:
    for tally in tallies:
        yield from (f"{assignment.id}, {tally.task}, {line}" for line in tally.survivors)
    if any(tally.open for tally in tallies):
        yield tr("These change an output on which right answers differ too, so read them:")
        yield from (f"  {tally.task}, {line}" for tally in tallies for line in tally.open)
    yield tr(
        "{id}: of {edits} edits, {caught} lose points, {survivors} change an output and get full "
        "marks, {open} are to read, and {untried} were too slow to try. The others change nothing.",
        assignment.id,
        sum(tally.edits for tally in tallies),
        sum(tally.caught for tally in tallies),
        sum(len(tally.survivors) for tally in tallies),
        sum(len(tally.open) for tally in tallies),
        sum(tally.untried for tally in tallies),
    )


def _of_task(run: Run) -> Tally:
    with speaking(run.language, run.assignment.folder), closing(run.sandbox()) as sandbox:
        run, other = run.loaded(), replace(run, seed=run.seed + 1).loaded()
        tally = Tally(run.tasks[0])
        if run.is_read_once(run.assignment.task(tally.task)):
            return tally
        mutants = [Mutants(run, other, sandbox, *each) for each in _right_answers(run, tally.task)]
        first, *others = (each.baseline for each in mutants)
        is_open = any(any(map(_gap, first, other)) for other in others)
        for each in mutants:
            with closing(each):
                each.count(tally, tally.open if is_open else tally.survivors)
        return tally


def _right_answers(run: Run, task: str) -> Iterator[tuple[Work, str]]:
    yield run.reference, task
    path = run.assignment.folder / "alternatives.py"
    if path.is_file() and not run.assignment.task(task).is_exact:
        names = re.findall(rf"(?m)^def ({task}_by_\w+)", path.read_text("utf-8"))
        work = Work({path.name: path.read_bytes()}, names)
        yield from ((work, name) for name in names)


class Mutants:
    """Of one right answer. The cases of a second seed show a change that the first would miss."""

    def __init__(self, run: Run, other: Run, sandbox: Sandbox, work: Work, name: str) -> None:
        suite, program = run.suites[run.tasks[0]], work.answers[name].program
        assert program
        names = [name] if name != suite.task.id else None
        self._code = TaskCode(
            suite.task, work.written(name), run.assignment.prerequisites(suite.task.id), names
        )
        setup = Setup(
            program, Workspace(sandbox, data=run.data_files if suite.task.is_exact else {})
        )
        self._trials = Trials(run, suite, setup, self._code)
        graded, unseen = cases_of(suite, run.bank), cases_of(suite, other.bank)
        self._questions, self._graded = [*graded, *unseen], len(graded)
        self._work: list[int] = []
        self.baseline = [self._observe(question) for question in self._questions]
        seen = self._trials.survey(self._questions[self._graded - 1], MOST_WORK).names
        self._survey = Survey(seen)
        self._trials.restart()

    def close(self) -> None:
        self._trials.close()

    def count(self, tally: Tally, survivors: list[str]) -> None:
        edits = [
            e for e in edits_of(self._code, self._survey) if e.rank <= LIKELY and e.topic != "limit"
        ]
        order, limit = (
            sorted(range(self._graded), key=self._work.__getitem__),
            self._trials.spent + MOST_COST,
        )
        for edit in edits:
            with self._trials.editing(edit) as compiles:
                tally.edits += compiles
                if compiles and self._trials.spent > limit:
                    tally.untried += 1
                elif compiles:
                    self._try(edit, order, tally, survivors)

    def _try(self, edit: Edit, order: list[int], tally: Tally, survivors: list[str]) -> None:
        change = ""
        for number in [*order, *range(self._graded, len(self._questions))]:
            with unworded():
                result = self._trials.ask(self._questions[number], 5 * self._work[number] + 20_000)
            if result.fraction < 1 and number < self._graded:
                order.insert(0, order.pop(order.index(number)))  # it may catch the next one too
                tally.caught += 1
                return
            if result.fraction < 1:
                change, survivors = tr("only another seed catches it"), tally.survivors
                break
            if not change and (gap := _gap(self.baseline[number], result)):
                change = tr("{check} sees a relative change of {gap:.2g}", result.check.id, gap)
        if change:
            place = self._code.marked(self._code.spot(edit.statement, edit.node))
            origin = place.origin.replace("<reference>", "reference")
            survivors.append(f"{origin}:{place.line}:  {edit}  ({change})")

    def _observe(self, question: Question) -> CaseResult:
        result = self._trials.ask(question, MOST_WORK)
        self._work.append(self._trials.last.work)
        return result


def _gap(right: CaseResult, edited: CaseResult) -> float:
    """Between their outputs on the same calls, or 0 if it is too small to mean anything."""
    if right.replies or edited.replies:
        with suppress(Exception):  # objects cannot be compared
            return float(bool(difference(edited.replies, right.replies, rtol=GAP)))
        return 0
    calls = zip(right.exchanges, edited.exchanges, strict=False)
    same = [(a.output, b.output) for a, b in calls if fingerprint(a.args) == fingerprint(b.args)]
    gap = max((_distance(*outputs) for outputs in same), default=0)
    return gap if gap > GAP else 0


def _distance(right: Any, edited: Any) -> float:
    if isinstance(right, tuple) and isinstance(edited, tuple):
        return max(map(_distance, right, edited), default=0)
    if getattr(right, "shape", ()) != getattr(edited, "shape", ()):
        return np.inf
    with suppress(ValueError, TypeError), np.errstate(all="ignore"):  # a figure, say
        if isinstance(right, np.ndarray):  # NaN marks what is not judged
            right, edited = right[~np.isnan(right)], edited[~np.isnan(right)]
        return relative_error(edited, right)
    return 0
