"""One question across the class: its marks, their history, its levels and its comments."""

from collections import Counter
from itertools import groupby, islice

from flask import Blueprint, Response, request

from grader.api.marking.questions import Question, key_of, questions_of
from grader.core.grading.provenance import digest
from grader.core.language import tr
from grader.marks.classroom import deciding
from grader.web.site import (
    go,
    lecturer_only,
    opened,
    page,
    refuse_if_changed,
    typed_number,
    visitor,
)
from grader.web.views.marking import question_called

pages = Blueprint("questions", __name__)
MOST_ACTIONS = 100


@pages.get("/a/<name>/<slug>/")
def question(name: str, slug: str) -> Response:
    visitor().holding = None
    with opened(name) as (book, register):
        question, every = question_called(book, register, slug), questions_of(book, register)
        at = [each.id for each in every].index(question.id)
        later = (q for q in every[at + 1 :] + every[:at] if q.is_code == question.is_code)
        log = (s for s in reversed(register.handwork.decisions.log) if s.action.item == question.id)
        batches = (list(saved) for _, saved in groupby(log, lambda saved: saved.action.batch))
        return page(
            "question",
            book=book,
            question=question,
            following=next((each for each in later if each.left), None),
            batches=list(islice(batches, MOST_ACTIONS)),
            teams={u.result.student: team for team in question.given for u in team.uploads},
            marker_of=lambda team: deciding.marker_of(register, team, question.id),
            key_of=key_of,
        )


@pages.get("/a/<name>/<slug>/rubric")
def rubric(name: str, slug: str) -> Response:
    with opened(name) as (book, register):
        question = question_called(book, register, slug)
        return page(
            "rubric",
            book=book,
            question=question,
            bank=register.handwork.decisions.bank(question.id),
            levels=Counter(given.level for given in question.given.values()),
            uses=Counter(c.id for given in question.given.values() for c in given.comments),
            edits=deciding.edits(register, question.id),
            version=digest,
            back=request.args.get("back", ""),
        )


@pages.post("/a/<name>/<slug>/levels")
def levels(name: str, slug: str) -> Response:
    lecturer_only()
    with opened(name, to_write=True) as (book, register):
        question = question_called(book, register, slug)
        points = list(map(typed_number, request.form.getlist("points")))
        is_whole = not question.is_code and len(points) == len(question.item.levels)
        refuse_if_changed(question.item.levels if is_whole else None)
        deciding.set_points(register, visitor().name, book.assignment, question.id, points)
        book.forget()
        return _back(question, tr("Saved, for every answer that has these levels."))


@pages.post("/a/<name>/<slug>/comments/<int:id>")
def comment(name: str, slug: str, id: int) -> Response:
    form = request.form
    with opened(name, to_write=True) as (book, register):
        question = question_called(book, register, slug)
        bank = register.handwork.decisions.bank(question.id)
        refuse_if_changed(next((comment for comment in bank if comment.id == id), None))
        deduction = abs(typed_number(form.get("deduction", "").strip() or "0"))
        text = None if "remove" in form else form["text"]
        deciding.write_comment(register, visitor().name, question.id, text, deduction, id)
        return _back(question, tr("Saved, for every answer that has this comment."))


def _back(question: Question, notice: str) -> Response:
    back = request.form.get("back") or None
    return go(".rubric", notice, name=question.book.name, slug=question.slug, back=back)
