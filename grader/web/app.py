"""The Flask application. Every address begins with its visitor's secret."""

from collections.abc import Collection
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from flask import Blueprint, Flask, Response, abort, g, redirect, request, send_from_directory
from werkzeug.exceptions import HTTPException

from grader.core.errors import GraderError, UsageError
from grader.core.language import later, speaking, tr
from grader.web import guard
from grader.web.site import Site, Visitor, page, visitor
from grader.web.views import assignments, downloads, marking, questions, settings, students, work

LARGEST_REQUEST = 50_000_000  # bytes, as for any list of students
REFUSALS = {
    400: later("This request is malformed, or names a host that --allow-host does not."),
    403: later("This needs the link that `grader serve` printed, or one that gives the right."),
    404: later("There is no such page."),
    413: later("This is over the limit of 50 MB."),
    500: later("The grader failed. Its terminal says why."),
}


def application(site: Site, names: Collection[str] = (), *, is_private: bool = True) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.extensions["site"] = site
    app.config.update(MAX_CONTENT_LENGTH=LARGEST_REQUEST, MAX_FORM_PARTS=100_000)
    app.config.update(MAX_FORM_MEMORY_SIZE=LARGEST_REQUEST)
    for views in (assignments, questions, marking, work, students, settings, downloads):
        app.register_blueprint(views.pages, url_prefix="/<secret>")
    app.register_blueprint(common, url_prefix="/<secret>")
    app.after_request(guard.restricted)

    @app.before_request
    def admit() -> None:
        g.stack, g.secret = ExitStack(), request.path.split("/")[1]
        (request.view_args or {}).pop("secret", None)
        guard.refuse_forgeries(names, is_private=is_private)
        if (name := site.links.owner(g.secret)) is None:
            abort(403)
        g.visitor = site.visitors.setdefault(name, Visitor(name, site.language))
        g.stack.enter_context(speaking(visitor().language))

    @app.teardown_request
    def leave(_: object) -> None:
        g.pop("stack", ExitStack()).close()

    @app.url_defaults
    def with_the_secret(_: str, values: dict[str, Any]) -> None:
        values.setdefault("secret", g.secret)

    @app.errorhandler(HTTPException)
    def refuse(error: HTTPException) -> Response:
        status = error.code or 500
        if "visitor" in g:
            return page("refusal", status, message=tr(REFUSALS.get(status, error.name)), editors=[])
        with speaking(site.language):
            return Response(tr(REFUSALS.get(status, error.name)), status, mimetype="text/plain")

    @app.errorhandler(UsageError)
    @app.errorhandler(GraderError)
    def explain(error: Exception) -> Response:
        editors = [(path, link) for path, link in settings.editors() if str(path) in str(error)]
        return page("refusal", 422, message=str(error), editors=editors)

    return app


common = Blueprint("common", __name__)


@common.get("/static/<name>")
def static(name: str) -> Response:
    kind = {".js": "text/javascript", ".css": "text/css"}.get(Path(name).suffix)  # Windows errs
    return send_from_directory(Path(__file__).with_name("static"), name, mimetype=kind)


@common.post("/preferences")
def prefer() -> Any:
    me, back = visitor(), request.form["back"]
    if request.form["switch"] == "names":
        me.sees_names = not me.sees_names
    else:
        me.language = "fr" if me.language == "en" else "en"
    return redirect(back if back.startswith(f"/{g.secret}/") else f"/{g.secret}/", 303)
