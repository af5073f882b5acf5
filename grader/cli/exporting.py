"""The command that takes marks to a spreadsheet or a platform."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer
from typer import Option

from grader.cli.app import CORES, CourseOption, Lang, Name, app, open_assignment
from grader.cli.desk import Desk, Out, open_desk, say, track
from grader.errors import UsageError

if TYPE_CHECKING:
    from grader.classroom.marks import Register
    from grader.exports.filling import Export

Format = Literal["csv", "xlsx", "moodle", "moodle-feedback", "canvas", "gradescope"]
Exported = dict[str, dict[str, float | None]]  # by format, the latest last


@app.command()
def export(
    context: typer.Context,
    name: Name,
    form: Annotated[Format, Option("--format", help="gradescope makes an autograder.")],
    to: Annotated[Path, Option(help="The file to write.")],
    out: Out = None,
    worksheet: Annotated[
        Path | None, Option(help="Your download of Moodle's worksheet or Canvas's gradebook.")
    ] = None,
    auto_only: Annotated[
        bool, Option("--auto-only", help="The automatic part alone, scaled to the maximum.")
    ] = False,
    column: Annotated[str | None, Option(help="The assignment's title in Canvas.")] = None,
    course: CourseOption = None,
    lang: Lang = None,
) -> None:
    """Write the marks for a spreadsheet or a platform."""
    from grader.classroom.roster import read_roster, store
    from grader.exports import terminal
    from grader.exports.gradescope import autograder_zip
    from grader.gradebook.store import FILE
    from grader.pages.files import write

    if form == "gradescope":
        write(to, autograder_zip(*open_assignment(context, name, course, lang)))
        say([f"Wrote {to}. It holds the solutions."])
        return
    with open_desk(context, name, out, course, lang=lang) as desk:
        precious = [worksheet, desk.book.folder / FILE, desk.book.folder / "policy.toml"]
        if to.resolve() in [path.resolve() for path in precious if path]:
            raise UsageError(f"{to} would be overwritten: choose another file with --to.")
        if form == "moodle" and not worksheet:
            raise UsageError("Give --worksheet: Moodle only takes back its own grading worksheet.")
        with desk.book.transaction():
            if worksheet:
                store(desk.book, read_roster(worksheet))
            register = desk.register(auto_only=auto_only)
            register.refuse_slips()
            made = _made(desk, register, form, worksheet, column or name)
            write(to, made.content)
            earlier = desk.book.fact("exports", Exported) or {}
            last = earlier.pop(form, None) or next(reversed(earlier.values()), None)
            desk.book.set_fact("exports", earlier | {form: made.marks})
        say(terminal.exported(register, made, to, last))


def _made(
    desk: Desk, register: "Register", form: Format, worksheet: Path | None, title: str
) -> "Export":
    from grader.exports import canvas, moodle, table
    from grader.pages.studies import prepared

    if form == "moodle" and worksheet:
        return moodle.worksheet(register, moodle.read_worksheet(worksheet))
    if form == "moodle-feedback":
        return moodle.feedback_zip(register, prepared(register, CORES, track), desk.language)
    if form == "canvas" and worksheet:
        return canvas.filled_column(register, canvas.read_gradebook(worksheet), title)
    if form == "canvas":
        return canvas.new_column(register, title)
    return table.spreadsheet(register, is_xlsx=form == "xlsx")
