"""An assignment by its id in a course, or by the path of its one file."""

import re
from pathlib import Path

from msgspec.structs import replace

from grader.core.course import Assignment, Course
from grader.core.errors import UsageError

SUFFIXES = (".ipynb", ".py")


def open_assignment(root: Path | None, name: str) -> Assignment:
    if Path(name).suffix.lower() in SUFFIXES:
        return _of_file(Path(name))
    course = Course(root)
    return _of_file(course.notebooks[name]) if name in course.notebooks else course.assignment(name)


def id_of(name: str) -> str:
    """`labs/TP 1.ipynb` is `tp_1`."""
    if Path(name).suffix.lower() not in SUFFIXES:
        return name
    word = re.sub(r"\W+", "_", Path(name).stem.lower()).strip("_")
    return word if word.isidentifier() and word not in ("data", "challenge") else f"lab_{word}"


def _of_file(path: Path) -> Assignment:
    from grader.core.one_file.folder import course_for  # its libraries are slow, and no kit's

    if not path.is_file():
        raise UsageError("There is no file {file}.", path)
    source, name = path.resolve(), id_of(path.name)
    return replace(Course(course_for(source, name)).assignment(name), source=source)
