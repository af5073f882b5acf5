"""One submission, graded again as it was recorded, or with a corrected file."""

from pathlib import Path, PurePosixPath

from grader.course import Assignment
from grader.errors import UnreadableError, UsageError
from grader.gradebook.store import Gradebook, Record
from grader.gradebook.updating import provenance_of
from grader.grading.batch import LocalGraders, Run, Script
from grader.intake import Contents, Submission, find_submissions, read_submission
from grader.results import SubmissionResult


def replayed(
    book: Gradebook,
    assignment: Assignment,
    record: Record,
    tasks: tuple[str, ...],
    corrected: Path | None,
    allow_unconfined: bool,
) -> tuple[SubmissionResult, list[str]]:
    """The row, and what has changed since the record was made."""
    made, private = record.provenance, (book.folder.resolve(),)
    run = Run(
        assignment, tasks, made.seed, made.follow_through, allow_unconfined, private, made.language
    )
    contents = book.contents(made.upload)
    if corrected:
        contents = _corrected(contents, corrected, record.result)
    elif not made.upload:
        raise UsageError(f"No file of {record.result.student} could be read: give one with --file.")
    submission = Submission(record.result.student, record.result.name, (), ())
    (row,) = LocalGraders(1)(run, iter([Script(submission, contents)]))
    return row, provenance_of(run).changes(made, shared=True)


def _corrected(stored: Contents, path: Path, recorded: SubmissionResult) -> Contents:
    """A lone file takes the place of its namesake, or else of the files that held the answers."""
    try:
        new = read_submission(find_submissions([path], single=True)[0])
    except UnreadableError as error:
        raise UsageError(str(error)) from error
    if len(new.files) != 1:
        return new
    ((name, content),) = new.files.items()
    answering = [task.file for task in recorded.tasks if task.file]
    namesakes = [n for n in [*answering, *stored.files] if PurePosixPath(n).name == name]
    if namesakes:
        return Contents(stored.files | {namesakes[0]: content}, stored.refused)
    folder = PurePosixPath(answering[0] if answering else "").parent
    kept = {
        n: c for n, c in stored.files.items() if n not in answering and not n.endswith(".ipynb")
    }
    return Contents(kept | {str(folder / name): content}, [])
