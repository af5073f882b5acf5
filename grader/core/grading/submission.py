"""One submission's row: its status, its score and the flags for the instructor."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import partial

from msgspec.structs import replace

from grader.core.errors import UnreadableError
from grader.core.grading.common_causes import common_causes
from grader.core.grading.languages import work_of, workspace_of
from grader.core.grading.run import Run
from grader.core.grading.scoring import Scorer
from grader.core.grading.verdicts.keeping import scorer_for
from grader.core.intake import Contents, Submission
from grader.core.language import tr
from grader.core.loading.work import Work
from grader.core.matlab.reading import is_matlab
from grader.core.results import SubmissionResult, SubmissionStatus, TaskResult
from grader.core.sandbox.interface import Sandbox

MOST_REASONS = 10


def ungraded(run: Run, submission: Submission, error: BaseException) -> SubmissionResult:
    is_unreadable = isinstance(error, UnreadableError)
    failure = tr("The grader failed: {error!s:.500}.", error)
    return SubmissionResult(
        student=submission.student,
        name=submission.name,
        status="unreadable" if is_unreadable else "error",
        max_score=run.assignment.points(run.tasks),
        reason=str(error) if is_unreadable else failure,
        flags=tuple(map(tr, submission.flags)),
    )


def grade_contents(
    submission: Submission,
    contents: Contents,
    run: Run,
    sandbox: Sandbox,
    tasks: Sequence[str],
    on_result: Callable[[TaskResult], None] = lambda result: None,
) -> SubmissionResult:
    files, work = contents.files, work_of(run, contents.files)
    flags = (*map(tr, submission.flags), *_flags(work, contents))
    row = partial(
        SubmissionResult,
        student=submission.student,
        name=submission.name,
        max_score=run.assignment.points(tasks),
        flags=flags,
        files=tuple(sorted(files)),
    )
    if found := obstacle(work, contents):
        return row(status=found[0], reason=found[1])

    workspace = workspace_of(run, sandbox, files)
    with closing(scorer_for(submission.student, run, work, workspace)) as scorer:
        for task in tasks:
            on_result(scorer.result(task))
    results = {task: scorer.result(task) for task in tasks}
    notes = []
    for sharing, note in common_causes(work, list(results.values())):
        notes.append(note)
        results |= {t: replace(results[t], notes=(note, *results[t].notes)) for t in sharing}
    failed = (id for id, task in results.items() if task.status in ("partial", "failed"))
    notes += dict.fromkeys(filter(None, (work.answers[id].footnote for id in failed)))
    return row(
        status="graded",
        score=round(sum(result.score for result in results.values()), 6),
        confined=sandbox.confined,
        flags=(*flags, *_doubts(scorer, results), *_for_markers(results)),
        notes=tuple(notes),
        tasks=tuple(results.values()),
    )


def _doubts(scorer: Scorer, results: dict[str, TaskResult]) -> Iterator[str]:
    by_cause = defaultdict(list)
    for task, cause in scorer.doubts.items():
        if task in results:
            by_cause[cause].append(task)
    for cause, tasks in by_cause.items():
        yield tr(
            "{tasks:list} may be right on the student's machine: check by hand. {cause}",
            tasks,
            cause,
        )


def _for_markers(results: dict[str, TaskResult]) -> Iterator[str]:
    if tasks := [id for id, task in results.items() if task.status == "manual" and task.max_score]:
        yield tr("{tasks:list} could not be graded here: mark by hand.", tasks)


def obstacle(work: Work, contents: Contents) -> tuple[SubmissionStatus, str] | None:
    causes = {answer.by_hand for answer in work.answers.values() if answer.file}
    if causes and all(causes):
        return "unreadable", " ".join(sorted(causes))
    if work.answers_a_task:
        return None
    if reasons := _unread(work, contents):
        return "unreadable", " ".join(reasons)
    if _has_matlab(contents):
        return "empty", tr(
            "The work is in Matlab, and no function has the name of a task: it is marked by hand."
        )
    if not contents.files:
        return "empty", tr("Nothing was handed in.")
    return None if work.has_code else ("empty", tr("There is no Python code."))


def _unread(work: Work, contents: Contents) -> list[str]:
    return [*work.unreadable, *contents.refused][:MOST_REASONS]


def _has_matlab(contents: Contents) -> bool:
    return any(map(is_matlab, contents.files))


def _flags(work: Work, contents: Contents) -> Iterator[str]:
    reasons, is_blank = _unread(work, contents), not any(map(bytes.strip, contents.files.values()))
    if _has_matlab(contents) and not work.answers_a_task:
        yield tr("There is Matlab code: mark it by hand.")
    elif not work.answers_a_task and not reasons and not is_blank:
        what = tr("No task is answered under its name") if work.has_code else tr("There is no code")
        yield tr("{what}: look at the files and mark by hand.", what)
    if work.answers_a_task:
        yield from (tr("A file was set aside: {reason}", reason) for reason in reasons)
    for task, answer in work.answers.items():
        if answer.misplaced:
            yield tr(
                "{task} is missing, and may be what is at {misplaced}: check by hand.",
                task,
                answer.misplaced,
            )
    for (used, other), tasks in work.rivals().items():
        yield tr(
            "Two files answer {tasks:list}: {used} counted, and {other} did not.",
            tasks,
            used,
            other,
        )
