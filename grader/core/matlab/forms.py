"""Matlab has only matrices of doubles. A form says which are numbers, vectors or integers."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

LARGEST_INTEGER = 2**53


@dataclass
class Form:
    """What all the values seen in one place had in common."""

    rank: int | None = None  # of an array; None if there was none
    is_integer: bool = True
    item: "Form | None" = None  # of a list
    parts: list["Form"] = field(default_factory=list)  # of a tuple that is returned
    signature: "Signature | None" = None  # of a function
    is_position: bool = False  # counted from 1 in Matlab
    like: set[int] | None = None  # the arguments that were always vectors of its length

    def learn(self, value: Any) -> None:
        if isinstance(value, list | tuple | range):
            self.item = self.item or Form()
            for item in value:
                self.item.learn(item)
        elif isinstance(value, np.ndarray | np.number | np.bool_ | int | float):
            self.rank = max(self.rank or 0, np.ndim(value))
            self.is_integer &= np.asarray(value).dtype.kind in "iu"


@dataclass
class Signature:
    parameters: list[Form] = field(default_factory=list)
    result: Form = field(default_factory=Form)
    names: Sequence[str] = ()  # of a task's parameters
    output_names: Sequence[str] = ()

    def forms(self, count: int) -> list[Form]:
        """For a call with so many arguments."""
        return [*self.parameters, *(Form() for _ in range(len(self.parameters), count))][:count]

    @property
    def outputs(self) -> list[Form]:
        return self.result.parts or [self.result]

    def learn_result(self, args: Sequence[Any], value: Any) -> None:
        if isinstance(value, tuple):
            self.result.parts = self.result.parts or [Form() for _ in value]
        for form, output in zip(self.outputs, outputs_of(value), strict=False):
            form.learn(output)
            alike = {i for i, arg in enumerate(args) if _length(arg) == (_length(output) or -1)}
            form.like = alike if form.like is None else form.like & alike


def outputs_of(value: Any) -> tuple[Any, ...]:
    return value if isinstance(value, tuple) else (value,)


def can_turn(value: Any) -> bool:
    """Whether it is, holds or may return a vector, or a stack of matrices."""
    if isinstance(value, list | tuple):
        return any(np.ndim(item) == 0 or can_turn(item) for item in value)
    return callable(value) or (isinstance(value, np.ndarray) and value.ndim in (1, 3))


def to_matlab(value: Any, form: Form, *, turned: bool = False) -> Any:
    """A vector is a column, a list of numbers a row, and a stack has its matrices as pages."""
    if isinstance(value, list | tuple):
        if all(isinstance(item, int | float) for item in value):
            return to_matlab(np.array(value, dtype=float), form, turned=not turned)
        return [to_matlab(item, form.item or Form(), turned=turned) for item in value]
    if not isinstance(value, np.ndarray | int | float):
        return value
    array = np.asarray(value) + 1 if form.is_position else np.asarray(value)
    if array.ndim < 2:
        return array.reshape((1, -1) if turned else (-1, 1))
    return np.moveaxis(array, 0, -1) if array.ndim == 3 and not turned else array


def from_matlab(value: Any, form: Form, *, turned: bool = False) -> Any:
    """As near to the form as it is. What does not fit is left for a check to refuse."""
    if isinstance(value, list):
        return [from_matlab(item, form.item or Form(), turned=turned) for item in value]
    if not isinstance(value, np.ndarray):
        return value
    if value.shape == (0, 0) and not form.item and not form.rank:
        return None
    is_vector = value.ndim == 2 and min(value.shape) <= 1
    numbers = form.item or form
    array = value - 1 if form.is_position else value
    if numbers.is_integer and numbers.rank is not None and _is_whole(array):
        array = array.astype(int)
    if form.item and is_vector and not numbers.rank:
        return array.ravel().tolist()
    if form.rank == 3 and array.ndim <= 3:
        stack = np.atleast_3d(array)
        return stack if turned else np.moveaxis(stack, -1, 0)
    if array.size == 1 and not form.rank:
        return array.item()
    return array.ravel() if is_vector and form.rank == 1 else array


def _is_whole(array: Any) -> bool:
    is_real = array.dtype.kind == "f" and np.all(abs(array) < LARGEST_INTEGER)
    return bool(is_real and np.all(array == np.round(array)))


def _length(value: Any) -> int:
    return len(value) if isinstance(value, np.ndarray) and value.ndim == 1 else 0
