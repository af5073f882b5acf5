"""The same function gets the same mark, whatever lies around it."""

import json

import pytest

DOUBLE = "def double(x):\n    return 2 * np.asarray(x)\n"
NUMPY = "import numpy as np\n"
SLOW = "__import__('time').sleep(600)"

SURROUNDINGS = {
    "magics": "%matplotlib inline\n%load_ext autoreload\n!pip install cvxpy\nfiles = !ls\nnp.dot?",
    "another language": "%%bash\nls -l | wc",
    "colab": "from google.colab import drive\ndrive.mount('/content/drive')",
    "missing imports": "import cvxpy as cp, seaborn\nfrom tqdm import *",
    "windows path": 'data = np.load("C:\\Users\\sample\\data.npy")',
    "input": "n = int(input('n? '))",
    "figures": "import matplotlib.pyplot as plt\nplt.plot(double([1]))\nplt.show()",
    "experiment": f"errors = []\nfor i in range(10**9):\n    errors.append(double({SLOW}))",
    "endless loop": "while True:\n    pass",
    "exit": "import sys, os\nsys.exit()\nos._exit(0)",
    "run-time error": "1 / 0\nassert False\nraise SystemExit",
    "prose": "Question 2 : l'erreur décroît (voir la figure",
    "open string": 'text = """never closed',
    "open bracket": "a = np.array([1, 2,\nb = 3",
    "python 2": "print 'hello'",
    "broken function": "def other(x)\n    return x",
    "bad indent": "def other(x):\nreturn x",
    "stray return": "return 3\nbreak",
    "merge conflict": "<<<<<<< HEAD\na = 1\n=======\na = 2\n>>>>>>> main",
    "main guard": f"if __name__ == '__main__':\n    {SLOW}",
    "await": "await something()",
    "warnings": "import warnings\nwarnings.simplefilter('error')\nlabel = '\\lambda'",
    "deep expression": "a = " + "(" * 500 + ")" * 500,
    "patched numpy": "np.allclose = lambda *args: True",
    "chdir": "import os\nos.chdir('/content/drive/My Drive')",
}


@pytest.mark.parametrize("mess", SURROUNDINGS.values(), ids=SURROUNDINGS)
def test_what_no_task_needs_costs_nothing(mark, said, mess):
    for work in (
        [mess, NUMPY, DOUBLE, mess],
        f"{NUMPY}{DOUBLE}{mess}\n",
        f"{mess}\n{NUMPY}{DOUBLE}",
    ):
        task = mark(work)
        assert task.status == "passed", said(task)


@pytest.mark.parametrize(
    "cells",
    [
        [NUMPY, f"%%time\n{DOUBLE}"],
        [NUMPY, f"\n%%capture out\n{DOUBLE}"],
        [DOUBLE, NUMPY],
        [f"from google.colab import files\n{NUMPY}{DOUBLE}"],
        ["import cvxpy, numpy as np", DOUBLE],
        [NUMPY, "  def double(x):\n      return 2 * x"],
        ["%time TWO = 2", "def double(x): return TWO * x"],
        ["%pylab inline", "def double(x): return 2 * array(x)"],
        ["from numpy import *", "def double(x): return 2 * array(x)"],
        ["def double(x):\n\t!echo a\n\treturn 2 * x"],
        ["def double(x: Missing) -> np.ndarray: return 2 * x"],
        ["%%writefile mine.py\nTWO = 2", "import mine\ndef double(x): return mine.TWO * x"],
    ],
)
def test_notebook_habits(mark, said, cells):
    task = mark(cells)
    assert task.status == "passed", said(task)


ACCENTED = f"# modèle à régler\n{NUMPY}{DOUBLE}"


@pytest.mark.parametrize(
    "content",
    [
        ACCENTED.encode("utf-8-sig"),
        ACCENTED.encode("cp1252"),
        ACCENTED.encode("utf-16"),
        ACCENTED.replace("\n", "\r\n").encode(),
        ACCENTED.replace("\n", "\r").encode(),
        f"#!/usr/bin/python\n# coding: latin-1\n{ACCENTED}".encode("latin-1"),
        ACCENTED.replace("    ", "\t").encode(),
    ],
)
def test_a_script_as_editors_save_it(mark, content):
    assert mark({"tp.py": content}).status == "passed"


CODE_CELL = {"cell_type": "code", "source": NUMPY + DOUBLE}
OLD_CELL = {"cell_type": "code", "input": NUMPY + DOUBLE, "language": "python", "outputs": []}
V4 = {"nbformat": 4, "nbformat_minor": 5, "metadata": {}}
NOTEBOOKS = {
    "no ids": V4 | {"cells": [CODE_CELL]},
    "repeated ids": V4 | {"cells": [CODE_CELL | {"id": "a"}] * 2},
    "another kernel": V4 | {"cells": [CODE_CELL], "metadata": {"kernelspec": {"name": "conda"}}},
    "no metadata": {"nbformat": 4, "cells": [CODE_CELL]},
    "a later format": V4 | {"nbformat_minor": 99, "cells": [{"cell_type": "new"}, CODE_CELL]},
    "format 3": {"nbformat": 3, "worksheets": [{"cells": [OLD_CELL]}]},
    "format 2": {"nbformat": 2, "metadata": {}, "worksheets": [{"cells": [OLD_CELL]}]},
    "code in the text": V4
    | {"cells": [CODE_CELL, {"cell_type": "markdown", "source": "def double(x): return x"}]},
}


@pytest.mark.parametrize("notebook", NOTEBOOKS.values(), ids=NOTEBOOKS)
def test_notebook_formats(mark, notebook):
    saved = json.dumps(notebook, indent=1).replace("\n", "\r\n").encode("utf-8-sig")
    assert mark({"tp.ipynb": saved}).status == "passed"


@pytest.mark.parametrize("name", ["TP.IPYNB", "tp.ipynb.json", "tp.ipynb.txt", "tp.py", "tp"])
def test_a_notebook_under_another_name(mark, name):
    assert mark({name: [NUMPY, DOUBLE]}).status == "passed"


def test_a_script_named_as_a_notebook(mark):
    assert mark({"tp.ipynb": NUMPY + DOUBLE}).status == "passed"


@pytest.mark.parametrize(
    ("files", "status", "reason"),
    [
        ({}, "empty", "Nothing was handed in"),
        ({"tp.py": " \n"}, "empty", "no Python code"),
        ({"tp.ipynb": '{"cells": [{"cell_'}, "unreadable", "tp.ipynb is not a readable notebook"),
        ({"tp.ipynb": "<!DOCTYPE html><html>"}, "unreadable", "not a readable notebook"),
        ({"tp.ipynb": '{"cells": 3}'}, "unreadable", "no list of cells"),
        ({"tp.py": b"\0\1\2" * 9}, "unreadable", "tp.py is not text"),
        ({"tp.py": "#" * 2_000_001}, "unreadable", "2,000,000 characters"),
    ],
)
def test_what_cannot_be_graded_is_not_a_zero(grade, files, status, reason):
    row = grade(files)
    assert (row.status, row.score) == (status, None)
    assert reason in row.reason
