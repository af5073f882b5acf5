"""A notebook or a script, as cells of plain Python."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import PurePosixPath

from bs4.dammit import UnicodeDammit

from grader.errors import UnreadableError
from grader.language import tr

MAX_CODE_CHARACTERS = 2_000_000

CELL_MAGIC = re.compile(r"\s*%%(\w+)(.*)")
MAGICS_THAT_RUN_THE_BODY = {"time", "timeit", "capture", "prun", "python", "python3"}
TIMED_STATEMENT = re.compile(r"^([ \t]*(?:[\w, ]+=[ \t]*)?)%time[ \t]+", re.MULTILINE)
PYLAB = re.compile(r"^%pylab\b.*", re.MULTILINE)
RUN_FILE = re.compile(
    r"""^%run[ \t]+(?:-\w+[ \t]+)*["']?(?:\S*/)?(\w+)(?:\.py|\.ipynb)?["']?[ \t]*$""", re.MULTILINE
)


@dataclass(frozen=True)
class Cell:
    origin: str  # "tp1.py" or "tp1.ipynb, cell 3"
    text: str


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
        raise UnreadableError(tr("{name} is not text; save it again, in UTF-8.", name=name))
    if is_notebook(name, text):
        sources = _notebook_sources(name, text)
    else:  # a script has no cells, so a pasted cell magic has no body
        sources = {name: re.sub(r"(?m)^%%[^\r\n]*", "", text)}
    if sum(map(len, sources.values())) > MAX_CODE_CHARACTERS:
        raise UnreadableError(
            tr(
                "{name} has more than {limit:,} characters of code.",
                name=name,
                limit=MAX_CODE_CHARACTERS,
            )
        )

    files: dict[str, list[Cell]] = {name: []}
    for origin, source in sources.items():
        source, target = re.sub(r"\r\n?", "\n", source), name
        if magic := CELL_MAGIC.match(source):
            # Blank lines stand in for the magic, so that lines keep their numbers.
            source = "\n" * magic[0].count("\n") + source[magic.end() :]
            if magic[1] in {"writefile", "file"} and magic[2].strip().endswith(".py"):
                target = str(PurePosixPath(name).parent / magic[2].split()[-1])
            elif magic[1] not in MAGICS_THAT_RUN_THE_BODY:
                continue
        source = RUN_FILE.sub(r"from \1 import *", TIMED_STATEMENT.sub(r"\1", source))
        source = PYLAB.sub("from pylab import *; import numpy, matplotlib, pylab", source)
        files.setdefault(target, []).append(Cell(origin, source))
    return files


def decoded(content: bytes) -> str:
    encodings = ["utf-8", "cp1252", "latin-1"]
    return UnicodeDammit(content or b"\n", user_encodings=encodings).unicode_markup or ""


def without_magics(text: str) -> str:
    """IPython's own reading of a cell (`%` and `!` lines, pasted prompts, a leading indent)."""
    from IPython.core.inputtransformer2 import TransformerManager  # slow, and rarely needed

    blank_lines = text[: len(text) - len(text.lstrip())].count("\n")  # IPython drops them
    return "\n" * blank_lines + str(TransformerManager().transform_cell(text))


def is_notebook(name: str, text: str) -> bool:
    """The content decides, since files get renamed."""
    if re.match(r'\s*\{\s*"\w+"\s*:', text):
        return True
    return name.lower().endswith(".ipynb") and not re.search(r"(?m)^def \w+\(", text)


def _notebook_sources(name: str, text: str) -> dict[str, str]:
    """Not by nbformat, which insists on ids, metadata and outputs. Here only the code matters."""
    try:
        notebook = json.loads(text, strict=False)
        sheets = notebook.get("worksheets", [notebook])  # formats 2 and 3 have them
        return {
            tr("{name}, cell {number}", name=name, number=number): "".join(
                cell.get("source") or cell.get("input") or cell.get("code") or ""
            )
            for number, cell in enumerate((c for s in sheets for c in s["cells"]), start=1)
            if cell.get("cell_type") == "code"
        }
    except (ValueError, RecursionError) as error:
        cause = str(error)[:200]
    except (LookupError, TypeError, AttributeError):
        cause = tr("no list of cells")
    raise UnreadableError(
        tr("{name} is not a readable notebook ({cause}).", name=name, cause=cause)
    )
