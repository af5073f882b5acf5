"""The commands that run students' code."""

import sys
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, BadParameter, Option

from grader.cli.app import CORES, Hints, Jobs, Json, Name, Tasks, app, tell
from grader.cli.gradebook import Out, Pages, gradebook
from grader.core.errors import GraderError

AllowUnconfined = Annotated[
    bool, Option("--allow-unconfined", help="Go on even if code cannot be confined.")
]


@app.command()
def grade(
    context: typer.Context,
    name: Name,
    paths: Annotated[list[Path], Argument(metavar="PATH...", help="Files, folders or zips.")],
    out: Out = None,
    jobs: Jobs = CORES,
    seed: Annotated[
        int, Option(min=-(2**63), max=2**63 - 1, metavar="S", help="The seed of the cases.")
    ] = 0,
    single: Annotated[bool, Option("--single", help="Each PATH is one submission.")] = False,
    allow_unconfined: AllowUnconfined = False,
    follow_through: Annotated[bool, Option(help="Do not count one mistake twice.")] = True,
    hints: Hints = True,
    force: Annotated[bool, Option("--force", help="Grade even what has not changed.")] = False,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Grade on the workers of this Dask scheduler.")
    ] = None,
    pages: Pages = True,
    junit: Annotated[Path | None, Option(help="Write JUnit XML to this file.")] = None,
    summary: Annotated[Path | None, Option(help="Append a Markdown summary to this file.")] = None,
    fail_under: Annotated[
        str | None, Option(metavar="SCORE", help="Exit 1 if anyone is below it: 6, or 50%.")
    ] = None,
    json: Json = False,
) -> None:
    """Run all the checks on a class, and write the marks and the feedback."""
    book = gradebook(context, name, out, json=json)
    least = _score(fail_under, book.max_score) if fail_under else None
    report = book.grade(
        *paths,
        seed=seed,
        jobs=jobs,
        single=single,
        follow_through=follow_through,
        hints=hints,
        allow_unconfined=allow_unconfined,
        force=force,
        scheduler=scheduler,
        pages=pages,
        junit=junit,
        summary=summary,
        json=sys.stdout.buffer if json else None,
    )
    if failed := len(report.errors):
        total = len(report.scores)
        raise GraderError(
            "{failed} of {total} submissions are not graded; see their rows", failed, total
        )
    if least is not None and (
        under := [who for who, score in report.scores.items() if score is None or score < least]
    ):
        tell("Under {least:g}, or not graded: {students:list}.", least, under, err=True)
        raise typer.Exit(1)


@app.command()
def replay(
    context: typer.Context,
    name: Name,
    student: Annotated[str, Argument(help="An id, a name or a team.")],
    task: Tasks = None,
    file: Annotated[Path | None, Option(help="Try this file in place of the student's.")] = None,
    out: Out = None,
    allow_unconfined: AllowUnconfined = False,
) -> None:
    """For an appeal: grade the stored files again on the stored seed, and record nothing."""
    book = gradebook(context, name, out)
    book.replay(student, tasks=task or (), file=file, allow_unconfined=allow_unconfined)


def _score(text: str, most: float) -> float:
    from grader.marks.tables.values import number

    try:
        return round(number(text.removesuffix("%")) * (most / 100 if text.endswith("%") else 1), 6)
    except ValueError as error:
        raise BadParameter(str(error), param_hint="--fail-under") from error
