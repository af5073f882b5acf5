"""A PATH may be one student's work, though `--single` was not given."""

import json

import pytest

from grader.core.intake import find_submissions, read_submission

DOUBLE, SOLVE = "def double(x): return 2 * x\n", "def solve(A, b): ...\n"
BLANK = "def double(x):\n    raise NotImplementedError\n"
KIT = {"toy.py": BLANK, "README.md": "", "tp_grader_kit/grader/core/course.py": ""}


@pytest.mark.parametrize("wrapper", ["", "my work/"])
@pytest.mark.parametrize(
    "files",
    [
        {"toy.py": DOUBLE},
        {"toy.py": DOUBLE, "draft.py": "", "report.pdf": ""},
        {"mine.py": DOUBLE, "report.pdf": "", "figures/one.png": ""},
        {"main.py": "import utils\n" + DOUBLE, "utils.py": ""},
        {"part1.py": DOUBLE, "part2.py": SOLVE},
        {"src/main.py": DOUBLE, "data/x.csv": ""},
        KIT | {"my answers.py": DOUBLE},
    ],
)
def test_a_students_own_zip_is_one_submission(as_zip, toy, files, wrapper):
    path = as_zip({wrapper + name: content for name, content in files.items()})
    (submission,) = find_submissions([path], assignment=toy)
    names = {name.removeprefix(wrapper) for name in read_submission(submission).files}
    assert names == {name for name in files if "kit" not in name}


@pytest.mark.parametrize(
    "files",
    [
        {"a.py": DOUBLE, "b.py": DOUBLE + SOLVE},
        {"a/toy.py": DOUBLE, "b/toy.py": DOUBLE},
        {"a.py": DOUBLE, "b.m": ""},
        {"a.py": DOUBLE, "b.py": ""},
        {"a.zip": "", "b.zip": ""},
        {"a.pdf": "", "b.pdf": ""},
    ],
)
def test_a_small_class_is_still_a_class(as_class, toy, files):
    found = find_submissions([as_class(files)], assignment=toy)
    assert [(s.student, s.flags) for s in found] == [("a", ()), ("b", ())]


def test_a_students_own_folder_is_flagged(as_folder, toy):
    found = find_submissions([as_folder({"toy.py": DOUBLE, "utils.py": ""})], assignment=toy)
    assert ["--single" in flag for s in found for flag in s.flags] == [True, True]


def test_students_zips_get_their_marks(grader_here, zipped, right, tmp_path):
    work = {"main.py": "from utils import *", "utils.py": right, "data.zip": "cut short"}
    (tmp_path / "sample-a.zip").write_bytes(zipped(work))
    (tmp_path / "sample-b.zip").write_bytes(zipped({"toy.py": DOUBLE}))
    options = "--json", "--no-pages", "--allow-unconfined", "--jobs", 1
    done = grader_here("grade", "toy", "sample-a.zip", "sample-b.zip", *options)
    a, b = json.loads(done.stdout)["submissions"]
    assert [(row["student"], row["score"]) for row in (a, b)] == [("sample-a", 8), ("sample-b", 1)]
    assert "read as one student's work" in a["flags"][0]
    assert "'data.zip' is corrupt" in a["flags"][1]
