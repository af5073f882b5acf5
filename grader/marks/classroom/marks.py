"""Final marks. They are computed afresh from the gradebook and the policy, and never stored."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from grader.core.course import Assignment
from grader.core.errors import UsageError
from grader.core.feedback.text import shown_points
from grader.core.language import Messages, about, tr
from grader.marks.classroom import roster
from grader.marks.classroom.by_hand import Given, Handwork, IsSame, on_other_files
from grader.marks.classroom.decisions import revised
from grader.marks.classroom.overrides import by_student
from grader.marks.classroom.people import Person
from grader.marks.classroom.policy import FILE, points_of, read_policy
from grader.marks.classroom.teams import Class, Team
from grader.marks.gradebook.rows import Comment, LevelPoints
from grader.marks.gradebook.store import Store


class Line(NamedTuple):
    """One task or rubric item of one student."""

    points: float | None  # None until it is marked
    most: float
    weight: float
    is_bonus: bool
    reason: str  # of an override
    doubt: str = ""  # for the instructor: why the marks that were given do not count
    level: str = ""  # the text of the one that a marker chose
    comments: tuple[tuple[str, float], ...] = ()  # each with its deduction

    @property
    def is_awaited(self) -> bool:
        is_needed = bool(self.doubt) or not self.is_bonus
        return self.points is None and self.weight > 0 and is_needed


@dataclass(frozen=True)
class Mark:
    person: Person
    team: Team
    lines: dict[str, Line]
    comments: tuple[str, ...]  # on the whole work
    days_late: int
    penalty: float
    total: float | None  # None until it is complete
    reason: str  # of an override of the total
    flags: tuple[str, ...]
    doubts: tuple[str, ...]  # which withhold the total until a person settles them

    @property
    def status(self) -> str:
        return self.team.upload.result.status if self.team.upload else "absent"

    @property
    def all_comments(self) -> tuple[str, ...]:
        """For where there is one place for them all."""
        on_items = (
            about(id, f"{text} (−{shown_points(deduction)})" if deduction else text)
            for id, line in self.lines.items()
            for text, deduction in line.comments
        )
        return (*self.comments, *on_items)

    @property
    def unmarked(self) -> tuple[str, ...]:
        return tuple(id for id, line in self.lines.items() if line.is_awaited and not line.doubt)

    @property
    def lack(self) -> str:
        """Why there is no total."""
        if self.total is not None:
            return ""
        if not self.team.upload:
            return tr("Nothing was handed in.")
        if reason := self.team.upload.result.reason:
            return reason
        unmarked = [tr("Not yet marked: {items:list}.", self.unmarked)] if self.unmarked else []
        return " ".join([*self.doubts, *unmarked])


class Register:
    """The class and its marks. With `auto_only`, the rubric is left out."""

    def __init__(
        self, book: Store, assignment: Assignment, is_same: IsSame, *, auto_only: bool = False
    ) -> None:
        assignment = revised(assignment, book.rows(LevelPoints))
        self.book, self.assignment, self.auto_only = book, assignment, auto_only
        self._points = points_of(assignment)
        self.policy = policy = read_policy(book.folder, assignment)
        self.records, ignored = book.records(), set(map(str, policy.ignored))
        unknown = sorted(ignored - set(self.records))
        self.slips = Messages(tr("there is no upload {id!r}", id) for id in unknown)
        kept = (record for student, record in self.records.items() if student not in ignored)
        self.students = Class(kept, *roster.stored(book))

        self.handwork = Handwork(book, assignment, is_same)
        self._marks: dict[Team, list[Mark]] = {}
        self._extensions: dict[Person, list[datetime]] = defaultdict(list)
        for label, deadline in policy.extensions.items():
            for person in self._people(label):
                self._extensions[person].append(deadline.time)
        self._overrides = by_student([(self._people(str(o.student)), o) for o in policy.overrides])
        self.slips += (clash for theirs in self._overrides.values() for clash in theirs.clashes)
        if policy.deadline and not policy.zone and any(t.tzinfo for t in self.times()):
            self.slips.tell(
                "some times have an offset, and the deadline has none: add a line such as "
                'timezone = "Europe/Paris"'
            )
        self.slips = Messages(about(book.folder / FILE, f"{slip}.") for slip in self.slips)

    @cached_property
    def marks(self) -> list[Mark]:
        for team in (team for team in self.students.teams if team not in self._marks):
            self._marks[team] = [self._mark(team, person) for person in team.members]
        return sorted(chain(*self._marks.values()), key=lambda mark: mark.person.id)

    def follow(self) -> None:
        """Take in the decisions that have been saved since."""
        for team in self.handwork.follow():
            self._marks.pop(team, None)
        vars(self).pop("marks", None)

    def refuse_slips(self) -> None:
        """An extension that reaches nobody must not become somebody's penalty."""
        if self.slips:
            raise UsageError(self.slips[0])

    def times(self) -> list[datetime]:
        """Those that are compared with the deadline."""
        people = [person for team in self.students.teams for person in team.members]
        return [t for p in people for t in (p.submitted, p.due, *self._extensions[p]) if t]

    def reached_by(self, label: str | int) -> list[Person]:
        """Those whom a line of the policy names."""
        with suppress(LookupError):
            return self.students.people(str(label))
        return []

    def _people(self, label: str) -> list[Person]:
        try:
            return self.students.people(label)
        except LookupError as error:
            self.slips.append(str(error))
            return []

    def _mark(self, team: Team, person: Person) -> Mark:
        items = self.assignment.task_ids if self.auto_only else self._points
        by_hand = {item: self.handwork.given(team, item) for item in items}
        lines, days = self._lines(team, person, by_hand), self._days_late(team)
        comments, withheld = self.handwork.comments(team)
        override = self._overrides[person].settled.get(None)
        penalty = self.policy.penalty(days or 0)
        held = (line.doubt for line in lines.values() if line.is_awaited and line.doubt)
        doubts = () if override else tuple(dict.fromkeys(held))
        total = override.points if override else self._total(lines, penalty)
        if self._overrides[person].clashes:
            total, doubts = None, (*doubts, tr("Two overrides in {file} disagree.", FILE))
        flags = self._flags(team, person, is_undated=days is None)
        return Mark(
            person,
            team,
            lines,
            comments=comments,
            days_late=days or 0,
            penalty=0 if override else penalty,
            total=total,
            reason=override.reason if override else "",
            flags=(*flags, *doubts, *withheld, *_raised(by_hand, lines)),
            doubts=doubts,
        )

    def _lines(self, team: Team, person: Person, by_hand: dict[str, Given]) -> dict[str, Line]:
        earned, task_ids = dict[str, float](), self.assignment.task_ids
        for task in team.upload.result.tasks if team.upload else ():
            if task.id in task_ids and task.status != "manual":  # its points may have changed
                share = task.score / task.max_score if task.max_score else task.status == "passed"
                earned[task.id] = share * self.assignment.task(task.id).points
        rubric, lines = {item.id: item for item in self.assignment.rubric}, {}
        outdated = [e for item in rubric if item in by_hand for e in by_hand[item].outdated]
        for item, given in by_hand.items():
            most, reason, doubt = self._points[item], "", ""
            if item in rubric:
                points = given.points
                doubt = on_other_files(outdated) if given.outdated else given.doubt
            elif given.points is not None and given.points > earned.get(item, -1) + 1e-6:
                points, reason = given.points, tr("your code was read by a marker.")
            else:  # a marker can raise a task's score, and never lower it
                points = earned.get(item)
            if ruled := self._overrides[person].settled.get(item):
                points, reason = ruled.points, ruled.reason
            is_bonus, said = item in rubric and rubric[item].bonus, _said(given.comments)
            weight = self.policy.weight(item, most)
            lines[item] = Line(points, most, weight, is_bonus, reason, doubt, given.level, said)
        return lines

    def _total(self, lines: dict[str, Line], penalty: float) -> float | None:
        earned, possible = weighed(lines)
        if not possible or any(line.is_awaited for line in lines.values()):
            return None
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
        dues, clock = [self.policy.deadline.time, *granted], self.policy.on_the_clock
        if not self.policy.zone and any(time.tzinfo for time in (*times, *dues)):
            return None
        return self.policy.days_late(min(map(clock, times)), max(map(clock, dues)))

    def _flags(self, team: Team, person: Person, *, is_undated: bool) -> Iterator[str]:
        yield from team.flags
        yield from self._overrides[person].flags
        if not team.upload:
            if person.submitted and not person.is_draft:
                yield tr("The platform has a submission, which is not in the gradebook.")
            return
        yield from team.upload.result.flags
        if person.is_draft:
            yield tr("Moodle holds this as a draft.")
        if is_undated:
            yield tr("No time of submission is known, so no late penalty applies.")


def _said(comments: tuple[Comment, ...]) -> tuple[tuple[str, float], ...]:
    return tuple((comment.text, comment.deduction) for comment in comments)


def _raised(by_hand: dict[str, Given], lines: dict[str, Line]) -> Iterator[str]:
    for item, given in by_hand.items():
        if given.flag:
            yield tr("A marker flagged {item}: {note}", item, given.flag)
        line = lines[item]
        if not line.doubt and any((e.points or 0) > (line.points or 0) for e in given.outdated):
            yield tr("The credit for {task} was given to earlier code, and does not count.", item)


def weighed(lines: dict[str, Line]) -> tuple[float, float]:
    """The points earned, and those possible."""
    earned = sum(line.weight * line.points / line.most for line in lines.values() if line.points)
    return earned, sum(line.weight for line in lines.values() if not line.is_bonus)


def rounded(mark: float, most: float) -> float:
    """To a hundredth, halves up. Nearly right is never full marks."""
    nearest = round(mark + 1e-9, 2)
    return most if mark >= most - 1e-9 else min(nearest, round(most - 0.01, 2))
