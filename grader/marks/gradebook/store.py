"""The SQLite file. Each method that writes is one transaction."""

import os
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

from filelock import FileLock, Timeout
from msgspec import DecodeError, json
from msgspec.structs import replace

from grader.core.errors import UsageError, why
from grader.core.grading.provenance import Manifest, Provenance
from grader.core.intake import Contents
from grader.core.language import LANGUAGES, Language, later, tr
from grader.core.results import SubmissionResult
from grader.marks.gradebook import safety
from grader.marks.gradebook.formats import APPLICATION_ID, FORMAT, format_of, upgrade
from grader.marks.gradebook.rows import TABLES, Row, now

FILE = "gradebook.sqlite"
MARKS, FEEDBACK = "marks.csv", "feedback"  # made from it
EMPTY = later("{path} is empty")

T = TypeVar("T")


class Record(NamedTuple):
    id: int
    graded_at: str
    provenance: Provenance
    result: SubmissionResult  # with only its failed checks, and not their calls, which are large


class ByHand(NamedTuple):
    """A mark on an item of the rubric or, with no item, a comment."""

    student: str
    item: str
    sheet: str
    cell: str
    upload: str
    points: float | None = None
    comment: str = ""


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._sql = _connect(folder / FILE)
        self._records: dict[int, Record] = {}  # a result never changes, and is slow to decode
        self.is_read_only = not all(os.access(path, os.W_OK) for path in (folder, folder / FILE))
        self._is_scratch = self._was_sealed = False

    def close(self) -> None:
        self._sql.close()

    def work_on_a_copy(self) -> None:
        """From here on, what is written is forgotten."""
        self._move_to_memory()
        self._is_scratch = True

    @property
    def version(self) -> object:
        """It changes when another connection writes."""
        return self._one("PRAGMA data_version")

    @contextmanager
    def transaction(self) -> Iterator[None]:
        if self.is_read_only and not self._is_scratch:
            raise UsageError(
                "{path} is read-only, or its folder is: allow writing to both.", self.folder / FILE
            )
        if self._sql.in_transaction:
            yield
        else:
            self._sql.execute("BEGIN IMMEDIATE")
            with self._sql:
                yield

    def claim(self, assignment: str) -> None:
        """Lay out a new file, or make sure that this one is whole, and the assignment's."""
        path = self.folder / FILE
        with safety.reporting_damage(path):
            is_blank = not self._one("SELECT count(*) FROM sqlite_master")
        if is_blank:
            _refuse_a_fresh_start(self.folder, EMPTY)
            with self.transaction():
                upgrade(self._sql)
                self.set_fact("assignment", assignment)
        if self._one("PRAGMA application_id") != APPLICATION_ID:
            raise UsageError("{path} is not a gradebook.", path)
        if not 1 <= (found := format_of(self._sql)) <= FORMAT:
            raise UsageError(
                "{path} has the format {found}: upgrade the grader to open it.", path, found
            )
        with safety.reporting_damage(path):
            self._was_sealed = safety.verify(self._sql)
            if not self._was_sealed:
                self.records()  # with no seal to go by, they must at least be readable
        if (owner := self.fact("assignment", str)) != assignment:
            raise UsageError(
                "{path} holds the marks of {owner}: choose another folder with --out.", path, owner
            )
        safety.refuse_an_older_file(path, self._sql)
        is_empty = not self._one("SELECT count(*) FROM results")
        if is_empty and any((self.folder / FEEDBACK).glob("*/feedback.txt")):
            raise safety.loss(path, later("{path} holds no result, and its folder has feedback"))
        if found < FORMAT:
            self._migrate(found)

    def secure(self) -> None:
        """Seal what this command wrote, and keep a copy of the file."""
        if self.is_read_only:
            return
        if has_changed := bool(self._sql.total_changes):
            with self.transaction():
                safety.seal(self._sql)
        if has_changed or not self._was_sealed or not (self.folder / safety.COPY).exists():
            safety.keep_a_copy(self._sql, self.folder / safety.COPY)

    def fact(self, name: str, kind: type[T]) -> T | None:
        value = self._one("SELECT value FROM facts WHERE name = ?", name)
        return json.decode(value, type=kind) if isinstance(value, bytes) else None

    def set_fact(self, name: str, value: object) -> None:
        with self.transaction():
            stored = self._one("SELECT value FROM facts WHERE name = ?", name)
            if stored != (encoded := json.encode(value)):
                self._sql.execute("REPLACE INTO facts VALUES (?, ?)", (name, encoded))

    def keep(self, manifest: Manifest, contents: Contents) -> None:
        files = ((sha256, contents.files[name]) for name, sha256 in manifest.files.items())
        upload = manifest.digest, json.encode(manifest)
        with self.transaction():
            self._sql.executemany("INSERT OR IGNORE INTO contents VALUES (?, ?)", files)
            self._sql.execute("INSERT OR IGNORE INTO uploads VALUES (?, ?)", upload)

    def manifest(self, upload: str) -> Manifest:
        stored = self._bytes("SELECT manifest FROM uploads WHERE digest = ?", upload)
        return json.decode(stored, type=Manifest)

    def contents(self, upload: str) -> Contents:
        if not upload:
            return Contents({}, [])
        manifest, query = self.manifest(upload), "SELECT bytes FROM contents WHERE sha256 = ?"
        files = {name: self._bytes(query, sha256) for name, sha256 in manifest.files.items()}
        return Contents(files, manifest.refused)

    def add(self, result: SubmissionResult, provenance: Provenance, at: str = "") -> Record:
        at = at or now()
        row = result.student, at, json.encode(provenance), json.encode(result)
        with self.transaction():
            added = self._sql.execute("INSERT INTO results VALUES (NULL, ?, ?, ?, ?)", row)
        return Record(added.lastrowid or 0, at, provenance, _abridged(result))

    def records(self) -> dict[str, Record]:
        """Each student's current one."""
        ids = self._sql.execute("SELECT student, max(id) FROM results GROUP BY student").fetchall()
        self._records = {id: self._records.get(id) or self._record(id) for _, id in ids}
        return {student: self._records[id] for student, id in sorted(ids)}

    def result_json(self, record: Record) -> bytes:
        return self._bytes("SELECT result FROM results WHERE id = ?", record.id)

    def result(self, record: Record) -> SubmissionResult:
        return json.decode(self.result_json(record), type=SubmissionResult)

    def by_hand(self) -> list[ByHand]:
        return [ByHand(*row) for row in self._sql.execute("SELECT * FROM by_hand ORDER BY rowid")]

    def set_by_hand(self, entries: Iterable[ByHand]) -> None:
        with self.transaction():
            self._sql.execute("DELETE FROM by_hand")
            self._sql.executemany("INSERT INTO by_hand VALUES (?, ?, ?, ?, ?, ?, ?)", entries)

    def rows(self, kind: type[T], after: int = 0) -> list[T]:
        query = f"SELECT * FROM {TABLES[kind]} WHERE rowid > ? ORDER BY rowid"
        return [kind(*row) for row in self._sql.execute(query, (after,))]

    def append(self, *rows: Row) -> None:
        with self.transaction():
            for row in rows:
                blanks = ", ".join("?" * len(row))
                self._sql.execute(f"INSERT INTO {TABLES[type(row)]} VALUES ({blanks})", row)

    def _record(self, id: int) -> Record:
        query = "SELECT graded_at, provenance, result FROM results WHERE id = ?"
        graded_at, provenance, result = self._sql.execute(query, (id,)).fetchone()
        return Record(
            id,
            graded_at,
            json.decode(provenance, type=Provenance),
            _abridged(json.decode(result, type=SubmissionResult)),
        )

    def _migrate(self, found: int) -> None:
        if self.is_read_only:
            self._move_to_memory()
            upgrade(self._sql)
            return
        safety.keep_a_copy(self._sql, self.folder / safety.FORMER.format(found))
        with self.transaction():
            upgrade(self._sql)
            safety.seal(self._sql)

    def _move_to_memory(self) -> None:
        with closing(self._sql) as stored:
            self._sql = _connect(":memory:")
            stored.backup(self._sql)

    def _one(self, query: str, *values: object) -> object:
        return (self._sql.execute(query, values).fetchone() or [None])[0]

    def _bytes(self, query: str, key: object) -> bytes:
        if not isinstance(value := self._one(query, key), bytes):
            raise sqlite3.DatabaseError(tr("it lacks the entry {key}", key))
        return value


@contextmanager
def open_store(
    folder: Path, assignment: str, create: bool = False, on_wait: Callable[[], object] = object
) -> Iterator[Store]:
    """It is verified first, and copied at the end."""
    if not (folder / FILE).is_file():
        _refuse_a_fresh_start(folder, later("{path} is missing"))
        if not create:
            raise UsageError(
                "There is no gradebook in {folder}: grade first, or give --out.", folder
            )
    elif not (create or (folder / FILE).stat().st_size):
        raise safety.loss(folder / FILE, EMPTY)
    try:
        with locked(folder, on_wait), closing(Store(folder)) as book:
            book.claim(assignment)
            try:
                yield book
            except UsageError:  # such as a page that cannot be written, after marks were recorded
                book.secure()
                raise
            book.secure()
    except sqlite3.DatabaseError as error:
        raise UsageError("Cannot use {path}: {error}.", folder / FILE, error) from error


def exists(folder: Path) -> bool:
    """Or did: the copy may be all that is left."""
    return (folder / FILE).exists() or (folder / safety.COPY).exists()


def language_of(folder: Path) -> Language | None:
    """Without the lock, since waiting and damage must be told in it too."""
    stored = peek(folder, "language", str)
    return next((one for one in LANGUAGES if one == stored), None)


def peek(folder: Path, fact: str, kind: type[T]) -> T | None:
    """At a gradebook that has not been verified."""
    with suppress(OSError, sqlite3.Error, ValueError, DecodeError):
        if (folder / FILE).is_file():
            with closing(Store(folder)) as book:
                return book.fact(fact, kind)
    return None


def _connect(path: Path | str) -> sqlite3.Connection:
    """The server's threads take turns with one."""
    return sqlite3.connect(path, timeout=600, isolation_level=None, check_same_thread=False)


def locked(folder: Path, on_wait: Callable[[], object]) -> AbstractContextManager[object]:
    """One command at a time has the folder. The system frees the lock if that one is killed."""
    if (folder / FILE).exists() and not os.access(folder, os.W_OK):
        return nullcontext()  # nothing can be written there
    lock = FileLock(folder / ".lock")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        return lock.acquire(blocking=False)
    except Timeout:
        on_wait()
        return lock.acquire()
    except OSError as error:
        raise UsageError("Cannot write to {folder}: {cause}.", folder, why(error)) from error


def _refuse_a_fresh_start(folder: Path, state: str) -> None:
    """What is left of an earlier gradebook may be all that there is of its marks."""
    if any((folder / name).exists() for name in (safety.COPY, MARKS)):
        raise safety.loss(folder / FILE, state)


def _abridged(result: SubmissionResult) -> SubmissionResult:
    tasks = (
        replace(
            task,
            checks=tuple(replace(c, snippet="", arrays=None) for c in task.checks if c.message),
        )
        for task in result.tasks
    )
    return replace(result, tasks=tuple(tasks))
