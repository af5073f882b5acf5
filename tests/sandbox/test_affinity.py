import os

import pytest

from grader.core.sandbox.affinity import CORES

pytestmark = pytest.mark.skipif(len(CORES) < 2, reason="it takes two cores, and Linux")


def test_a_worker_that_calls_back_shares_one_core(mark, said):
    source = """
import os
def iterate(f, x, n):
    fewest = 2
    for _ in range(200):
        f(x)
        fewest = min(fewest, len(os.sched_getaffinity(0)))
    assert fewest == 1
    for _ in range(n):
        x = f(x)
    return x
"""
    assert (task := mark(source, "iterate")).status == "passed", said(task)


def test_a_worker_that_computes_gets_every_core_back(mark, said):
    source = f"""
import os
def double(x):
    while os.sched_getaffinity(0) != {CORES}:
        pass
    return 2 * x
"""
    assert (task := mark(source)).status == "passed", said(task)


@pytest.mark.parametrize("body", ["return 2 * x", "__import__('os').abort()"])
def test_the_grader_gets_every_core_back(mark, body):
    mark(f"def double(x): {body}")
    assert os.sched_getaffinity(0) == CORES
