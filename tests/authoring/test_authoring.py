import shutil

import pytest

from grader.core.checks.suite import load_suites
from grader.core.course import Course
from grader.core.errors import UsageError


@pytest.fixture
def edited(toy, tmp_path):
    """A copy of the toy course, with changes to the files of its assignment."""
    root = shutil.copytree(toy.root, tmp_path / "course")

    def edit(name, old, new):
        path = root / "exercises/toy" / name
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new))
        return root

    return edit


def test_a_sound_assignment_holds(grader_here):
    done = grader_here("audit", "--seeds", 1)
    assert done.returncode == 0, done.stdout
    assert "toy: holds on one seed, with 8 right answers" in done.stdout


def test_the_audit_finds_each_kind_of_fault(grader_here, edited):
    edited("alternatives.py", "entry + entry", "entry + 1")
    edited("mistakes.py", "x**2", "x + x")
    root = edited("public.py", "assert_close(student.octuple(x), expected)", "student.octuple(x)")
    done = grader_here("audit", "--seeds", 1, course=root)
    assert done.returncode == 1
    assert "double_by_addition is right, and fails" in done.stdout
    assert "square is wrong, and gets full marks" in done.stdout
    assert "octuple: returning zeros earns 100%" in done.stdout


def test_templates_drift(grader_here, edited):
    root = edited("statement.en.md", "A toy", "A game")
    assert grader_here("templates", course=root).returncode == 0
    assert grader_here("templates", "--check", course=root).returncode == 0
    template = (root / "student_template/toy.py").read_text()
    assert "def double(x):" in template
    assert "secret" not in template
    edited("statement.en.md", "A game", "A toy")
    assert grader_here("templates", "--check", course=root).returncode == 1


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('["double"]', '["octuple"]', "cycle"),
        ('["double"]', '["triple"]', "'triple' of 'quadruple' is not a task"),
        ('id = "draw"', 'id = "solve"', "declared twice"),
        ("points = 2", "point = 2", "unknown field `point`"),
        ("points = 2", "points = 2,5", "line 8"),
    ],
)
def test_a_faulty_sheet_is_refused_with_the_cause(edited, old, new, cause):
    with pytest.raises(UsageError, match=cause):
        Course(edited("assignment.toml", old, new)).assignment("toy")


@pytest.mark.course
@pytest.mark.parametrize("assignment", Course().assignments(), ids=lambda a: a.id)
class TestEveryAssignment:
    def test_it_is_marked_out_of_twenty(self, assignment):
        assert assignment.automatic_points + assignment.manual_points == 20

    def test_each_task_has_two_known_mistakes_and_ten_seconds(self, assignment):
        for name, suite in load_suites(assignment, hidden=True).items():
            assert len(suite.mistakes) >= 2, name
            assert suite.task.seconds >= 10, name


def test_an_assignment_written_in_french_alone_needs_no_english(grader, toy, tmp_path):
    folder = shutil.copytree(toy.root, tmp_path / "course") / "exercises/toy"
    (folder / "statement.en.md").rename(folder / "statement.fr.md")
    for command in ("audit --seeds 1 --task double", "translations --check", "kit toy"):
        done = grader(*command.split(), course=tmp_path / "course")
        assert done.returncode == 0, done.stdout + done.stderr
    assert "L'énoncé est dans toy.ipynb" in (tmp_path / "kits/toy/toy.py").read_text()


def test_a_forgotten_course_option_is_named(toy, monkeypatch):
    monkeypatch.chdir(toy.root)
    with pytest.raises(UsageError, match=r"add `--course \.`"):
        Course().assignment("toy")
