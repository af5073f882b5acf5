"""What the instructor reads in a terminal."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from grader.classroom import summary
from grader.classroom.marks import Register
from grader.exports.filling import Export
from grader.gradebook.store import Record
from grader.gradebook.updating import Outcome
from grader.reports.feedback import task_report
from grader.reports.text import points
from grader.results import SubmissionResult


def marks_table(results: Sequence[SubmissionResult]) -> Iterator[str]:
    rows = [("Student", "Score", ["Remarks"])]
    rows += [(_who(result), _score(result), remarks(result)) for result in results]
    widths = [min(max(len(row[column]) for row in rows), 40) for column in (0, 1)]
    for who, score, said in rows:
        start = f"{who:<{widths[0]}}  {score:>{widths[1]}}  "
        yield (start + ("\n" + " " * (sum(widths) + 4)).join(said)).rstrip()


def remarks(result: SubmissionResult) -> list[str]:
    lost = [task.id for task in result.tasks if task.status in ("partial", "failed")]
    missing = sum(task.status == "missing" for task in result.tasks)
    return [
        *([result.reason] if result.reason else []),
        *([f"Lost points on {', '.join(lost)}."] if lost else []),
        *([f"Missing: {missing} of {len(result.tasks)} tasks."] if missing else []),
        *(f"Flag: {flag}" for flag in result.flags),
    ]


def movements(outcomes: Sequence[Outcome]) -> Iterator[str]:
    kept, new = sum(o.is_kept for o in outcomes), sum(o.before is None for o in outcomes)
    moved = [(o.before, o.after, o.cause) for o in outcomes if o.before and o.has_moved]
    again = len(outcomes) - kept - new
    if new < len(outcomes):
        yield f"Unchanged: {kept}. New: {new}. Graded again: {again}. Moved: {len(moved)}."
    for before, after, cause in moved:
        change = f"{_score(before.result)} → {_score(after.result)}"
        yield f"  {_who(after.result)}: {change}, because {cause}{_by_task(before, after)}."


def standing(register: Register) -> Iterator[str]:
    """Where the marking stands."""
    marks = register.marks
    complete = sum(mark.total is not None for mark in marks)
    attention = sum(any(summary.concerns(mark)) for mark in marks)
    yield f"Students: {len(marks)}. With a final mark: {complete}. Needing attention: {attention}."
    if absent := [str(mark.person) for mark in marks if mark.status == "absent"]:
        yield f"Handed in nothing: {', '.join(absent)}."
    for team in register.students.teams:
        yield from (f"Flag: {team.label}: {flag}" for flag in team.flags)
    yield from summary.warnings(register)


def exported(
    register: Register, export: Export, path: Path, last: Mapping[str, float | None] | None
) -> Iterator[str]:
    marks, people = export.marks, {mark.person.id: mark.person for mark in register.marks}
    yield f"Wrote {path}, with {sum(mark is not None for mark in marks.values())} marks."
    if export.left_out:
        yield f"Without a mark: {len(export.left_out)}."
        yield from (f"  {who_and_why}" for who_and_why in export.left_out)
    if last is not None:
        moved = [id for id in sorted(last.keys() | marks.keys()) if last.get(id) != marks.get(id)]
        yield f"Marks that differ from the last export: {len(moved)}."
        for id in moved:
            yield f"  {people.get(id, id)}: {_mark(last.get(id))} → {_mark(marks.get(id))}"
    yield from summary.warnings(register)


def replay(record: Record, row: SubmissionResult, changes: Sequence[str]) -> Iterator[str]:
    yield f"{_who(row)}, on the seed {record.provenance.seed}"
    yield from (task_report(task, None) for task in row.tasks)
    yield from [row.reason] if row.reason else []
    recorded = {task.id: points(task.score) for task in record.result.tasks}
    for task in row.tasks:
        then, now = recorded.get(task.id, record.result.status), points(task.score)
        if then != now or len(row.tasks) == 1:
            yield f"{task.id}: {then} in the gradebook, and {now} now."
    if len(row.tasks) != 1 and all(recorded.get(t.id) == points(t.score) for t in row.tasks):
        yield "The scores are those of the gradebook." if row.tasks else "It is not graded."
    if changes:
        yield f"Since it was graded, {' and '.join(changes)} changed."
    yield "Nothing was recorded."


def _by_task(before: Record, after: Record) -> str:
    earlier = {task.id: task.score for task in before.result.tasks}
    changes = [
        f"{task.id} {points(earlier[task.id])} → {points(task.score)}"
        for task in after.result.tasks
        if earlier.get(task.id, task.score) != task.score
    ]
    return f" ({', '.join(changes)})" if changes else ""


def _who(result: SubmissionResult) -> str:
    return f"{result.student} ({result.name})" if result.name else result.student


def _score(result: SubmissionResult) -> str:
    if result.score is None:
        return result.status
    return f"{points(result.score)} / {points(result.max_score)}"


def _mark(value: float | None) -> str:
    return "no mark" if value is None else points(value)
