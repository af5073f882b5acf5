"""What a student reads: the marks, the comments, each failure, and their own notebook."""

import math
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from grader.core.course import RubricItem
from grader.core.feedback.report import MARKS, read_from, verdict
from grader.core.feedback.text import out_of, shown_points
from grader.core.language import Language, tr
from grader.core.results import SubmissionResult, TaskResult, TaskStatus
from grader.features.pages.errata import cited
from grader.features.pages.html import page
from grader.marks.classroom.marks import Line, Mark, Register, rounded, weighed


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
    answers: Mapping[str, str] = {},
    is_final: bool = True,
    to_team: bool = False,
) -> bytes:
    """Unless `is_final`, it holds the automatic results alone."""
    result = as_ruled(result, mark) if result and is_final else result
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
    titles = {item.id: tr(item.title) for item in assignment.rubric}
    who = mark.team.label if to_team else mark.person.name or mark.person.id
    has_total = is_final and mark.total is not None
    return page(
        "student",
        language=language,
        title=f"{assignment.id}: {who}",
        assignment=f"{assignment.id} · {tr(assignment.title)}",
        who=who,
        total=out_of(mark.total or 0, register.policy.scale) if has_total else "",
        remarks=list(_origin(mark, result)),
        rulings=[*_sum(register, mark), *rulings(register, mark)] if is_final else (),
        comments=mark.comments if is_final else (),
        tables=[
            (tr("Automatic checks"), task_rows),
            (tr("Marked by hand"), rubric_rows if result else []),
        ],
        commented=[
            (id, titles.get(id, id), _score(line), answers.get(id), line.comments)
            for id, line in lines.items()
            if line.comments
        ],
        tasks=detailed,
        first=next((t for t in detailed if t.status in ("partial", "failed")), None),
        errata=lambda hint: cited(assignment, language, hint),
        ruled=[id for id, line in lines.items() if line.reason],
        documents=documents,
        files=result.files if result else (),
        signs=MARKS,
        verdict=verdict,
    )


def as_ruled(result: SubmissionResult, mark: Mark) -> SubmissionResult:
    """With the scores that count, so that a student sees one for each task, and their sum."""
    tasks = tuple(_as_ruled(task, mark.lines.get(task.id)) for task in result.tasks)
    if tasks == result.tasks:
        return result
    score, most = sum(task.score for task in tasks), sum(task.max_score for task in tasks)
    return replace(result, tasks=tasks, score=score, max_score=most)


def _as_ruled(task: TaskResult, line: Line | None) -> TaskResult:
    if not line or line.points is None or (not line.reason and line.most == task.max_score):
        return task
    task = replace(task, score=line.points, max_score=line.most)
    if not line.reason:
        return task
    status: TaskStatus = (
        "passed" if line.points == line.most else "partial" if line.points else "failed"
    )
    note = tr("The instructor set this mark: {reason}", line.reason)
    return replace(task, status=status, notes=(note, *task.notes))


def _sum(register: Register, mark: Mark) -> Iterator[str]:
    """The step from the parts to the total, where adding them up does not give it."""
    earned, possible = weighed(mark.lines)
    scale, is_weighted = register.policy.scale, any(x.weight != x.most for x in mark.lines.values())
    is_plain = not is_weighted and math.isclose(possible, scale) and earned <= possible
    if mark.total is not None and not mark.reason and not is_plain:
        yield tr(
            "The points that count add up to {points}, which makes {mark}.",
            out_of(earned, possible),
            out_of(rounded(scale * earned / possible, scale), scale),
        )


def rulings(register: Register, mark: Mark) -> Iterator[str]:
    """How the final mark came about."""
    if mark.reason:
        yield tr("The instructor set this mark: {reason}", mark.reason)
    elif mark.total is None:
        yield tr("There is no final mark yet. This is not a zero.")
    if mark.penalty:
        penalty = shown_points(mark.penalty)
        yield tr("Days late: {days}. Points taken off: {penalty}.", mark.days_late, penalty)
    if register.auto_only and not mark.reason:
        yield tr("This mark counts the automatic checks alone.")


def _origin(mark: Mark, result: SubmissionResult | None) -> Iterator[str]:
    if len(mark.team.members) > 1:
        yield tr("Team: {names}", ", ".join(m.name or m.id for m in mark.team.members))
    if result is None:
        yield tr("Nothing was handed in.")
    elif result.score is None:
        yield tr("Not graded: {reason}", result.reason)
    else:
        yield tr("Automatic score: {score}", out_of(result.score, result.max_score))
        yield from read_from(result)
        yield from result.notes


def _task_row(task: TaskResult, line: Line | None, is_detailed: bool) -> Row:
    absent = tr("not found, or left as in the template") if task.status == "missing" else ""
    score = _score(line) if line else out_of(task.score, task.max_score)
    remark = _ruling(line) if line else ""
    return Row(task.id, score, remark or absent, task.status, task.id if is_detailed else "")


def _rubric_row(item: RubricItem, line: Line) -> Row:
    is_deducted = any(deduction for _, deduction in line.comments)
    worth = (level.text for level in item.levels if level.points == line.points and not is_deducted)
    level = line.level if line.level and line.points is not None else next(worth, "")
    anchor = f"on-{item.id}" if line.comments else ""
    return Row(tr(item.title), _score(line), _ruling(line) or tr(level), anchor=anchor)


def _score(line: Line) -> str:
    return tr("not marked") if line.points is None else out_of(line.points, line.most)


def _ruling(line: Line) -> str:
    said = [tr("The instructor set this mark: {reason}", line.reason)] if line.reason else []
    if not line.weight:
        said.append(tr("It does not count."))
    elif line.weight != line.most:
        said.append(tr("Its weight in the final mark is {weight}.", shown_points(line.weight)))
    return " ".join(said)
