"""Who may come in. Each person has a secret of their own, which begins their addresses."""

import os
import secrets
import threading
from pathlib import Path

from msgspec import DecodeError, json

from grader.core.errors import UsageError
from grader.core.files import writing
from grader.marks.classroom.deciding import IMPORT

FILE = ".links.json"
LECTURER = ""
LONGEST_NAME = 40


class Links:
    """They are kept, so that a link still works tomorrow."""

    def __init__(self, folder: Path) -> None:
        self._path, self._lock = folder / FILE, threading.Lock()
        try:
            kept = self._path.read_bytes() if self._path.exists() else b"{}"
            self.secrets = json.decode(kept, type=dict[str, str])
        except (OSError, DecodeError) as error:
            raise UsageError(
                "Cannot read {path}: remove it, to get new links.", self._path
            ) from error
        if LECTURER not in self.secrets:
            self._store(self.secrets | {LECTURER: secrets.token_urlsafe(18)})

    def owner(self, secret: str) -> str | None:
        given = secret.encode(errors="replace")
        owners = (
            n for n, own in self.secrets.items() if secrets.compare_digest(own.encode(), given)
        )
        return next(owners, None)

    def add(self, typed: str) -> None:
        name = " ".join(typed.split())
        with self._lock:
            if not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
                raise UsageError("A name needs from 1 to {most} characters.", LONGEST_NAME)
            if name.casefold() in map(str.casefold, [*self.secrets, IMPORT]):
                raise UsageError("{name} already has a link.", name)
            self._store(self.secrets | {name: secrets.token_urlsafe(18)})

    def revoke(self, name: str) -> None:
        with self._lock:
            self._store({n: own for n, own in self.secrets.items() if n != name or n == LECTURER})

    def _store(self, everyone: dict[str, str]) -> None:
        draft = self._path.with_suffix(".draft")
        with writing(self._path):
            with open(draft, "wb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
                file.write(json.encode(everyone))
            draft.replace(self._path)
        self.secrets = everyone
