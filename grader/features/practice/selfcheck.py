"""The `selfcheck` of a notebook."""

import io
import json
import sys
import tempfile
import time
from contextlib import closing, suppress
from functools import partial
from html import escape
from pathlib import Path
from typing import Any

from IPython.display import Image, display

from grader.core.checks.link import Answers, Link
from grader.core.checks.student import Student
from grader.core.course import Assignment
from grader.core.feedback.plots import svg
from grader.core.feedback.report import task_report
from grader.core.grading.run import Run
from grader.core.grading.scoring import Scorer
from grader.core.language import speaking, tr
from grader.core.loading.program import Program
from grader.core.results import TaskResult
from grader.core.sandbox.errors import StudentError
from grader.core.sandbox.in_process import InProcessSandbox
from grader.core.sandbox.worker import Setup, Workspace
from grader.features.practice.files import check_file
from grader.features.practice.kernel import KernelCode, figures_unshown
from grader.features.practice.public_checks import practice_run

COLOURS = {"passed": "#2e9e55", "partial": "#d9930d", "failed": "#d64541", "missing": "#999"}


class SelfCheck:
    def __init__(self, assignment: Assignment, namespace: dict[str, Any]) -> None:
        self._assignment, self._namespace = assignment, namespace
        self._speaking = partial(speaking, assignment.language, assignment.folder)

    def __call__(self, task: str) -> None:
        """Run the public checks on this answer, as it is now in the kernel."""
        workspace = Workspace(InProcessSandbox(self._namespace))
        with self._speaking(), figures_unshown():
            run = practice_run(self._assignment, [self._assignment.task(task).id])
            code = KernelCode(self._namespace, self._assignment.tasks)
            result = Scorer(run, code, workspace).result(task)
            _show(result)
            if result.status != "passed" and (program := code.answers[task].program):
                _illustrate(run, program, workspace)

    def saved_file(self, name: str) -> None:
        """Run the public checks on the saved notebook, read as grading will read it."""
        tasks = self._assignment.task_ids
        with self._speaking(), tempfile.TemporaryDirectory() as folder:
            path = _colab_notebook(Path(folder, Path(name).name)) or Path(name)
            if not path.exists():
                print(tr("There is no {name} here: give this notebook's own name.", name))
                return
            saved = time.strftime("%H:%M:%S", time.localtime(path.stat().st_mtime))
            print(tr("Checking {name}, as it was saved at {time}.", name, saved))
            row = check_file(practice_run(self._assignment, tasks), path, tasks, print)
            print(row.reason or "", end="")


def _show(result: TaskResult) -> None:
    calls: list[str] = []

    def below(name: str, code: str) -> str:
        calls.append(code)
        return tr("“The failing call”, below")

    text = task_report(result, below, first_failure_only=True).rstrip()
    colour = COLOURS["missing" if result.is_undecided else result.status]
    style = f"border-left: 4px solid {colour}; padding: 4px 8px; white-space: pre-wrap"
    page = f'<pre style="{style}">{escape(text)}</pre>'
    for code in calls:
        summary = escape(tr("The failing call"))
        page += f"<details><summary>{summary}</summary><pre>{escape(code)}</pre></details>"
    display({"text/plain": text, "text/html": page}, raw=True)
    for arrays in [check.arrays for check in result.checks if check.arrays][:1]:
        display(
            {"text/plain": tr("Your result, and the expected one"), "image/svg+xml": svg(arrays)},
            raw=True,
        )


def _illustrate(run: Run, program: Program, workspace: Workspace) -> None:
    """Show the first of the task's pictures in which the fault can be seen."""
    from matplotlib.figure import Figure

    suite = run.suites[program.function]
    with closing(run.worker(suite.task, Setup(program, workspace))) as worker:
        for picture in suite.pictures:
            for case in run.bank[picture.task, picture.id]:
                figure = Figure((6.4, 4), layout="constrained")
                figure.suptitle(tr(picture.title), fontsize="medium", wrap=True)
                with suppress(AssertionError, StudentError):  # it gave nothing to draw
                    link = Link(suite, worker, case.baseline)
                    student = Answers(link) if suite.task.is_exact else Student(suite, worker)
                    if picture.test(student, figure.add_subplot(), *case.values(picture)):
                        figure.savefig(png := io.BytesIO(), format="png", dpi=90)
                        # Colab's IPython 7 has no `alt=`.
                        display(Image(png.getvalue(), metadata={"alt": tr(picture.title)}))
                        return


def _colab_notebook(path: Path) -> Path | None:
    """Colab keeps the notebook in the browser, and not on the kernel's disk."""
    if (colab := sys.modules.get("google.colab._message")) is None:
        return None
    path.write_text(json.dumps(colab.blocking_request("get_ipynb", timeout_sec=60)["ipynb"]))
    return path
