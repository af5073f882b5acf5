"""What the commands share. docs/commands.md is their reference."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import msgspec
import typer
from typer import Argument, Option

from grader.course import Assignment, Course
from grader.language import Language, speak, tr
from grader.sandbox import huddle

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
CORES = len(huddle.CORES) or os.cpu_count() or 1


@dataclass
class Chosen:
    """`--course` and `--lang` may come before the command, or after it."""

    course: Path | None = None
    lang: Language | None = None


Name = Annotated[str, Argument(metavar="ASSIGNMENT", help=tr("Its id, such as tp1."))]
Names = Annotated[list[str] | None, Argument(metavar="[ASSIGNMENT]...", help="All by default.")]
CourseOption = Annotated[Path | None, Option("--course", help=tr("The folder of another course."))]
Lang = Annotated[Language | None, Option("--lang", help=tr("The language of what students read."))]
Json = Annotated[bool, Option("--json", help=tr("Print JSON, and nothing else."))]
Jobs = Annotated[int, Option(min=1, help="How many processes to use.")]
Tasks = Annotated[list[str] | None, Option("--task", help=tr("Only this task; may be repeated."))]


@app.callback(help=tr("Check and grade numerical coursework."))
def options(context: typer.Context, course: CourseOption = None, lang: Lang = None) -> None:
    context.obj = Chosen(course, lang)


def open_course(context: typer.Context, course: Path | None) -> Course:
    return Course(course or context.obj.course)


def open_assignment(
    context: typer.Context, name: str, course: Path | None, lang: Language | None
) -> tuple[Assignment, Language]:
    """From here on, messages are in its language."""
    if lang := lang or context.obj.lang:
        speak(lang)
    assignment = open_course(context, course).assignment(name)
    language = lang or assignment.language
    speak(language, assignment.folder)
    return assignment, language


def chosen_tasks(assignment: Assignment, names: list[str] | None) -> tuple[str, ...]:
    return tuple(dict.fromkeys(assignment.task(name).id for name in names or assignment.task_ids))


def print_json(record: object) -> None:
    typer.echo(msgspec.json.encode(record))
