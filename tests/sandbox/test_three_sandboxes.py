import sys
from contextlib import closing
from functools import partial

import psutil
import pytest

from grader.core.sandbox.forking import ForkingSandbox
from grader.core.sandbox.in_process import InProcessSandbox
from grader.core.sandbox.plain import PlainSandbox

SANDBOXES = {
    "plain": partial(PlainSandbox, spares=1),
    "forked": partial(ForkingSandbox, preload=False),
    "in process": InProcessSandbox,
}
ON_LINUX = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks workers")
PLAIN = pytest.param("plain", marks=pytest.mark.process)
FORKED = pytest.param("forked", marks=[pytest.mark.process, ON_LINUX])


@pytest.fixture(params=["confined", PLAIN, FORKED, "in process"])
def any_sandbox(request):
    if request.param == "confined":
        yield request.getfixturevalue("confined")
    else:
        with closing(SANDBOXES[request.param]()) as sandbox:
            yield sandbox


def test_arrays_functions_and_figures_cross(grade, right, any_sandbox):
    row = grade(right, ["solve", "iterate", "draw"], sandbox=any_sandbox)
    assert [task.status for task in row.tasks] == ["passed"] * 3
    assert row.confined is any_sandbox.confined


def test_faults_are_told_in_the_same_words(grade, any_sandbox):
    source = """
import numpy as np
def double(x): return 2 * abs(x)
def quadruple(x): return x[99]
def own_solve(A, b): return np.linalg.inv(A) @ b
"""
    tasks = ["double", "quadruple", "own_solve"]
    row = grade(source, tasks, sandbox=any_sandbox)
    assert [task.score for task in row.tasks] == [0.25, 0, 0]
    assert row.tasks == grade(source, tasks).tasks


def test_follow_through_works_everywhere(mark, any_sandbox):
    source = "def double(x): return x\ndef quadruple(x): return double(double(x))"
    assert mark(source, "quadruple", sandbox=any_sandbox).status == "passed"


@pytest.mark.parametrize(
    ("fault", "status"),
    [
        pytest.param("while True: pass", "timeout", marks=pytest.mark.wait),
        ("os._exit(0)", "crashed"),
    ],
)
@pytest.mark.parametrize("any_sandbox", ["plain", FORKED], indirect=True)
def test_an_unconfined_process_contains_accidents(mark, fault, status, any_sandbox):
    task = mark(f"import os\ndef double(x):\n    {fault}", sandbox=any_sandbox)
    assert task.checks[0].status == status


@pytest.mark.parametrize("any_sandbox", [PLAIN, FORKED], indirect=True)
def test_a_task_does_not_meet_what_an_earlier_one_did_to_a_library(mark, any_sandbox):
    source = """
import scipy.special as library
def double(x):
    return 2 * x + getattr(library, "left", 0)
def quadruple(x):
    library.left = 1
    return 4 * x
"""
    marks = [mark(source, task, sandbox=any_sandbox) for task in ("quadruple", "double")]
    assert [task.status for task in marks] == ["passed"] * 2


def test_spare_pythons_end_with_their_sandbox():
    before = set(psutil.Process().children())
    with closing(PlainSandbox(spares=2)):
        spares = set(psutil.Process().children()) - before
    assert [spare.is_running() for spare in spares] == [False, False]


@pytest.mark.parametrize(
    "draw",
    [
        "random.random()",
        "random.Random().random()",
        "np.random.rand()",
        "__import__('os').urandom(8).hex()",
        "__import__('secrets').randbits(60)",
        "np.random.default_rng().random()",
        "np.random.RandomState().rand()",
        "hash(str(next(counter)))",
    ],
)
def test_unseeded_draws_repeat_between_workers_and_not_within_one(mark, draw):
    source = f"""
import itertools, random, numpy as np
counter = itertools.count()
def double(x): raise ValueError({draw}, {draw})
"""
    first, second = (mark(source).checks[0].message for _ in range(2))
    assert first == second
    one, other = first.split("(")[1].split(")")[0].split(", ")
    assert one != other


@pytest.mark.parametrize(
    "use",
    [
        "from sklearn.cluster import KMeans; KMeans(2).fit(np.eye(5))",
        "from sklearn.model_selection import cross_val_score as score\n"
        "    from sklearn.svm import SVC; score(SVC(), np.eye(8), [0, 1] * 4, cv=2, n_jobs=-1)",
        "from sklearn.ensemble import RandomForestClassifier as Forest\n"
        "    Forest(3, n_jobs=-1).fit(np.eye(4), [0, 1] * 2)",
        "import joblib; joblib.Parallel(2)(joblib.delayed(abs)(i) for i in range(3))",
        "import scipy.stats, scipy.signal, scipy.sparse.linalg, scipy.spatial, scipy.integrate",
        "import pandas as pd; pd.DataFrame(np.eye(2)).to_csv('a.csv'); pd.read_csv('a.csv')",
        "import matplotlib.pyplot as plt; plt.title(r'$\\lambda$'); plt.savefig('a.png')",
        "import matplotlib.pyplot as plt; plt.plot(A); plt.show(); plt.pause(100)",
        "import tempfile; tempfile.TemporaryFile().write(b'1'); np.save('a', A); np.load('a.npy')",
        "from concurrent.futures import ThreadPoolExecutor as Pool; list(Pool(4).map(abs, b))",
        "import logging, warnings; logging.warning('a'); warnings.warn('b'); print(A, flush=True)",
        "from sklearn.datasets import load_digits; load_digits()",
    ],
)
def test_ordinary_use_of_the_libraries_works(mark, said, use):
    source = f"import numpy as np\ndef solve(A, b):\n    {use}\n    return np.linalg.solve(A, b)"
    task = mark(source, "solve")
    assert task.status == "passed", said(task)
