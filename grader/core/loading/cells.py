"""A notebook or a script, as cells of plain Python."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import PurePosixPath
from typing import Any

from grader.core.course import as_id
from grader.core.errors import UnreadableError
from grader.core.language import tr
from grader.core.loading import magics

MAX_CODE_CHARACTERS = 2_000_000


@dataclass(frozen=True)
class Cell:
    origin: str  # "tp1.py" or "tp1.ipynb, cell 3"
    text: str
    lines_before: int = 0  # in its origin
    is_local: bool = False  # as under `%%timeit`
    is_code: bool = True  # not a Markdown or a raw cell
    tests: str = ""  # the task whose test cell this is, as nbgrader marks it
    ends: tuple[str, ...] = ()  # the tasks that otter tests after it


def is_code(name: str, content: bytes, tasks: Iterable[str]) -> bool:
    """A browser may save a notebook as `.json` or `.txt`: those count if they define a task."""
    suffix = PurePosixPath(name).suffix.lower()
    if suffix in (".py", ".ipynb"):
        return bool(content.strip())
    return suffix in ("", ".txt", ".json") and any(f"def {t}(".encode() in content for t in tasks)


def read_cells(name: str, content: bytes) -> dict[str, list[Cell]]:
    """The cells of a file under its name, and those of each module it makes with `%%writefile`."""
    text = decoded(content)
    if "\0" in text:
        raise UnreadableError(tr("{name} is not text; save it again, in UTF-8.", name))
    cells = _notebook_cells(name, text) if is_notebook(name, text) else _script_cells(name, text)
    if sum(len(cell.text) for cell in cells if cell.is_code) > MAX_CODE_CHARACTERS:
        raise UnreadableError(
            tr("{name} has more than {limit:,} characters of code.", name, MAX_CODE_CHARACTERS)
        )

    files: dict[str, list[Cell]] = {name: []}
    for cell in cells:
        for path, plain in as_python(name, cell) if cell.is_code else [(name, cell)]:
            files.setdefault(path, []).append(plain)
    return files


def decoded(content: bytes) -> str:
    with suppress(UnicodeError):
        return (content or b"\n").decode("utf-8-sig")
    from bs4.dammit import UnicodeDammit  # slow to import

    encodings = ["utf-8", "cp1252", "latin-1"]
    return UnicodeDammit(content or b"\n", user_encodings=encodings).unicode_markup or ""


def is_notebook(name: str, text: str) -> bool:
    """The content decides, since files get renamed."""
    if re.match(r'\s*\{\s*"\w+"\s*:', text):
        return True
    return name.lower().endswith(".ipynb") and not re.search(r"(?m)^def \w+\(", text)


def as_python(name: str, cell: Cell) -> Iterator[tuple[str, Cell]]:
    """What a cell of the file `name` runs, with the file that this code belongs to."""
    source = cell.text
    if magic := magics.CELL_MAGIC.match(source):
        body, words = source[magic.end() :], magic[2].split()
        source = "\n" * magic[0].count("\n") + body  # so that lines keep their numbers
        if magic[1] in magics.WRITE_A_FILE and words:
            target, mode = words[-1].strip("'\""), "a" if words[0] in ("-a", "--append") else "w"
            if not target.endswith(".py"):
                writing = f"with open({target!r}, {mode!r}) as _file: _file.write({body[1:]!r})"
                yield name, replace(cell, text=writing)
                return
            name = str(PurePosixPath(name).parent / target)
        elif magic[1] in magics.KEEP_THEIR_NAMES:
            cell = replace(cell, is_local=True)
        elif magic[1] not in magics.RUN_THE_BODY:
            return
    yield name, replace(cell, text=magics.with_line_magics_opened(source))


def _script_cells(name: str, text: str) -> list[Cell]:
    """A pasted cell magic has no body in a script, but one that nbconvert exported has."""
    text = re.sub(r"(?m)^%%.*", "", _with_plain_line_ends(text))
    return [
        Cell(tr("{name}, the cell on line {line}", name, before + 1), piece)
        if is_exported
        else Cell(name, piece, before)
        for before, piece, is_exported in magics.pieces_of_script(text)
    ]


def _with_plain_line_ends(text: str) -> str:
    return re.sub(r"\r\n?", "\n", text)


def _marks(cell: dict[str, Any]) -> dict[str, Any]:
    match cell.get("metadata"):
        case {"nbgrader": {"grade": True, "grade_id": str(name)}}:
            return {"tests": as_id(name)}
        case {"otter": {"tests": [_, *_] as names}}:
            return {"ends": tuple(as_id(str(name)) for name in names)}
    return {}


def _notebook_cells(name: str, text: str) -> list[Cell]:
    """Not by nbformat, which insists on ids, metadata and outputs. Here only the code matters."""
    try:
        notebook = json.loads(text, strict=False)
        sheets = notebook.get("worksheets", [notebook])  # formats 2 and 3 have them
        return [
            Cell(
                tr("{name}, cell {number}", name, number),
                _with_plain_line_ends("".join(source)),
                is_code=is_code,
                **_marks(cell),
            )
            for number, cell in enumerate((c for s in sheets for c in s["cells"]), start=1)
            for source in [cell.get("source") or cell.get("input") or cell.get("code") or ""]
            if (is_code := cell.get("cell_type") == "code") or "def " in str(source) or _marks(cell)
        ]
    except (ValueError, RecursionError) as error:
        cause = str(error)[:200]
    except (LookupError, TypeError, AttributeError):
        cause = tr("no list of cells")
    raise UnreadableError(tr("{name} is not a readable notebook ({cause}).", name, cause))
