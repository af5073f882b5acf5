"""Make a cell's plain `assert` say what it got, as pytest does. A kit has no pytest to do it."""

import ast
from types import ModuleType
from typing import Any

from grader.core.checks.equality import difference, short
from grader.core.sandbox.wire import StandsForHandle

MOST_PARTS = 4
HELPER = "__asserts__"


class Asserts:
    """What the rewritten code calls."""

    def __init__(self) -> None:
        self._seen: dict[str, Any] = {}

    def seen(self, text: str, value: Any) -> Any:
        self._seen[text] = value
        return value

    def failure(
        self, text: str, parts: list[str], sides: list[str], message: Any = ""
    ) -> AssertionError:
        seen = {part: self._seen[part] for part in parts if part in self._seen}
        left, operator, right = sides or ("", "", "")
        lines = [str(message)] if message else []
        if left in self._seen and right in self._seen:
            got, expected = self._seen[left], self._seen[right]
            lines.append(f"assert {short(got)} {operator} {short(expected)}")
            is_long = operator == "==" and "..." in lines[-1] and not isinstance(got, str)
            lines += filter(None, [difference(got, expected, left, rtol=0) if is_long else ""])
        else:
            lines.append(f"assert {text}")
        shown = [(short(value), part) for part, value in seen.items() if _is_data(value)]
        lines += [f"where {value} = {part}" for value, part in shown if part not in (value, text)][
            :MOST_PARTS
        ]
        return AssertionError("\n".join(lines))


class Rewriter(ast.NodeTransformer):
    def visit_Assert(self, node: ast.Assert) -> ast.stmt:
        text, watcher = ast.unparse(node.test), _Watcher()
        sides = []
        if isinstance(test := node.test, ast.Compare) and len(test.ops) == 1:
            left, right = ast.unparse(test.left), ast.unparse(test.comparators[0])
            sides = [
                left,
                ast.unparse(ast.Compare(ast.Name(""), test.ops, [ast.Name("")])).strip(),
                right,
            ]
            watcher.sides = [test.left, test.comparators[0]]
        watched = self.visit(watcher.generic_visit(ast.Expr(node.test)))
        facts = [ast.parse(repr(fact), mode="eval").body for fact in (text, watcher.parts, sides)]
        failure = _helper("failure", *facts, *filter(None, [node.msg]))
        checked = ast.If(ast.UnaryOp(ast.Not(), watched.value), [ast.Raise(failure)], [])
        for part in ast.walk(checked):
            ast.copy_location(part, node)
        return checked

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        """The type of a proxy equals the student's class, and cannot be it."""
        if "type(" in (text := ast.unparse(node.left)) or text.endswith(".__class__"):
            equal = {ast.Is: ast.Eq(), ast.IsNot: ast.NotEq()}
            node.ops = [equal.get(type(operator), operator) for operator in node.ops]
        return self.generic_visit(node)

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        self.generic_visit(node)
        if node.attr == "__class__" and isinstance(node.ctx, ast.Load):
            return ast.Call(ast.Name("type", ast.Load()), [node.value], [])
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        match node:
            case ast.Call(ast.Name("compare"), [value]) if not any(
                k.arg == "what" for k in node.keywords
            ):
                node.args.append(ast.Constant(f"`{ast.unparse(value)[:100]}`"))
            case ast.Call(ast.Name("default_rng") | ast.Attribute(attr="default_rng"), [], []):
                # Every student must meet the same inputs.
                node.args = [ast.parse("__import__('random').getrandbits(64)", mode="eval").body]
        return self.generic_visit(node)


class _Watcher(ast.NodeTransformer):
    """Wraps the parts of a condition that are worth showing, the outermost first."""

    def __init__(self) -> None:
        self.parts: list[str] = []
        self.sides: list[ast.expr] = []

    def visit(self, node: ast.AST) -> Any:
        is_shown = isinstance(node, ast.Name | ast.Attribute | ast.Subscript | ast.Call)
        text = ast.unparse(node) if is_shown or node in self.sides else ""
        self.parts += [text] if is_shown else []
        match node:
            case ast.Call(func=called):
                if isinstance(called, ast.Attribute) and isinstance(
                    called.value, ast.Compare | ast.Call
                ):
                    called.value = self.visit(called.value)
                node.args = list(map(self.visit, node.args))
            case ast.Compare() | ast.BoolOp() | ast.UnaryOp() | ast.BinOp():
                self.generic_visit(node)
        return _helper("seen", ast.Constant(text), node) if text else node  # type: ignore[arg-type]


def _helper(method: str, *args: ast.expr) -> ast.Call:
    return ast.Call(ast.Attribute(ast.Name(HELPER, ast.Load()), method, ast.Load()), list(args), [])


def _is_data(value: Any) -> bool:
    return not (issubclass(type(value), ModuleType | StandsForHandle) or callable(value))
