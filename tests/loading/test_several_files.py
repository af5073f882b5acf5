import pytest

from grader.features.authoring.templates import notebook, script

RIGHT, WRONG = "def double(x): return 2 * x\n", "def double(x): return 3 * x\n"
QUADRUPLE = "def quadruple(x): return 4 * x\n"
HELPER = "def two(): return 2\nwhile True: pass\n"


@pytest.mark.parametrize(
    ("imports", "two", "helper"),
    [
        ("import utils", "utils.two", "utils.py"),
        ("from utils import two as deux", "deux", "utils.py"),
        ("from utils import *", "two", "utils.py"),
        ("%run utils.ipynb", "two", "utils.ipynb"),
        ("import lib.utils as u", "u.two", "lib/utils.py"),
        ("from lib import utils", "utils.two", "lib/utils.py"),
        ("from lib import two", "two", "lib/__init__.py"),
        ("import sys; sys.path.append('src')\nimport utils", "utils.two", "src/utils.py"),
        ("import importlib, utils\nimportlib.reload(utils)", "utils.two", "utils.py"),
        ("import importlib, utils\nutils = importlib.reload(utils)", "utils.two", "utils.py"),
    ],
)
def test_a_module_of_the_students_own(mark, said, imports, two, helper):
    files = {"tp.ipynb": [imports, f"def double(x): return {two}() * x"]}
    task = mark(files | {helper: [HELPER] if helper.endswith("ipynb") else HELPER})
    assert task.status == "passed", said(task)


def test_work_split_over_files(grade):
    row = grade({"partie 1.py": RIGHT, "b/partie2.ipynb": [QUADRUPLE]}, ["double", "quadruple"])
    assert [(task.score, task.file) for task in row.tasks] == [
        (1, "partie 1.py"),
        (1, "b/partie2.ipynb"),
    ]
    assert row.flags == ()


def test_a_task_imported_from_another_file_is_one_answer(grade):
    row = grade({"tp.ipynb": ["from mine import double"], "mine.py": RIGHT}, ["double"])
    assert (row.score, row.flags) == (1, ())


def test_a_data_file_is_found_beside_the_code(mark):
    source = "TWO = int(open('two.txt').read())\ndef double(x): return TWO * x"
    assert mark({"a/tp.py": source, "a/two.txt": "2"}).status == "passed"


def test_an_untouched_template_is_no_rival(grade, toy):
    templates = {"toy.py": script(toy), "toy.ipynb": notebook(toy)}
    row = grade(templates | {"a.py": RIGHT})
    assert (row.score, row.flags, row.tasks[0].file) == (1, (), "a.py")


@pytest.mark.parametrize(
    ("winner", "loser", "extra"),
    [("a.py", "b.ipynb", QUADRUPLE), ("a.ipynb", "b.py", ""), ("v10.py", "v9.py", "")],
)
def test_two_candidates_follow_the_rule_and_are_flagged(grade, winner, loser, extra):
    row = grade({winner: [RIGHT + extra], loser: [WRONG]}, ["double"])
    assert row.score == 1
    assert row.flags == (f"Two files answer double: {winner} counted, and {loser} did not.",)


def test_an_export_of_the_notebook_is_no_rival(grade):
    assert grade({"tp.ipynb": [RIGHT], "tp.py": f"# In[1]:\n{RIGHT}"}, ["double"]).flags == ()


@pytest.mark.parametrize(
    ("files", "flag"),
    [
        ({"double.m": "function y = double(x)"}, "Matlab"),
        ({"report.pdf": "%PDF"}, "no code"),
        ({"link.txt": "https://example.org/notebook"}, "no code"),
    ],
)
def test_work_for_a_human_is_flagged_and_is_no_zero(grade, files, flag):
    row = grade(files)
    assert (row.status, row.score, row.files) == ("empty", None, tuple(files))
    assert flag in row.flags[0]


def test_a_damaged_file_beside_the_work_is_flagged(grade):
    row = grade({"old.ipynb": "{", "tp.py": RIGHT})
    assert row.score == 1
    assert "old.ipynb is not a readable notebook" in row.flags[0]
