"""The codec of a task that has a shape: whatever holds numbers crosses as an array."""

import math
import numbers
import sys
from collections.abc import Callable, Iterator
from decimal import Decimal
from typing import Any, Literal

import numpy as np

from grader.core.sandbox import kinds
from grader.core.sandbox.wire import (
    MAX_ENTRIES,
    Built,
    File,
    Function,
    Handle,
    HugeInteger,
    Items,
    Opaque,
    Pickled,
    RawArray,
    Table,
    Wire,
    printable,
)

Wrapping = Literal["np.matrix", "pandas", "sparse", "complex", "iterator"]
DTYPES: dict[str, Literal["|b1", "<i8", "<f8", "<c16"]]
DTYPES = {"b": "|b1", "i": "<i8", "u": "<i8", "f": "<f8", "c": "<c16"}
DOUBLE = np.dtype("<f8")


class Codec:
    """One side's translation between its own objects and the wire."""

    def __init__(self, borrow: Callable[[int], Callable[..., Any]]) -> None:
        self._borrow = borrow
        self.lent: list[Callable[..., Any]] = []
        self.wrappings: set[Wrapping] = set()  # those that `encode` has taken off

    def encode(self, value: Any) -> Wire:
        if type(value) is np.ndarray and value.dtype == DOUBLE:  # nearly all of them
            return RawArray("<f8", list(value.shape), value.tobytes())
        match value:
            case float():
                return float(value)
            case np.ndarray():
                return self._encode_array(value)
            case None | File() | Opaque():
                return value
            case bool() | np.bool_():
                return bool(value)
            case numbers.Integral() if -(2**63) <= int(value) < 2**64:
                return int(value)
            case int() if abs(value) > sys.float_info.max:
                return HugeInteger(value.to_bytes(value.bit_length() // 8 + 1, signed=True))
            case numbers.Real() | Decimal():
                return float(value)
            case numbers.Complex():
                return self._encode_array(np.asarray(value))
            case str():
                return printable(value)
            case tuple() | list() | range():
                return Items(isinstance(value, tuple), [self.encode(item) for item in value])
            case dict():
                return Table({printable(key): self.encode(item) for key, item in value.items()})
        if (unwrapped := self._unwrap(value)) is not None:
            return self.encode(unwrapped)
        if callable(value):
            self.lent.append(value)
            return Function(len(self.lent) - 1)
        return Opaque(printable(type(value).__name__)[:80])

    def argument(self, value: Any) -> Wire:
        """A check's table, set or date reaches the student as it is."""
        if type(value) not in (np.ndarray, float) and kinds.is_more_than_numbers(value):
            return kinds.to_wire(value, self.encode)
        if type(value) in (list, tuple):
            return Items(isinstance(value, tuple), list(map(self.argument, value)))
        return self.encode(value)

    def decode(self, wire: Wire) -> Any:
        """Raises ValueError for an array whose shape lies about its bytes."""
        if type(wire) is float:
            return wire
        match wire:
            case RawArray():
                if math.prod(filter(None, wire.shape)) > MAX_ENTRIES:
                    raise ValueError("this array is too large")
                return np.frombuffer(wire.data, wire.dtype).reshape(wire.shape).copy()
            case int() | None:
                return wire
            case HugeInteger(data):
                return int.from_bytes(data, signed=True)
            case Items(is_tuple, items):
                return (tuple if is_tuple else list)(map(self.decode, items))
            case Table(entries):
                return {key: self.decode(item) for key, item in entries.items()}
            case Function(handle):
                return self._borrow(handle)
            case Built():
                return kinds.from_wire(wire, self.decode)
            case Handle() | Pickled():
                raise ValueError("this task takes no object")
        return wire

    def _encode_array(self, array: np.ndarray[Any, Any]) -> Wire:
        if isinstance(array, np.matrix):
            self.wrappings.add("np.matrix")
        elif type(array).__name__ == "MaskedArray":
            array = np.ma.asarray(array, dtype=float).filled(np.nan)
        array = np.asarray(array)
        if array.dtype.kind not in DTYPES:
            return self.encode(array.tolist())
        if array.dtype.kind == "c" and not np.any(
            abs(array.imag) > 1e-9 * abs(array).max(initial=0)
        ):
            self.wrappings.add("complex")  # as `eig` may give for a symmetric matrix
            array = array.real
        dtype = DTYPES[array.dtype.kind]
        return RawArray(dtype, list(array.shape), array.astype(dtype, copy=False).tobytes())

    def _unwrap(self, value: Any) -> Any:
        # A library that nobody has imported cannot have made the value.
        pandas, sparse = sys.modules.get("pandas"), sys.modules.get("scipy.sparse")
        if pandas and isinstance(value, pandas.Series | pandas.DataFrame | pandas.Index):
            self.wrappings.add("pandas")
            return value.to_numpy()
        if sparse and sparse.issparse(value):
            self.wrappings.add("sparse")
            return value.toarray()
        if isinstance(value, Iterator | type({}.values())):
            self.wrappings.add("iterator")
            return list(value)
        return None
