"""A result of the wrong shape, told in the sizes of the arguments. That shows a wrong axis."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from grader.core.checks.shapes import Array, Parts, Shape
from grader.core.grading.hints.outputs import Finding, quantities
from grader.core.language import tr


class Call(NamedTuple):
    args: dict[str, Any]
    raw: Any
    shape: Shape


def of_shapes(calls: Sequence[Call]) -> Finding | None:
    every = [
        {what: sides for what, *sides in _shapes(c.raw, c.shape, tr("your result"))} for c in calls
    ]
    sizes = [{code: size for (_, code), size in quantities(c.args).items()} for c in calls]
    for what in every[0] if every[2:] else ():
        if all(what in each for each in every):
            got, due = zip(*(each[what] for each in every), strict=True)
            is_wrong = sum(_long(a) != _long(b) for a, b in zip(got, due, strict=True)) > 1
            if is_wrong and (one := _spelled(got, sizes)) and (other := _spelled(due, sizes)):
                text = tr(
                    "In every case that was tried, {what} is {got}, and it should be {due}.",
                    what,
                    one,
                    other,
                )
                return Finding(text)
    return None


def _shapes(raw: Any, shape: Shape, what: str) -> Iterator[tuple[str, Any, Any]]:
    if isinstance(shape, Parts) and isinstance(raw, tuple | list) and len(raw) == len(shape.parts):
        for (name, part), value in zip(shape.parts.items(), raw, strict=True):
            yield from _shapes(value, part, f"`{name}`")
    elif isinstance(shape, Array) and isinstance(raw, np.ndarray | np.number | int | float):
        yield what, np.shape(raw), np.shape(shape.filled(np.zeros))


def _long(shape: tuple[int, ...]) -> list[int]:
    return [side for side in shape if side != 1]


def _spelled(shapes: Sequence[tuple[int, ...]], sizes: Sequence[dict[str, float]]) -> str:
    if len(set(map(len, shapes))) > 1:
        return ""
    sides = [_side(lengths, sizes) for lengths in zip(*shapes, strict=True)]
    if not sides:
        return tr("a number")
    shape = f"`({', '.join(sides)}{',' * (len(sides) == 1)})`"
    return tr("an array of shape {shape}", shape) if all(sides) else ""


def _side(lengths: Sequence[int], sizes: Sequence[dict[str, float]]) -> str:
    if len(set(lengths)) == 1:
        return str(lengths[0])
    for gap, ending in ((0, ""), (1, " + 1"), (-1, " - 1")):
        for code in sizes[0]:
            if all(each.get(code) == n - gap for each, n in zip(sizes, lengths, strict=True)):
                return code + ending
    return ""
