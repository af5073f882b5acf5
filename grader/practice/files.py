"""Check a saved file, read as `grade` will read it."""

import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from functools import cache
from pathlib import Path

from grader.errors import UnreadableError
from grader.grading.exam import Exam
from grader.grading.submission import grade_contents, ungraded
from grader.intake import find_submissions, read_submission
from grader.language import tr
from grader.practice.exams import practice_sandbox
from grader.reports.feedback import read_from, task_report
from grader.reports.text import out_of, plain
from grader.results import SubmissionResult, TaskResult

WATCH_SECONDS = 0.3

Say = Callable[[str], None]


def check_file(exam: Exam, path: Path, tasks: Sequence[str], say: Say) -> SubmissionResult:
    """Each task is told as soon as it is checked."""

    def tell(task: TaskResult) -> None:
        if task.status != "missing" or task.notes:
            say(task_report(task, _keep_call, first_failure_only=True))

    (submission,) = find_submissions([path], single=True)
    try:
        contents = read_submission(submission)
        with closing(practice_sandbox(exam.assignment)) as sandbox:
            row = grade_contents(submission, contents, exam, sandbox, tasks, tell)
    except UnreadableError as error:
        return ungraded(submission, exam.assignment.points(tasks), "unreadable", str(error))
    if row.score is not None:
        say(plain("\n".join(_summary(row, row.score))))
    return row


def saves(path: Path) -> Iterator[None]:
    """Yield at once, and then each time that the code under `path` has changed."""
    seen = None
    while True:
        with suppress(OSError):  # an editor may remove the file before it writes it again
            files = [*path.rglob("*.py"), *path.rglob("*.ipynb")] if path.is_dir() else [path]
            if (state := [(file, file.stat().st_mtime_ns) for file in files]) != seen:
                seen = state
                yield
        time.sleep(WATCH_SECONDS)


def _summary(row: SubmissionResult, score: float) -> Iterator[str]:
    yield from read_from(row)
    if missing := [task.id for task in row.tasks if task.status == "missing"]:
        yield tr("Still to write: {tasks}.", tasks=", ".join(missing))
    yield tr("Public checks: {score}.", score=out_of(score, row.max_score))
    yield tr("This is an estimate: grading adds hidden checks, on other inputs.")


def _keep_call(name: str, code: str) -> str:
    (path := _calls_folder() / name).write_text(code, "utf-8")
    return str(path)


@cache
def _calls_folder() -> Path:
    return Path(tempfile.mkdtemp(prefix="failing-calls-"))
