"""The commands that run students' code."""

import sys
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, BadParameter, Option

from grader import challenge
from grader.cli.app import (
    CORES,
    CourseOption,
    Jobs,
    Json,
    Lang,
    Name,
    Tasks,
    app,
    chosen_tasks,
    open_assignment,
)
from grader.cli.desk import Desk, Out, Pages, open_desk, say, track
from grader.errors import GraderError, UsageError
from grader.intake import find_submissions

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
    course: CourseOption = None,
    lang: Lang = None,
) -> None:
    """Run all the checks on a class, and write the marks and the feedback."""
    from grader.classroom.policy import read_policy
    from grader.cluster import ClusterGraders
    from grader.exports import ci, folder, terminal
    from grader.gradebook.store import open_gradebook
    from grader.gradebook.updating import update
    from grader.grading.batch import LocalGraders, Run
    from grader.pages.files import append, write
    from grader.pages.studies import Studies

    assignment, language = open_assignment(context, name, course, lang)
    least = _score(fail_under, assignment.automatic_points) if fail_under else None
    submissions, out = find_submissions(paths, single=single), out or Path("out", name)
    folder.refuse_overlap(out, paths)
    read_policy(out, assignment)  # better now than after the whole class
    private = tuple(path.resolve() for path in [*paths, out])
    run = Run(
        assignment, assignment.task_ids, seed, follow_through, allow_unconfined, private, language
    )

    with open_gradebook(out, name, create=True) as book:
        book.set_fact("language", language)
        graders = ClusterGraders(scheduler) if scheduler else LocalGraders(jobs)
        outcomes = update(book, run, submissions, graders, force=force)
        if pages and jobs > 1:
            outcomes = Studies(out, assignment).alongside(outcomes, jobs)
        done = sorted(
            track(outcomes, f"Grading {name}", len(submissions)),
            key=lambda o: o.after.result.student,
        )
        records, rows = [o.after for o in done], [o.after.result for o in done]
        write(out / "results.json", folder.results_json(book, name, seed, records))
        if json:
            sys.stdout.buffer.writelines(folder.results_json(book, name, seed, records))
        else:
            say([*terminal.marks_table(rows), ""])
        say(terminal.movements(done), err=json)
        if junit:
            write(junit, ci.junit(name, map(book.result, records)))
        if summary:
            append(summary, ci.markdown(name, rows).encode())
        Desk(book, assignment, language).publish(jobs, pages=pages, err=json)

    if failed := sum(row.status == "error" for row in rows):
        raise GraderError(f"{failed} of {len(rows)} submissions are not graded; see their rows")
    if least is not None and (
        under := [r.student for r in rows if r.score is None or r.score < least]
    ):
        say([f"Under {least:g}, or not graded: {', '.join(under)}."], err=True)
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
    course: CourseOption = None,
) -> None:
    """For an appeal: grade the stored files again on the stored seed, and record nothing."""
    from grader.exports import terminal
    from grader.gradebook.replaying import replayed

    if name == challenge.ID:
        raise UsageError("A challenge has no code to run again: its marks come from predictions.")
    with open_desk(context, name, out, course) as desk:
        try:
            team = desk.register().students.team(student)
        except LookupError as error:
            raise UsageError(f"In {desk.book.folder}, {error}.") from error
        if not team.upload:
            raise UsageError(f"{team.label} handed in nothing.")
        tasks = chosen_tasks(desk.assignment, task)
        row, changes = replayed(
            desk.book, desk.assignment, team.upload, tasks, file, allow_unconfined
        )
    if row.status == "error":
        raise GraderError(row.reason)
    say(terminal.replay(team.upload, row, changes))


def _score(text: str, most: float) -> float:
    from grader.tables.values import number

    try:
        return round(number(text.removesuffix("%")) * (most / 100 if text.endswith("%") else 1), 6)
    except ValueError as error:
        raise BadParameter(str(error), param_hint="--fail-under") from error
