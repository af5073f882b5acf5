"""The term, one student's part in it, and the lecturer's rulings on them."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from flask import Blueprint, Response, abort, request

from grader.api.marking.questions import key_of, questions_of
from grader.core.errors import UsageError
from grader.core.grading.provenance import digest
from grader.core.language import tr
from grader.features.exports.term import FILES, remarks
from grader.marks.classroom import policy
from grader.marks.classroom.amending import amending, put
from grader.marks.classroom.marks import Mark, Register
from grader.marks.term import rules
from grader.marks.term.totals import Row, Term
from grader.web.site import go, lecturer_only, opened, page, site, typed_number, visitor

pages = Blueprint("students", __name__)
pages.before_request(lecturer_only)


@contextmanager
def the_term() -> Iterator[Term]:
    with site().books.reading(visitor().language) as registers:
        yield Term(site().books.folder, registers)


def row_key(row: Row) -> str:
    return digest(row.person, row.is_listed)[:12]


@pages.get("/students/")
def term() -> Response:
    with the_term() as term:
        return page("term", term=term, row_key=row_key, remarks=remarks, files=FILES)


@pages.get("/a/<name>/students/<id>")
def find(name: str, id: str) -> Response:
    """From an assignment's id for someone to their page."""
    with the_term() as term:
        for row in term.rows:
            if name in row.entries and (mark := row.entries[name].mark) and mark.person.id == id:
                return go(".student", key=row_key(row), _anchor=name)
    return go(".term")


@pages.get("/students/<key>")
def student(key: str) -> Response:
    with the_term() as term:
        row, sections = _row(term, key), []
        for name, entry in row.entries.items():
            with opened(name) as (book, register):
                mark = entry.mark
                questions = questions_of(book, register) if mark else []
                asked = {q.id: q.slug for q in questions if mark and q.is_asked_of(mark.team)}
                titles = {item.id: tr(item.title) for item in register.assignment.rubric}
                overrides, extensions = _rulings(register, mark) if mark else ([], [])
                shown = {"asked": asked, "titles": titles, "title": tr(register.assignment.title)}
                shown |= {"overrides": overrides, "extensions": extensions}
                sections.append((name, entry, register, shown))
        return page(
            "student",
            term=term,
            row=row,
            key=key,
            sections=sections,
            key_of=key_of,
            row_key=row_key,
        )


@pages.post("/students/<key>/<name>/override")
def override(key: str, name: str) -> Response:
    form, task = request.form, request.form.get("task") or None
    with _policy(key, name) as (register, mark, document):
        entry = None
        if "remove" not in form:
            points, reason = typed_number(form["points"]), form["reason"].strip()
            entry = {"student": mark.person.id, "task": task, "points": points, "reason": reason}

        def is_replaced(other: Any) -> bool:
            label = str(other["student"])
            is_theirs = (
                label == form["remove"]
                if entry is None
                else register.reached_by(label) == [mark.person]
            )
            return is_theirs and other.get("task") == task

        put(document, "overrides", is_replaced, entry)
    return _saved(key, name)


@pages.post("/students/<key>/<name>/extension")
def extension(key: str, name: str) -> Response:
    form = request.form
    with _policy(key, name) as (_, mark, document):
        extensions = document.setdefault("extensions", {})
        if "remove" in form:
            extensions.pop(form["remove"], None)
        elif reason := form["reason"].strip():
            extensions[mark.person.id] = {"until": form["until"].strip(), "reason": reason}
        else:
            raise UsageError("An extension needs a reason.")
    return _saved(key, name)


@pages.post("/students/<key>/<name>/absence")
def absence(key: str, name: str) -> Response:
    form = request.form
    with the_term() as term:
        row, entry = _row(term, key), None
        if not (label := term.label_of(row)):
            raise UsageError("Put this student in the class list, with an address or a number.")
        if "remove" not in form:
            mark = typed_number(form["mark"]) if form.get("mark", "").strip() else None
            entry = {"student": label, "assignment": name, "reason": form["reason"], "mark": mark}

        def is_replaced(other: Any) -> bool:
            is_theirs = term.people(str(other["student"])) == [row.person]
            return is_theirs and other["assignment"] == name

        path = term.folder / rules.FILE
        with amending(path, lambda folder: rules.read_rules(folder, term.registers)) as document:
            put(document, "absences", is_replaced, entry)
    return _saved(key, name)


@pages.post("/students/<key>/<name>/alias")
def alias(key: str, name: str) -> Response:
    with the_term() as term:
        row, owner = _row(term, key), _row(term, request.form["owner"])
        mark = row.entries[name].mark if name in row.entries else None
        if not (mark and (label := term.label_of(owner))):
            raise UsageError("Put this student in the class list, with an address or a number.")
        path = term.folder / rules.FILE
        with amending(path, lambda folder: rules.read_rules(folder, term.registers)) as document:
            document.setdefault("aliases", {}).setdefault(name, {})[mark.person.id] = label
    return _saved(row_key(owner), name)


@contextmanager
def _policy(key: str, name: str) -> Iterator[tuple[Register, Mark, Any]]:
    with the_term() as term, opened(name) as (book, register):
        mark = _row(term, key).entries[name].mark or abort(404)
        path, assignment = book.folder / policy.FILE, register.assignment
        with amending(path, lambda folder: policy.read_policy(folder, assignment)) as document:
            yield register, mark, document
        book.has_changed = True
        book.forget()


def _row(term: Term, key: str) -> Row:
    return next((row for row in term.rows if row_key(row) == key), None) or abort(404)


def _rulings(register: Register, mark: Mark) -> tuple[list[Any], list[Any]]:
    def reaches(label: str | int) -> bool:
        return mark.person in register.reached_by(label)

    return (
        [override for override in register.policy.overrides if reaches(override.student)],
        [(label, until) for label, until in register.policy.extensions.items() if reaches(label)],
    )


def _saved(key: str, name: str) -> Response:
    return go(".student", tr("Saved."), key=key, _anchor=name)
