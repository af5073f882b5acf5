"""Whether a gradebook is whole, and the copy of the last one that was."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from hashlib import sha256
from itertools import product
from pathlib import Path

from msgspec import DecodeError, msgpack

from grader.core.errors import UsageError
from grader.core.language import later, tr
from grader.marks.gradebook.formats import format_of
from grader.marks.gradebook.rows import TABLES

COPY = "gradebook.backup.sqlite"
FORMER = "gradebook.format-{}.sqlite"  # as it was before a migration
# Each row of `contents` has its own digest.
SEALED = ("facts", "uploads", "results", "by_hand", *TABLES.values())
NO_DAMAGE = ("SQLITE_BUSY", "SQLITE_CANTOPEN", "SQLITE_READONLY")


def verify(sql: sqlite3.Connection) -> bool:
    """Raise DatabaseError if it is damaged, and tell whether a seal vouched for it."""
    if sql.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise sqlite3.DatabaseError(tr("it fails SQLite's own check"))
    for digest, content in sql.execute("SELECT sha256, CAST(bytes AS BLOB) FROM contents"):
        if sha256(content).hexdigest() != digest:
            raise sqlite3.DatabaseError(tr("a student's file is not as it was stored"))
    with sql:
        sql.execute("BEGIN")  # a marker may be writing
        digest, seals = _digest(sql), _seals(sql)
    if seals not in ([], [(digest,)]):
        raise sqlite3.DatabaseError(tr("its marks are not as they were stored"))
    return bool(seals)


def seal(sql: sqlite3.Connection) -> None:
    """SQLite checks its structure, and not the values.

    Whatever writes through SQL lifts the seal: an older grader, a run that is then killed. So one
    that is there and does not match means damage.
    """
    if not _seals(sql):
        sql.execute("CREATE TABLE IF NOT EXISTS seal (digest TEXT NOT NULL)")
        for table, change in product(SEALED, ("insert", "update", "delete")):
            sql.execute(
                f"CREATE TRIGGER IF NOT EXISTS unseal_{table}_{change} AFTER {change} ON {table} "
                "BEGIN DELETE FROM seal; END"
            )
        sql.execute("INSERT INTO seal VALUES (?)", (_digest(sql),))


def keep_a_copy(sql: sqlite3.Connection, path: Path) -> None:
    draft = path.with_name(f".{path.name}")
    try:
        draft.unlink(missing_ok=True)
        with closing(sqlite3.connect(draft)) as copy:
            sql.backup(copy)
        draft.replace(path)
    except (OSError, sqlite3.Error) as error:
        with suppress(OSError):
            draft.unlink()
        raise UsageError(
            "The gradebook is whole, but cannot be copied to {path}: {error}.", path, error
        ) from error


def refuse_an_older_file(path: Path, sql: sqlite3.Connection) -> None:
    """These rows are only ever added, so a file with fewer than its copy has replaced another."""
    uri = f"{path.with_name(COPY).resolve().as_uri()}?mode=ro"
    with suppress(sqlite3.Error), closing(sqlite3.connect(uri, uri=True)) as copy:
        if any(_count(copy, table) > _count(sql, table) for table in ("results", "actions")):
            raise UsageError(
                "{path} holds fewer results than its copy, {copy}, so nothing was changed: put "
                "that copy in its place or, to go on from this file, move the copy away.",
                path,
                path.with_name(COPY),
            )


@contextmanager
def reporting_damage(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.DatabaseError, DecodeError, UnicodeError, TypeError) as error:
        if getattr(error, "sqlite_errorname", "").startswith(NO_DAMAGE):
            raise
        raise loss(path, later("{path} is damaged ({error!s:.100})"), error=error) from error


def loss(path: Path, state: str, **values: object) -> UsageError:
    copy = path.with_name(COPY)
    remedy = tr("copy {copy}, the last good one, to that name", copy)
    return UsageError(
        "{state}, so nothing was changed: {remedy}, or start again in another folder with --out.",
        tr(state, path=path, **values),
        remedy if copy.exists() else tr("restore it"),
    )


def _seals(sql: sqlite3.Connection) -> list[tuple[str]]:
    return sql.execute("SELECT digest FROM seal").fetchall() if _has(sql, "seal") else []


def _has(sql: sqlite3.Connection, table: str) -> bool:
    return bool(sql.execute("SELECT 1 FROM sqlite_master WHERE name = ?", (table,)).fetchone())


def _count(sql: sqlite3.Connection, table: str) -> int:
    return sql.execute(f"SELECT count(*) FROM {table}").fetchone()[0] if _has(sql, table) else 0


def _digest(sql: sqlite3.Connection) -> str:
    total = sha256()
    for table in SEALED if format_of(sql) > 1 else SEALED[:4]:
        for row in sql.execute(f"SELECT * FROM {table} ORDER BY rowid"):
            total.update(msgpack.encode(row))
    return total.hexdigest()
