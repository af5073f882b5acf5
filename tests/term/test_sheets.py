"""A sheet is read whole and right, or refused with its place."""

import csv
import io
import re
import zipfile
from contextlib import suppress
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.core.errors import UsageError
from grader.core.grading.provenance import Provenance
from grader.core.results import SubmissionResult
from grader.marks.classroom.sheets import Sheets
from grader.marks.classroom.teams import Class
from grader.marks.gradebook.store import Record

SAVED = Path(__file__).with_name("workbooks")  # by LibreOffice
IDS = ["11", "12", "13"]
KINDS = ["xlsx", "ods", "xls"]
HEADER = ["student", "proof", "comment"]


@pytest.fixture(scope="module")
def read(toy, tmp_path_factory):
    """What a sheet gives, by student and item. It may be a path, a text, or rows for each tab."""
    made = Provenance(
        course="", grader="", libraries="", seed=0, follow_through=True, language="en"
    )
    rows = [SubmissionResult(student=id, name=None, status="graded", max_score=8) for id in IDS]
    students = Class([Record(n, "", made, row) for n, row in enumerate(rows)], [], [])
    scratch = tmp_path_factory.mktemp("sheets") / "sheet"

    def read(sheet):
        if isinstance(sheet, dict):
            workbook(sheet).save(scratch)
        elif isinstance(sheet, str):
            scratch.write_bytes(sheet.encode())
        sheets = Sheets(toy, students)
        entries = [
            found.entry for found in sheets.read(sheet if isinstance(sheet, Path) else scratch)
        ]
        if sheets.faults:
            raise UsageError("\n".join(sheets.faults))
        return {(e.student, e.item): e.points if e.item else e.comment for e in entries}

    return read


def workbook(tabs):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in tabs.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ('11,1,"Good proof\n12,0,Weak\n', "line 2 opens a quote"),
        ('12,0,"Two\nlines"\n11,1,"Cut short', "line 4 opens a quote"),
        ('11,1,"Good proof\n12,0,"Weak"\n13,1,\n', "line 2 opens a quote"),
        ('11,1,"Good proof\n12,0,""\n', "line 2 opens a quote"),
        ('11,1,"Good proof\n12,0,Weak"\n13,1,\n', "cell C2 holds '12,0,Weak'"),
        ('11,1,"Good proof\n12,n/a,\n13,,so-called "\n', "cell C2 holds '12,n/a,'"),
        ('11,1,"Good proof\n12,not seen,Ask"\n', "cell C2 holds '12,not seen,Ask'"),
        ('"11,1,Good\n12,0,Weak"\n', "cell A2 holds '12,0,Weak'"),
    ],
)
@pytest.mark.parametrize("separator", ",;\t")
def test_a_stray_quote_is_refused(read, rows, cause, separator):
    with pytest.raises(UsageError, match=cause.split(",")[0]):
        read(f"student,proof,comment\n{rows}".replace(",", separator))


def test_swallowed_rows_are_seen_after_a_spreadsheet_saved_them(read):
    with pytest.raises(UsageError, match="cell C2 holds '12;0;Weak'"):
        read({"marks": [HEADER, [11, 1, "Good proof\n12;0;Weak\n"]]})


@given(st.data())
def test_wherever_quotes_stray_no_row_is_lost_or_shown_to_another(read, data):
    rows = "11,1,Good\n12,0.5,Weak\n13,0,Absent\n"
    for _ in range(data.draw(st.integers(1, 3))):
        at = data.draw(st.integers(0, len(rows)))
        rows = f'{rows[:at]}"{rows[at:]}'
    with suppress(UsageError):
        found = read(f"student,proof,comment\n{rows}")
        assert [found.get((id, "proof")) for id in IDS] == [1, 0.5, 0]
        assert not any("\n" in found[id, ""] for id in IDS)


@pytest.mark.parametrize(
    "comment",
    ['Two\nlines, with "quotes", and commas', "Questions:\n12, 13 and 14 are wrong", "5 errors"],
)
def test_a_long_comment_is_kept(read, comment):
    csv.writer(text := io.StringIO()).writerows([HEADER, [11, 1, comment], [12, 0, ""]])
    assert read(text.getvalue()) == {("11", "proof"): 1, ("11", ""): comment, ("12", "proof"): 0}


@pytest.mark.parametrize(
    "text",
    [
        "student,proof,comment\n11,1,5",
        "student,proof,comment\n11,1,5,",
        "student,proof,comment\n11,1,5/1.5",
        "student,proof,\n11,1,5",
        "student,proof,name\n11,1,5",
        "student,proof,extra,comment\n11,0,1,,\n12,0,0,",
        "student,proof,extra,comment\n11,1,0,1",
    ],
)
def test_a_decimal_comma_between_commas_is_refused(read, text):
    with pytest.raises(UsageError, match=r"cell B2: \d,\d.* may be one mark with a decimal comma"):
        read(text)


@pytest.mark.parametrize("kind", KINDS)
def test_what_a_workbook_shows_and_is_no_mark(read, kind):
    with pytest.raises(UsageError) as refusal:
        read(SAVED / f"faulty.{kind}")
    assert "tab 'draft' is hidden" in (said := str(refusal.value))
    assert "cell B2: '75%' is not a mark" in said
    assert "cell C2 holds the error #DIV/0!" in said
    assert "cell B3: '2026-01-01' is not a mark" in said
    assert "cell c3: 'true' is not a mark" in said.lower()
    assert "cell B4 is merged across columns" in said
    assert "cell D4 holds the error" in said


@pytest.mark.parametrize("kind", KINDS)
def test_formulas_merged_rows_filtered_rows_and_a_second_tab_are_read(read, kind):
    assert read(SAVED / f"sound.{kind}") == {
        ("11", "proof"): 1.25,
        ("11", "article"): 0.5,
        ("11", ""): "Très bien",
        ("12", "proof"): 0,
        ("12", "article"): 0.5,
        ("13", "proof"): 1,
        ("13", "article"): 0,
    }


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ({"a": [HEADER, [11, "=1+0.5"]]}, "cell B2: this formula was saved without its value"),
        ({"a": [HEADER, [11, "#REF!"]]}, "cell B2 holds the error #REF!"),
        ({"a": [HEADER, [11, "#N/A"]]}, "cell B2: '#N/A' is not a mark"),
        ({"a": [HEADER, [11, 1]], "b": [[12, 1]]}, "tab 'b', row 1 looks like marks"),
        ({"a": [HEADER, [11, 1]], "b": [["student", "prof"], [12, 1]]}, "is it proof?"),
        ("student,proof,comment\n11,1,#NAME?", "cell C2 holds the error"),
        ("student,proof\n11,n/a", "'n/a' is not a mark: write a number from 0 to 1.5, or leave"),
        ("student,proof\n11,1\n12;1", "cell A3 holds a whole row"),
        ("student,proof (/20)\n11,1", "cell B1: proof is marked out of 1.5"),
        ("student,proof\n11,1\n,1", "cell A3: this row has marks and no student"),
        ("student,proof,files version\n11,1,v12", "cell C2: 'v12' is not what the sheet was sent"),
    ],
)
def test_a_cell_that_could_be_misread_is_named(read, sheet, cause):
    with pytest.raises(UsageError, match=cause):
        read(sheet)


def test_the_zero_that_a_program_stores_for_any_formula(read, tmp_path):
    workbook({"a": [HEADER, [11, "=1+0.5"]]}).save(made := io.BytesIO())
    with zipfile.ZipFile(made) as saved, zipfile.ZipFile(tmp_path / "a.xlsx", "w") as changed:
        for name in saved.namelist():
            changed.writestr(name, re.sub(rb"<v ?/>|<v></v>", b"<v>0</v>", saved.read(name)))
    with pytest.raises(UsageError, match="cell B2: this formula was saved without its value"):
        read(tmp_path / "a.xlsx")


def test_an_ods_formula_with_no_saved_value(read, tmp_path):
    saved = zipfile.ZipFile(SAVED / "sound.ods")
    with zipfile.ZipFile(path := tmp_path / "a.ods", "w") as changed:
        for name in saved.namelist():
            start, formula, rest = saved.read(name).partition(b'table:formula="of:=1+0.25"')
            changed.writestr(
                name, start + (formula and formula + b">" + rest.split(b"</text:p>", 1)[1])
            )
    with pytest.raises(UsageError, match="cell B2: this formula was saved without its value"):
        read(path)


@pytest.mark.parametrize("kind", KINDS)
def test_a_workbook_that_is_cut_short(read, tmp_path, kind):
    (path := tmp_path / "cut").write_bytes((SAVED / f"sound.{kind}").read_bytes()[:3000])
    with pytest.raises(UsageError, match="not a readable spreadsheet"):
        read(path)


@pytest.mark.parametrize("last", ["Total,,9", ",Moyenne :,0.5", "TOTAL GÉNÉRAL,,#REF!", "Max,,1.5"])
def test_a_row_of_totals_is_passed_over(read, last):
    assert read(f"student,name,proof\n11,,1\n{last}") == {("11", "proof"): 1}
