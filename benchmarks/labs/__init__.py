"""The sample lab of `orchard.txt`, in each tool's own form, and its sample students."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from benchmarks.classes import code_cell

Cell = dict[str, Any]

NAME = "orchard"
DATA = Path(__file__).with_name("harvest.csv")
OTTER_CONFIG = f"""\
# ASSIGNMENT CONFIG
files: [{DATA.name}]
export_cell: {{pdf: false}}
generate: true
tests: {{ok_format: %s}}"""


@dataclass
class Part:
    """A question, or some given code if it has no name."""

    name: str
    points: int
    text: str
    cells: dict[str, list[str]] = field(default_factory=dict)  # by the words after `# %%`

    def of(self, role: str) -> list[str]:
        return self.cells.get(role, [])


def _read() -> list[Part]:
    parts: list[Part] = []
    text = Path(__file__).with_name(f"{NAME}.txt").read_text("utf-8")
    for cell in re.split(r"^# %% ", text, flags=re.M)[1:]:
        role, source = cell.strip().split("\n", 1)
        match role.split():
            case ["given"]:
                parts.append(Part("", 0, source))
            case ["question", name, points]:
                parts.append(Part(name, int(points), source))
            case _:
                parts[-1].cells.setdefault(role, []).append(source)
    return parts


PARTS = _read()
BY_HAND = sum(part.points for part in PARTS if part.of("prose"))
SAMPLES = {role for part in PARTS for role in part.cells if role.startswith("sample ")}
STUDENTS = sorted(role.replace(" ", "-") for role in {"sample right", "sample untouched", *SAMPLES})


def nbgrader_source() -> Iterator[Cell]:
    for index, part in enumerate(PARTS):
        if not part.name:
            yield _role(code_cell(f"given_{index}", part.text), locked=True)
            continue
        yield _text("markdown", f"{part.name}_statement", part.text)
        for source in part.of("solution"):
            # nbgrader has no marker for one line.
            block = r"\1### BEGIN SOLUTION\n\1\2\n\1### END SOLUTION"
            marked = re.sub(r"^( *)(.*)  # SOLUTION$", block, source, flags=re.M)
            yield _role(code_cell(f"{part.name}_answer", marked), solution=True)
        for source in part.of("prose"):
            cell = _text("markdown", part.name, source)
            yield _role(cell, solution=True, grade=True, points=part.points)
        for number, source in enumerate(tests := part.of("nbgrader"), 1):
            cell = code_cell(f"{part.name}_{number}" if len(tests) > 1 else part.name, source)
            yield _role(cell, grade=True, locked=True, points=part.points / len(tests))


def otter_master(form: str) -> Iterator[Cell]:
    """Not yet run. `form` is "doctest" or "function"."""
    yield _text("raw", "config", OTTER_CONFIG % json.dumps(form == "doctest"))
    for index, part in enumerate(PARTS):
        if not part.name:
            yield code_cell(f"given_{index}", part.text)
            continue
        answers = [
            code_cell(f"{part.name}_answer", source.replace("### ", "# "))
            for source in part.of("solution")
        ] + [_text("markdown", part.name, source) for source in part.of("prose")]
        tests = [
            code_cell(f"{part.name}_{number}", _called(source))
            for number, source in enumerate(part.of(form))
        ]
        cells = [
            _text("markdown", f"{part.name}_statement", part.text),
            *_block(part, "SOLUTION", answers),
            *_block(part, "TESTS", tests),
        ]
        config = f"\nname: {part.name}\npoints: {part.points}\nmanual: {not tests}"
        yield from _block(part, "QUESTION", cells, config)


def works(student: str) -> bool:
    """A cheat answers nothing honestly, so that no point of theirs is earned."""
    return "cheat" not in student and "untouched" not in student


def filled_in(released: Path, student: str) -> str:
    """The notebook that a tool handed out, with this student's answers."""
    notebook = json.loads(released.read_bytes())
    cells = {cell["id"]: cell for cell in notebook["cells"]}
    for part in PARTS:
        own = part.of(student.replace("-", " ", 1))
        for source in own or (part.of("solution") if works(student) else []):
            cells[f"{part.name}_answer"]["source"] = re.sub(r" *#.* SOLUTION", "", source)
    return json.dumps(notebook, indent=1)


def _text(kind: str, id: str, source: str) -> Cell:
    return {"cell_type": kind, "id": id, "source": source, "metadata": {}}


def _role(cell: Cell, **role: float) -> Cell:
    flags = dict.fromkeys(["grade", "solution", "locked", "task"], False)
    metadata = {"grade_id": cell["id"], "schema_version": 3, **flags, **role}
    return cell | {"metadata": {"nbgrader": metadata}}


def _block(part: Part, word: str, cells: list[Cell], config: str = "") -> list[Cell]:
    begin = _text("raw", f"{part.name}_begin_{word}", f"# BEGIN {word}{config}")
    return (
        [begin, *cells, _text("raw", f"{part.name}_end_{word}", f"# END {word}")] if cells else []
    )


def _called(test: str) -> str:
    """An exception-based test ends with a call, so that its author sees it pass."""
    found = re.search(r"^def (test_.*):$", test, re.M)
    return f"{test}\n\n{found[1].replace('(env)', '(globals())')}" if found else test
