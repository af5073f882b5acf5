"""The student's script and notebook, made from the statement and the reference's signatures."""

import inspect
import re
import textwrap
from pathlib import Path

import nbformat
from nbformat import v4

from grader.course import Assignment
from grader.errors import UsageError

ANSWER = re.compile(r"^<!-- answer: (\w+) -->$", re.MULTILINE)
IMPORTS = "import matplotlib.pyplot as plt\nimport numpy as np"
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def templates(assignment: Assignment) -> dict[Path, str]:
    folder = assignment.root / "student_template"
    return {
        folder / f"{assignment.id}.py": script(assignment),
        folder / f"{assignment.id}.ipynb": notebook(assignment),
    }


def script(assignment: Assignment) -> str:
    header = (
        f'"""{assignment.id}: {assignment.title}\n\n'
        f"The statement is in {assignment.id}.ipynb. Write each function in place of its\n"
        '`raise NotImplementedError`, and keep its name.\n"""'
    )
    stubs = [f"# {task.question}\n{stub(assignment, task.id)}" for task in assignment.tasks]
    return "\n\n\n".join([f"{header}\n\n{IMPORTS}", *stubs]) + "\n"


def notebook(assignment: Assignment) -> str:
    """The statement's text, with a code cell at each `<!-- answer: task -->`."""
    statement = assignment.folder / "statement.en.md"
    pieces = ANSWER.split(statement.read_text("utf-8-sig"))
    texts, tasks = pieces[::2], pieces[1::2]
    if sorted(tasks) != sorted(assignment.task_ids):
        raise UsageError(f"{statement} needs one line `<!-- answer: TASK -->` for each task.")

    cells = []
    for index, text in enumerate(texts):
        if text.strip():
            cells.append(v4.new_markdown_cell(text.strip(), id=f"text-{index}"))
        if index == 0:
            cells.append(v4.new_code_cell(IMPORTS, id="imports"))
        if index < len(tasks):
            cells.append(v4.new_code_cell(stub(assignment, tasks[index]), id=tasks[index]))
    return f"{nbformat.writes(v4.new_notebook(cells=cells, metadata={'kernelspec': KERNEL}))}\n"


def stub(assignment: Assignment, task: str) -> str:
    """The arguments that checks pass, and the first paragraph of the reference's docstring."""
    function = getattr(assignment.reference(), task)
    parameters = inspect.signature(function).parameters.values()
    names = ", ".join(p.name for p in parameters if p.default is p.empty)
    summary = (inspect.getdoc(function) or "").split("\n\n")[0]
    docstring = f'"""{summary}\n"""' if "\n" in summary else f'"""{summary}"""'
    body = textwrap.indent(f"{docstring}\nraise NotImplementedError", "    ")
    return f"def {task}({names}):\n{body}"
