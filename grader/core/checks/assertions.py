"""Comparisons whose failures say what was got and what was expected."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.core.language import tr

SHOWN_IN_FULL = 12  # entries

_is_unworded = ContextVar("is_unworded", default=False)


class PartialCredit(AssertionError):
    def __init__(self, fraction: float, message: str) -> None:
        super().__init__(message)
        self.fraction = fraction


def award(fraction: float, message: str) -> None:
    """End a check with this fraction of its weight. A check earns its worst case's fraction."""
    if not fraction >= 1:
        raise PartialCredit(fraction if fraction > 0 else 0, message)


@contextmanager
def unworded() -> Iterator[None]:
    """Where only the verdict is wanted: wording a failure takes longer than finding it."""
    before = _is_unworded.set(True)
    try:
        yield
    finally:
        _is_unworded.reset(before)


def relative_error(got: Any, expected: Any, scale: float = 1e-3) -> float:
    """In norm, a tuple being one vector. An expected norm below `scale` counts as `scale`."""
    if _shape(got) != _shape(expected):
        raise ValueError(
            tr("cannot compare the shapes {got} and {expected}", _shape(got), _shape(expected))
        )
    ours, theirs = _flat(expected), _flat(got)
    if not (finite := np.isfinite(ours)).all():
        if not np.array_equal(theirs[~finite], ours[~finite]):
            return np.inf
        ours, theirs = ours[finite], theirs[finite]
    if not np.isfinite(theirs).all():
        return np.inf
    return float(np.linalg.norm(theirs - ours) / max(float(np.linalg.norm(ours)), scale))


def assert_close(
    got: Any, expected: Any, what: str = "", *, rtol: float = 1e-6, scale: float = 1e-3
) -> None:
    error = relative_error(got, expected, scale)
    if error <= rtol:
        return
    if _is_unworded.get():
        raise AssertionError
    if np.linalg.norm(np.nan_to_num(_flat(expected), posinf=0, neginf=0)) >= scale:
        gap = tr(" (relative error {error:.2g}, allowed {rtol:g})", error, rtol)
    else:  # a ratio to the floor would match no number that the student sees
        gap = tr(" (off by {off:.2g}, allowed {most:.2g})", error * scale, rtol * scale)
    facts = {"what": what or tr("The result"), "gap": gap if np.isfinite(error) else ""}
    if _flat(expected).size <= SHOWN_IN_FULL or isinstance(expected, tuple):
        facts |= {"got": show(got), "expected": show(expected)}
        raise mismatch(tr("{what} is {got}; expected {expected}{gap}.", **facts), got, expected)
    with np.errstate(invalid="ignore"):
        distances = np.where(got == expected, 0, abs(np.subtract(got, expected)))
    worst = tuple(map(int, np.unravel_index(np.argmax(distances), np.shape(expected))))
    facts |= {"got": show(got[worst]), "expected": show(expected[worst]), "index": str([*worst])}
    raise mismatch(
        tr("{what} has {got} at {index}; expected {expected}{gap}.", **facts), got, expected
    )


def mismatch(message: str, got: Any, expected: Any) -> AssertionError:
    """With the two values, for the feedback to draw."""
    vars(error := AssertionError(message))["values"] = got, expected
    return error


def show(value: Any) -> str:
    """A value on one short line."""
    if isinstance(value, tuple):
        return f"({', '.join(map(show, value))})"
    numbers = _numbers(value)
    noise = 1e-14 * abs(numbers[np.isfinite(numbers)]).max(initial=0)
    text = np.array2string(
        np.where(abs(numbers) <= noise, 0.0, numbers),
        separator=", ",
        threshold=SHOWN_IN_FULL,
        edgeitems=2,
        formatter={"all": lambda number: f"{number:.7g}"},
    )
    return " ".join(text.split())


def _shape(value: Any) -> object:
    return [_shape(part) for part in value] if isinstance(value, tuple) else np.shape(value)


def _flat(value: Any) -> NDArray[np.float64]:
    if isinstance(value, tuple):
        return np.concatenate([_flat(part) for part in value])
    return _numbers(value).ravel()


def _numbers(value: Any) -> NDArray[Any]:
    return np.asarray(value, dtype=complex if np.iscomplexobj(value) else float)
