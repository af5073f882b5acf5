"""The sentences of a `Report`: what the instructor is told after each step."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from grader.core.feedback.report import task_report
from grader.core.feedback.text import out_of, shown_points
from grader.core.language import about, tr
from grader.core.results import SubmissionResult
from grader.features.exports.filling import Export
from grader.marks.classroom import summary
from grader.marks.classroom.marks import Register
from grader.marks.classroom.people import Person, is_placeholder
from grader.marks.gradebook.store import Record
from grader.marks.tables.values import fold

USUAL_TEAM = 3  # students, at most
MOST_NAMED = 10


def marks_table(results: Sequence[SubmissionResult]) -> Iterator[str]:
    rows = [(tr("Student"), tr("Score"), [tr("Remarks")])]
    rows += [(_who(result), _score(result), [*summary.remarks(result)]) for result in results]
    widths = [min(max(len(row[column]) for row in rows), 40) for column in (0, 1)]
    for who, score, said in rows:
        start = f"{who:<{widths[0]}}  {score:>{widths[1]}}  "
        yield (start + ("\n" + " " * (sum(widths) + 4)).join(said)).rstrip()


def movements(before: Mapping[str, Record], records: Sequence[Record]) -> Iterator[str]:
    pairs = [(before[r.result.student], r) for r in records if r.result.student in before]
    kept, new = sum(old.id == now.id for old, now in pairs), len(records) - len(pairs)
    moved = [(old, now) for old, now in pairs if _scores(old) != _scores(now)]
    if pairs:
        again = len(pairs) - kept
        yield tr(
            "Unchanged: {kept}. New: {new}. Graded again: {again}. Moved: {count}.",
            kept,
            new,
            again,
            len(moved),
        )
    for old, now in moved:
        what = tr(" and ").join(now.provenance.changes(old.provenance))
        cause = tr("because {what} changed", what) if what else tr("because it was graded again")
        change = f"{_score(old.result)} → {_score(now.result)}, {cause}{_by_task(old, now)}."
        yield "  " + about(_who(now.result), change)


def listed(people: Sequence[Person]) -> Iterator[str]:
    """What was made of a roster."""
    alone = {p.team for p in people if not p.platform and is_placeholder(p.team)} | {""}
    names = {fold(p.team): p.team for p in people if p.team not in alone}
    sizes = Counter(names[fold(p.team)] for p in people if p.team not in alone)
    times = sum(bool(person.submitted) for person in people)
    yield tr(
        "Read {students} students, {teams} teams and {times} times of submission.",
        len(people),
        len(sizes),
        times,
    )
    if placeholders := sorted(alone - {""}):
        yield tr("Taken to mean no team: {placeholders:list}.", map(repr, placeholders))
    if large := [
        tr("{team!r} has {size}", *team) for team in sizes.items() if team[1] > USUAL_TEAM
    ]:
        yield tr("The members of a team share one mark, and {large:list}.", large)


def standing(register: Register) -> Iterator[str]:
    """Where the marking stands."""
    marks = register.marks
    complete = sum(mark.total is not None for mark in marks)
    attention = sum(any(summary.concerns(mark)) for mark in marks)
    yield tr(
        "Students: {count}. With a final mark: {complete}. Needing attention: {attention}.",
        len(marks),
        complete,
        attention,
    )
    if absent := [str(mark.person) for mark in marks if mark.status == "absent"]:
        yield tr("Handed in nothing: {absent:list}.", absent)
    yield from _unmarked(register)
    yield from _team_flags(register)
    for label, doubt in dict.fromkeys((m.team.label, d) for m in marks for d in m.doubts):
        yield tr("No final mark for {label}. {doubt}", label, doubt)
    yield from summary.warnings(register)


def exported(
    register: Register, export: Export, path: Path, last: Mapping[str, float | None] | None
) -> Iterator[str]:
    marks, people = export.marks, {mark.person.id: mark.person for mark in register.marks}
    yield tr("Wrote {path}, with {count} marks.", path, sum(m is not None for m in marks.values()))
    yield from export.advice
    if export.left_out:
        yield tr("Without a mark: {count}.", len(export.left_out))
        yield from (f"  {who_and_why}" for who_and_why in export.left_out)
    if last is not None:
        moved = [id for id in sorted(last.keys() | marks.keys()) if last.get(id) != marks.get(id)]
        yield tr("Marks that differ from the last export: {count}.", len(moved))
        for id in moved:
            yield "  " + about(
                people.get(id, id), f"{_mark(last.get(id))} → {_mark(marks.get(id))}"
            )
    yield from _team_flags(register)
    if register.book.is_read_only:
        yield tr("The gradebook is read-only, so it keeps no record of this export.")
    yield from summary.warnings(register)


def replay(record: Record, row: SubmissionResult, changes: Sequence[str]) -> Iterator[str]:
    yield tr("{who}, on the seed {seed}", _who(row), record.provenance.seed)
    yield from (task_report(task, None) for task in row.tasks)
    yield from [row.reason] if row.reason else []
    recorded = {task.id: shown_points(task.score) for task in record.result.tasks}
    for task in row.tasks:
        then, now = recorded.get(task.id, tr(record.result.status)), shown_points(task.score)
        if then != now or len(row.tasks) == 1:
            yield tr("{id}: {then} in the gradebook, and {now} now.", task.id, then, now)
    if len(row.tasks) != 1 and all(recorded.get(t.id) == shown_points(t.score) for t in row.tasks):
        yield tr("The scores are those of the gradebook.") if row.tasks else tr("It is not graded.")
    if changes:
        yield tr("Since it was graded, {changes:and} changed.", changes)
    yield tr("Nothing was recorded.")


def _unmarked(register: Register) -> Iterator[str]:
    if not register.handwork.has_begun and any(mark.unmarked for mark in register.marks):
        yield tr(
            "The rubric is still to be marked: run `grader serve`, or `grader markers` for sheets."
        )
    teams: dict[tuple[str, ...], dict[str, None]] = defaultdict(dict)
    for mark in register.marks if register.handwork.has_begun else ():
        if mark.total is None and mark.status == "graded" and mark.unmarked:
            teams[mark.unmarked][mark.team.label] = None
    for items, labels in teams.items():
        more = tr(" and {count} more", len(labels) - MOST_NAMED) * (len(labels) > MOST_NAMED)
        yield tr(
            "Not yet marked ({items:list}): {labels:list}{more}.",
            items,
            [*labels][:MOST_NAMED],
            more,
        )


def _team_flags(register: Register) -> Iterator[str]:
    for team in register.students.teams:
        yield from (tr("Flag: {flag}", about(team.label, flag)) for flag in team.flags)


def _scores(record: Record) -> object:
    return record.result.status, {task.id: task.score for task in record.result.tasks}


def _by_task(before: Record, after: Record) -> str:
    earlier = {task.id: task.score for task in before.result.tasks}
    changes = [
        f"{task.id} {shown_points(earlier[task.id])} → {shown_points(task.score)}"
        for task in after.result.tasks
        if earlier.get(task.id, task.score) != task.score
    ]
    return f" ({', '.join(changes)})" if changes else ""


def _who(result: SubmissionResult) -> str:
    return f"{result.student} ({result.name})" if result.name else result.student


def _score(result: SubmissionResult) -> str:
    if result.score is None:
        return tr(result.status)
    return out_of(result.score, result.max_score)


def _mark(value: float | None) -> str:
    return tr("no mark") if value is None else shown_points(value)
