"""What an import names: one of the student's files, or a library."""

import posixpath
import sys
from collections.abc import Collection, Iterable, Iterator

from grader.core.course import LIBRARIES
from grader.core.loading.module import Statement

LIBRARY_NAMES = {*sys.stdlib_module_names, *LIBRARIES}


def imported_by(
    statements: Iterable[Statement], importer: str, paths: Collection[str]
) -> tuple[dict[str, str], set[str]]:
    """The student's files by their dotted names, and the packages beyond Python's own."""
    dotted_names = sorted({name for statement in statements for name in statement.names.imports})
    own = dict(found for name in dotted_names for found in _own_modules(name, importer, paths))
    return own, set(map(_package, dotted_names)) - {"", *own, *sys.stdlib_module_names}


def _own_modules(dotted: str, importer: str, paths: Collection[str]) -> Iterator[tuple[str, str]]:
    """The name and file of each of the student's modules that importing `dotted` runs."""
    folder = posixpath.dirname(importer)
    name = dotted.lstrip(".")
    dots, parts = dotted.removesuffix(name), name.split(".")
    for depth in range(1, len(parts) + 1):
        tail = "/".join(parts[:depth])
        endings = (f"/{tail}.py", f"/{tail}/__init__.py", f"/{tail}.ipynb")
        found = [p for e in endings for p in paths if f"/{p}".endswith(e)]
        if not dots and parts[0] in LIBRARY_NAMES:  # hidden only by a script beside this one
            found = [p for p in found if p == posixpath.join(folder, f"{tail}.py")]
        if found := [path for path in found if path != importer]:
            yield dots + ".".join(parts[:depth]), max(found, key=lambda p: _nearness(p, folder))


def _package(dotted: str) -> str:
    """SciPy's parts are imported one by one."""
    return ".".join(dotted.split(".")[: 2 if dotted.startswith("scipy.") else 1])


def _nearness(path: str, folder: str) -> tuple[int, int]:
    shared = posixpath.commonpath([posixpath.dirname(path), folder])
    return len(shared), -path.count("/")
