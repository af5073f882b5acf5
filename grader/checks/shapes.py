"""What a task returns. A reply is held to it before any check sees it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from grader.sandbox.values import Opaque

LARGEST = 1e100  # so that a check's own arithmetic cannot overflow


class Shape(Protocol):
    def accept(self, value: Any, name: str, notes: list[str]) -> Any:
        """The value out of its harmless wrappings, or an AssertionError."""

    def filled(self, fill: Callable[[tuple[int, ...]], Any]) -> Any:
        """A value of this shape, for the audit's worthless answers."""


Shapes = Mapping[str, Callable[..., Shape]]


class Array:
    """`Array()` is a number, `Array(n)` a vector and `Array(p, n)` a matrix."""

    def __init__(self, *shape: int, nan: bool = False, inf: bool = False) -> None:
        self._shape, self._nan, self._inf = shape, nan, inf

    def accept(self, value: Any, name: str, notes: list[str]) -> Any:
        array = _as_array(value)
        if array is None:
            raise AssertionError(f"{name} is {_describe(value)}; expected {self}.")
        if array.shape != self._shape:
            if not self._holds_the_same_entries(array.shape):
                transposed = ": it is transposed" if array.shape[::-1] == self._shape else ""
                raise AssertionError(f"{name} is {_describe(array)}; expected {self}{transposed}.")
            notes.append(f"{name} has axes of length 1 too many or too few; that was accepted.")
        elif isinstance(value, list | tuple):
            notes.append(f"{name} is a {type(value).__name__}, not an array; that was accepted.")
        assert self._nan or not np.isnan(array).any(), f"{name} holds NaN."
        assert self._inf or not np.isinf(array).any(), f"{name} holds an infinity."
        if np.any(abs(array[np.isfinite(array)]) > LARGEST):
            raise AssertionError(f"{name} holds numbers above {LARGEST:g}: has it diverged?")
        return array.reshape(self._shape) if self._shape else array.item()

    def filled(self, fill: Callable[[tuple[int, ...]], Any]) -> Any:
        return fill(self._shape)

    def __str__(self) -> str:
        return f"an array of shape {self._shape}" if self._shape else "a number"

    def _holds_the_same_entries(self, shape: tuple[int, ...]) -> bool:
        """A vector may lie either way; a matrix may not."""
        long_sides = [side for side in self._shape if side != 1]
        return len(long_sides) <= 1 and [side for side in shape if side != 1] == long_sides


class Parts:
    """A tuple, such as `Parts(w=Array(p), b=Array())`."""

    def __init__(self, **parts: Shape) -> None:
        self._parts = parts

    def accept(self, value: Any, name: str, notes: list[str]) -> Any:
        is_sequence = isinstance(value, tuple | list) or getattr(value, "ndim", 0) > 0
        if not is_sequence or len(value) != len(self._parts):
            expected = ", ".join(self._parts)
            raise AssertionError(f"{name} is {_describe(value)}; expected the tuple ({expected}).")
        if not isinstance(value, tuple):
            notes.append(f"{name} is not a tuple; that was accepted.")
        parts = zip(self._parts.items(), value, strict=True)
        return tuple(shape.accept(item, f"`{part}`", notes) for (part, shape), item in parts)

    def filled(self, fill: Callable[[tuple[int, ...]], Any]) -> Any:
        return tuple(shape.filled(fill) for shape in self._parts.values())


@dataclass(frozen=True)
class Panel:
    """One axes of a figure, in the coordinates of the data. Each array is (k, 2)."""

    markers: NDArray[np.float64]
    curves: list[NDArray[np.float64]]


class Figure:
    """A matplotlib figure, which a check receives as a list of panels."""

    def accept(self, value: Any, name: str, notes: list[str]) -> Any:
        assert isinstance(value, list) and value, "No figure was returned, shown or left current."
        return list(map(_panel, value))

    def filled(self, fill: Callable[[tuple[int, ...]], Any]) -> Any:
        return fill(())


def _panel(value: Any) -> Panel:
    match value:
        case (markers, list(curves)) if all(map(_are_points, [markers, *curves])):
            return Panel(markers, curves)
    raise AssertionError("The figure could not be read.")


def _are_points(value: Any) -> bool:
    is_table = isinstance(value, np.ndarray) and value.shape[1:] == (2,) and value.dtype == float
    return is_table and bool(np.all(abs(value) <= LARGEST))


def _as_array(value: Any) -> NDArray[np.float64] | None:
    try:
        return np.asarray(value, dtype=float) if _is_real(value) else None
    except (ValueError, RecursionError):  # ragged
        return None


def _is_real(value: Any) -> bool:
    if isinstance(value, list | tuple):
        return all(map(_is_real, value))
    if isinstance(value, np.ndarray | np.generic):
        return value.dtype.kind in "biuf"
    return isinstance(value, int | float)


def _describe(value: Any) -> str:
    match value:
        case None:
            return "None (is a `return` missing?)"
        case np.ndarray() if value.dtype.kind == "c":
            return "complex"
        case np.ndarray() if value.ndim:
            return f"an array of shape {value.shape}"
        case np.ndarray() | np.generic() | int() | float():
            return "a number"
        case list() | tuple():
            return f"a {type(value).__name__} of length {len(value)}"
        case Opaque(kind):
            return f"an object of type {kind}"
    return "a function" if callable(value) else f"a {type(value).__name__}"
