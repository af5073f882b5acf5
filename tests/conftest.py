"""Most of the engine is tested on `course/`, a toy whose tasks take no time."""

import fnmatch
import json
import os
import pickle
import shutil
import subprocess
import sys
from concurrent.futures import Future
from contextlib import closing, contextmanager
from contextvars import Context
from dataclasses import replace
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import settings
from nbformat import v4, writes

from grader import cli
from grader.core.course import Course
from grader.core.grading import batch
from grader.core.grading.pool import Pool
from grader.core.grading.run import Run
from grader.core.grading.submission import grade_contents
from grader.core.importing import PREFIX
from grader.core.intake import Contents, Submission
from grader.core.matlab.octave import installation
from grader.core.sandbox import choosing
from grader.core.sandbox.confined import ConfinedSandbox
from grader.core.sandbox.remote import ConfinementError

ROOT = Path(__file__).parents[1]
collect_ignore = ["course", "term/format_1", "term/format_2"]

# A test is marked by where it is and by its fixtures. pyproject.toml says what each marker means.
PLACES = {
    "course": ("exercises", "tests/course_wide", "tests/t[dp][0-9]*", "tests/kit"),
    "kit": ("tests/kit",),
    "install": ("tests/install",),
    "process": ("tests/docs/test_examples.py",),
}
FIXTURES = {
    "kit": "new_environment",
    "browser": "chromium",
    "process": "grader",
    "octave": "octave",
}
SLOW = {*PLACES, *FIXTURES, "ipython", "wait"}

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")

# A kit must do without these, and without what Windows lacks.
WITHOUT = """
import os, sys
for name in "hypothesis pytest clarabel babel nbformat pyseccomp".split():
    sys.modules[name] = None
command = " ".join(sys.orig_argv)  # a terminal is as on Windows, and a kernel as on Colab
for name in "fork sched_getaffinity O_PATH getuid".split():
    if "grader" in command and "fork_server" not in command and hasattr(os, name):
        delattr(os, name)
"""


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out the tests marked as slow")


@cache
def needs_of(path):
    here = Path(os.path.relpath(path, ROOT))
    places = [place.as_posix() for place in (here, *here.parents)]
    return {need for need, names in PLACES.items() if any(fnmatch.filter(places, n) for n in names)}


def pytest_ignore_collect(collection_path, config):
    """Unlike `-m`, this spares the time of importing the course and drawing its cases."""
    return (config.getoption("--quick") and bool(needs_of(collection_path))) or None


@pytest.hookimpl(tryfirst=True)  # before `-m` chooses
def pytest_collection_modifyitems(config, items):
    for item in items:
        fixtures = getattr(item, "fixturenames", ())
        for need in needs_of(item.path) | {n for n, name in FIXTURES.items() if name in fixtures}:
            item.add_marker(need)
    if config.getoption("--quick"):
        slow = {item for item in items if any(map(item.get_closest_marker, SLOW))}
        config.hook.pytest_deselected(items=list(slow))
        items[:] = [item for item in items if item not in slow]


@pytest.fixture(scope="session", autouse=True)
def cache_folder(tmp_path_factory):
    """Where an assignment in one file is unfolded."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def toy():
    return Course(Path(__file__).with_name("course")).assignment("toy")


@pytest.fixture(scope="session")
def right(toy):
    """A source that answers every task."""
    return toy.reference_file.read_text("utf-8")


@pytest.fixture(scope="session")
def toy_run(toy):
    return Run(toy, toy.task_ids, follow_through=True).loaded()


@pytest.fixture(scope="session")
def sandbox(toy):
    """The best that this machine has."""
    with closing(Run(toy, (), allow_unconfined=True).sandbox()) as sandbox:
        yield sandbox


@pytest.fixture(scope="session")
def confined(sandbox):
    if not sandbox.confined:
        with pytest.raises(ConfinementError) as refusal:
            choosing.open_confined([], [])
        pytest.skip(f"no confinement here: {refusal.value}")
    return sandbox


@pytest.fixture
def grade(toy_run, sandbox):
    """The row of a script, of a notebook given as a list of cells, or of a dict of files."""

    def grade(work, tasks=toy_run.assignment.task_ids, sandbox=sandbox, follow_through=True):
        if not isinstance(work, dict):
            work = {"tp.ipynb" if isinstance(work, list) else "tp.py": work}
        contents = Contents({name: as_bytes(content) for name, content in work.items()}, [])
        rules = replace(toy_run, follow_through=follow_through)
        return grade_contents(Submission("sample", None, (), ()), contents, rules, sandbox, tasks)

    return grade


@pytest.fixture
def mark(grade):
    """The result of one task."""
    return lambda work, task="double", **options: grade(work, [task], **options).tasks[0]


@pytest.fixture(scope="session")
def said():
    """All that a student is told about a task."""
    return lambda task: "\n".join([task.hint, *task.notes, *(c.message for c in task.checks)])


@pytest.fixture
def grader(toy, tmp_path):
    """The command, in a process of its own."""

    def run(*args, course=toy.root, env=()):
        chosen = ["--course", course] if course else []
        return subprocess.run(
            [sys.executable, "-m", "grader", *map(str, [*args, *chosen])],
            cwd=tmp_path,
            env=os.environ | dict(env),
            capture_output=True,
            encoding="utf-8",
        )

    return run


@pytest.fixture(scope="session")
def one_process(toy, sandbox):
    """A context in which a pool's jobs run in this process, and workers come from `sandbox`.

    Starting Python and importing the libraries is nearly all that a command on the toy costs.
    Students' code is confined as ever.
    """

    def submit(pool, job, /, *args, **options):
        job, args, options = pickle.loads(pickle.dumps((job, args, options)))
        future = Future()
        try:
            future.set_result(Context().run(job, *args, **options))  # it inherits no language
        except Exception as error:
            future.set_exception(error)
        return future

    def enter(pool):
        """A new process would read an edited course afresh."""
        batch._loaded.cache_clear()
        loaded = [name for name in list(sys.modules) if name.startswith(PREFIX)]
        roots = {name: Path(sys.modules[name.partition(".")[0]].__path__[0]) for name in loaded}
        for name in (name for name in loaded if not roots[name].is_relative_to(ROOT)):
            del sys.modules[name]
        return pool

    def lend(libraries, *others):
        if sandbox.confined and libraries == toy.allowed_libraries:
            return SimpleNamespace(
                confined=True, start=sandbox.start, spawn=sandbox.spawn, close=lambda: None
            )
        return ConfinedSandbox(libraries, *others)

    @contextmanager
    def context():
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(Pool, "__enter__", enter)
            patch.setattr(Pool, "submit", submit)
            patch.setattr(choosing, "ConfinedSandbox", lend)
            try:
                yield
            finally:
                batch._sandbox.cache_clear()

    return context


@pytest.fixture
def grader_here(toy, one_process, tmp_path, monkeypatch, capsys):
    """As `grader`, in this process, which is much faster."""

    def run(*args, course=toy.root):
        chosen = ["--course", course] if course else []
        monkeypatch.setattr(sys, "argv", ["grader", *map(str, [*args, *chosen])])
        with one_process(), pytest.raises(SystemExit) as end:
            cli.main()
        return subprocess.CompletedProcess(sys.argv, end.value.code or 0, *capsys.readouterr())

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LANGUAGE", "en")
    return run


@pytest.fixture
def run_here(grader_here, monkeypatch):
    """The same, for a command whose exit code is known. It gives what was said."""

    def run(command, *args, code=0):
        done = grader_here(*command.split(), *args, course=None)
        assert done.returncode == code, done.stderr
        return done.stderr if code else done.stdout

    monkeypatch.setenv("GRADER_TRACEBACK", "1")
    return run


@pytest.fixture(scope="session")
def new_environment():
    """A student's machine: the libraries of STUDENT_PYTHON, or else ours, and not the grader."""
    lender = os.environ.get("STUDENT_PYTHON", sys.executable)
    where = "import sysconfig; print(sysconfig.get_path('purelib'))"
    libraries = subprocess.check_output([lender, "-c", where], text=True).strip()

    def make(folder):
        subprocess.run([lender, "-m", "venv", "--without-pip", folder], check=True)
        (packages,) = folder.glob("lib/*/site-packages")
        (packages / "libraries.pth").write_text(f"{libraries}\nimport without\n")
        (packages / "without.py").write_text(WITHOUT)
        return folder / "bin/python"

    return make


@pytest.fixture(scope="session")
def chromium():
    if not (path := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not installed, so no page is opened")
    return path


@pytest.fixture(scope="session")
def octave():
    if not (found := installation()):
        pytest.skip("GNU Octave is not installed, so no Matlab is run")
    return found.executable.command[0]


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


def as_bytes(content):
    if isinstance(content, list):
        content = writes(v4.new_notebook(cells=list(map(v4.new_code_cell, content))))
    return content if isinstance(content, bytes) else content.encode()
