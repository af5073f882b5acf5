"""The student's script, notebook and statement, made from the statement and the reference."""

import ast
import inspect
import re
import textwrap
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any

import nbformat
from nbformat import v4

from grader.core.course import Assignment
from grader.core.errors import UsageError
from grader.core.language import LANGUAGES, Language, speaking, tr
from grader.core.loading.stubs import stub_of, summary_of
from grader.core.loading.work import Work
from grader.features.authoring import handouts
from grader.features.authoring.given import given_code
from grader.features.authoring.solutions import IMPORTS, solutions_of

PARTS = re.compile(
    r"^<!-- (?:answer: (?P<task>\w+)|(?P<room>write|experiment)(?:: (?P<items>[^\n]+?))?) -->$"
    r"|^```python\n(?P<code>.*?)\n```$",
    re.MULTILINE | re.DOTALL,
)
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
    if assignment.source:
        path = assignment.source.parent / "student_template" / assignment.id
        return {
            path.with_suffix(".py"): script(assignment),
            path.with_suffix(".ipynb"): notebook(assignment),
        }
    for language in (lang for lang in LANGUAGES if assignment.statement_file(lang).is_file()):
        folder = assignment.root / "student_template" / ("" if language == "en" else language)
        with speaking(language, assignment.folder):
            files[folder / f"{assignment.id}.py"] = script(assignment, language)
            files[folder / f"{assignment.id}.ipynb"] = notebook(assignment, language)
    return files


def script(assignment: Assignment, language: Language = "en") -> str:
    if assignment.handout_file().is_file():
        return handouts.script(assignment)
    advice = tr(
        "The statement is in {id}.ipynb. Write each function in place of its `raise "
        "NotImplementedError`, and keep its name. To check your work: grader check {id} {id}.py",
        assignment.id,
    )
    header = f'"""{assignment.id}: {tr(assignment.title)}\n\n{textwrap.fill(advice, 96)}\n"""'
    stubs = [f"# {task.question}\n{stub(assignment, task.id)}" for task in assignment.tasks]
    given = list(_given(assignment, language))
    imports = "from pathlib import Path\n\n" * any("Path(" in code for code in given) + IMPORTS
    top = f"{header}\n\n{imports}"
    if given:
        top += f"\n\n# {tr('What the statement gives you. Its experiments are left out.')}"
    return "\n\n\n".join([top, *given, *stubs]) + "\n"


def statement(
    assignment: Assignment, language: Language, block: Callable[[str], str] | None = None
) -> str:
    """To read on its own, with each function's stub, or its `block`, in its place."""
    if assignment.handout_file().is_file():
        return handouts.statement(assignment)

    def shown(part: re.Match[str]) -> str:
        if part["task"]:
            task = part["task"]
            return block(task) if block else f"```python\n{stub(assignment, task)}\n```"
        return "" if part["room"] else part[0]

    return re.sub(r"\n{4,}", "\n\n", PARTS.sub(shown, _text(assignment, language)))


def notebook(assignment: Assignment, language: Language = "en", *, solved: bool = False) -> str:
    cells = notebook_cells(assignment, language, solved=solved)
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
        cell.metadata = {key: value for key, value in cell.metadata.items() if key == "tags"}
    return f"{nbformat.writes(v4.new_notebook(cells=cells, metadata={'kernelspec': KERNEL}))}\n"


def notebook_cells(assignment: Assignment, language: Language, *, solved: bool) -> list[Any]:
    """Where students answer, the metadata name the `task`, or the items of the `rubric`."""
    is_written = assignment.handout_file().is_file()
    title, body = (
        handouts.cells(assignment, solved)
        if is_written
        else _of_statement(assignment, language, solved)
    )
    name = kit_name(assignment, solved)
    set_up = SET_UP.format(
        comment=tr("Run this cell first. It is safe to run it again."),
        advice=tr("Put {kit}.zip beside the notebook (Colab: Files).", name),
        kit=name,
        id=assignment.id,
    )
    closing = tr(
        "## Before you hand in\n\nSave this notebook, then run the cell below. It reads the saved "
        "file as grading will, so it shows what a later cell has changed in your functions."
    )
    return [
        *title,
        v4.new_code_cell(set_up),
        *body,
        *_markdown(closing),
        v4.new_code_cell(f'selfcheck.saved_file("{assignment.id}.ipynb")'),
    ]


def kit_name(assignment: Assignment, solved: bool) -> str:
    return assignment.id + "-solved" * solved


def stub(assignment: Assignment, task: str) -> str:
    """The arguments that checks pass, and the first paragraph of the reference's docstring."""
    if (declared := assignment.task(task)).is_exact:
        nodes = {name: _definition(assignment, name) for name in declared.answer_names}
        return "\n\n\n".join(
            stub_of(node, tr) if node else f"{name} = ..." for name, node in nodes.items()
        )
    names = ", ".join(name for name, is_due in _parameters(assignment, task).items() if is_due)
    text = textwrap.fill(f'"""{tr(summary(assignment, task))}', 93, break_on_hyphens=False)
    body = text + ('\n"""' if "\n" in text else '"""') + "\nraise NotImplementedError"
    return f"def {task}({names}):\n{textwrap.indent(body, '    ')}"


def summary(assignment: Assignment, task: str) -> str:
    if assignment.task(task).is_exact:
        return summary_of(node) if (node := _definition(assignment, task)) else ""
    node = _plain_function(assignment, task)
    text = ast.get_docstring(node, clean=False) if node else assignment.solution(task).__doc__
    return " ".join((text or "").split("\n\n")[0].split())


def _parameters(assignment: Assignment, task: str) -> dict[str, bool]:
    """Each with whether it has no default."""
    if node := _plain_function(assignment, task):
        names = [argument.arg for argument in node.args.args]
        return {name: i < len(names) - len(node.args.defaults) for i, name in enumerate(names)}
    parameters = inspect.signature(assignment.solution(task)).parameters
    return {name: each.default is each.empty for name, each in parameters.items()}


def _plain_function(assignment: Assignment, task: str) -> ast.FunctionDef | None:
    """One whose text says it all: importing the reference may take seconds."""
    match node := _definition(assignment, task):
        case ast.FunctionDef(
            decorator_list=[],
            args=ast.arguments(posonlyargs=[], vararg=None, kwonlyargs=[], kwarg=None),
        ):
            return node
    return None


def _definition(assignment: Assignment, name: str) -> ast.FunctionDef | ast.ClassDef | None:
    node = _reference(assignment, assignment.reference_file.read_bytes()).definition(name)
    return node if isinstance(node, ast.FunctionDef | ast.ClassDef) else None


@lru_cache(1)
def _reference(assignment: Assignment, version: bytes) -> Work:
    return Work.of_reference(assignment)


def _text(assignment: Assignment, language: Language) -> str:
    if not (path := assignment.statement_file(language)).is_file():
        raise UsageError(
            "There is no {path}: write it, or choose another language with --lang.", path
        )
    text = path.read_text("utf-8-sig")
    answered = [part["task"] for part in PARTS.finditer(text) if part["task"]]
    for task in (*assignment.task_ids, *answered):
        if answered.count(task) != assignment.task_ids.count(task):
            raise UsageError(
                "{path} needs one `<!-- answer: TASK -->` for each task: see {task}.", path, task
            )
    known = [item.id for item in assignment.rubric]
    for item in (item for part in PARTS.finditer(text) for item in _items(part)):
        if item not in known:
            raise UsageError("{path} names {item!r}, which is not in the rubric.", path, item)
    return text


def _items(part: re.Match[str]) -> list[str]:
    return (part["items"] or "").replace(",", " ").split()


def _of_statement(
    assignment: Assignment, language: Language, solved: bool
) -> tuple[list[Any], list[Any]]:
    """The cells above the one that sets up the checks, and those below it."""
    title, heading, body = _text(assignment, language).partition("\n## ")
    if PARTS.search(title):  # there is no introduction
        title, heading, body = "", "", title + heading + body
    solutions = solutions_of(assignment) if solved else {}
    imports = v4.new_code_cell(f"{IMPORTS}\n\n{solutions.get('', '')}".strip())
    return _markdown(title), [imports, *_cells(assignment, heading + body, solutions)]


def _given(assignment: Assignment, language: Language) -> Iterator[str]:
    """The helpers and data of the statement's cells, in blocks that run before any answer does."""
    text = _text(assignment, language)
    cells = [part["code"] for part in PARTS.finditer(text) if part["code"]]
    cited = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`]+)`", PARTS.sub("", text)))))
    for task in assignment.tasks:  # `X` in the text is an argument, not a cell's variable
        cited -= set() if task.is_exact else _parameters(assignment, task.id).keys()
    given = given_code(assignment, cells, cited)
    for (_, files), block in groupby(given, lambda g: (g[0].is_definition and g[0], g[1])):
        code = "\n".join(statement.text for statement, _ in block)
        found = " and ".join(f'Path("{name}").exists()' for name in files)
        yield f"if {found}:\n{textwrap.indent(code, '    ')}" if files else code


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
            yield v4.new_code_cell(solution or stub(assignment, task), metadata={"task": task})
            yield v4.new_code_cell(f'selfcheck("{task}")')
        elif part["room"] == "write":
            room = tr("*Write your answer here.*")
            yield v4.new_markdown_cell(room, metadata={"rubric": _items(part)})
        elif part["room"]:
            yield v4.new_code_cell(f"# {tr('Your experiment')}", metadata={"rubric": _items(part)})
        else:  # it may call a function that is not written yet, which must not stop "Run all"
            metadata = {"tags": ["raises-exception"]} if answered and not solutions else {}
            yield v4.new_code_cell(part["code"], metadata=metadata)
    yield from _markdown(text[position:])


def _markdown(text: str) -> list[Any]:
    return [v4.new_markdown_cell(text.strip())] if text.strip() else []
