"""The command that takes marks to a spreadsheet or a platform."""

from pathlib import Path
from typing import Annotated, Any, Literal, cast

import typer
from typer import Argument, Option

from grader.cli.app import app
from grader.cli.gradebook import IsTerm, Out, gradebook, term
from grader.core.errors import UsageError

Format = Literal["csv", "xlsx", "moodle", "moodle-feedback", "canvas", "gradescope"]


@app.command()
def export(
    context: typer.Context,
    name: Annotated[
        str | None, Argument(metavar="[ASSIGNMENT]", help="Left out with --term.")
    ] = None,
    form: Annotated[
        Format | None, Option("--format", help="gradescope makes an autograder.")
    ] = None,
    to: Annotated[Path | None, Option(help="The file to write.")] = None,
    out: Out = None,
    is_term: IsTerm = False,
    worksheet: Annotated[
        Path | None, Option(help="Your download of Moodle's worksheet or Canvas's gradebook.")
    ] = None,
    auto_only: Annotated[
        bool, Option("--auto-only", help="The automatic part alone, scaled to the maximum.")
    ] = False,
    column: Annotated[str | None, Option(help="The assignment's title in Canvas.")] = None,
    per_member: Annotated[
        bool, Option("--per-member", help="Moodle's feedback by student, even for groups.")
    ] = False,
) -> None:
    """Write the marks for a spreadsheet or a platform."""
    if is_term:
        if name or worksheet or auto_only or column or per_member:
            raise UsageError(
                "--term takes no assignment, and no option but --format, --to and --out."
            )
        typer.echo("\n".join(term(context, out).export(cast(Any, form), to).messages))
        return
    if not (name and form and to):
        raise UsageError("Give an assignment with --format and --to, or else --term.")
    gradebook(context, name, out).export(
        form, to, worksheet=worksheet, auto_only=auto_only, column=column, per_member=per_member
    )
