"""Marks and pages know nothing of authoring. Here they are given what they need from it."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

from grader.core.course import Assignment
from grader.core.language import Language
from grader.features.answers.finding import Answers
from grader.features.answers.handout import Handout
from grader.features.pages.cache import PageCache
from grader.marks.classroom.marks import Register
from grader.marks.gradebook.rows import Comparison
from grader.marks.gradebook.store import Store


def register_of(book: Store, assignment: Assignment, *, auto_only: bool = False) -> Register:
    """Two uploads are compared once, so that a later edit of the statement moves no mark."""
    known = {row[:3]: bool(row.is_same) for row in book.rows(Comparison)}

    @lru_cache(2)
    def answers(upload: str) -> Answers:
        return Answers(assignment, list(handouts(assignment).values()), book.contents(upload))

    def is_same(item: str, earlier: str, later: str) -> bool:
        if (item, earlier, later) not in known and earlier and later:
            try:
                first, second = (answers(upload).to(item).text for upload in (earlier, later))
            except Exception:  # a sheet may name any upload, and a file may hold anything
                return known.setdefault((item, earlier, later), False)
            known[item, earlier, later] = first == second
            if not book.is_read_only:
                book.append(Comparison(item, earlier, later, first == second))
        return known.get((item, earlier, later), False)

    return Register(book, assignment, is_same, auto_only=auto_only)


def page_cache(folder: Path, assignment: Assignment) -> PageCache:
    return PageCache(folder, assignment, _templates, handouts)


def handouts(assignment: Assignment, version: str = "") -> Mapping[Language, Handout]:
    from grader.features.authoring import marking

    return marking.handouts(assignment, version)


def _templates(assignment: Assignment) -> dict[str, bytes]:
    """The code that students are given, which is no sign that two of them copied."""
    from grader.features.authoring.templates import templates_of

    return {str(path): text.encode() for path, text in templates_of(assignment).items()}
