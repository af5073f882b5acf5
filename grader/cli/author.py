"""The commands of whoever writes an assignment."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from grader.cli.app import (
    CORES,
    CourseOption,
    Jobs,
    Lang,
    Name,
    Names,
    Tasks,
    app,
    chosen_tasks,
    open_assignment,
    open_course,
)
from grader.course import Assignment

CheckOnly = Annotated[bool, Option("--check", help="Write nothing; exit 1 if there is work to do.")]


@app.command()
def new(context: typer.Context, name: Name, course: CourseOption = None) -> None:
    """Write a small working assignment, to edit, in the folder of --course or in this one."""
    from grader.authoring.scaffold import write_assignment

    root = course or context.obj.course or Path()
    for path in write_assignment(root, name):
        typer.echo(f"Wrote {path}.")
    typer.echo(f"Edit them, then try them with: grader audit {name} --course {root}")


@app.command()
def kit(
    context: typer.Context,
    name: Name,
    out: Annotated[Path, Option(help="Where to write the folder and its zip.")] = Path("kits"),
    solved: Annotated[
        bool, Option("--solved", help="With the solutions: not to hand out.")
    ] = False,
    course: CourseOption = None,
    lang: Lang = None,
) -> None:
    """Build what students are handed."""
    from grader.authoring.kit import write_kit

    assignment, language = open_assignment(context, name, course, lang)
    archive = write_kit(assignment, language, out, solved=solved)
    typer.echo(f"Wrote {archive.with_suffix('')} and {archive}.")
    if solved:
        typer.echo("Its notebook holds the solutions: do not hand it out.")


@app.command()
def audit(
    context: typer.Context,
    names: Names = None,
    seeds: Annotated[int, Option(min=1, help="How many seeds to try.")] = 3,
    seed: Annotated[int, Option(help="The first of them.")] = 0,
    task: Tasks = None,
    jobs: Jobs = CORES,
    course: CourseOption = None,
) -> None:
    """Test the checks themselves, on right answers and on wrong ones. Exit 0 if they hold."""
    from grader.authoring.audit import audit_seeds, summary

    holds = True
    for assignment in _assignments(context, course, names):
        tasks = chosen_tasks(assignment, task)
        findings = audit_seeds(assignment, tasks, range(seed, seed + seeds), jobs)
        typer.echo("\n".join(summary(assignment, findings)))
        holds &= not any(finding.faults for finding in findings)
    raise typer.Exit(0 if holds else 1)


@app.command()
def templates(
    context: typer.Context,
    names: Names = None,
    check: CheckOnly = False,
    course: CourseOption = None,
) -> None:
    """Make student_template/ from the statements and the references."""
    from grader.authoring.templates import templates_of

    wanted = {
        p: t for a in _assignments(context, course, names) for p, t in templates_of(a).items()
    }
    raise typer.Exit(1 if _update(wanted, check, "templates") and check else 0)


@app.command()
def translations(
    context: typer.Context,
    names: Names = None,
    check: CheckOnly = False,
    course: CourseOption = None,
) -> None:
    """Bring each fr.po up to date with the messages. Exit 1 while any lacks its translation."""
    from grader.authoring.translations import catalogues

    found = catalogues(_assignments(context, course, names), with_engine=not names)
    is_stale = _update({c.path: c.text() for c in found}, check, "translations") and check
    faults = [f"{catalogue.path}: {fault}" for catalogue in found for fault in catalogue.faults()]
    typer.echo("\n".join(faults), nl=bool(faults))
    raise typer.Exit(1 if is_stale or faults else 0)


def _assignments(
    context: typer.Context, course: Path | None, names: list[str] | None
) -> list[Assignment]:
    found = open_course(context, course)
    return list(map(found.assignment, names or found.ids))


def _update(wanted: Mapping[Path, str], check_only: bool, command: str) -> bool:
    """Whether any file was out of date."""
    stale = [p for p, text in wanted.items() if not p.is_file() or p.read_text("utf-8") != text]
    for path in stale:
        if check_only:
            typer.echo(f"{path} is out of date: run `grader {command}`.")
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(wanted[path], "utf-8", newline="\n")
            typer.echo(f"Wrote {path}.")
    return bool(stale)
