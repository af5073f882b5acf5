"""The command that opens the marking pages."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from grader.cli.app import app, tell


@app.command()
def serve(
    context: typer.Context,
    out: Annotated[
        Path, Option(help="The folder of the gradebooks, or that of one.", show_default=True)
    ] = Path("out"),
    port: Annotated[
        int | None, Option(min=0, max=65535, help="8765, or the next free one, by default.")
    ] = None,
    host: Annotated[str, Option(help="The address to listen on.")] = "127.0.0.1",
    allowed: Annotated[
        list[str] | None,
        Option("--allow-host", help="A name by which colleagues reach it; may be repeated."),
    ] = None,
    browser: Annotated[bool, Option(help="Open the home page, if this is a terminal.")] = True,
) -> None:
    """Mark in the browser, question by question, and see the whole term."""
    from grader.web.server import Server

    server = Server(out, context.obj.course, context.obj.lang, host, port, allowed or [])
    context.obj.speak(server.language)
    tell("The marking pages are at {address}", server.address)
    tell("Whoever has that link can change marks. Press Ctrl-C to stop.")
    if not server.is_private:
        tell("Other machines can connect, and nothing is encrypted: see the manual, on colleagues.")
    server.run(lambda line: typer.echo(line), opens_a_browser=browser)
