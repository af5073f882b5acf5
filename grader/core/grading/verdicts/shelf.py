"""The file of one student's verdicts. Losing it, or any part of it, costs only time."""

import hashlib
from contextlib import suppress
from pathlib import Path

from msgspec import DecodeError, Struct, msgpack

from grader.core.errors import UsageError
from grader.core.files import write
from grader.core.grading.full_runs import Asked
from grader.core.grading.hints.code import Hint
from grader.core.grading.provenance import digest
from grader.core.grading.verdicts.transcripts import Line
from grader.core.loading.program import Place
from grader.core.results import TaskResult

SEAL = hashlib.sha256().digest_size


class Kept(Struct, frozen=True):
    """A task's result, and what judging it left for the tasks after it."""

    key: str
    result: TaskResult
    doubt: str | None
    changes_an_argument: bool
    slow: frozenset[Place]
    asked: tuple[Asked, ...]


class Shelf(Struct):
    """The latest of each task."""

    verdicts: dict[str, Kept] = {}
    hints: dict[str, tuple[str, Hint | None]] = {}  # each with its key
    transcripts: dict[str, tuple[str, list[Line]]] = {}

    @classmethod
    def read(cls, path: Path) -> "Shelf":
        with suppress(OSError, DecodeError):
            stored = path.read_bytes()
            if stored[:SEAL] == _seal(path, stored[SEAL:]):
                return msgpack.decode(stored[SEAL:], type=cls)
        return cls()

    def save(self, path: Path) -> None:
        with suppress(UsageError, UnicodeError):
            content = msgpack.encode(self)
            write(path, _seal(path, content) + content)


def shelf_of(folder: Path, student: str) -> Path:
    return folder / digest(student)


def forget(folder: Path, student: str) -> None:
    with suppress(OSError):
        shelf_of(folder, student).unlink()


def _seal(path: Path, content: bytes) -> bytes:
    """Against damage, and against a file that has taken another student's name."""
    return hashlib.sha256(path.name.encode() + content).digest()
