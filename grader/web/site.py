"""What the views share: who is asking, of which gradebook, and how a page is made."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any, cast

from flask import Response, abort, current_app, g, redirect, request, url_for

from grader.api.marking.book import Book
from grader.api.marking.books import Books
from grader.core.errors import UsageError
from grader.core.feedback.text import plain
from grader.core.grading.provenance import digest
from grader.core.language import Language, speaking, tr
from grader.features.pages.html import environment
from grader.marks.classroom.marks import Register
from grader.marks.tables.values import number
from grader.web.links import LECTURER, Links

HELD_FOR = 600  # seconds during which others pass over an answer that someone has open


@dataclass
class Visitor:
    """None of it is a mark, so it is kept in memory."""

    name: str
    language: Language
    sees_names: bool = False
    notice: str = ""  # for their next page
    holding: tuple[tuple[str, str], frozenset[str], float] | None = None  # question, keys, since

    @property
    def is_lecturer(self) -> bool:
        return self.name == LECTURER


@dataclass
class Site:
    books: Books
    links: Links
    language: Language
    visitors: dict[str, Visitor] = field(default_factory=dict)

    def held(self, question: tuple[str, str], but: Visitor) -> dict[str, str]:
        """Who else has each answer on their screen."""
        return {
            key: other.name
            for other in list(self.visitors.values())
            if other is not but and (holding := other.holding)
            if holding[0] == question and holding[2] > time.monotonic() - HELD_FOR
            for key in holding[1]
        }


def site() -> Site:
    return cast(Site, current_app.extensions["site"])


def visitor() -> Visitor:
    return cast(Visitor, g.visitor)


def lecturer_only() -> None:
    if not visitor().is_lecturer:
        abort(403)


def book_called(name: str) -> Book:
    site().books.wanted = name
    return site().books.all().get(name) or abort(404)


@contextmanager
def opened(name: str, *, to_write: bool = False) -> Iterator[tuple[Book, Register]]:
    book, language = book_called(name), visitor().language
    with (book.writing if to_write else book.reading)(language) as register:  # noqa: SIM117
        with speaking(language, book.assignment.folder):
            yield book, register


def page(template: str, /, status: int = 200, **values: Any) -> Response:
    me = visitor()
    notice, me.notice = me.notice, ""
    shared = {"me": me, "notice": notice, "url": url_for, "here": request.path}
    shared |= {"who": who, "when": when}
    text = environment("grader.web").get_template(f"{template}.html").render(shared | values)
    return Response(plain(text).encode(errors="replace"), status, mimetype="text/html")


def go(endpoint: str, notice: str = "", /, **values: Any) -> Response:
    visitor().notice = notice or visitor().notice
    return cast(Response, redirect(url_for(endpoint, **values), 303))


def refuse_if_changed(now: object) -> None:
    if now is None or request.form["version"] != digest(now):
        raise UsageError("Nothing was saved: someone has just changed this. Load the page again.")


def typed_number(text: str) -> float:
    try:
        return number(text)
    except ValueError as error:
        raise UsageError(f"{error}.") from error


def who(marker: str) -> str:
    """A marker, or a sheet by its path."""
    return Path(marker).name if Path(marker).is_absolute() else marker or tr("lecturer")


def when(at: str) -> str:
    return datetime.fromisoformat(at).astimezone().strftime("%Y-%m-%d %H:%M")
