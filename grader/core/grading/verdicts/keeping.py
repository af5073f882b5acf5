"""A scorer that judges a task only if something has changed which could reach its verdict."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import cast

from grader.core.checks.suite import Suite
from grader.core.course import Task
from grader.core.grading.explaining import Code
from grader.core.grading.hints.code import Hint
from grader.core.grading.languages import interpreter_of
from grader.core.grading.provenance import digest
from grader.core.grading.run import Run
from grader.core.grading.runner import Attempt
from grader.core.grading.scoring import Scorer, Verdict
from grader.core.grading.verdicts.programs import files_digests, setup_digest, worker_digests
from grader.core.grading.verdicts.shelf import Kept, Shelf, shelf_of
from grader.core.grading.verdicts.tasks import task_digests
from grader.core.grading.verdicts.transcripts import Transcribed
from grader.core.loading.program import Program
from grader.core.results import TaskResult
from grader.core.sandbox.errors import Stopped
from grader.core.sandbox.worker import Setup, Worker, Workspace


def scorer_for(student: str, run: Run, work: Code, workspace: Workspace) -> Scorer:
    """Unconfined code could write to a shelf, so it is given none."""
    if run.shelves is None or not workspace.sandbox.confined:
        return Scorer(run, work, workspace)
    if not run.task_digests:
        run.task_digests.update(task_digests(run))
    if not run.task_digests:
        return Scorer(run, work, workspace)
    return KeepingScorer(run, work, workspace, shelf_of(run.shelves, student))


class KeepingScorer(Scorer):
    def __init__(self, run: Run, work: Code, workspace: Workspace, path: Path) -> None:
        super().__init__(run, work, workspace)
        self._path, self._shelf = path, Shelf.read(path)
        self._files = files_digests(workspace.files)
        interpreter = interpreter_of(workspace.files)
        self._digests = {task: digest(own, interpreter) for task, own in run.task_digests.items()}
        self._setups = Counter[str]()  # how many each task was judged on
        self._stops = 0

    def close(self) -> None:
        super().close()
        self._shelf.save(self._path)

    def _mark(self, suite: Suite) -> TaskResult:
        name, full_runs = suite.task.id, self._full_runs
        if (program := self._work.answers[name].program) is None:
            return super()._mark(suite)
        first = full_runs.first_setup(suite.task, program)
        of_the_slice, of_the_files, of_the_past = keys = self._keys(suite, first)
        if (kept := self._shelf.verdicts.pop(name, None)) and kept.key in keys:
            self._shelf.verdicts[name] = kept
            self._changes_an_argument |= {name} if kept.changes_an_argument else set()
            self.doubts |= {name: kept.doubt} if kept.doubt else {}
            full_runs.skip(kept.slow, kept.asked)
            return kept.result

        accidents, slow, count = self._accidents(), full_runs.slow, len(full_runs.asked)
        result = super()._mark(suite)
        if self._accidents() == accidents and not full_runs.too_tangled:
            asked = tuple(full_runs.asked[count:])
            is_flawless = all(check.status == "passed" for check in result.checks)
            if is_flawless and self._setups[name] == 1 and not first.program.is_full:
                key = of_the_slice
            else:  # the whole file was consulted, or its lines are quoted
                key = of_the_past if asked else of_the_files
            doubt, changes = self.doubts.get(name), name in self._changes_an_argument
            kept = Kept(key, result, doubt, changes, full_runs.slow - slow, asked)
            self._shelf.verdicts[name] = kept
        return result

    def _keys(self, suite: Suite, first: Setup) -> tuple[str, str, str]:
        """Each covers the one before. A verdict is kept under the first that covers its making."""
        name, digests, full_runs = suite.task.id, self._digests, self._full_runs
        answer, failed = self._work.answers[name], self._failed_prerequisites(suite.task)
        code = setup_digest(first, self._files)
        of_the_slice = digest(digests[name], code, failed, answer.file, answer.notes)
        changing = self._changes_an_argument & {*self._run.assignment.prerequisites(name)}
        left_out = sorted(map(repr, full_runs.slow)), full_runs.stalls, full_runs.too_tangled
        of_the_files = digest(of_the_slice, self._files, sorted(changing), left_out)
        past = [(digests[asked.task], asked.cases) for asked in full_runs.asked]
        return of_the_slice, of_the_files, digest(of_the_files, past)

    def _accidents(self) -> object:
        """A timeout or a crash may be the machine's doing, so no verdict that met one is kept."""
        return self._stops, self._full_runs.stops, self._full_runs.stalls

    def _judge(self, suite: Suite, setup: Setup) -> Verdict:
        self._setups[suite.task.id] += 1
        return super()._judge(suite, setup)

    @contextmanager
    def _attempt(self, suite: Suite, setup: Setup) -> Iterator[Attempt]:
        """A check may run out of time by itself, on the student's values."""
        with super()._attempt(suite, setup) as attempt:
            yield attempt
        self._stops += any(isinstance(case.problem, Stopped) for case in attempt.cases)

    @contextmanager
    def _worker(self, task: Task, setup: Setup) -> Iterator[Worker]:
        """A verdict is lost with any edit of its checks, and a failure with any of its file."""
        with super()._worker(task, setup) as worker:
            if task.is_exact or type(setup.program) is not Program or setup.program.is_full:
                yield worker
                return
            kept, stalls = self._shelf.transcripts, self._full_runs.stalls
            slot = f"{task.id} {bool(setup.put_right)} {bool(setup.given_copies)}"
            keys = partial(worker_digests, worker, setup, self._files)
            earlier = kept[slot][1] if slot in kept and kept[slot][0] in keys() else []
            transcribed = Transcribed(worker, earlier)
            yield cast(Worker, transcribed)
            if (lines := transcribed.lines) and stalls == self._full_runs.stalls:
                of_the_results, of_the_lines = keys()
                has_raised = any(line.has_raised for line in lines)
                kept[slot] = of_the_lines if has_raised else of_the_results, lines

    def _recall_hint(
        self, setup: Setup, facts: object, search: Callable[[], Hint | None]
    ) -> Hint | None:
        """A failure is judged again whenever its file changes, but the search costs far more."""
        name = setup.program.function
        key = digest(self._digests[name], setup_digest(setup, self._files), facts)
        if self._shelf.hints.get(name, ("",))[0] != key:
            self._shelf.hints[name] = key, search()
        return self._shelf.hints[name][1]
