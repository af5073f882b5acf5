"""Check a saved file, read as `grade` will read it."""

import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from functools import cache
from pathlib import Path

from grader.core.errors import UnreadableError
from grader.core.feedback.report import common_causes, read_from, task_report
from grader.core.feedback.text import out_of, plain
from grader.core.grading.run import Run
from grader.core.grading.submission import grade_contents, ungraded
from grader.core.intake import find_submissions, read_submission
from grader.core.language import tr
from grader.core.results import SubmissionResult, TaskResult
from grader.features.practice.public_checks import practice_sandbox

WATCH_SECONDS = 0.3
CODE = (".py", ".ipynb", ".m", ".mlx")

Say = Callable[[str], None]


def check_file(run: Run, path: Path, tasks: Sequence[str], say: Say) -> SubmissionResult:
    """Each task is told as soon as it is checked."""

    def tell(task: TaskResult) -> None:
        if task.status != "missing" or task.notes:
            say(task_report(task, _keep_call, first_failure_only=True))

    (submission,) = find_submissions([path], single=True)
    try:
        contents = read_submission(submission)
        with closing(practice_sandbox(run, contents.files)) as sandbox:
            row = grade_contents(submission, contents, run, sandbox, tasks, tell)
    except UnreadableError as error:
        return ungraded(run, submission, error)
    if row.score is not None:
        say(plain("\n".join(_summary(row, row.score))))
    return row


def saves(path: Path) -> Iterator[None]:
    """Yield at once, and then each time that the code under `path` has changed."""
    seen = None
    while True:
        with suppress(OSError):  # an editor may remove the file before it writes it again
            files = [f for f in path.rglob("*") if f.suffix in CODE] if path.is_dir() else [path]
            if (state := [(file, file.stat().st_mtime_ns) for file in files]) != seen:
                seen = state
                yield
        time.sleep(WATCH_SECONDS)


def _summary(row: SubmissionResult, score: float) -> Iterator[str]:
    yield from common_causes(row)
    yield from read_from(row)
    if missing := [task.id for task in row.tasks if task.status == "missing"]:
        yield tr("Still to write: {tasks}.", ", ".join(missing))
    undecided = sum(
        task.max_score for task in row.tasks if task.is_undecided or task.status == "manual"
    )
    yield tr("Public checks: {score}.", out_of(score - undecided, row.max_score - undecided))
    yield tr("This is an estimate: grading adds hidden checks, on other inputs.")


def _keep_call(name: str, code: str) -> str:
    (path := _calls_folder() / name).write_text(code, "utf-8")
    return str(path)


@cache
def _calls_folder() -> Path:
    return Path(tempfile.mkdtemp(prefix="failing-calls-"))
