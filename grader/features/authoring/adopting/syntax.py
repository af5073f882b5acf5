"""Small questions about the code of a cell."""

import ast
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache

from grader.core.loading import cells, magics
from grader.core.loading.effort import Effort
from grader.core.loading.names import Names, last_name
from grader.core.loading.parsing import UNPARSABLE, Parsed, parse_cell

Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
Import = ast.Import | ast.ImportFrom


def parsed(code: str) -> list[ast.stmt] | None:
    """None unless all of it is plain Python."""
    with warnings.catch_warnings(action="ignore"), suppress(*UNPARSABLE):
        return ast.parse(code).body
    return None


@lru_cache(4096)
def statements(code: str) -> list[ast.stmt]:
    """Those that can be read, magics and all."""
    header = magics.CELL_MAGIC.match(code)
    text = magics.with_line_magics_opened(code[header.end() :] if header else code)
    return [p.node for p in parse_cell(cells.Cell("", text), Effort()) if isinstance(p, Parsed)]


def walk(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    return (inner for node in nodes for inner in ast.walk(node))


def read_by(nodes: Iterable[ast.AST]) -> set[str]:
    """Now, or when a function of theirs is called."""
    names = Names(nodes)
    return names.reads | (names.reads_later - names.binds)


def is_assertion(node: ast.AST) -> bool:
    """`assert`, `raise`, or a call such as `assert_allclose(...)`."""
    if isinstance(node, ast.Call):
        name = last_name(node.func) or ""
        return name.lower().startswith("assert") or name in (
            "ok_",
            "eq_",
            "raises",
            "fail",
            "award",
        )
    return isinstance(node, ast.Assert | ast.Raise)


def is_literal(node: ast.expr) -> bool:
    try:
        ast.literal_eval(node)
    except (*UNPARSABLE, TypeError):
        return False
    return True


def text_before(code: str, node: ast.stmt) -> str:
    lines = code.split("\n")[: node.lineno]
    return "\n".join([*lines[:-1], lines[-1].encode()[: node.col_offset].decode()])


def indented(code: str) -> str:
    """As the body of a block. Indenting the text itself would change strings of several lines."""
    lines = ast.unparse(ast.parse(code)).split("\n")
    return "\n".join(f"    {line}".rstrip() for line in lines)


def commented(text: str) -> str:
    return "\n".join(f"# {line}".rstrip() for line in text.split("\n"))
