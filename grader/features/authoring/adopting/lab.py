"""What either tool's notebook is read into."""

from dataclasses import dataclass, field
from typing import Any

BEGIN_SOLUTION, END_SOLUTION = "### BEGIN SOLUTION", "### END SOLUTION"
BEGIN_HIDDEN, END_HIDDEN = "### BEGIN HIDDEN TESTS", "### END HIDDEN TESTS"


@dataclass(frozen=True)
class Cell:
    number: int  # in the source, from 1
    kind: str  # "code", "markdown" or "raw"
    text: str
    metadata: dict[str, Any] = field(default_factory=dict)
    attachments: dict[str, Any] = field(default_factory=dict)
    printed: str = ""  # when it was last run
    result: str = ""  # the value that it showed then

    @property
    def has_solution(self) -> bool:
        return any(
            line.strip() == BEGIN_SOLUTION or line.endswith("# SOLUTION")
            for line in self.text.split("\n")
        )


@dataclass(frozen=True)
class Test:
    number: int
    name: str  # the tests of one question have the same
    points: float
    forms: tuple[str, ...]  # its code; where the reference fails the first, the next is tried
    hidden: bool = False
    title: str = ""
    shared: str = ""  # what of it ran in the student's own notebook, and so may serve later cells
    obstacle: str = ""  # why it is not carried over
    failures: tuple[str, ...] = ()  # of the forms that have been tried
    seconds: int | None = None

    @property
    def code(self) -> str:
        return self.forms[len(self.failures)]


@dataclass(frozen=True)
class Manual:
    """A question that is marked by hand."""

    name: str
    points: float
    title: str = ""
    scheme: str = ""


Piece = Cell | Test | Manual


@dataclass(frozen=True)
class Lab:
    pieces: list[Piece]
    files: tuple[str, ...] = ()  # that the source says are handed out
    private_files: tuple[str, ...] = ()
    options: dict[str, object] = field(default_factory=dict)  # of the ASSIGNMENT line
    tests_leave_traces: bool = False  # each starts from what those above it have done

    @property
    def tests(self) -> list[Test]:
        return [piece for piece in self.pieces if isinstance(piece, Test)]

    @property
    def code_cells(self) -> list[Cell]:
        return [piece for piece in self.pieces if isinstance(piece, Cell) and piece.kind == "code"]


def as_solution(text: str) -> str:
    return f"{BEGIN_SOLUTION}\n{text.strip(chr(10))}\n{END_SOLUTION}"


def as_hidden(code: str) -> str:
    return f"{BEGIN_HIDDEN}\n{code}\n{END_HIDDEN}"


class Slip(Exception):
    """A fault in a cell of the source. It is told with the name of the file."""

    def __init__(self, cell: Cell, cause: str) -> None:
        self.number, self.cause = cell.number, cause
