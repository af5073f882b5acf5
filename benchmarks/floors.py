"""What the sandbox's promises cost: a fresh worker, and a call from one to another."""

import os
import struct
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any, cast
from unittest.mock import patch

import numpy as np

from benchmarks import bare
from benchmarks.hints import cpu
from grader.core.course import Assignment, Course
from grader.core.grading.pool import Pool
from grader.core.grading.run import Run
from grader.core.grading.runner import Attempt, Lasting
from grader.core.loading.work import Work
from grader.core.sandbox.forking import EVERYTHING, NUMPY, SCIPY, lightest
from grader.core.sandbox.worker import Setup, Worker, Workspace

WORKERS, ITERATIONS, REPEATS, SUBMISSIONS = 300, 20_000, 15, 100
ANSWERS = {
    "NumPy": "import numpy as np\ndef extend(X): return np.array(X)",
    "SciPy": "import scipy.linalg\ndef extend(X): return scipy.linalg.inv(X)",
}
SCALARS = struct.Struct("dd")
X = np.random.default_rng(0).normal(size=(5, 60))


def both(folder: Path) -> Iterator[str]:
    yield from a_worker()
    yield a_call()
    yield a_stand_in()


def a_bare_grader(assignment: Assignment, notebook: Path) -> float:
    """The CPU of a right submission's calls and checks, and of nothing else."""
    with Pool(1) as pool:
        return pool.submit(_with_a_bare_grader, assignment, notebook).result()


def _with_a_bare_grader(assignment: Assignment, notebook: Path) -> float:
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    run = Run(assignment, assignment.task_ids).loaded()
    answers = Work.of(assignment, {notebook.name: notebook.read_bytes()}).answers
    kinds: list[tuple[str, ...]] = [NUMPY, SCIPY, EVERYTHING]
    servers = {modules: bare.Server(modules) for modules in kinds}
    times = []
    for count in (1, SUBMISSIONS):  # the first waits for the imports
        for task, suite in [*run.suites.items()] * count:
            program = answers[task].program
            assert program
            server = servers[lightest(program.packages)]
            server.load(program, suite.task.draws)
            assert Attempt(suite, run.bank, cast(Worker, Lasting(server.call))).fraction == 1
        times.append(cpu())
    for server in servers.values():
        server.close()
    return (times[1] - times[0]) / SUBMISSIONS


def a_worker() -> Iterator[str]:
    run = Run(tp1 := Course().assignment("tp1"), ())
    with closing(run.sandbox()) as sandbox:
        for library, source in ANSWERS.items():
            program = Work.of(tp1, {"a.py": source.encode()}).answers["extend"].program
            assert program
            worker, times = run.worker(tp1.task("extend"), Setup(program, Workspace(sandbox))), []
            for count in (1, WORKERS):  # the first starts the fork server
                for _ in range(count):
                    with closing(worker):
                        worker.call([np.eye(2)])
                times.append(cpu())
            each = 1000 * (times[1] - times[0]) / WORKERS
            yield f"A worker with {library} that answers one call takes {each:.1f} ms."


def a_stand_in() -> str:
    """The same solver in a worker, with its own prox and with the reference's."""
    run = Run(tp1 := Course().assignment("tp1"), ()).loaded()
    program = run.reference.answers["svm_proximal"].program
    assert program

    def seconds(*put_right: str) -> float:
        start, setup = cpu(), Setup(program, Workspace(sandbox), put_right)
        with closing(run.worker(tp1.task("svm_proximal"), setup)) as worker:
            worker.call([X, np.sign(X[0]), 0.1], {"tol": -1, "max_iter": ITERATIONS})
        return cpu() - start

    with closing(run.sandbox()) as sandbox:
        turns = [(seconds(), seconds("prox_f1")) for _ in range(REPEATS)]
    return f"With a stand-in, it costs {_ratio(turns):.2f} times as much."


def _ratio(turns: list[tuple[float, float]]) -> float:
    """Turn by turn, since the machine's speed drifts."""
    return float(np.median([second / first for first, second in turns]))


def a_call() -> str:
    """With no validation, no limits, and both processes on one core."""
    tp1, cores = Course().assignment("tp1").reference(), os.sched_getaffinity(0)
    (calls, ask), (answers, answer) = os.pipe(), os.pipe()

    def remote(zeta: Any, step: float, lam: float) -> Any:
        os.write(ask, SCALARS.pack(step, lam) + zeta.tobytes())
        return np.frombuffer(os.read(answers, 4096))

    def seconds(prox: Any) -> float:
        with patch.object(tp1, "prox_f1", prox):
            start = time.perf_counter()
            tp1.svm_proximal(X, np.sign(X[0]), 0.1, tol=-1, max_iter=ITERATIONS)
            return time.perf_counter() - start

    os.sched_setaffinity(0, {min(cores)})
    if not (child := os.fork()):
        os.close(ask)
        while call := os.read(calls, 4096):
            zeta = np.frombuffer(call, offset=SCALARS.size)
            os.write(answer, tp1.prox_f1(zeta, *SCALARS.unpack_from(call)).tobytes())
        os._exit(0)
    turns = [(seconds(tp1.prox_f1), seconds(remote)) for _ in range(REPEATS)]
    os.close(ask)
    os.waitpid(child, 0)
    os.sched_setaffinity(0, cores)
    return f"Over a bare pipe, the solver costs {_ratio(turns):.2f} times as much."
