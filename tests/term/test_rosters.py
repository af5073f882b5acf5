from datetime import datetime

import openpyxl
import pytest

from grader.core.errors import UsageError
from grader.marks.classroom.roster import read_roster


@pytest.fixture
def read(tmp_path):
    def read(text=None, merged=(), **tabs):
        path, book = tmp_path / "list", openpyxl.Workbook()
        for name, rows in tabs.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
            for cells in merged:
                sheet.merge_cells(cells)
        path.write_text(text, "utf-8") if text else book.save(path)
        return read_roster(path)

    return read


def teams(people):
    return {person.id: person.team for person in people}


def test_no_placeholder_makes_a_team(run, tmp_path):
    words = ["N/A", "n.a.", "#N/A", "none", "None", "NULL", "nan", "0", "0.0", "-", "?", "x", "TBD"]
    words += ["seul", "Seul(e)", "SOLO", "aucun", "sans binôme", "pas de groupe", "No team"]
    rows = [f"{n}{twin},{word}" for n, word in enumerate(words) for twin in "ab"]
    (tmp_path / "list.csv").write_text("\n".join(["student,team", *rows, "y,10", "z,10"]), "utf-8")
    said = run("roster", "list.csv")
    assert "Read 42 students, 1 teams" in said
    assert "Taken to mean no team: '#N/A', '-', '0'," in said
    run("report", "--no-pages")
    lines = (tmp_path / "out/toy/marks.csv").read_text("utf-8-sig").splitlines()
    column = lines[0].split(",").index("team")
    assert [line.split(",")[column] for line in lines[1:]] == [""] * 40 + ["10", "10"]


def test_a_large_team_is_named(run, tmp_path):
    (tmp_path / "list.csv").write_text("student,group\na,TD1\nb,TD1\nc,td1\nd,TD1\ne,TD2")
    assert "share one mark, and 'TD1' has 4." in run("roster", "list.csv")


def test_a_placeholder_is_no_partner(read):
    people = read("team,student 1,student 2\nn/a,a,N/A\nn/a,b,seul\nn/a,c,d")
    assert teams(people) == {"a": "a", "b": "b", "c": "c & d", "d": "c & d"}


def test_a_tutorial_group_is_no_team_where_the_pairs_are_given(read):
    people = read("étudiant;groupe;binôme\na;TD1;1\nb;TD2;1\nc;TD1;2")
    assert teams(people) == {"a": "1", "b": "1", "c": "2"}


def test_groups_that_each_count_their_teams_from_1_are_refused(read):
    with pytest.raises(UsageError, match=r"cell C2 and .*cell C4 give the team '1'"):
        read("student,group,team\na,A,1\nb,A,1\nc,B,1\nd,B,1")
    header = ["student", "team"]
    with pytest.raises(UsageError, match=r"tab 'A', cell B2 and .*tab 'B', cell B2"):
        read(A=[header, ["a", 1], ["b", 1]], B=[header, ["c", 1], ["d", 1]])


def test_every_tab_and_merged_cell_is_read(read):
    header = ["student", "team"]
    people = read(merged=["B2:B3"], A=[header, ["a", 1], ["b"]], B=[header, ["c", 2], ["d"]])
    assert teams(people) == {"a": "1", "b": "1", "c": "2", "d": "2"}


@pytest.mark.parametrize(
    ("how", "cause"),
    [
        ({"text": 'student,team\na,"One\nb,Two'}, "line 2 opens a quote"),
        ({"text": 'student,team,notes\na,1,"Late\nb,2,Ill"'}, "cell C2 holds 'b,2,Ill'"),
        ({"text": 'Identifier,Grade,Notes\nParticipant 1,,"a\nParticipant 2,,b"'}, "cell C2 holds"),
        ({"text": 'student,team,notes\na,"One,\nb,Two",'}, "cell B2 holds 'b,Two'"),
        ({"text": "student,team\na,#REF!\nb,#REF!"}, "cell B2 holds the error"),
        ({"A": [["student", "team"], ["a", "=1"]]}, "cell B2: this formula"),
        ({"A": [["student"], ["a"]], "B": [["name", "team"], ["b", 1]]}, "different titles"),
        ({"text": "student,date\na,02/12/2026\nb,03/12/2026"}, "cell B2: .* ambiguous"),
        ({"text": "student,date\na,30/11/2026\nb,11/30/2026\nc,02/12/2026"}, "B4: .* ambiguous"),
        (
            {"A": [["student", "date"], ["a", "30/11/2026"], ["b", datetime(2026, 2, 12, 9)]]},
            "cell B3 is a date among dates that are text",
        ),
    ],
)
def test_a_list_that_could_be_misread_is_refused(read, how, cause):
    with pytest.raises(UsageError, match=cause):
        read(**how)


@pytest.mark.parametrize(
    ("plain", "ambiguous"),
    [
        ("30/11/2026", "02/12/2026 10:00"),
        ("11/30/2026 9:00 PM", "12/2/26 10:00 AM"),
        ("30.11.26", "2.12.26 10h00"),
        ("30-11-2026", "2026-12-02 10:00"),
    ],
)
def test_one_date_shows_the_order_of_its_column(read, plain, ambiguous):
    first, second = read(f"student,submitted\na,{ambiguous}\nb,{plain}")
    assert first.submitted == datetime(2026, 12, 2, 10)
    assert second.submitted.date() == datetime(2026, 11, 30).date()


def test_what_a_student_typed_in_moodle_is_no_row(read):
    text = 'Identifier,Grade,Online text\nParticipant 1,,"Hello\nParticipants: A, B, C, D"'
    assert teams(read(text)) == {"1": ""}


def test_a_count_under_the_list_is_no_student(read):
    assert teams(read("student,team\nMax,1\nb,1\nTotal,2")) == {"Max": "1", "b": "1"}
