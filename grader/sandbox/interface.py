"""The one way to student code, whichever of the three sandboxes runs it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, Protocol

from grader.loading.program import Place
from grader.sandbox.protocol import Error, Job, Loaded
from grader.sandbox.values import Wrapping

if TYPE_CHECKING:
    from grader.sandbox.watchdog import Watchdog


class StudentError(Exception):
    """A call that gave no value, through the fault of the code that was called."""


@dataclass
class Threw(StudentError):
    error: Error


@dataclass
class Stopped(StudentError):
    """The worker is gone."""

    status: Literal["timeout", "crashed"]
    cause: str
    place: Place | None = None  # the top-level statement, if it was still loading


@dataclass
class Barred(StudentError):
    """It broke the task's *own code* rule."""

    name: str
    place: Place | None


@dataclass(frozen=True)
class Reply:
    value: Any
    wrappings: frozenset[Wrapping] = frozenset()
    changed: frozenset[int] = frozenset()


@dataclass(frozen=True)
class StandIn:
    """A function that takes the place of one of the student's, from outside the worker."""

    function: Callable[..., Any]
    arity: int


@dataclass(frozen=True)
class Setting:
    """What a worker finds around it."""

    files: Mapping[str, bytes] = field(default_factory=dict)
    stand_ins: Mapping[str, StandIn] = field(default_factory=dict)


class Worker(Protocol):
    def load(self) -> Loaded: ...

    def call(self, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Reply: ...

    def close(self) -> None: ...


class Sandbox(Protocol):
    @property
    def confined(self) -> bool: ...

    def start(self, job: Job, setting: Setting, watchdog: "Watchdog") -> Worker:
        """A fresh worker in a fresh scratch folder. No student code runs until `load`."""

    def close(self) -> None: ...
