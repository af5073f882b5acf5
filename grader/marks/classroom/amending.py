"""Edit one of the instructor's TOML files, and keep their comments and their layout."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import tomlkit

from grader.core.errors import UsageError
from grader.core.files import write, writing
from grader.core.loading.cells import decoded


@contextmanager
def amending(path: Path, read: Callable[[Path], object]) -> Iterator[Any]:
    read(path.parent)
    with writing(path):
        document = tomlkit.parse(decoded(path.read_bytes()) if path.exists() else "")
    yield document
    rewrite(path, tomlkit.dumps(document), read)


def rewrite(path: Path, text: str, read: Callable[[Path], object]) -> None:
    """Only if `read`, which takes the file's folder, accepts it."""
    with TemporaryDirectory() as folder:
        write(draft := Path(folder, path.name), content := text.encode())
        try:
            read(draft.parent)
        except UsageError as error:
            raise UsageError(str(error).replace(str(draft), path.name)) from error
    write(path, content)


def put(
    document: Any, name: str, is_replaced: Callable[[Any], bool], entry: Mapping[str, Any] | None
) -> None:
    """In the array of tables `name`. With no entry, those that it would replace are removed."""
    entries = document.setdefault(name, tomlkit.aot())
    for index in reversed(range(len(entries))):
        if is_replaced(entries[index]):
            del entries[index]
    if entry:
        entries.append({key: value for key, value in entry.items() if value is not None})
    if not entries:
        del document[name]
