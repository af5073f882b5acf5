"""Marks for a spreadsheet or a platform."""

from contextlib import nullcontext
from pathlib import Path
from typing import Literal, NamedTuple, get_args

from grader.api import messages
from grader.api.records import Report
from grader.api.session import Session, Target, begin, open_session
from grader.core.errors import UsageError
from grader.core.files import write
from grader.core.language import tr
from grader.features.exports import canvas, moodle, table
from grader.features.exports.filling import Export
from grader.features.exports.gradescope.packing import autograder
from grader.marks.classroom import policy, roster
from grader.marks.classroom.marks import Register
from grader.marks.gradebook.safety import COPY
from grader.marks.gradebook.store import FILE

Format = Literal["csv", "xlsx", "moodle", "moodle-feedback", "canvas", "gradescope"]
Exported = dict[str, dict[str, float | None]]  # by format, the latest last


class Options(NamedTuple):
    form: Format
    worksheet: Path | None
    auto_only: bool
    column: str | None
    per_member: bool


def export(target: Target, to: Path, options: Options) -> Report:
    form, worksheet = options.form, options.worksheet
    with (begin if form == "gradescope" else open_session)(target) as session:
        if form not in get_args(Format):
            raise UsageError("The formats are {format:list}, not {form!r}.", get_args(Format), form)
        if form == "gradescope":
            made = autograder(session.assignment, session.language)
            write(to, made.content)
            session.say([tr("Wrote {to}. It holds the solutions.", to), *made.advice])
            return session.report()
        book = session.book
        precious = [worksheet, *(book.folder / own for own in (FILE, COPY, policy.FILE))]
        precious += [Path(entry.sheet) for entry in book.by_hand()]
        if to.resolve() in [path.resolve() for path in precious if path]:
            raise UsageError("{to} would be overwritten: choose another file with --to.", to)
        if form == "moodle" and not worksheet:
            raise UsageError("Give --worksheet: Moodle only takes back its own grading worksheet.")
        if book.is_read_only:
            book.work_on_a_copy()
        with book.transaction() if worksheet else nullcontext():  # markers wait for it
            if worksheet:
                roster.store(book, roster.read_roster(worksheet))
            (register := session.register(auto_only=options.auto_only)).refuse_slips()
            write(to, (made := _made(session, register, options)).content)
            earlier = book.fact("exports", Exported) or {}
            last = earlier.pop(form, None) or next(reversed(earlier.values()), None)
            book.set_fact("exports", earlier | {form: made.marks})
        session.say(messages.exported(register, made, to, last))
        return session.report()


def _made(session: Session, register: Register, options: Options) -> Export:
    form, worksheet, title = options.form, options.worksheet, options.column or session.target.name
    if form == "moodle" and worksheet:
        return moodle.worksheet(register, moodle.read_worksheet(worksheet))
    if form == "moodle-feedback":
        cache = session.rendered(register)
        return moodle.feedback_zip(register, cache, session.language, per_member=options.per_member)
    if form == "canvas" and worksheet:
        return canvas.filled_column(register, canvas.read_gradebook(worksheet), title)
    if form == "canvas":
        return canvas.new_column(register, title)
    return table.spreadsheet(register, is_xlsx=form == "xlsx")
