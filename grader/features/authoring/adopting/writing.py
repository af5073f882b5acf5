"""A lab as our one-file notebook."""

import re
import shlex
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from nbformat import v4, writes

from grader.core.course import as_id
from grader.core.language import tr
from grader.features.authoring.adopting.belongings import Belongings
from grader.features.authoring.adopting.lab import Cell, Lab, Manual, Piece, Test
from grader.features.authoring.adopting.setting_up import with_setup
from grader.features.authoring.adopting.syntax import commented
from grader.features.authoring.templates import KERNEL

LIKE_A_DIRECTIVE = re.compile(r"^#(?=## +(?!(BEGIN|END) (SOLUTION|HIDDEN TESTS)$)[A-Z]{2})", re.M)


def notebook_of(lab: Lab, belongings: Belongings) -> tuple[bytes, dict[int, Cell | Test]]:
    """The file, and what the cell of each number was made from."""
    cells, origins = [v4.new_code_cell(_heading(lab, belongings))], {}
    for piece in _with_ids(with_setup(lab.pieces)):
        cells.append(_cell(piece))
        if not isinstance(piece, Manual):
            origins[len(cells)] = piece
    for number, cell in enumerate(cells, start=1):
        cell.id = f"cell-{number}"
    notebook = v4.new_notebook(cells=cells, metadata={"kernelspec": KERNEL})
    return f"{writes(notebook)}\n".encode(errors="replace"), origins


def _heading(lab: Lab, belongings: Belongings) -> str:
    lists = {"data": belongings.data, "private": belongings.private}
    options = {
        key: ",".join(sorted(n for n in names if "," not in n)) for key, names in lists.items()
    }
    return _directive("ASSIGNMENT", options={k: v for k, v in options.items() if v} | lab.options)


def _with_ids(pieces: list[Piece]) -> Iterator[Piece]:
    """A task has the id of its question, by which it is found in a student's notebook."""
    ids: dict[str, str] = {}
    taken: set[str] = set()

    def fresh(name: str) -> str:
        while (name := as_id(name)) in taken:
            name += "_bis"
        taken.add(name)
        return name

    for piece in pieces:
        if isinstance(piece, Test) and not piece.obstacle and piece.name not in ids:
            ids[piece.name] = fresh(piece.name)
    for piece in pieces:
        if isinstance(piece, Cell):
            yield piece
        elif isinstance(piece, Test) and not piece.obstacle:
            yield replace(piece, name=ids[piece.name])
        elif round(piece.points, 6) > 0:
            item = _by_hand(piece) if isinstance(piece, Test) else piece
            is_shared = piece.name in ids or as_id(piece.name) in taken
            place = f"cell_{piece.number}" if isinstance(piece, Test) else "by_hand"
            yield replace(item, name=fresh(f"{item.name}_{place}" if is_shared else item.name))


def _by_hand(test: Test) -> Manual:
    """Students read the title, so the test itself is only in a comment."""
    why = tr("This test was not carried over: {cause}", test.obstacle)
    return Manual(test.name, test.points, test.title, f"{why}\n{test.code}".strip())


def _cell(piece: Piece) -> Any:
    match piece:
        case Test():
            flag = "hidden" if piece.hidden else "public"
            options = {"points": piece.points} | (
                {"seconds": piece.seconds} if piece.seconds else {}
            )
            line = _directive("CHECK", piece.name, flag, options=options, title=piece.title)
            code = f"{line}\n{_defused(piece.code)}"
        case Manual():
            title = piece.title or piece.name
            line = _directive("RUBRIC", piece.name, options={"points": piece.points}, title=title)
            code = f"{line}\n{commented(piece.scheme)}" if piece.scheme else line
        case Cell(kind="code"):
            code = _defused(piece.text)
        case Cell(kind="markdown"):
            pictures = {"attachments": piece.attachments} if piece.attachments else {}
            return v4.new_markdown_cell(piece.text, **pictures)
        case _:
            return v4.new_raw_cell(piece.text)
    return v4.new_code_cell(code)


def _directive(*words: str, options: Mapping[str, object], title: str = "") -> str:
    def spelled(value: object) -> str:
        return f"{value:.10g}" if isinstance(value, float) else shlex.quote(str(value))

    line = " ".join(["###", *words, *(f"{key}={spelled(v)}" for key, v in options.items())])
    return f"{line}: {' '.join(title.split())}" if title.strip() else line


def _defused(code: str) -> str:
    """A comment such as `### CHECK YOUR ANSWER` loses a `#`."""
    return LIKE_A_DIRECTIVE.sub("", code)
