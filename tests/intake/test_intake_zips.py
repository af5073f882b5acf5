import struct
import tracemalloc
import zipfile

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from grader.core.errors import UsageError
from grader.core.intake import find_submissions, limits, read_submission

# Fields of a member's record in the zip's directory.
FLAGS, CRC, SIZE, OFFSET = (8, "<H"), (16, "<I"), (24, "<I"), (42, "<I")


def forged(data, field, value):
    """A zip whose last member declares `value`."""
    offset, layout = field
    data = bytearray(data)
    struct.pack_into(layout, data, data.rindex(b"PK\x01\x02") + offset, value)
    return bytes(data)


@pytest.mark.parametrize(
    "raw", ["ÉLÈVE".encode(), "ÉLÈVE".encode("cp850"), "E\u0301LE\u0300VE".encode()]
)
def test_accents_without_the_utf8_flag(outcome, zipped, raw):
    placeholder = "X" * len(raw)
    data = zipped({f"{placeholder}.py": "1"}).replace(placeholder.encode(), raw)
    assert outcome(data) == {"ÉLÈVE.py": b"1"}


def test_odd_separators(outcome, zipped):
    data = zipped({"x\\a.py": "1", "./x//b.py": "2", "./": ""})
    assert outcome(data) == {"x/a.py": b"1", "x/b.py": b"2"}


def test_a_50_mb_notebook_is_read(outcome, zipped):
    notebook = bytes(50 * limits.MB)
    assert outcome(zipped({"tp.ipynb": notebook})) == {"tp.ipynb": notebook}


@pytest.mark.parametrize("name", ["../x.py", "/x.py", "C:/x.py", "x/../../y", "..\\x.py"])
def test_escaping_paths(outcome, zipped, name):
    assert "leads outside" in outcome(zipped({name: ""}))


@pytest.mark.parametrize("wrapper", ["", "class/"])
def test_escaping_paths_in_a_class_archive(as_zip, intake, wrapper):
    names = [wrapper + name for name in ["a/../b/tp.py", "b/tp.py", "one_11_90_../x.py"]]
    found = intake(as_zip(dict.fromkeys([*names, "../b.py"], "")))
    assert found.pop("b") == {"tp.py": b""}
    assert list(found) == ["11", "____b_py", "a"]
    assert all("leads outside" in reason for reason in found.values())


def test_broken_zips(outcome, zipped):
    data = zipped({"one.py": "1", "tp.py": "x" * 10_000})
    assert outcome(data[:-30]) == "'a.zip' is corrupt or is not a zip."
    assert outcome(forged(data, FLAGS, 1)) == "'tp.py' is encrypted with a password."
    assert "does not match" in outcome(forged(data, SIZE, 10))
    assert "does not match" in outcome(forged(data, SIZE, 20_000))
    assert "200 MB for one file" in outcome(forged(data, SIZE, 201 * limits.MB))
    assert "unsupported compression" in outcome(zipped({"tp.py": "1"}, zipfile.ZIP_BZIP2))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data[:-30], "'old.zip' is corrupt or is not a zip."),
        (lambda data: forged(data, FLAGS, 1), "'old.zip' is encrypted with a password."),
        (lambda data: forged(data, SIZE, 10), "'old.py' is corrupt"),
    ],
)
def test_a_broken_zip_beside_the_code_is_kept_and_named(as_class, zipped, spoil, cause):
    broken = spoil(zipped({"old.py": "x" * 100}))
    submission, _ = find_submissions([as_class({"a/tp.py": "1", "a/old.zip": broken, "b": ""})])
    files, (reason,) = read_submission(submission)
    assert files == {"old.zip": broken, "tp.py": b"1"}
    assert reason.startswith(cause)


def test_a_corrupt_report_does_not_hide_the_code_zipped_with_it(outcome, zipped):
    assert outcome(forged(zipped({"tp.py": "1", "a.pdf": "x" * 100}), SIZE, 10)) == {"tp.py": b"1"}


def test_an_encrypted_class_archive(as_zip, intake):
    path = as_zip({"a.py": "1"})
    path.write_bytes(forged(path.read_bytes(), FLAGS, 1))
    with pytest.raises(UsageError, match="encrypted"):
        intake(path)


@pytest.mark.parametrize(
    ("limit", "value", "cause"),
    [
        ("MAX_TOTAL_BYTES", 30, "MB in total"),
        ("MAX_ENTRIES", 5, "5 files and folders"),
        ("MAX_ZIP_BYTES", 600, "MB of zips"),
        ("MAX_ZIP_MEMBERS", 4, "4 zip entries"),
    ],
)
def test_totals_span_all_the_zips(outcome, zipped, monkeypatch, limit, value, cause):
    monkeypatch.setattr(limits, limit, value)
    inner = zipped({"one.py": "x" * 10, "two.py": "x" * 10})
    assert cause in outcome(zipped({"x.zip": inner, "y.zip": inner}))


def test_nesting(outcome, zipped, as_zip, intake):
    data = zipped({"tp.py": "1"})
    for _ in range(limits.MAX_ZIP_DEPTH - 1):
        data = zipped({"x.zip": data})
    assert outcome(data) == {"tp.py": b"1"}
    assert outcome(zipped({"x.zip": data})) == "Zips are nested more than 4 deep."
    assert intake(as_zip({"a/" * 5000 + "tp.py": "", "b/" + "x" * 300: ""})) == {
        "a": "Folders are nested more than 32 deep.",
        "b": "A name is over the limit of 255 bytes.",
    }


@settings(
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(st.dictionaries(st.integers(0, 200), st.integers(0, 255), max_size=4))
def test_a_damaged_zip_is_refused_or_gives_true_content(outcome, zipped, damage):
    data = bytearray(zipped({zipfile.ZipInfo("é/one.py"): "1", zipfile.ZipInfo("two.py"): "2"}))
    for position, byte in damage.items():
        data[position] = byte
    found = outcome(bytes(data))
    assert found.endswith(".") if isinstance(found, str) else set(found.values()) <= {b"1", b"2"}


@pytest.mark.parametrize(("declared", "cause"), [(10, "corrupt"), (2**31, "200 MB for one file")])
def test_a_bomb_is_refused_without_being_unpacked(outcome, zipped, declared, cause):
    bomb = forged(zipped({"tp.py": bytes(20 * limits.MB)}), SIZE, declared)
    tracemalloc.start()
    try:
        reason = outcome(bomb)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert cause in reason
    assert peak < 2 * limits.MB


def test_members_that_share_their_data_each_count(outcome, zipped):
    data = forged(zipped({"tp.py": "x"}), SIZE, 199 * limits.MB)
    start, end = data.index(b"PK\x01\x02"), data.index(b"PK\x05\x06")
    directory = data[start:end] * 3
    trailer = struct.pack("<4s4xHHIIH", b"PK\x05\x06", 3, 3, len(directory), start, 0)
    assert "500 MB in total" in outcome(data[:start] + directory + trailer)


@pytest.mark.parametrize(("field", "value"), [(CRC, 0), (OFFSET, 1), (OFFSET, 2**31)])
def test_a_damaged_member_of_a_class_archive_costs_one_row(as_zip, intake, field, value):
    path = as_zip({"b/tp.py": "ok", "a/tp.py": "1"})
    path.write_bytes(forged(path.read_bytes(), field, value))
    found = intake(path)
    assert found["b"] == {"tp.py": b"ok"}
    assert "'tp.py' is corrupt" in found["a"]


@pytest.mark.parametrize("single", [False, True])
def test_bad_zips_among_other_paths(as_folder, intake, zipped, single):
    locked = forged(zipped({"tp.py": "1"}), FLAGS, 1)
    root = as_folder({"a.zip": "not a zip", "b.py": "ok", "c.zip": locked, "d.zip": zipped({})})
    assert intake(*root.iterdir(), single=single) == {
        "a": "'a.zip' is corrupt or is not a zip.",
        "b": {"b.py": b"ok"},
        "c": "'c.zip' is encrypted with a password.",
        "d": {},
    }


def test_a_corrupt_zip_as_the_single_submission(as_folder, intake):
    path = as_folder({"a.zip": ""}) / "a.zip"
    assert intake(path, single=True) == {"a": "'a.zip' is corrupt or is not a zip."}


def test_bad_zips_in_a_moodle_archive(as_zip, intake, zipped):
    works = ["not a zip", forged(zipped({"tp.py": "1"}), FLAGS, 1), zipped({"é.py": "ok"})]
    files = {f"Élève_{n}_assignsubmission_file/tp.zip": work for n, work in enumerate(works, 1)}
    assert intake(as_zip(files)) == {
        "1": "'tp.zip' is corrupt or is not a zip.",
        "2": "'tp.zip' is encrypted with a password.",
        "3": {"é.py": b"ok"},
    }
