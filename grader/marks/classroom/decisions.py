"""What markers decided in the browser. The points follow the level and the comments."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct, json
from msgspec.structs import replace

from grader.core.course import Assignment, Level, RubricItem
from grader.marks.classroom.teams import Team
from grader.marks.gradebook.rows import Action, Comment, LevelPoints
from grader.marks.gradebook.store import Store


class Decision(Struct, frozen=True, omit_defaults=True):
    level: str = ""  # its text; empty where the points were typed
    points: float | None = None  # those of that day; for a task, a share of its points
    scale: tuple[float, ...] = ()  # the points of all the levels, on that day
    comments: tuple[int, ...] = ()
    flag: str = ""  # a note for the lecturer
    overrules: tuple[tuple[str, str, float | None], ...] = ()  # sheet, upload and points


class Saved(NamedTuple):
    action: Action
    decision: Decision


class Decisions:
    def __init__(self, book: Store) -> None:
        self._book, self.log = book, list[Saved]()
        self._history = defaultdict[tuple[str, str], list[Saved]](list)
        self.follow()

    def follow(self) -> None:
        """Read what has been added."""
        for action in self._book.rows(Action, after=self.last_id):
            self.log.append(saved := Saved(action, json.decode(action.decision, type=Decision)))
            self._history[action.student, action.item].append(saved)
        self.comments = {comment.id: comment for comment in self._book.rows(Comment)}

    @property
    def last_id(self) -> int:
        return self.log[-1].action.id or 0 if self.log else 0

    def history(self, student: str, item: str) -> list[Saved]:
        return self._history.get((student, item), [])

    def standing(self, team: Team, item: str) -> list[Saved]:
        """One for each upload, since two students may have been marked before they were a team."""
        histories = (self.history(upload.result.student, item) for upload in reversed(team.uploads))
        return [history[-1] for history in histories if history]

    def bank(self, item: str) -> list[Comment]:
        return [each for each in self.comments.values() if each.item == item and each.text]

    def comments_of(self, decision: Decision) -> list[Comment]:
        return [self.comments[id] for id in decision.comments if self.comments[id].text]

    def points(self, item: RubricItem, decision: Decision) -> float | None:
        """None if it has none, or if the rubric has lost its level."""
        points = decision.points
        if decision.level:
            points = level.points if (level := level_of(item, decision)) else None
        return None if points is None else self.deducted(points, decision)

    def deducted(self, points: float, decision: Decision) -> float:
        deduction = sum(comment.deduction for comment in self.comments_of(decision))
        return round(max(points - deduction, min(points, 0)), 6)


def level_of(item: RubricItem, decision: Decision) -> Level | None:
    """The author may have changed the levels' points or this one's words, but not both."""
    worded = [level for level in item.levels if level.text == decision.level]
    unmoved = item.levels if scale_of(item) == decision.scale else ()
    worth = [level for level in worded or unmoved if level.points == decision.points]
    return next(iter(worth or worded), None) if decision.level else None


def scale_of(item: RubricItem) -> tuple[float, ...]:
    return tuple(level.points for level in item.levels)


def revised(assignment: Assignment, changes: Iterable[LevelPoints]) -> Assignment:
    """With the points that its levels were given in the browser."""
    points: dict[tuple[str, str, float], float] = {}
    texts = {(item.id, level.text) for item in assignment.rubric for level in item.levels}
    for change in changes:  # one whose words have changed since is known by its points
        text = change.text if (change.item, change.text) in texts else ""
        points[change.item, text, change.declared] = change.points

    def of(item: str, level: Level) -> float:
        reworded = points.get((item, "", level.points), level.points)
        return points.get((item, level.text, level.points), reworded)

    def levels(item: RubricItem) -> tuple[Level, ...]:
        return tuple(Level(of(item.id, level), level.text) for level in item.levels)

    return replace(
        assignment, rubric=tuple(replace(i, levels=levels(i)) for i in assignment.rubric)
    )
