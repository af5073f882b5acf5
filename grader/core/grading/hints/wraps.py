"""What may be missing around an expression: a sign, a factor, a term or a call."""

import ast
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

import numpy as np

from grader.core.grading.hints.edits import Option, Slot, Topic, atom
from grader.core.grading.hints.scope import NUMBERS, Scope
from grader.core.loading.names import last_name

ON_ANYTHING: dict[str, tuple[float, Topic]] = {
    "-{}": (0, "sign"),
    "2 * {}": (0, "factor"),
    "{} / 2": (0, "factor"),
    "np.sqrt({})": (0.1, "missing"),
    "{} ** 2": (0.1, "missing"),
    "abs({})": (0.1, "missing"),
    "1 - {}": (0.5, "missing"),
    "1 / {}": (0.6, "missing"),
    "{} + 1": (0.6, "offset"),
    "{} - 1": (0.6, "offset"),
    "np.log({})": (0.7, "missing"),
    "np.maximum({}, 0)": (0.7, "missing"),
    "np.exp({})": (0.8, "missing"),
    "np.sign({})": (0.8, "missing"),
    "np.ceil({})": (0.9, "missing"),
    "np.tanh({})": (0.9, "missing"),
}
ON_ARRAYS: dict[str, tuple[float, Topic]] = {
    "{}[:, None]": (0.2, "axes"),
    "len({})": (0.2, "missing"),
    "{}.copy()": (0.3, "missing"),
    "{}[::-1]": (0.4, "order"),
    "np.sum({})": (0.5, "missing"),
    "np.mean({})": (0.5, "missing"),
    "np.max({})": (0.6, "missing"),
    "np.min({})": (0.7, "missing"),
    "np.asarray({}, float)": (0.6, "missing"),
    "np.diag({})": (0.7, "missing"),
    "np.linalg.norm({})": (0.8, "missing"),
    "np.argmin({})": (0.8, "missing"),
    "np.argmax({})": (0.9, "missing"),
    "np.prod({})": (1, "missing"),
    "{} / np.sum({})": (0.9, "factor"),
    "{} / np.linalg.norm({})": (0.9, "factor"),
    "{} - np.mean({})": (0.9, "missing"),
    "np.sort({})": (0.9, "order"),
}
BARE = (ast.Constant, ast.Slice, ast.Tuple, ast.Starred, ast.Lambda, ast.GeneratorExp)
PRODUCTS, SUMS = (ast.Mult, ast.Div, ast.MatMult, ast.USub), (ast.Add, ast.Sub)
LINEAR = ("sum", "mean", "dot", "outer", "diag")
REDUCING = re.compile(r"len|np\.(sum|mean|m..|argm..|prod|linalg.norm)\(")
FROM_A_SIZE = ("arange", "zeros", "ones", "eye", "random.permutation")
TRANSPARENT = ("float", "asarray", "array")  # whatever is missing is missing inside them


def wraps(scope: Scope, slot: Slot, factors: Sequence[str]) -> Iterator[Option]:
    """`factors` are those that the outputs suggest."""
    node, parent = slot.node, slot.parent
    assert isinstance(node, ast.expr)
    kind, text = scope.kind(node.id) if isinstance(node, ast.Name) else None, atom(node)
    if slot.field == "test":
        yield 2.5, "comparison", f"not {text}"
    is_a_shape = "shape" in (getattr(node, "attr", ""), getattr(parent, "attr", ""))
    if isinstance(node, BARE) or is_a_shape or kind in ("function", "none") or slot.field == "test":
        return
    counts, is_integer = scope.counts(slot), kind == "integer" or _is_a_size(node)
    if counts or is_integer:
        yield from ((1.8 if counts else 2.6, "offset", f"{text} {sign} 1") for sign in "+-")
    if is_integer and not counts:
        yield from ((2.7, "missing", f"np.{name}({text})") for name in FROM_A_SIZE)
    if text == "seed":
        yield 2.7, "missing", "np.random.default_rng(seed)"
    if counts or slot.field == "iter":
        yield from (
            (2.2, "missing", f"{name}({text})")
            for name in ("len", "range")
            if not is_integer or name == "range"
        )
        yield from (
            (3.5, "index", f"{text} {s} {name}") for name in scope.scalars for s in "+-" * counts
        )
        yield 3.5, "sign" if counts else "order", f"-{text}" if counts else f"list({text})[::-1]"
        return
    if _is_transparent(node) and not isinstance(node.args[0], ast.List | ast.ListComp):  # type: ignore[attr-defined]
        return
    if scope.held(node) in ("tuple", "list") and not isinstance(node, ast.ListComp):
        yield 3.4, "order", f"{text}[::-1]"
        return
    is_whole = isinstance(parent, ast.stmt | ast.Tuple) or _is_transparent(parent)
    # A factor comes to the same anywhere in a product, and a term anywhere in a sum.
    called = last_name(parent.func) or "" if isinstance(parent, ast.Call) else ""
    operator = type(getattr(parent, "op", None))
    is_in_a_product = operator in PRODUCTS or called in LINEAR
    redundant = {"factor", "sign"} if is_in_a_product else {"offset"} if operator in SUMS else set()
    for rank, topic, wrapped in _around(scope, node, 3 if is_whole else 3.4, factors):
        is_a_term = operator in SUMS and wrapped.startswith((f"{text} + ", f"{text} - "))
        if topic not in redundant and not is_a_term:
            yield rank, topic, wrapped


def _around(scope: Scope, node: ast.expr, base: float, factors: Sequence[str]) -> Iterator[Option]:
    text = atom(node)
    yield from ((base - 0.55, "factor", factor.format(text)) for factor in factors)
    for template, (rank, topic) in ON_ANYTHING.items():
        yield base + rank, topic, template.replace("{}", text)
    for size in scope.sizes:
        yield from ((base + 0.4, "factor", f"{text} {sign} {size}") for sign in "/*")
    for name in scope.names:
        yield from _with_a_name(scope, node, name, base)
    if scope.may_be_an_array(node) and not _is_a_size(node):
        if scope.may_be_a_matrix(node):
            turned = (scope.shape(node) or ())[::-1] or None
            yield 2.3 + scope.reshaping(node, turned) / 2, "axes", f"{text}.T"
        for template, (rank, topic) in ON_ARRAYS.items():
            doubt = scope.reshaping(node, () if REDUCING.match(template) else None) / 2
            yield base + rank + doubt, topic, template.replace("{}", text)


def _with_a_name(scope: Scope, node: ast.expr, name: str, base: float) -> Iterator[Option]:
    """One that is never read is likely to be what is missing."""
    kind, is_idle, text = scope.kind(name), scope.is_idle(name), atom(node)
    if kind == "function":
        yield 1.2 if is_idle else base - 0.3, "missing", f"{name}({text})"
    if kind in ("function", "list", "tuple", "none") or name == text:
        return
    rank = base - 2.2 if is_idle else base + (0.3 if kind in NUMBERS else 0.6)
    own, other = scope.shape(node), scope.shape(name)
    with suppress(ValueError):  # they do not broadcast
        shape = None if own is None or other is None else np.broadcast_shapes(own, other)
        at = rank + scope.reshaping(node, shape) / 2
        yield from ((at, "factor", f"{text} {sign} {name}") for sign in "*/")
        yield from ((at + 0.2, "missing", f"{text} {sign} {name}") for sign in "+-")
        yield at + 0.7, "missing", f"{name} - {text}"
    if kind in NUMBERS:
        yield rank + 0.8, "missing", f"{text} ** {name}"
    elif own and other:
        if other[-1] == own[0]:
            yield rank + 0.6, "missing", f"{name} @ {text}"
        if own[-1] == other[0]:
            yield rank + 0.6, "missing", f"{text} @ {name}"


def _is_transparent(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and bool(node.args) and last_name(node.func) in TRANSPARENT


def _is_a_size(node: ast.expr) -> bool:
    match node:
        case ast.Call(ast.Name("len")) | ast.Subscript(ast.Attribute(attr="shape")):
            return True
    return getattr(node, "attr", "") == "size"
