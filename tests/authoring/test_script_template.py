"""Those who work in a script get what the notebook's cells give."""

import ast
import runpy
import shutil

import pytest

from grader.core.course import Course
from grader.core.language import LANGUAGES
from grader.core.loading.work import Work
from grader.features.authoring.templates import PARTS, script

COURSE = Course()
STATEMENT = """
```python
rng = np.random.default_rng(0)
scale, unused = 3, 0
scratch = 1

def helper(n):
    return scale * n
```
Draw with `rng`.
```python
%matplotlib inline
```
```python
answer = double(helper(1))
_, axes = plt.subplots()
points = helper(2)
```
```python
axes.plot(points, answer)
```
"""


def run(text, folder, monkeypatch):
    monkeypatch.chdir(folder)
    (folder / "template.py").write_text(text, "utf-8")
    return runpy.run_path("template.py")


@pytest.mark.course
@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("assignment", COURSE.assignments(), ids=lambda a: a.id)
def test_it_runs_has_the_helpers_and_answers_nothing(assignment, language, tmp_path, monkeypatch):
    text, statement = script(assignment, language), assignment.statement_file(language)
    cells = "\n".join(p["code"] or "" for p in PARTS.finditer(statement.read_text("utf-8")))
    helpers = {node.name for node in ast.parse(cells).body if isinstance(node, ast.FunctionDef)}
    assert helpers <= set(run(text, tmp_path, monkeypatch))
    assert not Work({"template.py": text.encode()}, assignment.task_ids).answers_a_task


@pytest.mark.course
def test_the_helpers_work_beside_the_kits_data(tmp_path, monkeypatch):
    td5 = COURSE.assignment("td5")
    shutil.copy(td5.data_folder / "mnist.npz", tmp_path)
    X, y = run(script(td5), tmp_path, monkeypatch)["digit_data"](4, 9)
    assert (len(X), set(y)) == (784, {-1, 1})


def test_experiments_are_left_out(toy, tmp_path, monkeypatch):
    root = shutil.copytree(toy.root, tmp_path / "course")
    with (root / "exercises/toy/statement.en.md").open("a") as statement:
        statement.write(STATEMENT)
    names = run(script(Course(root).assignment("toy")), tmp_path, monkeypatch)
    assert (names["points"], names["helper"](1), names["rng"].integers(100)) == (6, 3, 85)
    assert not {"answer", "axes", "scratch"} & set(names)
