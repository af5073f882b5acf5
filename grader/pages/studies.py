"""What is slow to make from an upload: its rendering and its fingerprints. Both are cached."""

import math
import signal
from collections.abc import Callable, Collection, Iterable, Iterator
from concurrent.futures import Future, as_completed, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path

from msgspec import json

from grader.classroom.marks import Register
from grader.course import Assignment
from grader.gradebook.provenance import course_digest, digest, grader_digest
from grader.gradebook.store import Gradebook
from grader.gradebook.updating import Outcome
from grader.grading.processes import Pool
from grader.language import LANGUAGES, speak
from grader.loading.cells import is_code
from grader.pages.files import write
from grader.pages.similarity import Fingerprints

SECONDS = 20  # of CPU for one upload: a student's text can make a parser crawl
MOST_DOCUMENTS = 20
CACHE = ".cache"

Track = Callable[[Iterable[Future[None]], str, int], Iterable[Future[None]]]


class Studies:
    def __init__(self, folder: Path, assignment: Assignment) -> None:
        self._folder, self._assignment = folder, assignment
        self.version = digest(grader_digest(), course_digest(assignment))
        self.cache = folder / CACHE

    def prepare(self, uploads: Collection[str], jobs: int, track: Track) -> None:
        wanted = {self._path(upload, kind) for upload in uploads for kind in ("html", "prints")}
        for stale in set(self.cache.glob("upload-*")) - wanted:
            stale.unlink()
        if missing := [upload for upload in uploads if not self._path(upload, "prints").exists()]:
            with Pool(jobs) as pool:
                futures = [pool.submit(self._study, upload) for upload in missing]
                for future in track(as_completed(futures), "Making the pages", len(futures)):
                    with suppress(BrokenProcessPool):  # those pages go without their notebook
                        future.result()

    def alongside(self, outcomes: Iterable[Outcome], jobs: int) -> Iterator[Outcome]:
        """Study each new upload while the others are graded, which is most of the work."""
        futures = []
        with Pool(math.ceil(jobs / 3)) as pool:
            for outcome in outcomes:
                if not outcome.is_kept and not self.has(upload := outcome.after.provenance.upload):
                    futures.append(pool.submit(self._study, upload))
                yield outcome
            wait(futures)

    def has(self, upload: str) -> bool:
        return self._path(upload, "prints").exists()

    def documents(self, upload: str) -> dict[str, str | None]:
        """Each notebook and script as HTML, or None where it could not be rendered."""
        if not self.has(upload):
            return {}
        return json.decode(self._path(upload, "html").read_bytes(), type=dict[str, str | None])

    def fingerprints(self, upload: str) -> Fingerprints:
        if not self.has(upload):
            return Fingerprints("", [], [])
        return json.decode(self._path(upload, "prints").read_bytes(), type=Fingerprints)

    def _path(self, upload: str, kind: str) -> Path:
        return self.cache / f"upload-{digest(upload, self.version)}-{kind}.json"

    def _study(self, upload: str) -> None:
        from grader.pages.fingerprints import fingerprints
        from grader.pages.notebooks import as_html

        with closing(Gradebook(self._folder)) as book:
            files = book.contents(upload).files
        tasks, template = self._assignment.task_ids, _template(self._assignment)
        code = {name: content for name, content in files.items() if is_code(name, content, tasks)}
        names = sorted(code, key=lambda name: not name.lower().endswith(".ipynb"))[:MOST_DOCUMENTS]
        documents: dict[str, str | None] = dict.fromkeys(names)
        prints = Fingerprints("", [], [])
        with _limited():
            prints = fingerprints(code, template)
        with _limited():
            for name in names:
                with suppress(Exception):  # the page says so, and the file is kept
                    documents[name] = as_html(name, files).encode(errors="replace").decode()
        prints.code = prints.code.encode(errors="replace").decode()
        write(self._path(upload, "html"), json.encode(documents))
        write(self._path(upload, "prints"), json.encode(prints))


def prepared(register: Register, jobs: int, track: Track) -> Studies:
    studies = Studies(register.book.folder, register.assignment)
    uploads = {team.upload.provenance.upload for team in register.students.teams if team.upload}
    studies.prepare(sorted(uploads), jobs, track)
    return studies


class TooSlow(BaseException):
    """Not an Exception, so that no library swallows it."""


@contextmanager
def _limited() -> Iterator[None]:
    def stop(*_: object) -> None:
        raise TooSlow

    if not hasattr(signal, "setitimer"):  # Windows
        yield
        return
    signal.signal(signal.SIGPROF, stop)
    signal.setitimer(signal.ITIMER_PROF, SECONDS)
    try:
        with suppress(TooSlow):
            yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


@cache
def _template(assignment: Assignment) -> tuple[str, ...]:
    """The code that students are given, in each language."""
    from grader.authoring.templates import notebook, script
    from grader.pages.fingerprints import cells_of

    given = {}
    for language in (lang for lang in LANGUAGES if assignment.statement_file(lang).is_file()):
        speak(language, assignment.folder)
        given[f"{language}.py"] = script(assignment).encode()
        given[f"{language}.ipynb"] = notebook(assignment, language).encode()
    return cells_of(given)
