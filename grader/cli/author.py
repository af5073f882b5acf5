"""The commands of whoever writes an assignment."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from grader.cli.app import CORES, Jobs, Name, Names, Tasks, app, open_assignment, tell
from grader.core import opening
from grader.core.course import Assignment, Course
from grader.core.files import write
from grader.core.language import about, speaking

CheckOnly = Annotated[bool, Option("--check", help="Write nothing; exit 1 if there is work to do.")]


@app.command()
def new(
    context: typer.Context,
    name: Annotated[str, Argument(metavar="ASSIGNMENT", help="Its id, such as td8.")],
    notebook: Annotated[bool, Option("--notebook", help="As one notebook.")] = False,
) -> None:
    """Write a small working assignment, to edit, in the folder of --course or in this one."""
    from grader.features.authoring.scaffold import write_assignment, write_notebook

    root = context.obj.course or Path()
    if notebook:
        tell("Wrote {path}.", path := write_notebook(root, name))
        tell("Edit it in Jupyter, then try it with: grader audit {path}", path)
        return
    for path in write_assignment(root, name):
        tell("Wrote {path}.", path)
    tell("Edit them, then try them with: grader audit {name} --course {root}", name, root)


@app.command()
def kit(
    context: typer.Context,
    name: Name,
    out: Annotated[Path, Option(help="Where to write the folder and its zip.")] = Path("kits"),
    solved: Annotated[
        bool, Option("--solved", help="With the solutions: not to hand out.")
    ] = False,
    matlab: Annotated[bool, Option("--matlab", help="For students who work in Matlab.")] = False,
) -> None:
    """Build what students are handed."""
    from grader.features.authoring.kit import write_kit

    assignment, _ = open_assignment(context, name)
    with speaking(language := context.obj.lang or assignment.languages[0], assignment.folder):
        archive = write_kit(assignment, language, out, solved=solved, in_matlab=matlab)
    tell("Wrote {folder} and {archive}.", archive.with_suffix(""), archive)
    if solved:
        tell("Its notebook holds the solutions: do not hand it out.")


@app.command()
def audit(
    context: typer.Context,
    names: Names = None,
    seeds: Annotated[int, Option(min=1, help="How many seeds to try.")] = 3,
    seed: Annotated[int, Option(help="The first of them.")] = 0,
    task: Tasks = None,
    jobs: Jobs = CORES,
    mutants: Annotated[
        bool,
        Option(
            "--mutants",
            help="Instead, edit the right answers, and list the edits that get full marks.",
        ),
    ] = False,
    matlab: Annotated[bool, Option("--matlab", help="Only the answers in Matlab.")] = False,
) -> None:
    """Test the checks themselves, on right answers and on wrong ones. Exit 0 if they hold."""
    from grader.features.authoring import mutants as edits
    from grader.features.authoring.audit import audit_seeds, summary

    holds = True
    for assignment in _assignments(context, names):
        tasks = assignment.chosen(task)
        language = context.obj.lang or assignment.language
        if mutants:
            tallies = edits.audit_mutants(assignment, tasks, seed, jobs, language)
            typer.echo("\n".join(edits.summary(assignment, tallies)))
            holds &= not any(tally.survivors for tally in tallies)
            continue
        tried = range(seed, seed + seeds)
        findings = audit_seeds(assignment, tasks, tried, jobs, language, matlab)
        typer.echo("\n".join(summary(assignment, findings)))
        holds &= not any(finding.faults for finding in findings)
    raise typer.Exit(0 if holds else 1)


@app.command()
def templates(context: typer.Context, names: Names = None, check: CheckOnly = False) -> None:
    """Make student_template/ from the statements and the references."""
    from grader.features.authoring.templates import templates_of

    wanted = {p: t for a in _assignments(context, names) for p, t in templates_of(a).items()}
    raise typer.Exit(1 if _update(wanted, check, "templates") and check else 0)


@app.command()
def translations(context: typer.Context, names: Names = None, check: CheckOnly = False) -> None:
    """Bring each fr.po up to date with the messages. Exit 1 while any lacks its translation."""
    from grader.features.authoring.translations import catalogues

    found = catalogues(_assignments(context, names), with_engine=not names)
    is_stale = _update({c.path: c.text() for c in found}, check, "translations") and check
    faults = [about(catalogue.path, fault) for catalogue in found for fault in catalogue.faults()]
    typer.echo("\n".join(faults), nl=bool(faults))
    raise typer.Exit(1 if is_stale or faults else 0)


def _assignments(context: typer.Context, names: list[str] | None) -> list[Assignment]:
    root = context.obj.course
    return [opening.open_assignment(root, name) for name in names or Course(root).ids]


def _update(wanted: Mapping[Path, str], check_only: bool, command: str) -> bool:
    """Whether any file was out of date."""
    stale = [p for p, text in wanted.items() if not p.is_file() or p.read_text("utf-8") != text]
    for path in stale:
        if check_only:
            tell("{path} is out of date: run `grader {command}`.", path, command)
        else:
            write(path, wanted[path].encode())
            tell("Wrote {path}.", path)
    return bool(stale)
