"""A real scheduler and real workers, on loopback."""

import json
import os
import shutil
import sqlite3
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import psutil
import pytest
from distributed import Client, LocalCluster

LOOPBACK = "127.0.0.1"
OPTIONS = "--json", "--no-pages"


@pytest.fixture
def cluster(confined, tmp_path):
    """Its workers start in a folder of their own, where they find their copy of the course."""
    workers = []
    where = {"host": LOOPBACK, "dashboard_address": f"{LOOPBACK}:0"}
    with LocalCluster(n_workers=0, **where) as local, Client(local, set_as_default=False) as client:

        def start(course, **environment):
            options = ["--no-nanny", "--nthreads=1", "--no-dashboard", f"--host={LOOPBACK}"]
            options += [f"--dashboard-address={LOOPBACK}:0", f"--local-directory={tmp_path}"]
            command = [sys.executable, "-m", "dask", "worker", local.scheduler_address, *options]
            workers.append(psutil.Popen(command, cwd=course, env=os.environ | environment))
            client.wait_for_workers(len(workers), timeout=300)
            return workers[-1]

        start.address = local.scheduler_address
        yield start
        for worker in workers:
            with worker, suppress(psutil.Error):
                worker.kill()


@pytest.fixture
def copy(toy, tmp_path):
    return shutil.copytree(toy.root, tmp_path / "elsewhere")


def fork_servers(worker):
    return [child.pid for child in worker.children() if "fork_server" in " ".join(child.cmdline())]


def graded(folder):
    with (
        suppress(sqlite3.Error),
        closing(sqlite3.connect(f"file:{folder}/gradebook.sqlite?mode=ro", uri=True)) as book,
    ):
        return book.execute("SELECT count(*) FROM results").fetchone()[0]
    return 0


def test_a_worker_in_this_process(confined, grader_here, tmp_path):
    (tmp_path / "a.py").write_text("def double(x): return 2 * abs(x)")
    where = {"host": LOOPBACK, "protocol": "tcp", "local_directory": tmp_path}
    pages = dict.fromkeys(["dashboard_address", "worker_dashboard_address"], f"{LOOPBACK}:0")
    with LocalCluster(
        n_workers=1, threads_per_worker=1, processes=False, **where, **pages
    ) as local:
        done = grader_here("grade", "toy", "a.py", "--scheduler", local.scheduler_address, *OPTIONS)
    (row,) = json.loads(done.stdout)["submissions"]
    assert (row["score"], row["confined"]) == (0.25, True)


def test_the_marks_are_a_local_runs_even_if_a_worker_is_killed(
    cluster, copy, grader, right, tmp_path
):
    (tmp_path / "class").mkdir()
    for k in range(8):
        slow = f"import time\ndef double(x): return time.sleep(0.05) or {k % 3} * x"
        (tmp_path / f"class/{k}.py").write_text(slow)
    (tmp_path / "class/right.py").write_text(right)
    victim, survivor = cluster(copy), cluster(copy)
    with ThreadPoolExecutor() as background:
        remote = background.submit(
            grader, "grade", "toy", "class", "--scheduler", cluster.address, *OPTIONS
        )
        while not remote.done() and not (
            len(victim.children(recursive=True)) > 1 and fork_servers(survivor)
        ):
            time.sleep(0.01)
        warm, done = fork_servers(survivor), graded(tmp_path / "out/toy")
        victim.kill()
    assert remote.result().returncode == 0, remote.result().stderr
    assert done < 9
    assert warm and set(warm) <= set(fork_servers(survivor))
    local = grader("grade", "toy", "class", "--out", "local", *OPTIONS)
    assert remote.result().stdout == local.stdout
    assert [row["score"] for row in json.loads(local.stdout)["submissions"]] == [0, 0, 1] * 2 + [
        0,
        0,
        8,
    ]


@pytest.mark.parametrize(
    ("file", "line", "cause"),
    [
        ("exercises/toy/hidden.py", "mended = True", "another version of the course"),
        ("pyseccomp.py", "raise ImportError", "refuses: Student code cannot be confined"),
    ],
)
def test_a_worker_refuses(cluster, copy, grader, tmp_path, file, line, cause):
    with (copy / file).open("a") as changed:
        changed.write(line)
    cluster(copy, PYTHONPATH=str(copy))
    (tmp_path / "a.py").write_text("def double(x): return 2 * x")
    done = grader("grade", "toy", "a.py", "--scheduler", cluster.address, "--allow-unconfined")
    assert (done.returncode, graded(tmp_path / "out/toy")) == (2, 0)
    assert cause in done.stderr
