"""The author's checks and mistakes, as the modules of an assignment's folder."""

import ast
import re
from pathlib import Path

from grader.core.language import later
from grader.core.one_file import needs
from grader.core.one_file.scopes import strings_in
from grader.core.one_file.tasks import Lab, Written

TITLE = later("The answer is right.")
IMPORTS = """\
from grader.core.checks.cells import run_cell
from grader.core.checks.declaring import cell_check, cell_mistake
"""
CHECK = """
@cell_check({task!r}, {weight!r}, {origin!r})
def test_{task}_{number}(student, seed):
    {title!r}
    run_cell({code!r}, seed, **{options!r})
"""
MISTAKE = """
@cell_mistake({mistake.id!r}, {mistake.text!r}, {code!r})
def mistake_{number}(): ...
"""
PLAIN_FILE = re.compile(r"\w[\w .-]{0,60}\.(txt|csv|tsv|json|md|dat|log|png|svg|pdf|html|xml)")
RUNS_A_FILE = re.compile(r"pickle|joblib|torch|dill|shelve|yaml|runpy|subprocess|\b(eval|exec)\(")


def modules(lab: Lab, notebook: Path, data: set[str]) -> dict[str, str]:
    texts = dict.fromkeys(["public.py", "hidden.py", "mistakes.py"], IMPORTS)
    for task in (task for task in lab.tasks if not task.has_a_key):
        for number, check in enumerate(lab.checks[task.id], start=1):
            module = "hidden.py" if check.is_hidden else "public.py"
            texts[module] += _check(task.id, number, check, notebook, data)
    for number, (mistake, code) in enumerate(lab.mistakes(), start=1):
        texts["mistakes.py"] += MISTAKE.format(mistake=mistake, code=code, number=number)
    return texts


def _check(task: str, number: int, check: Written, notebook: Path, data: set[str]) -> str:
    scope, code = check.scope, "\n".join(ast.unparse(s.node) for s in check.block.statements)
    imports = (f"__import__({name!r})" for name in scope.modules)
    set_up = "\n".join([*imports, *(ast.unparse(s.node) for s in scope.ours)])
    # No file of a student's may reach code that could run it.
    texts = set() if RUNS_A_FILE.search(set_up + code) else strings_in(check.statements) - data
    options = {
        "set_up": set_up,
        "theirs": sorted(scope.theirs),
        "changing": sorted(scope.changing),
        "files": sorted(needs.files_named(check.statements, notebook) & data),
        "shared": sorted(filter(PLAIN_FILE.fullmatch, texts)),
    }
    facts = {"weight": check.options.points, "origin": check.block.line.cell, "code": code}
    title = check.options.text or TITLE
    return CHECK.format(task=task, number=number, title=title, options=options, **facts)
