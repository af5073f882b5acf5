"""Final marks. They are computed afresh from the gradebook and the policy, and never stored."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from grader.classroom import roster
from grader.classroom.people import Person
from grader.classroom.policy import FILE, Override, points_of, read_policy
from grader.classroom.teams import Class, Team
from grader.course import Assignment
from grader.errors import UsageError
from grader.gradebook.store import ByHand, Gradebook


class Line(NamedTuple):
    """One task or rubric item of one student."""

    points: float | None  # None until it is marked
    most: float
    weight: float
    is_bonus: bool
    reason: str  # of an override

    @property
    def is_awaited(self) -> bool:
        return self.points is None and self.weight > 0 and not self.is_bonus


@dataclass(frozen=True)
class Mark:
    person: Person
    team: Team
    lines: dict[str, Line]
    comments: tuple[str, ...]
    days_late: int
    penalty: float
    total: float | None  # None until it is complete
    reason: str  # of an override of the total
    flags: tuple[str, ...]

    @property
    def status(self) -> str:
        return self.team.upload.result.status if self.team.upload else "absent"

    @property
    def lack(self) -> str:
        """Why there is no total."""
        if self.total is not None:
            return ""
        if not self.team.upload:
            return "Nothing was handed in."
        awaited = ", ".join(item for item, line in self.lines.items() if line.is_awaited)
        return self.team.upload.result.reason or f"Not yet marked: {awaited}."


class Register:
    """The class and its marks. With `auto_only`, the rubric is left out."""

    def __init__(self, book: Gradebook, assignment: Assignment, *, auto_only: bool = False) -> None:
        self.book, self.assignment, self.auto_only = book, assignment, auto_only
        self.policy = policy = read_policy(book.folder, assignment)
        self.records, ignored = book.records(), set(map(str, policy.ignored))
        self.slips = [f"there is no upload {id!r}" for id in sorted(ignored - set(self.records))]
        kept = (record for student, record in self.records.items() if student not in ignored)
        self.students = Class(kept, *roster.stored(book))

        self._by_hand: dict[str, list[ByHand]] = defaultdict(list)
        for entry in book.by_hand():
            self._by_hand[entry.student].append(entry)
        self._extensions: dict[Person, list[datetime]] = defaultdict(list)
        for label, deadline in policy.extensions.items():
            for person in self._people(label):
                self._extensions[person].append(deadline.time)
        self._overrides: dict[Person, dict[str | None, Override]] = defaultdict(dict)
        for override in policy.overrides:
            for person in self._people(str(override.student)):
                self._overrides[person][override.task] = override

        marks = (
            self._mark(team, person) for team in self.students.teams for person in team.members
        )
        self.marks = sorted(marks, key=lambda mark: mark.person.id)
        self.slips = [f"{book.folder / FILE}: {slip}." for slip in self.slips]

    def refuse_slips(self) -> None:
        """An extension that reaches nobody must not become somebody's penalty."""
        if self.slips:
            raise UsageError(self.slips[0])

    def _people(self, label: str) -> list[Person]:
        try:
            return self.students.people(label)
        except LookupError as error:
            self.slips.append(str(error))
            return []

    def _mark(self, team: Team, person: Person) -> Mark:
        # Those of the upload that counts come last, and win.
        by_hand = [e for u in reversed(team.uploads) for e in self._by_hand[u.result.student]]
        lines, days = self._lines(team, person, by_hand), self._days_late(team)
        override, penalty = self._overrides[person].get(None), self.policy.penalty(days or 0)
        return Mark(
            person,
            team,
            lines,
            comments=tuple(dict.fromkeys(e.comment for e in by_hand if e.comment)),
            days_late=days or 0,
            penalty=0 if override else penalty,
            total=override.points if override else self._total(lines, penalty),
            reason=override.reason if override else "",
            flags=tuple(self._flags(team, person, by_hand, is_undated=days is None)),
        )

    def _lines(self, team: Team, person: Person, by_hand: list[ByHand]) -> dict[str, Line]:
        earned = {entry.item: entry.points for entry in by_hand}
        for task in team.upload.result.tasks if team.upload else ():
            if task.id in self.assignment.task_ids:  # whose points may have changed since
                earned[task.id] = task.score / task.max_score * self.assignment.task(task.id).points
        bonuses, lines = [item.id for item in self.assignment.rubric if item.bonus], {}
        for item, most in points_of(self.assignment).items():
            if item in self.assignment.task_ids or not self.auto_only:
                given = self._overrides[person].get(item)
                points, reason = (given.points, given.reason) if given else (earned.get(item), "")
                lines[item] = Line(
                    points, most, self.policy.weight(item, most), item in bonuses, reason
                )
        return lines

    def _total(self, lines: dict[str, Line], penalty: float) -> float | None:
        possible = sum(line.weight for line in lines.values() if not line.is_bonus)
        if not possible or any(line.is_awaited for line in lines.values()):
            return None
        earned = sum(
            line.weight * line.points / line.most for line in lines.values() if line.points
        )
        scale = self.policy.scale
        return rounded(max(scale * min(earned / possible, 1) - penalty, 0), scale)

    def _days_late(self, team: Team) -> int | None:
        """None if it cannot be known. Partners hand in together, so they share an extension."""
        if not (self.policy.deadline and team.upload):
            return 0
        counted = team.upload.provenance.upload
        copies = [u.result.student for u in team.uploads if u.provenance.upload == counted]
        uploaders = [team.uploaders[id] for id in copies if id in team.uploaders] or team.members
        if not (times := [member.submitted for member in uploaders if member.submitted]):
            return None
        granted = [time for m in team.members for time in (m.due, *self._extensions[m]) if time]
        return self.policy.days_late(min(times), max([self.policy.deadline.time, *granted]))

    def _flags(
        self, team: Team, person: Person, by_hand: list[ByHand], *, is_undated: bool
    ) -> Iterator[str]:
        yield from team.flags
        if not team.upload:
            if person.submitted and not person.is_draft:
                yield "The platform has a submission, which is not in the gradebook."
            return
        yield from team.upload.result.flags
        if person.is_draft:
            yield "Moodle holds this as a draft."
        if is_undated:
            yield "No time of submission is known, so no late penalty applies."
        if any(entry.upload != team.upload.provenance.upload for entry in by_hand):
            yield "The marks by hand were given to other files than those that count now."


def rounded(mark: float, most: float) -> float:
    """To a hundredth, halves up. Nearly right is never full marks."""
    nearest = round(mark + 1e-9, 2)
    return most if mark >= most - 1e-9 else min(nearest, round(most - 0.01, 2))
