"""Write the course that an assignment in one file stands for, in the user's cache."""

import hashlib
import os
import re
import shutil
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import msgspec
from platformdirs import user_cache_path

from grader.core.course import Level, RubricItem, Sheet, as_id, validate_sheet
from grader.core.errors import BadValue, UsageError
from grader.core.files import writing
from grader.core.language import about, later
from grader.core.one_file import directives, handout, needs
from grader.core.one_file.modules import modules
from grader.core.one_file.reading import Block, Cell, read
from grader.core.one_file.tasks import Lab

MAX_DATA_BYTES = 200_000_000
KEPT_FOR = 24 * 3600  # seconds: a run may still be using an earlier version
LEVEL = re.compile(r"^### (\d+(?:[.,]\d+)?) *: *(.+)", re.MULTILINE)


def course_for(notebook: Path, name: str) -> Path:
    """Its folder is named by its content, so an edit is never missed."""
    files = dict(_files(notebook, name))
    content = _digest(
        *(part for item in sorted(files.items()) for part in (item[0].encode(), item[1]))
    )
    versions = user_cache_path("tp-grader") / _digest(bytes(notebook))
    with writing(versions):
        versions.mkdir(mode=0o700, parents=True, exist_ok=True)  # it holds the solutions
        if not (versions / content).is_dir():
            draft = Path(tempfile.mkdtemp(dir=versions))
            for path, data in files.items():
                (draft / path).parent.mkdir(parents=True, exist_ok=True)
                (draft / path).write_bytes(data)
            with suppress(OSError):  # another command has just done the same
                draft.rename(versions / content)
        os.utime(versions / content)
        for old in (v for v in versions.iterdir() if v.stat().st_mtime < time.time() - KEPT_FOR):
            shutil.rmtree(old, ignore_errors=True)
    return versions / content


def _digest(*parts: bytes) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(p).digest() for p in parts)).hexdigest()[:16]


def _files(notebook: Path, name: str) -> Iterator[tuple[str, bytes]]:
    cells = read(notebook)
    blocks = [block for cell in cells for block in cell.blocks]
    if not (lab := Lab(blocks)).tasks:
        raise UsageError(
            "{path} has no check: add a cell such as `compare(f(1, 2))` or, if it is an nbgrader "
            "or otter notebook, run `grader adopt` on it.",
            notebook,
        )
    data, private = _data(notebook, cells, blocks, lab)
    sheet = _sheet(notebook, cells, blocks, lab, data)
    texts = {
        "assignment.toml": _toml(sheet),
        "handout.ipynb": handout.handout(cells, lab, solved=False),
        "solved.ipynb": handout.handout(cells, lab, solved=True),
        **modules(lab, notebook, data | private),
    }
    yield from ((f"exercises/{name}/{file}", text.encode()) for file, text in texts.items())
    yield f"reference/{name}.ipynb", handout.reference(cells, lab).encode()
    yield from ((f"exercises/data/{f}", (notebook.parent / f).read_bytes()) for f in data | private)
    if (french := notebook.with_suffix(".fr.po")).is_file():
        yield f"exercises/{name}/fr.po", french.read_bytes()


def _data(
    notebook: Path, cells: Sequence[Cell], blocks: Sequence[Block], lab: Lab
) -> tuple[set[str], set[str]]:
    """The files that students get, and those that only hidden checks read."""
    checks = [check for own in lab.checks.values() for check in own]
    shown = [s for block in blocks if block.directive is None for s in block.statements]
    shown += [s for check in checks if not check.is_hidden for s in check.statements]
    data = needs.files_named(shown, notebook)
    private = needs.files_named((s for check in checks for s in check.statements), notebook) - data
    for cell in (cell for cell in cells if cell.node.cell_type == "markdown"):
        data |= needs.pictures_in(handout.text_without_solutions(cell), notebook)
    for block in blocks:
        if isinstance(settings := block.directive, directives.Settings):
            for name in (*settings.data, *settings.private):
                if not needs.files_at([name], notebook):
                    raise block.line.slip("There is no {name} beside the notebook.", name)
            data |= needs.files_at(settings.data, notebook)
            private |= (kept_back := needs.files_at(settings.private, notebook))
            data -= kept_back
    if sum((notebook.parent / name).stat().st_size for name in data | private) > MAX_DATA_BYTES:
        raise UsageError(
            "The data of {path} are over the limit of {limit} MB.",
            notebook,
            MAX_DATA_BYTES // 10**6,
        )
    return data, private


def _sheet(
    notebook: Path, cells: Sequence[Cell], blocks: Sequence[Block], lab: Lab, data: set[str]
) -> Sheet:
    settings = [b.directive for b in blocks if isinstance(b.directive, directives.Settings)]
    last = (directives.Settings(), *settings)[-1]
    texts = "\n".join(cell.node.source for cell in cells if cell.node.cell_type == "markdown")
    heading = re.search(r"^# +(.+)", texts, re.MULTILINE)
    statements = (s for block in blocks if block.directive is None for s in block.statements)
    libraries = needs.libraries_imported(statements, (notebook.parent / name for name in data))
    sheet = Sheet(
        title=last.text or (heading[1].strip() if heading else notebook.stem),
        tasks=tuple(lab.tasks),
        rubric=tuple(_rubric(blocks, lab)),
        libraries=tuple(sorted(libraries.union(*(each.libraries for each in settings)))),
        data=tuple(sorted(data)),
        seed=last.seed,
        seed_variable=last.seed_variable,
    )
    try:
        validate_sheet(sheet)
    except BadValue as error:
        cause, _, at = str(error).partition(" - at ")
        found = re.search(r"tasks\[(\d+)", at)
        cell = lab.check_cells[lab.tasks[int(found[1])].id].line.cell if found else notebook
        raise UsageError(about(cell, f"{cause}.")) from error
    return sheet


def _rubric(blocks: Sequence[Block], lab: Lab) -> Iterator[RubricItem]:
    taken = set(lab.checks)
    for block in blocks:
        if (
            isinstance(block.directive, directives.Rubric | directives.Settings)
            and block.statements
        ):
            raise block.line.slip(
                "The code under this line would be lost: give it a cell of its own."
            )
        if not isinstance(item := block.directive, directives.Rubric):
            continue
        if (name := as_id(item.id)) in taken:
            raise block.line.slip("The id {id!r} is taken.", name)
        taken.add(name)
        written = {float(n.replace(",", ".")): text for n, text in LEVEL.findall(block.text)}
        if not item.points or max(written, default=0) > item.points:
            raise block.line.slip("An item needs points, and no level may have more.")
        levels = {item.points: later("Right."), 0: later("Missing or wrong.")} | written
        steps = tuple(Level(points, levels[points]) for points in sorted(levels, reverse=True))
        yield RubricItem(name, item.text or item.id, steps, item.bonus)


def _toml(sheet: Sheet) -> str:
    """TOML has no null."""

    def given(fields: dict[str, object]) -> dict[str, object]:
        return {name: value for name, value in fields.items() if value is not None}

    fields = msgspec.to_builtins(sheet)
    return msgspec.toml.encode(
        given(fields | {"tasks": list(map(given, fields["tasks"]))})
    ).decode()
