"""Small edits of a statement, each as the text that takes the place of one node."""

import ast
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal

from grader.core.loading.parsing import parsed

Topic = Literal[
    "operator", "comparison", "number", "name", "function", "option", "order", "grouping", "extra",
    "sign", "factor", "offset", "axes", "missing", "index", "placement", "limit",
]  # fmt: skip
Option = tuple[float, Topic, str]  # the rank of an edit, and its new text


@dataclass(frozen=True)
class Slot:
    """Where a node stands in its parent."""

    node: ast.expr | ast.stmt
    parent: ast.AST
    field: str
    position: int | None


@dataclass(frozen=True)
class Edit:
    statement: int
    changes: Sequence[tuple[Slot, str]]  # several, for a slip that is repeated
    topic: Topic
    rank: float  # the likeliest edits have the lowest

    @property
    def node(self) -> ast.expr | ast.stmt:
        return self.changes[0][0].node

    def __str__(self) -> str:
        old, new = ast.unparse(self.node), self.changes[0][1]
        times = f" (× {len(self.changes)})" if self.changes[1:] else ""
        return f"{' '.join(old.split())[:200]}  →  {' '.join(new.split())[:200]}{times}"

    @contextmanager
    def applied(self) -> Iterator[None]:
        before = [(slot, getattr(slot.parent, slot.field)) for slot, _ in self.changes]
        try:
            for slot, text in self.changes:
                new, old = _nodes(slot.node, text), getattr(slot.parent, slot.field)
                if (at := slot.position) is None:
                    setattr(slot.parent, slot.field, new[0])
                else:
                    setattr(slot.parent, slot.field, [*old[:at], *new, *old[at + 1 :]])
            yield
        finally:
            for slot, old in reversed(before):
                setattr(slot.parent, slot.field, old)


def slots(root: ast.AST) -> Iterator[Slot]:
    """Of the code that computes: no annotation, docstring, decorator, import or message."""
    for field, value in ast.iter_fields(root):
        if field in ("annotation", "returns", "decorator_list", "bases", "msg", "exc"):
            continue
        for position, child in enumerate(value) if isinstance(value, list) else [(None, value)]:
            if isinstance(child, ast.AST) and not _is_inert(child):
                if isinstance(child, ast.expr | ast.stmt):
                    yield Slot(child, root, field, position)
                yield from slots(child)


def atom(node: ast.expr) -> str:
    """Its text, in parentheses if it needs them."""
    is_whole = isinstance(node, ast.Name | ast.Attribute | ast.Call | ast.Subscript | ast.Constant)
    return ast.unparse(node) if is_whole else f"({ast.unparse(node)})"


def _is_inert(node: ast.AST) -> bool:
    match node:
        case ast.Expr(ast.Constant() | ast.Call(ast.Name("print"))):
            return True
    return isinstance(node, ast.Import | ast.ImportFrom | ast.JoinedStr | ast.Pass | ast.Global)


def _nodes(old: ast.expr | ast.stmt, text: str) -> list[ast.AST]:
    new: list[ast.AST]
    if isinstance(old, ast.stmt):
        new = list(parsed(text).body)
    else:  # in brackets, so that it may be a slice
        new = [parsed(f"_[{text}]").body[0].value.slice]  # type: ignore[attr-defined]
    _relocate(new, {name: getattr(old, name) for name in old._attributes})
    return new


def _relocate(values: Iterable[object], location: dict[str, int]) -> None:
    """Not by `ast.walk` and `ast.copy_location`, which take longer than compiling the edit."""
    for value in values:
        if isinstance(value, list):
            _relocate(value, location)
        elif isinstance(value, ast.AST):
            _relocate(vars(value).values(), location)
            if value._attributes:
                vars(value).update(location)
