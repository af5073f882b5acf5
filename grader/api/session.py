"""One call of the API: its assignment, its language, its locked gradebook, and what it says."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from grader.api import messages
from grader.api.assembling import page_cache, register_of
from grader.api.records import Progress, Report
from grader.core.course import Assignment
from grader.core.errors import UsageError
from grader.core.feedback.text import plain
from grader.core.language import LANGUAGES, Language, default_language, speaking, tr
from grader.core.opening import open_assignment
from grader.core.sandbox.affinity import CORE_COUNT
from grader.features import challenge
from grader.features.exports import folder
from grader.features.pages.cache import PageCache
from grader.marks.classroom.marks import Register
from grader.marks.gradebook.store import FEEDBACK, MARKS, Store, exists, language_of, open_store

T = TypeVar("T")


@dataclass(frozen=True)
class Target:
    """Which marks a call is about. A challenge belongs to no course."""

    course: Path | None
    name: str
    out: Path
    language: Language | None
    progress: Callable[[Progress], object] | None

    def spoken(self) -> Language:
        return self.language or language_of(self.out) or default_language()

    def assignment(self) -> Assignment:
        """Read afresh, so that a long-lived program follows an edit."""
        if self.language and self.language not in LANGUAGES:
            raise UsageError("The languages are en and fr, not {language!r}.", self.language)
        if self.name == challenge.ID:
            return challenge.as_assignment(self.out)
        with speaking(self.spoken()):
            return open_assignment(self.course, self.name)


@dataclass
class Session:
    target: Target
    assignment: Assignment
    language: Language
    said: list[str] = field(default_factory=list)
    book: Store = field(init=False)

    def say(self, lines: Iterable[str]) -> None:
        for line in map(plain, lines):
            self.said.append(line)
            self._show(Progress(line))

    def tell(self, message: str, *values: object) -> None:
        self.say([tr(message, *values)])

    def track(self, items: Iterable[T], label: str, total: int) -> Iterator[T]:
        self._show(Progress(label, 0, total))
        for done, item in enumerate(items, start=1):
            self._show(Progress(label, done, total))
            yield item

    def report(self) -> Report:
        return Report(tuple(self.said))

    def register(self, *, auto_only: bool = False) -> Register:
        return register_of(self.book, self.assignment, auto_only=auto_only)

    def page_cache(self) -> PageCache:
        return page_cache(self.book.folder, self.assignment)

    def rendered(self, register: Register, jobs: int = CORE_COUNT) -> PageCache:
        return self.page_cache().prepare(register, jobs, self.track)

    def publish(self, jobs: int = CORE_COUNT, *, pages: bool = True) -> Register:
        register, here = self.register(), self.book.folder
        folder.publish(register, self.language, self.page_cache(), pages, jobs, self.track)
        self.say(messages.standing(register))
        if self.book.fact("language", str) not in (None, self.language):
            self.tell("Stored flags and feedback stay in the language of the grading.")
        page = here / FEEDBACK / tr("STUDENT") / ("feedback.html" if pages else "feedback.txt")
        self.tell("Marks:     {path}", here / MARKS)
        if pages:
            self.tell("Class:     {path}", here / folder.OVERVIEW)
        self.tell("Feedback:  {path}", page)
        self.tell("Handed in: {path}", here / folder.FILES / tr("STUDENT"))
        return register

    @contextmanager
    def opened(self, *, create: bool = False) -> Iterator[Store]:
        out, name = self.target.out, self.assignment.id
        if name == challenge.ID and not (create or exists(out)):
            raise challenge.none_in(out)
        waiting = tr("Waiting for another command to finish with {out}...", out)
        with open_store(
            out, name, create, lambda: self._show(Progress(waiting, 0, 0))
        ) as self.book:
            yield self.book

    def _show(self, progress: Progress) -> None:
        if self.target.progress:
            self.target.progress(progress)


@contextmanager
def begin(target: Target) -> Iterator[Session]:
    """With the gradebook still closed."""
    assignment = target.assignment()
    with speaking(language := target.spoken(), assignment.folder):
        yield Session(target, assignment, language)


@contextmanager
def open_session(target: Target, *, create: bool = False) -> Iterator[Session]:
    with begin(target) as session, session.opened(create=create):
        yield session
