"""Tell one student's zip or folder from a class, by what the files in it are to each other."""

import re
import stat
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from enum import Enum, auto

from grader.core.course import Assignment
from grader.core.errors import UnreadableError
from grader.core.intake import limits
from grader.core.intake.entries import Entry, is_folder
from grader.core.intake.junk import contents

_PYTHON = (".py", ".ipynb")
_WORK = (*_PYTHON, ".m", ".mlx", ".zip")  # what may be another student's answer
_DEFINED = re.compile(rb"def +(\w+) *\(")
_IMPORTED = re.compile(rb"(?:from|import) +(\w+)")
_DEEPEST = 3


class Likeness(Enum):
    A_CLASS = auto()
    PERHAPS_ONE_STUDENT = auto()
    ONE_STUDENT = auto()


def likeness(parts: Mapping[str, Sequence[Entry]], assignment: Assignment) -> Likeness:
    """`parts` are what would be the students, by name. Classmates answer the same tasks."""
    answered, imported, idle = set[str](), set[str](), set[str]()
    for name, entries in parts.items():
        files = list(_files(entries, _DEEPEST))
        code = b"\n".join(_sources(files))
        tasks = _answered(code, assignment)
        if tasks & answered:
            return Likeness.A_CLASS
        answered |= tasks
        imported |= {word.decode() for word in _IMPORTED.findall(code)} - {name}
        if not tasks and any(file.name.lower().endswith(_WORK) for file in files):
            idle.add(name)
    if not answered:
        return Likeness.A_CLASS
    if assignment.id in map(str.lower, parts) or imported & set(parts):
        return Likeness.ONE_STUDENT
    return Likeness.A_CLASS if idle or len(parts) == 1 else Likeness.PERHAPS_ONE_STUDENT


def _answered(code: bytes, assignment: Assignment) -> set[str]:
    _, *pieces = _DEFINED.split(code)
    functions = zip(pieces[::2], pieces[1::2], strict=True)
    written = {name.decode() for name, rest in functions if b"NotImplementedError" not in rest}
    return written & set(assignment.task_ids)


def _files(entries: Iterable[Entry], depth: int) -> Iterator[Entry]:
    for entry in entries:
        if not is_folder(entry):
            yield entry
        elif depth:
            with suppress(OSError):
                yield from _files(contents(entry), depth - 1)


def _sources(files: Iterable[Entry]) -> Iterator[bytes]:
    """What cannot be read is left for `read_submission` to explain."""
    left = limits.MAX_FILE_BYTES
    for file in files:
        if file.kind == stat.S_IFREG and file.name.lower().endswith(_PYTHON) and file.size <= left:
            left -= file.size
            with suppress(OSError, UnreadableError):
                yield file.read()
