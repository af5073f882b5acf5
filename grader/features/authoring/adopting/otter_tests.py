"""The code of an otter test, as that of a check."""

import ast
import re

from grader.core.loading.names import Names, last_name
from grader.features.authoring.adopting.lab import Cell
from grader.features.authoring.adopting.syntax import (
    Import,
    indented,
    is_assertion,
    is_literal,
    parsed,
    text_before,
    walk,
)

PREDICATE = re.compile(
    r"all|any|bool|callable|hasattr|equals|array_equal|array_equiv|allclose|startswith|endswith"
    r"|is(instance|subclass|close|subset|superset|disjoint|finite|nan|file)"
)
NUMPY_SCALAR = re.compile(r"\bnp\.(?:(True|False)_|(?:u?int\d+|float64|str_)\(([^()]*)\))")
LISTENING = """\
from contextlib import redirect_stdout
from io import StringIO

with redirect_stdout(StringIO()) as printed_text:
"""


def forms_of(cell: Cell, student_names: set[str], *, are_doctests: bool) -> tuple[str, ...]:
    """`student_names` are those that the notebook has bound so far."""
    body = parsed(cell.text)
    if not body:
        return (cell.text,)
    if isinstance(body[0], ast.FunctionDef) and (len(body) == 1 or not are_doctests):
        code = text_before(cell.text, body[1]) if body[1:] else cell.text
        return (f"{code.rstrip()}\n\n{_call(body[0], student_names)}",)
    return tuple(_kept_apart(form, student_names) for form in _doctest(cell, body))


def with_message(code: str, message: str) -> str:
    """On each `assert` that has none."""
    body = parsed(code) or []
    bare = [node for node in walk(body) if isinstance(node, ast.Assert) and not node.msg]
    for node in bare:
        node.msg = ast.Constant(message)
    return "\n".join(map(ast.unparse, body)) if bare else code


def _call(function: ast.FunctionDef, student_names: set[str]) -> str:
    """otter passes the student's names by those of the parameters, and all of them as `env`."""
    strings = (node.value for node in ast.walk(function) if isinstance(node, ast.Constant))
    wanted = dict.fromkeys(name for name in strings if name in student_names)
    env = "{" + ", ".join(f"{name!r}: {name!s}" for name in wanted) + "}"
    items = (node for node in ast.walk(function) if isinstance(node, ast.Subscript))
    start = ""
    if any(last_name(n.value) == "env" and not isinstance(n.ctx, ast.Load) for n in items):
        # A change must reach the student, and a check has only the names that it reads.
        start, env = f"globals().update({env})\n", "globals()"
    arguments = (env if arg.arg == "env" else arg.arg for arg in function.args.args)
    return f"{start}{function.name}({', '.join(arguments)})"


def _doctest(cell: Cell, body: list[ast.stmt]) -> list[str]:
    """It passes if its last statement shows what was saved under the cell."""
    last, printed = body[-1], cell.printed.rstrip()
    value = last.value if isinstance(last, ast.Expr) and not is_assertion(last.value) else None
    head = text_before(cell.text, last)
    if printed:
        codes = (
            [head + line for line in _shows(value, cell.result)] if value and cell.result else []
        )
        ending = f"assert_equal(printed_text.getvalue().rstrip(), {printed!r})"
        return [_listening(code, ending) for code in codes or [cell.text]]
    if value and (cell.result or _is_boolean(value)):
        return [head + line for line in _shows(value, cell.result or "True")]

    # No output was saved: either there was none, or the notebook has been cleared.
    ending = "compare(printed_text.getvalue())"
    if any(isinstance(node, ast.Call) and last_name(node.func) == "print" for node in walk([last])):
        return [_listening(cell.text, ending)]
    if not value or isinstance(value, ast.Constant):
        return [cell.text]
    forms = [head + line for line in _shows(value, "")]
    if isinstance(value, ast.Call):  # of a function that prints, or a stub would pass
        forms.insert(0, _listening(f"{head}assert {ast.unparse(value)} is None", ending))
    return forms


def _shows(value: ast.expr, result: str) -> list[str]:
    """Lines that each say that `value` is what Jupyter showed as `result`, the plainest first."""
    code, literal = ast.unparse(value), NUMPY_SCALAR.sub(r"\1\2", result)
    if literal in ("True", "False") and _is_boolean(value):
        claim = value if literal == "True" else ast.UnaryOp(ast.Not(), value)
        return [ast.unparse(ast.Assert(claim))]
    match parsed(literal):
        case [ast.Expr(saved)] if is_literal(saved) and not _is_cut_short(saved):
            return [
                f"assert_equal({code}, {ast.unparse(saved)})",
                f"assert_equal(repr({code}), {result!r})",  # an object that shows as a literal
            ]
    return [f"compare({code})", f"compare(repr({code}))"]


def _is_boolean(node: ast.expr) -> bool:
    """Only then is `assert` enough: the `...` of an unanswered question is true as well."""
    match node:
        case ast.Compare() | ast.UnaryOp(ast.Not()):
            return True
        case ast.BoolOp(values=parts):
            return all(map(_is_boolean, parts))
        case ast.BinOp(left, ast.BitAnd() | ast.BitOr(), right):
            return _is_boolean(left) and _is_boolean(right)
        case ast.Call(function):
            return bool(PREDICATE.fullmatch(last_name(function) or ""))
    return False


def _is_cut_short(literal: ast.expr) -> bool:
    return any(isinstance(node, ast.Constant) and node.value is ... for node in ast.walk(literal))


def _listening(code: str, ending: str) -> str:
    return f"{LISTENING}{indented(code)}\n{ending}"


def _kept_apart(code: str, student_names: set[str]) -> str:
    """A doctest has a copy of the student's names, so what it assigns is gone afterwards."""
    names = Names(node for node in parsed(code) or [] if not isinstance(node, Import))
    if not names.binds & student_names or "import *" in code:
        return code
    copies = ", ".join(sorted(names.binds & names.reads))
    return f"def this_test({copies}):\n{indented(code)}\n\nthis_test({copies})"
