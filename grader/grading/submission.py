"""One submission's row: its status, its score and the flags for the instructor."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import PurePosixPath

from grader.grading.answerers import Workspace
from grader.grading.exam import Exam
from grader.grading.marking import Marking
from grader.intake import Contents, Submission
from grader.language import tr
from grader.loading.work import Work
from grader.results import SubmissionResult, SubmissionStatus, TaskResult
from grader.sandbox.interface import Sandbox

MATLAB = {".m", ".mlx"}
MOST_REASONS = 10


def ungraded(
    submission: Submission, max_score: float, status: SubmissionStatus, reason: str
) -> SubmissionResult:
    return SubmissionResult(
        student=submission.student,
        name=submission.name,
        status=status,
        max_score=max_score,
        reason=reason,
        flags=submission.flags,
    )


def grade_contents(
    submission: Submission,
    contents: Contents,
    exam: Exam,
    sandbox: Sandbox,
    tasks: Sequence[str],
    on_result: Callable[[TaskResult], None] = lambda result: None,
) -> SubmissionResult:
    files, work = contents.files, Work(contents.files, list(exam.suites))
    row = partial(
        SubmissionResult,
        student=submission.student,
        name=submission.name,
        max_score=exam.assignment.points(tasks),
        flags=(*submission.flags, *_flags(work, contents)),
        files=tuple(sorted(files)),
    )
    if obstacle := _obstacle(work, contents):
        return row(status=obstacle[0], reason=obstacle[1])

    marking = Marking(exam, work, Workspace(sandbox, files))
    for task in tasks:
        on_result(marking.result(task))
    results = tuple(map(marking.result, tasks))
    score = round(sum(result.score for result in results), 6)
    return row(status="graded", score=score, confined=sandbox.confined, tasks=results)


def _obstacle(work: Work, contents: Contents) -> tuple[SubmissionStatus, str] | None:
    if work.answers_a_task:
        return None
    if reasons := _unread(work, contents):
        return "unreadable", " ".join(reasons)
    if _has_matlab(contents):
        return "empty", tr("The work is in Matlab, which is marked by hand.")
    if not contents.files:
        return "empty", tr("Nothing was handed in.")
    return None if work.has_code else ("empty", tr("There is no Python code."))


def _unread(work: Work, contents: Contents) -> list[str]:
    return [*work.unreadable, *contents.refused][:MOST_REASONS]


def _has_matlab(contents: Contents) -> bool:
    return any(PurePosixPath(name).suffix.lower() in MATLAB for name in contents.files)


def _flags(work: Work, contents: Contents) -> Iterator[str]:
    reasons, is_blank = _unread(work, contents), not any(map(bytes.strip, contents.files.values()))
    if _has_matlab(contents):
        yield "There is Matlab code: mark it by hand."
    elif not work.answers_a_task and not reasons and not is_blank:
        what = "No task is answered under its name" if work.has_code else "There is no code"
        yield f"{what}: look at the files and mark by hand."
    if work.answers_a_task:
        yield from (f"A file was set aside: {reason}" for reason in reasons)
    for (used, other), tasks in work.rivals().items():
        yield f"Two files answer {', '.join(tasks)}: {used} counted, and {other} did not."
