"""A file that a check writes for the student's code to read, or reads once that has written it."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any


class SharedFiles:
    """The check and the worker each have a folder. These files are kept alike in both."""

    def __init__(self, names: Sequence[str], send: Callable[..., Any]) -> None:
        self._send = send
        self._contents: dict[str, bytes | None] = dict.fromkeys(names)

    def push(self) -> None:
        for name, known in self._contents.items():
            if (content := Path(name).read_bytes() if Path(name).is_file() else None) != known:
                self._contents[name] = content
                self._send("write", name, content)

    def pull(self) -> None:
        for name, known in self._contents.items():
            if not isinstance(content := self._send("read", name), bytes):
                Path(name).unlink(missing_ok=True)
                self._contents[name] = None
            elif content != known:
                Path(name).write_bytes(content)
                self._contents[name] = content
