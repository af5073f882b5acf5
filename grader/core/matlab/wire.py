"""Values as Octave reads and writes them: a run of doubles. `m/tpg_pack.m` is the other side."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from grader.core.sandbox.wire import MAX_ENTRIES, File, Function, Opaque

REAL, LOGICAL, COMPLEX, TEXT, CELL, FUNCTION, OTHER, FILE = range(8)
MOST_AXES = 8


def pack(value: Any) -> bytes:
    return np.concatenate([np.asarray(piece, "<f8") for piece in _pieces(value)]).tobytes()


def unpack(data: bytes) -> Any:
    """Raises ValueError for what `pack` could not have made."""
    return Reader(np.frombuffer(data, "<f8")).value()


def _pieces(value: Any) -> Iterator[Any]:
    match value:
        case np.ndarray():
            kind = {"b": LOGICAL, "c": COMPLEX}.get(value.dtype.kind, REAL)
            yield [kind, value.ndim, *value.shape]
            yield value.real.ravel("F")
            yield from [value.imag.ravel("F")] if kind == COMPLEX else ()
        case str():
            yield [TEXT, len(value.encode()), *value.encode()]
        case list() | tuple():
            yield [CELL, len(value)]
            yield from (piece for item in value for piece in _pieces(item))
        case int() | float():
            yield [REAL, 2, 1, 1, value]
        case Function(handle):
            yield [FUNCTION, handle]
        case File(name, content):
            yield [FILE]
            yield from _pieces([name, np.frombuffer(content, np.uint8)[None]])
        case _:
            yield [REAL, 2, 0, 0]


class Reader:
    def __init__(self, numbers: Any) -> None:
        self._numbers, self._position = numbers, 0

    def value(self) -> Any:
        kind = self._count()
        if kind in (REAL, LOGICAL, COMPLEX):
            shape = [self._count() for _ in range(self._count(MOST_AXES))]
            array = self._take(math.prod(shape))
            array = array + 1j * self._take(array.size) if kind == COMPLEX else array
            return (array != 0 if kind == LOGICAL else array).reshape(shape, order="F")
        if kind == TEXT:
            with np.errstate(all="ignore"):
                return self._take(self._count()).astype(np.uint8).tobytes().decode(errors="replace")
        if kind == CELL:
            return [self.value() for _ in range(self._count())]
        if kind == FUNCTION:
            return Function(self._count())
        return Opaque(str(self.value())[:80])

    def _take(self, count: int) -> Any:
        start, self._position = self._position, self._position + count
        if self._position > len(self._numbers):
            raise ValueError("the message ends too soon")
        return self._numbers[start : self._position]

    def _count(self, most: int = MAX_ENTRIES) -> int:
        if not 0 <= (number := self._take(1)[0]) <= most:
            raise ValueError("this is no count")
        return int(number)
