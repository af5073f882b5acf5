"""Where the code raised, overflowed or looped, and what the operands were there."""

import ast
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

import numpy as np

from grader.core.grading.hints.code import Hint, Node
from grader.core.grading.hints.trials import Question, Trials
from grader.core.grading.runner import CaseResult
from grader.core.language import later, tr
from grader.core.sandbox.errors import Threw
from grader.core.sandbox.protocol import Seen

MOST_OPERANDS, MORE_CASES = 4, 5
MOST_WORK = 200_000
WRONG_CALL = re.compile(r"missing \d+ required|takes .* given|unexpected keyword")
FAULTS = {  # by the start of NumPy's message
    "overflow": later("The result is not finite, and `{code}` overflows"),
    "divide": later("The result is not finite, and `{code}` divides by 0 or takes its logarithm"),
    "invalid": later("The result is not finite, and `{code}` gives NaN"),
}

Sample = tuple[dict[str, int], list[Seen]]  # the statement's letters in one case, and the operands


def of_exception(
    trials: Trials, result: CaseResult, others: Sequence[Question] = (), what: str = ""
) -> Hint | None:
    """Just after `result` was asked for. On `others`, it finds which letters the shapes follow."""
    code, span = trials.code, trials.last.span
    if not (isinstance(result.problem, Threw) and span and (at := code.at(span))):
        return None
    (index, node), error = at, result.problem.error
    if isinstance(getattr(node, "ctx", None), ast.Store):
        node = code.parent(node) or node
    if not (parts := operands(node)) or WRONG_CALL.search(error.message):
        return None  # Python's own message says more

    def sample(raised: CaseResult) -> Sample:
        return _letters(trials, raised), trials.probe(list(map(ast.unparse, parts))).probes

    def more() -> Iterator[Sample]:
        for question in others[-3 * MORE_CASES :]:
            again = trials.ask(question, 5000)
            if isinstance(again.problem, Threw) and trials.last.span == span:
                yield sample(again)

    samples = [sample(result), *islice(more(), MORE_CASES)]
    facts = {
        code.quote(index, part): text
        for number, (part, seen) in enumerate(zip(parts, samples[0][1], strict=True))
        if (text := _in_words(seen, _spelled(samples, number)))
        if seen.kind != "function" or not isinstance(node, ast.Call)
    }
    said = [tr("`{name}` is {value}", *fact) for fact in facts.items()][:MOST_OPERANDS]
    quote = code.quote(index, node)
    event = tr(what, quote) if what else tr("`{code}` raises {kind}", quote, error.kind)
    text = tr("{event} when {facts:and}.", event, said) if said else f"{event}."
    return Hint("exception", text, code.spot(index, node)) if said or what else None


def of_arithmetic(trials: Trials, result: CaseResult) -> Hint | None:
    """Where a result that is not finite comes from."""
    if all(_is_finite(call.raw) for call in result.exchanges):
        return None
    strict = trials.ask((result.check, result.case), MOST_WORK, is_strict=True)
    if not isinstance(strict.problem, Threw) or strict.problem.error.kind != "FloatingPointError":
        return None
    cause = strict.problem.error.message
    what = next((text for start, text in FAULTS.items() if cause.startswith(start)), "")
    found = of_exception(trials, strict, what=what)
    return found and found._replace(kind="output")


def of_an_endless_loop(trials: Trials) -> Hint | None:
    code, span = trials.code, trials.last.span
    if span and (at := code.at(span)):
        for index, node in code.nodes():
            if isinstance(node, ast.While) and at[1] in ast.walk(node):
                text = tr(
                    "`{code}` was still looping when it was stopped.", code.quote(index, node)
                )
                return Hint("exception", text, code.spot(index, node))
    return None


def operands(node: Node) -> list[ast.expr]:
    found: list[ast.expr] = []
    match node:
        case ast.BinOp(left, _, right) | ast.AugAssign(left, _, right):
            found = [left, right]
        case ast.Compare(left, _, others):
            found = [left, *others]
        case ast.Subscript(value, ast.Tuple(indices)):
            found = [value, *indices]
        case ast.Subscript(value, index):
            found = [value, index]
        case ast.Call(function, arguments):
            found = [function.value if isinstance(function, ast.Attribute) else function]
            for argument in arguments:
                found += argument.elts if isinstance(argument, ast.List | ast.Tuple) else [argument]
        case ast.Attribute(value) | ast.UnaryOp(_, value) | ast.For(iter=value):
            found = [value]
        case ast.If(value) | ast.While(value) | ast.IfExp(value):
            found = [value]
        case ast.BoolOp(_, values):
            found = values
        case ast.Assign([ast.Subscript() as target], value):
            found = [target, *operands(target), value]
        case ast.Assign(_, value):
            found = [value]
    return [each for each in found if not isinstance(each, ast.Constant | ast.Slice | ast.Starred)]


def _letters(trials: Trials, result: CaseResult) -> dict[str, int]:
    found, suite = dict[str, int](), trials.suite
    args = result.exchanges[-1].args if result.exchanges else ()
    for name, value in zip(suite.parameters, args, strict=False):
        if isinstance(value, np.ndarray) and len(suite.letters.get(name, ())) == value.ndim:
            found |= dict(zip(suite.letters.get(name, ()), value.shape, strict=True))
        elif isinstance(value, int) and len(name) == 1:
            found[name] = value
    return found


def _spelled(samples: Sequence[Sample], operand: int) -> str:
    """Such as "(p, n) = ", if each side follows one letter as that letter varies."""
    shapes, sides = [seen[operand].shape for _, seen in samples], []
    if len(set(map(len, shapes))) > 1:
        return ""
    for lengths in zip(*shapes, strict=True):
        same = [n for n in samples[0][0] if tuple(s[0].get(n) for s in samples) == lengths]
        if set(lengths) != {1} and (len(same) != 1 or len(set(lengths)) < 2):
            return ""
        sides.append("1" if set(lengths) == {1} else same[0])
    return f"({', '.join(sides)}{',' * (len(sides) == 1)}) = " if set(sides) - {"1"} else ""


def _is_finite(value: Any) -> bool:
    if isinstance(value, tuple | list):
        return all(map(_is_finite, value))
    is_real = isinstance(value, float | np.ndarray) and np.asarray(value).dtype.kind == "f"
    return not is_real or bool(np.isfinite(value).all())


def _in_words(seen: Seen, letters: str) -> str:
    match seen.kind:
        case "array":
            return tr("an array of shape {shape}", f"{letters}{seen.shape}")
        case "integer":
            return tr("the integer {number:.0f}", seen.number)
        case "number":
            return tr("the float {number:.4g}", seen.number)
        case "list":
            return tr("a list of length {length}", *seen.shape[:1])
        case "tuple":
            return tr("a tuple of length {length}", *seen.shape[:1])
        case "function":
            return tr("a function")
    return "`None`" if seen.kind == "none" else ""
