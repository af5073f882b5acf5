"""The autograder's zip. tests/install runs it."""

import shutil
import tomllib
import zipfile
from pathlib import Path

from packaging.requirements import Requirement

from grader.core.course import ENGINE

EXPORT = "export toy --format gradescope --to autograder.zip --course"


def test_a_reference_that_fails_on_the_seed_is_not_exported(toy, run_here, tmp_path):
    root = shutil.copytree(toy.root, tmp_path / "course")
    with (root / "reference/toy.py").open("a") as reference:
        reference.write("\n\ndef own_solve(A, b):\n    return np.linalg.solve(A, b)\n")
    assert "own_solve" in run_here(EXPORT, root, code=2)
    assert not Path("autograder.zip").exists()


def test_the_requirements_are_the_locked_ones(toy, run_here):
    run_here(EXPORT, toy.root)
    with zipfile.ZipFile("autograder.zip") as archive:
        lines = archive.read("requirements.txt").decode().splitlines()
    assert set(lines) <= set((ENGINE.parent / "requirements.lock").read_text().splitlines())
    project = tomllib.loads((ENGINE.parent / "pyproject.toml").read_text())["project"]
    needed, pinned = ({Requirement(r).name for r in rs} for rs in (project["dependencies"], lines))
    assert needed <= pinned, "run `make lock`"
