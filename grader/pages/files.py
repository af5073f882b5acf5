"""Writing that a killed run cannot leave half done."""

import os
import shutil
from collections.abc import Iterable, Mapping
from pathlib import Path

from grader.errors import UsageError


def write(path: Path, content: bytes | Iterable[bytes]) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        is_plain = path.is_file() or not path.exists()  # not /dev/stdout, say
        draft = path.with_name(f".{os.getpid()}-{path.name[:200]}") if is_plain else path
        with draft.open("wb") as file:
            file.writelines([content] if isinstance(content, bytes) else content)
        if is_plain:
            draft.replace(path)
    except OSError as error:
        raise UsageError(f"Cannot write {path}: {error.strerror}.") from error


def append(path: Path, content: bytes) -> None:
    try:
        with path.open("ab") as file:
            file.write(content)
    except OSError as error:
        raise UsageError(f"Cannot write {path}: {error.strerror}.") from error


def unpack(folder: Path, files: Mapping[str, bytes]) -> None:
    """In place of what the folder held."""
    if folder.exists():
        shutil.rmtree(folder)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
