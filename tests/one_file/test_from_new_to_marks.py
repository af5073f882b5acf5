"""From `grader new --notebook` to the marks, as an author and a student would go."""

import json
import shutil

import nbformat
import pytest
from nbconvert.preprocessors import ExecutePreprocessor

from grader.core.checks.frozen import thaw
from grader.core.course import Course


def executed(notebook, folder, **options):
    ExecutePreprocessor(**options).preprocess(notebook, {"metadata": {"path": folder}})
    outputs = (output for cell in notebook.cells for output in cell.get("outputs", ()))
    return "\n".join(o.get("text") or o.get("data", {}).get("text/plain", "") for o in outputs)


def test_the_new_notebook_runs_holds_and_grades(grader, tmp_path):
    def run(*args):
        done = grader(*args, course=None)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    run("new", "lab", "--notebook")
    assert executed(nbformat.read(tmp_path / "lab.ipynb", 4), tmp_path).count("✓") == 4
    assert "lab: holds" in run("audit", "lab.ipynb", "--seeds", 1)
    run("templates", "lab.ipynb")
    work = (
        (tmp_path / "student_template/lab.py").read_text().replace("factor = ...", "factor = 'c'")
    )
    (tmp_path / "sample.py").write_text(work)
    results = json.loads(run("grade", "lab.ipynb", "sample.py", "--json", "--allow-unconfined"))
    assert (results["assignment"], results["submissions"][0]["score"]) == ("lab", 1)
    (tmp_path / "marks.csv").write_text("student,proof\nsample,3\n")
    run("import", "lab.ipynb", "marks.csv")
    run("export", "lab.ipynb", "--format", "csv", "--to", "final.csv")
    assert (tmp_path / "out/lab/class.html").is_file()
    assert "sample" in (tmp_path / "final.csv").read_text("utf-8-sig")


def test_a_check_that_the_solution_fails_stops_the_grading(grader, tmp_path):
    (tmp_path / "lab.py").write_text("# %%\nk = 2  # SOLUTION\n# %%\n### CHECK k\nassert k == 3\n")
    (tmp_path / "sample.py").write_text("k = 3")
    done = grader("grade", "lab.py", "sample.py", "--allow-unconfined", course=None)
    assert done.returncode == 2
    assert "fails the check lab.py, cell 2: assert 2 == 3" in done.stderr


@pytest.mark.kit
def test_a_kit_checks_every_kind_and_holds_no_key(grader, lab, lab_file, kernel, tmp_path):
    assert grader("kit", lab_file, "--solved", course=None).returncode == 0
    kit = shutil.move(tmp_path / "kits/kinds_1-solved", tmp_path / "élève")
    notebook = nbformat.read(kit / "kinds_1.ipynb", 4)
    wrong = "def total(t, column='kg'): return t[column].mean()\nletters = 'E'"
    notebook.cells += [
        nbformat.v4.new_code_cell(f"{wrong}\nselfcheck('total'), selfcheck('letters')")
    ]
    solved, _, spoilt = executed(notebook, kit, kernel_name=kernel).partition("Public checks: ")
    for task in lab.task_ids:
        mark = "?" if task in ("heavy", "draw", "pipeline", "letters", "risk") else "✓"
        assert solved.count(f"{mark} {task} ") == 2, solved  # in the kernel, and in the file
    assert "Hint: You take the mean." in spoilt
    assert "choose among A, B, C, D" in spoilt

    frozen = thaw(Course(kit / "tp_grader_kit/grader/_course/kits/kinds_1").assignment(lab.id))
    secret = [
        c
        for (task, _), own in frozen.bank.items()
        if task in ("letters", "risk", "heavy")
        for c in own
    ]
    assert [(case.expected, case.baseline.compared) for case in secret] == [(None, [])] * 3
    code = "".join(path.read_text() for path in kit.glob("tp_grader_kit/grader/_course/**/*.py"))
    assert "pipeline.predict" not in code
    assert "must raise KeyError" not in code
