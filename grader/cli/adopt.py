"""Bringing an assignment over from another tool."""

import shlex
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from grader.cli.app import app, tell
from grader.core.language import tr


@app.command()
def adopt(
    context: typer.Context,
    source: Annotated[Path, Argument(help="The notebook with the solutions and all the tests.")],
    name: Annotated[str, Option("--id", help="The id of the new assignment, such as lab1.")],
) -> None:
    """Turn an nbgrader or otter notebook into an assignment, in --course or in this folder."""
    from rich.console import Console

    from grader.features.authoring import adopting

    root = context.obj.course or Path()
    with Console(stderr=True).status(tr("Trying the solution on each test…")):  # on a terminal
        adoption = adopting.adopt(source, name, root)
    tell("Wrote {path}.", adoption.path)
    for line in adoption.summary():
        tell(line)
    course = shlex.quote(str(root))
    tell("Grade a class with: grader grade {name} class.zip --course {root}", name, course)
