"""`pytest --submission FILE`: each check is a test, with the verdict that `grade` gives it."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

import pytest
from msgspec.structs import replace

from grader.core.checks.declaring import Check
from grader.core.checks.suite import declared
from grader.core.course import Assignment, assignment_of
from grader.core.errors import GraderError, UnreadableError, UsageError
from grader.core.feedback.report import task_report
from grader.core.feedback.text import out_of
from grader.core.grading.languages import work_of, workspace_of
from grader.core.grading.run import Run
from grader.core.grading.scoring import Scorer
from grader.core.grading.submission import obstacle
from grader.core.grading.validating import validate
from grader.core.intake import find_submissions, read_submission
from grader.core.language import about, default_language, speaking, tr
from grader.core.results import TaskResult


class Submission:
    """A task is graded when the first of its checks is asked for."""

    def __init__(self, config: pytest.Config) -> None:
        self._option, self._resources = config.option, ExitStack()
        self._path = config.invocation_params.dir / config.option.submission
        self._scorers: dict[Assignment, Scorer] = {}
        self._results: dict[Assignment, dict[str, TaskResult]] = {}
        config.add_cleanup(self._resources.close)
        if getattr(config.option, "numprocesses", None):
            with speaking(default_language()):
                refusal = tr("--submission adds up one score, so it cannot be used with -n.")
            raise pytest.UsageError(refusal)

    def collector(self, parent: pytest.Collector, path: Path) -> pytest.File:
        return Checks.from_parent(parent, path=path, submission=self)

    def pytest_runtestloop(self, session: pytest.Session) -> None:
        wanted: dict[Assignment, dict[str, None]] = {}
        for item in (item for item in session.items if isinstance(item, CheckItem)):
            wanted.setdefault(item.assignment, {})[item.check.task] = None
        for assignment, tasks in () if self._option.collectonly else wanted.items():
            with _stopping(assignment):
                self._scorers[assignment] = self._scorer(assignment, tuple(tasks))

    def result(self, assignment: Assignment, task: str) -> TaskResult:
        with _stopping(assignment):
            result = self._scorers[assignment].result(task)
        return self._results.setdefault(assignment, {}).setdefault(task, result)

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        for assignment, results in self._results.items():
            with speaking(assignment.language):
                score = out_of(sum(r.score for r in results.values()), assignment.points(results))
                done, total = len(results), len(assignment.tasks)
                some = tr(", on {done} of its {total} tasks", done, total)
                terminalreporter.section(about(assignment.id, self._path.name))
                terminalreporter.line(tr("Score: {score}", score) + some * (done < total))
                for task, doubt in self._scorers[assignment].doubts.items():
                    terminalreporter.line(about(task, doubt))

    def _scorer(self, assignment: Assignment, tasks: tuple[str, ...]) -> Scorer:
        contents = read_submission(find_submissions([self._path], single=True)[0])
        seed, is_allowed = self._option.bank_seed, self._option.allow_unconfined
        run = Run(assignment, tasks, seed, follow_through=True, allow_unconfined=is_allowed)
        if found := obstacle(work := work_of(run, contents.files), contents):
            raise UnreadableError(found[1])
        validate(run := run.loaded())
        sandbox = self._resources.enter_context(closing(run.sandbox(preload=False)))
        scorer = Scorer(run, work, workspace_of(run, sandbox, contents.files))
        return self._resources.enter_context(closing(scorer))


class Checks(pytest.File):
    def __init__(self, *, submission: Submission, **node: Any) -> None:
        super().__init__(**node)
        self.submission = submission

    def collect(self) -> Iterator["CheckItem"]:
        assignment = assignment_of(self.path)
        for check in declared(assignment, self.path.stem, "check"):
            name = f"{check.test.__name__}[{check.task}]"  # so that -k finds a task
            yield CheckItem.from_parent(self, name=name, assignment=assignment, check=check)


class CheckItem(pytest.Item):
    parent: Checks

    def __init__(self, *, assignment: Assignment, check: Check, **node: Any) -> None:
        super().__init__(**node)
        self.assignment, self.check = assignment, check

    def runtest(self) -> None:
        task = self.parent.submission.result(self.assignment, self.check.task)
        (own,) = (check for check in task.checks if check.id == self.check.id)
        with _stopping(self.assignment):
            if task.status == "manual":
                pytest.skip(task.notes[0])
            if own.status == "skipped" and task.status != "missing":
                pytest.skip(tr("an earlier check ended the task"))
            if own.status != "passed":
                pytest.fail(task_report(replace(task, checks=(own,)), None), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.check.test.__code__.co_firstlineno - 1, self.name


@contextmanager
def _stopping(assignment: Assignment) -> Iterator[None]:
    """Work that cannot be graded has failed no check."""
    try:
        with speaking(assignment.language, assignment.folder):
            yield
    except (UsageError, UnreadableError) as error:
        pytest.exit(str(error), pytest.ExitCode.USAGE_ERROR)
    except GraderError as error:
        pytest.exit(str(error), pytest.ExitCode.INTERNAL_ERROR)
