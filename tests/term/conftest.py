"""A French Moodle class, graded once. Each test has a copy of its gradebook.

The toy has 8 automatic points and 2 by hand, so a point is worth 2 of the final 20.
"""

import csv
import io
import shutil
import zipfile
from types import SimpleNamespace

import pytest

from grader import open_course

HALF = "def double(x): return 2 * abs(x)\ndef quadruple(x): return 4 * x\n"  # 1.25 points
HEADER = (
    "Identifiant,Nom complet,Adresse de courriel,Statut,Note,Note maximale,"
    "La note peut être modifiée,Dernière modification (travail remis),"
    "Dernière modification (note),Feedback par commentaires"
)
WORKSHEET = f"""\
{HEADER}
Participant11,Élise Exemple,elise@example.org,Remis pour évaluation,,"20,00",Oui,"lundi 30 novembre 2026, 23:59",-,
Participant12,Noé Spécimen,noe@example.org,Remis pour évaluation - En retard de 1 jour,,"20,00",Oui,"mercredi 2 décembre 2026, 00:10",-,
Participant13,Zoé Témoin,zoe@example.org,Remis pour évaluation,,"20,00",Oui,"lundi 30 novembre 2026, 10:00",-,"- Vu\r\nen séance"
Participant14,Loïc Fictif,loic@example.org,Pas de travail remis,,"20,00",Oui,-,-,
"""  # noqa: E501


def write_archive(path, work):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in work.items():
            archive.writestr(name, content)
    return path


@pytest.fixture(scope="session")
def work(right):
    return {
        "Élise Exemple_11_assignsubmission_file/tp.py": right,
        "Élise Exemple_11_assignsubmission_file/compte rendu #1.pdf": "%PDF",
        "Noé Spécimen_12_assignsubmission_file/tp.py": HALF,
        "Zoé Témoin_13_assignsubmission_file/tp.m": "x = 1;",
    }


@pytest.fixture(scope="session")
def graded(toy, work, one_process, tmp_path_factory):
    folder = tmp_path_factory.mktemp("graded")
    write_archive(folder / "class.zip", work)
    (folder / "notes.csv").write_text(WORKSHEET, "utf-8-sig")
    book = open_course(toy.root).gradebook("toy", folder / "out/toy", language="en")
    with one_process():
        book.grade(folder / "class.zip", allow_unconfined=True, jobs=1)
    return folder


@pytest.fixture
def run(toy, run_here):
    """`grader COMMAND toy ...`"""

    def run(command, *args, code=0):
        return run_here(command, "toy", *args, "--course", toy.root, code=code)

    return run


@pytest.fixture
def term(graded, run, tmp_path):
    shutil.copytree(graded, tmp_path, dirs_exist_ok=True)
    out = tmp_path / "out/toy"

    def write(name, text, encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return name

    def marks(column="mark"):
        rows = csv.DictReader(io.StringIO((out / "marks.csv").read_text("utf-8-sig")))
        return {row["student"]: row[column] for row in rows}

    def policy(text, code=0):
        (out / "policy.toml").write_text(text, "utf-8")
        return run("report", code=code)

    return SimpleNamespace(
        out=out,
        write=write,
        marks=marks,
        policy=policy,
        page=lambda student: (out / "feedback" / student / "feedback.html").read_text("utf-8"),
        mark_all=lambda: run(
            "import", write("all.csv", "student,proof,article\n11,1.5,0.5\n12,1,0")
        ),
        regrade=lambda *args, **how: run("grade", "class.zip", "--allow-unconfined", *args, **how),
        hand_in=lambda work: write_archive(tmp_path / "class.zip", work),
    )
