"""A zip as a tree of entries, each of which can be read on its own."""

import io
import stat
import struct
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from grader.core.errors import UnreadableError
from grader.core.intake.entries import Entry
from grader.core.intake.junk import is_junk
from grader.core.intake.limits import MAX_FOLDER_DEPTH
from grader.core.intake.names import decode_name, escapes

_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_LOCAL_HEADER = struct.Struct("<26xHH")  # ends with the lengths of the name and the extra field

Source = Path | bytes


class BrokenZipError(UnreadableError):
    """A zip, or a file in it, cannot be unpacked."""


@dataclass(frozen=True)
class ZipFolder:
    name: str
    entries: tuple[Entry, ...]
    kind: int = stat.S_IFDIR
    size: int = 0

    def children(self) -> Sequence[Entry]:
        return self.entries

    def holds(self, name: str) -> bool:
        return any(entry.name == name for entry in self.entries)

    def read(self) -> bytes:
        return b""


@dataclass(frozen=True)
class ZipMember:
    name: str
    kind: int
    size: int
    source: Source
    offset: int
    packed_size: int
    method: int
    crc: int
    encrypted: bool

    def children(self) -> Sequence[Entry]:
        return ()

    def holds(self, name: str) -> bool:
        return False

    def read(self) -> bytes:
        if self.encrypted:
            raise BrokenZipError("{name!r} is encrypted with a password.", self.name)
        if self.method not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise BrokenZipError(
                "{name!r} is zipped by an unsupported compression method.", self.name
            )
        corrupt = BrokenZipError(
            "{name!r} is corrupt: it does not match its zip's header.", self.name
        )
        try:
            data = self._unpack()
        except (zlib.error, struct.error, ValueError, OverflowError) as error:
            raise corrupt from error
        if len(data) != self.size or zlib.crc32(data) != self.crc:
            raise corrupt
        return data

    def _unpack(self) -> bytes:
        # ZipFile would parse the directory of the whole class again for each student.
        # Both steps are bounded by the declared size, so a header gains nothing by lying.
        with _open(self.source) as file:
            file.seek(self.offset)
            file.seek(sum(_LOCAL_HEADER.unpack(file.read(_LOCAL_HEADER.size))), io.SEEK_CUR)
            packed = file.read(min(self.packed_size, 2 * self.size + 1024))
        if self.method == zipfile.ZIP_STORED:
            return packed
        return zlib.decompressobj(-zlib.MAX_WBITS).decompress(packed, self.size + 1)


def open_zip(name: str, source: Source) -> ZipFolder:
    """List a zip, without unpacking anything."""
    try:
        with _open(source) as file, zipfile.ZipFile(file) as archive:
            members = archive.infolist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OverflowError) as error:
        raise BrokenZipError("{name!r} is corrupt or is not a zip.", name) from error
    if {member.flag_bits & _ENCRYPTED for member in members if member.file_size} == {_ENCRYPTED}:
        raise BrokenZipError("{name!r} is encrypted with a password.", name)
    return _folder(name, [(_parts(member), member) for member in members], source)


def count_members(data: bytes) -> int:
    """An upper bound that is quick, and does not trust the count that the zip declares."""
    return data.count(b"PK\x01\x02")


def _open(source: Source) -> BinaryIO:
    return io.BytesIO(source) if isinstance(source, bytes) else source.open("rb")


def _parts(member: zipfile.ZipInfo) -> list[str]:
    """The folders of a member and then its name, which is empty if there is no file to keep."""
    path = member.orig_filename.partition("\0")[0]
    if not member.flag_bits & _UTF8_NAME:
        path = decode_name(path.encode("cp437"))  # undoes zipfile's guess
    path = path.replace("\\", "/")
    # The split stops past the depth that reading refuses, which bounds the tree's recursion.
    pieces = [path] if path.startswith("/") else path.split("/", 2 * MAX_FOLDER_DEPTH)
    parts: list[str] = []
    for index, piece in enumerate(pieces):
        if escapes(piece):  # kept whole, to be refused with the submission that it starts from
            return [*parts, "/".join(pieces[index:])]
        if is_junk(piece):
            return [*parts, ""]
        if piece not in ("", "."):
            parts.append(piece)
    return [*parts, ""] if pieces[-1] in ("", ".") else parts


def _folder(
    name: str, members: list[tuple[list[str], zipfile.ZipInfo]], source: Source
) -> ZipFolder:
    entries: list[Entry] = []
    subfolders = defaultdict(list)
    for (head, *rest), member in members:
        if rest:
            subfolders[head].append((rest, member))
        elif head:
            entries.append(_file(head, member, source))
    entries += [_folder(head, inside, source) for head, inside in subfolders.items()]
    return ZipFolder(name, tuple(entries))


def _file(name: str, member: zipfile.ZipInfo, source: Source) -> ZipMember:
    # A zip made from a pipe calls its member a FIFO, yet holds plain data: only links differ.
    is_link = stat.S_ISLNK(member.external_attr >> 16)
    return ZipMember(
        name=name,
        kind=stat.S_IFLNK if is_link else stat.S_IFREG,
        size=member.file_size,
        source=source,
        offset=member.header_offset,
        packed_size=member.compress_size,
        method=member.compress_type,
        crc=member.CRC,
        encrypted=bool(member.flag_bits & _ENCRYPTED),
    )
