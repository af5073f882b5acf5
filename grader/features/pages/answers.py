"""The answers of each upload, found and rendered in a pool's process, and kept on disk."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import closing, suppress
from html import escape
from itertools import groupby, islice
from pathlib import Path
from typing import NamedTuple

from msgspec import Raw, Struct, json

from grader.core.course import Assignment
from grader.core.files import write
from grader.core.grading.pool import Pool, ProcessDied
from grader.core.grading.provenance import digest
from grader.core.intake import Contents
from grader.core.language import Language
from grader.features.answers.finding import Answers, Status
from grader.features.answers.handout import Handout
from grader.features.answers.notebook import Part
from grader.features.pages import reports
from grader.features.pages.limits import fatal_if_slow, limited
from grader.marks.gradebook.store import Store

LONGEST_TEXT = 50_000  # characters of an answer that are kept, to be compared

Handouts = Callable[[Assignment, str], Mapping[Language, Handout]]


class Found(Struct, frozen=True):
    status: Status
    digest: str
    text: str


class Shown(NamedTuple):
    """As HTML."""

    answer: str
    aside: str


class Index(Struct):
    answers: dict[str, Found] = {}  # by item and task; empty if the files could not be read in time
    pages: list[reports.Page] = []
    files: list[str] = []  # those that cannot be shown, or not whole
    names: list[str] = []  # of all
    refused: list[str] = []


class AnswerCache:
    def __init__(
        self, cache: Path, assignment: Assignment, version: str, handouts: Handouts
    ) -> None:
        self._cache, self._assignment = cache, assignment
        self._version, self._handouts = version, handouts

    def has(self, upload: str) -> bool:
        return self._path(upload, "index.json").exists()

    def prepare(self, uploads: Iterable[str], pool: Pool) -> None:
        jobs = {upload: pool.submit(self._render, upload) for upload in uploads}
        for upload, job in jobs.items():
            try:
                job.result()
            except ProcessDied:
                if pool.is_open and not self.has(upload):  # or it would be tried at every key
                    write(self._path(upload, "index.json"), json.encode(Index()))

    def index(self, upload: str) -> Index:
        return json.decode(self._path(upload, "index.json").read_bytes(), type=Index)

    def shown(self, upload: str, items: Iterable[str]) -> dict[str, Shown]:
        if not (self.has(upload) and (answers := self.index(upload).answers)):
            return {}
        kept = json.decode(self._path(upload, "html.json").read_bytes(), type=dict[str, Raw])
        wanted = {item: kept[_key(answers[item])] for item in items if item in answers}
        return {item: json.decode(raw, type=Shown) for item, raw in wanted.items()}

    def picture(self, upload: str, number: int, pool: Pool) -> bytes | None:
        if not (path := self._path(upload, f"{number}.jpg")).exists():
            with suppress(Exception):
                pool.submit(self._draw, upload, number).result()
        return path.read_bytes() if path.exists() else None

    def draw_soon(self, upload: str, number: int, pool: Pool) -> None:
        if not self._path(upload, f"{number}.jpg").exists():
            pool.submit(self._draw, upload, number)

    def forget_other_versions(self) -> None:
        for path in self._cache.glob("answers-*"):
            if not path.name.startswith(f"answers-{self._version[:8]}"):
                with suppress(OSError):
                    path.unlink()

    def _path(self, upload: str, kind: str) -> Path:
        return self._cache / f"answers-{self._version[:8]}-{upload}-{kind}"

    def _contents(self, upload: str) -> Contents:
        with closing(Store(self._cache.parent)) as book:
            return book.contents(upload)

    def _render(self, upload: str) -> None:
        from grader.features.pages.notebooks import (
            cells_as_html,
        )  # slow, and not the student's time

        assignment, contents = self._assignment, self._contents(upload)
        handouts = list(self._handouts(assignment, self._version).values())
        names, shown = list(contents.files), {}
        index = Index(files=list(names), names=names, refused=contents.refused)

        def html(parts: list[Part]) -> str:
            sections = []
            for heading, under in groupby(parts, lambda part: part.heading):
                sections += [f'<h3 class="part">{escape(heading)}</h3>'] if heading else []
                for is_folded, run in groupby(under, lambda part: part.is_folded):
                    cells = [part.cell for part in run]
                    body = cells_as_html(cells, answers.main, contents.files)
                    first = escape(" ".join(cells[0]["source"].split("\n")[0].split())[:80])
                    folded = f"<details><summary><code>{first}</code></summary>{body}</details>"
                    sections.append(folded if is_folded else body)
            return "".join(sections).encode(errors="replace").decode()

        with limited(), suppress(Exception):  # the page then offers the files
            answers = Answers(assignment, handouts, contents)
            index.files = answers.reports
            for item in (*(item.id for item in assignment.rubric), *assignment.task_ids):
                answer = answers.to(item)
                found = Found(answer.status, answer.digest, answer.text[:LONGEST_TEXT])
                if _key(found) not in shown:
                    shown[_key(found)] = Shown(html(answer.parts), html(answer.aside))
                index.answers[item] = found
        write(self._path(upload, "html.json"), json.encode(shown))
        write(self._path(upload, "index.json"), json.encode(index))  # a decoder may yet crash
        if index.files:
            with fatal_if_slow():
                _add_pages(index, contents)
            write(self._path(upload, "index.json"), json.encode(index))

    def _draw(self, upload: str, number: int) -> None:
        page, files = self.index(upload).pages[number], self._contents(upload).files
        with fatal_if_slow():
            write(self._path(upload, f"{number}.jpg"), reports.picture(page, files[page.file]))


def _key(found: Found) -> str:
    return digest(found.status, found.digest)


def _add_pages(index: Index, contents: Contents) -> None:
    for name in sorted(index.files, key=lambda name: (not name.lower().endswith(".pdf"), name)):
        room = reports.MOST_PAGES - len(index.pages)
        with suppress(Exception):
            pages = list(islice(reports.pages_of(name, contents.files[name]), room + 1))
            index.pages += pages[:room]
            if 0 < len(pages) <= room:
                index.files.remove(name)
