import os
import stat
import sys
import unicodedata
import zipfile

import pytest

from grader.core.errors import UnreadableError
from grader.core.intake import find_submissions, limits, read_submission

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs links and FIFOs")


def link(name):
    member = zipfile.ZipInfo(name)
    member.external_attr = (stat.S_IFLNK | 0o777) << 16
    return member


def test_zips_are_expanded_and_attachments_kept(as_class, intake, zipped):
    document = zipped({"word/document.xml": ""})
    inner = zipped({"tp.py": "1", "proof.docx": document, "more.ZIP": zipped({"x.npz": document})})
    assert intake(as_class({"a.zip": inner})) == {
        "a": {"more/x.npz": document, "proof.docx": document, "tp.py": b"1"}
    }


def test_junk_is_dropped_and_not_counted(as_class, intake, monkeypatch):
    monkeypatch.setattr(limits, "MAX_TOTAL_BYTES", 1)
    monkeypatch.setattr(limits, "MAX_ENTRIES", 4)
    junk = [".git/HEAD", ".ipynb_checkpoints/tp.ipynb", "._tp.py", "__pycache__/tp.pyc"]
    junk += ["e/pyvenv.cfg", "e/Scripts/a.exe", "c/conda-meta/x", "c/ssl/x.rar"]
    junk += ["site-packages/x.py", "node_modules/x.js"]
    files = {f"a/{name}": "junk" for name in junk} | {"a/tp.py": "1", "b/": ""}
    assert intake(as_class(files))["a"] == {"tp.py": b"1"}


def test_work_inside_a_venv_is_kept(as_class, intake):
    path = as_class({"a/pyvenv.cfg": "", "a/lib/x.py": "", "a/tp.py": "1", "b/lib/x.py": "2"})
    assert intake(path) == {"a": {"tp.py": b"1"}, "b": {"lib/x.py": b"2"}}


def test_decomposed_accents(as_class, intake):
    path = as_class({unicodedata.normalize("NFD", "élève/é.py"): "1"})
    assert intake(path) == {"élève": {"é.py": b"1"}}


def test_clashing_names_lose_nothing(outcome, zipped):
    inner = zipped({"same.py": "0", "tp.py": "2"})
    data = zipped({"x/same.py": "0", "x/tp.py": "1", "x.zip": inner, "x": "3"})
    assert outcome(data) == {"x (2)": b"3", "x/same.py": b"0", "x/tp (2).py": b"2", "x/tp.py": b"1"}


def test_links_in_a_zip(outcome, zipped):
    assert outcome(zipped({"x/a.py": "1", link("b.py"): "x/a.py", link("y"): "x"})) == {
        "b.py": b"1",
        "x/a.py": b"1",
    }
    assert "points outside" in outcome(zipped({link("tp.py"): "../b.py"}))


@posix_only
def test_links_and_pipes_on_disk(as_folder, intake, tmp_path):
    root = as_folder({"a/tp.py": "1", "b/": "", "c/": "", "f/": ""})
    (tmp_path / "solutions.py").write_text("canary")
    (root / "a/alias.py").symlink_to("tp.py")
    (root / "b/tp.py").symlink_to("../a/tp.py")
    (root / "c/tp.py").symlink_to(tmp_path / "solutions.py")
    (root / "d").symlink_to("a")
    (root / "e.py").symlink_to("a/tp.py")
    os.mkfifo(root / "f/tp.py")
    found = intake(root)
    assert found["a"] == {"alias.py": b"1", "tp.py": b"1"}
    assert all("points outside" in found[student] for student in "bcde")
    assert "is a pipe" in found["f"]
    assert intake(root / "e.py") == {"e": {"e.py": b"1"}}  # named by the instructor


@pytest.mark.parametrize("name", ["a.rar", "a.7z", "a.tar.gz"])
def test_unsupported_archives(outcome, name):
    assert outcome("", name) == f"{name!r} is an unsupported archive: unpack it, or use a zip."


@posix_only
def test_stray_links_in_a_clone_cost_nothing(as_folder, intake, tmp_path):
    files = ["tp.py", ".git/HEAD", "env/pyvenv.cfg", "env/bin/activate", "old/bin/activate_this.py"]
    root = as_folder({f"a/{name}": "1" for name in files} | {"a/old/lib/": ""})
    canary = tmp_path / "canary"
    canary.write_text("canary")
    links = {"data": tmp_path, "notes.txt": canary, "gone": "nowhere", "here": ".", "loop": "loop"}
    links |= {"env/bin/python": canary, "old/lib/os.py": canary, "python": "env/bin/python"}
    links |= {".#tp.py": "lock", ".git/hook.py": canary}
    for name, target in links.items():
        (root / "a" / name).symlink_to(target)
    os.mkfifo(root / "a/pipe")
    assert intake(root) == {"a": {"tp.py": b"1"}}


@pytest.mark.parametrize(
    ("files", "name"),
    [({"tp.py": "1"}, "utils.py"), ({"tp.py": "1"}, "work.zip"), ({"README.md": ""}, "src")],
)
def test_a_link_that_may_be_the_work_is_refused(outcome, zipped, files, name):
    reason = outcome(zipped({**files, link(name): "/elsewhere"}))
    assert reason == f"The link {name!r} points outside the submission's files."


def test_chains_of_links(outcome, zipped):
    chain = {link("tp.py"): "x/next", link("x/next"): "../real", "real": "1", link("data"): "/d"}
    assert outcome(zipped(chain)) == {"real": b"1", "tp.py": b"1", "x/next": b"1"}
    assert "points outside" in outcome(zipped({link("tp.py"): "tp.py"}))
    too_long = "./" * limits.MAX_LINK_BYTES + "real"
    assert "points outside" in outcome(zipped({link("tp.py"): too_long, "real": "1"}))


@posix_only
def test_a_broken_link_among_other_paths(as_folder, intake):
    root = as_folder({"b.py": "ok"})
    (root / "a.py").symlink_to("nowhere")
    assert intake(*root.iterdir()) == {
        "a": "The link 'a.py' points outside the submission's files.",
        "b": {"b.py": b"ok"},
    }


def test_a_file_that_cannot_be_opened(as_folder):
    root = as_folder({"a/tp.py": "1", "b.py": ""})
    first, second = find_submissions([root])
    (root / "b.py").unlink()
    assert read_submission(first).files == {"tp.py": b"1"}
    with pytest.raises(UnreadableError, match="cannot be read"):
        read_submission(second)


def test_an_unsupported_archive_beside_code_is_an_attachment(as_class, intake):
    found = intake(as_class({"a/tp.py": "1", "a/data.tar.gz": "2", "b/tp.rar": "", "b/r.pdf": ""}))
    assert found["a"] == {"data.tar.gz": b"2", "tp.py": b"1"}
    assert "unsupported archive" in found["b"]


def test_work_inside_a_conda_environment_is_kept(as_class, intake):
    path = as_class({"a/conda-meta/x": "", "a/ssl/x.py": "", "a/python.exe": "", "a/tp.py": "1"})
    assert intake(path) == {"a": {"tp.py": b"1"}}


def test_numbered_exercises_are_not_canvas_names(as_class, intake):
    files = {"exo_1_1_pca.py": b"1", "exo_2_1_svm.py": b"2"}
    assert intake(as_class(files), single=True) == {"class": files}


def test_one_students_download_as_a_single_submission(as_class, intake):
    path = as_class({"sample_11_90_tp.py": "1", "sample_11_91_utils-1.py": "2"})
    assert intake(path, single=True) == {"class": {"tp.py": b"1", "utils.py": b"2"}}
