"""What the instructor's commands share: the API, reporting to a terminal."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Option

if TYPE_CHECKING:
    from grader.api import Gradebook, Progress, Term

Out = Annotated[Path | None, Option(help="The gradebook's folder; out/ASSIGNMENT by default.")]
IsTerm = Annotated[bool, Option("--term", help="For all the gradebooks under out/, or --out.")]
Pages = Annotated[bool, Option(help="Write the HTML pages.")]


class Terminal:
    """Sentences go to standard output unless JSON does, and bars to standard error."""

    def __init__(self, context: typer.Context, *, json: bool = False) -> None:
        self._json = json
        self._bar: Any = None
        context.call_on_close(self._end_bar)

    def __call__(self, progress: "Progress") -> None:
        if not progress.total:
            self._end_bar()
            typer.echo(progress.text, err=self._json or progress.total == 0)
            return
        if progress.done == 0:
            from rich.console import Console
            from rich.progress import Progress as Bar

            self._end_bar()
            self._bar = Bar(
                console=Console(stderr=True), refresh_per_second=2, redirect_stdout=False
            )
            self._bar.add_task(progress.text, total=progress.total)
            self._bar.start()
        if self._bar:
            self._bar.update(0, completed=progress.done)
        if progress.done == progress.total:
            self._end_bar()

    def _end_bar(self) -> None:
        if self._bar:
            self._bar.stop()
            self._bar = None


def gradebook(
    context: typer.Context, name: str, out: Path | None, *, json: bool = False
) -> "Gradebook":
    from grader.api import Gradebook  # slow, and `--help` does without

    chosen, terminal = context.obj, Terminal(context, json=json)
    book = Gradebook(chosen.course, name, out, language=chosen.lang, progress=terminal)
    chosen.speak(book.language)
    return book


def term(context: typer.Context, out: Path | None) -> "Term":
    from grader.api import Term

    found = Term(context.obj.course, out, language=context.obj.lang)
    context.obj.speak(found.language)
    return found
