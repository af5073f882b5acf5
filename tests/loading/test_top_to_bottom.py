"""Code that is right when it is run from top to bottom is right here."""

import json
import os
import subprocess
import sys
from dataclasses import replace

import habits
import pytest
from msgspec import structs
from nbconvert.filters import ipython2python
from nbformat import v4, writes

from grader.core.grading.submission import grade_contents
from grader.core.intake import Contents, Submission
from grader.core.sandbox import limits
from grader.core.sandbox.in_process import InProcessSandbox
from grader.core.sandbox.plain import PlainSandbox

NOTEBOOKS = {
    **{name: habits.notebook(seed, 2, [name]) for seed, name in enumerate(habits.ROUTES)},
    **{f"mixed {seed}": habits.notebook(seed, 2) for seed in range(30)},
    **{f"wrong {seed}": habits.notebook(seed, 3) for seed in range(30, 40)},
}
FILLED = ["table = {}", "done = table.update(k=2)"]
FROM_TABLE = "def double(x): return table['k'] * x"
SLEEP = "__import__('time').sleep({})".format


@pytest.fixture(scope="module")
def factors(tmp_path_factory):
    """By what each notebook's `double` multiplies, in a real IPython."""
    printed = subprocess.run(
        [sys.executable, habits.__file__],
        input=json.dumps(list(NOTEBOOKS.values())),
        env=os.environ | {"IPYTHONDIR": str(tmp_path_factory.mktemp("ipython"))},
        capture_output=True,
        text=True,
    )
    assert printed.returncode == 0, printed.stderr
    return dict(zip(NOTEBOOKS, json.loads(printed.stdout.splitlines()[-1]), strict=True))


@pytest.fixture
def counted(sandbox):
    """A sandbox that keeps the programs which it starts."""

    class Counted:
        confined = sandbox.confined

        def __init__(self):
            self.programs = []

        def start(self, job, *args):
            self.programs.append(job.program)
            return sandbox.start(job, *args)

    return Counted()


@pytest.mark.ipython
@pytest.mark.parametrize("name", NOTEBOOKS)
def test_the_verdict_is_ipythons(grade, said, factors, name):
    assert factors[name] == (3 if name.startswith("wrong") else 2)
    cells = NOTEBOOKS[name]
    script = "\n\n".join(map(ipython2python, cells))  # as nbconvert exports it
    for work in [cells] if any(map(script.count, habits.CELLS_ONLY)) else [cells, script]:
        row = grade(work, ["double"])
        assert row.score == (factors[name] == 2), said(row.tasks[0])
        assert not row.flags


@pytest.mark.parametrize("other", [PlainSandbox, InProcessSandbox])
def test_in_any_sandbox(grade, other):
    cells = [*FILLED, FROM_TABLE, "def quadruple(x): return table['k']**2 * x"]
    assert grade(cells, ["double", "quadruple"], sandbox=other()).score == 2


def test_an_exported_cell_is_quoted_by_its_line(mark, said):
    script = "a = 1\n" + ipython2python("%%time\ndef double(x):\n    return b") + "c = 1 / 0\n"
    assert "tp.py, the cell on line 2, line 3:  return b" in said(mark(script))
    assert "tp.py, line 4:  def double(x): return c" in said(
        mark(script + "def double(x): return c")
    )


def test_what_a_timed_cell_assigns_earns_nothing_either(mark):
    assert mark(["k = 3", "def double(x): return k * x", "%%timeit\nk = 2"]).score == 0


def test_across_files(mark):
    main = "import importlib\nutils = importlib.import_module('utils')\n"
    utils = "\n".join([*FILLED, "if __name__ == '__main__':\n    table.clear()"])
    for header in (main, "import utils\n"):
        work = {"utils.py": utils, "tp.py": header + "def double(x): return utils.table['k'] * x"}
        assert mark(work).score == 1


def test_with_the_data_that_was_handed_out(toy_run, sandbox, tmp_path):
    (tmp_path / "exercises/data").mkdir(parents=True)
    (tmp_path / "exercises/data/two.txt").write_text("2")
    assignment = structs.replace(toy_run.assignment, root=tmp_path, data=("two.txt",))
    code = b"TWO = int(open('two.txt').read())\ndef double(x): return TWO * x"
    row = grade_contents(
        Submission("sample", None, (), ()),
        Contents({"lab/tp.py": code}, []),
        replace(toy_run, assignment=assignment),
        sandbox,
        ["double"],
    )
    assert row.score == 1


def test_with_follow_through(mark):
    cells = [*FILLED, "def quadruple(x): return table['k'] * double(x)"]
    task = mark(cells, "quadruple")
    assert (task.score, task.followed_through) == (1, ("double",))


def test_own_code_is_still_own_code(mark):
    cells = ["import numpy as np", "tools = []", "a = tools.append(np.linalg.solve)"]
    assert mark([*cells, "def own_solve(A, b): return tools[0](A, b)"], "own_solve").score == 0


@pytest.mark.wait
@pytest.mark.parametrize("obstacle", ["while True: pass", SLEEP(600), "__import__('os')._exit(0)"])
def test_what_hangs_or_crashes_is_passed_over(grade, obstacle):
    row = grade([obstacle, *FILLED, obstacle, FROM_TABLE], ["double"])
    assert (row.score, row.flags) == (1, ())


@pytest.mark.wait
def test_a_slow_statement_that_touches_the_tasks_data_is_waited_for(mark):
    assert mark(["table = {}", f"done = table.update(k={SLEEP(1)} or 2)", FROM_TABLE]).score == 1


@pytest.mark.wait
@pytest.mark.parametrize(
    "slow", [f"done = table.update(k={SLEEP(600)} or 2)", f"table['k'] = {SLEEP(600)} or 2"]
)
def test_where_time_runs_out_first_the_instructor_is_told(grade, said, monkeypatch, slow):
    monkeypatch.setattr(limits, "LOAD_SECONDS", 0.6)
    row = grade(["table = {'k': 3}", slow, FROM_TABLE], ["double"])
    (flag,) = row.flags
    assert flag.startswith("double may be right on the student's machine")
    assert "tp.ipynb, cell 2, line 1 ran past the time limit" in flag
    assert slow in said(row.tasks[0])


@pytest.mark.parametrize(
    "cells",
    [
        ["1 + 1", "k = _", "def double(x): return k * x"],
        ["lines = !echo 2", "k = int(lines[0])", "def double(x): return k * x"],
        ["def double(x):\n    open('/content/drive/log.txt', 'w')\n    return 2 * x"],
    ],
)
def test_what_works_only_on_the_students_machine_is_flagged(grade, cells):
    (flag,) = grade(cells, ["double"]).flags
    assert flag.startswith("double may be right on the student's machine")


def test_wrong_tasks_share_one_full_run_that_leaves_experiments_out(grade, counted):
    wrong = ["def double(x): return x", "def solve(A, b): return b", "iterate = lambda f, x, n: x"]
    cells = [*wrong, "print(1)", "while True:\n    double(1)", "selfcheck('double')"]
    row = grade(cells, ["double", "solve", "iterate"], sandbox=counted)
    assert (row.score, row.flags) == (0, ())
    (full,) = [program for program in counted.programs if program.is_full]
    assert {place.origin[-1] for place in full.places()} == set("1234")


@pytest.mark.parametrize(
    "cells",
    [
        ["def double(x): return 2 * x", "print(1)"],
        ["import os", "def double(x): return x", "def other(): pass"],
    ],
)
def test_no_full_run_where_it_could_change_nothing(mark, counted, cells):
    mark(cells, sandbox=counted)
    assert [program.is_full for program in counted.programs] == [False]


def test_slow_statements_cost_a_bounded_number_of_loads(grade, counted):
    grade(["def double(x): return x", *["__import__('os')._exit(0)"] * 30], ["double"], counted)
    assert sum(program.is_full for program in counted.programs) == limits.MOST_SLOW + 1


@pytest.mark.parametrize(
    "body",
    [
        "from tqdm.notebook import tqdm\n    x = np.array(list(tqdm(x, desc='a')))",
        "from tqdm.contrib import tenumerate\n    x = np.array([a for _, a in tenumerate(x)])",
        "from tqdm import tqdm\n    import pandas\n    tqdm.pandas()\n    tqdm.write('a')\n"
        "    x = pandas.Series(x).progress_apply(float)",
        "from rich.progress import track\n    x = np.array(list(track(x, description='a')))",
        "from ipywidgets import IntProgress\n    bar = IntProgress(max=2)\n    bar.value += 1",
        "import IPython.display as shown\n    shown.display(shown.HTML('a'))",
        "import IPython\n    IPython.display.clear_output(True)",
        "from IPython.core.display import display, Latex\n    display(Latex('a'))",
    ],
)
def test_progress_bars_and_displays(mark, said, body):
    task = mark(f"import numpy as np\ndef double(x):\n    {body}\n    return 2 * x")
    assert task.score == 1, said(task)


@pytest.mark.parametrize(
    ("cell", "advice"),
    [
        (
            v4.new_markdown_cell("Mine:\n```python\ndef double(x):\n  return 2 * x\n```"),
            "code cell",
        ),
        (v4.new_raw_cell("def double(x): return 2 * x"), "code cell"),
        (v4.new_code_cell("class Lab:\n    def double(x): return 2 * x"), "Move it out"),
        (v4.new_code_cell("def doubel(x): return 2 * x"), "name it `double`"),
    ],
)
def test_a_misplaced_answer_is_flagged(grade, said, cell, advice):
    cells = [v4.new_code_cell("def solve(A, b): return b"), cell]
    row = grade({"tp.ipynb": writes(v4.new_notebook(cells=cells))}, ["double"])
    assert row.tasks[0].status == "missing"
    assert advice in said(row.tasks[0])
    (flag,) = row.flags
    assert flag.startswith("double is missing, and may be what is at tp.ipynb, cell 2")


def test_a_stub_shown_in_the_statement_is_no_answer(grade):
    stub = "```python\ndef double(x):\n    raise NotImplementedError\n```"
    cells = [v4.new_code_cell("def solve(A, b): return b"), v4.new_markdown_cell(stub)]
    assert not grade({"tp.ipynb": writes(v4.new_notebook(cells=cells))}, ["double"]).flags
