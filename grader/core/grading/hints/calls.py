"""Slips in a call: the wrong function, the wrong option, or the wrong order."""

import ast
from collections.abc import Iterator, Sequence
from copy import copy
from itertools import combinations
from typing import Any, TypeVar

from grader.core.grading.hints.edits import Option, Topic
from grader.core.grading.hints.scope import Scope
from grader.core.loading.names import last_name

T = TypeVar("T")

FAMILIES = (
    "min max; argmin argmax; minimum maximum; min argmin; max argmax; amin amax; any all; "
    "sum mean; mean median; sum prod; sum cumsum; sum max; mean max; mean min; std var; var mean; "
    "log log2 log10; log log1p; log exp; sqrt square; sqrt abs; abs square; sin cos; tanh tan; "
    "floor ceil round; floor trunc; zeros ones; zeros empty; zeros_like ones_like; eye ones; "
    "dot outer; dot multiply; inv pinv; eig eigh; eigvals eigvalsh; det trace; sort argsort; "
    "vstack hstack column_stack; triu tril; add subtract; rand randn; normal uniform; "
    "standard_normal random; append extend; repeat tile; cov corrcoef; sign tanh; "
    "left right; lower upper; reduced complete; euclidean sqeuclidean; full same valid; C F; "
    "product combinations permutations combinations_with_replacement; cdf sf pmf pdf; "
    "isclose equal; logical_and logical_or; count_nonzero mean; solve matmul"
)
REDUCTIONS = {"sum", "mean", "min", "max", "argmin", "argmax", "std", "var", "norm", "prod"}
REDUCTIONS |= {"any", "all", "median", "cumsum", "sort", "argsort", "count_nonzero", "average"}
REDUCTIONS |= {"concatenate", "stack", "delete", "append", "diff", "amin", "amax", "roll", "flip"}
DRAWS = {"integers", "randint", "choice", "normal", "uniform", "laplace", "standard_normal"}
OPTIONS = {
    "SVC": "kernel='linear' kernel='precomputed'",
    "std var": "ddof=1",
    "cov": "bias=True rowvar=False",
    "choice": "replace=False",
    "linspace": "endpoint=False",
    "vander": "increasing=True",
    "argsort sort": "kind='stable'",
    "sorted sort": "reverse=True",
    "norm": "ord=2 ord=1 ord=np.inf",
    "svd": "full_matrices=False",
    "reshape ravel flatten": "order='F'",
    "array asarray zeros_like empty_like full": "dtype=float",
    "triu tril diag": "k=1 k=-1",
    "searchsorted": "side='right'",
}
IN_PLACE_OF = {"int": "np.ceil np.floor round", "round": "np.ceil np.floor", "max": "np.maximum"}
IN_PLACE_OF |= {"min": "np.minimum", "sum": "np.mean np.sum", "len": "np.size"}


def options(scope: Scope, call: ast.Call) -> Iterator[Option]:
    receiver = [call.func.value] if isinstance(call.func, ast.Attribute) else []
    receiver = [each for each in receiver if not scope.is_a_module(each)]
    may_be_a_matrix = any(map(scope.may_be_a_matrix, receiver or call.args[:1]))
    name, function, given = last_name(call.func) or "", call.func, {k.arg for k in call.keywords}
    for other in alike(name):
        if isinstance(function, ast.Attribute):
            yield 1.1, "function", but(call, func=ast.Attribute(function.value, other))
        else:
            yield from ((1.1, "function", but(call, func=ast.Name(p + other))) for p in ("", "np."))
    for other in IN_PLACE_OF.get(name, "").split() if isinstance(function, ast.Name) else ():
        text = but(call, func=ast.Name(other))
        yield 1.5, "function", f"int({text})" if name in ("int", "round") else text
    if name == "len" and may_be_a_matrix and call.args:
        yield 1.3, "axes", f"({ast.unparse(call.args[0])}).shape[1]"
    for part in (*receiver, *call.args[:2]):
        yield 2 + scope.reshaping(call, scope.shape(part)), "extra", ast.unparse(part)
    for order in exchanged(call.args) if len(call.args) <= 5 else ():
        yield 1.9, "order", but(call, args=order)
    if call.args[1:]:
        yield 2.3, "option", but(call, args=call.args[:-1])
    for keyword in call.keywords:
        topic: Topic = "axes" if keyword.arg in ("axis", "keepdims") else "option"
        yield 1.4, topic, but(call, keywords=[k for k in call.keywords if k is not keyword])
    more = " ".join(text for names, text in OPTIONS.items() if name in names.split())
    if name in REDUCTIONS and may_be_a_matrix:
        more += " keepdims=True" if "axis" in given else " axis=0 axis=1 axis=1,keepdims=True"
        more += " axis=2" * any(len(scope.shape(a) or ()) > 2 for a in receiver or call.args[:1])
    if name in DRAWS and "size" not in given:
        more += "".join(f" size={size}" for size in (*scope.scalars, *scope.sizes))
    for option in more.split():
        if option.partition("=")[0] not in given:
            topic = "axes" if option.startswith(("axis", "keepdims")) else "option"
            yield 1.4, topic, but(call, keywords=[*call.keywords, ast.Name(option)])
    if name in ("mean", "var", "std") and "axis" in given:
        flipped = [k for k in call.keywords if k.arg not in ("axis", "keepdims")]
        for option in ("axis=0", "axis=1,keepdims=True"):
            yield 2.5, "axes", but(call, keywords=[*flipped, ast.Name(option)])
    if call.args and isinstance(inner := call.args[0], ast.BinOp):  # f(a * b), for f(a) * b
        outside = ast.Name(but(call, args=[inner.left, *call.args[1:]]))
        yield 2.4, "grouping", ast.unparse(ast.BinOp(outside, inner.op, inner.right))
    if call.args and isinstance(nested := call.args[0], ast.Call) and nested.args:  # f(g(a))
        within = ast.Name(but(call, args=[nested.args[0], *call.args[1:]]))
        yield 2.4, "order", but(nested, args=[within, *nested.args[1:]])


def alike(name: str) -> list[str]:
    barred = name, "empty"  # what that one holds would differ from run to run
    families = (family.split() for family in FAMILIES.split(";"))
    return [
        other for family in families if name in family for other in family if other not in barred
    ]


def exchanged(items: Sequence[T]) -> Iterator[list[T]]:
    for first, second in combinations(range(len(items)), 2):
        order = list(items)
        order[first], order[second] = order[second], order[first]
        yield order


def but(node: ast.AST, **fields: Any) -> str:
    """Its text, with these fields in place of its own. A `Name` may hold any text."""
    vars(changed := copy(node)).update(fields)
    return ast.unparse(changed)
