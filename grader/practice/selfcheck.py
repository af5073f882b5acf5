"""The `selfcheck` of a notebook."""

import io
import json
import sys
import tempfile
import time
from collections.abc import Mapping
from contextlib import closing, suppress
from html import escape
from pathlib import Path
from typing import Any

from IPython.display import Image, display

from grader.checks.student import Student
from grader.course import Assignment
from grader.grading.answerers import Workspace
from grader.grading.exam import Exam
from grader.grading.marking import Marking
from grader.language import tr
from grader.loading.program import Program
from grader.practice.exams import practice_exam
from grader.practice.files import check_file
from grader.practice.kernel import KernelCode, figures_unshown
from grader.reports.feedback import task_report
from grader.results import TaskResult
from grader.sandbox.in_process import InProcessSandbox
from grader.sandbox.interface import StudentError

COLOURS = {"passed": "#2e9e55", "partial": "#d9930d", "failed": "#d64541", "missing": "#999"}


class SelfCheck:
    def __init__(self, assignment: Assignment, namespace: Mapping[str, Any]) -> None:
        self._assignment, self._namespace = assignment, namespace

    def __call__(self, task: str) -> None:
        """Run the public checks on this function, as it is now in the kernel."""
        exam = practice_exam(self._assignment, [self._assignment.task(task).id])
        code = KernelCode(self._namespace, self._assignment.task_ids)
        workspace = Workspace(InProcessSandbox(self._namespace))
        with figures_unshown():
            result = Marking(exam, code, workspace).result(task)
            _show(result)
            if result.status != "passed" and (program := code.answers[task].program):
                _illustrate(exam, program, workspace)

    def saved_file(self, name: str) -> None:
        """Run the public checks on the saved notebook, read as grading will read it."""
        tasks = self._assignment.task_ids
        with tempfile.TemporaryDirectory() as folder:
            path = _colab_notebook(Path(folder, Path(name).name)) or Path(name)
            if not path.exists():
                print(tr("There is no {name} here: give this notebook's own name.", name=name))
                return
            saved = time.strftime("%H:%M:%S", time.localtime(path.stat().st_mtime))
            print(tr("Checking {name}, as it was saved at {time}.", name=name, time=saved))
            row = check_file(practice_exam(self._assignment, tasks), path, tasks, print)
            print(row.reason or "", end="")


def _show(result: TaskResult) -> None:
    calls: list[str] = []

    def below(name: str, code: str) -> str:
        calls.append(code)
        return tr("“The failing call”, below")

    text = task_report(result, below, first_failure_only=True).rstrip()
    style = (
        f"border-left: 4px solid {COLOURS[result.status]}; padding: 4px 8px; white-space: pre-wrap"
    )
    page = f'<pre style="{style}">{escape(text)}</pre>'
    for code in calls:
        summary = escape(tr("The failing call"))
        page += f"<details><summary>{summary}</summary><pre>{escape(code)}</pre></details>"
    display({"text/plain": text, "text/html": page}, raw=True)


def _illustrate(exam: Exam, program: Program, workspace: Workspace) -> None:
    """Show the first of the task's pictures in which the fault can be seen."""
    from matplotlib.figure import Figure

    suite = exam.suites[program.function]
    with closing(exam.answerer(suite.task, program, workspace)) as answerer:
        for picture in suite.pictures:
            for case in exam.bank[picture.task, picture.id]:
                figure = Figure((6.4, 4), layout="constrained")
                figure.suptitle(tr(picture.title), fontsize="medium", wrap=True)
                with suppress(AssertionError, StudentError):  # it gave nothing to draw
                    student = Student(suite, answerer)
                    if picture.test(student, figure.add_subplot(), *case.values(picture)):
                        figure.savefig(png := io.BytesIO(), format="png", dpi=90)
                        display(Image(png.getvalue(), alt=tr(picture.title)))
                        return


def _colab_notebook(path: Path) -> Path | None:
    """Colab keeps the notebook in the browser, and not on the kernel's disk."""
    if (colab := sys.modules.get("google.colab._message")) is None:
        return None
    path.write_text(json.dumps(colab.blocking_request("get_ipynb", timeout_sec=60)["ipynb"]))
    return path
