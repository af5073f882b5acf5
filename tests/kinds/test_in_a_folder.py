"""An assignment's folder may hold tasks with no shape, beside those that have one."""

import json

import pytest

FILES = {
    "exercises/data/trees.csv": "species,kg\noak,1\nelm,3\n",
    "reference/lab.py": '''
import pandas as pd

trees = pd.read_csv("trees.csv")


def weight(table):
    """Return the total."""
    return table["kg"].sum()


def heavier(table, than=0):
    return table[table.kg > than]


total = weight(trees)
double = 2 * total


class Scale:
    def __init__(self, factor):
        self.factor = factor

    def apply(self, x):
        return self.factor * x
''',
    "exercises/lab/assignment.toml": """
title = "Trees"
data = ["trees.csv"]
tasks = [
  { id = "weight", question = "1", points = 1 },
  { id = "heavier", question = "2", points = 1, kind = "function" },
  { id = "double", question = "3", points = 1, kind = "variable", prerequisites = ["weight"] },
  { id = "Scale", question = "4", points = 1, kind = "class" },
]
""",
    "exercises/lab/statement.en.md": "# Trees\n\n## 1\n\n"
    + "".join(f"<!-- answer: {task} -->\n\n" for task in ("weight", "heavier", "double", "Scale")),
    "exercises/lab/shapes.py": "from grader.checks import Array\n"
    "SHAPES = {'weight': lambda table: Array()}",
    "exercises/lab/public.py": """
import pandas as pd
from grader.checks import assert_close, assert_equal, cases, check, compare

TABLE = pd.DataFrame({"species": ["a", "b"], "kg": [2.0, 5.0]})

@check("weight")
@cases(first=[(TABLE,)])
def test_weight(student, table, expected):
    assert_close(student.weight(table), expected)

@check("heavier")
@cases(first=[(TABLE, 2)])
def test_heavier(student, table, than, expected):
    assert_equal(student.heavier(table, than=than), expected)

@check("Scale")
def test_scale(student):
    compare(student.Scale(factor=2).apply(4))
""",
    "exercises/lab/hidden.py": """
from grader.checks import assert_equal, check

@check("double")
def test_double(student, expected):
    assert_equal(student.double, expected)
""",
    "exercises/lab/mistakes.py": """
from grader.checks import mistake

@mistake("heavier", "You keep the bound itself.")
def inclusive(table, than=0):
    return table[table.kg >= than]

@mistake("double", "You forget to double it.")
def single():
    return 4
""",
    "exercises/lab/alternatives.py": "def heavier_by_query(table, than=0):\n"
    "    return table.query(f'kg > {than}')",
}


@pytest.fixture
def run(grader, tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)

    def run(*args):
        done = grader(*args, course=tmp_path)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


def test_the_audit_holds(run):
    assert "holds on one seed, with 5 right answers" in run("audit", "lab", "--seeds", 1)


def test_the_solved_kit_and_a_wrong_answer_are_graded(run, tmp_path):
    run("kit", "lab", "--solved")
    stubs = (tmp_path / "kits/lab-solved/lab.py").read_text()
    for stub in ("def heavier(table, than=0):", "double = ...", "    def apply(self, x):"):
        assert stub in stubs
    wrong = FILES["reference/lab.py"].replace("> than", ">= than").replace(".sum()", ".max()")
    (tmp_path / "wrong.py").write_text(wrong)
    said = run(
        "grade", "lab", "kits/lab-solved/lab.ipynb", "wrong.py", "--json", "--allow-unconfined"
    )
    solved, spoilt = json.loads(said)["submissions"]
    assert [task["score"] for task in solved["tasks"]] == [1, 1, 1, 1]
    assert [task["score"] for task in spoilt["tasks"]] == [0, 0, 1, 1]  # by follow-through
    assert spoilt["tasks"][1]["hint"] == "You keep the bound itself."


def test_pytest_tries_the_reference(run, pytester, tmp_path):
    pytester.runpytest_subprocess(tmp_path / "exercises/lab").assert_outcomes(passed=4)
