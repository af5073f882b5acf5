"""The mark of each task: the best of the attempts that it is owed."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from importlib.util import find_spec

from grader.core.checks.suite import Suite
from grader.core.course import Task
from grader.core.errors import GraderError
from grader.core.feedback.text import listed
from grader.core.grading.diagnosis import diagnosed
from grader.core.grading.explaining import Code, Explainer
from grader.core.grading.full_runs import FullRuns
from grader.core.grading.hints.code import Hint
from grader.core.grading.hints.hinting import with_a_hint
from grader.core.grading.orientation import turned
from grader.core.grading.recording import outlook
from grader.core.grading.run import Run
from grader.core.grading.runner import Attempt
from grader.core.language import tr
from grader.core.loading.program import Place
from grader.core.results import TaskResult
from grader.core.sandbox.protocol import UNKNOWN, Error
from grader.core.sandbox.worker import Setup, Worker, Workspace

ELSEWHERE = re.compile(r"^(Module|Import|File|Permission|OS|URL|Memory|EOF)|name '(_+\d*|Out|In)'")


@dataclass(frozen=True)
class Verdict:
    attempt: Attempt
    setup: Setup
    note: str = ""


class Scorer:
    def __init__(self, run: Run, work: Code, workspace: Workspace) -> None:
        self._run, self._work, self._workspace = run, work, workspace
        self._explainer = Explainer(work)
        self._full_runs = FullRuns(run, work, workspace)
        self._results: dict[str, TaskResult] = {}
        self._changes_an_argument: set[str] = set()
        self.doubts: dict[str, str] = {}  # why each such failed task may be right after all

    def close(self) -> None:
        self._full_runs.close()

    def result(self, name: str) -> TaskResult:
        if name not in self._results:
            self._results[name] = self._mark(self._run.suites[name])
        return self._results[name]

    def _mark(self, suite: Suite) -> TaskResult:
        answer = self._work.answers[suite.task.id]
        if (program := answer.program) is None:
            return self._explainer.unanswered(suite)
        if answer.by_hand:
            return self._explainer.for_a_marker(self._explainer.unanswered(suite), answer.by_hand)
        best = self._judge(suite, self._full_runs.first_setup(suite.task, program))
        others: tuple[Callable[..., Setup | None], ...]
        others = self._full_runs.setup, self._full_runs.without_tests, self._on_copies
        others += (partial(turned, self._run),)
        for another_setup in () if self._run.is_read_once(suite.task) else others:
            if best.attempt.fraction < 1 and (
                setup := another_setup(suite, best.setup, best.attempt)
            ):
                # On a tie, the later attempt shows what is wrong in this task alone.
                again = self._judge(suite, setup)
                best = again if again.attempt.fraction >= best.attempt.fraction else best
        if any(call.changed_an_argument for case in best.attempt.cases for call in case.exchanges):
            self._changes_an_argument.add(suite.task.id)
        if cause := self._explainer.lack(best.attempt):
            return self._explainer.for_a_marker(self._result(suite, best), cause)
        return self._hinted(self._result(suite, best), suite, best)

    def _hinted(self, result: TaskResult, suite: Suite, best: Verdict) -> TaskResult:
        if result.hint or not (self._run.hints and best.attempt.failed):
            return result
        if self._failed_prerequisites(suite.task) and not self._run.follow_through:
            return result  # its notes say to mend those first
        others = set(self._run.assignment.prerequisites(suite.task.id))
        others -= set(self._failed_prerequisites(suite.task)) - set(best.setup.put_right)
        recall = partial(self._recall_hint, best.setup)
        return with_a_hint(result, self._run, self._work, best.attempt, best.setup, others, recall)

    def _recall_hint(
        self, setup: Setup, facts: object, search: Callable[[], Hint | None]
    ) -> Hint | None:
        return search()

    def _judge(self, suite: Suite, setup: Setup) -> Verdict:
        """A solver on a wrong prerequisite is slow to fail, so it runs only while it may count."""
        failed = self._failed_prerequisites(suite.task) if self._run.follow_through else ()
        own, mended = replace(setup, put_right=()), replace(setup, put_right=failed)
        with self._attempt(suite, own) as alone:
            if not failed:
                return Verdict(diagnosed(alone), own)
            names = listed(failed)
            with self._attempt(suite, mended) as helped:
                if helped.fraction == 1 and not helped.worker.was_helped:
                    return Verdict(helped, own)
                if not alone.beats(helped.fraction):
                    note = tr(
                        "Follow-through: judged with a right {names} in place of yours.", names
                    )
                    return Verdict(diagnosed(helped), mended, note)
            note = tr("It was judged again with a right {names}, and did no better.", names)
            return Verdict(diagnosed(alone), own, note if alone.fraction < 1 else "")

    def _failed_prerequisites(self, task: Task) -> tuple[str, ...]:
        mentions = self._work.answers[task.id].mentions
        used = [name for name in self._run.assignment.prerequisites(task.id) if name in mentions]
        return tuple(name for name in used if self.result(name).status != "passed")

    def _on_copies(self, suite: Suite, setup: Setup, attempt: Attempt) -> Setup | None:
        """Another task may have changed this one's arrays in place. That is not its fault."""
        task, assignment = suite.task, self._run.assignment
        self._failed_prerequisites(task)  # so that each has been seen at work
        harmless = {*assignment.prerequisites(task.id)} - self._changes_an_argument
        called = self._work.answers[task.id].mentions - {task.id, *harmless, *setup.put_right}
        suspects = [t.id for t in assignment.tasks if t.id in called and t.is_a_function]
        if attempt.was_stopped or not suspects or task.kind not in (None, "function"):
            return None
        copying = replace(setup, given_copies=tuple(suspects))
        with closing(self._run.worker(task, copying)) as worker:
            return copying if attempt.turns_out_otherwise(worker) else None

    @contextmanager
    def _attempt(self, suite: Suite, setup: Setup) -> Iterator[Attempt]:
        with self._worker(suite.task, setup) as worker:
            yield Attempt(suite, self._run.bank, worker)

    def _worker(self, task: Task, setup: Setup) -> AbstractContextManager[Worker]:
        return closing(self._run.worker(task, setup))

    def _result(self, suite: Suite, verdict: Verdict) -> TaskResult:
        task, answer, explainer = suite.task, self._work.answers[suite.task.id], self._explainer
        attempt, setup = verdict.attempt, verdict.setup
        checks = [explainer.check_result(suite, c, attempt.worst.get(c.id)) for c in suite.checks]
        notes = [verdict.note, *explainer.given_copies(setup.given_copies)]
        if attempt.fraction < 1 and not self._run.follow_through:
            notes += outlook(self._run, suite, setup, self._failed_prerequisites(task))
        notes += [*answer.notes, *(note for case in attempt.cases for note in case.notes)]
        if attempt.fraction < 1:
            notes += explainer.reassigned_globals(task.id)
            mishaps = self._full_runs.mishaps(task.id, setup, attempt)
            notes += [explainer.mishap(*mishap) for mishap in mishaps.items()]
            if doubt := self._full_runs.too_tangled or next(_doubts(attempt, mishaps), None):
                self.doubts[task.id] = doubt
            self._blame_missing_libraries(attempt.errors)
            self._blame_misfits(suite, attempt)
        score = _score(task, attempt)
        earns = score if task.points else attempt.fraction
        return TaskResult(
            id=task.id,
            status="passed" if attempt.fraction == 1 else "partial" if earns else "failed",
            score=score,
            max_score=task.points,
            hint=attempt.hint,
            hint_kind="known" if attempt.hint else None,
            file=answer.file,
            followed_through=setup.put_right,
            notes=tuple(dict.fromkeys(filter(None, notes))),
            checks=tuple(checks),
        )

    def _blame_missing_libraries(self, errors: Sequence[Error]) -> None:
        for library in (error.name for error in errors if error.kind == "ModuleNotFoundError"):
            if library in self._run.assignment.allowed_libraries and not find_spec(library):
                raise GraderError(
                    "{library} is allowed, and is not installed on this machine", library
                )

    def _blame_misfits(self, suite: Suite, attempt: Attempt) -> None:
        """An answer that follows its stub is not at fault for refusing a call that does not."""
        for case in attempt.failed:
            for call in case.exchanges:
                was_refused = call.error and call.error.kind == "TypeError" and not call.error.place
                if was_refused and (misfit := suite.misfit(case.check, call.args)):
                    raise GraderError(misfit)


def _doubts(attempt: Attempt, mishaps: dict[Place, str | Error]) -> Iterator[str]:
    """What may have failed only because this is not the student's machine."""
    for place, cause in mishaps.items():
        is_a_slip = isinstance(cause, Error) and not ELSEWHERE.search(str(cause))
        if is_a_slip and attempt.suite.task.is_exact:
            continue  # that is how a variable is wrong
        what = cause if isinstance(cause, str) else tr("raised {error}", cause.kind)
        yield tr("The statement at {place} {what}.", place, what)
    for error in attempt.errors:
        if error.kind in ("FileNotFoundError", "PermissionError"):
            yield tr("It reaches outside its own files, and gets a {kind}.", error.kind)
        elif error.kind == UNKNOWN:
            yield tr("It uses `{name}`, which is not known here.", error.name)


def _score(task: Task, attempt: Attempt) -> float:
    """To a thousandth, rounded down, so that nearly right is never full marks."""
    if attempt.fraction == 1 or not task.points:
        return task.points
    thousandths = math.floor(1000 * task.points * attempt.fraction + 1e-9)
    return min(thousandths, math.ceil(1000 * task.points) - 1) / 1000
