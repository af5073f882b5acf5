"""Away from the checkout, and under another user, the marks are the same."""

import json
import os
import shutil
import site
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from grader.core.course import ENGINE

ROOT = ENGINE.parent
SOURCES = ["grader", "exercises", "reference", "docs", "pyproject.toml", "README.md"]
WORK = """
import numpy as np
def extend(X): return np.vstack([X, np.ones(X.shape[1])])
def pca(Z, p): return (U := np.linalg.svd(Z[:, :200])[0][:, :p]), U.T @ Z
def accuracy(X, y, w, b): return np.mean(y * (w @ X + b) > 0.01)
"""
NOBODY = 65534

pytestmark = pytest.mark.skipif(os.name != "posix", reason="uses POSIX paths and users")


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def copy_sources(target):
    target.mkdir()
    run("cp", "-r", *(ROOT / name for name in SOURCES), target)
    return target


def grade(python, folder, source):
    (folder / "work.py").write_text(source)
    command = [python.with_name("grader"), "grade", "tp1", "work.py", "--allow-unconfined"]
    return json.loads(run(*command, "--json", cwd=folder))["submissions"][0]


def install(requirement, folder):
    """Into a new environment that borrows this one's libraries, so that nothing is downloaded."""
    venv.create(folder, symlinks=True)
    (packages,) = folder.glob("lib/*/site-packages")
    (packages / "libraries.pth").write_text("\n".join(site.getsitepackages()))
    python = folder / "bin/python"
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--ignore-installed"]
    run(python, "-m", "pip", "install", *offline, requirement)
    return python, packages


def wheel(sources):
    run(sys.executable, "-m", "hatchling", "build", "--target", "wheel", cwd=sources)
    return next(sources.glob("dist/*.whl"))


def git_url(sources):
    if not shutil.which("git"):
        pytest.skip("needs git")
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for command in (["init"], ["add", "."], ["commit", "-m", "A copy"]):
        run(*git, *command, cwd=sources)
    return f"git+{sources.as_uri()}"


@pytest.fixture(scope="module")
def from_the_checkout(tmp_path_factory):
    return grade(Path(sys.executable), tmp_path_factory.mktemp("checkout"), WORK)


@pytest.mark.parametrize("package", [wheel, git_url])
def test_an_installed_copy(package, from_the_checkout, tmp_path):
    sources = copy_sources(tmp_path / "sources")
    python, packages = install(package(sources), tmp_path / "environment")
    shutil.rmtree(sources)
    assert [p.name for p in packages.iterdir() if p.is_dir() and "." not in p.name] == ["grader"]

    # This earns a point exactly when the installed solutions can be read.
    solutions = packages / "grader/_course/reference/tp1.py"
    assert solutions.is_file()
    peek = f"def to_zeta(X, y, w, b): open({str(solutions)!r}); return y * (w @ X + b) - 1"
    row = grade(python, tmp_path, WORK + peek)
    peeking, *_ = (task for task in row["tasks"] if task["id"] == "to_zeta")
    assert (peeking["score"] == 0) == row["confined"]
    others = [task for task in row["tasks"] if task is not peeking]
    assert others == [task for task in from_the_checkout["tasks"] if task["id"] != "to_zeta"]


def test_a_plain_user_is_confined_too(anyones_python, open_folder, confined, toy, right):
    home = open_folder
    run("cp", "-r", ENGINE, toy.root, home)
    (home / "class").mkdir()
    (home / "class/right.py").write_text(right)
    (home / "class/writer.py").write_text(f"double = lambda x: open('{home}/new', 'w')")
    (home / "class/locker.py").write_text("import os\ndouble = lambda x: os.mkdir('a', 0) or 2 * x")
    run("chown", "-R", NOBODY, home)
    output = run(
        *(anyones_python, "-m", "grader", "grade", "toy", "class", "--course", "course", "--json"),
        cwd=home,
        env={"HOME": home},
        user=NOBODY,
        group=NOBODY,
        extra_groups=[],
    )
    assert not (home / "new").exists()
    locker, honest, writer = json.loads(output)["submissions"]
    assert (honest["score"], honest["confined"], writer["score"]) == (8, True, 0)
    assert locker["status"] == "graded"
