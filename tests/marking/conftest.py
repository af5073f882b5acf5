"""A small lab, out of 10, and people who use its pages as a browser would."""

import csv
import io
import re
import shutil
from pathlib import Path
from types import SimpleNamespace

import nbformat
import pytest
from bs4 import BeautifulSoup
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

from grader import open_course
from grader.api.marking.books import Books
from grader.core.grading.provenance import digest
from grader.core.opening import open_assignment
from grader.features.authoring.templates import notebook
from grader.web.app import application
from grader.web.links import Links
from grader.web.site import Site

ROOM = "*Write your answer here.*"
PROOF = "It distributes over a sum, so it is linear."
CLASS = {  # each student's proof, essay and code
    "ann": (PROOF, "Cakes.", "2 * x"),
    "bob": (PROOF, "Bread.", "2 * x"),
    "cyd": (ROOM, "Soup.", "x * x"),
    "dee": (ROOM, ROOM, "x**2"),
    "eve": ("Because $2x$ is a line.", "Jam.", "x + 2"),
    "fay": (ROOM, ROOM, "2 * x"),  # with a report
}


def report(pages):
    with PdfPages(file := io.BytesIO(), metadata={"CreationDate": None}) as pdf:
        for number in range(pages):
            (figure := Figure(figsize=(4, 6))).text(0.5, 0.5, number)
            pdf.savefig(figure)
    return file.getvalue()


def hand_in(folder, student, proof, essay, code="2 * x", **files):
    work = nbformat.reads(notebook(open_assignment(None, str(folder / "lab.py"))), 4)
    answers = iter((proof, essay))
    for cell in work.cells:
        cell.source = re.sub(re.escape(ROOM), lambda _: next(answers), cell.source)
        cell.source = cell.source.replace("raise NotImplementedError", f"return {code}")
    (place := folder / "class" / f"sample-{student}").mkdir(parents=True, exist_ok=True)
    nbformat.write(work, place / f"by-{student}.ipynb")
    for name, content in files.items():
        (place / name).write_bytes(content)


def gradebook(folder):
    return open_course().gradebook(str(folder / "lab.py"), folder / "out/lab", language="en")


@pytest.fixture(scope="session")
def graded_lab(one_process, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    shutil.copy(Path(__file__).with_name("lab.percent"), folder / "lab.py")
    for student, answers in CLASS.items():
        hand_in(
            folder, student, *answers, **({"by-fay.pdf": report(3)} if student == "fay" else {})
        )
    with one_process():
        gradebook(folder).grade(folder / "class", allow_unconfined=True, jobs=1)
    return folder


@pytest.fixture
def copied_lab(graded_lab, tmp_path):
    shutil.copytree(graded_lab, tmp_path, dirs_exist_ok=True)
    book = gradebook(tmp_path)
    return SimpleNamespace(
        folder=tmp_path,
        out=tmp_path / "out",
        book=book,
        key=lambda student: digest(f"sample-{student}")[:8],
        hand_in=lambda *answers, **files: hand_in(tmp_path, *answers, **files),
        grade=lambda: book.grade(tmp_path / "class", allow_unconfined=True, jobs=1),
        points=lambda item: {
            mark.student.removeprefix("sample-"): mark.points[item]
            for mark in book.marks()
            if mark.points[item] is not None
        },
        mark=lambda student: next(m for m in book.marks() if m.student == f"sample-{student}"),
    )


@pytest.fixture
def lab(copied_lab, one_process):
    with one_process():
        yield copied_lab


class Tab:
    def __init__(self, site, name, key):
        self.site, self.key, self.client = site, key, application(site).test_client()
        self.root = f"/{site.links.secrets[name]}/"

    def go(self, path="", **options):
        while self.site.books.prepare("en"):
            pass
        return self._shown(self.client.get(self._within(path), follow_redirects=True, **options))

    def post(self, path, data=None, **options):
        sent = self.client.post(self._within(path), data=data, follow_redirects=True, **options)
        return self._shown(sent)

    def open(self, item, student):
        return self.go(f"a/lab/{item}/{self.key(student)}/")

    def press(self, key, but=(), **typed):
        control = self.page.select_one(f'[data-key~="{key}"]')
        if control.name == "a":
            return self.go(control["href"])
        if control.name != "button":
            control = self.page.find(id=control["data-submit"])
        return self._submit(control, but, typed)

    def click(self, text, /, **typed):
        control = next(
            c for c in self.page.select("a, button") if c.get_text().strip().endswith(text)
        )
        return self.go(control["href"]) if control.name == "a" else self._submit(control, (), typed)

    @property
    def text(self):
        return " ".join(self.page.get_text(" ").split())

    @property
    def students(self):
        keys = {field["value"].partition(":")[0] for field in self.page.select("[name=answer]")}
        return {student for student in CLASS if self.key(student) in keys}

    def rows(self):
        return list(csv.DictReader(io.StringIO(self.response.data.decode("utf-8-sig"))))

    def _submit(self, button, but, typed):
        form, data = button.find_parent("form"), {}
        outside = self.page.select(f'[form="{form["id"]}"]') if form.get("id") else []
        for field in [*form.select("input[name], textarea[name]"), *outside]:
            value = field.get_text() if field.name == "textarea" else field.get("value", "")
            is_left = field.get("type") in ("checkbox", "file") and not field.has_attr("checked")
            if not is_left and value.partition(":")[0] not in map(self.key, but):
                data.setdefault(field["name"], []).append(value)
        pressed = {button["name"]: button.get("value", "")} if button.get("name") else {}
        return self.post(form["action"], data | pressed | typed)

    def _within(self, path):
        return path if path.startswith("/") else self.root + path

    def _shown(self, response):
        self.response, self.status = response, response.status_code
        is_page = response.mimetype in ("text/html", "text/plain")
        self.page = BeautifulSoup(response.text if is_page else "", "html.parser")
        assert self.status < 500
        return self


@pytest.fixture
def site(lab):
    site = Site(Books(lab.out, None), Links(lab.out), "en")
    yield site
    list(site.books.close())


@pytest.fixture
def me(site, lab):
    return Tab(site, "", lab.key)


@pytest.fixture
def other(site, lab):
    site.links.add("Sample Marker")
    return Tab(site, "Sample Marker", lab.key)
