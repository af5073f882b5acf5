import pytest

from grader.core.loading.work import Work

RIGHT, WRONG = "def double(x): return 2 * x", "def double(x): return 3 * x"
STUB = 'def double(x):\n    """Return 2x."""\n    raise NotImplementedError'
USES_TWO = "def double(x): return TWO * x"

DEFINITIONS = {
    "the last def": [WRONG, RIGHT],
    "a stub after the work": [RIGHT, STUB],
    "lambda": [WRONG, "double = lambda x: 2 * x"],
    "alias": ["def twice(x): return 2 * x", WRONG, "double = twice"],
    "alias, then the original changes": ["f = lambda x: 2 * x", "double = f", "f = lambda x: x"],
    "partial": ["import functools, operator", "double = functools.partial(operator.mul, 2)"],
    "closure": ["def times(k):\n    return lambda x: k * x", "double = times(2)"],
    "method": ["class A:\n    def f(self, x): return 2 * x", "double = A().f"],
    "callable object": ["class A:\n    def __call__(self, x): return 2 * x", "double = A()"],
    "decorator": ["def twice(f): return lambda x: 2 * f(x)", "@twice\ndef double(x): return x"],
    "from a table": ["table = {'d': lambda x: 2 * x}", "double = table['d']"],
    "in a try": ["try:\n    from fast import double\nexcept ImportError:\n    " + RIGHT],
    "under the main guard": ["if __name__ == '__main__':\n    " + RIGHT],
    "extra arguments": ["def double(v, k=2, *, verbose=False): return k * v"],
    "rebound to data": [RIGHT, "double = double(3)", "for double in range(3): pass"],
    "deleted": [RIGHT, "del double"],
    "helper rebound to data": ["def two(): return 2", "double = lambda x: two() * x", "two = 5"],
    "helper written later": ["def double(x): return two() * x", "def two(): return 2"],
    "optional library": [
        "try:\n    from numba import njit\nexcept ImportError:\n    njit = lambda f: f",
        "@njit\n" + RIGHT,
    ],
}
BASE = "class Base:\n    known = {}\n    def __init_subclass__(cls): Base.known['k'] = cls.k"
REGISTER = "known = {}\ndef register(f):\n    known[f.__name__] = f\n    return f"
FROM_BASE = "def double(x): return Base.known['k'] * x"
DEFINITIONS |= {
    "registered subclass": [BASE, "class Heir(Base): k = 2", FROM_BASE],
    "item of a class": [BASE, "Base.known['k'] = 1", "Base.known['k'] *= 2", FROM_BASE],
    "updated class": [BASE, "Base.known.update(k=2)", FROM_BASE],
    "registering method": [
        "class Base:\n    known = {}\n    def add(f): Base.known['k'] = f()",
        "def two(): return 2\nBase.add(two)",
        FROM_BASE,
    ],
    "registering decorator": [
        REGISTER,
        "@register\ndef two(): return 2",
        "@register\ndef double(x): return known['two']() * x",
    ],
}
GLOBALS = {
    "constant": ["TWO = 2"],
    "last value": ["TWO = 1", "TWO = 2"],
    "augmented": ["TWO = 1", "TWO += 1"],
    "unpacked": ["ONE, TWO = 1, 2"],
    "item": ["table = {}", "table['k'] = 2", "TWO = table['k']"],
    "appended in a loop": ["ones = []\nfor _ in range(2):\n    ones.append(1)", "TWO = sum(ones)"],
    "through an alias": ["a = [0]", "b = a", "b[0] = 2", "TWO = a[0]"],
    "set by a function": ["def setup():\n    global TWO\n    TWO = 2", "setup()"],
    "filled by a function": ["def fill(a): a.append(2)", "a = []", "fill(a)", "TWO = a[0]"],
    "attribute": ["class Options: pass", "o = Options()", "o.k = 2", "TWO = o.k"],
    "branch": ["import sys\nif 'colab' in sys.modules:\n    TWO = 0\nelse:\n    TWO = 2"],
    "popped": ["a = [2, 0]", "last = a.pop()", "TWO = a[-1]"],
    "later statement fails": ["TWO = 2", "TWO = int(input())"],
}


@pytest.mark.parametrize("cells", DEFINITIONS.values(), ids=DEFINITIONS)
def test_what_defines_a_task(mark, said, cells):
    task = mark(cells)
    assert task.status == "passed", said(task)


@pytest.mark.parametrize("cells", GLOBALS.values(), ids=GLOBALS)
def test_what_makes_a_needed_global_is_kept(mark, said, cells):
    for work in ([*cells, USES_TWO], [USES_TWO, *cells]):
        task = mark(work)
        assert task.status == "passed", said(task)


def test_an_experiment_that_shares_a_global_is_not_run(mark):
    experiment = "while True:\n    calls.clear()\n    double(1)"
    assert (
        mark(
            ["calls = []", "def double(x):\n    calls.append(x)\n    return 2 * x", experiment]
        ).score
        == 1
    )


@pytest.mark.parametrize(
    "experiment",
    [
        "Model().fit()",
        "Model.demonstrate(3)",
        "double = Model()\ndouble.fit()",
        "m = Model(); m.fit()",
    ],
)
def test_an_experiment_with_a_needed_class_is_not_loaded(experiment):
    source = f"class Model: k = 2\ndef double(x): return Model.k * x\n{experiment}"
    program = Work({"tp.py": source.encode()}, ["double"]).answers["double"].program
    assert {place.line for place in program.places()} == {1, 2}


def test_the_last_definition_counts_even_if_it_is_worse(mark):
    task = mark([RIGHT, "", WRONG])
    assert task.score == 0
    assert task.notes == (
        "`double` is defined 2 times; the one at tp.ipynb, cell 3, line 1 counted.",
    )


def test_rebinding_to_data_gets_a_note(mark):
    (note,) = mark([RIGHT, "double = 50"]).notes
    assert (
        note == "The name `double` is given to data at tp.ipynb, cell 2, line 1; that was ignored."
    )


def test_a_failed_statement_is_named_by_the_tasks_that_need_it(grade, said):
    cells = [
        "import numpy as np",
        "\nTWO = np.load('two.npy')",
        USES_TWO,
        "solve = np.linalg.solve",
    ]
    needy, other = grade(cells, ["double", "solve"]).tasks
    assert "cell 2, line 2:  TWO = np.load('two.npy')" in said(needy)
    assert (other.status, said(other).strip()) == ("passed", "")


def test_a_syntax_error_fails_its_own_task(grade, said):
    broken, other = grade(
        f"def quadruple(x):\n    return 4 x\n{RIGHT}", ["quadruple", "double"]
    ).tasks
    assert (broken.status, other.status) == ("failed", "passed")
    assert "tp.py, line 2:  return 4 x" in said(broken)


def test_a_syntax_error_in_a_helper_is_named(mark, said):
    assert "def two()" in said(mark(["def two()\n    return 2", "def double(x): return two() * x"]))


@pytest.mark.parametrize("cells", [[STUB], ["def double(x): pass"], ["double = None"], ["a = 1"]])
def test_an_unwritten_task_is_missing(mark, cells):
    assert mark(cells).status == "missing"


@pytest.mark.parametrize("name", ["Double", "doubel", "my_double", "double_v2"])
def test_a_near_name_is_suggested(mark, said, name):
    task = mark(RIGHT.replace("double", name))
    assert task.status == "missing"
    assert f"There is a `{name}`" in said(task)


@pytest.mark.parametrize(
    ("use", "replacement"),
    [
        ("np.int(1)", "use `int`"),
        ("np.Inf", "use `np.inf`"),
        ("np.mat(x)", "use `np.asmatrix`"),
        ("from sklearn.datasets import fetch_mldata", "fetch_openml"),
        ("import sklearn.cross_validation", "sklearn.model_selection"),
        ("import cvxpy", "nor an allowed library (numpy, scipy, sklearn, matplotlib, pandas)"),
    ],
)
def test_a_removed_api_is_told_its_replacement(mark, said, use, replacement):
    assert replacement in said(mark(f"import numpy as np\ndef double(x):\n    {use}"))
