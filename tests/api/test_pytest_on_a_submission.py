import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest

WORK = "def double(x): return 2 * abs(x)\ndef quadruple(x): return double(double(-x)) * -1\n"


@pytest.fixture
def run_pytest(toy, tmp_path):
    shutil.copytree(toy.root, tmp_path, dirs_exist_ok=True)

    def run(work, *options, checks="exercises/toy"):
        (tmp_path / "work.py").write_text(work)
        command = [sys.executable, "-m", "pytest", checks, "--submission", "work.py", *options]
        command.append("--allow-unconfined")
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    return run


def test_each_check_is_a_test_and_the_score_is_that_of_grade(run_pytest, grade, tmp_path):
    done = run_pytest(WORK, "--junitxml", "report.xml")
    assert done.returncode == 1
    assert grade(WORK).score == 1.25  # with follow-through
    assert "Score: 1.25 / 8\n" in done.stdout
    tests = {t.get("name"): t for t in ElementTree.parse(tmp_path / "report.xml").iter("testcase")}
    passed = [name for name, test in tests.items() if test.find("failure") is None]
    assert passed == ["test_zero[double]", "test_positive[double]", "test_quadruple[quadruple]"]
    assert "Hint: The sign is lost." in tests["test_negative[double]"].find("failure").text
    assert "not found" in tests["test_solve[solve]"].find("failure").text


@pytest.mark.process
def test_options_choose_and_stop_as_usual(run_pytest):
    done = run_pytest(WORK, "-k", "quadruple", checks="exercises/toy/public.py")
    assert (done.returncode, "Score: 1 / 1, on 1 of its 7 tasks" in done.stdout) == (0, True)
    assert "1 failed in" in run_pytest(WORK, "-x").stdout


@pytest.mark.process
def test_the_work_is_confined(confined, run_pytest, tmp_path):
    work = f"def double(x):\n    open({str(tmp_path / 'ran')!r}, 'w')\n    return 2 * x"
    assert "PermissionError" in run_pytest(work, "-k", "double").stdout
    assert not (tmp_path / "ran").exists()


@pytest.mark.process
def test_work_that_cannot_be_read_fails_no_check(run_pytest):
    done = run_pytest("\0")
    assert (done.returncode, "is not text" in done.stdout, "Score" in done.stdout) == (
        4,
        True,
        False,
    )
