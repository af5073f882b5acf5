"""Tables for the instructor's terminal."""

from rich import box
from rich.table import Column, Table
from rich.text import Text

from grader.reports.text import plain, points
from grader.results import Results, SubmissionResult


def marks_table(results: Results) -> Table:
    score = Column("Score", justify="right", no_wrap=True)
    table = Table(Column("Student", overflow="fold"), score, "Remarks", box=box.SIMPLE_HEAD)
    for row in results.submissions:
        who = f"{row.student} ({row.name})" if row.name else row.student
        mark = row.status if row.score is None else f"{points(row.score)} / {points(row.max_score)}"
        table.add_row(Text(plain(who)), mark, Text(plain("\n".join(_remarks(row)))))
    return table


def _remarks(row: SubmissionResult) -> list[str]:
    lost = [task.id for task in row.tasks if task.status in ("partial", "failed")]
    missing = sum(task.status == "missing" for task in row.tasks)
    return [
        *([row.reason] if row.reason else []),
        *([f"Lost points on {', '.join(lost)}."] if lost else []),
        *([f"Missing: {missing} of {len(row.tasks)} tasks."] if missing else []),
        *(f"Flag: {flag}" for flag in row.flags),
    ]
