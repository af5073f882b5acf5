"""What is slow to make from an upload: its rendering and its fingerprints. Both are cached."""

import math
from collections.abc import Callable, Generator, Iterable, Mapping
from concurrent.futures import Future, as_completed, wait
from contextlib import closing, suppress
from functools import cache
from pathlib import Path

from msgspec import json

from grader.core.course import ENGINE, Assignment
from grader.core.files import write
from grader.core.grading.pool import Pool, ProcessDied
from grader.core.grading.provenance import course_files, digest, engine_files, files_digest
from grader.core.language import tr
from grader.core.loading.cells import is_code
from grader.core.matlab.reading import is_matlab
from grader.features.pages.answers import AnswerCache, Handouts
from grader.features.pages.limits import limited
from grader.features.pages.similarity import Fingerprints, Similar, compare
from grader.marks.classroom.marks import Mark, Register
from grader.marks.gradebook.store import Record, Store

MOST_DOCUMENTS = 20
MOST_MATLAB_FILES = 100  # each function has its own
CACHE = ".cache"

Templates = Callable[[Assignment], Mapping[str, bytes]]  # the files that students were given
Track = Callable[[Iterable[Future[None]], str, int], Iterable[Future[None]]]


class PageCache:
    def __init__(
        self, folder: Path, assignment: Assignment, templates: Templates, handouts: Handouts
    ) -> None:
        self._folder, self._assignment, self._templates = folder, assignment, templates
        self.cache = folder / CACHE
        self.version = digest(  # of all that a page is made from, but the gradebook
            files_digest(ENGINE, engine_files()),
            files_digest(assignment.root, course_files(assignment)),
        )
        self.answers = AnswerCache(self.cache, assignment, self.version, handouts)

    def prepare(self, register: Register, jobs: int, track: Track) -> "PageCache":
        uploads = {team.upload.provenance.upload for team in register.students.teams if team.upload}
        wanted = {self._path(upload, kind) for upload in uploads for kind in ("html", "prints")}
        for stale in set(self.cache.glob("upload-*")) - wanted:
            with suppress(OSError):
                stale.unlink()
        if missing := [upload for upload in sorted(uploads) if not self.has(upload)]:
            with Pool(jobs) as pool:
                futures = [pool.submit(self.render, upload) for upload in missing]
                for future in track(as_completed(futures), tr("Making the pages"), len(futures)):
                    with suppress(ProcessDied):  # that page goes without its notebook
                        future.result()
        commented = {
            mark.team.version
            for mark in register.marks
            if any(line.comments for line in mark.lines.values())
        }
        if missing := [upload for upload in sorted(commented) if not self.answers.has(upload)]:
            with Pool(jobs) as pool:
                self.answers.prepare(missing, pool)
        return self

    def alongside(self, records: Iterable[Record], jobs: int) -> Generator[Record, None, None]:
        """Render each new upload while the others are graded, which is most of the work."""
        futures = {}
        with Pool(math.ceil(jobs / 3)) as pool:
            for record in records:
                if (upload := record.provenance.upload) not in futures and not self.has(upload):
                    futures[upload] = pool.submit(self.render, upload)
                yield record
            wait(futures.values())

    def similar(self, uploads: list[str]) -> Similar:
        path = self.cache / "similar.json"
        key = digest(self.version, [upload * self.has(upload) for upload in uploads])
        if path.exists() and key.encode() in (kept := path.read_bytes())[:100]:
            return json.decode(kept, type=Similar)
        similar = compare(key, uploads, self.fingerprints)
        write(path, json.encode(similar))
        return similar

    def has(self, upload: str) -> bool:
        return self._path(upload, "prints").exists()

    def documents(self, upload: str) -> dict[str, str | None]:
        """Each notebook and script as HTML, or None where it could not be rendered."""
        if not self.has(upload):
            return {}
        return json.decode(self._path(upload, "html").read_bytes(), type=dict[str, str | None])

    def commented(self, mark: Mark) -> dict[str, str]:
        """The answers that have a comment, as HTML."""
        items = [item for item, line in mark.lines.items() if line.comments]
        if not items:
            return {}
        upload = mark.team.version
        found = self.answers.index(upload).answers if self.answers.has(upload) else {}
        items = [item for item in items if item in found and found[item].status == "found"]
        return {item: shown.answer for item, shown in self.answers.shown(upload, items).items()}

    def fingerprints(self, upload: str) -> Fingerprints:
        if not self.has(upload):
            return Fingerprints("", [], [])
        return json.decode(self._path(upload, "prints").read_bytes(), type=Fingerprints)

    def _path(self, upload: str, kind: str) -> Path:
        return self.cache / f"upload-{digest(upload, self.version)}-{kind}.json"

    def render(self, upload: str) -> None:
        from grader.features.pages.fingerprints import fingerprints
        from grader.features.pages.notebooks import as_html

        with closing(Store(self._folder)) as book:
            files = book.contents(upload).files
        tasks, template = self._assignment.task_ids, _given(self._templates, self._assignment)
        code = {name: content for name, content in files.items() if is_code(name, content, tasks)}
        names = sorted(code, key=lambda name: not name.lower().endswith(".ipynb"))[:MOST_DOCUMENTS]
        names += list(filter(is_matlab, files))[:MOST_MATLAB_FILES]
        documents: dict[str, str | None] = dict.fromkeys(names)
        prints = Fingerprints("", [], [])
        with limited():
            prints = fingerprints(code, template)
        with limited():
            for name in names:
                with suppress(Exception):  # the page says so, and the file is kept
                    documents[name] = as_html(name, files).encode(errors="replace").decode()
        prints.code = prints.code.encode(errors="replace").decode()
        write(self._path(upload, "html"), json.encode(documents))
        write(self._path(upload, "prints"), json.encode(prints))


@cache
def _given(templates: Templates, assignment: Assignment) -> tuple[str, ...]:
    """Once in each rendering process."""
    from grader.features.pages.fingerprints import cells_of

    return cells_of(templates(assignment))
