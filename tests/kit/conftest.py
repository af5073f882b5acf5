"""A student's machine: the libraries, and nothing of this repository."""

import json
import os
import subprocess
import sys
import venv

import pytest
from filelock import FileLock

# A kit must do without these, and without what Windows lacks.
WITHOUT = """
import os, sys
for name in "hypothesis pytest clarabel babel nbformat pyseccomp".split():
    sys.modules[name] = None
for name in "fork sched_getaffinity O_PATH getuid".split():
    if "grader" in " ".join(sys.orig_argv) and hasattr(os, name):
        delattr(os, name)
"""


@pytest.fixture(scope="session")
def new_environment():
    """It borrows the libraries of STUDENT_PYTHON, which `make test-oldest` sets, or else ours."""
    lender = os.environ.get("STUDENT_PYTHON", sys.executable)
    where = "import sysconfig; print(sysconfig.get_path('purelib'))"
    libraries = subprocess.check_output([lender, "-c", where], text=True).strip()

    def make(folder):
        venv.create(folder, symlinks=True)
        (packages,) = folder.glob("lib/*/site-packages")
        (packages / "libraries.pth").write_text(f"{libraries}\nimport without\n")
        (packages / "without.py").write_text(WITHOUT)
        return folder / "bin/python"

    return make


@pytest.fixture
def kernel(new_environment, tmp_path, monkeypatch):
    """The name of a Jupyter kernel on such a machine."""
    python = new_environment(tmp_path / "environment")
    (folder := tmp_path / "jupyter/kernels/student").mkdir(parents=True)
    argv = [str(python), "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    spec = {"argv": argv, "display_name": "student", "language": "python"}
    (folder / "kernel.json").write_text(json.dumps(spec))
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path / "jupyter"))
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
    return "student"


@pytest.fixture(scope="session")
def kit(tmp_path_factory, worker_id):
    """The folder of a kit. Each is built once, whichever pytest worker asks first."""
    shared = tmp_path_factory.getbasetemp()
    shared = shared if worker_id == "master" else shared.parent

    def build(name, language="en", solved=False):
        out = shared / f"kit-{name}-{language}-{solved}"
        with FileLock(f"{out}.lock"):
            if not out.exists():
                options = ["--out", out, "--lang", language, *["--solved"] * solved]
                subprocess.run([sys.executable, "-m", "grader", "kit", name, *options], check=True)
        return out / (name + "-solved" * solved)

    return build
