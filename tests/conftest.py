"""Most of the engine is tested on `course/`, a toy whose tasks take no time."""

import os
import subprocess
import sys
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import settings
from nbformat import v4, writes

from grader import cli
from grader.course import PACKAGES, Course
from grader.grading.batch import Run
from grader.grading.submission import grade_contents
from grader.intake import Contents, Submission
from grader.language import speak
from grader.sandbox.choosing import open_confined
from grader.sandbox.remote import ConfinementError

collect_ignore = ["course"]
settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def toy():
    return Course(Path(__file__).with_name("course")).assignment("toy")


@pytest.fixture(scope="session")
def right(toy):
    """A source that answers every task."""
    return toy.reference_file.read_text("utf-8")


@pytest.fixture(scope="session")
def other_course():
    """Another course takes the names of the real one's modules, and other tests need them back."""

    def course_modules():
        return {n: m for n, m in sys.modules.items() if n.partition(".")[0] in PACKAGES}

    @contextmanager
    def restored():
        real = course_modules()
        try:
            yield
        finally:
            for name in course_modules():
                del sys.modules[name]
            sys.modules.update(real)

    return restored


@pytest.fixture(scope="session")
def exam(toy, other_course):
    with other_course():
        return Run(toy, toy.task_ids, follow_through=True).exam()


@pytest.fixture(scope="session")
def sandbox(toy):
    """The best that this machine has."""
    with closing(Run(toy, (), allow_unconfined=True).sandbox()) as sandbox:
        yield sandbox


@pytest.fixture(scope="session")
def confined(sandbox):
    if not sandbox.confined:
        with pytest.raises(ConfinementError) as refusal:
            open_confined([], [])
        pytest.skip(f"no confinement here: {refusal.value}")
    return sandbox


@pytest.fixture
def grade(exam, sandbox):
    """The row of a script, of a notebook given as a list of cells, or of a dict of files."""

    def grade(work, tasks=exam.assignment.task_ids, sandbox=sandbox, follow_through=True):
        if not isinstance(work, dict):
            work = {"tp.ipynb" if isinstance(work, list) else "tp.py": work}
        contents = Contents({name: as_bytes(content) for name, content in work.items()}, [])
        rules = replace(exam, follow_through=follow_through)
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


@pytest.fixture
def run_here(tmp_path, monkeypatch, capsys):
    """The command, in this process, which is faster. It gives what was said."""

    def run(command, *args, code=0):
        monkeypatch.setattr(sys, "argv", ["grader", *command.split(), *map(str, args)])
        with pytest.raises(SystemExit) as end:
            cli.main()
        out, err = capsys.readouterr()
        assert (end.value.code or 0) == code, err
        return err if code else out

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setenv("GRADER_TRACEBACK", "1")
    yield run
    speak("en")


def as_bytes(content):
    if isinstance(content, list):
        content = writes(v4.new_notebook(cells=list(map(v4.new_code_cell, content))))
    return content if isinstance(content, bytes) else content.encode()
