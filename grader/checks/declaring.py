"""The decorators that make a test a check, and a wrong function a known mistake."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
from hypothesis import strategies as st

Function = TypeVar("Function", bound=Callable[..., Any])
Arguments = tuple[Any, ...]


@dataclass(frozen=True)
class Cases:
    strategy: st.SearchStrategy[Arguments] | None
    first: Sequence[Arguments]
    count: int
    expected: Callable[..., Any] | None


@dataclass(frozen=True)
class Check:
    test: Callable[..., None]
    task: str
    weight: float  # 0 for a gate
    cases: Cases

    @property
    def id(self) -> str:
        return self.test.__name__.removeprefix("test_")

    @property
    def title(self) -> str:
        return " ".join((self.test.__doc__ or self.id).split("\n\n")[0].split())

    @property
    def is_gate(self) -> bool:
        return self.weight == 0

    @property
    def parameters(self) -> list[str]:
        """Those after `student`: the parts of a case, then `expected` if the test wants it."""
        return list(inspect.signature(self.test).parameters)[1:]


@dataclass(frozen=True)
class Failure:
    """What a mistake's `recognise` is shown: the case on which a check failed."""

    check: str
    message: str
    expected: Any
    calls: Sequence[tuple[Arguments, Any]]  # (arguments, validated output or None)

    @property
    def args(self) -> Arguments:
        return self.calls[-1][0]

    @property
    def output(self) -> Any:
        return self.calls[-1][1]


@dataclass(frozen=True)
class Mistake:
    function: Callable[..., Any]
    task: str
    hint: str
    recognise: Callable[[Failure], Any] | None
    tunings: Sequence[Mapping[str, Any]]


def check(task: str, *, weight: float = 1, gate: bool = False) -> Callable[[Function], Function]:
    """A gate earns nothing, and failing it zeroes the task."""

    def mark(test: Function) -> Function:
        if "cases" not in vars(test) or weight <= 0:
            raise TypeError(f"{test.__name__} needs a positive weight, and @cases below @check")
        vars(test)["check"] = Check(test, task, 0 if gate else weight, vars(test)["cases"])
        return test

    return mark


def cases(
    strategy: st.SearchStrategy[Arguments] | None = None,
    *,
    first: Sequence[Arguments] = (),
    count: int = 8,
    expected: Callable[..., Any] | None = None,
) -> Callable[[Function], Function]:
    """`first`, then `count` drawn tuples. `expected` defaults to the task's reference."""

    def mark(test: Function) -> Function:
        if not first and (strategy is None or count < 1):
            raise TypeError(f"{test.__name__} has no case, so it could not fail")
        vars(test)["cases"] = Cases(strategy, first, count, expected)
        return test

    return mark


def mistake(
    task: str,
    hint: str,
    *,
    recognise: Callable[[Failure], Any] | None = None,
    tunings: Sequence[Mapping[str, Any]] = ({},),
) -> Callable[[Function], Function]:
    """Known by its outputs, or by `recognise`. The audit tries each tuning's keyword arguments."""

    def mark(function: Function) -> Function:
        vars(function)["mistake"] = Mistake(function, task, hint, recognise, tunings)
        return function

    return mark


def generators() -> st.SearchStrategy[np.random.Generator]:
    """Hypothesis draws sizes and a seed; NumPy then fills arrays that are well conditioned."""
    return st.integers(0, 2**63).map(np.random.default_rng)
