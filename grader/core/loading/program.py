"""What loading hands to the sandbox."""

import ast
from collections.abc import Collection, Container, Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from grader.core.language import tr


class Place(Struct, frozen=True):
    """A line of a student's code. The origin is a file, or a cell of one."""

    origin: str
    line: int

    def __str__(self) -> str:
        return tr("{origin}, line {line}", self.origin, self.line)


class Span(Struct, frozen=True):
    """An expression of a student's code. Columns count bytes, as Python's do."""

    origin: str
    line: int
    column: int
    end_line: int
    end_column: int


@dataclass(frozen=True)
class Written:
    """One top-level statement, as its author typed it."""

    path: str
    origin: str
    node: ast.stmt
    lines: Sequence[str]  # all those of its origin

    @property
    def text(self) -> str:
        first = min(part.lineno for part in [self.node, *getattr(self.node, "decorator_list", [])])
        return "\n".join(self.lines[first - 1 : self.node.end_lineno])


class Step(Struct, frozen=True):
    """One top-level statement, compiled."""

    place: Place
    code: bytes  # marshalled; it only ever travels towards the worker
    pins: tuple[str, ...] = ()  # names that keep the value given here, whatever rebinds them
    is_local: bool = False  # what it assigns lasts for its own cell only
    is_optional: bool = False  # nothing shows that the function needs it
    overwrites: bool = False  # a name from an earlier cell


class Source(Struct, frozen=True):
    """What is run of one file."""

    steps: list[Step]
    imports: dict[str, str]  # the student's own files, by the dotted names that import them here


class Program(Struct, frozen=True):
    """The statements that one function needs, file by file."""

    allowance: ClassVar[float] = 1  # times a task's limits of time

    function: str
    main: str
    files: dict[str, Source]
    packages: frozenset[str] = frozenset()  # those that it imports, beyond Python's own
    is_full: bool = False  # the whole file, run as `__main__`

    def steps(self) -> Iterator[Step]:
        return (step for source in self.files.values() for step in source.steps)

    def places(self) -> set[Place]:
        return {step.place for step in self.steps()}

    def optional_places(self) -> set[Place]:
        """A line may hold several statements."""
        return self.places() - {step.place for step in self.steps() if not step.is_optional}

    def turned(self, names: Collection[str]) -> "Program | None":
        """With these vectors as rows in place of columns, in a language that has both."""
        return None

    def without(self, places: Container[Place]) -> "Program":
        files = {
            path: Source([s for s in source.steps if s.place not in places], source.imports)
            for path, source in self.files.items()
        }
        return replace(self, files=files)
