import os
from functools import partial
from itertools import count
from operator import call

import psutil
import pytest

from grader.core.grading.pool import CAN_FORK, Pool, ProcessDied
from grader.core.sandbox.affinity import CORES


def test_a_job_that_comes_again_is_not_sent_again():
    counter = partial(next, count())
    with Pool(1) as pool:
        jobs = [counter, counter, int, counter]
        assert [pool.submit(job).result() for job in jobs] == [0, 1, 0, 0]


def test_a_new_process_is_sent_the_job_of_the_one_that_died():
    with Pool(1) as pool:
        with pytest.raises(ProcessDied):
            pool.submit(call, os._exit, 1).result()
        assert pool.submit(call, abs, -2).result() == 2


IN_COMPANY = """
import os, time
open(f"{folder}/{os.getpid()}", "w").close()
while len(os.listdir(folder)) < 3:
    time.sleep(0.01)
"""


@pytest.fixture
def forked():
    """Three processes, of which the first has changed its folder."""
    if not CAN_FORK:
        pytest.skip("only Linux forks")
    with Pool(3) as pool:
        pool.submit(os.chdir, "/").result()
        pool.fork(2)
        yield pool


def processes_of(pool, folder, jobs=3):
    """Each job holds its process until three have come."""
    folder.mkdir()
    futures = [pool.submit(exec, IN_COMPANY, {"folder": str(folder)}) for _ in range(jobs)]
    deaths = sum(isinstance(future.exception(), ProcessDied) for future in futures)
    return [psutil.Process(int(path.name)) for path in folder.iterdir()], deaths


def test_forks_are_copies_of_the_first_and_end_with_the_pool(forked, tmp_path):
    processes, _ = processes_of(forked, tmp_path / "all")
    assert [process.cwd() for process in processes] == ["/"] * 3
    forked.__exit__()
    _, alive = psutil.wait_procs(processes, timeout=2)
    assert all(process.status() == psutil.STATUS_ZOMBIE for process in alive)


@pytest.mark.skipif(len(CORES) < 2, reason="it takes two cores, and Linux")
@pytest.mark.parametrize("has_every_core", [True, False])
def test_forks_keep_to_a_core_each_only_if_they_fill_the_machine(has_every_core):
    with Pool(size := len(CORES) + (not has_every_core)) as pool:
        first = psutil.Process(pool.submit(os.getpid).result())
        pool.fork(size - 1)
        cores = sorted(process.cpu_affinity() for process in [first, *first.children()])
    assert cores == ([[c] for c in sorted(CORES)] if has_every_core else [sorted(CORES)] * size)


@pytest.mark.parametrize("is_the_first", [True, False])
def test_a_death_among_forks_costs_one_job(forked, tmp_path, is_the_first):
    before, _ = processes_of(forked, tmp_path / "before")
    next(p for p in before if (p.ppid() == os.getpid()) == is_the_first).kill()
    after, deaths = processes_of(forked, tmp_path / "after", jobs=4)
    assert (deaths, len(after), len({*before} & {*after})) == (1, 3, 2)
