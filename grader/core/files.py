"""Writing that a killed run cannot leave half done."""

import os
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from grader.core.errors import UsageError, why


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """A full disk or a read-only folder is no failure of the grader's."""
    try:
        yield
    except OSError as error:
        raise UsageError("Cannot write {path}: {cause}.", path, why(error)) from error


def write(path: Path, content: bytes | Iterable[bytes]) -> None:
    chunks = [content] if isinstance(content, bytes) else content
    with writing(path):
        if path.exists() and not path.is_file():  # a pipe, say
            return _fill(path, chunks)
        target = path.resolve()  # a link stays a link
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".{os.getpid()}-{target.name[:50]}")
        try:
            _fill(draft, chunks)
            draft.replace(target)
        except BaseException:
            with suppress(OSError):
                draft.unlink()
            raise


def append(path: Path, content: bytes) -> None:
    with writing(path), path.open("ab") as file:
        file.write(content)


def unpack(folder: Path, files: Mapping[str, bytes]) -> None:
    """In place of what the folder held."""
    with drafted(folder) as draft:
        (new := draft / "new").mkdir()
        for name, content in files.items():
            (new / name).parent.mkdir(parents=True, exist_ok=True)
            (new / name).write_bytes(content)
        if folder.exists():
            folder.rename(draft / "old")
        new.rename(folder)


@contextmanager
def drafted(folder: Path) -> Iterator[Path]:
    """An empty place beside it. The gradebook's lock keeps other commands from using it too."""
    draft = folder.with_name(f".draft-{folder.name[:50]}")
    with writing(folder):
        shutil.rmtree(draft, ignore_errors=True)  # that of a run which was killed
        draft.mkdir(parents=True)
        try:
            yield draft
        finally:
            shutil.rmtree(draft, ignore_errors=True)


def _fill(path: Path, chunks: Iterable[bytes]) -> None:
    with path.open("wb") as file:
        file.writelines(chunks)
