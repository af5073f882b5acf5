"""The commands and their options. docs/commands.md is their reference."""

import os
from pathlib import Path
from typing import Annotated

import msgspec
import typer
from rich.console import Console
from rich.progress import track
from typer import Argument, Option

from grader.course import Course
from grader.errors import GraderError, UsageError
from grader.intake import find_submissions
from grader.reports.feedback import feedback
from grader.reports.folder import OutputFolder
from grader.reports.terminal import marks_table, tasks_table
from grader.results import Results

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1

Name = Annotated[str, Argument(metavar="ASSIGNMENT", help="Its id, such as tp1.")]
Names = Annotated[list[str] | None, Argument(metavar="[ASSIGNMENT]...", help="All by default.")]
CourseOption = Annotated[Path | None, Option("--course", help="The folder of another course.")]
Json = Annotated[bool, Option("--json", help="Print JSON, and nothing else.")]
Jobs = Annotated[int, Option(min=1, help="How many processes to use.")]
Tasks = Annotated[list[str] | None, Option("--task", help="Only this task; may be repeated.")]


@app.callback()
def options(context: typer.Context, course: CourseOption = None) -> None:
    """Grade numerical coursework."""
    context.obj = course


@app.command("list")
def list_assignments(
    context: typer.Context, json: Json = False, course: CourseOption = None
) -> None:
    """Show the assignments, their tasks and their points."""
    assignments = Course(course or context.obj).assignments()
    if json:
        described = [
            {
                "id": a.id,
                "title": a.title,
                "max_score": a.automatic_points,
                "manual_points": a.manual_points,
                "tasks": a.tasks,
                "rubric": a.rubric,
            }
            for a in assignments
        ]
        _print_json({"format": 1, "assignments": described})
    else:
        Console().print(*map(tasks_table, assignments))


@app.command()
def check(
    context: typer.Context,
    name: Name,
    file: Annotated[Path, Argument(help="A notebook, a script, or a folder or zip of them.")],
    task: Tasks = None,
    json: Json = False,
    course: CourseOption = None,
) -> None:
    """Run the public checks on your own work. Exit 0 if they all pass."""
    from grader.grading.batch import Run, grade_all

    assignment = Course(course or context.obj).assignment(name)
    tasks = tuple(dict.fromkeys(assignment.task(t).id for t in task or assignment.task_ids))
    run = Run(assignment, tasks, purpose="practice", allow_unconfined=True)
    (row,) = grade_all(run, find_submissions([file], single=True), jobs=1)
    if json:
        _print_json(Results(assignment=name, seed=run.seed, submissions=[row]))
    if row.status == "error":
        raise GraderError(f"{row.reason}".removeprefix("The grader failed: ").removesuffix("."))
    if row.status != "graded":
        raise UsageError(row.reason)
    if not json:
        typer.echo(feedback(assignment, row, has_files=False))
        typer.echo("These are the public checks. Grading adds others, on other inputs.")
    raise typer.Exit(0 if all(result.status == "passed" for result in row.tasks) else 1)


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
) -> None:
    """Run all the checks on a class, and write the marks and the feedback."""
    from grader.grading.batch import Run, grade_all

    assignment = Course(course or context.obj).assignment(name)
    submissions = find_submissions(paths, single=single)
    folder = OutputFolder(out or Path("out", name))
    folder.prepare(paths)
    private = tuple(path.resolve() for path in [*paths, folder.path])
    run = Run(
        assignment, assignment.task_ids, seed, "grading", follow_through, allow_unconfined, private
    )

    rows, errors = [], Console(stderr=True)
    graded = grade_all(run, submissions, jobs, folder.keep_files)
    for row in track(graded, f"Grading {name}", len(submissions), console=errors):
        folder.write_feedback(assignment, row)
        rows.append(row)
    results = Results(assignment=name, seed=seed, submissions=sorted(rows, key=lambda r: r.student))
    folder.write_marks(assignment, results)

    if json:
        _print_json(results)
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

    found, holds = Course(course or context.obj), True
    for assignment in list(map(found.assignment, names or found.ids)):
        tasks = [assignment.task(t).id for t in task or assignment.task_ids]
        findings = audit_seeds(assignment, tasks, range(seed, seed + seeds), jobs)
        typer.echo("\n".join(summary(assignment, findings)))
        holds &= not any(finding.faults for finding in findings)
    raise typer.Exit(0 if holds else 1)


@app.command()
def templates(
    context: typer.Context,
    names: Names = None,
    check: Annotated[bool, Option("--check", help="Write nothing; exit 1 on a drift.")] = False,
    course: CourseOption = None,
) -> None:
    """Make student_template/ from the statements and the references."""
    from grader.authoring.templates import templates as templates_of

    found = Course(course or context.obj)
    wanted = [
        t for name in names or found.ids for t in templates_of(found.assignment(name)).items()
    ]
    stale = [(p, text) for p, text in wanted if not p.is_file() or p.read_text("utf-8") != text]
    for path, text in stale:
        if not check:
            path.parent.mkdir(exist_ok=True)
            path.write_text(text, "utf-8", newline="\n")
        typer.echo(f"{path} is out of date: run `grader templates`." if check else f"Wrote {path}.")
    raise typer.Exit(1 if check and stale else 0)


def _print_json(record: object) -> None:
    typer.echo(msgspec.json.encode(record))
