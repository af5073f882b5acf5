"""Accidents cost the task in which they happen, with their cause, and leave nothing behind."""

import tempfile

import psutil
import pytest

from grader.core.sandbox import limits

HEADER = """
import ctypes, itertools, os, signal, subprocess, sys, threading, time, numpy as np
def solve(A, b): return np.linalg.solve(A, b)
"""
ACCIDENTS = {
    "loop": ("while True: pass", "time limit of 2 s"),
    "loop in C": ("sum(itertools.count())", "time limit of 2 s"),
    "sleep": ("time.sleep(1e6)", "time limit of 2 s"),
    "deadlock": ("threading.Event().wait()", "time limit of 2 s"),
    "deaf loop": ("signal.signal(signal.SIGTERM, signal.SIG_IGN)\n    while 1: 0", "time limit"),
    "exit": ("sys.exit(0)", "not exit"),
    "interrupt": ("raise KeyboardInterrupt", "KeyboardInterrupt"),
    "hard exit": ("os._exit(0)", "ended the process (exit code 0)"),
    "segfault": ("ctypes.string_at(0)", "Segmentation fault"),
    "abort": ("os.abort()", "crashed Python"),
    "recursion": ("return double(x)", "RecursionError"),
    "input": ("input()", "Nobody answers `input()`"),
    "one large array": ("np.ones(10**9)", "1024 MB of memory"),
    "many arrays": ("[np.empty(10**7) for _ in itertools.count()]", "1024 MB of memory"),
    "output": ("while True: print('a' * 10**7)", "MB of output"),
    "one large file": ("open('a', 'wb').write(bytes(10**8))", "File too large"),
    "disk": (
        "for i in range(9): open(str(i), 'wb').truncate(6 * 10**7)\n    time.sleep(9)",
        "MB to disk",
    ),
    "files": ("for i in itertools.count(): open(str(i), 'w').close()", "2,000 files"),
    "folders": ("while True: os.mkdir('a'); os.chdir('a')", "Your code made"),
    "threads": (
        "threading.stack_size(2**18)\n"
        "    while True: threading.Thread(target=time.sleep, args=[99]).start(); time.sleep(.001)",
        "64 threads",
    ),
    "fork": ("while True: os.fork()", "may not start a process"),
    "subprocess": ("subprocess.run([sys.executable, '-V'])", "may not start a process"),
    "large answer": ("return np.zeros(10**7)", "limit of 16 MB"),
    "answer within itself": ("a = []; a.append(a); return a", "contains itself"),
    "closed channel": ("os.closerange(3, 64); time.sleep(99)", "closed its line"),
}


@pytest.fixture
def leftovers(sandbox, tmp_path, monkeypatch):
    """The processes and scratch folders that were not there at the start."""
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    before = set(psutil.Process().children(recursive=True))
    return lambda: [*set(psutil.Process().children(recursive=True)) - before, *tmp_path.iterdir()]


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        pytest.param(code, cause, id=name, marks=[pytest.mark.wait] * ("time limit" in cause))
        for name, (code, cause) in ACCIDENTS.items()
    ],
)
def test_an_accident_costs_its_own_task(confined, grade, said, leftovers, code, cause):
    broken, other = grade(f"{HEADER}def double(x):\n    {code}", ["double", "solve"]).tasks
    assert (broken.score, other.score) == (0, 1)
    assert cause in said(broken)
    assert leftovers() == []


@pytest.mark.wait
def test_the_first_timeout_ends_the_task(mark):
    task = mark("def double(x):\n    while x.any(): pass\n    return x")
    assert [check.status for check in task.checks] == ["passed", "timeout", "skipped"]


def test_the_checks_after_a_crash_meet_a_new_worker(mark):
    task = mark("import os\ndef double(x): return os._exit(1) if x[0] > 0 else 2 * x")
    assert [check.status for check in task.checks] == ["passed", "crashed", "passed"]
    assert task.score == 0.75


@pytest.mark.wait
def test_calls_share_one_budget(mark, said):
    assert "2 s for this task" in said(mark(f"{HEADER}def double(x): time.sleep(.7); return 2 * x"))


@pytest.mark.wait
def test_one_call_may_have_a_budget_of_its_own(mark, said):
    assert "1 s for one call" in said(mark("def iterate(f, x, n):\n    while 1: f(x)", "iterate"))


def test_a_thread_left_running_dies_with_its_worker(mark, leftovers):
    start = "threading.Thread(target=time.sleep, args=[999]).start()"
    assert mark(f"{HEADER}def double(x): {start}; return 2 * x").status == "passed"
    assert leftovers() == []


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        pytest.param("time.sleep(1e6)", "for loading", marks=pytest.mark.wait),
        ("os._exit(3)", "exit code 3"),
        ("sys.exit()", "Exit"),
    ],
)
def test_an_accident_at_load_costs_the_tasks_that_need_it(grade, said, monkeypatch, value, cause):
    monkeypatch.setattr(limits, "LOAD_SECONDS", 1)
    source = f"{HEADER}TWO = {value}\ndef double(x): return TWO * x"
    broken, other = grade(source, ["double", "solve"]).tasks
    assert (broken.score, other.score) == (0, 1)
    assert cause in said(broken)
    assert f"tp.py, line 4:  TWO = {value}" in said(broken)


def test_stalls_at_load_are_bounded(mark, said):
    names = [f"a{i}" for i in range(50)]
    stalls = "".join(f"{name} = os._exit(1)\n" for name in names)
    task = mark(f"{HEADER}{stalls}def double(x): return {'+'.join(names)}")
    assert said(task).count("was left out") == 3
