"""One submission's row: its status, its score and the flags for the instructor."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import PurePosixPath

from grader.grading.answerers import Workspace
from grader.grading.marking import Exam, Marking
from grader.intake import Contents, Submission
from grader.loading.work import Work
from grader.results import SubmissionResult
from grader.sandbox.interface import Sandbox

MATLAB = {".m", ".mlx"}
MOST_REASONS = 10


def grade_contents(
    submission: Submission, contents: Contents, exam: Exam, sandbox: Sandbox, tasks: Sequence[str]
) -> SubmissionResult:
    files, work = contents.files, Work(contents.files, list(exam.suites))
    unread = [*work.unreadable, *contents.refused][:MOST_REASONS]
    has_matlab = any(PurePosixPath(name).suffix.lower() in MATLAB for name in files)
    row = partial(
        SubmissionResult,
        student=submission.student,
        name=submission.name,
        max_score=exam.assignment.points(tasks),
        flags=(*submission.flags, *_flags(work, files, unread, has_matlab)),
        files=tuple(sorted(files)),
    )
    if not work.answers_a_task:
        if unread:
            return row(status="unreadable", reason=" ".join(unread))
        if has_matlab:
            return row(status="empty", reason="The work is in Matlab, which is marked by hand.")
        if not work.has_code:
            reason = "There is no Python code." if files else "Nothing was handed in."
            return row(status="empty", reason=reason)

    marking = Marking(exam, work, Workspace(sandbox, files))
    results = tuple(map(marking.result, tasks))
    score = round(sum(result.score for result in results), 6)
    return row(status="graded", score=score, confined=sandbox.confined, tasks=results)


def _flags(
    work: Work, files: Mapping[str, bytes], unread: Sequence[str], has_matlab: bool
) -> Iterator[str]:
    if has_matlab:
        yield "There is Matlab code: mark it by hand."
    elif not work.answers_a_task and not unread and any(map(bytes.strip, files.values())):
        what = "No task is answered under its name" if work.has_code else "There is no code"
        yield f"{what}: look at the files and mark by hand."
    if work.answers_a_task:
        yield from (f"A file was set aside: {reason}" for reason in unread)
    for (used, other), tasks in work.rivals().items():
        yield f"Two files answer {', '.join(tasks)}: {used} counted, and {other} did not."
