import json
import shutil

import pytest

from grader.core.checks.suite import load_suites
from grader.core.course import Course
from grader.core.errors import UsageError
from grader.features.authoring.scaffold import write_assignment


def test_a_new_assignment_passes_its_audit_and_its_kit_gives_hints(grader, tmp_path):
    course = tmp_path / "my course"
    assert grader("new", "td8", course=course).returncode == 0
    assert "exists already" in grader("new", "td8", course=course).stderr
    assert "td8: holds" in grader("audit", "--seeds", 1, course=course).stdout
    assert grader("kit", "td8", course=course).returncode == 0
    (tmp_path / "a.py").write_text("def centre(X): return X - X.mean()")
    shutil.rmtree(course)
    kit = {"PYTHONPATH": str(tmp_path / "kits/td8/tp_grader_kit")}
    (row,) = json.loads(grader("check", "td8", "a.py", "--json", course=None, env=kit).stdout)[
        "submissions"
    ]
    assert "Each feature has its own" in row["tasks"][0]["hint"]


@pytest.mark.parametrize(
    ("file", "old", "new", "place"),
    [
        ("assignment.toml", "points = 4\n", "points = \n", "line 6"),
        ("assignment.toml", "points = 4\n", 'points = "4"\n', r"tasks\[0\].points"),
        ("assignment.toml", "prerequisites", "prerequisite", r"prerequisite.*tasks\[1\]"),
        ("assignment.toml", '["centre"]', '["center"]', r"'center'.*tasks\[1\]"),
        ("assignment.toml", '"proof"', '"centre"', r"taken.*rubric\[0\]"),
        ("public.py", '@check("centre")', '@check("center")', "line 11: 'center' is not"),
        ("public.py", "np.array", "np.aray", "line 8: AttributeError"),
        ("mistakes.py", "def biased(X: Any) -> Any:", "def biased(X", "line 21: SyntaxError"),
    ],
)
def test_a_slip_is_reported_with_its_file_and_place(tmp_path, file, old, new, place):
    write_assignment(tmp_path, "td8")
    path = tmp_path / "exercises/td8" / file
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(UsageError, match=f"td8/{file}.*{place}"):
        load_suites(Course(tmp_path).assignment("td8"), hidden=True)


@pytest.mark.parametrize("name", ["../up", "TP 3", "data", "class"])
def test_an_id_must_be_a_modules_name(tmp_path, name):
    with pytest.raises(UsageError, match="cannot be an id"):
        write_assignment(tmp_path, name)
