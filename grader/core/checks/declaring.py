"""The decorators that make a test a check, and a wrong function a known mistake."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from grader.core.importing import place_of
from grader.core.language import tr

if TYPE_CHECKING:  # a kit has no Hypothesis
    from hypothesis.strategies import SearchStrategy

Function = TypeVar("Function", bound=Callable[..., Any])
Arguments = tuple[Any, ...]


@dataclass(frozen=True)
class Cases:
    strategy: SearchStrategy[Arguments] | None
    first: Sequence[Arguments]
    count: int
    expected: Callable[..., Any] | None


ONE_CASE = Cases(None, [()], 0, None)


@dataclass(frozen=True)
class Check:
    test: Callable[..., Any]
    task: str
    weight: float  # 0 for a gate, and for a check that only informs
    cases: Cases
    is_gate: bool = False
    origin: str = ""  # its cell, in an assignment that is one file

    @property
    def id(self) -> str:
        return self.test.__name__.removeprefix("test_")

    @property
    def title(self) -> str:
        return " ".join((self.test.__doc__ or self.id).split("\n\n")[0].split())

    @property
    def place(self) -> str:
        if self.origin or self.test.__module__.startswith("grader."):
            return self.origin or f"“{tr(self.title)}”"
        return f"{self.test.__name__} ({place_of(inspect.unwrap(self.test))})"

    @cached_property
    def parameters(self) -> list[str]:
        """Those after `student`: the parts of a case, then `expected` if the test wants it."""
        return list(inspect.signature(self.test).parameters)[1:]


class Picture(Check):
    """It draws on `axes`, and returns whether the drawing shows a fault."""

    @property
    def id(self) -> str:
        return f"picture {super().id}"  # a check of the same name has other cases

    @cached_property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.test).parameters)[2:]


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
    erratum: str = ""
    code: str = ""  # to run on top of the reference, in an assignment that is one file
    name: str = ""  # of its function, which a kit does not hold

    @property
    def advice(self) -> str:
        """The hint, as the student reads it."""
        pointer = tr("See {erratum} in the errata.", self.erratum)
        return f"{tr(self.hint)} {pointer}" if self.erratum else tr(self.hint)


def check(task: str, *, weight: float = 1, gate: bool = False) -> Callable[[Function], Function]:
    """A gate earns nothing, and failing it zeroes the task."""

    def mark(test: Function) -> Function:
        if set(list(inspect.signature(test).parameters)[1:]) <= {"expected"}:
            vars(test).setdefault("cases", ONE_CASE)
        if "cases" not in vars(test) or not weight >= 0:
            raise TypeError(
                tr("{name} needs a weight of 0 or more, and @cases below @check", test.__name__)
            )
        vars(test)["check"] = Check(test, task, 0 if gate else weight, vars(test)["cases"], gate)
        return test

    return mark


def cell_check(task: str, weight: float, origin: str) -> Callable[[Function], Function]:
    """Its one case is the seed of the cell's random numbers."""
    from hypothesis.strategies import integers, tuples

    def mark(test: Function) -> Function:
        seeds = Cases(tuples(integers(0, 2**32 - 1)), (), 1, None)
        vars(test)["check"] = Check(test, task, weight, seeds, origin=origin)
        return test

    return mark


def cell_mistake(task: str, hint: str, code: str) -> Callable[[Function], Function]:
    def mark(function: Function) -> Function:
        vars(function)["mistake"] = Mistake(
            function, task, hint, None, ({},), code=code, name=function.__name__
        )
        return function

    return mark


def picture(task: str) -> Callable[[Function], Function]:
    """A drawing for a notebook to show when the task fails. Its docstring is the caption."""

    def mark(draw: Function) -> Function:
        vars(draw)["picture"] = Picture(draw, task, 0, vars(draw)["cases"])
        return draw

    return mark


def cases(
    strategy: SearchStrategy[Arguments] | None = None,
    *,
    first: Sequence[Arguments] = (),
    count: int = 8,
    expected: Callable[..., Any] | None = None,
) -> Callable[[Function], Function]:
    """`first`, then `count` drawn tuples. `expected` defaults to the task's reference."""

    def mark(test: Function) -> Function:
        if not first and (strategy is None or count < 1):
            raise TypeError(tr("{name} has no case, so it could not fail", test.__name__))
        vars(test)["cases"] = Cases(strategy, first, count, expected)
        return test

    return mark


def mistake(
    task: str,
    hint: str,
    *,
    recognise: Callable[[Failure], Any] | None = None,
    tunings: Sequence[Mapping[str, Any]] = ({},),
    erratum: str = "",
) -> Callable[[Function], Function]:
    """Known by its outputs, or by `recognise`. The audit tries each tuning's keyword arguments."""

    def mark(function: Function) -> Function:
        vars(function)["mistake"] = Mistake(
            function, task, hint, recognise, tunings, erratum, name=function.__name__
        )
        return function

    return mark


def generators() -> SearchStrategy[np.random.Generator]:
    """Hypothesis draws sizes and a seed; NumPy then fills arrays that are well conditioned."""
    from hypothesis.strategies import integers

    return integers(0, 2**63).map(np.random.default_rng)
