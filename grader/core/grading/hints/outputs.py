"""How the results differ from the right ones, where one rule holds in every case."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from grader.core.checks.assertions import relative_error, show
from grader.core.language import later, tr

RTOL = 1e-6
NEAR = 0.02

Array = NDArray[np.float64]


class Pair(NamedTuple):
    args: dict[str, Any]
    got: Any  # in its shape
    expected: Any
    has_passed: bool


class Finding(NamedTuple):
    text: str
    factors: tuple[str, ...] = ()  # edits that would undo it, with {} for an expression
    is_vague: bool = False


CHANGES: dict[str, Callable[[Array], Any]] = {
    later("{what} has the opposite sign"): lambda right: -right,
    later("{what} is 1 minus the right one"): lambda right: 1 - right,
    later("{what} is the inverse of the right one, entry by entry"): lambda right: 1 / right,
    later("{what} is the square of the right one"): np.square,
    later("{what} is the square root of the right one"): np.sqrt,
    later("{what} is the absolute value of the right one"): np.abs,
    later("{what} is the exponential of the right one"): np.exp,
    later("{what} is the logarithm of the right one"): np.log,
    later("{what} is the right one without its decimals, as integers give"): np.trunc,
    later("{what} is the right one, rounded"): np.round,
    later("{what} is the right one, with 0 where that is negative"): lambda r: np.maximum(r, 0),
    later("{what} is transposed"): np.transpose,
    later("{what} has the right values, in reverse order"): lambda right: right[::-1],
    later("{what} has the right columns, in reverse order"): lambda right: right[:, ::-1],
}
FORMS: dict[str, Callable[[float], float]] = {
    "{q}": lambda q: q,
    "1/{q}": lambda q: 1 / q,
    "2{q}": lambda q: 2 * q,
    "{q}/2": lambda q: q / 2,
    "2/{q}": lambda q: 2 / q,
    "1/(2{q})": lambda q: 0.5 / q,
    "{q}²": lambda q: q**2,
    "1/{q}²": lambda q: q**-2,
    "√{q}": np.sqrt,
    "1/√{q}": lambda q: q**-0.5,
    "({q} − 1)/{q}": lambda q: (q - 1) / q,
    "{q}/({q} − 1)": lambda q: q / (q - 1),
    "({q} + 1)/{q}": lambda q: (q + 1) / q,
    "{q}/({q} + 1)": lambda q: q / (q + 1),
    "−{q}": lambda q: -q,
}
PLACES: dict[str, Callable[[Array], Any]] = {
    later("only the last entry of {what} is wrong"): lambda right: _at(right, 1, -1),
    later("only the first entry of {what} is wrong"): lambda right: _at(right, 1, 0),
    later("only the last row of {what} is wrong"): lambda right: _at(right, 2, -1),
    later("only the first row of {what} is wrong"): lambda right: _at(right, 2, 0),
    later("only the last column of {what} is wrong"): lambda right: _at(right.T, 2, -1).T,
    later("only the first column of {what} is wrong"): lambda right: _at(right.T, 2, 0).T,
    later("only the diagonal of {what} is wrong"): lambda right: _diagonal(right),
    later("{what} is right on its diagonal only"): lambda right: ~_diagonal(right),
    later("{what} is wrong only where it should be 0"): lambda right: right == 0,
    later("{what} is wrong only where it should be negative"): lambda right: right < 0,
    later("{what} is wrong only where it should be positive"): lambda right: right > 0,
}
PROPERTIES: dict[str, Callable[[Array], Any]] = {
    later("holds only −1 and +1"): lambda a: np.all(abs(a) == 1),
    later("holds only whole numbers"): lambda a: np.all(a == a.round()),
    later("adds up to 1"): lambda a: a.ndim and _close(a.sum(), 1.0),
    later("has columns that add up to 1"): lambda a: a.ndim == 2 and np.allclose(a.sum(0), 1),
    later("has rows that add up to 1"): lambda a: a.ndim == 2 and np.allclose(a.sum(1), 1),
    later("has a norm of 1"): lambda a: a.ndim == 1 and np.allclose(a @ a, 1),
    later("equals its transpose"): lambda a: a.ndim == 2 and _close(a, a.T),
    later("stays between 0 and 1"): lambda a: np.all(abs(a - 0.5) <= 0.5 + RTOL),
    later("stays at or above 0"): lambda a: np.all(a >= -RTOL),
}


def relation(pairs: Sequence[Pair], parts: Sequence[str] = ()) -> Finding | None:
    """`parts` names those of a result that is a tuple."""
    if not any(not pair.has_passed for pair in pairs):
        return None
    if not parts:
        return _opened(_of_arrays(pairs, tr("your result")))
    split = [
        [p._replace(got=p.got[n], expected=p.expected[n]) for p in pairs] for n in range(len(parts))
    ]
    wrong = [n for n, part in enumerate(split) if not all(_close(p.got, p.expected) for p in part)]
    if len(wrong) == 2 and all(_close(p.got[wrong[0]], p.expected[wrong[1]]) for p in pairs):
        names = (f"`{parts[n]}`" for n in wrong)
        return _opened(Finding(tr("{names:and} have changed places", names)))
    found = [_of_arrays(split[n], f"`{parts[n]}`") for n in wrong]
    texts = [each.text for each in found if each and not each.is_vague]
    if wrong and len(wrong) < len(parts):
        right = [f"`{name}`" for n, name in enumerate(parts) if n not in wrong]
        blamed = [f"`{parts[n]}`" for n in wrong]
        texts = [tr("only {wrong:and} is wrong, and not {right:and}", blamed, right), *texts]
    factors = tuple(factor for each in found if each for factor in each.factors)
    return _opened(Finding(tr("; ").join(texts), factors)) if texts else None


def quantities(args: dict[str, Any]) -> dict[tuple[str, str], float]:
    """The numbers of a call, each with its description and the code that gives it."""
    found: dict[tuple[str, str], float] = {}
    for name, value in args.items():
        if is_a_number(value):
            found["", name] = float(value)
    for name, value in args.items():
        if isinstance(value, np.ndarray) and value.ndim == 2:
            found[tr("the number of rows of `{name}`", name), f"len({name})"] = len(value)
            columns = tr("the number of columns of `{name}`", name), f"{name}.shape[1]"
            found[columns] = value.shape[1]
        elif isinstance(value, list | tuple) or np.ndim(value) == 1:
            found[tr("the length of `{name}`", name), f"len({name})"] = len(value)
    return found


def is_a_number(value: Any) -> bool:
    return isinstance(value, int | float | np.number) and not isinstance(value, bool)


def _opened(found: Finding | None) -> Finding | None:
    return found and found._replace(text=tr("In every case that was compared, {fact}.", found.text))


def _of_arrays(pairs: Sequence[Pair], what: str) -> Finding | None:
    pairs = [
        p._replace(got=np.asarray(p.got, float), expected=np.asarray(p.expected, float))
        for p in pairs
    ]
    wrong = [pair for pair in pairs if not _close(pair.got, pair.expected)]
    if any(pair.has_passed for pair in wrong):  # there are several right answers
        return None
    if sum(len(np.unique(pair.expected)) for pair in wrong) < 3:
        return None
    with np.errstate(all="ignore"):
        rules = (_changed, _scaled, _shifted, _moved, _in_places, _unlike, _roughly)
        return next((found for rule in rules for found in rule(pairs, wrong, what)), None)


def _changed(pairs: Sequence[Pair], wrong: Sequence[Pair], what: str) -> Iterator[Finding]:
    for text, change in CHANGES.items():
        if all(_holds(lambda: _close(p.got, change(p.expected))) for p in pairs):  # noqa: B023
            yield Finding(tr(text, what))
    are_labels = all(np.all(abs(p.expected) == 1) for p in pairs)  # whose every error is a sign
    if not are_labels and all(_close(abs(p.got), abs(p.expected)) for p in pairs):
        yield Finding(tr("{what} is right but for some signs", what))
    if all(_close(p.got, pairs[0].got) for p in pairs) and len(wrong) >= 4:
        yield Finding(tr("{what} is the same, whatever the arguments", what))


def _scaled(pairs: Sequence[Pair], wrong: Sequence[Pair], what: str) -> Iterator[Finding]:
    ratios = [np.sum(p.got * p.expected) / np.sum(p.expected**2) for p in wrong]
    if not all(r and _close(p.got, r * p.expected) for p, r in zip(wrong, ratios, strict=True)):
        return
    if all(_close(p.got, ratios[0] * p.expected) for p in pairs):
        text = tr("{what} is {factor} times the right one", what, _simple(ratios[0]))
        yield Finding(text, (f"{{}} / {float(ratios[0])!r}",))
    for (meaning, code), form, values in _candidates(pairs):
        if all(_close(p.got, value * p.expected) for p, value in zip(pairs, values, strict=True)):
            text = tr("{what} is {factor} times the right one", what, _named(form, meaning, code))
            undoing = form.replace("2{", "2*{").replace("²", "**2").replace("−", "-")
            undoing = undoing.replace("√{q}", "{q}**0.5").format(q=code)
            yield Finding(text + _where(meaning), (f"{{}} / ({undoing})",))
    if sum(len(np.unique(abs(p.expected[p.expected != 0]))) > 1 for p in wrong) >= 2:
        yield Finding(tr("{what} is proportional to the right one: only its scale is wrong", what))


def _shifted(pairs: Sequence[Pair], wrong: Sequence[Pair], what: str) -> Iterator[Finding]:
    gaps = [float(np.mean(p.got - p.expected)) for p in wrong]
    if not all(_close(p.got, p.expected + gap) for p, gap in zip(wrong, gaps, strict=True)):
        return
    if all(_close(p.got, p.expected + gaps[0]) for p in pairs):
        gap = show(abs(gaps[0]))
        more, less = (
            tr("{what} is too large by {gap}", what, gap),
            tr("{what} is too small by {gap}", what, gap),
        )
        yield Finding(more if gaps[0] > 0 else less)
    for (meaning, code), form, values in _candidates(pairs):
        if all(_close(p.got, p.expected + value) for p, value in zip(pairs, values, strict=True)):
            text = tr("{what} is the right one plus {gap}", what, _named(form, meaning, code))
            yield Finding(text + _where(meaning))
    if sum(len(np.unique(p.expected)) > 2 for p in wrong) >= 2:
        yield Finding(tr("all the entries of {what} are off by the same amount", what))


def _moved(pairs: Sequence[Pair], wrong: Sequence[Pair], what: str) -> Iterator[Finding]:
    if not all(pair.expected.ndim for pair in pairs):
        return
    is_telling = sum(len(np.unique(pair.expected)) > 2 for pair in wrong) >= 2
    for axis in (0, -1) if is_telling else ():
        turned = [(np.moveaxis(p.got, axis, 0), np.moveaxis(p.expected, axis, 0)) for p in pairs]
        if all(_close(got[1:], right[:-1]) for got, right in turned):
            yield Finding(tr("{what} has the right values, one place too late", what))
        if all(_close(got[:-1], right[1:]) for got, right in turned):
            yield Finding(tr("{what} has the right values, one place too early", what))
    if is_telling and all(_close(np.sort(p.got, None), np.sort(p.expected, None)) for p in pairs):
        yield Finding(tr("{what} has the right values, in another order", what))


def _in_places(pairs: Sequence[Pair], wrong: Sequence[Pair], what: str) -> Iterator[Finding]:
    for text, where in PLACES.items():
        masks = [_holds(lambda: where(p.expected)) for p in wrong]  # noqa: B023
        if any(mask is False or not np.ndim(mask) for mask in masks):
            continue
        rests = [(p.got[~mask], p.expected[~mask]) for p, mask in zip(wrong, masks, strict=True)]
        if all(_close(*rest) for rest in rests) and sum(np.count_nonzero(r) for _, r in rests) >= 6:
            yield Finding(tr(text, what))


def _unlike(pairs: Sequence[Pair], wrong: Sequence[Pair], what: str) -> Iterator[Finding]:
    for text, test in PROPERTIES.items() if len(pairs) >= 5 else ():
        holds = [[_holds(partial(test, value)) for value in (p.expected, p.got)] for p in pairs]
        if all(right for right, _ in holds) and (count := sum(not got for _, got in holds)) > 1:
            fact = tr(
                "the right one {fact}, and {what} does not in {count} of them",
                tr(text),
                what,
                count,
            )
            yield Finding(fact, is_vague=True)


def _roughly(pairs: Sequence[Pair], wrong: Sequence[Pair], what: str) -> Iterator[Finding]:
    if len(wrong) < 4:
        return
    if (worst := max(relative_error(p.got, p.expected) for p in wrong)) < NEAR:
        text = tr(
            "{what} is close, and not close enough: its relative error reaches {error:.1g}",
            what,
            worst,
        )
        yield Finding(text, is_vague=True)
    if all(np.all(pair.expected == pair.expected.round()) for pair in pairs) or len(wrong) < 6:
        return  # an index or a label is not larger for being wrong
    slack = [RTOL * np.maximum(abs(p.expected), 1e-3) for p in wrong]
    for sign, text in (
        (1, later("{what} errs only by being too large")),
        (-1, later("{what} errs only by being too small")),
    ):
        if all(
            np.all(sign * (p.got - p.expected) >= -s) for p, s in zip(wrong, slack, strict=True)
        ):
            yield Finding(tr(text, what), is_vague=True)


def _candidates(pairs: Sequence[Pair]) -> Iterator[tuple[tuple[str, str], str, list[float]]]:
    every = [quantities(pair.args) for pair in pairs]
    for form, function in FORMS.items():
        for key in every[0]:
            values = [np.float64(each.get(key, np.nan)) for each in every]
            if len(set(values)) > 1:
                yield key, form, list(map(function, values))


def _named(form: str, meaning: str, code: str) -> str:
    return form.format(q="N") if meaning else f"`{form.format(q=code)}`"


def _where(meaning: str) -> str:
    return tr(", where N is {meaning}", meaning) if meaning else ""


def _simple(ratio: float) -> str:
    inverse = round(1 / ratio)
    return f"1/{inverse}" if 1 < inverse < 1000 and _close(ratio * inverse, 1) else f"{ratio:.4g}"


def _close(got: Any, expected: Any) -> bool:
    return np.shape(got) == np.shape(expected) and relative_error(got, expected) <= RTOL


def _holds(test: Callable[[], Any]) -> Any:
    try:
        return test()
    except (IndexError, TypeError, ValueError):  # it is not of that shape
        return False


def _at(right: Array, ndim: int, index: int) -> Any:
    if right.ndim != ndim:
        raise ValueError
    (mask := np.zeros(right.shape, bool))[index] = True
    return mask


def _diagonal(right: Array) -> Any:
    rows, columns = right.shape
    return np.eye(rows, columns, dtype=bool)
