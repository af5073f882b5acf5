"""The commands that a kit has too."""

import time
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from grader.cli.app import Hints, Json, Name, Tasks, app, open_assignment, print_json
from grader.core.course import Course
from grader.core.errors import UsageError
from grader.core.feedback.listing import described, tasks_table
from grader.core.language import tr
from grader.core.results import Results

say = partial(print, flush=True)


@app.command("list")
def list_assignments(context: typer.Context, json: Json = False) -> None:
    """Show the assignments, their tasks and their points."""
    from rich.console import Console

    assignments = (open_assignment(context, name)[0] for name in Course(context.obj.course).ids)
    if json:
        print_json({"format": 1, "assignments": list(map(described, assignments))})
    else:
        Console().print(*map(tasks_table, assignments))


@app.command()
def check(
    context: typer.Context,
    name: Name,
    file: Annotated[Path, Argument(help="A notebook, a script, or a folder or zip of them.")],
    task: Tasks = None,
    watch: Annotated[bool, Option("--watch", help="Check again at each save.")] = False,
    hints: Hints = True,
    json: Json = False,
) -> None:
    """Run the public checks on your own work. Exit 0 if they all pass."""
    from grader.features.practice.files import check_file, saves
    from grader.features.practice.public_checks import practice_run

    assignment, _ = open_assignment(context, name)
    tasks = assignment.chosen(task)
    if not file.exists():
        raise UsageError("There is no file {file}.", file)
    run = practice_run(assignment, tasks, hints=hints)
    for _save in saves(file):
        if watch and not json:
            say(f"\n--- {time.strftime('%H:%M:%S')} ---")
        row = check_file(run, file, tasks, (lambda text: None) if json else say)
        if json:
            print_json(Results(assignment=assignment.id, seed=run.seed, submissions=[row]))
        if not watch:
            break
        if not json:
            say(row.reason or tr("Waiting for the next save; Ctrl-C stops."))
    if row.status != "graded":
        raise UsageError(row.reason)
    due = (result for result in row.tasks if result.max_score or result.status != "missing")
    raise typer.Exit(0 if all(result.status == "passed" for result in due) else 1)
