"""The answer to each item. In doubt, more is shown, and nothing is called untouched."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Literal, NamedTuple
from urllib.parse import unquote

from grader.core.course import Assignment, RubricItem
from grader.core.errors import UnreadableError
from grader.core.grading.provenance import digest
from grader.core.intake import Contents
from grader.core.loading.cells import decoded, is_code
from grader.core.loading.work import Work
from grader.core.matlab.reading import is_matlab, paragraphs
from grader.core.matlab.work import read_work
from grader.features.answers.documents import LARGEST_IMAGE, Cell, as_text, cell, cells_of, token
from grader.features.answers.handout import Handout
from grader.features.answers.notebook import Notebook, Part

MOST_DOCUMENTS = 20
TEXTS = (".m", ".mlx", ".md", ".txt", ".tex", ".r", ".jl")
PICTURE = re.compile(r"""(?i)(?:!\[[^][]*\]\(|src=["'])([^\s()"']+\.(?:png|jpe?g|gif))""")
POINTS_ELSEWHERE = re.compile(
    r"(?i)\b(see (the|my|below|above)|report|appendix|at the end|cf|voir|ci-dessous|ci-dessus"
    r"|plus (bas|haut|loin)|rapport|compte.rendu|annexe|à la fin)\b"
)

# "elsewhere": its rooms are empty, and there is a report or other text. "lost": a room is gone.
# "code": they are empty, and the item is also about some code. "whole": the item has no room.
# "several": two notebooks answer it differently.
Status = Literal["found", "several", "untouched", "code", "elsewhere", "lost", "whole"]


class Answer(NamedTuple):
    status: Status
    parts: list[Part]
    aside: list[Part]  # text that stands in no room, beside an answer that was found
    text: str  # all that a mark on it depends on

    @property
    def digest(self) -> str:
        """The same for two answers of which one need read only the first."""
        return digest(self.text, _lines(self.aside))


class Answers:
    def __init__(
        self, assignment: Assignment, handouts: Sequence[Handout], contents: Contents
    ) -> None:
        self._assignment, self._files, self._refused = assignment, contents.files, contents.refused
        self._documents = dict(self._read())
        notebooks = {
            n: Notebook(handouts, cells) for n, cells in self._documents.items() if handouts
        }
        self.main = max(notebooks, key=lambda name: self._rank(name, notebooks), default="")
        self._notebook = notebooks.pop(self.main, None)
        self._drafts = {
            name: notebook for name, notebook in notebooks.items() if notebook.fit > 0.5
        }
        self._others = [
            name
            for name in self._files
            if name != self.main and posixpath.basename(name) not in assignment.data
        ]
        shown = {*self._documents, *self._pictures()}
        self.reports = [name for name in self._others if name not in shown]

    def to(self, item: str) -> Answer:
        """An item of the rubric, or a task."""
        for each in self._assignment.rubric:
            if each.id == item:
                return self._written(each)
        if code := self._code(item):
            return self._answer("found", code, with_files=False)
        return self._answer("lost", self._whole(folded=False))

    def _written(self, item: RubricItem) -> Answer:
        notebook, code = self._notebook, [part for task in item.tasks for part in self._code(task)]
        if not notebook or not notebook.handout.rooms(item.id):
            return self._answer("found", code) if code else self._answer("whole", self._whole())
        if notebook.has_lost(item.id):
            return self._answer("lost", [*self._whole(), *code])
        own, aside = notebook.answer(item.id), [*notebook.stray(), *self._other_documents()]
        aside += [part for draft in self._drafts.values() for part in draft.stray()]
        if rivals := [p for d in self._drafts.values() for p in _rival(d.answer(item.id), own)]:
            return self._answer("several", [*own, *rivals, *code], aside)
        if own and POINTS_ELSEWHERE.search(" ".join(part.cell["source"] for part in own)):
            return self._answer("found", [*own, *code, *aside])
        if own:
            return self._answer("found", [*own, *code], aside)
        aside += notebook.commented_code(item.id)
        if aside or self._refused or set(self._others) - self._drafts.keys():
            return self._answer("elsewhere", [*aside, *code])
        return self._answer("code" if code else "untouched", code)

    def _rank(self, name: str, notebooks: dict[str, Notebook]) -> tuple[bool, bool, int, float]:
        """Of two that were filled in, the one that was graded."""
        is_ours, graded = notebooks[name].fit > 0.5, Counter[str | None]()
        if self._work and len(notebooks) > 1:
            graded.update(answer.file for answer in self._work.answers.values() if answer.program)
        return is_ours and notebooks[name].is_written_in, is_ours, graded[name], notebooks[name].fit

    def _whole(self, *, folded: bool = True) -> list[Part]:
        notebooks = filter(None, [self._notebook, *self._drafts.values()])
        return [*(p for n in notebooks for p in n.whole(folded=folded)), *self._other_documents()]

    def _other_documents(self) -> Iterator[Part]:
        for name, cells in self._documents.items():
            if name != self.main and name not in self._drafts:
                yield from (Part("", each) for each in cells)

    def _pictures(self) -> Iterator[str]:
        """The files that the notebook's text does show."""
        texts = (c for c in self._documents.get(self.main, ()) if c["cell_type"] == "markdown")
        for path in PICTURE.findall(" ".join(each["source"] for each in texts)):
            name = posixpath.normpath(posixpath.join(posixpath.dirname(self.main), unquote(path)))
            if len(self._files.get(name, b"")) <= LARGEST_IMAGE:
                yield name

    def _code(self, task: str) -> list[Part]:
        if not (self._work and (source := self._work.source(task, with_places=False))):
            return []
        in_matlab = is_matlab(self._work.answers[task].file or "")
        return [Part(task, cell("code", source, in_matlab=in_matlab))]

    @cached_property
    def _work(self) -> Work | None:
        with suppress(UnreadableError):
            return read_work(self._assignment, self._files)
        return None

    def _answer(
        self, status: Status, parts: list[Part], aside: Sequence[Part] = (), with_files: bool = True
    ) -> Answer:
        lines = _lines(parts)
        if with_files:
            files = [name for name in self._others if self._is_a_report(name)]
            lines += sorted(token(_suffix(name) or "file", self._files[name]) for name in files)
            lines += [token("?", name.encode(errors="replace")) for name in self._refused]
        text = "\n".join(lines).encode(errors="replace").decode()
        return Answer(status, parts, list(aside), text)

    def _is_a_report(self, name: str) -> bool:
        """Mending a module leaves the written answers as they were."""
        is_a_module = _suffix(name) == ".py" and name in self._documents
        return not is_a_module and name not in self._drafts

    def _read(self) -> Iterator[tuple[str, list[Cell]]]:
        tasks = self._assignment.task_ids
        names = [n for n, c in self._files.items() if is_code(n, c, tasks) or _suffix(n) in TEXTS]
        names = [name for name in names if posixpath.basename(name) not in self._assignment.data]
        for name in sorted(names, key=lambda name: _suffix(name) != ".ipynb")[:MOST_DOCUMENTS]:
            content = self._files[name]
            with suppress(Exception):  # it is then offered as a file
                if is_code(name, content, tasks):
                    yield name, cells_of(name, content)
                elif _suffix(name) == ".mlx":
                    yield name, [cell("raw", text) for _, text in paragraphs(name, content) if text]
                else:
                    kind = "markdown" if _suffix(name) == ".md" else "raw"
                    yield name, [cell(kind, decoded(content))]


def _rival(parts: list[Part], own: list[Part]) -> list[Part]:
    is_new = _lines(parts) != _lines(own)
    return [part._replace(heading=f"(2) {part.heading}") for part in parts if is_new]


def _lines(parts: Sequence[Part]) -> list[str]:
    return [line for part in parts for line in as_text(part.cell)]


def _suffix(name: str) -> str:
    return posixpath.splitext(name)[1].lower()
