"""A mark that is in doubt counts for nothing, and says so, until a person settles it."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import openpyxl
import pytest

EXPORT = "--format", "csv", "--to", "m.csv"
ZERO = "student,proof,article,comment\n12,0,0,No proof.\n"


@pytest.fixture
def upload_again(term, work):
    def upload_again():
        term.hand_in(work | {"Noé Spécimen_12_assignsubmission_file/proof.pdf": "%PDF"})
        return term.regrade("--no-pages", "--jobs", 1)

    return upload_again


def fill(path, proof):
    book = openpyxl.load_workbook(path)
    (row,) = (row[0].row for row in book["marks"] if row[0].value == "12")
    book["marks"][f"H{row}"], book["marks"][f"I{row}"] = proof, 0
    book.save(path)
    return path


@pytest.mark.parametrize(
    "listing",
    [
        "student,team\n11,A\n12,a",
        "student 1,student 2\n11,12",
        "Identifier,Group,Grade\nParticipant 11,A,\nParticipant 12,A,",
    ],
)
def test_partners_with_different_marks_get_none_until_it_is_settled(term, run, listing):
    term.mark_all()
    conflict = "proof has 1 in all.csv, cell B3, and 1.5 in all.csv, cell B2"
    assert conflict in run("roster", term.write("teams.csv", listing))
    assert term.marks() == {"11": "", "12": "", "13": ""}
    assert conflict in term.marks("flags")["11"]
    assert conflict in run("export", *EXPORT)
    assert "all.csv" not in term.page("11")

    settled = term.write("settled.csv", "student,proof,article\n12,1,0.5")
    run("import", settled, code=2)
    run("import", settled, "--replace")
    assert term.marks() == {"11": "19", "12": "19", "13": ""}


def test_parting_a_team_gives_each_their_mark_again(term, run):
    term.mark_all()
    said = run("roster", term.write("teams.csv", "student,team\n11,A+\n12,A-"))
    assert "'A+' and 'A-' are taken for one team" in said
    run("roster", term.write("teams.csv", "student,team\n11,none\n12,none"))
    assert term.marks() == {"11": "20", "12": "4.5", "13": ""}


def test_a_conflict_on_a_bonus_holds_the_mark_and_an_override_settles_it(term, run):
    run("import", term.write("a.csv", "student,proof,article,extra\n11,0,0,1\n12,0,0,0"))
    run("roster", term.write("teams.csv", "student,team\n11,A\n12,A"))
    assert term.marks()["11"] == ""
    term.policy('[[overrides]]\nstudent = "A"\ntask = "extra"\npoints = 0.5\nreason = "x"')
    assert term.marks() == {"11": "17", "12": "17", "13": ""}


def test_two_overrides_for_one_thing(term, run):
    term.mark_all()
    override = '[[overrides]]\nstudent = "{}"\npoints = {}\nreason = "x"\n'.format
    said = term.policy(override(11, 8) + override("Élise Exemple", 12), code=2)
    assert "overrides of 8 and 12 for the final mark" in said
    assert term.marks()["11"] == ""
    run("export", *EXPORT, code=2)
    run("roster", term.write("teams.csv", "student,team\n11,A\n12,A"))
    term.policy(override(11, 8) + override("A", 12))
    assert term.marks() == {"11": "8", "12": "12", "13": ""}
    assert "prevails over the team's" in term.marks("flags")["11"]


@pytest.mark.parametrize("is_older", [False, True])
def test_a_csv_and_a_workbook_of_one_name_are_two_sheets(term, run, is_older):
    run("import", term.write("marks.csv", "student,proof,comment\n11,1,First."))
    if is_older:
        with closing(sqlite3.connect(term.out / "gradebook.sqlite")) as book, book:
            book.execute("UPDATE by_hand SET sheet = ?", [str(Path("marks").resolve())])
    book = openpyxl.Workbook()
    for row in (["student", "proof", "comment"], [11, 0.5, "Second."]):
        book.active.append(row)
    book.save("marks.xlsx")
    assert "1 for proof in marks.csv, cell B2, and 0.5" in run("import", "marks.xlsx", code=2)
    run("import", term.write("marks.csv", "student,proof\n11,0.5"))
    run("import", "marks.xlsx")
    assert (term.marks("proof")["11"], term.marks("comments")["11"]) == ("0.5", "First.\nSecond.")
    said = run("import", term.write("marks.csv", "student,comment\n11,Third."))
    assert "replaces the comment 'First.'" in said


def test_a_mark_on_earlier_files_waits_to_be_given_again(term, run, upload_again):
    run("import", term.write("a.csv", ZERO))
    assert "No final mark for Noé Spécimen. The marks by hand were given to other" in upload_again()
    assert (term.marks()["12"], term.marks("comments")["12"]) == ("", "")
    assert "(12): The marks by hand were given to other files" in run("export", *EXPORT)
    run("import", "a.csv", "--replace")
    assert term.marks()["12"] == ""

    run("markers", "again", "--unmarked")
    run("import", fill(term.out / "markers/again/marks-again.xlsx", 1.5))
    assert (term.marks()["12"], term.marks("flags")["12"]) == ("5.5", "")
    assert "and 0 in a.csv, cell B2" in run("import", "a.csv", code=2)
    assert term.marks()["12"] == "5.5"


def test_a_sheet_that_was_sent_before_the_upload_does_not_count(term, run, upload_again):
    run("markers", "one")
    upload_again()
    sheet = fill(term.out / "markers/one/marks-one.xlsx", 1)
    assert "import --confirm" in run("import", sheet)
    assert term.marks()["12"] == ""
    run("import", sheet, "--confirm")
    assert term.marks()["12"] == "4.5"
    run("import", sheet)
    assert term.marks()["12"] == "4.5"


def test_a_mark_above_an_item_that_has_shrunk(term, toy, run_here):
    term.mark_all()
    sheet = shutil.copytree(toy.root, term.out.parent / "course") / "exercises/toy/assignment.toml"
    sheet.write_text(sheet.read_text().replace("points = 1.5", "points = 1"))
    said = run_here("report toy --no-pages --course out/course")
    assert "proof is now out of 1, and has 1.5 in all.csv" in said
    assert term.marks() == {"11": "", "12": "4.74", "13": ""}


def test_whose_marks_are_lacking_and_for_which_item(term, run):
    said = run("import", term.write("a.csv", "student,proof,article\n11,1,0\n12,1,"))
    assert "Not yet marked (article): Noé Spécimen." in said
    said = run("export", "--format", "moodle-feedback", "--to", "f.zip")
    assert "Noé Spécimen (12): Not yet marked: article." in said
