"""What loading hands to the sandbox."""

from collections.abc import Container

from msgspec import Struct

from grader.language import tr


class Place(Struct, frozen=True):
    """A line of a student's code. The origin is a file, or a cell of one."""

    origin: str
    line: int

    def __str__(self) -> str:
        return tr("{origin}, line {line}", origin=self.origin, line=self.line)


class Step(Struct, frozen=True):
    """One top-level statement, compiled."""

    place: Place
    code: bytes  # marshalled; it only ever travels towards the worker
    pins: tuple[str, ...] = ()  # names that keep the value given here, whatever rebinds them


class Source(Struct, frozen=True):
    """What is run of one file."""

    steps: list[Step]
    imports: dict[str, str]  # the student's own files, by the dotted names that import them here


class Program(Struct, frozen=True):
    """The statements that one function needs, file by file."""

    function: str
    main: str
    files: dict[str, Source]
    packages: frozenset[str] = frozenset()  # those that it imports, beyond Python's own

    def places(self) -> set[Place]:
        return {step.place for source in self.files.values() for step in source.steps}

    def without(self, places: Container[Place]) -> "Program":
        files = {
            path: Source([s for s in source.steps if s.place not in places], source.imports)
            for path, source in self.files.items()
        }
        return Program(self.function, self.main, files, self.packages)
