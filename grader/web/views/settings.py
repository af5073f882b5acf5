"""The lecturer's settings: markers' links, the class list, and the two TOML files."""

from collections.abc import Callable, Iterator
from pathlib import Path

from flask import Blueprint, Response, request, url_for

from grader.api import Term
from grader.core.errors import UsageError
from grader.core.grading.provenance import digest
from grader.core.language import tr
from grader.core.loading.cells import decoded
from grader.marks.classroom import policy
from grader.marks.classroom.amending import rewrite
from grader.marks.term import rules
from grader.web.site import book_called, go, lecturer_only, page, refuse_if_changed, site, visitor
from grader.web.views.downloads import uploaded

pages = Blueprint("settings", __name__)
pages.before_request(lecturer_only)


@pages.get("/markers")
def markers() -> Response:
    links = {name: secret for name, secret in site().links.secrets.items() if name}
    return page("markers", links=links, root=request.host_url)


@pages.post("/markers")
def change_markers() -> Response:
    if "revoke" in request.form:
        site().links.revoke(request.form["revoke"])
    else:
        site().links.add(request.form["name"])
    return go(".markers")


@pages.post("/class-list")
def class_list() -> Response:
    with uploaded("list") as path:
        if not path:
            raise UsageError("Choose a file.")
        report = Term(None, site().books.folder, language=visitor().language).roster(path)
    return go("students.term", " ".join(report.messages))


@pages.route("/rules", methods=["GET", "POST"])
def term_rules() -> Response:
    books = site().books
    example = rules.example(visitor().language)
    return _editor(books.folder / rules.FILE, example, lambda f: rules.read_rules(f, books.all()))


@pages.route("/a/<name>/policy", methods=["GET", "POST"])
def assignment_policy(name: str) -> Response:
    book = book_called(name)
    book.has_changed |= request.method == "POST"
    example = policy.example(visitor().language)
    return _editor(book.folder / policy.FILE, example, book.read_policy)


def editors() -> Iterator[tuple[Path, str]]:
    """Each file that can be edited here, with its page."""
    yield site().books.folder / rules.FILE, url_for("settings.term_rules")
    for name, book in site().books.all().items():
        yield book.folder / policy.FILE, url_for("settings.assignment_policy", name=name)


def _editor(path: Path, example: bytes, read: Callable[[Path], object]) -> Response:
    text = decoded(path.read_bytes() if path.is_file() else example)
    if request.method == "POST":
        refuse_if_changed(text)
        rewrite(path, request.form["text"].replace("\r\n", "\n"), read)
        return go(str(request.endpoint), tr("Saved."), **request.view_args or {})
    return page("editor", path=path, text=text, version=digest(text))
