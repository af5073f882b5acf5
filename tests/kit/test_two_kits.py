"""A student meets one kit after another, in the same environment and the same folder."""

import shutil
import subprocess
import zipfile

import nbformat
import pytest
from nbconvert.preprocessors import ExecutePreprocessor

from grader.core.course import KIT_CODE
from grader.features.authoring.kit.packing import write_kit

ANSWERS = {
    "tp1": ("extend", "def extend(X): return np.vstack([X, np.ones(X.shape[1])])"),
    "td7": ("empirical_risks", "def empirical_risks(H, y): return np.mean(H != y, axis=1)"),
}


def test_in_a_terminal(kit, new_environment, tmp_path):
    python = new_environment(tmp_path / "environment")

    def install(name):
        offline = ["--no-index", "--no-deps", "--no-build-isolation", "--quiet"]
        subprocess.run([python, "-m", "pip", "install", *offline, kit(name, "fr")], check=True)

    def check(name):
        task, source = ANSWERS[name]
        (tmp_path / "work.py").write_text(f"import numpy as np\n{source}")
        command = [python.with_name("grader"), "check", name, "work.py", "--task", task]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")

    install("tp1")
    refused = check("td7")
    assert refused.returncode == 2
    assert "Le kit de td7 n'est pas installé" in refused.stderr
    assert "python -m pip install ." in refused.stderr
    install("td7")
    assert [check(name).returncode for name in ANSWERS] == [0, 0]


def test_no_kit_replaces_a_file_of_anothers_course(kit):
    first, second = (
        {path.relative_to(folder) for path in folder.glob("**/_course/**/*") if path.is_file()}
        for folder in (kit(name, "fr", solved=True) for name in ("tp1", "td2"))
    )
    assert first and second and not first & second


def test_in_one_kernel_and_one_folder(kit, kernel, tmp_path):
    shutil.copytree(kit("tp1", "fr") / KIT_CODE, tmp_path / KIT_CODE)
    shutil.copy(kit("td7", "fr").with_suffix(".zip"), tmp_path)
    sources = []
    for name in ("td7", "tp1", "td7"):
        task, source = ANSWERS[name]
        cells = nbformat.read(kit(name, "fr") / f"{name}.ipynb", 4).cells
        set_up, imports, *_ = (cell.source for cell in cells if cell.cell_type == "code")
        sources += [f"{set_up}\n{imports}\n{source}", f"selfcheck({task!r})"]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    ExecutePreprocessor(kernel_name=kernel).preprocess(notebook, {"metadata": {"path": tmp_path}})
    verdicts = [cell.outputs[0].data["text/plain"].split()[:2] for cell in notebook.cells[1::2]]
    assert verdicts == [["✓", "empirical_risks"], ["✓", "extend"], ["✓", "empirical_risks"]]


def test_an_interrupted_kit_leaves_the_last_whole_zip(toy, tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    whole = write_kit(toy, "en", tmp_path, solved=False).read_bytes()
    monkeypatch.setattr(zipfile.ZipFile, "write", interrupt)
    with pytest.raises(KeyboardInterrupt):
        write_kit(toy, "en", tmp_path, solved=False)
    assert (tmp_path / "toy.zip").read_bytes() == whole
    assert sorted(path.name for path in tmp_path.iterdir()) == ["toy", "toy.zip"]
