"""The gradebooks under a folder, and the assignment that each is for."""

import os
from contextlib import suppress
from pathlib import Path

from grader.api.session import Target
from grader.core.course import BUNDLED, Assignment, Course
from grader.core.errors import UsageError
from grader.core.language import Language
from grader.marks.gradebook.store import Store, exists, peek

SOURCE = "source"


def remember_source(book: Store, assignment: Assignment) -> None:
    """From the gradebook too, since the two may move together, or be seen from another system."""
    source, paths = assignment.source or assignment.root, []
    if source != BUNDLED:
        with suppress(ValueError):  # on another drive
            paths.append(Path(os.path.relpath(source, book.folder.resolve())).as_posix())
        paths.append(str(source))
    book.set_fact(SOURCE, paths)


def gradebooks_in(out: Path) -> dict[str, Path]:
    """By the name of their folders. `out` may be one itself."""
    if exists(out):
        return {out.resolve().name: out}
    return {folder.name: folder for folder in sorted(out.glob("[!.]*/")) if exists(folder)}


def target_of(folder: Path, course: Path | None, language: Language | None) -> Target:
    """`course` prevails over what the gradebook remembers, where it has that assignment."""
    name = peek(folder, "assignment", str) or folder.resolve().name
    sources = [folder / path for path in peek(folder, SOURCE, list[str]) or ()]
    if course and name in Course(course).ids:
        return Target(course, name, folder, language, None)
    for source in sources:
        if source.is_file():
            return Target(None, str(source), folder, language, None)
        with suppress(UsageError):
            if name in Course(source).ids:
                return Target(source, name, folder, language, None)
    if sources:  # and a namesake in the course that comes with the grader is not it
        raise UsageError(
            "{folder} was graded with {source}, which is not there: give its course with --course.",
            folder,
            sources[-1].resolve(),
        )
    return Target(None, name, folder, language, None)
