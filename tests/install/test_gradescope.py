"""The autograder's zip, laid out and run as Gradescope does."""

import json
import re
import shutil
import signal
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import psutil
import pytest

EXPORT = "export toy --format gradescope --to autograder.zip --course"


@pytest.fixture
def autograder(toy, run_here, open_folder):
    """It grades one source, and gives the results."""
    run_here(EXPORT, toy.root)
    with zipfile.ZipFile("autograder.zip") as archive:
        archive.extractall(open_folder / "source")
        scripts = map(archive.getinfo, ("setup.sh", "run_autograder"))
        assert all(script.external_attr >> 16 & 0o111 for script in scripts)
    (script := Path(shutil.copy(open_folder / "source/run_autograder", open_folder))).chmod(0o755)
    (open_folder / "submission").mkdir()

    def grade(source, python=sys.executable, meanwhile=lambda process: None, **settings):
        (open_folder / "submission/tp.py").write_text(source)
        environment = {"PATH": "/usr/bin:/bin", "TP_GRADER_PYTHON": python, **settings}
        with subprocess.Popen(script, cwd=open_folder, env=environment) as process:
            meanwhile(process)
        assert process.returncode == 0
        return json.loads((open_folder / "results/results.json").read_bytes())

    return grade


@pytest.mark.parametrize(
    ("source", "score", "said"),
    [("def double(x): return 2 * abs(x)", 0.25, "Read from: tp.py"), ("", 0, "Not graded")],
)
def test_the_results(autograder, source, score, said):
    results = autograder(source, GRADER_WORKER_USER="")
    assert results["score"] == score == sum(test["score"] for test in results["tests"])
    assert said in results["output"]
    assert all(test["visibility"] == "after_published" for test in results["tests"])


def test_without_confinement_the_workers_are_nobodys(
    anyones_python, autograder, open_folder, right
):
    """Each of four answers is right only if it reaches what is root's."""
    (open_folder / "source/engine/pyseccomp.py").write_text("raise ImportError('not here')")
    reaching = f"""
def double(x): open("{open_folder}/source/course/reference/toy.py"); return 2 * x
def quadruple(x): open("{open_folder}/results/results.json", "a"); return 4 * x
def octuple(x): open("{open_folder}/source/settings.json"); return 8 * x
def solve(A, b):
    import numpy as np
    open("{open_folder}/submission_metadata.json")
    return np.linalg.solve(A, b)
"""
    (open_folder / "submission_metadata.json").write_text('{"previous_submissions": []}')
    honest = autograder(right, anyones_python)
    assert (honest["score"], honest["extra_data"]["confined"]) == (8, False)

    refused = autograder(reaching, anyones_python)
    assert refused["score"] == 0
    assert all("PermissionError" in test["output"] for test in refused["tests"][:4])
    assert autograder(reaching, anyones_python, GRADER_WORKER_USER="")["score"] == 4


def test_without_landlock_there_is_still_no_network(confined, autograder, open_folder):
    """The answer is right only if it can make a socket. It connects to nothing."""
    landlock = open_folder / "source/engine/grader/core/sandbox/inside/landlock.py"
    refusal = "def refuse(*_, **__): raise OSError('not here')\nRules.restrict = refuse\n"
    landlock.write_text(landlock.read_text() + refusal)
    opening = "import socket\ndef double(x): socket.socket().close(); return 2 * x"
    results = autograder(opening, GRADER_WORKER_USER="")
    assert (results["score"], results["extra_data"]["confined"]) == (0, False)
    assert "PermissionError" in results["tests"][0]["output"]


def test_the_export_gives_the_maximum_and_a_seed_of_its_own(toy, run_here, autograder):
    with zipfile.ZipFile("autograder.zip") as archive:
        seed = json.loads(archive.read("settings.json"))["seed"]
    said = run_here(EXPORT, toy.root)
    assert "points to 8," in said and "the other 2 points" in said
    assert int(re.search(r"--seed (\d+)", said)[1]) not in (seed, 0)

    wrong = "def solve(A, b): return b"
    Path("tp.py").write_text(wrong)
    options = "--json", "--no-pages", "--allow-unconfined", "--jobs", 1, "--course", toy.root
    here = json.loads(run_here("grade toy tp.py --seed", seed, *options))["submissions"][0]
    failure = next(check["message"] for check in here["tasks"][3]["checks"] if check["message"])
    there = autograder(wrong, GRADER_WORKER_USER="")["tests"][3]["output"]
    assert " ".join(failure.split()) in " ".join(there.split())


def test_running_out_of_time_keeps_the_other_points_and_says_so(autograder, open_folder, right):
    """One answer never ends, on a budget beyond the run's. Another outlasts its first share."""
    sheet = open_folder / "source/course/exercises/toy/assignment.toml"
    sheet.write_text(sheet.read_text().replace('id = "octuple",', 'id = "octuple", seconds = 999,'))
    slow = """
import time
def octuple(x): time.sleep(999)
naps = [5]
def solve(A, b):
    time.sleep(naps.pop() if naps else 0)
    return np.linalg.solve(A, b)
"""

    def ring_early(process):
        """Once the rest is graded, rather than wait for the timer."""
        path = open_folder / "results/results.json"
        while process.poll() is None:
            if path.exists() and json.loads(path.read_bytes())["score"] == 7:
                (timer,) = psutil.Process(process.pid).children()
                timer.send_signal(signal.SIGALRM)
                return
            time.sleep(0.1)

    settings = {"GRADER_WORKER_USER": "", "TP_GRADER_SECONDS": "84"}  # a first share of 4 s
    results = autograder(right + slow, meanwhile=ring_early, **settings)
    assert (results["score"], results["extra_data"]["status"]) == (7, "unfinished")
    assert "before it could judge octuple." in results["output"]
    (shown,) = (test for test in results["tests"] if test["visibility"] == "visible")
    assert shown["name"] == "Grading did not finish"
