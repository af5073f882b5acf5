import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.core.intake.lms import Label, original_name, parse_label

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)
ids = st.integers(100, 10**9).filter(lambda n: not 2020 <= n < 2100).map(str)  # not a year
files = st.from_regex(r"[a-zé][a-zA-Z0-9é_ -]{0,12}\.(py|ipynb|pdf)", fullmatch=True)
forms = st.sampled_from(["NFC", "NFD"])


@pytest.mark.parametrize(
    ("filename", "expected"),
    [
        ("Élève Exemple_123_assignsubmission_file_a_b.py", ("123", "Élève Exemple", "a_b.py")),
        ("Élève Exemple_123_assignsubmission_file_", ("123", "Élève Exemple", "")),
        ("Élève Exemple_123_assignsubmission_file", ("123", "Élève Exemple", "")),
        ("Élève Exemple_123_assignsubmission_onlinetext", ("123", "Élève Exemple", "")),
        ("Participant_123_assignsubmission_file", ("123", None, "")),
        ("Groupe A-Élève Un_12_assignsubmission_file_", ("12", "Groupe A-Élève Un", "")),
        ("Groupe 2_7_assignsubmission_file", ("7", "Groupe 2", "")),
        ("Groupe par défaut_assignsubmission_file", (None, "Groupe par défaut", "")),
        ("exempleélève_101_9001_svm.py", ("101", "exempleélève", "svm.py", True)),
        ("sample_one_LATE_101_9001_1_a.py", ("101", "sample_one", "1_a.py", True, True)),
        ("sample_101_9001_2024_a.py", ("101", "sample", "2024_a.py", True)),
        ("sample_101_9001_tp_15_10_2024.py", ("101", "sample", "tp_15_10_2024.py", True)),
        ("sample_2024_9001_a.py", ("2024", "sample", "a.py", True)),
        ("team_7_101_9001_svm.py", ("101", "team_7", "svm.py", True)),
        ("anon_aB3xZ_9001_svm.py", ("aB3xZ", None, "svm.py", True)),
        ("LATE_anon_aB3xZ_text.html", ("aB3xZ", None, "text.html", True, True)),
        ("sample_101_text.html", ("101", "sample", "text.html", True)),
        ("sample_LATE_101_link.html", ("101", "sample", "link.html", True, True)),
    ],
)
def test_platform_names(filename, expected):
    assert parse_label(filename) == Label(*expected)


@pytest.mark.parametrize(
    "filename",
    [
        *("sample.py", "tp_1_sample.py", "tp_01_02_a.py", "Sample_11_22_a.py"),
        *("class_2024_10_15.zip", "tp1_2024_10_15_a.py", "ml_2024_25_tp.zip", "ml_2024_2025_tp"),
        *("sample_15_10_2024.py", "sample_15_10_2024_tp.py"),
    ],
)
def test_ordinary_names(filename):
    assert parse_label(filename) is None


@pytest.mark.parametrize(
    ("uploaded", "original"),
    [
        ("utils-1.py", "utils.py"),
        ("tp-1-2.py", "tp-1.py"),
        ("tp.v2-1.py", "tp.v2.py"),
        ("tp-1.v2.py", "tp.v2.py"),
        ("Makefile-1", "Makefile"),
        ("prices-2020.csv", "prices-2020.csv"),
        ("tp-1.5.py", "tp-1.5.py"),
        ("utils-3f2b8c1e-9a4d-4e57-b1c0-5d6e7f801234.py", "utils.py"),
        ("part-1-3f2b8c1e-9a4d-4e57-b1c0-5d6e7f801234.tar.gz", "part-1.tar.gz"),
    ],
)
def test_only_canvas_names_lose_a_reupload_suffix(uploaded, original):
    assert original_name(parse_label(f"sample_101_9001_{uploaded}")) == original
    assert original_name(parse_label(f"Sample_1_assignsubmission_file_{uploaded}")) == uploaded


@seeded
@given(st.text("abÉéç' -.2", min_size=1), ids, files, forms)
def test_moodle_names_round_trip(name, id_, file, form):
    filename = unicodedata.normalize(form, f"{name}_{id_}_assignsubmission_file_{file}")
    assert parse_label(filename) == Label(id_, name, file)


@seeded
@given(st.text("abéç_李", min_size=1), st.booleans(), ids, ids, files, forms)
def test_canvas_names_round_trip(name, late, id_, attachment, file, form):
    filename = f"{name}{'_LATE' * late}_{id_}_{attachment}_{file}"
    assert parse_label(unicodedata.normalize(form, filename)) == Label(id_, name, file, True, late)


pieces = ["_", "_12", "_345_", "_LATE", "anon", "_assignsubmission_file", "text.html", "/", "\\"]


@seeded
@given(st.lists(st.sampled_from(pieces) | st.text(max_size=3), max_size=8).map("".join))
def test_any_name_is_declined_or_gives_a_usable_id(filename):
    if label := parse_label(filename):
        normalised = unicodedata.normalize("NFC", filename)
        assert label.student
        assert label.student in normalised
        assert not {"/", "\\"} & set(label.student)
        assert normalised.endswith(label.file)
