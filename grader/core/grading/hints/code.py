"""The statements of one task that an edit may touch, and places in them."""

import ast
from collections.abc import Collection, Iterator, Sequence
from copy import deepcopy
from dataclasses import replace
from typing import NamedTuple

from grader.core.course import Task
from grader.core.loading.names import Names
from grader.core.loading.program import Span, Written
from grader.core.results import HintKind, Marked

LONGEST_QUOTE = 70  # characters
AROUND = 12  # lines that are shown on each side of a place
Node = ast.expr | ast.stmt


class Spot(NamedTuple):
    """Within a statement, so that it holds wherever the same code stands."""

    statement: int
    line: int  # from the statement's first
    column: int
    end_line: int
    end_column: int

    def holds(self, other: "Spot") -> bool:
        return self.statement == other.statement and self[1:3] <= other[1:3] <= self[3:]


class Hint(NamedTuple):
    kind: HintKind
    text: str
    spot: Spot | None = None
    edit: str = ""  # for the instructor


class TaskCode:
    def __init__(
        self,
        task: Task,
        written: Sequence[Written],
        others: Collection[str],
        names: Sequence[str] | None = None,
    ) -> None:
        """`others` are tasks that pass their own checks, or that stand-ins answer."""
        self.is_variable = task.kind == "variable"
        self.all = [w for w in written if not isinstance(w.node, ast.Import | ast.ImportFrom)]
        uses = [Names([each.node]) for each in self.all]
        wanted, own = set(names or task.answer_names or task.reads), set[int]()
        for _ in self.all:
            for index, used in enumerate(uses):
                if index not in own and wanted & (used.binds | used.changes):
                    own.add(index)
                    wanted |= (used.reads | used.reads_later) - {*others}
        self.own = [
            index
            for index in sorted(own, reverse=True)
            if self.is_variable or _is_cheap(self.all[index].node)
        ]
        self.all = [
            replace(each, node=deepcopy(each.node)) if index in self.own else each
            for index, each in enumerate(self.all)
        ]

    def nodes(self) -> Iterator[tuple[int, Node]]:
        for index in self.own:
            walk = ast.walk(self.all[index].node)
            yield from ((index, node) for node in walk if isinstance(node, Node))

    def sources(self, spot: Spot) -> Iterator[Spot]:
        """The assignments to the names that are read there."""
        nodes = [node for index, node in self.nodes() if index == spot.statement]
        there = (node for node in nodes if spot.holds(self.spot(spot.statement, node)))
        names = {node.id for node in there if isinstance(node, ast.Name)}
        for node in nodes:
            if isinstance(node, ast.Assign | ast.AnnAssign) and names & Names([node]).binds:
                yield self.spot(spot.statement, node)

    def spot(self, index: int, node: Node) -> Spot:
        """Of a block, its first line."""
        first, last = self.all[index].node.lineno, node.end_lineno or node.lineno
        if isinstance(getattr(node, "body", None), list):
            line = self.all[index].lines[node.lineno - 1]
            return Spot(
                index,
                *(node.lineno - first, node.col_offset),
                node.lineno - first,
                len(line.encode()),
            )
        return Spot(
            index, node.lineno - first, node.col_offset, last - first, node.end_col_offset or 0
        )

    def at(self, span: Span) -> tuple[int, Node] | None:
        """The smallest node that holds it."""
        start, end = (span.line, span.column), (span.end_line, span.end_column)
        holding = [
            (index, node)
            for index, node in self.nodes()
            if self.all[index].origin == span.origin and (node.lineno, node.col_offset) <= start
            if end <= (node.end_lineno or 0, node.end_col_offset or 0)
        ]
        return holding[-1] if holding else None

    def marked(self, spot: Spot) -> Marked:
        written = self.all[spot.statement]
        node, lines = written.node, written.lines
        line, end_line = node.lineno + spot.line, node.lineno + spot.end_line
        first, last = max(node.lineno, line - AROUND), min(node.end_lineno or 0, end_line + AROUND)
        opening, closing = lines[line - 1].encode(), lines[end_line - 1].encode()
        before = [*lines[first - 1 : line - 1], opening[: spot.column].decode(errors="ignore")]
        after = [closing[spot.end_column :].decode(errors="ignore"), *lines[end_line:last]]
        whole, above, below = map("\n".join, (lines[first - 1 : last], before, after))
        return Marked(
            written.origin, first, above, whole[len(above) : len(whole) - len(below)], below
        )

    def parent(self, node: Node) -> Node | None:
        pairs = ((c, p) for _, p in self.nodes() for c in ast.walk(p) if c is not p)
        return [None, *(parent for child, parent in pairs if child is node)][-1]

    def quote(self, index: int, node: Node) -> str:
        text = " ".join(self.marked(self.spot(index, node)).text.split()).replace("`", "'")
        return text if len(text) <= LONGEST_QUOTE else f"{text[: LONGEST_QUOTE - 1]}…"


def _is_cheap(node: ast.stmt) -> bool:
    """To run again: a definition, or a constant."""
    if isinstance(node, ast.Assign):
        return isinstance(node.value, ast.Lambda) or not Names([node]).reads
    return isinstance(node, ast.FunctionDef | ast.ClassDef)
