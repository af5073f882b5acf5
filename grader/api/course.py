"""Where a program starts."""

from collections.abc import Callable
from os import PathLike
from pathlib import Path

from grader.api.gradebook import Gradebook
from grader.api.records import Progress
from grader.api.term import Term
from grader.core import course
from grader.core.language import Language, default_language, speaking


class Course:
    def __init__(self, folder: str | PathLike[str] | None = None) -> None:
        with speaking(default_language()):
            found = course.Course(None if folder is None else Path(folder))
        self._is_chosen = folder is not None
        self.folder, self.assignments = found.root, tuple(found.ids)

    def gradebook(
        self,
        assignment: str,
        out: str | PathLike[str] | None = None,
        *,
        language: Language | None = None,
        progress: Callable[[Progress], object] | None = None,
    ) -> Gradebook:
        """The marks of one assignment, kept in `out`, or else in out/ASSIGNMENT."""
        return Gradebook(self.folder, assignment, out, language=language, progress=progress)

    def term(
        self, out: str | PathLike[str] | None = None, *, language: Language | None = None
    ) -> Term:
        """All the gradebooks under `out`, or else under out/."""
        return Term(self.folder if self._is_chosen else None, out, language=language)


def open_course(folder: str | PathLike[str] | None = None) -> Course:
    """The course in this folder or, by default, the one that comes with the grader."""
    return Course(folder)
