"""The misprints of the course that hints refer to."""

import re
from functools import lru_cache
from pathlib import Path

from grader.core.course import Assignment
from grader.core.language import LANGUAGES, Language

ENTRY = re.compile(r"(?ms)^## (\S+) +([^\n]*)\n(.*?)(?=^## |\Z)")


def cited(assignment: Assignment, language: Language, hint: str) -> list[tuple[str, str, str]]:
    """The id, the title and the text of each."""
    paths = filter(Path.is_file, map(assignment.errata_file, (language, *LANGUAGES)))
    if not (hint and (path := next(paths, None))):
        return []
    words = set(re.findall(r"\w+(?:\.\w+)+", hint))
    return [entry for entry in _entries(path, path.stat().st_mtime_ns) if entry[0] in words]


@lru_cache(8)
def _entries(path: Path, version: int) -> list[tuple[str, str, str]]:
    return ENTRY.findall(path.read_text("utf-8-sig"))
