"""What a kit holds in place of strategies, the reference and the mistakes' code."""

import gzip
import hashlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from grader.core import importing
from grader.core.checks.assertions import relative_error
from grader.core.checks.bank import Bank
from grader.core.checks.declaring import Check, Failure, Mistake, Picture
from grader.core.course import Assignment
from grader.core.sandbox.kinds import from_wire
from grader.core.sandbox.wire import File, Wire

FILE = "practice.pickle.gz"
LOOKS_ALIKE = 0.01  # two runs of one iterative method stop at different places


@dataclass(frozen=True)
class Frozen:
    checks: list[Check]
    mistakes: list[Mistake]
    pictures: list[Picture]
    bank: Bank
    recordings: dict[str, Any]  # by task: what its prerequisites returned to the reference
    letters: dict[str, Any]  # by task
    signatures: dict[str, Any]  # by task


def thaw(assignment: Assignment) -> Frozen:
    """A kit's pickle is as trusted as the code beside it."""
    data = gzip.decompress((assignment.folder / FILE).read_bytes())
    frozen: Frozen = importing.loads(assignment.root, data)
    return frozen


def is_frozen(assignment: Assignment) -> bool:
    return (assignment.folder / FILE).is_file()


@dataclass
class Replay:
    """Stands for a mistake's function, on the calls that the public checks make."""

    returned: dict[bytes, Any] = field(default_factory=dict)
    raised: dict[bytes, tuple[str, str]] = field(default_factory=dict)

    def record(self, function: Callable[..., Any], *args: Any) -> Any:
        key = fingerprint(args)
        try:
            self.returned[key] = function(*args)
        except Exception as error:
            self.raised[key] = type(error).__name__, str(error)
            raise
        return self.returned[key]

    def __call__(self, *args: Any) -> Any:
        if (key := fingerprint(args)) in self.raised:
            kind, message = self.raised[key]
            raise type(kind, (Exception,), {})(message)
        return self.returned[key]


@dataclass
class Sightings:
    """Stands for a mistake's predicate: the outputs of its own that it did recognise."""

    outputs: list[tuple[bytes, Any, float]] = field(default_factory=list)

    def record(self, failure: Failure, right: Any) -> None:
        """An answer that is nearly right must not look like a mistake that is nearly right too."""
        within = min(LOOKS_ALIKE, _distance(right, failure.output) / 4)
        self.outputs.append((fingerprint(failure.args), failure.output, within))

    def __call__(self, failure: Failure) -> bool:
        key = fingerprint(failure.args)
        return any(
            args == key and _distance(failure.output, seen) < within
            for args, seen, within in self.outputs
        )


def _distance(got: Any, seen: Any) -> float:
    with suppress(ValueError, TypeError, IndexError):  # they have different shapes
        if isinstance(seen, np.ndarray):  # NaN marks what is not judged
            got, seen = got[~np.isnan(seen)], seen[~np.isnan(seen)]
        return relative_error(got, seen)
    return np.inf


def fingerprint(args: tuple[Any, ...]) -> bytes:
    """The same on any machine, and with any NumPy."""
    return hashlib.sha256(b"|".join(_pieces(args))).digest()[:12]


def _pieces(value: Any) -> Iterator[bytes]:
    if isinstance(value, partial):
        yield from _pieces((value.func, *value.args, *value.keywords.values()))
    elif isinstance(value, tuple | list):
        yield from (piece for item in value for piece in _pieces(item))
    elif isinstance(value, int) and abs(value) > 2**24:  # a seed, say, which must not be rounded
        yield hex(value).encode()
    elif isinstance(value, np.ndarray | np.number | int | float):
        # Single precision, since a check may compute an argument, and last digits vary.
        yield repr(np.shape(value)).encode() + np.asarray(value, "<f4").tobytes()
    elif hasattr(type(value), "to_csv"):
        yield value.to_csv(float_format="%.6g", lineterminator="\n").encode()
    elif isinstance(value, File):
        yield value.content
    elif isinstance(value, str) and Path(value).is_file():  # a File, as a function receives it
        yield Path(value).read_bytes()
    else:
        yield str(getattr(value, "source", getattr(value, "__name__", value))).encode()


def plain(data: bytes) -> Any:
    """One version of pandas cannot read the pickles of another."""
    return from_wire(msgspec.msgpack.decode(data, type=Wire), lambda wire: wire)


def array(dtype: str, shape: tuple[int, ...], data: bytes) -> Any:
    """NumPy 1 cannot read the pickles of NumPy 2."""
    return np.frombuffer(data, dtype).reshape(shape).copy()
