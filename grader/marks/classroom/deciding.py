"""What a marker can do in the browser. Each is one transaction, so it is saved when it returns."""

from collections.abc import Callable, Iterable, Sequence

from msgspec import json
from msgspec.structs import replace

from grader.core.course import Assignment, RubricItem
from grader.core.errors import UsageError
from grader.core.grading.provenance import digest
from grader.marks.classroom.by_hand import PAGES, identity
from grader.marks.classroom.decisions import Decision, Saved, revised, scale_of
from grader.marks.classroom.marks import Register
from grader.marks.classroom.policy import read_policy
from grader.marks.classroom.teams import Team
from grader.marks.gradebook.rows import Action, Comment, LevelPoints, now

LONGEST_COMMENT = 5000
IMPORT = "grader import"  # as the name of a marker

Change = Callable[[Decision], Decision]
Row = tuple[str, str, str, Decision]  # the student, the item and the upload


def version(register: Register, team: Team, item: str) -> str:
    """Of all that a page shows of an answer's marks. A save must quote it."""
    handwork = register.handwork
    actions = [saved.action.id for saved in handwork.decisions.standing(team, item)]
    sheets = list(map(identity, handwork.in_sheets(team, item)))
    return digest(team.version, actions, sheets)[:10]


def decision_on(register: Register, team: Team, item: str) -> Decision:
    """Where a change starts from. An answer that has changed keeps its comments, and no mark."""
    handwork = register.handwork
    if saved := handwork.current(team, item):
        return saved.decision
    earlier = [saved.decision for saved in handwork.decisions.standing(team, item)]
    return replace((Decision(), *earlier)[-1], level="", points=None)


def decide(
    register: Register,
    marker: str,
    item: str,
    teams: Iterable[Team],
    change: Change,
    *,
    is_a_mark: bool,
) -> None:
    """A mark, or its removal, prevails over the sheets. A comment or a flag leaves them be."""
    rows: list[Row] = []
    rubric = {each.id: each for each in register.assignment.rubric}
    for team in teams:
        decision, record = change(decision_on(register, team, item)), team.uploads[0]
        if is_a_mark:
            decision = replace(decision, scale=scale_of(rubric[item]) if item in rubric else ())
            overruled = tuple(map(identity, register.handwork.in_sheets(team, item)))
            decision = replace(decision, overrules=overruled)
            rows += [
                (action.student, item, action.upload, Decision())
                for action, theirs in register.handwork.decisions.standing(team, item)
                if action.student != record.result.student and theirs != Decision()
            ]
        rows.append((record.result.student, item, record.provenance.upload, decision))
    _save(register, marker, rows)


def withdraw(register: Register, answers: Iterable[tuple[Team, str]]) -> None:
    """A sheet's marks take the place of these. Deductions go with the marks that they were on."""
    decisions, rows = register.handwork.decisions, list[Row]()
    for team, item in answers:
        for action, decision in decisions.standing(team, item):
            kept = tuple(c.id for c in decisions.comments_of(decision) if not c.deduction)
            left = Decision(comments=kept, flag=decision.flag)
            rows.append((action.student, item, action.upload, left))
    _save(register, IMPORT, rows)


def undo(register: Register, marker: str) -> list[Action]:
    """Take back a marker's last action, on the answers that nobody has changed since."""
    decisions = register.handwork.decisions
    undone = {saved.action.undoes for saved in decisions.log}
    own = [s for s in decisions.log if s.action.marker == marker and s.action.undoes is None]
    if not (own := [saved for saved in own if saved.action.batch not in undone]):
        raise UsageError("There is nothing to undo.")
    batch, rows, actions = own[-1].action.batch, list[Row](), list[Action]()
    for saved in (saved for saved in own if saved.action.batch == batch):
        history = decisions.history(saved.action.student, saved.action.item)
        if _state(history[-1]) == _state(saved):
            earlier = history[: history.index(saved)] or [Saved(saved.action, Decision())]
            rows.append((saved.action.student, saved.action.item, *_state(earlier[-1])))
            actions.append(saved.action)
    if not rows:  # an empty step, or this batch would bar the way to earlier ones
        action, decision = decisions.history(own[-1].action.student, own[-1].action.item)[-1]
        rows.append((action.student, action.item, action.upload, decision))
    _save(register, marker, rows, undoes=batch)
    return actions


def write_comment(
    register: Register, marker: str, item: str, text: str | None, deduction: float, id: int = 0
) -> int:
    """A new one, or new words for `id`. With no text, that one is removed from every answer."""
    decisions, is_removed = register.handwork.decisions, text is None
    text = (text or "").replace("\r\n", "\n").strip()
    if len(text) > LONGEST_COMMENT or not (text or is_removed):
        raise UsageError("A comment needs from 1 to {most} characters.", LONGEST_COMMENT)
    most = 0 if item in register.assignment.task_ids else register.handwork.most(item)
    if not 0 <= deduction <= most:
        raise UsageError("A deduction must be between 0 and {most:g}.", most)
    twins = (c.id for c in decisions.bank(item) if (c.text, c.deduction) == (text, deduction))
    if not id and (twin := next(twins, None)):
        return twin
    id = id or max(decisions.comments, default=0) + 1
    register.book.append(Comment(id, now(), marker, item, text, deduction))
    register.follow()
    return id


def set_points(
    register: Register, marker: str, declared: Assignment, item: str, points: Sequence[float]
) -> None:
    """Of each level of an item. `register` is out of date afterwards."""
    before, after = (_item(assignment, item) for assignment in (declared, register.assignment))
    if not 0 < max(points) <= 10_000 or min(points) < -10_000:
        raise UsageError("One level must earn some points, and none over 10,000.")
    changes = [
        LevelPoints(now(), marker, item, level.text, level.points, new)
        for level, old, new in zip(before.levels, after.levels, points, strict=True)
        if new != old.points
    ]
    with register.book.transaction():
        register.book.append(*changes)
        # An override may now be above the item's points.
        read_policy(register.book.folder, revised(declared, register.book.rows(LevelPoints)))


def edits(register: Register, item: str) -> list[Comment | LevelPoints]:
    """Of an item's comments and levels, the latest first."""
    rows: list[Comment | LevelPoints] = [
        *register.book.rows(Comment),
        *register.book.rows(LevelPoints),
    ]
    return sorted(
        (row for row in reversed(rows) if row.item == item), key=lambda r: r.at, reverse=True
    )


def marker_of(register: Register, team: Team, item: str) -> str | None:
    """Who gave the mark that counts: a marker, or a sheet by its path."""
    entries = [e for e in register.handwork.entries(team, item) if e.upload in team.versions]
    if not entries or entries[-1].sheet != PAGES:
        return entries[-1].sheet if entries else None
    givers, last = dict[object, str](), None
    for action, decision in register.handwork.decisions.history(entries[-1].student, item):
        mark = decision.level or decision.points
        if mark != last and not (action.undoes and mark in givers):  # not a mere comment, or undo
            givers[mark] = action.marker
        last = mark
    return givers[last]


def _item(assignment: Assignment, id: str) -> RubricItem:
    return next(item for item in assignment.rubric if item.id == id)


def _state(saved: Saved) -> tuple[str, Decision]:
    return saved.action.upload, saved.decision


def _save(register: Register, marker: str, rows: Sequence[Row], undoes: int | None = None) -> None:
    batch, at = register.handwork.decisions.last_id + 1, now()
    register.book.append(
        *(Action(None, batch, undoes, at, marker, *row[:3], json.encode(row[3])) for row in rows)
    )
    register.follow()
