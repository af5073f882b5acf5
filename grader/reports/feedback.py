"""What a student reads."""

import textwrap
from collections.abc import Iterator

from grader.course import Assignment
from grader.reports.text import plain, points
from grader.results import CheckResult, SubmissionResult, TaskResult

LONGEST_SNIPPET = 1500  # characters; a longer call goes into a file of its own
WIDTH = 100
MARKS = {"passed": "✓", "partial": "~", "failed": "✗", "missing": "-"}


def feedback(assignment: Assignment, row: SubmissionResult, *, has_files: bool = True) -> str:
    """`has_files` tells whether the long calls are written beside the text."""
    lines = [f"{assignment.id}: {assignment.title}", row.name or row.student, ""]
    if row.score is None:
        lines += [f"Not graded ({row.status}): {row.reason}", "This is not a zero."]
    else:
        lines.append(f"Automatic score: {points(row.score)} / {points(row.max_score)}")
        if assignment.manual_points:
            lines.append(f"A further {points(assignment.manual_points)} points are marked by hand.")
        used = list(dict.fromkeys(task.file for task in row.tasks if task.file))
        lines += [f"Read from: {', '.join(used)}"] if used else []
        lines.append("")
        for task in row.tasks:
            lines += _task(task, has_files, name_file=len(used) > 1)
    return plain("\n".join(lines).strip()) + "\n"


def long_calls(row: SubmissionResult) -> dict[str, str]:
    return {
        _call_file(task, check): check.snippet + "\n"
        for task in row.tasks
        for check in task.checks
        if len(check.snippet) > LONGEST_SNIPPET
    }


def _task(task: TaskResult, has_files: bool, name_file: bool) -> Iterator[str]:
    score = f"{points(task.score)} / {points(task.max_score)}"
    where = f"  ({task.file})" if name_file and task.file else ""
    absent = "  not found, or left as in the template" if task.status == "missing" else ""
    yield f"{MARKS[task.status]} {task.id}  {score}{where}{absent}"
    details = [line for note in task.notes for line in _paragraph(f"Note: {note}", 4)]
    details += _paragraph(f"Hint: {task.hint}", 4) if task.hint else []
    failed = [check for check in task.checks if check.status not in ("passed", "skipped")]
    for index, check in enumerate(failed):
        is_repeat = any(check.message == earlier.message for earlier in failed[:index])
        details += _check(task, check, has_files, is_repeat)
    if failed and (skipped := [check for check in task.checks if check.status == "skipped"]):
        details.append(f"    Not run after that: {len(skipped)} of {len(task.checks)} checks.")
    yield from [*details, ""] if details else []


def _check(task: TaskResult, check: CheckResult, has_files: bool, is_repeat: bool) -> Iterator[str]:
    gate = " The task earns nothing without this." if check.weight == 0 else ""
    yield from _paragraph(f"{check.status.capitalize()}: {check.title}{gate}", 4)
    if is_repeat:
        yield "      The cause is the same as above."
        return
    yield from _paragraph(check.message, 6)
    if len(check.snippet) > LONGEST_SNIPPET:
        where = _call_file(task, check) if has_files else "the output of --json"
        yield f"      The call is too long to show here; it is in {where}."
    elif check.snippet:
        yield "      To see it, paste this after your code:"
        yield textwrap.indent(check.snippet, " " * 8)


def _paragraph(text: str, indent: int) -> Iterator[str]:
    for line in text.split("\n"):
        yield from textwrap.wrap(
            line,
            WIDTH,
            initial_indent=" " * indent,
            subsequent_indent=" " * (indent + 2),
            break_long_words=False,
            break_on_hyphens=False,
        )


def _call_file(task: TaskResult, check: CheckResult) -> str:
    return f"call_{task.id}_{check.id}.py"
