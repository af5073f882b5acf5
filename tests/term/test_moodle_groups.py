"""Moodle's zip spells a group otherwise than its worksheet does."""

import csv
import shutil
import zipfile
from pathlib import Path

import pytest

GROUPS = {  # in the worksheet, and in the zip
    "L'équipe 1": "Léquipe 1",
    "TD1/G2": "TD1G2",
    "A & B": "A amp; B",
    "A / B": "A  B",
    "R&amp;D": "Ramp;D",
    'Les "as": x>y|z': "Les as xgt;yz",
    "I <3 SVM": "I ",
    "Qui_ça ?": "Qui ça _",
    "C++": "C++",
    "C#": "C#",
    "🚀": "🚀",
}
TITLES = "Identifiant", "Nom complet", "Groupe", "Note", "Note maximale"
TASKS = ["double(x): return 2 * x", "quadruple(x): return 4 * x", "octuple(x): return 8 * x"]


@pytest.fixture
def hand_in(term):
    """Group k has the number 101 + k, and the members 100 + 2k and 101 + 2k. It earns 1 to 3."""

    def hand_in(groups):
        shutil.rmtree(term.out)
        with Path("notes.csv").open("w", encoding="utf-8-sig", newline="") as file:
            members = enumerate((name for name in groups for _ in range(2)), 100)
            rows = ([f"Participant{n}", f"Élève N'{n}", g, "", "8,00"] for n, g in members)
            csv.writer(file).writerows([TITLES, *rows])
        work = ["".join(f"def {task}\n" for task in TASKS[:count]) for count in (1, 2, 3)]
        folders = (
            f"{name}_{n}_assignsubmission_file" for n, name in enumerate(groups.values(), 101)
        )
        term.hand_in({f"{folder}/tp.py": work[k % 3] for k, folder in enumerate(folders)})
        term.regrade("--jobs", 1, "--no-pages")

    return hand_in


def export(run, form, *options):
    return run("export", "--format", form, "--to", "up", "--auto-only", *options)


def grades():
    with Path("up").open(encoding="utf-8-sig", newline="") as file:
        return [row["Note"] for row in csv.DictReader(file)]


def numbers():
    """As Moodle reads them: between the first two underscores."""
    with zipfile.ZipFile("up") as archive:
        return sorted(int(name.split("_")[1]) for name in archive.namelist())


def test_every_member_gets_the_groups_mark_and_page(hand_in, run):
    hand_in(GROUPS)
    assert "Give --worksheet" in run(
        "export", "--format", "moodle-feedback", "--to", "up", "--per-member", code=2
    )
    said = export(run, "moodle", "--worksheet", "notes.csv")
    assert grades() == [f"{k % 3 + 1}.00" for k in range(len(GROUPS)) for _ in range(2)]
    assert "Without a mark" not in said

    said = export(run, "moodle-feedback")
    assert numbers() == list(range(101, 101 + len(GROUPS)))
    assert "export again with --per-member" in said
    assert "A & B has the number of Élève N'103 (103)" in said
    assert "L'équipe 1 has the number" not in said  # it is that of one of its members

    export(run, "moodle-feedback", "--per-member")
    assert numbers() == list(range(100, 100 + 2 * len(GROUPS)))


def test_two_groups_with_one_name_in_the_zip_are_never_guessed(hand_in, run):
    hand_in({"G1/1": "G11", "G11": "G11", "G2": "G2"})
    assert "gives one name to 'G1/1' and 'G11'" in run("roster", "notes.csv")
    export(run, "moodle", "--worksheet", "notes.csv")
    assert grades() == ["", "", "", "", "3.00", "3.00"]
