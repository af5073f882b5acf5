"""What a student handed in: the whole of it, its files, and the pages of its reports."""

import io
import posixpath
from typing import Any

from flask import Blueprint, Response, abort, request, send_file

from grader.marks.gradebook.rows import Bookmark
from grader.web.site import opened, page, visitor
from grader.web.views.marking import question_called, team_called

pages = Blueprint("work", __name__)


@pages.get("/a/<name>/<slug>/<key>/whole")
def whole(name: str, slug: str, key: str) -> Response:
    with opened(name) as (book, register):
        question, team = question_called(book, register, slug), team_called(register, key)
        upload = team.version
    if not book.pages.has(upload):
        book.pool.submit(book.pages.render, upload).result()
    shown: dict[str, Any] = {"documents": book.pages.documents(upload), "index": book.index(upload)}
    with opened(name):
        return page("whole", book=book, question=question, team=team, key=key, **shown)


@pages.get("/a/<name>/pages/<key>/<upload>/<int:number>.jpg")
def picture(name: str, key: str, upload: str, number: int) -> Response:
    with opened(name) as (book, register):
        if upload not in team_called(register, key).versions:
            abort(404)
    content = book.pages.answers.picture(upload, number, book.pool) or abort(404)
    return Response(
        content, mimetype="image/jpeg", headers={"Cache-Control": "private, max-age=3600"}
    )


@pages.get("/a/<name>/files/<key>/<upload>/<int:number>")
def file(name: str, key: str, upload: str, number: int) -> Response:
    """Only ever to be saved, and never shown by the browser."""
    with opened(name) as (_, register):
        if upload not in team_called(register, key).versions:
            abort(404)
        files = list(register.book.contents(upload).files.items())
    path, content = files[number] if number < len(files) else abort(404)
    unnamed = f"{key}-{number + 1}{posixpath.splitext(path)[1]}"
    called = posixpath.basename(path) if visitor().sees_names else unnamed
    return send_file(io.BytesIO(content), "application/octet-stream", True, called)


@pages.post("/a/<name>/<slug>/<key>/bookmark")
def bookmark(name: str, slug: str, key: str) -> Response:
    with opened(name, to_write=True) as (book, register):
        upload, number = team_called(register, key).version, request.form.get("page", -2, int)
        if not -1 <= number < len(book.index(upload).pages):
            abort(400)
        register.book.append(Bookmark(upload, question_called(book, register, slug).id, number))
    return Response(status=204)
