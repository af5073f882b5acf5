"""Plain values, taken apart and built again with their kind.

The parts may come from a student, so each builder is given only data, and bounds its work.
"""

import math
import re
from collections import Counter, OrderedDict, defaultdict, deque, namedtuple
from collections.abc import Callable, Sequence
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np

from grader.core.sandbox import frames
from grader.core.sandbox.limits import MESSAGE_BYTES
from grader.core.sandbox.wire import (
    MAX_ENTRIES,
    Built,
    HugeInteger,
    Items,
    Wire,
    is_proxy,
    printable,
)

DTYPE = re.compile(r"[<>|]([biufc]\d{1,2}|[US]\d{1,6}|[Mm]8(\[\w{1,4}\])?)")
TYPES = (bool, int, float, complex, str, list, tuple, set, dict)
CONSTANTS = {repr(constant): constant for constant in (..., NotImplemented, *TYPES)}
LARGEST_EXPONENT = LONGEST_PATTERN = 10_000


def to_wire(value: Any, other: Callable[[Any], Wire]) -> Wire:
    """`other` encodes what is not plain. A subclass is not: its methods could be anything."""
    if is_proxy(value):
        return other(value)
    kind = type(value)
    if value is None or kind in (bool, float) or (kind is int and -(2**63) <= value < 2**64):
        return value  # type: ignore[no-any-return]
    if kind is str:
        return printable(value)
    if kind is int:
        return HugeInteger(value.to_bytes(value.bit_length() // 8 + 1, signed=True))
    if kind is bytes:
        return Built(
            "bytes", [HugeInteger(value[i : i + 2**20]) for i in range(0, len(value), 2**20)]
        )
    if kind in (list, tuple):
        return Items(kind is tuple, [to_wire(item, other) for item in value])
    if found := _taken_apart(value) or frames.taken_apart(value):
        return Built(found[0], [to_wire(part, other) for part in found[1:]])
    return other(value)


def from_wire(wire: Wire, other: Callable[[Wire], Any]) -> Any:
    """Raises ValueError for parts that make no such value."""
    match wire:
        case None | bool() | int() | float() | str():
            return wire
        case HugeInteger(data):
            return int.from_bytes(data, signed=True)
        case Items(is_tuple, items):
            return (tuple if is_tuple else list)(from_wire(item, other) for item in items)
        case Built("bytes", chunks):
            return b"".join(chunk.data for chunk in chunks if isinstance(chunk, HugeInteger))
        case Built(kind, parts):
            values = [from_wire(part, other) for part in parts]
            try:
                return (BUILDERS.get(kind) or frames.BUILDERS[kind])(*values)
            except Exception as error:
                raise ValueError(f"these parts make no {kind}") from error
    return other(wire)


def is_more_than_numbers(value: Any) -> bool:
    return isinstance(value, set | frozenset | date | time | timedelta) or frames.is_pandas(value)


def _taken_apart(value: Any) -> tuple[Any, ...] | None:
    kind = type(value)
    if kind is deque:
        return "deque", list(value), value.maxlen
    if kind in (set, frozenset):
        return kind.__name__, list(value)
    if kind in (dict, Counter, OrderedDict):
        return kind.__name__, list(value), list(value.values())
    if kind is defaultdict and value.default_factory in FACTORIES.values():
        return "defaultdict", value.default_factory.__name__, dict(value)
    if kind is re.Pattern and len(value.pattern) <= LONGEST_PATTERN:
        return "Pattern", value.pattern, value.flags
    if kind is complex:
        return "complex", value.real, value.imag
    if kind is Fraction:
        return "Fraction", value.numerator, value.denominator
    if kind is Decimal and abs(value.adjusted()) <= LARGEST_EXPONENT:
        return "Decimal", str(value)
    if kind in (date, datetime, time):
        return kind.__name__, value.isoformat()
    if kind is timedelta:
        return "timedelta", value.days, value.seconds, value.microseconds
    if kind is slice or (kind is range and len(value[: MAX_ENTRIES + 1]) <= MAX_ENTRIES):
        return kind.__name__, value.start, value.stop, value.step
    if any(value is constant for constant in CONSTANTS.values()):
        return "constant", repr(value)
    if kind.__bases__ == (tuple,) and hasattr(kind, "_fields"):
        return "namedtuple", kind.__name__, kind._fields, tuple(value)
    return _numpy_apart(value)


def _numpy_apart(value: Any) -> tuple[Any, ...] | None:
    if isinstance(value, np.dtype) and (value.kind == "O" or DTYPE.fullmatch(value.str)):
        return "dtype", value.str
    if type(value) in (np.ndarray, np.matrix) or isinstance(value, np.generic):
        if value.dtype.kind == "O":
            return "objects", value.shape, value.ravel().tolist()
        if DTYPE.fullmatch(value.dtype.str) and value.nbytes < MESSAGE_BYTES:
            name = "scalar" if isinstance(value, np.generic) else type(value).__name__
            array = np.asarray(value)
            return name, array.dtype.str, array.shape, array.tobytes()
    return None


def _dtype(name: str) -> np.dtype[Any]:
    if name != "|O" and not DTYPE.fullmatch(name):
        raise ValueError(name)
    return np.dtype(name)


def _array(dtype: str, shape: tuple[int, ...], data: bytes) -> Any:
    return np.frombuffer(data, _dtype(dtype)).reshape(_bounded(shape)).copy()


def _objects(shape: tuple[int, ...], items: list[Any]) -> Any:
    return np.fromiter(items, object, len(items)).reshape(_bounded(shape))


def _bounded(shape: tuple[int, ...]) -> tuple[int, ...]:
    if len(shape) > 32 or math.prod(map(int, filter(None, shape))) > MAX_ENTRIES:
        raise ValueError(shape)
    return shape


def _keys(keys: Sequence[Any]) -> Sequence[Any]:
    """Keys that all share a hash would take quadratic time."""
    if len(set(map(hash, keys))) < len(keys) // 2 - 100:
        raise ValueError("these keys collide")
    return keys


def _range(start: int, stop: int, step: int) -> range:
    _bounded((len(numbers := range(start, stop, step)),))
    return numbers


def _decimal(text: str) -> Decimal:
    if abs((number := Decimal(str(text))).adjusted()) > LARGEST_EXPONENT:
        raise ValueError(text)
    return number


def _fraction(numerator: int, denominator: int) -> Fraction:
    if max(numerator.bit_length(), denominator.bit_length()) > 2**18:
        raise ValueError("reducing it would take too long")
    return Fraction(numerator, denominator)


def _namedtuple(name: str, fields: tuple[str, ...], values: tuple[Any, ...]) -> Any:
    return namedtuple(name, fields[:256], rename=True)(*values)


def _mapping(kind: Callable[..., Any]) -> Callable[..., Any]:
    return lambda keys, values: kind(dict(zip(_keys(keys), values, strict=True)))


FACTORIES = {kind.__name__: kind for kind in (int, float, str, list, set, dict)}
BUILDERS: dict[str, Callable[..., Any]] = {
    "set": lambda items: set(_keys(items)),
    "frozenset": lambda items: frozenset(_keys(items)),
    "deque": deque,
    **{kind.__name__: _mapping(kind) for kind in (dict, Counter, OrderedDict)},
    "defaultdict": lambda factory, entries: defaultdict(FACTORIES[factory], entries),
    "Pattern": lambda text, flags: re.compile(text[:LONGEST_PATTERN], flags & ~re.DEBUG),
    "complex": complex,
    "Fraction": _fraction,
    "Decimal": _decimal,
    "date": date.fromisoformat,
    "datetime": datetime.fromisoformat,
    "time": time.fromisoformat,
    "timedelta": timedelta,
    "range": _range,
    "slice": slice,
    "constant": CONSTANTS.__getitem__,
    "namedtuple": _namedtuple,
    "dtype": _dtype,
    "ndarray": _array,
    "matrix": lambda *parts: np.asmatrix(_array(*parts)),
    "scalar": lambda *parts: _array(*parts)[()],
    "objects": _objects,
}
