"""The commands between the automatic scores and the final marks."""

from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

from grader.cli.app import CORES, CourseOption, Jobs, Name, app
from grader.cli.desk import Out, Pages, open_desk, say, track


@app.command()
def roster(
    context: typer.Context,
    name: Name,
    file: Annotated[Path, Argument(help="Moodle's worksheet, Canvas's gradebook, or your list.")],
    out: Out = None,
    course: CourseOption = None,
) -> None:
    """Record the students, their teams and the times at which they handed in."""
    from grader.classroom.roster import read_roster, store

    people = read_roster(file)
    with open_desk(context, name, out, course, create=True) as desk:
        store(desk.book, people)
        teams, times = {p.team for p in people if p.team}, sum(bool(p.submitted) for p in people)
        say([f"Read {len(people)} students, {len(teams)} teams and {times} times of submission."])
        if desk.book.records():
            desk.publish(CORES)


@app.command()
def markers(
    context: typer.Context,
    name: Name,
    names: Annotated[list[str], Argument(metavar="MARKER...", help="They share the class.")],
    out: Out = None,
    form: Annotated[Literal["xlsx", "csv"], Option("--format", help="Of the sheets.")] = "xlsx",
    unmarked: Annotated[bool, Option("--unmarked", help="Only what is left to mark.")] = False,
    course: CourseOption = None,
) -> None:
    """Make a folder and its zip for each marker: the reports, and a sheet to fill."""
    from grader.exports.markers import shares, write_folder
    from grader.pages.studies import prepared

    with open_desk(context, name, out, course) as desk:
        register = desk.register()
        dealt = shares(register, names, unmarked=unmarked)
        studies = prepared(register, CORES, track)
        for folder, marks in dealt.items():
            archive = write_folder(register, folder, marks, studies, desk.language, form)
            say([f"{archive}: {len(marks)} submissions."])


@app.command("import")
def import_marks(
    context: typer.Context,
    name: Name,
    sheets: Annotated[list[Path], Argument(metavar="SHEET...", help="xlsx, ods or CSV.")],
    out: Out = None,
    replace: Annotated[bool, Option("--replace", help="Prevail over earlier sheets.")] = False,
    course: CourseOption = None,
) -> None:
    """Merge markers' sheets into the gradebook."""
    from grader.classroom.by_hand import Import

    with open_desk(context, name, out, course) as desk:
        merged = Import(desk.assignment, desk.register().students, desk.book.by_hand())
        merged.merge(list(dict.fromkeys(sheets)), replace=replace)
        desk.book.set_by_hand(merged.entries)
        say([*merged.remarks, f"Imported {merged.count} marks and comments."])
        desk.publish(CORES)


@app.command()
def report(
    context: typer.Context,
    name: Name,
    out: Out = None,
    jobs: Jobs = CORES,
    pages: Pages = True,
    course: CourseOption = None,
) -> None:
    """Write the marks and the pages again, after a change of policy.toml. It grades nothing."""
    with open_desk(context, name, out, course) as desk:
        desk.publish(jobs, pages=pages).refuse_slips()
