"""Ways in which lecturers write tests. Each passes on the solution, and fails on the wrong answer."""

import json
from contextlib import closing

import pytest

from grader.core.grading.run import Run
from grader.core.grading.submission import grade_contents
from grader.core.intake import Contents, Submission
from grader.core.opening import open_assignment

pytestmark = pytest.mark.process

GIVEN = "from unittest.mock import MagicMock, patch\nimport matplotlib as mpl\nimport matplotlib.pyplot as plt"
VECTOR = """
class Vec:
    def __init__(self, x): self.x = x
    def __add__(self, other): return Vec(self.x + other.x)
    def __eq__(self, other): return self.x == other.x
"""
IDIOMS = {  # the solution, the check, and an edit that spoils the solution
    "nose": ("from nose.tools import ok_\ndef a(): return ok_(1) or 2", "from nose.tools import assert_equal\nassert_equal(a(), 2)", ("2", "3")),
    "defined": ("b = 1", "assert 'b' in globals()", ("b", "bb")),
    "lazy": ("def c(xs): return sum(xs)", "assert c(x for x in [1, 2]) == 3", ("sum", "max")),
    "generator": ("def d(): yield 1", "assert next(d()) == 1", ("1", "2")),
    "typed_in": ("def e(): return int(input())", "with patch('builtins.input', return_value='4'):\n    assert e() == 4", ("int", "str")),
    "deleted": ("def f(): return 1\ndef g(): return f()", "import pytest\nkept = f\ndel f\nwith pytest.raises(NameError): g()\nf = kept", ("return f()", "return 1")),
    "spied": ("def h(): return 1\ndef i(): return h()", "with patch('__main__.h', wraps=h) as spy:\n    assert i() == 1\nassert spy.called", ("return h()", "return 1")),
    "global_set": ("RATE = 2\ndef j(x): return RATE * x", "RATE = 10\nassert j(2) == 20", ("RATE *", "2 *")),
    "global_read": ("seen = [0]\ndef k(x): seen.append(x)", "seen.clear()\nk(1)\nassert seen == [1]", ("(x)\n", "(0)\n")),
    "callback": ("def m(f): f(5)", "m(mock := MagicMock())\nmock.assert_called_with(5)", ("5", "6")),
    "in_place": ("def n(xs): return xs", "xs = [1]\nassert n(xs) is xs", ("n xs", "n xs[:]")),
    "files": ("def o(a, b): open(b, 'w').write(open(a).read().upper())", "open('a.txt', 'w').write('x')\no('a.txt', 'b.txt')\nassert open('b.txt').read() == 'X'", ("upper", "lower")),
    "own_error": ("class Late(ValueError): pass\ndef p(): raise Late", "import pytest\nwith pytest.raises(Late): p()", ("raise Late", "raise ValueError")),
    "operators": (VECTOR, "assert Vec(1) + Vec(2) == Vec(3)", ("+ other.x)\n    def __eq__(self, other): return self.x == other.x", ")\n    def __eq__(self, other): return True")),
    "axes": ("def q():\n    plt.xlabel('t')\n    return plt.gca()", "assert isinstance(q(), mpl.axes.Axes) and q().get_xlabel() == 't'", ("'t'", "'u'")),
    "fitted": ("def s(m): m.fit([[0], [1]], [0, 2])", "from sklearn.linear_model import LinearRegression\ns(model := LinearRegression())\ncompare(model.coef_)", ("0, 2", "0, 3")),
    "advancing": ("def t(g): return g.random()", "import numpy as np\ng = np.random.default_rng(1)\nassert t(g) != t(g)", ("g.random()", "0.5")),
    "large": ("import numpy as np\nu = np.zeros((2000, 2000))", "assert u.shape == (2000, 2000) and u[3].sum() == 0", ("zeros", "ones")),
    "grouped": ("import pandas as pd\nv = pd.Series([1, 2]).groupby([0, 0])", "assert v.sum()[0] == 3", ("1, 2", "1, 3")),
    "seeded": ("import random\ndef r(): return random.random()", "random.seed(3)\ncompare(r())", ("random()", "gauss(0, 1)")),
}  # fmt: skip


@pytest.fixture(scope="module")
def scores(tmp_path_factory):
    cells = [GIVEN]
    for name, (solution, check, _) in IDIOMS.items():
        cells += [f"### BEGIN SOLUTION\n{solution}\n### END SOLUTION", f"### CHECK {name}\n{check}"]
    cells += [
        "box = [] # SOLUTION",
        "### CHECK one\nbox.append(1)",
        "### CHECK two\nassert box == [1]",
    ]
    (path := tmp_path_factory.mktemp("idioms") / "lab.py").write_text("\n# %%\n".join(["", *cells]))
    lab = open_assignment(None, str(path))
    run = Run(lab, lab.task_ids, allow_unconfined=True).loaded()

    def scores(cells, tasks):
        notebook = json.dumps({"cells": [{"cell_type": "code"} | cell for cell in cells]})
        contents = Contents({"work.ipynb": notebook.encode()}, [])
        row = grade_contents(Submission("s", None, (), ()), contents, run, sandbox, tasks)
        return [(task.score, [check.message for check in task.checks]) for task in row.tasks]

    with closing(run.sandbox()) as sandbox:
        yield scores


@pytest.mark.parametrize("name", IDIOMS)
def test_it_tells_right_from_wrong(scores, name):
    solution, _, edit = IDIOMS[name]
    right, wrong = (
        scores([{"source": f"{GIVEN}\nbox = []"}, {"source": code}], [name])[0]
        for code in (solution, f"{solution}\n".replace(*edit))
    )
    assert (right, wrong[0]) == ((1, [""]), 0)


def test_a_students_copy_of_a_test_cell_does_not_count_twice(scores):
    test = {"source": "box.append(1)", "metadata": {"nbgrader": {"grade": True, "grade_id": "one"}}}
    assert scores([{"source": "box = []"}, test], ["two"]) == [(1, [""])]
