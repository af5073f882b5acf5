"""The ways in which a call gives no value."""

from dataclasses import dataclass
from typing import Literal

from grader.core.loading.program import Place
from grader.core.sandbox.protocol import Error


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


class NotDefined(Stopped):
    """The program ran, and left no function under the task's name."""
