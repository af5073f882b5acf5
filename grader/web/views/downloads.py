"""The exports, and a student's page as they will get it."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, cast

from flask import Blueprint, Response, abort, request, send_file, send_from_directory
from werkzeug.utils import secure_filename

from grader.api import exporting
from grader.api.term import joined
from grader.core.errors import UsageError
from grader.features.exports import term as table
from grader.features.pages.student import student_page
from grader.web.site import book_called, lecturer_only, opened, page, site, visitor

pages = Blueprint("downloads", __name__)
pages.before_request(lecturer_only)

EXPORTS = "exports"
FILES: dict[str, str] = {
    "xlsx": "marks.xlsx",
    "csv": "marks.csv",
    "moodle": "moodle-worksheet.csv",
    "moodle-feedback": "moodle-feedback.zip",
    "canvas": "canvas.csv",
}
STANDALONE = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; sandbox"


@contextmanager
def uploaded(field: str) -> Iterator[Path | None]:
    """Messages then name it as its owner does."""
    if not (file := request.files.get(field)):
        yield None
        return
    with TemporaryDirectory() as folder:
        file.save(path := Path(folder, secure_filename(file.filename or "")[-100:] or field))
        try:
            yield path
        except UsageError as error:
            raise UsageError(str(error).replace(str(path), path.name)) from error


@pages.post("/a/<name>/export")
def export(name: str) -> Response:
    with opened(name) as (book, _):
        form = request.form["format"]
        file = f"{name}-{FILES.get(form) or abort(400)}"
    with uploaded("worksheet") as worksheet:
        flags = "auto_only" in request.form, None, "per_member" in request.form
        options = exporting.Options(cast(Any, form), worksheet, *flags)
        report = exporting.export(
            book.impatient(visitor().language), book.folder / EXPORTS / file, options
        )
    return page("exported", book=book, file=file, messages=report.messages)


@pages.get("/a/<name>/exports/<file>")
def exported(name: str, file: str) -> Response:
    return send_from_directory(
        book_called(name).folder.resolve() / EXPORTS, file, as_attachment=True
    )


@pages.get("/exports/<file>")
def term(file: str) -> Response:
    form = next((form for form, name in table.FILES.items() if name == file), None) or abort(404)
    with site().books.reading(visitor().language) as registers:
        content = table.content(joined(site().books.folder, registers), form)
    return send_file(io.BytesIO(content), as_attachment=True, download_name=file)


@pages.get("/a/<name>/feedback/<id>")
def feedback(name: str, id: str) -> Response:
    with opened(name) as (book, register):
        mark = next((mark for mark in register.marks if mark.person.id == id), None) or abort(404)
        result, documents = None, {}
        if record := mark.team.upload:
            book.index(upload := mark.team.version)
            result, documents = register.book.result(record), book.pages.documents(upload)
        language, answers = visitor().language, book.pages.commented(mark)
        content = student_page(register, mark, result, documents, language, answers=answers)
    return Response(content, mimetype="text/html", headers={"Content-Security-Policy": STANDALONE})
