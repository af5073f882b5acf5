"""The commands that a kit has too."""

import time
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from grader.cli.app import (
    CourseOption,
    Json,
    Lang,
    Name,
    Tasks,
    app,
    chosen_tasks,
    open_assignment,
    open_course,
    print_json,
)
from grader.errors import UsageError
from grader.language import tr
from grader.reports.listing import described, tasks_table
from grader.results import Results

say = partial(print, flush=True)


@app.command("list", help=tr("Show the assignments, their tasks and their points."))
def list_assignments(
    context: typer.Context, json: Json = False, course: CourseOption = None, lang: Lang = None
) -> None:
    from rich.console import Console

    found = open_course(context, course)
    assignments = (open_assignment(context, name, course, lang)[0] for name in found.ids)
    if json:
        print_json({"format": 1, "assignments": list(map(described, assignments))})
    else:
        Console().print(*map(tasks_table, assignments))


@app.command(help=tr("Run the public checks on your own work. Exit 0 if they all pass."))
def check(
    context: typer.Context,
    name: Name,
    file: Annotated[Path, Argument(help=tr("A notebook, a script, or a folder or zip of them."))],
    task: Tasks = None,
    watch: Annotated[bool, Option("--watch", help=tr("Check again at each save."))] = False,
    json: Json = False,
    course: CourseOption = None,
    lang: Lang = None,
) -> None:
    from grader.practice.exams import SEED, practice_exam
    from grader.practice.files import check_file, saves

    assignment, _ = open_assignment(context, name, course, lang)
    tasks = chosen_tasks(assignment, task)
    if not file.exists():
        raise UsageError(tr("There is no file {file}.", file=file))
    exam = practice_exam(assignment, tasks)
    for _save in saves(file):
        if watch and not json:
            say(f"\n--- {time.strftime('%H:%M:%S')} ---")
        row = check_file(exam, file, tasks, (lambda text: None) if json else say)
        if json:
            print_json(Results(assignment=name, seed=SEED, submissions=[row]))
        if not watch:
            break
        if not json:
            say(row.reason or tr("Waiting for the next save; Ctrl-C stops."))
    if row.status != "graded":
        raise UsageError(row.reason)
    raise typer.Exit(0 if all(result.status == "passed" for result in row.tasks) else 1)
