"""The slips that people make in numerical code, as the edits that would mend them."""

import ast
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from grader.core.grading.hints import calls
from grader.core.grading.hints.edits import Edit, Option, Slot, Topic, atom
from grader.core.grading.hints.scope import NUMBERS, Scope
from grader.core.grading.hints.wraps import wraps

SIGNS: dict[type, str] = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "**"}
SIGNS |= {ast.MatMult: "@", ast.FloorDiv: "//", ast.Mod: "%", ast.BitAnd: "&", ast.BitOr: "|"}
SIGNS |= {ast.BitXor: "^", ast.LShift: "<<", ast.RShift: ">>"}
SWAPS = {"+": "- * /", "-": "+ / *", "*": "/ @ + -", "/": "* // - +", "**": "*", "@": "*"}
SWAPS |= {"//": "/ % *", "%": "//", "&": "|", "|": "&", "^": "**"}
COMPARISONS: Sequence[Sequence[type]] = (
    (ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq),
    (ast.Is, ast.IsNot),
    (ast.In, ast.NotIn),
)


class Slips:
    """Of one top-level statement."""

    def __init__(self, index: int, scope: Scope) -> None:
        self._index, self._scope = index, scope

    def edits(self, factors: Sequence[str] = ()) -> Iterator[Edit]:
        """`factors` are wraps that the outputs suggest."""
        repeated = defaultdict[tuple[Topic, str, str], list[tuple[Slot, str]]](list)
        for slot in self._scope.slots.values():
            known, doubt = {old := ast.unparse(slot.node)}, 3 * self._scope.was_skipped(slot.node)
            for rank, topic, text in sorted(self._options(slot, factors)):
                if text not in known:
                    known.add(text)
                    yield Edit(self._index, [(slot, text)], topic, rank + doubt)
                    if rank < 3 and isinstance(slot.node, ast.expr):
                        repeated[topic, *_difference(old, text)].append((slot, text))
        for (topic, *_), changes in repeated.items():
            nested = {
                inner
                for slot, _ in changes
                for inner in ast.walk(slot.node)
                if inner is not slot.node
            }
            changes = [change for change in changes if change[0].node not in nested]
            for some in [changes, *(combinations(changes, 2) if 2 < len(changes) < 5 else ())]:
                if some[1:] and topic != "extra":
                    yield Edit(self._index, some, topic, 2.9 if some is changes else 4.5)

    def _options(self, slot: Slot, factors: Sequence[str]) -> Iterator[Option]:
        node = slot.node
        if isinstance(node, ast.stmt):
            yield from self._of_statement(node, slot)
        elif not isinstance(getattr(node, "ctx", None), ast.Store | ast.Del):
            if slot.field == "func" or self._scope.is_a_module(node):
                yield from self._swaps(node) if isinstance(node, ast.Name) else ()
                return
            yield from self._of_expression(node, slot)
            yield from wraps(self._scope, slot, factors)

    def _of_expression(self, node: ast.expr, slot: Slot) -> Iterator[Option]:
        match node:
            case ast.BinOp():
                yield from _of_operation(self._scope, node)
            case ast.UnaryOp(op, operand):
                yield 1, "sign" if isinstance(op, ast.USub) else "comparison", ast.unparse(operand)
            case ast.Compare(ops=ops):
                for at, test in enumerate(ops):
                    for other in next(each for each in COMPARISONS if type(test) in each):
                        yield (
                            1,
                            "comparison",
                            calls.but(node, ops=[*ops[:at], other(), *ops[at + 1 :]]),
                        )
            case ast.BoolOp(op, values):
                yield (
                    1,
                    "comparison",
                    calls.but(node, op=ast.Or() if isinstance(op, ast.And) else ast.And()),
                )
                yield from ((2, "extra", ast.unparse(value)) for value in values)
            case ast.IfExp(_, body, orelse):
                yield 1.5, "comparison", calls.but(node, body=orelse, orelse=body)
                yield from ((2, "extra", ast.unparse(value)) for value in (body, orelse))
            case ast.Constant(value):
                yield from self._of_constant(value, slot)
            case ast.Name():
                yield from self._swaps(node)
            case ast.Attribute(value, "T" | "real"):
                yield 1, "axes", ast.unparse(value)
            case ast.Attribute(value, "size"):
                yield from ((2, "axes", f"{atom(value)}.shape[{axis}]") for axis in (0, 1))
            case ast.Subscript():
                yield from _of_subscript(node)
            case ast.Slice():
                yield from _of_slice(node)
            case ast.Tuple(elts) | ast.List(elts) if 2 <= len(elts) <= 4:
                for order in calls.exchanged(elts):
                    yield 1.5, "order", calls.but(node, elts=order)
            case ast.Call():
                for name in filter(self._scope.is_idle, self._scope.names):
                    yield 0.9, "missing", calls.but(node, args=[*node.args, ast.Name(name)])
                yield from calls.options(self._scope, node)

    def _of_constant(self, value: object, slot: Slot) -> Iterator[Option]:
        if isinstance(value, bool):
            yield 1, "option", repr(not value)
        elif isinstance(value, str):
            yield from ((1, "option", repr(other)) for other in calls.alike(value))
        elif isinstance(value, int | float):
            is_axis = getattr(slot.parent, "arg", "") == "axis"
            topic: Topic = "axes" if is_axis else "index" if self._scope.counts(slot) else "number"
            near = [value + 1, value - 1, *[-value] * (topic == "index")]
            far = [] if topic != "number" else [-value, value * 2, value / 2, 0, 1, 2, 0.5, -1]
            yield from ((1, topic, repr(other)) for other in near)
            yield from ((1.6, topic, repr(other)) for other in far if other != value)
            scaled: Topic = "limit" if self._scope.ends_a_loop(slot) else "number"
            if value >= 5:
                ranks = (
                    {10: 0.3, 100: 2.25, 1000: 2.6} if scaled == "limit" else {10: 2.4, 100: 2.5}
                )
                yield from ((rank, scaled, repr(value * by)) for by, rank in ranks.items())
            if 0 < value <= 0.1:
                yield from (
                    (0.5 + n, scaled, repr(value * by)) for n, by in enumerate((1e-3, 1e-7))
                )
                yield from ((2, "number", repr(value * by)) for by in (10, 0.1))
            if topic == "number" or (topic == "index" and value):
                yield from ((3.3, "number", name) for name in self._scope.scalars)

    def _of_statement(self, node: ast.stmt, slot: Slot) -> Iterator[Option]:
        block, text = getattr(slot.parent, slot.field), ast.unparse
        match node:
            case ast.AugAssign(target, op, value):
                sign = SIGNS.get(type(op), "")
                for other in [*SWAPS.get(sign, "").split(), ""]:
                    yield 1, "operator", f"{text(target)} {other}= {text(value)}"
                yield 2, "missing", f"{text(target)} = {text(target)} {sign} {atom(value)}"
            case ast.Assign([ast.Name() | ast.Subscript() as target], value) if (
                self._scope.has_a_loop
            ):
                yield from ((2, "operator", f"{text(target)} {s}= {text(value)}") for s in "+-*")
            case ast.Assign([ast.Tuple(elts) as target], value) if len(elts) <= 4:
                for order in calls.exchanged(elts):
                    yield 1, "order", f"{calls.but(target, elts=order)} = {text(value)}"
            case ast.Expr(value):
                yield 1, "missing", f"return {text(value)}"
                for name in (n.id for n in ast.walk(value) if isinstance(n, ast.Name)):
                    if name in self._scope.names:
                        yield 1.5, "missing", f"{name} = {text(value)}"
            case ast.Break() | ast.Continue():
                yield 2, "placement", "continue" if isinstance(node, ast.Break) else "break"
        if isinstance(node, ast.For | ast.While | ast.If) and not node.orelse and node.body[1:]:
            *rest, last = node.body
            yield 1.5, "placement", f"{calls.but(node, body=rest)}\n{text(last)}"
            yield 2, "placement", f"{text(node.body[0])}\n{calls.but(node, body=node.body[1:])}"
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            return
        is_last = node is block[-1] and isinstance(slot.parent, ast.FunctionDef)
        if is_last and not isinstance(node, ast.Return):
            yield from (
                (1, "missing", f"{text(node)}\nreturn {name}") for name in self._scope.names
            )
        if not isinstance(node, ast.Return) or isinstance(slot.parent, ast.If):
            yield 2.2, "extra", "pass"

    def _swaps(self, node: ast.Name) -> Iterator[Option]:
        scope = self._scope
        for name in scope.names if node.id in scope.names else ():
            kinds = {scope.kind(name), scope.kind(node.id)}
            is_alike = len(kinds) == 1 or None in kinds or kinds == NUMBERS
            doubt = max(scope.reshaping(node, scope.shape(name)), 1.2 * (not is_alike))
            doubt += 0.4 * (kinds == NUMBERS) + 2 * (
                len(kinds - {None}) > 1 and "function" in kinds
            )
            yield (0.5 if scope.is_idle(name) else 2.1) + doubt, "name", name
        if scope.kind(node.id) == "integer":
            yield from ((3.4, "name", size) for size in scope.sizes)


def _of_operation(scope: Scope, node: ast.BinOp) -> Iterator[Option]:
    left, right, sign = atom(node.left), atom(node.right), SIGNS[type(node.op)]
    shapes = [scope.shape(node.left), scope.shape(node.right)]
    for number, other in enumerate(SWAPS.get(sign, "").split()):
        if other != "@" or () not in shapes:
            yield 1 + number * 0.3, "operator", f"{left} {other} {right}"
    if sign == "*" and right in ("2", "3", "0.5"):
        yield 1.5, "operator", f"{left} ** {right}"
    if sign in "*@" and all(shape is None or len(shape) == 1 for shape in shapes):
        yield 2.7, "operator", f"np.outer({left}, {right})"
    if sign not in "+*&|":
        yield 1.7, "order", f"{right} {sign} {left}"
    for side, shape in zip((node.left, node.right), shapes, strict=True):
        yield 2 + scope.reshaping(node, shape), "extra", ast.unparse(side)
    if isinstance(inner := node.left, ast.BinOp):
        a, b, first = atom(inner.left), atom(inner.right), SIGNS[type(inner.op)]
        yield 2, "grouping", f"{a} {first} ({b} {sign} {right})"
    if isinstance(inner := node.right, ast.BinOp):
        b, c, second = atom(inner.left), atom(inner.right), SIGNS[type(inner.op)]
        yield 2, "grouping", f"({left} {sign} {b}) {second} {c}"
    if isinstance(call := node.left, ast.Call) and call.args:  # f(a) * b, for f(a * b)
        inside = ast.BinOp(call.args[0], node.op, node.right)
        yield 2.4, "grouping", calls.but(call, args=[inside, *call.args[1:]])


def _of_subscript(node: ast.Subscript) -> Iterator[Option]:
    value, index = atom(node.value), node.slice
    yield 2.2, "index", ast.unparse(node.value)
    if not isinstance(index, ast.Tuple) and getattr(node.value, "attr", "") != "shape":
        yield 1.9, "axes", f"{value}[:, {ast.unparse(index)}]"
    if getattr(node.value, "attr", "") == "shape":
        yield 2.5, "axes", f"{atom(node.value.value)}.size"  # type: ignore[attr-defined]


def _of_slice(node: ast.Slice) -> Iterator[Option]:
    one, last = ast.Constant(1), ast.Constant(-1)
    yield 1.6, "index", calls.but(node, lower=node.upper, upper=node.lower)
    yield 2, "index", calls.but(node, lower=None if node.lower else one)
    yield 2, "index", calls.but(node, upper=None if node.upper else last)
    yield 2.3, "order", calls.but(node, step=None if node.step else last)


def _difference(old: str, new: str) -> tuple[str, str]:
    """Without the characters with which both begin and end."""
    start = next((n for n, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), 0)
    old, new = old[start:], new[start:]
    end = next((n for n, (a, b) in enumerate(zip(old[::-1], new[::-1], strict=False)) if a != b), 0)
    return old[: len(old) - end], new[: len(new) - end]
