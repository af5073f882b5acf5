"""What the instructor's commands share: the output folder, and its gradebook."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer
from typer import Option

from grader import challenge
from grader.cli.app import open_assignment
from grader.course import Assignment
from grader.language import Language, speak
from grader.reports.text import plain

if TYPE_CHECKING:
    from grader.classroom.marks import Register
    from grader.gradebook.store import Gradebook

T = TypeVar("T")
Out = Annotated[Path | None, Option(help="The gradebook's folder; out/ASSIGNMENT by default.")]
Pages = Annotated[bool, Option(help="Write the HTML pages.")]


class Desk:
    """An open gradebook. Students' text is in the language in which they were last graded."""

    def __init__(self, book: "Gradebook", assignment: Assignment, chosen: Language | None) -> None:
        self.book, self.assignment = book, assignment
        stored: str = chosen or book.fact("language", str) or assignment.language
        self.language: Language = "fr" if stored == "fr" else "en"
        speak(self.language, assignment.folder)

    def register(self, *, auto_only: bool = False) -> "Register":
        from grader.classroom.marks import Register

        return Register(self.book, self.assignment, auto_only=auto_only)

    def publish(self, jobs: int, *, pages: bool = True, err: bool = False) -> "Register":
        from grader.exports import folder, terminal

        register, here = self.register(), self.book.folder
        folder.publish(register, self.language, jobs, track, pages=pages)
        say(terminal.standing(register), err=err)
        page = "feedback.html" if pages else "feedback.txt"
        places = [
            f"Marks:     {here / folder.MARKS}",
            *[f"Class:     {here / folder.OVERVIEW}"] * pages,
            f"Feedback:  {here / folder.FEEDBACK / 'STUDENT' / page}",
            f"Handed in: {here / folder.FILES / 'STUDENT'}",
        ]
        say(places, err=err)
        return register


@contextmanager
def open_desk(
    context: typer.Context,
    name: str,
    out: Path | None,
    course: Path | None = None,
    *,
    create: bool = False,
    lang: Language | None = None,
) -> Iterator[Desk]:
    """Of an assignment of the course, or of a challenge, which belongs to none."""
    from grader.gradebook.store import FILE, open_gradebook

    out = out or Path("out", name)
    if name != challenge.ID:
        assignment, _ = open_assignment(context, name, course, lang)
    elif create or (out / FILE).exists():
        assignment = challenge.as_assignment(out)
    else:
        raise challenge.none_in(out)
    with open_gradebook(out, name, create=create) as book:
        yield Desk(book, assignment, lang or context.obj.lang)


def say(lines: Iterable[str], *, err: bool = False) -> None:
    for line in lines:
        typer.echo(plain(line), err=err)


def track(items: Iterable[T], label: str, total: int) -> Iterable[T]:
    from rich import progress
    from rich.console import Console

    return progress.track(items, label, total, console=Console(stderr=True), refresh_per_second=2)
