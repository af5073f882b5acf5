"""A term in French, on a machine whose locale is English. The toy's own texts have no French."""

import csv
import io
import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import openpyxl
import pytest

from grader import UsageError, open_course
from grader.core.language import speaking, tr
from grader.marks.classroom.policy import example
from grader.marks.gradebook.store import Store

OUT = Path("out/toy")
QUICK = "--allow-unconfined", "--jobs", "1"
ENGLISH = re.compile(r"\b(the|and|is|of|not|with|marks?|students?|Nothing|Wrote)\b(?![.-]\w)")
ROSTER = "étudiant;nom\n11;Élise Exemple\n12;Noé Spécimen\n13;Zoé Témoin\n14;Loïc Fictif\n"


@pytest.fixture(scope="module")
def graded(toy, right, tmp_path_factory):
    folder = tmp_path_factory.mktemp("french")
    work = {
        "Élise Exemple_11_assignsubmission_file/tp.py": right,
        "Élise Exemple_11_assignsubmission_file/figures.rar": "Rar!",
        "Noé Spécimen_12_assignsubmission_file/tp.py": "def quadruple(x): return 4 * x\n",
        "Zoé Témoin_13_assignsubmission_file/tp.m": "x = 1;",
    }
    for name, text in work.items():
        (path := folder / "classe" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
    command = ["grade", "toy", "classe", "--course", toy.root, *QUICK, "--lang", "fr"]
    said = subprocess.check_output(
        [sys.executable, "-m", "grader", *command], cwd=folder, env=os.environ | {"LANGUAGE": "en"}
    )
    return folder, said.decode()


@pytest.fixture
def run(toy, graded, run_here, tmp_path):
    shutil.copytree(graded[0], tmp_path, dirs_exist_ok=True)
    return lambda command, *args, code=0: run_here(
        command, "toy", *args, "--course", toy.root, code=code
    )


def write(name, text):
    Path(name).write_text(text, "utf-8")
    return name


def rows(path):
    return list(csv.reader(io.StringIO(Path(path).read_text("utf-8-sig"))))


def marks(column="mark"):
    titles, *students = rows(OUT / "marks.csv")
    return {row[0]: row[titles.index(column)] for row in students}


def assert_french(said, *phrases):
    assert [phrase for phrase in phrases if phrase not in said] == [], said
    assert ENGLISH.findall(said) == [], said


def test_grading(graded):
    assert_french(
        graded[1],
        "Réponses manquantes : 6 sur 7.",
        "Signalement : Il y a du code Matlab : corrigez-le à la main.",
        "Étudiants : 3. Avec une note finale : 0.",
    )


def test_the_rest_of_the_term_keeps_the_language_of_the_gradebook(run):
    assert_french(run("roster", write("liste.csv", ROSTER)), "Aucun travail rendu : Loïc Fictif")
    assert_french(run("markers", "Anne"), "Anne.zip, travaux à corriger : 3.")
    sheet = write("a.csv", "étudiant;proof;article\n11;1,5;0,5\n12;1;\n")
    assert_french(run("import", sheet), "importés : 3.", "Reste à corriger (article) : Noé")
    said = run("export", "--format", "csv", "--to", "notes.csv")
    assert_french(said, "Notes exportées : 1.", "Sans note : 3.")
    said = run("replay", "12", "--task", "quadruple", "--allow-unconfined")
    assert_french(said, "quadruple : 1 dans le carnet de notes, et 1 maintenant.")
    assert_french(run("grade", "classe", *QUICK), "Inchangés : 3. Nouveaux : 0. Réévalués : 0.")
    assert marks() == {"11": "20", "12": "", "13": "", "14": ""}


def test_errors(run):
    assert_french(run("roster", "absent.csv", code=2), "ce fichier ou dossier n'existe pas.")
    assert_french(
        run("import", write("a.csv", "étudiant;proof\n11;2\n99;1\n"), code=2),
        "a.csv, cellule B2 : la note du critère proof doit être comprise entre 0 et 1,5",
        "ni étudiant ni équipe « 99 ». Rien n'a été importé.",
    )
    said = run("grade", "classe", *QUICK, "--fail-under", "1.5", code=1)
    assert "En dessous de 1,5, ou sans note : 12, 13." in said
    write(OUT / "policy.toml", "penalty_per_day = 1")
    assert_french(run("report", code=2), "demande une date limite")
    write(OUT / "gradebook.sqlite", "")
    assert_french(run("report", "--lang", "fr", code=2), "est vide ; rien n'a donc été modifié")


def test_the_class_page(run):
    page = (OUT / "class.html").read_text("utf-8")
    assert '<html lang="fr">' in page
    text = re.sub(r"<style>.*?</style>|<[^>]*>", " ", page, flags=re.DOTALL)
    assert_french(text, "Taux de réussite", "Moyenne de 4,5", "Non noté (vide)", "Note finale")


def test_what_programs_read_is_the_same_in_both_languages(run):
    def read(language):
        results = json.loads(run("grade", "classe", *QUICK, "--json", "--lang", language))
        table = [marks(c) for c in ("status", "score", "mark", "confined", "files_digest")]
        scores = [(list(s), s["status"], s["score"]) for s in results["submissions"]]
        return rows(OUT / "marks.csv")[0], table, scores

    assert read("fr") == read("en")
    assert marks("status") == {"11": "graded", "12": "graded", "13": "empty"}


def test_marks_by_hand_outlive_a_change_of_language(run):
    """The words that refuse a .rar are part of what identifies an upload."""
    run("import", write("a.csv", "étudiant;proof;article\n11;1,5;0,5\n"))
    with closing(Store(OUT)) as book:
        assert book.by_hand()[0].cell == "a.csv, cell B2"
    assert "Graded again: 3. Moved: 0." in run("grade", "classe", *QUICK, "--lang", "en")
    assert "Unchanged: 3." in run("grade", "classe", *QUICK)
    assert marks()["11"] == "20"
    assert marks("flags")["13"] == "There is Matlab code: mark it by hand."
    other = write("b.csv", "student,proof\n11,1\n")
    assert "1.5 for proof in a.csv, cell B2" in run("import", other, code=2)
    assert "1,5 pour proof dans a.csv, cellule B2" in run("--lang fr import", other, code=2)


def test_another_language_for_one_command_is_not_kept(run):
    assert "stay in the language of the grading" in run("report", "--lang", "en")
    assert '<html lang="en">' in (OUT / "class.html").read_text("utf-8")
    assert_french(run("report"), "Étudiants : 3.")


@pytest.mark.parametrize(("written", "read"), [("fr", "fr"), ("fr", "en"), ("en", "fr")])
def test_a_sheet_in_either_language_is_read_in_either(run, written, read):
    run("markers", "Anne", "--lang", written)
    book = openpyxl.load_workbook(OUT / "markers/Anne/marks-Anne.xlsx")
    sheet = book.worksheets[0]
    assert [book.sheetnames[1], sheet["A1"].value, sheet["K1"].value, sheet["L1"].value] == {
        "fr": ["barème", "étudiant", "commentaire", "version des fichiers"],
        "en": ["rubric", "student", "comment", "files version"],
    }[written]
    sheet["H2"], sheet["I2"], sheet["K2"] = 1, 0.5, "Très bien."
    sheet["H3"], sheet["I3"], sheet["L3"] = 1, 0.5, "v" + "0" * 24  # given to other files
    book.save("rendue.xlsx")
    assert re.match(r"Imported 5 |.* importés : 5", run("import", "rendue.xlsx", "--lang", read))
    assert (marks(), marks("comments")["11"]) == ({"11": "19", "12": "", "13": ""}, "Très bien.")


def test_rubric_items_named_like_the_french_columns(toy, run, run_here):
    sheet = shutil.copytree(toy.root, Path("cours")) / "exercises/toy/assignment.toml"
    text = sheet.read_text().replace('"proof"', '"rapport"').replace('"article"', '"commentaire"')
    write(sheet, text)
    run_here("markers toy Anne --format csv --course cours")
    titles, first, *_ = rows(OUT / "markers/Anne/marks-Anne.csv")
    first[7:11] = "1", "0.5", "", "Bien."
    run_here("import toy --course cours", write("a.csv", "\n".join(map(",".join, [titles, first]))))
    assert (marks()["11"], marks("comments")["11"]) == ("19", "Bien.")


def test_the_policy_to_fill_in_has_the_same_settings(run):
    def settings(text):
        text = text.replace("une_fonction", "a_task").replace("Camille Exemple", "Sample Student")
        typed = tomllib.loads(re.sub(r"(?m)^# (?=\[|\S+ =|\")", "", text))
        return typed | {"overrides": [one | {"reason": ""} for one in typed["overrides"]]}

    french = (OUT / "policy.toml").read_text("utf-8")
    assert french.startswith("# Vos règles de notation.")
    assert settings(french) == settings(example("en").decode())


def test_the_api_speaks_its_own_language_in_each_thread(toy, run):
    def refusal(language):
        book = open_course(toy.root).gradebook("toy", language=language)
        with pytest.raises(UsageError) as error:
            book.mark("99", "proof", 1)
        return str(error.value)

    with ThreadPoolExecutor(3) as threads:
        english, french, default = threads.map(refusal, ["en", "fr", None])
    assert english == "No mark was given: there is no student or team '99'."
    assert (
        french == default == "Aucune note n'a été donnée : il n'y a ni étudiant ni équipe « 99 »."
    )
    report = open_course(toy.root).gradebook("toy").mark("11", "proof", 1)
    assert_french("\n".join(report.messages), "Reste à corriger (article)")
    assert tr("Student") == "Student"


def test_a_refused_prediction_is_known_again_in_another_language(run_here):
    said = run_here("challenge new --generate regression --rows 12 --lang fr")
    assert_french(said, "Donnez aux étudiants")
    Path("boîte/a").mkdir(parents=True)
    write("boîte/a/notes.txt", "?")
    shutil.copy("out/challenge/public/example.csv", "boîte/b.csv")
    said = run_here("challenge collect boîte")
    assert_french(said, "a : Il n'y a pas de fichier CSV.", "Nouveaux fichiers : 2.")
    assert "New files: 0." in run_here("challenge collect boîte --lang en")
    assert_french(run_here("challenge close"), "1. b : risque privé")


def test_the_commands_of_an_author(run_here, monkeypatch):
    assert_french(run_here("new td8 --lang fr"), "Modifiez ces fichiers")
    monkeypatch.setenv("LANGUAGE", "fr")
    said = run_here("audit td8 --course . --seeds 1 --jobs 1")
    assert_french(said, "td8 : les tests tiennent", "temps le plus serré")
    write("exercises/td8/shapes.py", "SHAPES = {}")
    assert_french(run_here("audit td8 --course . --seeds 1 --jobs 1", code=2), "dans SHAPES.")


def test_every_command_has_its_help_in_french(run_here):
    names = re.findall(r"(?m)^  (\w+)  ", run_here("--help").partition("Commands:")[2])
    assert {"grade", "import", "audit", "challenge"} <= set(names)
    for command in [*names, "challenge new", "challenge collect", "challenge close"]:
        said = run_here(f"{command} --help --lang=fr")
        ours = re.sub(r"Usage: .*|student <str>|Show this message and exit", "", said)
        assert_french(ours, "--lang", "La langue")
    assert "Run all the checks" in run_here("grade --help")


def test_values_come_in_the_order_of_the_english():
    message = "{text} is not between {least:g} and {item.points:g}, as {item.id} must be"
    item = type("Item", (), {"id": "proof", "points": 1.5})
    assert tr(message, "2", 0.5, item) == "2 is not between 0.5 and 1.5, as proof must be"
    with speaking("fr"):
        assert tr(message, "2", 0.5, item).endswith("entre 0,5 et 1,5, et on lit 2")
        assert tr("{a:and} / {b:list}", [1, 2], "xy") == "1 et 2 / x, y"
