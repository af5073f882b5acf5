"""What holds for each assignment. The solved kit differs from the handout by its notebook alone."""

import ast
import gzip
import json
import re
import shutil
import subprocess
from collections import Counter

import nbformat
import pytest
from nbconvert.preprocessors import ExecutePreprocessor

from grader.core.checks.short_answers import key
from grader.core.checks.suite import load_suites
from grader.core.course import Course
from grader.core.language import LANGUAGES
from grader.core.loading.work import Work
from grader.features.authoring import templates
from grader.features.authoring.kit.extracting import PRIVATE
from grader.features.authoring.templates import PARTS
from grader.features.authoring.translations import catalogues

COURSE = Course()
pytestmark = pytest.mark.parametrize("assignment", COURSE.assignments(), ids=lambda a: a.id)


def private_functions():
    patterns = ["reference/*.py", *(f"exercises/*/*{name}.py" for name in PRIVATE)]
    for path in (path for pattern in patterns for path in COURSE.root.glob(pattern)):
        yield from functions(path.read_text("utf-8"))


def functions(source):
    return [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.FunctionDef)]


def body(function):
    return "\n".join(map(ast.unparse, function.body[bool(ast.get_docstring(function)) :]))


def test_it_holds_no_private_code(assignment, kit):
    folder = kit(assignment.id, "fr", solved=True)
    files = [path for path in folder.rglob("*") if path.is_file() and path.suffix != ".ipynb"]
    assert not [f for f in files if re.search("reference|hidden|mistakes|alternatives", f.name)]
    shipped = [f for p in files if p.suffix == ".py" for f in functions(p.read_text("utf-8"))]
    # A hidden check may have the very body of a public one: there, only its cases are secret.
    secrets = {body(f) for f in private_functions() if not f.name.startswith("test_")}
    assert not [f.name for f in shipped if body(f) in secrets]

    everything = b"".join(
        gzip.decompress(f.read_bytes()) if f.suffix == ".gz" else f.read_bytes() for f in files
    )
    for language in LANGUAGES:
        models = assignment.answers_file(language).read_bytes().splitlines()
        assert not [line for line in models if len(line) > 90 and line in everything]
    public, every = (
        {text for s in suites.values() for c in s.checks for text in (c.test.__name__, c.title)}
        for suites in (load_suites(assignment, hidden=hidden) for hidden in (False, True))
    )
    assert all(text.encode() in everything for text in public)
    every -= {key.__name__, key.__doc__}  # the engine's own check, which holds no key itself
    hidden = [text for text in every if not any(text in known for known in public)]
    assert hidden
    assert not [text for text in hidden if text.encode() in everything]
    assert not re.search(rb"(from|import) reference|reference\.t[dp]", everything)


def test_the_solved_notebook_runs_and_passes_its_checks(assignment, kit, kernel, grader, tmp_path):
    """Nothing else runs a statement's experiments, or a kit's frozen checks on right answers."""
    folder = shutil.copytree(kit(assignment.id, "fr", solved=True), tmp_path / "élève")
    notebook = nbformat.read(path := folder / f"{assignment.id}.ipynb", 4)
    notebook.cells.pop()  # it checks the file, which test_as_a_student.py tries
    ExecutePreprocessor(kernel_name=kernel).preprocess(notebook, {"metadata": {"path": folder}})
    checks = [cell for cell in notebook.cells if cell.source.startswith("selfcheck(")]
    shown = [cell.outputs[0].data["text/plain"] for cell in checks]
    assert sorted(text.split()[:2] for text in shown) == sorted(
        ["?" if task.has_a_key else "✓", task.id] for task in assignment.tasks
    ), shown

    if assignment.id == "tp1":  # for the others, the next test and `grader audit` are enough
        nbformat.write(notebook, path)
        done = grader(
            "grade", "tp1", folder, "--single", "--json", "--allow-unconfined", course=None
        )
        (row,) = json.loads(done.stdout)["submissions"]
        assert (row["score"], row["flags"]) == (assignment.automatic_points, [])


def test_grading_the_solved_notebook_would_run_the_solutions_alone(assignment):
    """No cell of the statement replaces or changes what an answer uses."""
    solved = templates.notebook(assignment, "fr", solved=True)
    work = Work.of(assignment, {"solved.ipynb": solved.encode()})
    parts = PARTS.finditer(assignment.statement_file("fr").read_text("utf-8"))
    given = {ast.dump(node) for part in parts for node in ast.parse(part["code"] or "").body}
    assert given
    for task in (task.id for task in assignment.tasks if task.is_a_function):
        run = ast.parse(work.source(task)).body
        assert task in [getattr(node, "name", None) for node in run]
        assert not [ast.unparse(node) for node in run if ast.dump(node) in given], task


def test_hints_work_from_frozen_outputs_in_french(assignment, kit, new_environment, tmp_path):
    work = assignment.root / "samples" / assignment.id / "sample-partly-right.py"
    command = [new_environment(tmp_path), "-m", "grader", "check", assignment.id, work, "--json"]
    code = kit(assignment.id, "fr", solved=True) / "tp_grader_kit"
    (row,) = json.loads(subprocess.run(command, cwd=code, capture_output=True).stdout)[
        "submissions"
    ]
    assert any(task["hint"] for task in row["tasks"])
    said = [text for task in row["tasks"] for text in (task["hint"], *task["notes"])]
    said += [
        c[part] for task in row["tasks"] for c in task["checks"] for part in ("title", "message")
    ]
    assert not [text for text in said if re.search(r"\b([Tt]he|is|with|your|expected)\b", text)]


def test_everything_is_translated(assignment):
    (catalogue,) = catalogues([assignment], with_engine=False)
    assert list(catalogue.faults()) == []
    english, french = (
        [part["task"] or part["room"] or "code" for part in PARTS.finditer(path.read_text("utf-8"))]
        for path in map(assignment.statement_file, LANGUAGES)
    )
    assert english == french


def test_no_message_escapes_translation(assignment):
    def messages(node):
        match node:
            case ast.Assert(msg=ast.expr() as message):
                return [message]
            case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name), args=args):
                return args if name in ("AssertionError", "award", "note", "assert_close") else []
        return []

    for path in assignment.folder.glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            for message in messages(node):
                parts = message.values if isinstance(message, ast.JoinedStr) else [message]
                text = " ".join(str(part.value) for part in parts if isinstance(part, ast.Constant))
                assert not re.search(r"\b[A-Za-z]{3,} [a-z]{2,}\b", text), f"{path}:{node.lineno}"


@pytest.mark.parametrize("language", LANGUAGES)
def test_hints_point_to_errata_that_exist(assignment, language):
    errata = assignment.errata_file(language).read_text("utf-8")
    headings = Counter(re.findall(r"^## (\S+)", errata, re.MULTILINE))
    suites = load_suites(assignment, hidden=True).values()
    cited = {mistake.erratum for suite in suites for mistake in suite.mistakes if mistake.erratum}
    assert cited
    assert {erratum: headings[erratum] for erratum in cited} == dict.fromkeys(cited, 1)
