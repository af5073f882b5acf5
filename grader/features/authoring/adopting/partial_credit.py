"""nbgrader takes a number at the end of a test cell for the points that were earned."""

import ast
import re

from grader.core.language import tr
from grader.features.authoring.adopting.lab import BEGIN_HIDDEN, as_hidden
from grader.features.authoring.adopting.syntax import parsed, text_before, walk


def with_partial_credit(code: str, points: float, result: str) -> str:
    if not points or not (body := parsed(code)) or not _counts_its_points(body, points, result):
        return code
    head = text_before(code, body[-1])
    award = f"award(earned / {points:g}, {tr('A part of this check fails.')!r})"
    ending = as_hidden(award) if BEGIN_HIDDEN in code else award
    return f"{head}earned = {code[len(head) :]}\n{ending}"


def _counts_its_points(body: list[ast.stmt], points: float, result: str) -> bool:
    """By the value that was saved under the cell or, without one, by how it is made."""
    match body[-1]:
        case ast.Expr(ast.Constant()):
            return False
        case ast.Expr() if re.fullmatch(r"\d+(\.\d*)?", result):
            return float(result) <= points
        case ast.Expr(ast.Name(name) | ast.BinOp(ast.Name(name))) if not result:
            return name in _counters(body)
        case ast.Expr(ast.Call(ast.Name(name))) if not result:
            called = [n for n in body if isinstance(n, ast.FunctionDef) and n.name == name]
            returned = [n.value for n in walk(called) if isinstance(n, ast.Return) and n.value]
            return any(_is_number(v) or ast.unparse(v) in _counters(called) for v in returned)
    return False


def _counters(nodes: list[ast.stmt] | list[ast.FunctionDef]) -> set[str]:
    assignments = (node for node in walk(nodes) if isinstance(node, ast.Assign))
    return {ast.unparse(node.targets[0]) for node in assignments if _is_number(node.value)}


def _is_number(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and type(node.value) in (int, float)
