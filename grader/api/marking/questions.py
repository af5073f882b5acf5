"""One question across the class: its answers in the order of marking, a screen at a time."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from functools import cached_property, lru_cache
from statistics import mean
from typing import NamedTuple

from grader.api.marking.book import Book
from grader.core.course import Level, RubricItem, as_id
from grader.core.grading.provenance import digest
from grader.core.language import later
from grader.core.results import TaskResult
from grader.features.answers.grouping import behaviour, by_likeness, grouped
from grader.features.pages.answers import Found
from grader.marks.classroom.by_hand import Given
from grader.marks.classroom.deciding import marker_of
from grader.marks.classroom.marks import Register
from grader.marks.classroom.teams import Team

MOST_VERSIONS = 30  # of one function, on one screen
SHARES = {
    1: later("All the points."),
    0.75: later("Three quarters."),
    0.5: later("Half."),
    0.25: later("A quarter."),
    0: later("The automatic score stands."),
}


class Screen(NamedTuple):
    """Answers that are read together, and that have the same marks so far."""

    teams: list[Team]
    given: Given


class Question:
    """An item of the rubric, or a task, of which the code that failed is read."""

    def __init__(self, book: Book, register: Register, id: str) -> None:
        self.book, self.register, self.id, self.slug = book, register, id, as_id(id)
        self.most = register.handwork.most(id)
        item = next((item for item in register.assignment.rubric if item.id == id), None)
        self.is_code = item is None
        shares = tuple(Level(share * self.most, text) for share, text in SHARES.items())
        self.item = item or RubricItem(id, id, shares)

    @cached_property
    def given(self) -> dict[Team, Given]:
        teams = (team for team in self.register.students.teams if self.is_asked_of(team))
        return {team: self.register.handwork.given(team, self.id) for team in teams}

    @property
    def marked(self) -> int:
        return sum(given.points is not None for given in self.given.values())

    @property
    def left(self) -> int:
        return sum(given.is_left for given in self.given.values())

    @property
    def unprepared(self) -> int:
        return sum(team.version not in self.book.indexes for team in self.given)

    @cached_property
    def screens(self) -> list[Screen]:
        """Of the answers that have been prepared."""
        return [screen for group in self._groups for screen in self._split(group)]

    def group_of(self, team: Team) -> set[Team]:
        return next((set(group) for group in self._groups if team in group), set())

    def found(self, team: Team) -> Found | None:
        index = self.book.indexes.get(team.version)
        return index.answers.get(self.id) if index else None

    def version_of(self, team: Team) -> str:
        """The same for identical answers."""
        return found.digest if (found := self.found(team)) else team.version

    def result(self, team: Team, task: str = "") -> TaskResult | None:
        return next((t for t in team.uploads[0].result.tasks if t.id == (task or self.id)), None)

    def by_marker(self) -> dict[str, tuple[int, float]]:
        """How many marks each has given, and their mean."""
        marks = defaultdict(list)
        for team, given in self.given.items():
            if given.points is not None:
                marks[marker_of(self.register, team, self.id) or ""].append(given.points)
        return {marker: (len(points), mean(points)) for marker, points in marks.items()}

    def is_asked_of(self, team: Team) -> bool:
        if not (team.upload and self.is_code):
            return bool(team.upload)
        if not (result := self.result(team)):
            return bool(team.upload.result.files)  # it could not be graded
        has_failed = result.status in ("partial", "failed", "manual")
        return has_failed or (result.status == "missing" and bool(result.notes))

    @property
    def _groups(self) -> list[list[Team]]:
        """They depend on no mark, so they are kept until more answers are ready."""
        key, ready = (self.register, self.id), len(self.book.indexes)
        if self.book.groups.get(key, (None,))[0] != ready:
            self.book.groups[key] = ready, self._grouped()
        return self.book.groups[key][1]

    def _grouped(self) -> list[list[Team]]:
        ready = sorted((t for t in self.given if t.version in self.book.indexes), key=key_of)
        groups = grouped({team: self._key(team) for team in ready})
        if self.is_code:
            return groups
        ranks = {"untouched": 0, "code": 0, "found": 1, "several": 1}
        ranked: list[list[list[Team]]] = [[], [], []]
        for group in groups:
            ranked[ranks.get(found.status, 2) if (found := self.found(group[0])) else 2].append(
                group
            )
        untouched, written, others = ranked
        texts = tuple(found.text for group in written if (found := self.found(group[0])))
        if self.book.orders.get(self.id, (None,))[0] != texts:
            self.book.orders[self.id] = texts, by_likeness(texts)
        return [*untouched, *(written[n] for n in self.book.orders[self.id][1]), *others]

    def _key(self, team: Team) -> Hashable:
        found, result = self.found(team), self.result(team)
        if (
            self.is_code
            and result
            and result.status != "manual"
            and found
            and found.status == "found"
        ):
            return behaviour(result)
        return (
            found and found.status,
            self.version_of(team),
            team if team.versions - {team.version} else None,
        )

    def _split(self, group: list[Team]) -> Iterator[Screen]:
        """An answer that has changed is alone, beside its difference."""
        if not group[1:]:
            yield Screen(group, self.given[group[0]])
            return
        alike: dict[Hashable, list[Team]] = defaultdict(list)
        for team in group:
            alike[self.given[team]].append(team)
        for teams in alike.values():
            versions = grouped({team: self.version_of(team) for team in teams})
            for start in range(0, len(versions), MOST_VERSIONS):
                shown = [team for same in versions[start : start + MOST_VERSIONS] for team in same]
                yield Screen(shown, self.given[shown[0]])


def questions_of(book: Book, register: Register) -> list[Question]:
    assignment = register.assignment
    ids = [*(item.id for item in assignment.rubric), *(t.id for t in assignment.tasks if t.points)]
    return [Question(book, register, id) for id in ids if book.has_answers]


@lru_cache(100_000)
def _key_of(student: str) -> str:
    return digest(student)[:8]


def key_of(team: Team) -> str:
    """It names an upload in an address, and on a page that hides who made it."""
    return _key_of(min(upload.result.student for upload in team.uploads))
