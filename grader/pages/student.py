"""What a student reads: the marks, the comments, each failure, and their own notebook."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from markupsafe import escape

from grader.classroom.marks import Line, Mark, Register
from grader.course import RubricItem
from grader.language import Language, tr
from grader.pages.html import page
from grader.reports.feedback import MARKS, read_from, verdict
from grader.reports.text import out_of, shown_points
from grader.results import SubmissionResult, TaskResult


class Row(NamedTuple):
    title: str
    score: str
    remark: str
    status: str = ""
    anchor: str = ""


def student_page(
    register: Register,
    mark: Mark,
    result: SubmissionResult | None,
    documents: Mapping[str, str | None],
    language: Language,
    *,
    is_final: bool = True,
    to_team: bool = False,
) -> bytes:
    """Unless `is_final`, it holds the automatic results alone."""
    assignment, tasks = register.assignment, result.tasks if result else ()
    detailed = [t for t in tasks if t.notes or t.status in ("partial", "failed")]
    lines = mark.lines if is_final else {}
    task_rows = [_task_row(task, lines.get(task.id), task in detailed) for task in tasks]
    task_rows += [
        Row(task.id, _score(line), _ruling(line))
        for task in assignment.tasks
        if not tasks and (line := lines.get(task.id)) and line.reason
    ]
    rubric_rows = [
        _rubric_row(item, lines[item.id]) for item in assignment.rubric if item.id in lines
    ]
    who = mark.team.label if to_team else mark.person.name or mark.person.id
    unshown = f"<p>{escape(tr('This file could not be shown here.'))}</p>"
    has_total = is_final and mark.total is not None
    return page(
        "student",
        language=language,
        title=f"{assignment.id}: {who}",
        assignment=f"{assignment.id} · {tr(assignment.title)}",
        who=who,
        total=out_of(mark.total or 0, register.policy.scale) if has_total else "",
        remarks=[*_origin(mark, result), *(rulings(register, mark) if is_final else ())],
        comments=mark.comments if is_final else (),
        tables=[
            (tr("Automatic checks"), task_rows),
            (tr("Marked by hand"), rubric_rows if result else []),
        ],
        tasks=detailed,
        documents={name: unshown if html is None else html for name, html in documents.items()},
        files=tr("Handed in: {files}", files=", ".join(result.files))
        if result and result.files
        else "",
        signs=MARKS,
        verdict=verdict,
        hint=lambda task: tr("Hint: {hint}", hint=task.hint),
        words={
            "comments": tr("The marker's comments"),
            "details": tr("Task by task"),
            "paste": tr("To see it, paste this after your code:"),
        },
    )


def rulings(register: Register, mark: Mark) -> Iterator[str]:
    """How the final mark came about."""
    if mark.reason:
        yield tr("The instructor set this mark: {reason}", reason=mark.reason)
    elif mark.total is None:
        yield tr("There is no final mark yet. This is not a zero.")
    if mark.penalty:
        penalty = shown_points(mark.penalty)
        yield tr(
            "Days late: {days}. Points taken off: {penalty}.", days=mark.days_late, penalty=penalty
        )
    if register.auto_only and not mark.reason:
        yield tr("This mark counts the automatic checks alone.")


def _origin(mark: Mark, result: SubmissionResult | None) -> Iterator[str]:
    if len(mark.team.members) > 1:
        yield tr("Team: {names}", names=", ".join(m.name or m.id for m in mark.team.members))
    if result is None:
        yield tr("Nothing was handed in.")
    elif result.score is None:
        yield tr("Not graded: {reason}", reason=result.reason)
    else:
        yield tr("Automatic score: {score}", score=out_of(result.score, result.max_score))
        yield from read_from(result)


def _task_row(task: TaskResult, line: Line | None, is_detailed: bool) -> Row:
    absent = tr("not found, or left as in the template") if task.status == "missing" else ""
    score = _score(line) if line else out_of(task.score, task.max_score)
    remark = _ruling(line) if line else ""
    return Row(task.id, score, remark or absent, task.status, task.id if is_detailed else "")


def _rubric_row(item: RubricItem, line: Line) -> Row:
    level = next((tr(level.text) for level in item.levels if level.points == line.points), "")
    return Row(tr(item.title), _score(line), _ruling(line) or level)


def _score(line: Line) -> str:
    return tr("not marked") if line.points is None else out_of(line.points, line.most)


def _ruling(line: Line) -> str:
    said = [tr("The instructor set this mark: {reason}", reason=line.reason)] if line.reason else []
    if not line.weight:
        said.append(tr("It does not count."))
    elif line.weight != line.most:
        said.append(
            tr("Its weight in the final mark is {weight}.", weight=shown_points(line.weight))
        )
    return " ".join(said)
