"""The page on which answers are marked, and what its keys do."""

import difflib
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress

from flask import Blueprint, Response, abort, request
from msgspec.structs import replace

from grader.api.marking.book import Book
from grader.api.marking.guides import Guide
from grader.api.marking.questions import Question, Screen, key_of, questions_of
from grader.core.course import Level, as_id
from grader.core.errors import UsageError
from grader.core.feedback.report import MARKS
from grader.core.feedback.text import out_of
from grader.core.grading.provenance import digest
from grader.core.language import tr
from grader.core.results import TaskResult
from grader.features.answers.grouping import grouped, without_places
from grader.marks.classroom import deciding
from grader.marks.classroom.decisions import Decision
from grader.marks.classroom.marks import Register
from grader.marks.classroom.teams import Team
from grader.marks.gradebook.rows import Bookmark
from grader.web.site import go, opened, page, site, typed_number, visitor, who

pages = Blueprint("marking", __name__)
LONGEST_DIFFERENCE = 1000  # lines
LONGEST_NOTE = 1000


def question_called(book: Book, register: Register, slug: str) -> Question:
    return next((q for q in questions_of(book, register) if q.slug == slug), None) or abort(404)


def team_called(register: Register, key: str) -> Team:
    teams = (team for team in register.students.teams if team.upload and key_of(team) == key)
    return next(teams, None) or abort(404)


@pages.get("/a/<name>/<slug>/next")
def start(name: str, slug: str) -> Response:
    with opened(name) as (book, register):
        question = question_called(book, register, slug)
        left = [team for team, given in question.given.items() if given.is_left]
        if left and not any(team.version in book.indexes for team in left):
            book.index(left[0].version)
        return _onwards(question, [])


@pages.get("/a/<name>/<slug>/<key>/")
def answer(name: str, slug: str, key: str) -> Response:
    with opened(name) as (book, register):
        return _page(question_called(book, register, slug), team_called(register, key))


@pages.post("/a/<name>/<slug>/<key>/")
def save(name: str, slug: str, key: str) -> Response:
    seen = dict(each.partition(":")[::2] for each in request.form.getlist("answer"))
    with opened(name, to_write=True) as (book, register):
        question, shown = question_called(book, register, slug), team_called(register, key)
        teams = [team for team in question.given if key_of(team) in seen]
        if not seen:
            raise UsageError("No answer is ticked.")
        versions = {key_of(team): deciding.version(register, team, question.id) for team in teams}
        if versions != seen:
            overtaken = [team for team in teams if versions[key_of(team)] != seen[key_of(team)]]
            alert = tr(
                "Nothing was saved: this answer or its mark has just changed. This is how it now "
                "stands."
            )
            return _page(question, next(iter(overtaken), shown), 409, alert)
        change, notice = _change(question, teams)
        verb = request.form["do"].partition(":")[0]
        if notice and request.form.get("text", "").strip():  # typed, and not yet added
            change = _then(_commenting(question, "write", ""), change)
        is_a_mark = verb in ("level", "points", "clear")
        deciding.decide(register, visitor().name, question.id, teams, change, is_a_mark=is_a_mark)
        if notice:
            return _onwards(Question(book, register, question.id), teams, notice)
        stay = shown if shown in teams else teams[0]
        return go(".answer", tr("Saved."), name=name, slug=slug, key=key_of(stay))


@pages.post("/a/<name>/undo")
def undo(name: str) -> Response:
    with opened(name, to_write=True) as (book, register):
        actions = deciding.undo(register, visitor().name)
        asked = {
            q.id: q.given
            for q in questions_of(book, register)
            if actions and q.id == actions[0].item
        }
        for action in actions:
            for team in asked.get(action.item, ()):
                if action.student in (upload.result.student for upload in team.uploads):
                    notice = tr("Undone. Answers: {count}.", len(actions))
                    return go(
                        ".answer", notice, name=name, slug=as_id(action.item), key=key_of(team)
                    )
    notice = tr("Undone.") if actions else tr("Nothing was undone: someone has changed it since.")
    return go("assignments.assignment", notice, name=name)


def level_key(number: int, level: Level) -> str:
    """So that a page from before an edit of the rubric gives no other level."""
    return digest(number, level.text)[:8]


def _change(question: Question, teams: Sequence[Team]) -> tuple[deciding.Change, str]:
    """With what to say of it, if the marker then moves on."""
    form = request.form
    verb, _, value = form["do"].partition(":")
    if verb in ("level", "points"):
        level = _level(question, value) if verb == "level" else _typed(question, form["points"])
        text, points = level.text, level.points
        if question.is_code:
            text, points = "", points / question.most
        said = tr(
            "Saved: {mark}. Answers: {count}.", out_of(level.points, question.most), len(teams)
        )
        return lambda decision: replace(decision, level=text, points=points), said
    if verb == "flag":
        note = form.get("note", "").strip()[:LONGEST_NOTE] or tr("Please look at this one.")
        return lambda decision: replace(decision, flag=note), tr("Flagged for the lecturer.")
    if verb == "unflag":
        return lambda decision: replace(decision, flag=""), ""
    if verb == "clear":
        return lambda decision: replace(decision, level="", points=None), ""
    return _commenting(question, verb, value), ""


def _then(first: deciding.Change, second: deciding.Change) -> deciding.Change:
    return lambda decision: second(first(decision))


def _commenting(question: Question, verb: str, value: str) -> deciding.Change:
    form, register = request.form, question.register
    if verb == "write":
        deduction = abs(typed_number(form.get("deduction", "").strip() or "0"))
        id = deciding.write_comment(register, visitor().name, question.id, form["text"], deduction)
    else:
        bank = register.handwork.decisions.bank(question.id)
        if not (id := next((comment.id for comment in bank if str(comment.id) == value), 0)):
            raise UsageError("That comment has been removed.")

    def commented(decision: Decision) -> Decision:
        others = tuple(other for other in decision.comments if other != id)
        return replace(decision, comments=others if verb == "uncomment" else (*others, id))

    return commented


def _level(question: Question, key: str) -> Level:
    for number, level in enumerate(question.item.levels):
        if level_key(number, level) == key:
            return level
    raise UsageError("The rubric has changed: load the page again.")


def _typed(question: Question, text: str) -> Level:
    least = min(0, *(level.points for level in question.item.levels))
    if not least <= (points := typed_number(text)) <= question.most:
        raise UsageError("The points must be between {least:g} and {most:g}.", least, question.most)
    return Level(points, "")


def _onwards(question: Question, done: Sequence[Team], notice: str = "") -> Response:
    where = {"name": question.book.name, "slug": question.slug}
    if screen := _next(question, done):
        return go("marking.answer", notice, key=key_of(screen.teams[0]), **where)
    return go("questions.question", notice, **where)


def _next(question: Question, after: Sequence[Team]) -> Screen | None:
    """The next that is left, and that nobody else has open."""
    screens, held = question.screens, site().held((question.book.name, question.id), visitor())
    at = next((n for n, screen in enumerate(screens) if after and after[0] in screen.teams), 0)
    group = question.group_of(after[0]) if after else []
    ring = [s for s in screens if s.teams[0] in group] + screens[at:] + screens[:at]
    left = (s for s in ring if s.given.is_left and not (after and after[0] in s.teams))
    return next((s for s in left if not any(key_of(team) in held for team in s.teams)), None)


def _page(question: Question, team: Team, status: int = 200, alert: str = "") -> Response:
    book, register, me = question.book, question.register, visitor()
    index = book.index(team.version)
    screens = question.screens
    if (at := next((n for n, one in enumerate(screens) if team in one.teams), None)) is None:
        return go("questions.question", alert, name=book.name, slug=question.slug)
    screen, keys = screens[at], frozenset(map(key_of, screens[at].teams))
    others = {n for key, n in site().held((book.name, question.id), me).items() if key in keys}
    me.holding = (book.name, question.id), keys, time.monotonic()
    guide = Guide()
    with suppress(UsageError):  # the course may be half edited
        guide = book.guides(me.language)[question.id]
    found, following = question.found(team), _next(question, screen.teams)
    ordered = [team, *(other for other in screen.teams if other is not team)]
    versions = grouped({one: question.version_of(one) for one in ordered})
    shows_files = not (question.is_code and found and found.status == "found")
    decisions = register.handwork.decisions
    if following:
        _prefetch(question, following.teams[0])
    return page(
        "answer",
        status,
        alert=alert,
        book=book,
        question=question,
        team=team,
        screen=screen,
        found=found,
        versions=[
            (same, book.pages.answers.shown(same[0].version, [question.id]).get(question.id))
            for same in versions
        ],
        partners=[
            (
                upload,
                book.index(upload),
                book.pages.answers.shown(upload, [question.id]).get(question.id),
            )
            for upload in sorted(team.versions - {team.version, ""})
            if not question.is_code
        ],
        index=index if shows_files else None,
        first_page=_first_page(question, team) if index.pages else None,
        guide=guide,
        verdicts=list(_verdicts(question, guide, screen)),
        difference=list(_difference(question, team)),
        bank=decisions.bank(question.id),
        history=sorted(
            (s for u in team.uploads for s in decisions.history(u.result.student, question.id)),
            key=lambda saved: -(saved.action.id or 0),
        ),
        marker=deciding.marker_of(register, team, question.id),
        others=sorted(map(who, others)),
        before=screens[at - 1] if at else None,
        after=screens[at + 1] if at + 1 < len(screens) else None,
        following=following,
        version=lambda team: deciding.version(register, team, question.id),
        hidden=(lambda text: text) if me.sees_names else without_places,
        key_of=key_of,
        level_key=level_key,
        signs=MARKS,
    )


def _verdicts(question: Question, guide: Guide, screen: Screen) -> Iterator[TaskResult]:
    """Those that hold for all the answers on the screen."""
    for task in [question.id] if question.is_code else guide.tasks:
        first, *others = (question.result(team, task) for team in screen.teams)
        if first and all(other and other.status == first.status for other in others):
            yield (
                first
                if all(o and o.hint == first.hint for o in others)
                else replace(first, hint="")
            )


def _difference(question: Question, team: Team) -> Iterator[tuple[str, str]]:
    """From the answer that was marked. Each line comes with its sign."""
    if not (outdated := question.given[team].outdated) or not (now := question.found(team)):
        return
    if then := question.book.index(outdated[-1].upload).answers.get(question.id):
        old, new = (found.text.splitlines()[:LONGEST_DIFFERENCE] for found in (then, now))
        lines = list(difflib.unified_diff(old, new, n=1, lineterm=""))[3:]
        yield from ((" ", "…") if line[0] == "@" else (line[0], line[1:]) for line in lines)


def _first_page(question: Question, team: Team) -> int | None:
    """The one that was reached. An answer that is in the report follows the last one read there."""
    every = [row for row in question.register.book.rows(Bookmark) if row.upload == team.version]
    if own := [row.page for row in every if row.item == question.id]:
        return own[-1] if own[-1] >= 0 else None
    found = question.found(team)
    if found and (found.status == "whole" or (found.status == "elsewhere" and every)):
        return next((row.page for row in reversed(every) if row.page >= 0), 0)
    return None


def _prefetch(question: Question, team: Team) -> None:
    book, upload = question.book, team.version
    if book.indexes[upload].pages:
        book.pages.answers.draw_soon(upload, _first_page(question, team) or 0, book.pool)
