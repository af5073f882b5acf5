"""The term: three gradebooks, in which Moodle numbers the same people differently."""

import csv
import io
import shutil
from pathlib import Path

import openpyxl
import pytest

CLASS = """\
Liste des inscrits
Prénom;Nom;Adresse de courriel;Numéro d’identification
Élise;EXEMPLE;Elise@example.org;00011
Noé;SPECIMEN;noe@example.org;13
Zoé;Témoin;zoe@example.org;12
Loïc;Fictif;loic@example.org;=1+1
"""
MARKS = {  # each assignment's ids and marks
    "a": {"Élise Exemple_11": 20, "Noé Spécimen_12": 10, "Zoé Témoin_13": 6},
    "b": {"Élise Exemple_13": 8, "Noé Spécimen_11": 14, "Zoé Témoin_12": 7},
    "c": {"Élise Exemple_12": 11, "Noé Spécimen_13": 12},
}


def hand_in(run, name, marks):
    overrides = ""
    for student, mark in marks.items():
        (folder := Path(name, f"{student}_assignsubmission_file")).mkdir(
            parents=True, exist_ok=True
        )
        (folder / "tp.m").write_text("x = 1;")
        id = student.rpartition("_")[2]
        overrides += f'[[overrides]]\nstudent = {id}\npoints = {mark}\nreason = "Read."\n' * bool(
            mark
        )
    run("grade", name, "--out", f"out/{name}", "--no-pages", "--allow-unconfined", "--jobs", 1)
    Path("out", name, "policy.toml").write_text(overrides)


@pytest.fixture
def export(run, run_here):
    for name, marks in MARKS.items():
        hand_in(run, name, marks)
    Path("class.csv").write_text(CLASS, "cp1252")
    assert "4 students, 4 addresses and 4 numbers" in run_here("roster --term class.csv")

    def export(rules="", code=0):
        Path("out/term.toml").write_text(rules, "utf-8")
        export.said = run_here("export --term", code=code)  # with no --course
        return None if code else {row["name"].split()[0]: row["total"] for row in rows()}

    return export


def rows(path="out/term.csv"):
    return list(csv.DictReader(io.StringIO(Path(path).read_text("utf-8-sig"))))


def absence(student, assignment, mark=""):
    who = f'student = "{student}"\nassignment = "{assignment}"'
    return f'[[absences]]\n{who}\nreason = "Ill."\n{mark}\n'


def test_people_are_recognised_and_a_missing_mark_is_no_zero(export):
    assert export() == {"Élise": "13", "Noé": "12", "Zoé": "", "Loïc": ""}
    assert "Zoé Témoin (12): c: Nothing was handed in." in export.said
    sheet = [*openpyxl.load_workbook("out/term.xlsx").active.iter_rows(values_only=True)]
    assert sheet[0] == ("name", "email", "student_number", "a", "b", "c", "total", "remarks")
    assert sheet[1][:7] == ("Élise EXEMPLE", "Elise@example.org", "00011", 20, 8, 11, 13)
    assert rows()[1]["student_number"] == "'=1+1"
    assert rows("out/term-moodle.csv")[3] == {
        "Email address": "zoe@example.org",
        "ID number": "12",
        "Full name": "Zoé Témoin",
        "a": "6",
        "b": "7",
        "c": "",
        "total": "",
    }


@pytest.mark.parametrize(
    ("rules", "totals"),
    [
        ("absent_is_zero = true", ["13", "12", "4.33", "0"]),
        ("scale = 100\n[weights]\na = 3\nc = 0", ["85", "55", "31.25", ""]),
        (absence("zoe@example.org", "c"), ["13", "12", "6.5", ""]),
        (absence("12", "c", "mark = 2") + absence("Noé Spécimen", "a"), ["13", "13", "5", ""]),
        (
            '[[best]]\nkeep = 2\nof = ["a", "b", "c"]\n' + absence("12", "c"),
            ["15.5", "13", "6.5", ""],
        ),
        ('[weights]\na = 2\n[[best]]\nkeep = 1\nof = ["b", "c"]', ["17", "11.33", "", ""]),
        (absence("00011", "a", "mark = 0"), ["13", "12", "", ""]),  # her work came in after all
    ],
)
def test_the_rules(export, rules, totals):
    assert export(rules) == dict(zip(["Élise", "Noé", "Zoé", "Loïc"], totals, strict=True))


def test_a_slip_in_the_rules_stops_the_export(export):
    for rules, cause in {
        "[weights]\nd = 1": "'d' has no gradebook",
        "weight = 1": "unknown field",
        "[weights]\na = 1,5": "decimal point",
        '[weights]\na = 2\n[[best]]\nkeep = 1\nof = ["a", "b"]': "equal weights",
        absence("Nobody", "a"): "'Nobody' matches 0 students",
        absence("12", "c") + absence("Zoé Témoin", "c", "mark = 0"): "two absences",
        '[aliases.a]\n99 = "12"': "a has no student '99'",
    }.items():
        export(rules, code=2)
        assert cause in export.said and not Path("out/term.csv").exists()


def test_an_upload_that_is_nobodys_makes_nobody_a_zero(export, run):
    hand_in(run, "c", MARKS["c"] | {"Zozo T_12345": 17})
    totals = export("absent_is_zero = true")
    assert (totals["Zoé"], totals["Loïc"], totals["Zozo"]) == ("", "", "")
    assert "c: Zozo T (12345) matches 0 students" in export.said
    assert len(rows("out/term-moodle.csv")) == 4
    assert export('[aliases.c]\n12345 = "zoe@example.org"')["Zoé"] == "10"


def test_namesakes_are_not_guessed(export, run_here):
    Path("class.csv").write_text(f"{CLASS}Noé;Spécimen;noe2@example.org;14\n", "utf-8")
    run_here("roster --term class.csv")
    export()
    assert {row["total"] for row in rows() if "noe" in row["email"]} == {""}
    assert "Noé Spécimen (12) matches 2 students" in export.said
    export("absent_is_zero = true\n[weights]\na = 0")
    assert {row["a"] for row in rows() if "noe" in row["email"]} == {""}


def test_work_that_is_not_marked_withholds_the_total(export, run):
    hand_in(run, "c", MARKS["c"] | {"Zoé Témoin_11": None})
    assert export("absent_is_zero = true")["Zoé"] == "" and "Matlab" in export.said


def test_without_a_list_and_from_another_place(export, run_here, toy):
    Path("out/students.csv").unlink()
    assert export() == {"Élise": "13", "Noé": "12", "Zoé": ""} and "no class list" in export.said
    shutil.move("out", "elsewhere/out")
    run_here("export --term --out elsewhere/out --to all.xlsx --course", toy.root)
    assert openpyxl.load_workbook("all.xlsx").active.max_row == 4
