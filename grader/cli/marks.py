"""The commands between the automatic scores and the final marks."""

from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

from grader.cli.app import CORES, Jobs, Name, app
from grader.cli.gradebook import IsTerm, Out, Pages, gradebook, term
from grader.core.errors import UsageError


@app.command()
def roster(
    context: typer.Context,
    name: Annotated[str, Argument(metavar="[ASSIGNMENT]", help="Left out with --term.")],
    file: Annotated[
        Path | None,
        Argument(metavar="FILE", help="Moodle's worksheet, Canvas's gradebook, or your list."),
    ] = None,
    out: Out = None,
    is_term: IsTerm = False,
) -> None:
    """Record the students, their teams and the times at which they handed in."""
    if is_term == bool(file):
        raise UsageError("Give an assignment and a file, or --term and a file.")
    if file:
        gradebook(context, name, out).roster(file)
    else:
        typer.echo("\n".join(term(context, out).roster(name).messages))


@app.command()
def markers(
    context: typer.Context,
    name: Name,
    names: Annotated[list[str], Argument(metavar="MARKER...", help="They share the class.")],
    out: Out = None,
    form: Annotated[Literal["xlsx", "csv"], Option("--format", help="Of the sheets.")] = "xlsx",
    unmarked: Annotated[bool, Option("--unmarked", help="Only what is left to mark.")] = False,
) -> None:
    """Make a folder and its zip for each marker: the reports, and a sheet to fill."""
    gradebook(context, name, out).markers(*names, format=form, unmarked=unmarked)


@app.command("import")
def import_marks(
    context: typer.Context,
    name: Name,
    sheets: Annotated[list[Path], Argument(metavar="SHEET...", help="xlsx, ods or CSV.")],
    out: Out = None,
    replace: Annotated[bool, Option("--replace", help="Prevail over earlier sheets.")] = False,
    confirm: Annotated[
        bool, Option("--confirm", help="Marks given to earlier files hold for the new ones.")
    ] = False,
) -> None:
    """Merge markers' sheets into the gradebook."""
    gradebook(context, name, out).import_sheets(*sheets, replace=replace, confirm=confirm)


@app.command()
def report(
    context: typer.Context, name: Name, out: Out = None, jobs: Jobs = CORES, pages: Pages = True
) -> None:
    """Write the marks and the pages again, after a change of policy.toml. It grades nothing."""
    gradebook(context, name, out).report(pages=pages, jobs=jobs)
