"""What the code is given, or computes, and then never reads."""

import ast
from collections.abc import Iterable

from grader.core.checks.suite import Suite
from grader.core.grading.hints.code import Hint, TaskCode
from grader.core.language import tr


def parameters(code: TaskCode, suite: Suite) -> Hint | None:
    for _, node in code.nodes():
        if isinstance(node, ast.FunctionDef) and node.name == suite.task.id:
            read, own = _read(ast.walk(node)), node.args.args[: len(suite.parameters)]
            idle = [f"`{parameter.arg}`" for parameter in own if parameter.arg not in read]
            if idle and "locals" not in read:
                return Hint("input", tr("Your function never reads {names:and}.", idle))
    return None


def result(code: TaskCode) -> Hint | None:
    read = _read(node for _, node in code.nodes())
    for index, node in code.nodes() if not code.is_variable else ():
        match node:
            case ast.Assign([ast.Name(name)], ast.BinOp() | ast.Call() | ast.Subscript()):
                if node is not code.all[index].node and name not in read and name[0] != "_":
                    return Hint("input", tr("`{name}` is computed, and never used.", name))
            case ast.FunctionDef(name) if node is not code.all[index].node and name not in read:
                if isinstance(code.all[index].node, ast.FunctionDef):
                    return Hint("input", tr("`{name}` is defined, and never called.", name))
    return None


def _read(nodes: Iterable[ast.AST]) -> set[str]:
    return {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}
