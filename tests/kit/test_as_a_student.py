"""TP1 from its zip alone, in a terminal and in a Jupyter kernel."""

import os
import shutil
import subprocess

import nbformat
import pytest
from nbconvert.preprocessors import ExecutePreprocessor

from grader.core.course import Course
from grader.core.language import default_language
from grader.features.authoring.translations import catalogues

PRINTED = "def prox_hinge(x, alpha):\n    return x * (x >= 0) + (x - alpha) * (x <= alpha)\n"
RIGHT = "def prox_hinge(x, alpha):\n    return x * (x >= 0) + (x + alpha) * (x <= -alpha)\n"


@pytest.fixture(scope="module")
def laptop(kit, new_environment, tmp_path_factory):
    """The French kit, installed as its README says, under an English locale."""
    home = tmp_path_factory.mktemp("Élève d'été")
    shutil.unpack_archive(kit("tp1", "fr").with_suffix(".zip"), home)
    python = new_environment(tmp_path_factory.mktemp("environment"))
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--quiet"]
    subprocess.run([python, "-m", "pip", "install", *offline, "."], cwd=home / "tp1", check=True)

    def start(*args, console="utf-8"):
        environment = os.environ | {"LANGUAGE": "en", "PYTHONIOENCODING": console}
        command = [python.with_name("grader"), "check", "tp1", *args]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": console}
        return subprocess.Popen(command, cwd=home / "tp1", env=environment, **pipes)

    start.folder = home / "tp1"
    return start


def test_a_first_hint_on_a_windows_console(laptop):
    (path := laptop.folder / "réponse.py").write_text(PRINTED)
    check = laptop(path, console="cp1252")
    said = " ".join(check.communicate()[0].split())
    assert check.returncode == 1
    assert all(words in said for words in ("Indication", "E8.5", "print(prox_hinge(x, alpha))"))
    assert all(words in said for words in ("réponse.py", "extend, svm_objective", "cachés"))
    assert "Hint: This is the prox" in laptop(path, "--lang", "en").communicate()[0]


def test_watch_checks_each_save(laptop):
    (path := laptop.folder / "watched.py").write_text(PRINTED)
    with laptop(path, "--watch", "--task", "prox_hinge") as check:
        verdicts = (line[0] for line in check.stdout if line[2:].startswith("prox_hinge"))
        first = next(verdicts)
        path.write_text(RIGHT)
        second = next(verdicts)
        check.kill()
    assert (first, second) == ("✗", "✓")


def test_a_notebook_beside_the_zip_as_in_colab(kit, kernel, tmp_path):
    shutil.copy(kit("tp1", "fr").with_suffix(".zip"), tmp_path)
    notebook = nbformat.read(kit("tp1", "fr") / "tp1.ipynb", 4)
    set_up, *_, last = (cell.source for cell in notebook.cells if cell.cell_type == "code")
    check = 'selfcheck("prox_hinge")'
    sources = [set_up, set_up, PRINTED, check, RIGHT, check, PRINTED, last]
    notebook.cells = list(map(nbformat.v4.new_code_cell, sources))
    nbformat.write(notebook, tmp_path / "tp1.ipynb")
    ExecutePreprocessor(kernel_name=kernel).preprocess(notebook, {"metadata": {"path": tmp_path}})

    (verdict, picture), (mended,), saved = (notebook.cells[k].outputs for k in (3, 5, 7))
    assert "E8.5" in verdict.data["text/html"]
    assert "prox" in picture.metadata["image/png"]["alt"] and picture.data["image/png"]
    assert mended.data["text/plain"].startswith("✓")
    said = "".join(output.text for output in saved)
    assert "✗ prox_hinge" in said and "cellule 7" in said
    assert (tmp_path / "mnist.npz").exists()


def test_colab_gives_the_notebook_from_the_browser(kit, kernel, tmp_path):
    shutil.copy(kit("tp1", "fr").with_suffix(".zip"), tmp_path)
    notebook = nbformat.read(kit("tp1", "fr") / "tp1.ipynb", 4)
    set_up, *_, last = (cell.source for cell in notebook.cells if cell.cell_type == "code")
    in_browser = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("%%time\n" + RIGHT)])
    colab = f"""
from types import SimpleNamespace
reply = lambda request, timeout_sec: {{"ipynb": {in_browser!r}}}
sys.modules["google.colab._message"] = SimpleNamespace(blocking_request=reply)
"""
    notebook.cells = list(map(nbformat.v4.new_code_cell, [set_up, colab, last]))
    ExecutePreprocessor(kernel_name=kernel).preprocess(notebook, {"metadata": {"path": tmp_path}})
    assert "✓ prox_hinge" in "".join(output.text for output in notebook.cells[-1].outputs)


def test_the_engine_is_translated():
    *_, engine = catalogues([Course().assignment("tp1")], with_engine=True)
    assert (engine.path.parent.name, list(engine.faults())) == ("locale", [])


@pytest.mark.parametrize(
    ("locale", "language"), [("fr_FR.UTF-8", "fr"), ("de_DE", "en"), ("C", "en")]
)
def test_outside_a_kit_the_locale_decides(monkeypatch, locale, language):
    monkeypatch.delenv("LANGUAGE", raising=False)
    monkeypatch.setenv("LC_ALL", locale)
    assert default_language() == language
