"""The two notebooks that the author's becomes: the students', and the reference."""

import ast
import json
import re
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import Any
from urllib.parse import unquote

from grader.core.course import as_id
from grader.core.language import tr
from grader.core.loading.names import Names
from grader.core.loading.stubs import stub_of
from grader.core.one_file.directives import Rubric
from grader.core.one_file.reading import Block, Cell, regions
from grader.core.one_file.tasks import Lab


def reference(cells: Sequence[Cell], lab: Lab) -> str:
    """Cell for cell, so that a fault has the author's own place. It has no text to be reworded."""
    sources = ("\n".join([*(b.text for b in c.blocks[:1]), *_self_checks(c, lab)]) for c in cells)
    return _notebook([_cell("code", source) for source in sources])


def handout(cells: Sequence[Cell], lab: Lab, *, solved: bool) -> str:
    answers = {name for task in lab.tasks for name in task.answer_names}
    made, ties = [], _ties(cells)
    for cell in cells:
        tie = {"metadata": {"rubric": ties[cell.origin]}} if cell.origin in ties else {}
        if cell.node.cell_type != "code":
            text = cell.node.source if solved else text_without_solutions(cell)
            attached = cell.node.get("attachments", {}).items()  # one may be of the solution
            shown = {name: file for name, file in attached if f"attachment:{name}" in unquote(text)}
            made.append(_cell(cell.node.cell_type, text, shown) | tie)
            continue
        code = cell.blocks[0].text if solved else _without_solutions(cell.blocks[0], answers)
        if (code := re.sub(r"\n{4,}", "\n\n\n", code.strip("\n"))).strip():
            made.append(_cell("code", code) | tie)
        made += [_cell("code", check) for check in _self_checks(cell, lab)]
    return _notebook(made)


def _ties(cells: Sequence[Cell]) -> dict[str, list[str]]:
    """An item is about the solutions between the last check or item and itself.

    Where several items follow one another, nothing says which is about what, and none is tied.
    """
    ties: dict[str, list[str]] = {}
    above: list[str] = []
    last: list[str] = []
    for cell in cells:
        is_code = cell.node.cell_type == "code"
        if (
            cell.blocks[0].solution_lines
            if is_code
            else regions(cell.node.source, "SOLUTION", cell.origin)
        ):
            above.append(cell.origin)
        for directive in (block.directive for block in cell.blocks[1:]):
            if isinstance(directive, Rubric):
                ties |= {origin: [as_id(directive.id)] for origin in above}
                ties |= {origin: [] for origin in last if not above}
                last, above = above, []
            else:
                last, above = [], []
    return {origin: items for origin, items in ties.items() if items}


def _self_checks(cell: Cell, lab: Lab) -> list[str]:
    return [
        f'selfcheck("{task}")' for task, block in lab.check_cells.items() if block in cell.blocks
    ]


def _runs(text: str, secret: set[int]) -> Iterator[tuple[bool, dict[int, str]]]:
    lines = enumerate(text.split("\n"), start=1)
    return ((is_secret, dict(run)) for is_secret, run in groupby(lines, lambda n: n[0] in secret))


def text_without_solutions(cell: Cell) -> str:
    runs = _runs(cell.node.source, regions(cell.node.source, "SOLUTION", cell.origin))
    room = tr("*Write your answer here.*")
    return "\n".join(room if is_secret else "\n".join(run.values()) for is_secret, run in runs)


def _without_solutions(block: Block, answers: Collection[str]) -> str:
    lines: list[str] = []
    for is_secret, run in _runs(block.text, block.solution_lines):
        lines += dict.fromkeys(_room(block, run, answers)) if is_secret else run.values()
    return "\n".join(lines)


def _room(block: Block, run: dict[int, str], answers: Collection[str]) -> Iterator[str]:
    """What stands in place of these lines of a solution."""
    nodes = [n for s in block.statements for n in ast.walk(s.node) if isinstance(n, ast.stmt)]
    inside = [node for node in nodes if node.lineno in run]
    depth = min((node.col_offset for node in inside), default=0)
    indent = next((run[node.lineno][:depth] for node in inside if node.col_offset == depth), "")
    is_marked_by_line = not re.match(r"(?i)\s*#+\s*BEGIN", next(iter(run.values())))
    if not is_marked_by_line:
        yield f"{indent}# {tr('Your code')}"
    for node in (node for node in inside if node.col_offset == depth):
        if is_marked_by_line and isinstance(node, ast.Assign | ast.AnnAssign):
            targets = getattr(node, "targets", None) or [node.target]  # type: ignore[union-attr]
            yield f"{indent}{' = '.join(map(ast.unparse, targets))} = ..."
        elif indent:
            yield f"{indent}raise NotImplementedError"
        elif isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield from [stub_of(node)] if node.name in answers else []
        else:
            yield from (f"{name} = ..." for name in sorted(Names([node]).binds) if name in answers)


def _cell(kind: str, source: str, attachments: Any = None) -> dict[str, Any]:
    more: dict[str, Any] = {"outputs": [], "execution_count": None} if kind == "code" else {}
    more |= {"attachments": attachments} if attachments else {}
    return {"cell_type": kind, "metadata": {}, "source": source, **more}


def _notebook(cells: list[dict[str, Any]]) -> str:
    return json.dumps(
        {"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells}, indent=1
    )
