"""From a wrong answer that nobody foresaw to its hint, in the sandbox and in a kernel."""

import json
import re
from dataclasses import replace
from html import unescape
from pathlib import Path

import numpy as np
import pytest
from IPython.core.interactiveshell import InteractiveShell

from grader.checks import mistake
from grader.core.feedback.report import task_report
from grader.core.grading.hints import hinting
from grader.core.grading.submission import grade_contents
from grader.core.intake import Contents, Submission
from grader.core.language import speaking
from grader.features.practice import selfcheck

HELPER = """\
import numpy as np

def residual(A, x, b):
    return A @ x + b

def own_solve(A, b):
    x = np.zeros(len(b))
    for _ in range(60):
        x = x - residual(A, x, b)
    return x
"""
RIGHT = HELPER.replace("x + b", "x - b")


@pytest.fixture
def hinted(toy_run, sandbox):
    run = replace(toy_run, hints=True, hints_found={})

    def hinted(source, task, **rules):
        contents = Contents({"tp.py": source.encode()}, [])
        arguments = Submission("sample", None, (), ()), contents, replace(run, **rules), sandbox
        return grade_contents(*arguments, [task]).tasks[0]

    return hinted


@pytest.fixture(autouse=True)
def no_failure_is_swallowed(monkeypatch):
    monkeypatch.setenv("GRADER_TRACEBACK", "1")


def test_the_place_is_shown_and_only_the_instructor_gets_the_edit(hinted):
    result = hinted(HELPER, "own_solve")
    assert (result.hint_kind, result.hint_line, result.marked.text) == ("edit", 4, "A @ x + b")
    assert result.hint_edit == "A @ x + b  →  (A @ x) - b"
    report = task_report(result, None)
    assert "look at its operator. See tp.py, line 4." in " ".join(report.split())
    assert "- b" not in report and "^" * 9 in report
    assert hinted(HELPER, "own_solve", purpose="practice", hints_found={}).hint_edit == ""


@pytest.mark.parametrize(
    ("task", "source", "kind", "line", "words"),
    [
        ("own_solve", RIGHT.replace("60", "6"), "edit", 8, "still converging"),
        ("quadruple", "def quadruple(x):\n    return x / 3 + x / 3", "edit", 2, "1/6 times"),
        ("quadruple", "def quadruple(x):\n    return [v for v in sorted(v * 4 for v in set(x)) if v][::-1] * 1", "output", None, "another order"),
        ("solve", "def solve(A, b):\n    b = b[1:][1:][:0]\n    return A @ b", "exception", 3, "`b` is an array of shape (0,)"),
        ("quadruple", "import numpy as np\ndef quadruple(x):\n    return np.exp(1e4 * x) % x", "output", 3, "`np.exp(1e4 * x)` overflows"),
        ("quadruple", "import random\ndef quadruple(x):\n    return x * random.random()", "output", None, "gave different results"),
        pytest.param("iterate", "def iterate(f, x, n):\n    while n:\n        x = f(x)\n    return x", "exception", 2, "still looping", marks=pytest.mark.wait),
        ("double", "def double(x):\n    return x**2", "known", None, "the square"),
        ("solve", "def solve(A, b):\n    return (A @ A @ b) ** 3 / 7", None, None, ""),
    ],
)  # fmt: skip
def test_each_kind_of_hint(hinted, task, source, kind, line, words):
    result = hinted(source, task)
    assert (result.hint_kind, result.hint_line) == (kind, line) and words in result.hint
    plain = hinted(source, task, hints=False)
    assert (result.score, result.status, result.notes) == (plain.score, plain.status, plain.notes)
    assert hinted(source, task, hints_found={}).hint == result.hint


def test_a_prerequisite_that_was_put_right_is_not_blamed(hinted):
    source = "def double(x):\n    return x\n\ndef quadruple(x):\n    return double(x) + x"
    result = hinted(source, "quadruple")
    assert result.followed_through == ("double",) and result.hint_line == 5
    assert result.hint.startswith("With a right `double` in place of yours: ")


def test_the_same_code_is_searched_once_wherever_it_stands(hinted, monkeypatch):
    first = hinted(HELPER, "own_solve")
    monkeypatch.setattr(hinting, "search", None)
    assert hinted(f"# Mine.\n\n{HELPER}", "own_solve").hint_line == first.hint_line + 2


def test_a_search_that_fails_costs_nothing(hinted, monkeypatch):
    monkeypatch.delenv("GRADER_TRACEBACK")
    monkeypatch.setattr(hinting, "search", None)
    assert hinted(HELPER, "own_solve") == hinted(HELPER, "own_solve", hints=False)


def test_in_french(hinted):
    with speaking("fr"):
        assert "regardez son opérateur" in hinted(HELPER, "own_solve").hint


@pytest.mark.ipython
def test_in_a_kernel_whose_names_are_left_as_they_were(toy, monkeypatch):
    shell, shown = InteractiveShell(), []
    shell.run_cell(HELPER, store_history=True)
    before = dict(shell.user_ns)
    monkeypatch.setattr(selfcheck, "display", lambda data, raw: shown.append(data["text/plain"]))
    selfcheck.SelfCheck(toy, shell.user_ns)("own_solve")
    said = " ".join(shown[0].split())
    assert "`A @ x + b` makes every public check pass" in said and "See line 4." in said
    assert shell.user_ns == before


@pytest.mark.ipython
def test_no_edit_changes_a_value_in_the_kernel(toy, monkeypatch):
    shell, shown = InteractiveShell(), []
    shell.run_cell(
        "import numpy as np\nONE, seen = np.ones(1), set()\nnote = lambda key: seen.add(key)\n"
        "def double(x):\n    k = ONE\n    k = k + note(1).__bool__() + ONE\n    k[0] += 7\n"
        "    return np.sin(k[0] * x)",
        store_history=True,
    )
    monkeypatch.setattr(selfcheck, "display", lambda data, raw: shown.append(data["text/plain"]))
    selfcheck.SelfCheck(toy, shell.user_ns)("double")
    assert shell.user_ns["ONE"].tolist() == [1] and shell.user_ns["seen"] == {1}


LAB = """\
# %%
import numpy as np
from grader.checks import compare

data = np.arange(40.0) % 7

# %%
spread = data.max() - data.min()  # SOLUTION

# %%
compare(spread)

# %%
def centred(x):
    return x - x.mean()  # SOLUTION

# %%
compare(centred(data))
"""
WORK = """\
import numpy as np
data = np.arange(40.0) % 7
spread = data.mean() - data.min()
def centred({x}):
    return {x} + {x}.mean()
"""


def test_the_pages_and_the_mistake_that_they_offer(run_here):
    Path("lab.py").write_text(LAB)
    Path("class").mkdir()
    for name in ("x", "v"):
        Path(f"class/sample-{name}.py").write_text(WORK.format(x=name))
    grade = "grade lab.py class --allow-unconfined --jobs 1 --json"

    def hints(*options):
        tasks = json.loads(run_here(grade, *options))["submissions"][0]["tasks"]
        return [(task["hint_kind"], task["hint_line"]) for task in tasks]

    assert hints("--no-hints") == [(None, None)] * 2
    assert hints() == [("edit", 3), ("edit", 5)]
    page = Path("out/lab/feedback/sample-x/feedback.html").read_text("utf-8")
    assert page.index("The first thing to mend") < page.index("Automatic checks")
    assert "<mark>x + x.mean()</mark>" in page and "<code>x + x.mean()</code>" in page
    assert "<polyline" in page and "x - x.mean()" not in page

    overview = Path("out/lab/class.html").read_text("utf-8")
    assert "2 × centred" in overview and "v - v.mean()" in overview
    pasted = re.findall(r"<pre>(### MISTAKE .*?)</pre>", overview, re.DOTALL)
    Path("lab.py").write_text("\n\n# %%\n".join([LAB, *pasted]))
    assert hints() == [("known", None)] * 2


@pytest.mark.parametrize(
    ("right", "wrong"), [("data.mean()", "6 / 2"), ("int(data.ndim)", "len(data[:2])")]
)
def test_a_variable_that_an_edit_would_hit_by_luck_gets_none(run_here, right, wrong):
    data = "import numpy as np\nfrom grader.checks import compare\ndata = np.arange(5.0)\n"
    Path("lab.py").write_text(f"# %%\n{data}# %%\nn = {right}  # SOLUTION\n# %%\ncompare(n)\n")
    Path("sample.py").write_text(f"import numpy as np\ndata = np.arange(5.0)\nn = {wrong}\n")
    graded = json.loads(run_here("grade lab.py sample.py --allow-unconfined --jobs 1 --json"))
    (task,) = graded["submissions"][0]["tasks"]
    assert (task["score"], task["hint_kind"]) == (0, None)


def test_mutants_show_what_the_checks_let_through(run_here, grader_here):
    weak = (
        "# %%\nfrom grader.checks import compare\n\ndef area(a, b):\n    return a * b  # SOLUTION\n"
    )
    Path("lab.py").write_text(f"{weak}\n# %%\n### CHECK area\nassert area(2, 3) > 4\n")
    done = grader_here("audit", "lab.py", "--mutants", course=None)
    assert done.returncode == 1 and "a * b  →  a + b" in done.stdout
    Path("lab.py").write_text(f"{weak}\n# %%\ncompare(area(2, 3))\n")
    assert "0 change an output and get full marks" in run_here("audit lab.py --mutants --jobs 1")


@pytest.mark.course
def test_on_the_course_with_its_letters_its_errata_and_a_folders_mistake(run_here):
    Path("sample.py").write_text(
        "import numpy as np\n"
        "def empirical_risks(H, y):\n    return np.mean(H.T[1:][1:] != y, axis=1)\n"
        "def nearest_neighbour(X, y, Z):\n    return np.linalg.inv(X[:1].T @ X[:, 1:].T @ X)\n"
        "def pac_epsilon(size, n, delta, M):\n"
        "    return M * np.sqrt(np.log2(2 * size / delta) / (2 * n))\n"
    )
    run_here("grade td7 sample.py --allow-unconfined --jobs 1")
    page = Path("out/td7/feedback/sample/feedback.html").read_text("utf-8")
    assert "<summary>EM.2 The logarithms are natural</summary>" in page
    overview = unescape(Path("out/td7/class.html").read_text("utf-8"))
    (pasted,) = re.findall(r'<pre>(@mistake\("empirical_risks.*?)</pre>', overview, re.DOTALL)
    exec(pasted, names := {"mistake": mistake})
    (function,) = (value for name, value in names.items() if name.startswith("empirical_risks_"))
    assert function(np.ones((3, 5)), np.ones(3)).tolist() == [0, 0, 0]

    Path("sample.py").write_text("def neuron(X, w, z0):\n    return 0, X.T @ ([w] * 99)\n")
    assert "`X.T` is an array of shape (n, p) = (" in " ".join(
        run_here("grade td1 sample.py --allow-unconfined --json").split()
    )
