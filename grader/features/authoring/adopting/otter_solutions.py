"""otter's marks on the lines of a code cell, as ours."""

import re
from collections.abc import Iterator
from itertools import groupby

from grader.core.language import tr
from grader.features.authoring.adopting.lab import BEGIN_SOLUTION, END_SOLUTION, Cell, Slip

LEFT_OUT = re.compile(
    r"^[ \t]*#\s*BEGIN (IGNORE|PLUGIN)\b(?s:.*?)#\s*END \1.*\n?"
    # Students never had a line that is marked SEED, so the reference must do without it.
    r"|^.*# (?:IGNORE|SEED)[ \t]*$\n?"
    # The clients of otter and of OK.
    r"|^(?:import otter|from (?:otter|client\.api\.notebook) import Notebook"
    r"|(?:grader|ok) *= *(?:otter\.)?Notebook\(.*\)"
    r"|(?:_ *= *)?(?:grader\.(?:check|check_all|export)|ok\.(?:grade|auth|submit|backup))\(.*\))"
    r"[ \t;]*$\n?",
    re.MULTILINE,
)
MARKER = re.compile(r"#\s*(BEGIN|END) (SOLUTION|PROMPT)\b")
SOLUTION_LINE = re.compile(r"(.*?)\s*#+ ?SOLUTION( NO PROMPT)?\b")


def with_our_markers(cell: Cell) -> str:
    lines = []
    for is_solution, group in groupby(_lines(cell), key=lambda line: line[0]):
        block = [text for _, text in group]
        if is_solution:
            indent = _indent(next(filter(str.strip, block), ""))
            block = [indent + BEGIN_SOLUTION, *block, indent + END_SOLUTION]
        lines += block
    return "\n".join(lines)


def _lines(cell: Cell) -> Iterator[tuple[bool, str]]:
    """Each with whether it belongs in a region."""
    in_solution = in_quoted_prompt = False
    for line in LEFT_OUT.sub("", cell.text).split("\n"):
        marker, solved = MARKER.search(line), SOLUTION_LINE.match(line)
        if marker and marker[2] == "SOLUTION":
            if (code := line[: marker.start()].rstrip("# \t")) and not code.lstrip().startswith(
                "#"
            ):
                yield True, code
            in_solution = marker[1] == "BEGIN"
        elif marker:
            in_quoted_prompt = marker[1] == "BEGIN" and bool(re.search("'''|\"\"\"", line))
        elif in_quoted_prompt:  # the reference cannot run it, so students get it as a comment
            is_code = line.strip() and not line.lstrip().startswith("#")
            yield in_solution, f"{_indent(line)}# {line.lstrip()}" if is_code else line
        elif solved and solved[1].strip():
            is_region = in_solution or bool(solved[2])
            yield is_region, solved[1] if is_region else f"{solved[1]}  # SOLUTION"
        elif not solved:
            yield in_solution, line
    if in_solution:
        raise Slip(cell, tr("BEGIN {region} has no END {region}.", "SOLUTION"))


def _indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]
