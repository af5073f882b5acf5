"""What a task returns. A reply is held to it before any check sees it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from grader.core.language import tr
from grader.core.sandbox.wire import Opaque

LARGEST = 1e100  # so that a check's own arithmetic cannot overflow


class Shape(Protocol):
    def accept(self, value: Any, name: str, notes: list[str]) -> Any:
        """The value out of its harmless wrappings, or an AssertionError."""

    def filled(self, fill: Callable[[tuple[int, ...]], Any]) -> Any:
        """A value of this shape, for the audit's dummy answers."""


Shapes = Mapping[str, Callable[..., Shape]]


class Array:
    """`Array()` is a number, `Array(n)` a vector and `Array(p, n)` a matrix."""

    def __init__(self, *shape: int, nan: bool = False, inf: bool = False) -> None:
        self._shape, self._nan, self._inf = shape, nan, inf

    def accept(self, value: Any, name: str, notes: list[str]) -> Any:
        array = _as_array(value)
        if array is None:
            raise _unlike(name, value, self)
        if array.shape != self._shape:
            if not self._holds_the_same_entries(array.shape):
                is_transposed = array.shape[::-1] == self._shape
                raise _unlike(name, array, self, tr(": it is transposed") if is_transposed else "")
            notes.append(
                tr("{name} has axes of length 1 too many or too few; that was accepted.", name)
            )
        elif isinstance(value, list | tuple):
            notes.append(tr("{name} is a list, not an array; that was accepted.", name))
        if not abs(array).max(initial=0) <= LARGEST:
            self._refuse_extremes(array, name)
        return array.reshape(self._shape) if self._shape else array.item()

    def filled(self, fill: Callable[[tuple[int, ...]], Any]) -> Any:
        return fill(self._shape)

    def __str__(self) -> str:
        return tr("an array of shape {shape}", self._shape) if self._shape else tr("a number")

    def _refuse_extremes(self, array: NDArray[np.float64], name: str) -> None:
        assert self._nan or not np.isnan(array).any(), tr("{name} holds NaN.", name)
        assert self._inf or not np.isinf(array).any(), tr("{name} holds an infinity.", name)
        assert np.all(abs(array[np.isfinite(array)]) <= LARGEST), tr(
            "{name} holds numbers above {largest:g}: has it diverged?", name, LARGEST
        )

    def _holds_the_same_entries(self, shape: tuple[int, ...]) -> bool:
        """A vector may lie either way; a matrix may not."""
        long_sides = [side for side in self._shape if side != 1]
        return len(long_sides) <= 1 and [side for side in shape if side != 1] == long_sides


class Parts:
    """A tuple, such as `Parts(w=Array(p), b=Array())`."""

    def __init__(self, **parts: Shape) -> None:
        self.parts = parts

    def accept(self, value: Any, name: str, notes: list[str]) -> Any:
        is_sequence = isinstance(value, tuple | list) or getattr(value, "ndim", 0) > 0
        if not is_sequence or len(value) != len(self.parts):
            raise _unlike(name, value, tr("the tuple ({parts})", ", ".join(self.parts)))
        if not isinstance(value, tuple):
            notes.append(tr("{name} is not a tuple; that was accepted.", name))
        parts = zip(self.parts.items(), value, strict=True)
        return tuple(shape.accept(item, f"`{part}`", notes) for (part, shape), item in parts)

    def filled(self, fill: Callable[[tuple[int, ...]], Any]) -> Any:
        return tuple(shape.filled(fill) for shape in self.parts.values())


@dataclass(frozen=True)
class Panel:
    """One axes of a figure, in the coordinates of the data. Each array is (k, 2)."""

    markers: NDArray[np.float64]
    curves: list[NDArray[np.float64]]


class Figure:
    """A matplotlib figure, which a check receives as a list of panels."""

    def accept(self, value: Any, name: str, notes: list[str]) -> Any:
        assert isinstance(value, list) and value, tr(
            "No figure was returned, shown or left current."
        )
        return list(map(_panel, value))

    def filled(self, fill: Callable[[tuple[int, ...]], Any]) -> Any:
        return fill(())


def _panel(value: Any) -> Panel:
    match value:
        case (markers, list(curves)) if all(map(_are_points, [markers, *curves])):
            return Panel(markers, curves)
    raise AssertionError(tr("The figure could not be read."))


def _are_points(value: Any) -> bool:
    is_table = isinstance(value, np.ndarray) and value.shape[1:] == (2,) and value.dtype == float
    return is_table and bool(np.all(abs(value) <= LARGEST))


def _as_array(value: Any) -> NDArray[np.float64] | None:
    try:
        return np.asarray(value, dtype=float) if _is_real(value) else None
    except OverflowError:
        raise AssertionError(tr("The result holds an integer too large for a float.")) from None
    except (ValueError, RecursionError):  # ragged
        return None


def _is_real(value: Any) -> bool:
    if isinstance(value, list | tuple):
        return all(map(_is_real, value))
    if isinstance(value, np.ndarray | np.generic):
        return value.dtype.kind in "biuf"
    return isinstance(value, int | float)


def _unlike(name: str, value: Any, expected: object, gap: str = "") -> AssertionError:
    facts = {"what": name, "got": _describe(value), "expected": expected, "gap": gap}
    return AssertionError(tr("{what} is {got}; expected {expected}{gap}.", **facts))


def _describe(value: Any) -> str:
    match value:
        case None:
            return tr("None (is a `return` missing?)")
        case np.ndarray() if value.dtype.kind == "c":
            return tr("complex numbers")
        case np.ndarray() if value.ndim:
            return tr("an array of shape {shape}", value.shape)
        case np.ndarray() | np.generic() | int() | float():
            return tr("a number")
        case Opaque(holds_itself=True):
            return tr("a `{kind}` that contains itself", value.kind)
        case list():
            return tr("a list of length {length}", len(value))
        case tuple():
            return tr("a tuple of length {length}", len(value))
    kind = value.kind if isinstance(value, Opaque) else type(value).__name__
    return tr("a function") if callable(value) else tr("an object of type {kind}", kind)
