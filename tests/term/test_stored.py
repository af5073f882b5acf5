"""What version 0.1.0 stored must open whole in every later one.

Never make `format_1/` again: a new format gets a folder of its own, beside it.
"""

import csv
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

STORED = Path(__file__).with_name("format_1")
WORDING = ("reason", "overrides", "flags")  # free to change, but not to vanish


def restore(name):
    folder = shutil.copytree(STORED / name, Path("out", name))
    with closing(sqlite3.connect(folder / "gradebook.sqlite")) as book:
        book.executescript((folder / "gradebook.sql").read_text("utf-8"))
    return folder


def table(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return [
            {title: bool(text) if title in WORDING else text for title, text in row.items()}
            for row in csv.DictReader(file)
        ]


def assert_as_exported(name, path, but=()):
    """Columns may have been added since."""
    for then, now in zip(table(STORED / name / "exported.csv"), table(path), strict=True):
        kept = [title for title in then if title not in but]
        assert {title: now[title] for title in kept} == {title: then[title] for title in kept}


def test_a_gradebook_with_its_policy_and_a_markers_sheet(run):
    out = restore("toy")
    assert "last export: 0." in run("export", "--format", "csv", "--to", "now.csv")
    assert_as_exported("toy", "now.csv")

    assert "Imported 6" in run("import", out / "marks-one.csv")
    assert_as_exported("toy", out / "marks.csv")
    assert (out / "files/11/compte rendu.pdf").read_text() == "%PDF"
    page = (out / "feedback/14/feedback.html").read_text("utf-8")
    assert all(text in page for text in ('lang="fr"', "The sign is lost.", "Très bien."))
    assert "on the seed 7" in (said := run("replay", "12", "--allow-unconfined"))
    assert "The scores are those of the gradebook." in said


def test_a_challenge(run_here):
    out = restore("challenge")
    run_here("export challenge --format csv --to now.csv")
    assert_as_exported("challenge", "now.csv")

    ranking = json.loads(run_here("challenge close --full 0 --zero 1 --json"))["ranking"]
    assert [
        (row["team"], row["submissions"], row["public"], row["private"]) for row in ranking
    ] == [
        ("Three", 1, 2 / 6, 3 / 6),
        ("One", 2, 4 / 6, 4 / 6),
        ("Two", 1, 4 / 6, 4 / 6),
    ]
    assert_as_exported("challenge", out / "marks.csv", but=("graded_at", "grader_digest"))
    assert "lacks the id 23" in (out / "public/index.html").read_text("utf-8")
