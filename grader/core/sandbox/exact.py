"""The codecs of a task that has no shape: a plain value is copied, and an object stays put."""

import io
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import islice
from types import FunctionType, GeneratorType
from typing import Any

from msgspec.msgpack import encode as pack

from grader.core.importing import PREFIX
from grader.core.sandbox import limits
from grader.core.sandbox.kinds import from_wire, to_wire
from grader.core.sandbox.values import Codec
from grader.core.sandbox.wire import (
    SPECIALS,
    File,
    Function,
    Handle,
    Opaque,
    Pickled,
    Wire,
    classes_of,
    is_proxy,
)


class GraderCodec(Codec):
    def __init__(self, borrow: Callable[[int], Callable[..., Any]]) -> None:
        super().__init__(borrow)
        self._received: dict[int, Handle] = {}  # by id: another worker's may have equal fields
        self._numbered: dict[Handle, Handle] = {}
        self._copied: dict[int, Any] = {}  # kept, so that no other object takes its id

    def encode(self, value: Any) -> Wire:
        return to_wire(value, self._object)

    argument = encode

    def decode(self, wire: Wire) -> Any:
        return from_wire(wire, self._handle)

    def _handle(self, wire: Wire) -> Handle:
        if not isinstance(wire, Handle) or len(self._numbered) > 2 * limits.OBJECTS:
            raise ValueError("a worker sends only plain values and handles")
        handle = self._numbered.setdefault(wire, wire)
        return self._received.setdefault(id(handle), handle)

    def _object(self, value: Any) -> Wire:
        if is_proxy(value):
            value = value.__handle__
        if isinstance(value, Handle):
            return value if id(value) in self._received else Opaque(value.kind[:80])
        if isinstance(value, File | Opaque):
            return value
        if _is_a_checks_function(value):  # so that its code and its closure stay here
            self.lent.append(value)
            return Function(len(self.lent) - 1)
        if isinstance(value, GeneratorType | map | filter | zip | enumerate):
            value = iter(list(islice(value, limits.TABLE_CELLS)))
        elif isinstance(value, io.TextIOWrapper) and value.readable():
            value = io.StringIO(value.read())
        self._copied[id(value)] = value
        return Pickled(_pickled(value), id(value))


class WorkerCodec(Codec):
    def __init__(self, borrow: Callable[[int], Callable[..., Any]]) -> None:
        super().__init__(borrow)
        self._objects: list[Any] = []
        self._numbers: dict[int, int] = {}  # by id, so that `is` holds across calls
        self._copies: dict[tuple[int, bytes], Any] = {}  # so that a generator goes on

    def encode(self, value: Any) -> Wire:
        with suppress(RecursionError):  # it holds itself
            if len(pack(wire := to_wire(value, self._handle))) < limits.MESSAGE_BYTES - 2**20:
                return wire
        return self._handle(value)

    def decode(self, wire: Wire) -> Any:
        return from_wire(wire, self._object)

    def _handle(self, value: Any) -> Handle:
        number = self._numbers.setdefault(id(value), len(self._objects))
        if number >= limits.OBJECTS:
            raise OverflowError(f"a check may be given {limits.OBJECTS:,} objects, and no more")
        self._objects[number : number + 1] = [value]
        known = {name for base in type(value).__mro__ for name in vars(base)}
        is_class = isinstance(value, type)
        classes = classes_of(value if is_class else type(value))
        return Handle(number, classes, is_class, frozenset(known & SPECIALS))

    def _object(self, wire: Wire) -> Any:
        match wire:
            case Handle(number):
                return self._objects[number]
            case Pickled(data, number):
                if (number, data) not in self._copies:
                    self._copies[number, data] = pickle.loads(data)
                return self._copies[number, data]
        return super().decode(wire)


def _is_a_checks_function(value: Any) -> bool:
    if isinstance(value, partial):
        return _is_a_checks_function(value.func)
    if isinstance(value, FunctionType):
        return str(value.__module__).startswith(("__main__", PREFIX))
    notes_its_calls = type(getattr(value, "__self__", None)) in (list, set, dict)  # `seen.append`
    is_ours = type(value).__module__.startswith(("grader.", "unittest.mock"))
    return callable(value) and (notes_its_calls or is_ours)


def _pickled(value: Any) -> bytes:
    import cloudpickle

    for name in [name for name in sys.modules if name.startswith(PREFIX) and "." not in name]:
        cloudpickle.register_pickle_by_value(sys.modules[name])  # no worker can import a course
    return bytes(cloudpickle.dumps(value))
