"""The Matlab kit, as a student uses it at the prompt."""

import os
import subprocess

import pytest
from scipy.io import loadmat

from grader.core.course import Course
from grader.core.language import speaking
from grader.core.matlab.work import read_work
from grader.features.authoring.kit import write_kit

WRONG = "function result = prox_hinge(x, alpha)\n  result = max(x, 0);\nend\n"
LIBRARY = "function [w, b] = svm_proximal(X, y, lam)\n  w = quadprog(1, 1);\nend\n"


@pytest.fixture(scope="module")
def kit(tmp_path_factory):
    with speaking("en"):
        out = tmp_path_factory.mktemp("a kit")
        zipped = write_kit(Course().assignment("tp1"), "en", out, solved=False, in_matlab=True)
    return zipped.with_suffix("")


def test_it_has_stubs_that_answer_nothing_and_the_data(kit):
    tp1 = Course().assignment("tp1")
    files = {path.name: path.read_bytes() for path in kit.glob("*.m")}
    assert {f"{task}.m" for task in tp1.task_ids} < files.keys()
    assert not read_work(tp1, files).answers_a_task
    assert files["from_zeta.m"].startswith(b"function [w, b] = from_zeta(X, y, zeta)")
    assert "```matlab\nfunction [U, X] = pca(Z, p)" in (kit / "statement.md").read_text("utf-8")
    assert loadmat(kit / "mnist.mat")["images"].shape == (5000, 784)
    assert not [*kit.rglob("alternatives.*"), *kit.rglob("mistakes.m")]


def test_selfcheck_runs_at_the_prompt_and_follows_an_edit(kit, octave, new_environment, tmp_path):
    python = new_environment(tmp_path / "environment")
    (kit / "work").mkdir()
    (kit / "work/prox_hinge.m").write_text(WRONG)
    (kit / "work/svm_proximal.m").write_text(LIBRARY)
    typed = f"""
        kept = 7; selfcheck prox_hinge svm_proximal
        delete work/prox_hinge.m work/svm_proximal.m
        copyfile('{Course().assignment("tp1").folder}/alternatives.m', 'work/mine.m');
        selfcheck prox_hinge forward_backward plot_separator
        printf('%d in %s', kept, pwd); delete work/mine.m
    """
    said = subprocess.run(
        [octave, "--norc", "--quiet", "--eval", typed],
        cwd=kit,
        env={"PATH": os.environ["PATH"], "HOME": str(tmp_path), "GRADER_PYTHON": str(python)},
        capture_output=True,
        encoding="utf-8",
        timeout=300,
    ).stdout
    before, after = said.split("This is an estimate", 1)
    assert "prox_hinge([" in before and "it calls `quadprog`" in before
    assert "Public checks: 2 / 2." in after and after.endswith(f"7 in {kit}")
