import csv
import io
import shutil
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import openpyxl
import pytest

ENGLISH = """\
Identifier,Full name,Group,Grade,Maximum Grade,Grade can be changed,Last modified (grade)
Participant 11,Élise Exemple,A,,100.00,Yes,-
Participant 12,Noé Spécimen,Default group,3.00,100.00,No,-
Participant 14,Loïc Fictif,A,,100.00,Yes,-
"""
CANVAS = """\
Student,ID,SIS Login ID,Section,Quiz (7),Lab: toy (8),Current Score
,,,,,Manual Posting,
    Points Possible,,,,5.00,10.00,(read only)
"Exemple, Élise",11,e,S1,4,,80
"Spécimen, Noé",12,n,S1,3,EX,60
"Fictif, Loïc",14,l,S1,2,,40
"""
MOODLE = "--format", "moodle", "--to", "up.csv", "--worksheet"


def rows(name):
    return list(csv.reader(io.StringIO(Path(name).read_bytes().decode("utf-8-sig"), newline="")))


def test_only_the_grade_and_the_comment_are_filled(term, run):
    term.mark_all()
    run("import", term.write("c.csv", 'student,comment\n11,"x < y\n=1+1"'))
    term.policy('deadline = "2026-11-30"\npenalty_per_day = 1')
    said = run("export", *MOODLE, "notes.csv")
    expected = rows("notes.csv")
    expected[1][4], expected[1][9] = "20.00", "Automatic score: 8 / 8<br>x &lt; y<br>=1+1"
    expected[2][4] = "2.50"
    expected[2][9] = "Automatic score: 1.25 / 8<br>Days late: 2. Points taken off: 2."
    assert rows("up.csv") == expected
    assert "Zoé Témoin (13): The work is in Matlab" in said
    assert "Loïc Fictif (14): Nothing was handed in." in said

    csv.writer(resaved := io.StringIO(), delimiter=";").writerows(rows("notes.csv"))
    run("export", *MOODLE, term.write("excel.csv", resaved.getvalue(), "cp1252"))
    assert rows("up.csv") == expected


def test_the_language_may_come_before_the_command(term, run):
    term.mark_all()
    run("--lang fr export", *MOODLE, "notes.csv")
    assert rows("up.csv")[1][9] == "Note automatique : 8 / 8"


def test_an_incomplete_mark_is_blank_unless_auto_only(term, run):
    english = term.write("grades.csv", ENGLISH)
    assert "Not yet marked: proof, article." in run("export", *MOODLE, english)
    assert rows("up.csv") == rows(english)
    said = run("export", *MOODLE, english, "--auto-only")
    assert [row[3] for row in rows("up.csv")[1:]] == ["100.00", "3.00", "100.00"]
    assert "Noé Spécimen (12): Moodle has locked" in said
    assert "Zoé Témoin (13): Not in the worksheet." in said


def test_an_export_says_what_differs_from_the_last(term, run):
    term.mark_all()
    assert "differ" not in run("export", *MOODLE, "notes.csv")
    run("import", term.write("all.csv", "student,proof\n12,0"))
    run("export", "--format", "xlsx", "--to", "look.xlsx")
    said = run("export", *MOODLE, "notes.csv")
    assert said.endswith("last export: 1.\n  Noé Spécimen (12): 4.5 → 2.5\n")
    assert "last export: 0." in run("export", *MOODLE, "notes.csv")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (MOODLE[:-1], "Give --worksheet"),
        ((*MOODLE, "canvas.csv"), "Moodle's Identifier and Grade"),
        (("--format", "moodle", "--to", "notes.csv", "--worksheet", "notes.csv"), "overwritten"),
        (("--format", "canvas", "--to", "a", "--worksheet", "canvas.csv", "--column", "x"), "Quiz"),
        (("--format", "csv", "--to", "a.csv", "--out", "elsewhere"), "no gradebook"),
    ],
)
def test_a_refused_export_changes_nothing(term, run, options, cause):
    term.write("canvas.csv", CANVAS)
    before = (term.out / "gradebook.sqlite").read_bytes()
    assert cause in run("export", *options, code=2)
    assert (term.out / "gradebook.sqlite").read_bytes() == before


def test_canvas(term, run):
    term.mark_all()
    assert "percentages" in run("export", "--format", "canvas", "--to", "new.csv")
    assert rows("new.csv") == [
        ["Student", "ID", "Section", "toy"],
        ["    Points Possible", "", "", "20"],
        ["Élise Exemple", "11", "", "100%"],
        ["Noé Spécimen", "12", "", "22.5%"],
    ]
    run(
        "export", "--format", "canvas", "--to", "up.csv", "--worksheet", term.write("c.csv", CANVAS)
    )
    assert rows("up.csv")[0] == ["Student", "ID", "SIS Login ID", "Section", "Lab: toy (8)"]
    assert [row[-1] for row in rows("up.csv")[1:]] == ["10", "10.00", "EX", ""]


def test_canvas_gets_back_split_names_and_its_own_marks_as_they_were(term, run):
    term.mark_all()
    split = (
        "LastName,FirstName,ID,Section,toy (8)\n    Points Possible,,,,10\n"
        "Exemple,Élise,11,S1,\nFictif,Loïc,14,S1,-1\n"
    )
    gradebook = term.write("c.csv", split, "utf-8-sig")
    run("export", "--format", "canvas", "--to", "up.csv", "--worksheet", gradebook)
    assert Path("up.csv").read_text("utf-8") == split.replace("11,S1,", "11,S1,10.00")


@pytest.mark.parametrize("form", ["moodle", "moodle-feedback"])
def test_both_of_moodles_files_come_with_the_order_of_upload(term, run, form):
    said = run("export", "--format", form, "--to", "up", "--worksheet", "notes.csv")
    assert "Upload the worksheet first, and the feedback zip after it" in said


@pytest.mark.parametrize(
    "titles",
    ["Date de remise,Date limite", "Date limite,Date butoir", "Due date,Cut-off date"],
)
@pytest.mark.parametrize(
    ("status", "mark"),
    [("Remis", "2.50"), ("Prolongation accordée jusqu'au&nbsp;: 2 décembre 2026 12:00", "4.50")],
)
def test_the_due_date_is_not_the_cut_off(term, run, titles, status, mark):
    term.mark_all()
    term.policy('deadline = "2026-11-30"\npenalty_per_day = 1')
    worksheet = (
        f"Identifiant,Statut,{titles},Note,Note maximale,Dernière modification (travail remis)\n"
        f"Participant12,{status},30 novembre 2026 23:59,9 décembre 2026 23:59,,20,"
        "2 décembre 2026 00:10\n"
    )
    run("export", *MOODLE, term.write("dates.csv", worksheet))
    assert rows("up.csv")[1][4] == mark


def test_the_feedback_zip_reaches_partners_and_groups(term, run, right):
    def names(worksheet):
        run("export", "--format", "moodle-feedback", "--to", "f.zip", "--worksheet", worksheet)
        return [
            n.removesuffix("_assignsubmission_file_/feedback.html")
            for n in zipfile.ZipFile("f.zip").namelist()
        ]

    english = term.write("grades.csv", ENGLISH)
    assert names(english) == [
        "Élise Exemple_11",
        "Loïc Fictif_14",
        "Noé Spécimen_12",
        "Zoé Témoin_13",
    ]
    shutil.rmtree(term.out)
    term.hand_in({"A_12_assignsubmission_file/tp.py": right})
    term.regrade()
    assert names(english) == ["A_12"]


def test_no_formula_reaches_a_spreadsheet(term, run):
    term.hand_in({"=1+1\x1b[2J_21_assignsubmission_file/=A1.pdf": "%PDF"})
    assert "\x1b" not in term.regrade()
    run("export", "--format", "xlsx", "--to", "m.xlsx")
    run("markers", "one")
    for path in ("m.xlsx", term.out / "markers/one/marks-one.xlsx"):
        cells = [cell for row in openpyxl.load_workbook(path).active for cell in row]
        assert {cell.data_type for cell in cells if str(cell.value).startswith("=")} == {"s"}
    assert term.marks("name")["21"].startswith("'=1+1")


def test_ci(term, run):
    term.hand_in(
        {
            "a|`b`<img>.py": "def double(x): raise ValueError('\\x00\\x1b<x>')",
            "c.py": "def double(x): return 2 * x",
        }
    )
    term.write("summary.md", "Before\n")
    options = "--junit", "junit.xml", "--summary", "summary.md", "--no-pages", "--fail-under"
    assert "Under 1, or not graded: a_`b`_img_." in term.regrade(*options, "12.5%", code=1)
    suites = ElementTree.parse("junit.xml").getroot()
    assert (suites.get("tests"), suites.get("failures")) == ("14", "13")
    assert "<x>" in suites.find(".//failure").text
    assert Path("summary.md").read_text().startswith("Before\n## toy: 2 of 2")
    assert "| `a_'b'_img_` | 0 |" in Path("summary.md").read_text()
    term.regrade(*options, "0")
