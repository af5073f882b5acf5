"""Follow a page of the manual as its reader would, for its picture and for tests/docs."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from figures.pages import screenshot

DOCS = Path(__file__).parents[1] / "docs"
BLOCK = re.compile(
    r"^(?:\*\*`(?P<file>[^`\n]+)`\*\*\n|(?P<skipped><!-- not run -->)\n)?"
    r"```(?P<language>\w*)\n(?P<text>.*?)^```\n(?:```text\n(?P<shown>.*?)^```$)?",
    re.MULTILINE | re.DOTALL,
)


class Block(NamedTuple):
    language: str
    text: str
    file: str | None  # the name in bold on the line above
    shown: str  # what it prints, in a `text` block on the line below


def blocks(page: str) -> Iterator[Block]:
    """Of a page's text, but for those under `<!-- not run -->`."""
    for found in BLOCK.finditer(page):
        if not found["skipped"]:
            yield Block(found["language"], found["text"], found["file"], found["shown"] or "")


def follow(page: str, folder: Path) -> None:
    """Save each file, and run each `sh` block. It must succeed, and print what the page shows."""
    for block in blocks(page):
        if block.file:
            (folder / block.file).write_text(block.text, "utf-8")
        elif block.language == "sh":
            done = shell(block.text, folder)
            assert done.returncode == 0, f"{block.text}{done.stdout}"
            assert_shows(done.stdout, block)


def shell(commands: str, folder: Path) -> subprocess.CompletedProcess[str]:
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return subprocess.run(
        ["sh", "-ec", commands],
        cwd=folder,
        env=os.environ | {"PATH": path, "LANGUAGE": "en", "PYTHONIOENCODING": "utf-8"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )


def assert_shows(printed: str, block: Block) -> None:
    """A page may leave out the start and the end of an output."""
    shown = " ".join(block.shown.split())
    assert shown in " ".join(printed.split()), f"{block.text}printed\n{printed}and not\n{shown}"


def student_page(name: str) -> bytes:
    with TemporaryDirectory() as folder:
        follow((DOCS / name).read_text("utf-8"), Path(folder))
        (page,) = Path(folder).glob("out/*/feedback/12/feedback.html")
        return screenshot(page, height=1050)


FIGURES = {
    "tutorial-en": partial(student_page, "tutorial.md"),
    "tutorial-fr": partial(student_page, "tutorial.fr.md"),
}
