"""Each format is the one before it and a script. A new file goes through them all."""

import sqlite3
from contextlib import suppress
from pathlib import Path

FORMAT = 2
APPLICATION_ID = int.from_bytes(b"tpgr")


def format_of(sql: sqlite3.Connection) -> int:
    found: int = sql.execute("PRAGMA user_version").fetchone()[0]
    return found


def upgrade(sql: sqlite3.Connection) -> None:
    """Within the caller's transaction, which `executescript` would end."""
    for number in range(format_of(sql) + 1, FORMAT + 1):
        script = Path(__file__).with_name(f"format_{number}.sql").read_text("utf-8")
        for statement in script.split(";\n"):
            sql.execute(statement)
    sql.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    sql.execute(f"PRAGMA user_version = {FORMAT}")
    with suppress(sqlite3.OperationalError):  # there may be none
        sql.execute("DELETE FROM seal")  # the next one covers the new tables
