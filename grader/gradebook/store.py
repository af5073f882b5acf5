"""The SQLite file. Each method that writes is one transaction."""

import sqlite3
import sys
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple, TypeVar

from filelock import FileLock, Timeout
from msgspec import json
from msgspec.structs import replace

from grader.errors import UsageError
from grader.gradebook.provenance import Manifest, Provenance
from grader.intake import Contents
from grader.results import SubmissionResult

FILE = "gradebook.sqlite"
FORMAT = 1
APPLICATION_ID = int.from_bytes(b"tpgr")
SCHEMA = Path(__file__).with_name("schema.sql")

T = TypeVar("T")


class Record(NamedTuple):
    id: int
    graded_at: str
    provenance: Provenance
    result: (
        SubmissionResult  # with its failed checks alone, and without their calls, which are large
    )


class ByHand(NamedTuple):
    """A mark on an item of the rubric or, with no item, a comment."""

    student: str
    item: str
    sheet: str
    cell: str
    upload: str
    points: float | None = None
    comment: str = ""


class Gradebook:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._sql = sqlite3.connect(folder / FILE, timeout=600, isolation_level=None)

    def close(self) -> None:
        self._sql.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        if self._sql.in_transaction:
            yield
        else:
            self._sql.execute("BEGIN IMMEDIATE")
            with self._sql:
                yield

    def claim(self, assignment: str) -> None:
        """Lay out a new file, or make sure that this one is the assignment's."""
        path = self.folder / FILE
        if not self._one("SELECT count(*) FROM sqlite_master"):
            self._sql.executescript(
                f"BEGIN; PRAGMA application_id = {APPLICATION_ID}; "
                f"PRAGMA user_version = {FORMAT}; {SCHEMA.read_text('utf-8')}"
            )
            self.set_fact("assignment", assignment)
            self._sql.commit()
        if self._one("PRAGMA application_id") != APPLICATION_ID:
            raise UsageError(f"{path} is not a gradebook.")
        if (found := self._one("PRAGMA user_version")) != FORMAT:
            raise UsageError(f"{path} has the format {found}: upgrade the grader to open it.")
        if (owner := self.fact("assignment", str)) != assignment:
            raise UsageError(
                f"{path} holds the marks of {owner}: choose another folder with --out."
            )

    def fact(self, name: str, kind: type[T]) -> T | None:
        value = self._one("SELECT value FROM facts WHERE name = ?", name)
        return json.decode(value, type=kind) if isinstance(value, bytes) else None

    def set_fact(self, name: str, value: object) -> None:
        with self.transaction():
            self._sql.execute("REPLACE INTO facts VALUES (?, ?)", (name, json.encode(value)))

    def keep(self, manifest: Manifest, contents: Contents) -> None:
        files = ((sha256, contents.files[name]) for name, sha256 in manifest.files.items())
        upload = manifest.digest, json.encode(manifest)
        with self.transaction():
            self._sql.executemany("INSERT OR IGNORE INTO contents VALUES (?, ?)", files)
            self._sql.execute("INSERT OR IGNORE INTO uploads VALUES (?, ?)", upload)

    def contents(self, upload: str) -> Contents:
        if not upload:
            return Contents({}, [])
        stored = self._bytes("SELECT manifest FROM uploads WHERE digest = ?", upload)
        manifest, query = (
            json.decode(stored, type=Manifest),
            "SELECT bytes FROM contents WHERE sha256 = ?",
        )
        files = {name: self._bytes(query, sha256) for name, sha256 in manifest.files.items()}
        return Contents(files, manifest.refused)

    def add(self, result: SubmissionResult, provenance: Provenance) -> Record:
        now = datetime.now(UTC).isoformat(timespec="seconds")
        row = result.student, now, json.encode(provenance), json.encode(result)
        with self.transaction():
            added = self._sql.execute("INSERT INTO results VALUES (NULL, ?, ?, ?, ?)", row)
        return Record(added.lastrowid or 0, now, provenance, _abridged(result))

    def records(self) -> dict[str, Record]:
        """Each student's current one."""
        rows = self._sql.execute(
            "SELECT student, id, graded_at, provenance, result FROM results "
            "WHERE id IN (SELECT max(id) FROM results GROUP BY student)"
        )
        records = {
            student: Record(
                id,
                graded_at,
                json.decode(provenance, type=Provenance),
                _abridged(json.decode(result, type=SubmissionResult)),
            )
            for student, id, graded_at, provenance, result in rows
        }
        return dict(sorted(records.items()))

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

    def _one(self, query: str, *values: object) -> object:
        return (self._sql.execute(query, values).fetchone() or [None])[0]

    def _bytes(self, query: str, key: object) -> bytes:
        if not isinstance(value := self._one(query, key), bytes):
            raise sqlite3.DatabaseError(f"it lacks the entry {key}")
        return value


@contextmanager
def open_gradebook(folder: Path, assignment: str, *, create: bool = False) -> Iterator[Gradebook]:
    """One command at a time has the folder. The system frees the lock if that one is killed."""
    if not create and not (folder / FILE).is_file():
        raise UsageError(f"There is no gradebook in {folder}: grade first, or give --out.")
    lock = FileLock(folder / ".lock")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire(blocking=False)
    except Timeout:
        print(f"Waiting for another command to finish with {folder}...", file=sys.stderr)
        lock.acquire()
    except OSError as error:
        raise UsageError(f"Cannot write to {folder}: {error.strerror}.") from error
    try:
        with closing(Gradebook(folder)) as book:
            book.claim(assignment)
            yield book
    except sqlite3.DatabaseError as error:
        raise UsageError(f"Cannot use {folder / FILE}: {error}.") from error
    finally:
        lock.release()


def _abridged(result: SubmissionResult) -> SubmissionResult:
    tasks = (
        replace(task, checks=tuple(replace(c, snippet="") for c in task.checks if c.message))
        for task in result.tasks
    )
    return replace(result, tasks=tuple(tasks))
