"""The gradebooks under a folder, and the slow work that is done for them in the background."""

import gc
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from grader.api.locating import gradebooks_in
from grader.api.marking.book import Book
from grader.api.marking.questions import questions_of
from grader.core.errors import UsageError
from grader.core.grading.pool import Pool
from grader.core.language import Language, about, speaking
from grader.core.sandbox.affinity import CORE_COUNT
from grader.marks.classroom.marks import Register

JOBS = min(CORE_COUNT, 4)
BATCH = 12  # uploads, after which the gradebook that someone is waiting for goes first
PAUSE = 120  # seconds with no mark, after which a gradebook is copied


class Books:
    def __init__(self, folder: Path, course: Path | None) -> None:
        self.folder, self._course = folder, course
        self.wanted = ""  # the name of the one that was last looked at
        self._books: dict[str, Book] = {}
        self._lock, self._stop = threading.Lock(), threading.Event()
        self._quick, self._slow = Pool(2), Pool(JOBS)  # a marker never queues behind the class

    def all(self) -> dict[str, Book]:
        with self._lock:
            for name, folder in (found := gradebooks_in(self.folder)).items():
                if name not in self._books:
                    self._books[name] = Book(name, folder, self._course, self._quick)
            return {name: self._books[name] for name in found}

    @contextmanager
    def reading(self, language: Language) -> Iterator[dict[str, Register]]:
        with ExitStack() as held:
            yield {name: held.enter_context(b.reading(language)) for name, b in self.all().items()}

    def keep_ready(self, language: Language) -> None:
        """Until `close`."""
        while not self._stop.is_set():
            if not self.prepare(language):
                self._stop.wait(2)
            for book in self.all().values():
                book.secure(after=PAUSE)

    def prepare(self, language: Language) -> bool:
        """Do a little, and tell whether there was anything to do."""
        for book in sorted(self.all().values(), key=lambda book: book.name != self.wanted):
            with suppress(Exception), speaking(language):  # its page will say what is wrong
                if self._prepare(book, language):
                    return True
        return False

    def close(self) -> Iterator[str]:
        self._stop.set()
        with self._quick, self._slow:
            pass
        for name, book in self._books.items():
            try:
                yield from book.close()
            except UsageError as error:
                yield about(name, error)

    def _prepare(self, book: Book, language: Language) -> bool:
        with book.reading(language) as register, speaking(language, book.assignment.folder):
            if not book.has_answers:
                return False
            uploads = {team.version for team in register.students.teams if team.upload}
            missing = sorted(uploads - book.indexes.keys())
        with suppress(Exception):  # answers can be marked without them
            book.guides(language)
        answers = book.pages.answers
        slow = [upload for upload in missing if not answers.has(upload)]
        answers.prepare(slow[:BATCH], self._slow)
        for upload in filter(answers.has, missing):
            book.index(upload)
        if missing and not slow[BATCH:]:
            import sklearn.feature_extraction.text  # noqa: F401  # slow, so not under the lock

            for number in range(len(book.assignment.rubric)):
                with book.reading(language) as register:
                    _ = questions_of(book, register)[number].screens
            with book.reading(language) as register, speaking(language, book.assignment.folder):
                _ = register.marks
            gc.freeze()  # or a key would now and then wait for Python to look through all this
        return bool(missing)
