"""IPython's magics, as the plain Python that they run."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress

CELL_MAGIC = re.compile(r"\s*%%(\w+)(.*)")
RUN_THE_BODY = {"time", "capture", "prun"}
KEEP_THEIR_NAMES = {"timeit", "python", "python3"}  # what their body assigns is gone afterwards
WRITE_A_FILE = {"writefile", "file"}

TIME = re.compile(r"^([ \t]*(?:[\w, ]+=[ \t]*)?)%(?:time|prun)[ \t]+(?!-)", re.MULTILINE)
TIMEIT = re.compile(
    r"^([ \t]*)%timeit[ \t]+(?:-(?:[nrp] ?\d+|[qotc])[ \t]+)*(?:[\w, ]+=(?!=)[ \t]*)?", re.MULTILINE
)
PYLAB = re.compile(r"^%pylab\b.*", re.MULTILINE)
RUN_FILE = re.compile(
    r"""^%run[ \t]+(?:-\w+[ \t]+)*["']?(?:\S*/)?(\w+)(?:\.py|\.ipynb)?["']?[ \t]*$""", re.MULTILINE
)
# As nbconvert writes them in a script.
EXPORTED_CELL = re.compile(r"^get_ipython\(\)\.run_cell_magic(\(.*\))[ \t]*$", re.MULTILINE)
EXPORTED_LINE = re.compile(r"get_ipython\(\)\.run_line_magic(\(.*\))[ \t]*$", re.MULTILINE)


def with_line_magics_opened(source: str) -> str:
    """Those that run code. Every line keeps its number."""
    if "%" not in (source := EXPORTED_LINE.sub(_as_typed, source)):
        return source
    source = RUN_FILE.sub(r"from \1 import *", TIMEIT.sub(r"\1", TIME.sub(r"\1", source)))
    return PYLAB.sub("from pylab import *; import numpy, matplotlib, pylab", source)


def pieces_of_script(text: str) -> Iterator[tuple[int, str, bool]]:
    """Each with the number of lines before it, and whether it is an exported cell magic."""
    start = lines = 0
    for exported in EXPORTED_CELL.finditer(text):
        if len(parts := _strings(exported[1])) == 3:
            yield lines, text[start : exported.start()], False
            lines += text.count("\n", start, exported.start())
            yield lines, "%%{} {}\n{}".format(*parts), True
            start = exported.end()
    yield lines, text[start:], False


def without_magics(text: str) -> str:
    """IPython's own reading of a cell (`%` and `!` lines, pasted prompts, a leading indent)."""
    from IPython.core.inputtransformer2 import TransformerManager  # slow, and rarely needed

    blank_lines = text[: len(text) - len(text.lstrip())].count("\n")  # IPython drops them
    return "\n" * blank_lines + str(TransformerManager().transform_cell(text))


def _as_typed(exported: re.Match[str]) -> str:
    match _strings(exported[1]):
        case ["time" | "timeit" | "prun" | "run" | "pylab" as name, line] if "\n" not in line:
            return f"%{name} {line}"
    return exported[0]


def _strings(arguments: str) -> list[str]:
    with suppress(SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        if all(isinstance(value, str) for value in ast.literal_eval(arguments)):
            return list(ast.literal_eval(arguments))
    return []
