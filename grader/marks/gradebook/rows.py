"""The rows that the marking pages add. format_2.sql describes their columns."""

from datetime import UTC, datetime
from typing import NamedTuple


class Action(NamedTuple):
    id: int | None
    batch: int
    undoes: int | None
    at: str
    marker: str
    student: str
    item: str
    upload: str
    decision: bytes


class Comment(NamedTuple):
    id: int
    at: str
    marker: str
    item: str
    text: str
    deduction: float


class LevelPoints(NamedTuple):
    at: str
    marker: str
    item: str
    text: str
    declared: float
    points: float


class Comparison(NamedTuple):
    item: str
    earlier: str
    later: str
    is_same: bool


class Bookmark(NamedTuple):
    upload: str
    item: str
    page: int


Row = Action | Comment | LevelPoints | Comparison | Bookmark
TABLES: dict[type, str] = {
    Action: "actions",
    Comment: "comments",
    LevelPoints: "levels",
    Comparison: "comparisons",
    Bookmark: "bookmarks",
}


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
