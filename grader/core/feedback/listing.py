"""An assignment's tasks and points."""

from typing import TYPE_CHECKING

from grader.core.course import Assignment
from grader.core.feedback.text import shown_points
from grader.core.language import tr

if TYPE_CHECKING:
    from rich.table import Table


def described(assignment: Assignment) -> dict[str, object]:
    return {
        "id": assignment.id,
        "title": tr(assignment.title),
        "max_score": assignment.automatic_points,
        "manual_points": assignment.manual_points,
        "tasks": assignment.tasks,
        "rubric": assignment.rubric,
    }


def tasks_table(assignment: Assignment) -> "Table":
    from rich import box  # slow, and `check` does without
    from rich.table import Column, Table
    from rich.text import Text

    table = Table(
        tr("Question"),
        tr("Task"),
        Column(tr("Points"), justify="right"),
        title=Text(f"{assignment.id}: {tr(assignment.title)}"),
        title_justify="left",
        box=box.SIMPLE_HEAD,
    )
    for task in assignment.tasks:
        table.add_row(Text(task.question), task.id, shown_points(task.points))
    for item in assignment.rubric:
        table.add_row(
            tr("by hand"), Text(tr(item.title)), "+" * item.bonus + shown_points(item.points)
        )
    total = assignment.automatic_points + assignment.manual_points
    table.add_row("", tr("Total"), shown_points(total))
    return table
