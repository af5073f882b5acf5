"""Files and folders as pointers to their bytes, the same whether on disk or in a zip."""

import os
import stat
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from grader.core.intake.names import decode_name


class Entry(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def kind(self) -> int:
        """One of the `stat.S_IF*` constants."""

    @property
    def size(self) -> int: ...

    def children(self) -> Sequence["Entry"]: ...

    def holds(self, name: str) -> bool: ...

    def read(self) -> bytes:
        """At most `size` bytes of a file, or where a link points. A link is never followed."""


@dataclass(frozen=True)
class DiskEntry:
    name: str
    kind: int
    size: int
    path: Path

    @classmethod
    def at(cls, path: Path, *, follow_link: bool = False) -> "DiskEntry":
        status = path.stat(follow_symlinks=follow_link)
        name = decode_name(os.fsencode(path.name))
        return cls(name, stat.S_IFMT(status.st_mode), status.st_size, path)

    def children(self) -> Sequence[Entry]:
        return [DiskEntry.at(path) for path in self.path.iterdir()]

    def holds(self, name: str) -> bool:
        return self.kind == stat.S_IFDIR and os.path.lexists(self.path / name)

    def read(self) -> bytes:
        if self.kind == stat.S_IFLNK:
            return os.fsencode(self.path.readlink().as_posix())
        with self.path.open("rb") as file:
            return file.read(self.size)


def is_folder(entry: Entry) -> bool:
    return entry.kind == stat.S_IFDIR


def is_zip(entry: Entry) -> bool:
    """By name, since .docx, .xlsx and .npz are zips too and must stay whole."""
    return entry.kind == stat.S_IFREG and entry.name.lower().endswith(".zip")
