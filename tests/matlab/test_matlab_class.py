"""A class that mixes the two languages, from the archive to the final marks."""

import csv
import io
import zipfile

import pytest

TOOLBOX = "function x = solve(A, b)\nx = pagemldivide(A, b);\nend\n"


@pytest.fixture
def run(toy, run_here, right, answers, tmp_path):
    with zipfile.ZipFile(inner := io.BytesIO(), "w") as archive:
        for task, text in (answers | {"solve": TOOLBOX}).items():
            archive.writestr(f"tp/{task}.m", text)
    (tmp_path / "class").mkdir()
    (tmp_path / "class/matlab.zip").write_bytes(inner.getvalue())
    (tmp_path / "class/python.py").write_text(right, "utf-8")
    return lambda command, *args, **how: run_here(
        command, "toy", *args, "--course", toy.root, **how
    )


def table(path):
    return {row["student"]: row for row in csv.DictReader(io.StringIO(path.read_text("utf-8-sig")))}


def test_a_task_that_octave_cannot_run_waits_for_a_markers_sheet(run, octave, tmp_path):
    out = tmp_path / "out/toy"
    assert "solve could not be graded here" in run("grade", "class", "--allow-unconfined")
    run("markers", "Sample", "--format", "csv")
    sheet = table(out / "markers/Sample/marks-Sample.csv")
    assert (sheet["matlab"]["solve (/1)"], sheet["python"]["solve (/1)"]) == ("", "—")
    assert "pagemldivide" in (out / "markers/Sample/work/matlab/own-code.txt").read_text("utf-8")

    def marks(solve):
        rows = f"student,proof,article,solve\nmatlab,1.5,0.5,{solve}\npython,1.5,0.5,—\n"
        (tmp_path / "sheet.csv").write_text(rows, "utf-8")
        run("import", "sheet.csv")
        return [row["mark"] for row in table(out / "marks.csv").values()]

    assert marks("") == ["", "20"]
    assert marks("0") == ["18", "20"]
    assert marks("1") == ["20", "20"]


def test_the_feedback_page_shows_the_code_as_matlab(run, octave, tmp_path):
    run("grade", "class", "--allow-unconfined")
    page = (tmp_path / "out/toy/feedback/matlab/feedback.html").read_text("utf-8")
    assert "solve.m</h2>" in page
    assert '<span class="k">function</span>' in page


def test_without_octave_matlab_is_not_graded_and_python_is(run, monkeypatch, tmp_path):
    monkeypatch.setenv("GRADER_OCTAVE", "no-such-octave")
    assert "apt-get install octave" in run("grade", "class", "--allow-unconfined")
    rows = table(tmp_path / "out/toy/marks.csv")
    assert [row["status"] for row in rows.values()] == ["unreadable", "graded"]


def test_installing_octave_regrades_the_matlab(run, octave, monkeypatch, tmp_path):
    monkeypatch.setenv("GRADER_OCTAVE", "no-such-octave")
    run("grade", "class", "--allow-unconfined")
    monkeypatch.setenv("GRADER_OCTAVE", octave)
    run("grade", "class", "--allow-unconfined")
    assert table(tmp_path / "out/toy/marks.csv")["matlab"]["status"] == "graded"
