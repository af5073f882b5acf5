"""The student's script, notebook and statement, made from the statement and the reference."""

import ast
import inspect
import re
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import nbformat
from nbformat import v4

from grader.course import Assignment
from grader.errors import UsageError
from grader.language import LANGUAGES, Language, speak, tr

PARTS = re.compile(
    r"^<!-- (?:answer: (?P<task>\w+)|(?P<room>write|experiment)) -->$"
    r"|^```python\n(?P<code>.*?)\n```$",
    re.MULTILINE | re.DOTALL,
)
IMPORTS = "import matplotlib.pyplot as plt\nimport numpy as np"
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
SET_UP = """\
# {comment}
import importlib.util
import shutil
import sys
from pathlib import Path

if Path("{kit}.zip").exists() and not Path("tp_grader_kit").exists():
    shutil.unpack_archive("{kit}.zip", ".kit")
for kit_folder in filter(Path.exists, map(Path, [".kit/{kit}/tp_grader_kit", "tp_grader_kit"])):
    sys.path.insert(0, str(kit_folder.resolve()))
assert importlib.util.find_spec("grader"), "{advice}"
selfcheck = importlib.import_module("grader.notebook").start("{id}")"""


def templates_of(assignment: Assignment) -> dict[Path, str]:
    files = {}
    for language in (lang for lang in LANGUAGES if assignment.statement_file(lang).is_file()):
        speak(language, assignment.folder)
        folder = assignment.root / "student_template" / ("" if language == "en" else language)
        files[folder / f"{assignment.id}.py"] = script(assignment)
        files[folder / f"{assignment.id}.ipynb"] = notebook(assignment, language)
    return files


def script(assignment: Assignment) -> str:
    advice = tr(
        "The statement is in {id}.ipynb. Write each function in place of its `raise "
        "NotImplementedError`, and keep its name. To check your work: grader check {id} {id}.py",
        id=assignment.id,
    )
    header = f'"""{assignment.id}: {tr(assignment.title)}\n\n{textwrap.fill(advice, 96)}\n"""'
    stubs = [f"# {task.question}\n{stub(assignment, task.id)}" for task in assignment.tasks]
    return "\n\n\n".join([f"{header}\n\n{IMPORTS}", *stubs]) + "\n"


def statement(assignment: Assignment, language: Language) -> str:
    """To read on its own, with each function's stub in its place."""

    def shown(part: re.Match[str]) -> str:
        if part["task"]:
            return f"```python\n{stub(assignment, part['task'])}\n```"
        return "" if part["room"] else part[0]

    return re.sub(r"\n{4,}", "\n\n", PARTS.sub(shown, _text(assignment, language)))


def notebook(assignment: Assignment, language: Language = "en", *, solved: bool = False) -> str:
    title, heading, body = _text(assignment, language).partition("\n## ")
    if PARTS.search(title):  # there is no introduction
        title, heading, body = "", "", title + heading + body
    name = kit_name(assignment, solved)
    set_up = SET_UP.format(
        comment=tr("Run this cell first. It is safe to run it again."),
        advice=tr("Put {kit}.zip beside the notebook (Colab: Files).", kit=name),
        kit=name,
        id=assignment.id,
    )
    solutions = _solutions(assignment) if solved else {}
    closing = tr(
        "## Before you hand in\n\nSave this notebook, then run the cell below. It reads the saved "
        "file as grading will, so it shows what a later cell has changed in your functions."
    )
    cells = [
        *_markdown(title),
        v4.new_code_cell(set_up),
        v4.new_code_cell(f"{IMPORTS}\n\n{solutions.get('', '')}".strip()),
        *_cells(assignment, heading + body, solutions),
        *_markdown(closing),
        v4.new_code_cell(f'selfcheck.saved_file("{assignment.id}.ipynb")'),
    ]
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
    return f"{nbformat.writes(v4.new_notebook(cells=cells, metadata={'kernelspec': KERNEL}))}\n"


def kit_name(assignment: Assignment, solved: bool) -> str:
    return assignment.id + "-solved" * solved


def stub(assignment: Assignment, task: str) -> str:
    """The arguments that checks pass, and the first paragraph of the reference's docstring."""
    parameters = inspect.signature(_function(assignment, task)).parameters.values()
    names = ", ".join(p.name for p in parameters if p.default is p.empty)
    text = textwrap.fill(f'"""{tr(summary(assignment, task))}', 93, break_on_hyphens=False)
    body = text + ('\n"""' if "\n" in text else '"""') + "\nraise NotImplementedError"
    return f"def {task}({names}):\n{textwrap.indent(body, '    ')}"


def summary(assignment: Assignment, task: str) -> str:
    return " ".join((_function(assignment, task).__doc__ or "").split("\n\n")[0].split())


def _function(assignment: Assignment, task: str) -> Any:
    if not hasattr(reference := assignment.reference(), task):
        raise UsageError(f"{assignment.reference_file} does not define {task}.")
    return getattr(reference, task)


def _text(assignment: Assignment, language: Language) -> str:
    if not (path := assignment.statement_file(language)).is_file():
        raise UsageError(f"There is no {path}: write it, or choose another language with --lang.")
    text = path.read_text("utf-8-sig")
    answered = [part["task"] for part in PARTS.finditer(text) if part["task"]]
    for task in (*assignment.task_ids, *answered):
        if answered.count(task) != assignment.task_ids.count(task):
            raise UsageError(f"{path} needs one `<!-- answer: TASK -->` for each task: see {task}.")
    return text


def _cells(assignment: Assignment, text: str, solutions: dict[str, str]) -> Iterator[Any]:
    position, answered = 0, set[str]()
    for part in PARTS.finditer(text):
        yield from _markdown(text[position : part.start()])
        position = part.end()
        if task := part["task"]:
            # A solution may call one that the statement asks for later.
            needed = [name for name in assignment.prerequisites(task) if name not in answered]
            solution = "\n\n\n".join(solutions[name] for name in [*needed, task] if solutions)
            answered.add(task)
            yield v4.new_code_cell(solution or stub(assignment, task))
            yield v4.new_code_cell(f'selfcheck("{task}")')
        elif part["room"] == "write":
            yield from _markdown(tr("*Write your answer here.*"))
        elif part["room"]:
            yield v4.new_code_cell(f"# {tr('Your experiment')}")
        else:  # it may call a function that is not written yet, which must not stop "Run all"
            metadata = {"tags": ["raises-exception"]} if answered and not solutions else {}
            yield v4.new_code_cell(part["code"], metadata=metadata)
    yield from _markdown(text[position:])


def _markdown(text: str) -> list[Any]:
    return [v4.new_markdown_cell(text.strip())] if text.strip() else []


def _solutions(assignment: Assignment) -> dict[str, str]:
    """The source of each task, and under "" that of the reference's imports and helpers."""
    source = assignment.reference_file.read_text("utf-8-sig")
    lines, solutions = source.split("\n"), {"": ""}
    for node in ast.parse(source).body:
        first = min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
        text = "\n".join(lines[first - 1 : node.end_lineno])
        if isinstance(node, ast.FunctionDef) and node.name in assignment.task_ids:
            solutions[node.name] = text
        elif not isinstance(node, ast.Expr) and text not in IMPORTS:
            solutions[""] += f"\n\n{text}\n" if "\n" in text else f"{text}\n"
    return solutions
