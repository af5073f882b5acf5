"""The commands of whoever marks a class."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from grader.cli.app import (
    CORES,
    CourseOption,
    Jobs,
    Json,
    Lang,
    Name,
    app,
    open_assignment,
    print_json,
)
from grader.errors import GraderError
from grader.intake import find_submissions
from grader.results import Results


@app.command()
def grade(
    context: typer.Context,
    name: Name,
    paths: Annotated[list[Path], Argument(metavar="PATH...", help="Files, folders or zips.")],
    out: Annotated[Path | None, Option(help="Where to write; out/ASSIGNMENT by default.")] = None,
    jobs: Jobs = CORES,
    seed: Annotated[int, Option(help="The seed of the cases.")] = 0,
    single: Annotated[bool, Option("--single", help="Each PATH is one submission.")] = False,
    allow_unconfined: Annotated[
        bool, Option("--allow-unconfined", help="Go on even if code cannot be confined.")
    ] = False,
    follow_through: Annotated[bool, Option(help="Do not count one mistake twice.")] = True,
    json: Json = False,
    course: CourseOption = None,
    lang: Lang = None,
) -> None:
    """Run all the checks on a class, and write the marks and the feedback."""
    from rich.console import Console
    from rich.progress import track

    from grader.grading.batch import Run, grade_all
    from grader.reports.folder import OutputFolder
    from grader.reports.terminal import marks_table

    assignment, language = open_assignment(context, name, course, lang)
    submissions = find_submissions(paths, single=single)
    folder = OutputFolder(out or Path("out", name))
    folder.prepare(paths)
    private = tuple(path.resolve() for path in [*paths, folder.path])
    run = Run(
        assignment, assignment.task_ids, seed, follow_through, allow_unconfined, private, language
    )

    rows, errors = [], Console(stderr=True)
    graded = grade_all(run, submissions, jobs, folder.keep_files)
    for row in track(graded, f"Grading {name}", len(submissions), console=errors):
        folder.write_feedback(assignment, row)
        rows.append(row)
    results = Results(assignment=name, seed=seed, submissions=sorted(rows, key=lambda r: r.student))
    folder.write_marks(assignment, results)

    if json:
        print_json(results)
    else:
        Console().print(marks_table(results))
        typer.echo(f"Marks:     {folder.marks}")
        typer.echo(f"Feedback:  {folder.feedback / 'STUDENT' / 'feedback.txt'}")
        typer.echo(f"Handed in: {folder.files / 'STUDENT'}")
    if any(row.confined is False for row in rows):
        typer.echo("The code ran unconfined, which is recorded with each mark.", err=True)
    if failed := [row for row in rows if row.status == "error"]:
        raise GraderError(
            f"{len(failed)} of {len(rows)} submissions are not graded; see their rows"
        )
