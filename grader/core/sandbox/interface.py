"""The one way to student code, whichever of the three sandboxes runs it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from grader.core.loading.program import Place
from grader.core.sandbox.protocol import Job, Loaded, StandIn, Trace, Trial
from grader.core.sandbox.values import Wrapping
from grader.core.sandbox.watchdog import Watchdog


@dataclass(frozen=True)
class Reply:
    value: Any
    wrappings: frozenset[Wrapping] = frozenset()
    changed: frozenset[int] = frozenset()
    after: Sequence[tuple[int | str, Any]] = ()
    printed: str = ""
    same_as: Sequence[int | str] = ()


@dataclass(frozen=True)
class Setting:
    """What a worker finds around it."""

    files: Mapping[str, bytes] = field(default_factory=dict)
    stand_ins: Mapping[str, StandIn] = field(default_factory=dict)
    shortcuts: Mapping[str, str] = field(default_factory=dict)  # an interpreter may ignore them


class Interpreter(Protocol):
    """A Python that holds one program, in another process or in this one."""

    def load(self, announce: Callable[[Place], None] = ...) -> Loaded:
        """`announce` is told of each top-level statement as it starts."""

    def switch(self, job: Job) -> Loaded:
        """To another function of the program that it has loaded."""

    def begin(self, trial: Trial) -> Trace: ...

    def call(self, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Reply: ...

    def close(self) -> None: ...


class Sandbox(Protocol):
    @property
    def confined(self) -> bool: ...

    def start(self, job: Job, setting: Setting, watchdog: Watchdog) -> Interpreter:
        """A fresh worker in a fresh scratch folder. No student code runs until `load`."""

    def close(self) -> None: ...
