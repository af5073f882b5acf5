"""A gradebook that stays open while people mark.

It does not take the folder's lock, so `grade` can run meanwhile: SQLite orders the two.
"""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from grader.api.assembling import page_cache, register_of
from grader.api.locating import target_of
from grader.api.marking.guides import Guide, guides
from grader.api.records import Progress
from grader.api.session import Target, open_session
from grader.core.errors import UsageError
from grader.core.grading.pool import Pool
from grader.core.language import Language
from grader.features import challenge
from grader.features.pages.answers import Index
from grader.marks.classroom import policy
from grader.marks.classroom.decisions import revised
from grader.marks.classroom.marks import Register
from grader.marks.classroom.teams import Team
from grader.marks.gradebook.rows import LevelPoints
from grader.marks.gradebook.store import FILE, Store, locked, open_store, peek


class Book:
    """Its attributes are for whoever is within `reading` or `writing`."""

    def __init__(self, name: str, folder: Path, course: Path | None, pool: Pool) -> None:
        self.name, self.folder, self.pool = name, folder, pool
        self.indexes: dict[str, Index] = {}  # by upload
        self.orders: dict[str, tuple[object, list[int]]] = {}  # by item: what was ordered, and how
        self.groups: dict[tuple[Register, str], tuple[int, list[list[Team]]]] = {}  # of so many
        self.has_changed = False
        self._course, self._lock = course, threading.RLock()
        self._store: Store | None = None
        self._written: float | None = None  # when, since the last copy
        self._registers: dict[Language, Register] = {}
        self._guides: dict[Language, dict[str, Guide]] = {}
        self._seen: dict[str, object] = {}

    @contextmanager
    def reading(self, language: Language) -> Iterator[Register]:
        """The marks as they now stand, whoever changed them."""
        with self._lock:
            try:
                store = self._opened()
                if self._differs("marks", (store.version, _stamp(self.folder / policy.FILE))):
                    self.forget()
                if language not in self._registers:
                    self._registers[language] = register_of(store, self.assignment)
                yield self._registers[language]
            except sqlite3.Error as error:
                self._seen.clear()
                path = self.folder / FILE
                raise UsageError("Cannot use {path}: {error}.", path, error) from error

    @contextmanager
    def writing(self, language: Language) -> Iterator[Register]:
        """It is on the disk when the block ends, or else not at all."""
        with self.reading(language) as before:
            try:
                with before.book.transaction(), self.reading(language) as register:
                    yield register
            except BaseException:
                self.forget()
                raise
            for other in self._registers.values():
                other.follow()
            self.has_changed, self._written = True, time.monotonic()

    def forget(self) -> None:
        self._registers.clear()
        self.groups.clear()

    @property
    def has_answers(self) -> bool:
        return self.assignment.id != challenge.ID

    def index(self, upload: str) -> Index:
        """It needs no lock."""
        indexes, answers = self.indexes, self.pages.answers
        if upload not in indexes:
            if not answers.has(upload):
                answers.prepare([upload], self.pool)
            indexes[upload] = answers.index(upload)
        return indexes[upload]

    def guides(self, language: Language) -> dict[str, Guide]:
        """It needs no lock."""
        if language not in (known := self._guides):
            job = self.pool.submit(guides, self.assignment, self.pages.version, language)
            known[language] = job.result()
        return known[language]

    def read_policy(self, folder: Path) -> policy.Policy:
        """Even while its own is broken, so that it can be mended."""
        with self._lock:
            store = self._opened()
            return policy.read_policy(folder, revised(self.assignment, store.rows(LevelPoints)))

    def impatient(self, language: Language | None) -> Target:
        """For a call of the API that is refused, and does not wait, if another has the folder."""
        return replace(self.target, language=language, progress=self._refuse_to_wait)

    def secure(self, after: float = 0) -> None:
        """Seal and copy, once markers have paused for so long and no command has the folder."""
        with self._lock, suppress(UsageError, sqlite3.Error):
            if self._store and self._written and time.monotonic() >= self._written + after:
                with locked(self.folder, self._refuse):
                    self._store.secure()
                self._written = None

    def close(self) -> list[str]:
        """Bring marks.csv and the pages up to date, and say where they are."""
        self.secure()
        with self._lock:
            if self._store:
                self._store.close()
        if not self.has_changed:
            return []
        with open_session(self.impatient(None)) as session:
            session.publish()
            return session.said

    def _opened(self) -> Store:
        try:
            identity = (self.folder / FILE).stat().st_ino
        except OSError:
            identity = None
        if self._differs("file", identity) or not self._store:
            self._open()
        sources = self.assignment.source or self.assignment.folder
        files = [sources] if self.assignment.source else sorted(sources.glob("*.*"))
        if self._differs("course", list(map(_stamp, files))):
            try:
                self._load()
            except BaseException:
                del self._seen["course"]
                raise
        assert self._store
        return self._store

    def _open(self) -> None:
        if self._store:
            self._store.close()
        self._store, self._seen = None, {"file": self._seen["file"]}
        if not (name := peek(self.folder, "assignment", str)):
            with open_store(self.folder, name := self.name, on_wait=self._refuse):
                pass  # it says what is wrong with the file
        self.target = target_of(self.folder, self._course, None)
        self.assignment = self.target.assignment()
        with closing(Store(self.folder)) as store:
            store.claim(name)
            with store.transaction():  # it refuses a file that is read-only
                self._store = Store(self.folder)

    def _load(self) -> None:
        self.assignment = self.target.assignment()
        self.pages = page_cache(self.folder, self.assignment)
        self.pages.answers.forget_other_versions()
        self.indexes, self.orders, self._guides = {}, {}, {}
        self.forget()

    def _differs(self, what: str, now: object) -> bool:
        differs = what not in self._seen or self._seen[what] != now
        self._seen[what] = now
        return differs

    def _refuse(self) -> None:
        raise UsageError("Another command is using {out}: try again when it ends.", self.folder)

    def _refuse_to_wait(self, progress: Progress) -> None:
        if progress.total == 0:
            self._refuse()


def _stamp(path: Path) -> object:
    with suppress(OSError):
        return path.name, (stat := path.stat()).st_mtime_ns, stat.st_size
    return None
