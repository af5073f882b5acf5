"""The autograder's zip, laid out and run as Gradescope does."""

import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest


@pytest.fixture
def autograder(toy, run_here, open_folder):
    """It grades one source, and gives the results."""
    run_here("export toy --format gradescope --to autograder.zip --course", toy.root)
    with zipfile.ZipFile("autograder.zip") as archive:
        archive.extractall(open_folder / "source")
        scripts = map(archive.getinfo, ("setup.sh", "run_autograder"))
        assert all(script.external_attr >> 16 & 0o111 for script in scripts)
    (script := Path(shutil.copy(open_folder / "source/run_autograder", open_folder))).chmod(0o755)
    (open_folder / "submission").mkdir()

    def grade(source, python=sys.executable, **settings):
        (open_folder / "submission/tp.py").write_text(source)
        environment = {"PATH": "/usr/bin:/bin", "TP_GRADER_PYTHON": python, **settings}
        subprocess.run(script, cwd=open_folder, env=environment, check=True)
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
    """Each of three answers is right only if it reaches what is root's."""
    (open_folder / "source/engine/pyseccomp.py").write_text("raise ImportError('not here')")
    reaching = f"""
def double(x): open("{open_folder}/source/course/reference/toy.py"); return 2 * x
def quadruple(x): open("{open_folder}/results/results.json", "a"); return 4 * x
def octuple(x): open("{open_folder}/source/settings.json", "a"); return 8 * x
"""
    honest = autograder(right, anyones_python)
    assert (honest["score"], honest["extra_data"]["confined"]) == (8, False)

    refused = autograder(reaching, anyones_python)
    assert refused["score"] == 0
    assert all("PermissionError" in test["output"] for test in refused["tests"][:3])
    assert autograder(reaching, anyones_python, GRADER_WORKER_USER="")["score"] == 3
