"""What the commands share. docs/commands.md is their reference."""

from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import msgspec
import typer
from typer import Argument, Option

from grader.core import opening
from grader.core.course import Assignment
from grader.core.feedback.text import plain
from grader.core.language import Language, speaking, tr
from grader.core.sandbox import affinity

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
CORES = affinity.CORE_COUNT

Name = Annotated[str, Argument(metavar="ASSIGNMENT", help="Its id, such as tp1, or its one file.")]
Names = Annotated[list[str] | None, Argument(metavar="[ASSIGNMENT]...", help="All by default.")]
Json = Annotated[bool, Option("--json", help="Print JSON, and nothing else.")]
Hints = Annotated[bool, Option(help="Look for the mistake where no known one matches.")]
Jobs = Annotated[int, Option(min=1, help="How many processes to use.")]
Tasks = Annotated[list[str] | None, Option("--task", help="Only this task; may be repeated.")]


@dataclass
class Chosen:
    """`--course` and `--lang` may come before the command, or after it."""

    until_exit: ExitStack  # it outlasts the command, whose failure is yet to be told
    course: Path | None = None
    lang: Language | None = None

    def speak(self, language: Language, *folders: Path) -> None:
        self.until_exit.enter_context(speaking(language, *folders))


def _choose(context: typer.Context, option: typer.CallbackParam, value: Any) -> None:
    if value:
        setattr(context.obj, str(option.name), value)


SHARED: dict[str, Any] = {"callback": _choose, "expose_value": False}


@app.callback()
def options(
    course: Annotated[Path | None, Option(help="The folder of another course.", **SHARED)] = None,
    lang: Annotated[
        Language | None, Option(help="By default, the gradebook's or else the locale's.", **SHARED)
    ] = None,
) -> None:
    """Check and grade numerical coursework."""


def completed(command: Any) -> Any:
    """With its help in the current language, and its options on each command under it."""
    for described in (command, *command.params):
        described.help = tr(described.help)
    for name, inner in getattr(command, "commands", {}).items():
        inner.params += [o for o in command.params if (name, o.name) != ("challenge", "course")]
        completed(inner)
    return command


def open_assignment(context: typer.Context, name: str) -> tuple[Assignment, Language]:
    """From here on, messages are in its language."""
    assignment = opening.open_assignment(context.obj.course, name)
    context.obj.speak(language := context.obj.lang or assignment.language, assignment.folder)
    return assignment, language


def tell(message: str, *values: object, err: bool = False) -> None:
    typer.echo(plain(tr(message, *values)), err=err)


def print_json(record: object) -> None:
    typer.echo(msgspec.json.encode(record))
