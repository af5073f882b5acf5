"""results.json. It is whole and true at every moment, since the run may be stopped at any."""

from pathlib import Path

from msgspec import json
from msgspec.structs import replace

from grader.core.course import Assignment
from grader.core.feedback.report import read_from, task_report
from grader.core.feedback.text import points
from grader.core.files import write
from grader.core.language import tr
from grader.core.results import SubmissionResult, TaskResult


class Results:
    def __init__(self, assignment: Assignment, path: Path, *, is_offline: bool) -> None:
        self._assignment, self._path, self._is_offline = assignment, path, is_offline
        self._row = SubmissionResult(student="", name=None, status="graded", max_score=0)
        self._done: dict[str, TaskResult] = {}
        self._save()

    @property
    def pending(self) -> tuple[str, ...]:
        tasks = self._assignment.task_ids if self._row.status == "graded" else ()
        return tuple(task for task in tasks if task not in self._done)

    def add(self, task: TaskResult) -> None:
        self._done[task.id] = task
        self._save()

    def describe(self, row: SubmissionResult) -> None:
        """Take what it says of the submission as a whole."""
        self._row = row
        self._save()

    def _save(self) -> None:
        tasks = tuple(self._done[id] for id in self._assignment.task_ids if id in self._done)
        row = replace(self._row, tasks=tasks)
        results = {
            "score": round(sum(task.score for task in tasks), 6),  # Gradescope demands one
            "output": "\n".join([*self._warning(), *_summary(row)]),
            "output_format": "text",
            "test_output_format": "text",
            "visibility": "visible",
            "tests": [*map(_test, tasks), *map(_unfinished, self._warning())],
            "extra_data": {
                "status": "unfinished" if self.pending else row.status,
                "confined": row.confined,
                "offline": self._is_offline,
                "flags": row.flags,
            },
        }
        write(self._path, json.encode(results))

    def _warning(self) -> list[str]:
        if not self.pending:
            return []
        return [
            tr(
                "Grading stopped before it could judge {tasks}. The score leaves out these "
                "{points} points, which are not lost: tell your teacher, and look for slow code.",
                ", ".join(self.pending),
                points(self._assignment.points(self.pending)),
            )
        ]


def _summary(row: SubmissionResult) -> list[str]:
    if row.status != "graded":
        return [tr("Not graded: {reason}", row.reason), tr("Mend this, and hand in again.")]
    absent = tr("not found, or left as in the template")
    return [*read_from(row), *(f"{t.id} · {absent}" for t in row.tasks if t.status == "missing")]


def _test(task: TaskResult) -> dict[str, object]:
    """The failing calls are the hidden checks' cases, so they wait until marks are published."""
    return {
        "name": task.id,
        "score": task.score,
        "max_score": task.max_score,
        "status": "passed" if task.status == "passed" else "failed",
        "output": task_report(task, None),
        "visibility": "after_published",
    }


def _unfinished(warning: str) -> dict[str, object]:
    name = tr("Grading did not finish")
    return {"name": name, "status": "failed", "output": warning, "visibility": "visible"}
