"""What a kit holds in place of strategies, the reference and the mistakes' code."""

import gzip
import hashlib
import pickle
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from grader.checks.assertions import relative_error
from grader.checks.bank import Bank
from grader.checks.declaring import Check, Failure, Mistake, Picture
from grader.course import Assignment
from grader.sandbox.values import File

FILE = "practice.pickle.gz"
LOOKS_ALIKE = 0.01  # two runs of one iterative method stop at different places


@dataclass(frozen=True)
class Frozen:
    checks: list[Check]
    mistakes: list[Mistake]
    pictures: list[Picture]
    bank: Bank


def thaw(assignment: Assignment) -> Frozen:
    """A kit's pickle is as trusted as the code beside it."""
    assignment.module("shapes")  # makes the course importable
    frozen: Frozen = pickle.loads(gzip.decompress((assignment.folder / FILE).read_bytes()))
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

    outputs: list[tuple[bytes, Any]] = field(default_factory=list)

    def record(self, failure: Failure) -> None:
        self.outputs.append((fingerprint(failure.args), failure.output))

    def __call__(self, failure: Failure) -> bool:
        key = fingerprint(failure.args)
        seen = (output for args, output in self.outputs if args == key)
        return any(_looks_like(failure.output, output) for output in seen)


def _looks_like(got: Any, seen: Any) -> bool:
    if isinstance(seen, np.ndarray):  # NaN marks what is not judged
        got, seen = got[~np.isnan(seen)], seen[~np.isnan(seen)]
    return relative_error(got, seen) <= LOOKS_ALIKE


def fingerprint(args: tuple[Any, ...]) -> bytes:
    """The same on any machine, and with any NumPy."""
    return hashlib.sha256(b"|".join(_pieces(args))).digest()[:12]


def _pieces(value: Any) -> Iterator[bytes]:
    if isinstance(value, partial):
        yield from _pieces((value.func, *value.args, *value.keywords.values()))
    elif isinstance(value, tuple | list):
        yield from (piece for item in value for piece in _pieces(item))
    elif isinstance(value, np.ndarray | np.number | int | float):
        # Single precision, since a check may compute an argument, and last digits vary.
        yield repr(np.shape(value)).encode() + np.asarray(value, "<f4").tobytes()
    elif isinstance(value, File):
        yield value.content
    elif isinstance(value, str) and Path(value).is_file():  # a File, as a function receives it
        yield Path(value).read_bytes()
    else:
        yield str(getattr(value, "__name__", value)).encode()


def array(dtype: str, shape: tuple[int, ...], data: bytes) -> Any:
    """NumPy 1 cannot read the pickles of NumPy 2."""
    return np.frombuffer(data, dtype).reshape(shape).copy()
