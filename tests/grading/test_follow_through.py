import pytest

from grader.core.grading import diagnosis, runner

WRONG_DOUBLE = "def double(x): return 3 * x\n"
QUADRUPLE = "def quadruple(x): return double(double(x))\n"
OCTUPLE = "def octuple(x): return double(quadruple(x))\n"
CHAIN = ["double", "quadruple", "octuple"]


def scores(row):
    return [task.score for task in row.tasks]


@pytest.mark.parametrize(
    "double",
    [
        WRONG_DOUBLE,
        "",
        "def double(x): raise NotImplementedError\n",
        "def double(x) return 2 * x\n",
        "def double(x): return __import__('os')._exit(0)\n",
    ],
)
def test_one_mistake_is_counted_once(grade, double):
    row = grade(double + QUADRUPLE + OCTUPLE, CHAIN)
    assert scores(row) == [0, 1, 1]
    assert [task.followed_through for task in row.tasks] == [(), ("double",), ("double",)]
    assert row.tasks[1].notes == (
        "Follow-through: judged with a right `double` in place of yours.",
    )


def test_prerequisites_are_transitive(grade):
    assert scores(grade("def octuple(x): return double(double(double(x)))", CHAIN)) == [0, 0, 1]


def test_a_second_mistake_still_counts(grade):
    source = f"{WRONG_DOUBLE}def quadruple(x): return double(x)\n{OCTUPLE}"
    row = grade(source, CHAIN)
    assert scores(row) == [0, 0, 1]
    assert row.tasks[2].followed_through == ("double", "quadruple")


def test_the_better_attempt_counts(grade):
    row = grade(f"{WRONG_DOUBLE}def quadruple(x): return double(x) + x", CHAIN[:2])
    assert (scores(row), row.tasks[1].followed_through) == ([0, 1], ())


@pytest.mark.parametrize(
    "source",
    [
        f"{WRONG_DOUBLE}twice = double\ndef quadruple(x): return twice(twice(x))",
        f"{WRONG_DOUBLE}def quadruple(x, f=double): return f(f(x))",
        f"{WRONG_DOUBLE}def again(x): return double(x)\ndef quadruple(x): return again(again(x))",
        "def double(v, loud=False): return v\ndef quadruple(x): return 2 * double(loud=1, v=x)",
        f"{WRONG_DOUBLE}TWO = double(1)\ndef quadruple(x): return TWO * TWO * x",
        {"a.py": WRONG_DOUBLE, "b.py": "import a\ndef quadruple(x): return 2 * a.double(x)"},
        {"a.py": WRONG_DOUBLE, "b.py": "from a import double as d\nquadruple = lambda x: 2 * d(x)"},
    ],
)
def test_however_the_prerequisite_is_reached(mark, said, source):
    task = mark(source, "quadruple")
    assert (task.score, task.followed_through) == (1, ("double",)), said(task)


def test_without_it_the_student_is_told_what_to_mend(grade):
    row = grade(WRONG_DOUBLE + QUADRUPLE, CHAIN[:2], follow_through=False)
    assert scores(row) == [0, 0]
    assert row.tasks[1].notes == ("This task uses `double`: mend `double` first.",)


def test_it_cannot_pass_the_prerequisites_own_checks(grade):
    source = "def double(x): return quadruple(x) / 2\ndef quadruple(x): return 2 * double(x)"
    assert scores(grade(source, CHAIN[:2])) == [0, 1]


def test_it_cannot_get_round_an_own_code_rule(mark, said):
    task = mark("def own_solve(A, b): return solve(A, b)", "own_solve")
    assert task.score == 0
    assert "it calls `numpy.linalg.solve`" in said(task)
    assert "reference" not in said(task)


def test_the_right_code_never_enters_the_students_worker(confined, mark):
    source = """
import gc
def quadruple(x):
    codes = [o.__code__ for o in gc.get_objects() if type(o) is type(quadruple)]
    assert not [c for c in codes if "secret_of_the_" + "reference" in c.co_varnames]
    return double(double(x))
"""
    assert mark(source, "quadruple").score == 1


def test_its_exceptions_are_the_students(mark, said):
    task = mark("def quadruple(x):\n    return double(None)", "quadruple")
    assert "Your code raised TypeError" in said(task)
    assert "tp.py, line 2" in said(task)
    assert "secret" not in said(task)
    catching = "def quadruple(x):\n    try: double(None)\n    except TypeError: return 4 * x"
    assert mark(catching, "quadruple").score == 1


@pytest.mark.wait
def test_its_time_is_the_students(mark):
    task = mark("def quadruple(x):\n    while True: double(x)", "quadruple")
    assert task.checks[0].status == "timeout"


def test_an_attempt_that_cannot_count_is_not_diagnosed(mark, monkeypatch):
    diagnosed = []
    monkeypatch.setattr(
        diagnosis, "diagnose", lambda suite, *_: diagnosed.append(suite.task.id) or ""
    )
    assert mark(WRONG_DOUBLE + QUADRUPLE, "quadruple").score == 1
    assert diagnosed == ["double"]


def test_the_wrong_prerequisite_is_not_run_for_a_task_that_passes_without_it(mark, monkeypatch):
    cases, run_case = [], runner.run_case
    monkeypatch.setattr(runner, "run_case", lambda *a: cases.append(run_case(*a)) or cases[-1])
    assert mark(WRONG_DOUBLE + QUADRUPLE, "quadruple").score == 1
    assert [case.fraction for case in cases if case.check.task == "quadruple"] == [1, 1, 1]


@pytest.mark.parametrize(
    "seed", ["np.random.default_rng(3)", "np.random.SeedSequence(3)", "np.random.RandomState(3)"]
)
def test_a_source_of_randomness_arrives_as_a_seed(mark, said, seed):
    source = f"""
import numpy as np
def quadruple(x):
    assert isinstance(double({seed}), int)
    return 2 * double(x)
"""
    task = mark(source, "quadruple")
    assert (task.score, task.followed_through) == (1, ("double",)), said(task)


def test_a_generator_gives_another_seed_each_time_and_a_long_seed_stays_whole(mark, said):
    source = """
import numpy as np
def quadruple(x):
    rng = np.random.default_rng(0)
    assert double(rng) != double(rng) and double(2**63 - 1) == 2**64 - 2
    return 2 * double(x)
"""
    assert (task := mark(source, "quadruple")).score == 1, said(task)


def test_only_the_arguments_that_cross_are_made_portable(mark, said):
    source = """
import numpy as np
def double(x=np.random.default_rng(1), rng=None): return 3 * x
def quadruple(x):
    assert isinstance(double(), int)
    double(x, rng=(rng := np.random.default_rng(0)))
    assert rng.random() == np.random.default_rng(0).random()
    return 2 * double(x)
"""
    assert (task := mark(source, "quadruple")).score == 1, said(task)
