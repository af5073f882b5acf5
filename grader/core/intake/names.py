"""Names chosen by students, made fit to be written under a folder."""

import posixpath
import re
import unicodedata
from collections import Counter
from pathlib import PurePosixPath

from grader.core.intake.limits import MAX_ID_BYTES, MAX_NAME_BYTES

# Both separators and drives, whatever the system. "Q:1.py" is a name, not a place on drive Q.
_ESCAPE = re.compile(r"^[/\\]|^[A-Za-z]:([/\\]|\Z)|(^|[/\\])\.\.([/\\]|\Z)")
_UNSAFE = re.compile(r'[\x00-\x1f\x7f-\x9f/\\:*?"<>|]')


def decode_name(raw: bytes) -> str:
    """macOS and Linux write UTF-8 without saying so; Windows writes its DOS code page."""
    try:
        return raw.decode()
    except UnicodeDecodeError:
        return raw.decode("cp850")


def escapes(name: str) -> bool:
    """Whether `name` is absolute or climbs out of its folder."""
    return bool(_ESCAPE.search(name))


def safe_name(name: str) -> str:
    """One component of a path, with `_` for whatever a disk or a terminal would act on."""
    return _UNSAFE.sub("_", name) if name.strip(". ") else "_" * max(len(name), 1)


def student_id(name: str) -> str:
    return safe_name(_cut(unicodedata.normalize("NFC", name), MAX_ID_BYTES))


def with_distinct_names(files: list[tuple[str, bytes]]) -> dict[str, bytes]:
    """Number the files whose name is taken, by a folder or by another content."""
    folders = {str(parent) for path, _ in files for parent in PurePosixPath(path).parents}
    distinct: dict[str, bytes] = {}
    copies: Counter[str] = Counter()
    for path, data in files:
        name = path
        while name in folders or distinct.setdefault(name, data) != data:
            copies[path] += 1
            name = _numbered(path, copies[path] + 1)
    return dict(sorted(distinct.items()))


def _numbered(path: str, number: int) -> str:
    folder, name = posixpath.split(path)
    stem, suffix = posixpath.splitext(name)
    ending = _cut(f" ({number}){suffix}", MAX_NAME_BYTES)
    return posixpath.join(folder, _cut(stem, MAX_NAME_BYTES - len(ending.encode())) + ending)


def _cut(text: str, size: int) -> str:
    return text.encode()[:size].decode(errors="ignore")
