"""What a student reads."""

import textwrap
from collections.abc import Callable, Iterator

from grader.core.course import Assignment
from grader.core.feedback.text import out_of, plain, shown_points
from grader.core.language import tr
from grader.core.results import CheckResult, Marked, SubmissionResult, TaskResult

LONGEST_SNIPPET = 1500  # characters; a longer call goes into a file of its own
WIDTH = 100
MARKS = {"passed": "✓", "partial": "~", "failed": "✗", "missing": "-", "manual": "?"}

Shelf = Callable[[str, str], str]  # keeps a long call under a file name, and says where it is


def feedback(
    assignment: Assignment, row: SubmissionResult, shelf: Shelf = lambda name, _: name
) -> str:
    lines = [f"{assignment.id}: {tr(assignment.title)}", row.name or row.student, ""]
    if row.score is None:
        lines += [tr("Not graded: {reason}", row.reason), tr("This is not a zero.")]
    else:
        lines.append(tr("Automatic score: {score}", out_of(row.score, row.max_score)))
        if assignment.manual_points:
            by_hand = shown_points(assignment.manual_points)
            lines.append(tr("A further {points} points are marked by hand.", by_hand))
        lines += [*read_from(row), "", *common_causes(row)]
        has_several = len({task.file for task in row.tasks if task.file}) > 1
        lines += [task_report(task, shelf, name_file=has_several) for task in row.tasks]
    return plain("\n".join(lines).strip()) + "\n"


def read_from(row: SubmissionResult) -> Iterator[str]:
    """The line that names the files used, if there are any."""
    if used := dict.fromkeys(task.file for task in row.tasks if task.file):
        yield tr("Read from: {files}", ", ".join(used))


def common_causes(row: SubmissionResult) -> Iterator[str]:
    for note in row.notes:
        yield from (*_paragraph(note, 0), "")


def task_report(
    task: TaskResult,
    shelf: Shelf | None,
    *,
    name_file: bool = False,
    first_failure_only: bool = False,
) -> str:
    heading = [f"{MARKS[task.status]} {task.id}", out_of(task.score, task.max_score)]
    if task.is_undecided:
        heading = [f"? {task.id}", tr("no fault so far; only grading can say if it is right")]
    if task.status == "manual":
        heading[1] = tr("left to a marker")
    heading += [f"({task.file})"] if name_file and task.file else []
    heading += [tr("not found, or left as in the template")] if task.status == "missing" else []
    remarks = [tr("Note: {note}", note) for note in task.notes]
    remarks += [tr("Hint: {hint}", task.hint)] if task.hint else []
    details = [line for remark in remarks for line in _paragraph(remark, 4)]
    details += _underlined(task.marked) if task.marked else ()

    failed = [check for check in task.checks if check.status not in ("passed", "skipped")]
    for index, check in enumerate(failed[:1] if first_failure_only else failed):
        details += _paragraph(verdict(check), 4)
        if index and check.message == failed[index - 1].message:
            details += _paragraph(tr("The cause is the same as above."), 6)
        else:
            details += _cause(task, check, shelf)
    if first_failure_only and failed[1:]:
        details += _paragraph(tr("Other checks that fail: {count}.", len(failed) - 1), 4)
    if failed and (skipped := sum(check.status == "skipped" for check in task.checks)):
        details += _paragraph(tr("Checks not run after that: {count}.", skipped), 4)
    return plain("\n".join(["  ".join(heading), *details, *([""] if details else [])]))


def verdict(check: CheckResult) -> str:
    """A title says what should hold, so the words before it must not read as a contradiction."""
    title = check.title
    text = {
        "partial": tr("This holds only in part: {title}", title),
        "timeout": tr("Time ran out while this was checked: {title}", title),
        "crashed": tr("Your code crashed while this was checked: {title}", title),
    }.get(check.status, tr("This should hold, and does not: {title}", title))
    if check.practice:
        return f"{text} {tr('This check is for practice, and costs nothing.')}"
    return text if check.weight else f"{text} {tr('The task earns nothing without this.')}"


def _underlined(marked: Marked) -> Iterator[str]:
    before, text = marked.before.rpartition("\n")[2].lstrip(), marked.text.partition("\n")[0]
    after = "" if "\n" in marked.text else marked.after.partition("\n")[0]
    if len(before + text + after) <= 2 * WIDTH:
        yield f"        {before}{text}{after}"
        yield f"        {' ' * len(before)}{'^' * len(text)}"


def _cause(task: TaskResult, check: CheckResult, shelf: Shelf | None) -> Iterator[str]:
    yield from _paragraph(check.message, 6)
    if len(check.snippet) > LONGEST_SNIPPET:
        if not shelf:
            return
        suffix = ".py" if check.snippet.startswith("def ") else ".m"
        where = shelf(f"call_{task.id}_{check.id}{suffix}", check.snippet + "\n")
        yield from _paragraph(tr("The call is too long to show here: see {where}.", where), 6)
    elif check.snippet:
        yield from _paragraph(tr("To see it, paste this after your code:"), 6)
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
