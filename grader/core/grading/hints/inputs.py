"""What separates the cases that pass from those that fail."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import Any

import numpy as np

from grader.core.grading.hints.outputs import is_a_number
from grader.core.language import later, tr

CHANCE = 0.002  # that a feature which has no part in it splits the cases just so

Call = dict[str, Any]
Feature = tuple[str, str]  # when it holds, and when it does not

ONE_ENTRY = later("`{name}` has one entry"), later("`{name}` has several entries")
OF_ARRAYS: dict[Feature, Callable[[Any], Any]] = {
    (later("`{name}` is square"), later("`{name}` is not square")): lambda a: (
        a.shape == (len(a), len(a))
    ),
    ONE_ENTRY: lambda a: a.size == 1,
    (later("`{name}` has one row"), later("`{name}` has several rows")): lambda a: (
        a.ndim == 2 and len(a) == 1
    ),
    (later("`{name}` has one column"), later("`{name}` has several columns")): lambda a: (
        a.shape[1:] == (1,)
    ),
    (later("`{name}` holds floats"), later("`{name}` holds integers")): lambda a: (
        a.dtype.kind == "f"
    ),
    (later("`{name}` has a negative entry"), later("`{name}` has none below 0")): lambda a: (
        a < 0
    ).any(),
    (later("`{name}` holds a 0"), later("`{name}` holds no 0")): lambda a: (a == 0).any(),
    (later("`{name}` has ties"), later("`{name}` has no ties")): lambda a: (
        len(np.unique(a)) < a.size
    ),
    (
        later("`{name}` has at most two values"),
        later("`{name}` has more than two values"),
    ): lambda a: len(np.unique(a)) <= 2,
    (
        later("the classes of `{name}` are balanced"),
        later("the classes of `{name}` are not balanced"),
    ): lambda a: _is_balanced(a),
    (later("`{name}` is symmetric"), later("`{name}` is not symmetric")): lambda a: (
        a.ndim == 2 and np.array_equal(a, a.T)
    ),
    (later("`{name}` is sorted"), later("`{name}` is not sorted")): lambda a: (
        a.ndim == 1 and (a[1:] >= a[:-1]).all()
    ),
    (later("`{name}` has an even size"), later("`{name}` has an odd size")): lambda a: (
        a.size % 2 == 0
    ),
}


def separation(calls: Sequence[tuple[Call, bool]]) -> str | None:
    """Each call comes with whether it passed."""
    passed = [has_passed for _, has_passed in calls]
    count = sum(passed)
    if not 0 < count < len(calls):
        return None
    texts = ((n, v) for call, _ in calls for n, v in call.items() if isinstance(v, str))
    specials = defaultdict[str, list[str]](list)
    for name, text in dict.fromkeys(texts):
        specials[name].append(text)
    values = defaultdict[Feature, list[bool]](list)
    for call, _ in calls:
        for feature, holds in _features(call, specials):
            values[feature].append(bool(holds))
    is_telling = 1 / math.comb(len(calls), count) <= CHANCE
    for feature, holds in values.items():
        # With few cases, only a number's own special values are worth a mention.
        is_special = " = " in feature[0] and len(calls) >= 8 and min(count, len(calls) - count) > 1
        if (is_telling or is_special) and holds in (passed, [not each for each in passed]):
            right, wrong = feature if holds == passed else feature[::-1]
            return tr(
                "Of the {count} cases that were compared, it is right in all those where {right}, "
                "and wrong in all those where {wrong}.",
                len(calls),
                right,
                wrong,
            )
    return _threshold(calls) if is_telling else None


def _threshold(calls: Sequence[tuple[Call, bool]]) -> str | None:
    for name in calls[0][0]:
        if all(is_a_number(call.get(name)) for call, _ in calls):
            good, bad = ([c[name] for c, ok in calls if ok == side] for side in (True, False))
            if max(good) < min(bad) or max(bad) < min(good):
                return tr(
                    "Of the {count} cases that were compared, it is right where `{name}` is from "
                    "{a:g} to {b:g}, and wrong where it is from {c:g} to {d:g}.",
                    len(calls),
                    name,
                    *(min(good), max(good), min(bad), max(bad)),
                )
    return None


def _features(call: Call, specials: dict[str, list[str]]) -> Iterator[tuple[Feature, Any]]:
    numbers = {name: value for name, value in call.items() if is_a_number(value)}
    arrays = {
        n: v
        for n, v in call.items()
        if isinstance(v, np.ndarray) and v.dtype.kind in "biuf" and v.ndim
    }
    for name, value in numbers.items():
        for special in (1, 0, 2, math.inf):
            yield (f"`{name}` = {special}", f"`{name}` ≠ {special}"), value == special
        yield (f"`{name}` ≥ 0", f"`{name}` < 0"), value >= 0
    for name, array in arrays.items():
        for (yes, no), test in OF_ARRAYS.items():
            yield (tr(yes, name), tr(no, name)), test(array)
    for name, value in call.items():
        if isinstance(value, str) and len(value) < 30:
            for text in specials[name]:
                yield (f"`{name}` = {text!r}", f"`{name}` ≠ {text!r}"), value == text
        if isinstance(value, list | tuple):
            yield (tr(ONE_ENTRY[0], name), tr(ONE_ENTRY[1], name)), len(value) == 1
    sizes = {f"`{name}`": value for name, value in numbers.items() if isinstance(value, int)}
    for name, array in arrays.items():
        sizes |= {f"`{name}.shape[{axis}]`": side for axis, side in enumerate(array.shape)}
    for (first, a), (second, b) in combinations(sizes.items(), 2):
        yield (
            (
                tr("{first} equals {second}", first, second),
                tr("{first} and {second} differ", first, second),
            ),
            a == b,
        )
    for (first, a), (second, b) in combinations(sizes.items(), 2):
        yield (f"{first} ≥ {second}", f"{first} < {second}"), a >= b
        for (small, m), (large, n) in [((first, a), (second, b)), ((second, b), (first, a))]:
            yield (
                (tr("{a} divides {b}", small, large), tr("{a} does not divide {b}", small, large)),
                m and not n % m,
            )


def _is_balanced(labels: Any) -> bool:
    counts = np.unique(labels, return_counts=True)[1]
    return 1 < len(counts) < labels.size and len(set(counts)) == 1
