import pickle
import unicodedata
import zipfile
from pathlib import Path

import pytest

from grader.core.errors import UsageError
from grader.core.intake import find_submissions, read_submission

MOODLE = "Élève Exemple_123_assignsubmission_"


def test_subfolders_and_stems(as_class, intake):
    path = as_class(
        {"b/tp.py": "1", "b/x/y.py": "2", "a.one.py": "3", "a.one.pdf": "4", "c/": "", "d": "5"}
    )
    assert list(intake(path).items()) == [
        ("a.one", {"a.one.pdf": b"4", "a.one.py": b"3"}),
        ("b", {"tp.py": b"1", "x/y.py": b"2"}),
        ("c", {}),
        ("d", {"d": b"5"}),
    ]


def test_stray_files_are_not_students(as_class, intake):
    strays = [".DS_Store", "Thumbs.db", "__MACOSX/._a.py", ".github/ci.yml", "~$marks.xlsx"]
    strays += ["env/pyvenv.cfg", "env/bin/python", "conda/conda-meta/history"]
    path = as_class(dict.fromkeys([*strays, "a.py", "clone/.git/HEAD"], ""))
    assert intake(path) == {"a": {"a.py": b""}, "clone": {}}


@pytest.mark.parametrize("separator", ["_", "_/", "/"])
@pytest.mark.parametrize("wrapper", ["", "COURSE-TP1-42/"])
def test_moodle_forms(as_class, separator, wrapper):
    files = {f"file{separator}utils.py": "1", f"onlinetext{separator}texteenligne.html": "2"}
    path = as_class({wrapper + MOODLE + name: content for name, content in files.items()})
    [submission] = find_submissions([path])
    assert (submission.student, submission.name, submission.flags) == ("123", "Élève Exemple", ())
    assert read_submission(submission).files == {"texteenligne.html": b"2", "utils.py": b"1"}


def test_names_and_flags(as_class):
    names = ["Participant_1_assignsubmission_file/a.py", "sample_LATE_2_90_a.py", "Grades.csv"]
    path = as_class(dict.fromkeys([*names, "Default group_assignsubmission_file/a.py"], ""))
    blind, late, default_group, stray = find_submissions([path])
    assert (blind.student, blind.name, blind.flags) == ("1", None, ())
    assert (late.name, late.flags) == ("sample", ("Canvas marks this submission as late.",))
    assert default_group.student == default_group.name == "Default group"
    assert "in no group" in default_group.flags[0]
    assert "may not be a student's" in stray.flags[0]


def test_canvas_names_are_restored(as_class, intake):
    names = ["one_11_90_utils-1.py", "one_11_91_part-1.py", "one_11_92_part-2.py"]
    path = as_class(dict.fromkeys([*names, "one_11_93_.DS_Store", "two_12_link.html"], ""))
    assert intake(path) == {
        "11": {"part-1.py": b"", "part-2.py": b"", "utils.py": b""},
        "12": {"link.html": b""},
    }


@pytest.mark.parametrize(
    ("uploads", "code", "cited", "content"),
    [
        (["data-1.csv"], "open('data-1.csv')", "data-1.csv", b"90"),
        (["data-1.csv"], "open('data.csv')", "data.csv", b"90"),
        (["utils-1.py", "utils-2.py"], "from utils import f", "utils.py", b"91"),
        (["utils.py", "utils-2.py"], "import utils", "utils.py", b"90"),
    ],
)
def test_a_canvas_file_has_the_name_that_the_code_cites(
    as_zip, intake, uploads, code, cited, content
):
    files = {f"one_11_{n}_{name}": str(n) for n, name in enumerate(uploads, 90)}
    assert intake(as_zip(files | {"one_11_99_tp-3.py": code}))["11"][cited] == content


def test_a_zipped_class_in_one_top_folder(as_zip, intake):
    path = as_zip({"tp1/a.py": "1", "tp1/b/tp.py": "2", "__MACOSX/tp1/._a.py": ""})
    assert intake(path) == {"a": {"a.py": b"1"}, "b": {"tp.py": b"2"}}


def test_a_class_of_one(as_class, intake):
    assert intake(as_class({"a/tp.py": "1"})) == {"a": {"tp.py": b"1"}}


def test_a_lone_subfolder_on_disk_is_a_student(as_folder, intake):
    assert list(intake(as_folder({"a/tp.py": "", "a/utils.py": ""}))) == ["a"]


def test_single(as_class, intake):
    path = as_class({"tp.py": "1", "utils.py": "2"})
    assert intake(path, single=True) == {"class": {"tp.py": b"1", "utils.py": b"2"}}


def test_the_current_folder_has_its_own_name(as_folder, intake, monkeypatch):
    monkeypatch.chdir(as_folder({"tp.py": "1"}))
    assert intake(Path(), single=True) == {"class": {"tp.py": b"1"}}


def test_paths_given_one_by_one(as_folder, intake, zipped):
    root = as_folder(
        {
            "a.py": "1",
            MOODLE + "file/tp.py": "2",
            MOODLE + "onlinetext/onlinetext.html": "3",
            "sample_11_90_work.zip": zipped({"tp.py": "4", "utils.py": "5"}),
        }
    )
    assert intake(*root.iterdir()) == {
        "11": {"tp.py": b"4", "utils.py": b"5"},
        "123": {"onlinetext.html": b"3", "tp.py": b"2"},
        "a": {"a.py": b"1"},
    }


def test_a_class_archive_in_a_class_is_not_one_student(as_folder, intake, zipped):
    path = as_folder({"submissions.zip": zipped({"one_11_90_a.py": "", "two_12_91_a.py": ""})})
    assert "several students" in intake(path)["submissions"]


@pytest.mark.parametrize(
    "names",
    [
        ["a.py", "a/tp.py"],
        ["sample.py", "Sample.py"],
        ["é/tp.py", unicodedata.normalize("NFD", "é/tp.py")],
        ["One_1_assignsubmission_file/a.py", "Two_1_assignsubmission_file/a.py"],
        ["one_11_90_a.py", "11.py"],
    ],
)
def test_collisions(as_zip, names):
    with pytest.raises(UsageError, match="would both be the student"):
        find_submissions([as_zip(dict.fromkeys(names, ""))])


def test_collision_across_paths(as_folder, as_zip):
    with pytest.raises(UsageError, match="would both be the student 'a'"):
        find_submissions([as_folder({"a.py": ""}), as_zip({"a.py": ""})])


def test_unusable_paths(as_folder):
    root = as_folder({"bad.zip": "not a zip", "none/.DS_Store": ""})
    for name, cause in [("gone", "Cannot read"), ("bad.zip", "corrupt"), ("none", "no submission")]:
        with pytest.raises(UsageError, match=cause):
            find_submissions([root / name])


def test_a_large_class_is_listed_once(as_zip, monkeypatch):
    path = as_zip({f"Sample_{n}_assignsubmission_file/tp.py": str(n) for n in range(2000)})
    submissions = find_submissions([path])
    monkeypatch.delattr(zipfile, "ZipFile")
    for submission in submissions:
        pickled = pickle.dumps(submission)
        assert len(pickled) < 1000
        assert pickle.loads(pickled) == submission
        assert read_submission(pickle.loads(pickled)).files == {
            "tp.py": submission.student.encode()
        }
    assert len(submissions) == 2000


def test_an_empty_folder_among_other_paths_gets_its_row(as_folder, intake):
    root = as_folder({"a/": "", "b.py": "1"})
    assert intake(*root.iterdir()) == {"a": {}, "b": {"b.py": b"1"}}
    assert intake(root / "a", single=True) == {"a": {}}


def test_a_moodle_folder_without_work_gets_its_row(as_class, intake):
    path = as_class({MOODLE + "file/": "", "Sample_4_assignsubmission_file/pyvenv.cfg": ""})
    assert intake(path) == {"123": {}, "4": {}}


def test_a_missing_path_among_others_is_a_wrong_call(as_folder):
    root = as_folder({"a.py": ""})
    with pytest.raises(UsageError, match=r"Cannot read .*gone\.py"):
        find_submissions([root / "a.py", root / "gone.py"])


def test_a_path_given_twice_counts_once(as_folder, intake, zipped):
    root = as_folder({"a.zip": zipped({"tp.py": "1"})})
    assert intake(root, root) == {"a": {"tp.py": b"1"}}


def test_a_class_folder_named_like_a_canvas_file(as_folder, intake):
    root = as_folder({"tp_1_2_work/a.py": "", "tp_1_2_work/b.py": ""})
    assert list(intake(root / "tp_1_2_work")) == ["a", "b"]


def test_students_zips_taken_for_classes_suggest_single(as_folder, zipped):
    root = as_folder(dict.fromkeys(["a.zip", "b.zip"], zipped({"tp.py": ""})))
    with pytest.raises(UsageError, match="--single"):
        find_submissions(list(root.iterdir()))
