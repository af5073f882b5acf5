"""The home page, and the page of each assignment."""

from typing import NamedTuple

from flask import Blueprint, Response

from grader.api.marking.questions import Question, key_of, questions_of
from grader.core.errors import UsageError
from grader.core.language import tr
from grader.marks.classroom import summary
from grader.marks.classroom.marks import Mark, Register
from grader.web.site import opened, page, site, visitor

pages = Blueprint("assignments", __name__)


class Standing(NamedTuple):
    name: str
    title: str = ""
    handed_in: int = 0
    graded: int = 0
    marked: int = 0
    answers: int = 0
    complete: int = 0
    students: int = 0
    attention: int = 0
    next: Question | None = None
    trouble: str = ""  # why it cannot be opened


@pages.get("/")
def home() -> Response:
    visitor().holding, wanted = None, site().books.wanted
    rows = list(map(_standing, site().books.all()))
    site().books.wanted = wanted
    return page("home", rows=rows)


@pages.get("/a/<name>/")
def assignment(name: str) -> Response:
    visitor().holding = None
    with opened(name) as (book, register):
        questions = [q for q in questions_of(book, register) if q.given or not q.is_code]
        means = {question.id: question.by_marker() for question in questions}
        return page(
            "assignment",
            book=book,
            register=register,
            questions=questions,
            means=means,
            markers=sorted({marker for each in means.values() for marker in each}),
            flagged=[
                (question, key_of(team), given.flag)
                for question in questions
                for team, given in question.given.items()
                if given.flag
            ],
            warnings=list(summary.warnings(register)),
            attention=_attention(register),
            named=lambda label: ", ".join(map(str, register.reached_by(label))) or label,
        )


def _standing(name: str) -> Standing:
    try:
        with opened(name) as (book, register):
            written = [q for q in questions_of(book, register) if not q.is_code]
            return Standing(
                name,
                tr(register.assignment.title),
                handed_in=sum(bool(team.upload) for team in register.students.teams),
                graded=len(summary.graded(register)),
                marked=sum(question.marked for question in written),
                answers=sum(len(question.given) for question in written),
                complete=sum(mark.total is not None for mark in register.marks),
                students=len(register.marks),
                attention=len(_attention(register)) + len(list(summary.warnings(register))),
                next=next((question for question in written if question.left), None),
            )
    except UsageError as error:
        return Standing(name, trouble=str(error))


def _attention(register: Register) -> list[tuple[Mark, list[str]]]:
    return [(mark, found) for mark in register.marks if (found := list(summary.concerns(mark)))]
