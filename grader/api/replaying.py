"""One submission, graded again as it was recorded, or with a corrected file."""

from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from msgspec.structs import replace

from grader.api import messages
from grader.api.records import Report
from grader.api.session import Session
from grader.core.errors import GraderError, UnreadableError, UsageError
from grader.core.grading.batch import LocalGraders, Upload
from grader.core.grading.provenance import provenance_of
from grader.core.grading.run import Run
from grader.core.intake import Contents, Submission, find_submissions, read_submission
from grader.core.results import SubmissionResult
from grader.features import challenge


def replay(
    session: Session, student: str, tasks: Iterable[str], file: Path | None, allow_unconfined: bool
) -> Report:
    book, assignment = session.book, session.assignment
    if assignment.id == challenge.ID:
        raise UsageError("A challenge has no code to run again: its marks come from predictions.")
    try:
        team = session.register().students.team(student)
    except LookupError as error:
        raise UsageError("In {folder}, {error}.", book.folder, error) from error
    if not (record := team.upload):
        raise UsageError("{team} handed in nothing.", team.label)
    made, contents = record.provenance, book.contents(record.provenance.upload)
    if file:
        contents = _corrected(contents, file, record.result)
    elif not made.upload:
        raise UsageError(
            "No file of {student} could be read: give one with --file.", record.result.student
        )
    rules = made.seed, made.follow_through, allow_unconfined, (book.folder.resolve(),)
    run = Run(assignment, assignment.chosen(tasks), *rules, session.language, hints=made.hints)
    submission = Submission(record.result.student, record.result.name, (), ())
    (row,) = LocalGraders(1)(run, iter([Upload(submission, contents)]))
    if row.status == "error":
        raise GraderError(row.reason)
    now = replace(provenance_of(run), language=made.language)  # which moves no score
    session.say(messages.replay(record, row, now.changes(made, shared=True)))
    return Report(tuple(session.said), {row.student: row.score})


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
