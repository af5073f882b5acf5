"""Each limit admits its own value, and refuses one more."""

import pytest

from grader.core.errors import UsageError
from grader.core.intake import limits


@pytest.mark.parametrize(
    ("limit", "value", "cause"),
    [
        ("MAX_FILE_BYTES", 3, "MB for one file"),
        ("MAX_TOTAL_BYTES", 5, "MB in total"),
        ("MAX_ENTRIES", 4, "files and folders"),
        ("MAX_NAME_BYTES", 6, "A name is over"),
        ("MAX_PATH_BYTES", 10, "A path is over"),
        ("MAX_FOLDER_DEPTH", 2, "Folders are nested"),
    ],
)
def test_limits_on_files(as_class, intake, monkeypatch, limit, value, cause):
    path = as_class({"a/x/y/éa.py": "123", "a/tp.py": "45", "b/tp.py": "1"})
    monkeypatch.setattr(limits, limit, value)
    assert intake(path)["a"] == {"tp.py": b"45", "x/y/éa.py": b"123"}
    monkeypatch.setattr(limits, limit, value - 1)
    found = intake(path)
    assert cause in found["a"]
    assert found["b"] == {"tp.py": b"1"}


@pytest.mark.parametrize(
    ("limit", "cause"), [("MAX_ZIP_BYTES", "MB of zips"), ("MAX_ZIP_MEMBERS", "zip entries")]
)
def test_limits_on_zips_count_junk(outcome, zipped, monkeypatch, limit, cause):
    data = zipped({"tp.py": "1", ".git/HEAD": ""})
    value = len(data) if limit == "MAX_ZIP_BYTES" else 2
    monkeypatch.setattr(limits, limit, value)
    assert outcome(data) == {"tp.py": b"1"}
    monkeypatch.setattr(limits, limit, value - 1)
    assert cause in outcome(data)


def test_limit_on_submissions(as_class, intake, monkeypatch):
    path = as_class(dict.fromkeys(["a.py", "a.pdf", "b.py"], ""))
    monkeypatch.setattr(limits, "MAX_SUBMISSIONS", 2)
    assert list(intake(path)) == ["a", "b"]
    monkeypatch.setattr(limits, "MAX_SUBMISSIONS", 1)
    with pytest.raises(UsageError, match="over the limit of 1 submissions"):
        intake(path)
