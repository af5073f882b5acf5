"""Whatever an archive calls its members, what comes out can be written under a folder."""

import tempfile
from pathlib import Path, PureWindowsPath

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from grader.core.errors import UsageError
from grader.core.intake import limits


@pytest.mark.parametrize(
    ("name", "safe"),
    [
        ("Q:1.py", "Q_1.py"),
        ("why?/a\n\x1b.png", "why_/a__.png"),
        (".. /a.py", "___/a.py"),
        ("l'été (1).py", "l'été (1).py"),
        ("aux.py", "aux.py"),
    ],
)
def test_unsafe_characters_are_replaced(outcome, zipped, name, safe):
    assert outcome(zipped({name: "1"})) == {safe: b"1"}


def test_names_made_equal_lose_nothing(outcome, zipped):
    assert outcome(zipped({"a?.py": "1", "a_.py": "2"})) == {"a_.py": b"1", "a_ (2).py": b"2"}


def test_a_numbered_name_stays_within_the_limit(outcome, zipped):
    stem = "é" * 125
    found = outcome(zipped({stem + "a?.py": "1", stem + "a_.py": "2"}))
    assert found == {stem + "a_.py": b"1", stem[:-1] + " (2).py": b"2"}


def test_a_zip_does_not_unpack_into_a_git_folder(outcome, zipped):
    assert outcome(zipped({".git.zip": zipped({"config": ""}), "tp.py": ""})) == {"tp.py": b""}


def test_student_ids_are_safe_too(as_zip, intake):
    path = as_zip({".._assignsubmission_file/tp.py": "", "a:b\n/tp.py": "", "é" * 300: ""})
    assert list(intake(path)) == ["__", "a_b_", "é" * 100]


pieces = ["/", "/", "\\", ".", "..", " ", "C:", "a", "é", ".py", "\n", "\0", "x" * 130]
pieces += ["S_1_assignsubmission_file", "_", "s_11_90_", "-1", "./" * 70]
names = (
    st.lists(st.sampled_from(pieces) | st.text(max_size=2), max_size=7)
    .map("".join)
    .filter(lambda name: name.partition("\0")[0])  # zipfile cannot write an empty name
)


@settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=200,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(st.lists(names, min_size=1, max_size=3), st.booleans())
def test_any_member_name_is_refused_or_can_be_written(as_zip, intake, tmp_path, members, single):
    path = as_zip({name: str(n) for n, name in enumerate(members)} | {"ok.py": ""})
    try:
        found = intake(path, single=single)
    except UsageError as error:
        assert "would both be" in str(error)
        return
    for student, files in found.items():
        assert PureWindowsPath(student).parts == (student,) != ("..",)
        if isinstance(files, str):
            assert "leads outside" in files or "limit" in files or "nested" in files
            continue
        folder = Path(tempfile.mkdtemp(dir=tmp_path))
        for name, data in files.items():
            parts = name.split("/")
            assert list(PureWindowsPath(name).parts) == parts
            assert ".." not in parts
            assert max(len(part.encode()) for part in parts) <= limits.MAX_NAME_BYTES
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
        assert {name: (folder / name).read_bytes() for name in files} == files
