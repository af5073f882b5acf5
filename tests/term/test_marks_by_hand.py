import shutil
import zipfile
from urllib.parse import unquote

import openpyxl
import pytest

CLEAN = "student,proof (/1.5),article (/0.5),comment\n11,1.25,0.5,Très bien\n12,0,0,\n"
FRENCH = "STUDENT;Proof (/1,5);ARTICLE;Commentaire\r\n11;1,25;0,5;Très bien\r\n12;0;0;\r\n"


def test_a_markers_folder_stands_alone(term, run, tmp_path):
    run("markers", "one", "two")
    zipfile.ZipFile(term.out / "markers/one.zip").extractall(tmp_path / "away")
    book = openpyxl.load_workbook(path := tmp_path / "away/one/marks-one.xlsx")
    sheet = book["marks"]
    assert [cell.value for cell in sheet["A"]] == ["student", "11", "13"]
    linked = [path.parent / unquote(cell.hyperlink.target) for cell in sheet[2] if cell.hyperlink]
    report, page, own_code, files = linked
    assert (report.read_text(), files.is_dir()) == ("%PDF", True)
    assert "Élise Exemple" in page.read_text("utf-8")
    assert "def own_solve" in own_code.read_text("utf-8")
    assert "def double" not in own_code.read_text("utf-8")

    sheet["H2"], sheet["I2"], sheet["K2"] = 1, "0,5", "Bien."
    book.save(path)
    run("import", path)
    assert term.marks() == {"11": "19", "12": "", "13": ""}
    assert "may hold marks" in run("markers", "one", code=2)
    assert "2 submissions" in run("markers", "three", "--unmarked", "--format", "csv")
    assert "Imported 0" in run("import", term.out / "markers/three/marks-three.csv")


def test_a_rubric_item_may_be_named_like_a_column_of_links(term, toy, run_here):
    sheet = shutil.copytree(toy.root, term.out.parent / "course") / "exercises/toy/assignment.toml"
    sheet.write_text(sheet.read_text().replace('"article"', '"report"'))
    filled = "student,report,proof (/1.5),report (/0.5)\n11,work/11/files/a.pdf,1,0.5"
    run_here("import toy --course out/course", term.write("a.csv", filled))
    run_here("import toy --course out/course", term.write("b.csv", "student,report\n12,0"))
    assert term.marks("report") == {"11": "0.5", "12": "0", "13": ""}


def test_an_item_named_like_a_column_of_the_marks_does_not_hide_it(term, toy, run_here):
    sheet = shutil.copytree(toy.root, term.out.parent / "course") / "exercises/toy/assignment.toml"
    sheet.write_text(sheet.read_text().replace('"article"', '"scale"'))
    run_here("import toy --course out/course", term.write("a.csv", "student,scale\n11,0.5"))
    assert (term.marks("scale")["11"], term.marks("scale (item)")["11"]) == ("20", "0.5")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN, "utf-8-sig"),
        (CLEAN.replace("11,", "---,---\n11.0,"), "utf-8"),
        (FRENCH.replace("\r", ";total\r"), "utf-8"),
        (FRENCH, "cp1252"),
        ("Notes du TP, groupe A;;;\r\n;;;\r\n" + FRENCH + ";;;\r\n", "utf-8"),
        (FRENCH.replace(";", "\t"), "utf-16"),
        (CLEAN.replace("1.25", '"1,25 / 1,5"').replace("12,", "SPECIMEN Noe,"), "utf-8"),
    ],
)
def test_a_sheet_reads_the_same_however_it_is_saved(term, run, text, encoding):
    run("import", term.write("sheet.csv", text, encoding))
    assert term.marks() == {"11": "19.5", "12": "2.5", "13": ""}
    assert term.marks("comments")["11"] == "Très bien"
    assert "Très bien" in term.page("11")


def test_unmarked_is_not_zero_and_a_blank_erases_nothing(term, run):
    run("import", term.write("a.csv", "student,proof,article\n11,1,\n"))
    assert (term.marks()["11"], term.marks("reason")["11"]) == ("", "Not yet marked: article.")
    run("import", term.write("b.csv", "student,proof,article\n11,,0\n"))
    run("import", term.write("a.csv", "student,proof,article\n11,,\n"))
    assert term.marks()["11"] == "18"
    assert "proof: 1 → 0.5" in run("import", term.write("a.csv", "student,proof\n11,0.5\n"))
    assert term.marks()["11"] == "17"


def test_a_conflict_names_both_cells(term, run):
    first, second = term.write("a.csv", CLEAN), term.write("b.csv", "student,proof\n12,0\n11,1\n")
    for sheets in ([first, second], [first, second, "--replace"]):
        said = run("import", *sheets, code=2)
        assert "1.25 for proof in a.csv, cell B2, and 1 in b.csv, cell B3" in said
    run("import", first)
    assert "a.csv, cell B2, and 1 in b.csv, cell B3" in run("import", second, code=2)
    run("import", second, "--replace")
    assert term.marks("proof") == {"11": "1", "12": "0", "13": ""}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CLEAN + "99,1,0,\n", "cell A4: there is no student or team '99'"),
        (CLEAN + ",1,0,\n", "cell A4"),
        (CLEAN + "13,2,0,\n", "cell B4: 2 is not between 0 and 1.5"),
        (CLEAN + "13,0,-1,\n", "cell C4: -1 is not between"),
        (CLEAN + "13,nan,0,\n", "cell B4: 'nan' is not a mark"),
        (CLEAN + "13,1/20,0,\n", "marked out of 1.5"),
        (CLEAN + "13,1,5,0,5,ok\n", "line 4 has more cells"),
        (CLEAN + "11,1,,\n", "cell B2, and 1 in sheet.csv, cell B4"),
        (CLEAN.replace("proof", "prof"), "cell B1: 'prof (/1.5)' is no rubric item"),
        ("student,name,proof\n11,Noé Spécimen,1\n", "the row names 'Noé Spécimen'"),
        ("a,b\n1,2\n", "no header row"),
        ("PK\3\4", "not a readable spreadsheet"),
    ],
)
def test_a_fault_names_its_cell_and_nothing_is_imported(term, run, text, cause):
    assert cause in run("import", term.write("sheet.csv", text), code=2)
    run("report")
    assert set(term.marks("proof").values()) == {""}


def test_a_comments_formulas_are_typeset_and_the_rest_stays_text(term, run):
    comment = r"<b>Use</b> $\frac{1}{n}$, for $5 or $6, not $\text{<img src=x>}$"
    run("import", term.write("a.csv", f"student;comment\n11;{comment}"))
    page = term.page("11")
    assert "&lt;b&gt;Use&lt;/b&gt; <math" in page and "<mfrac>" in page
    assert ", for $5 or $6, not <math" in page and "<img" not in page
