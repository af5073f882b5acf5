"""What takes the place of the student's other tasks while one is judged."""

import copy
import functools
import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import numpy as np

from grader.core.sandbox.protocol import StandIn

PLAIN = {np.ndarray, float, np.float64, int, type(None)}


def substitutes(
    namespace: Mapping[str, Any], stand_ins: Mapping[str, StandIn], given_copies: Iterable[str]
) -> dict[str, Callable[..., Any]]:
    """For those of these names that do not hold theirs yet."""
    found: dict[str, Callable[..., Any]] = {}
    for name, stand_in in stand_ins.items():
        if not isinstance(own := namespace.get(name), Replacement):
            found[name] = Replacement(stand_in, own)
    for name in given_copies:
        if callable(own := namespace.get(name)) and not isinstance(own, OnCopies):
            found[name] = OnCopies(own)
    return found


@contextmanager
def substituted(namespace: dict[str, Any], others: Mapping[str, Any]) -> Iterator[None]:
    """In a namespace that is not ours to keep."""
    before = {name: namespace[name] for name in others if name in namespace}
    namespace |= others
    try:
        yield
    finally:
        for name in others:
            namespace.pop(name, None)
        namespace |= before


class OnCopies:
    """The student's own function, unable to change its caller's arrays."""

    def __init__(self, own: Callable[..., Any]) -> None:
        functools.update_wrapper(self, own)
        self._own = own

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self._own(*map(_copied, args), **{k: _copied(v) for k, v in kwargs.items()})


def _copied(argument: Any) -> Any:
    """A generator is left alone: drawing from it is meant to change it."""
    if type(argument) in (list, tuple):
        return type(argument)(map(_copied, argument))
    return copy.copy(argument) if hasattr(argument, "__array__") else argument


class Replacement:
    """A stand-in that takes its arguments as the student's own function did."""

    def __init__(self, stand_in: StandIn, own: object) -> None:
        self._stand_in = stand_in
        self._signature = inspect.signature(own) if inspect.isfunction(own) else None

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        if (arity := self._stand_in.arity) is None:
            return self._stand_in.function(*args, **kwargs)
        if len(args) == arity and not kwargs and PLAIN.issuperset(map(type, args)):
            return self._stand_in.function(*args)  # a solver comes here at each iteration
        if self._signature and len(args) < arity <= len(self._signature.parameters):
            bound = self._signature.bind(*args, **kwargs)
            bound.apply_defaults()
            args = bound.args
        if len(args) >= arity:  # the rest were options of the student's own
            args, kwargs = args[:arity], {}
        named = {name: _portable(value) for name, value in kwargs.items()}
        return self._stand_in.function(*map(_portable, args), **named)


def _portable(argument: Any) -> Any:
    """A source of randomness cannot cross to another process, so a seed drawn from it does."""
    if type(argument).__module__.startswith("numpy.random.") and not callable(argument):
        return int.from_bytes(np.random.default_rng(argument).bytes(4))
    return argument
