"""Which of a team's marks by hand count. One that is in doubt waits for a person.

The marking pages are one more sheet. A mark belongs to the answer that was read, so it holds for
any upload that gives the same answer.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from grader.core.course import Assignment
from grader.core.language import about, tr
from grader.marks.classroom.decisions import Decisions, Saved, level_of
from grader.marks.classroom.teams import Team
from grader.marks.gradebook.rows import Comment
from grader.marks.gradebook.store import ByHand, Store
from grader.marks.tables.table import in_words

PAGES = "grader serve"  # their name as a sheet

IsSame = Callable[[str, str, str], bool]  # whether, for an item, two uploads give the same answer


class Given(NamedTuple):
    """On one item of the rubric, or on one task."""

    points: float | None = None
    doubt: str = ""
    level: str = ""
    comments: tuple[Comment, ...] = ()
    flag: str = ""
    outdated: tuple[ByHand, ...] = ()  # marks for an earlier answer

    @property
    def is_left(self) -> bool:
        """To be marked, and not flagged."""
        return self.points is None and not self.flag


class Handwork:
    def __init__(self, book: Store, assignment: Assignment, is_same: IsSame) -> None:
        self.decisions, self._assignment, self._is_same = Decisions(book), assignment, is_same
        self._items = {item.id: item for item in assignment.rubric}
        self._sheets = defaultdict[tuple[str, str], list[ByHand]](list)
        self._given = defaultdict[Team, dict[str, Given]](dict)  # a marker's key changes few
        for entry in book.by_hand():
            self._sheets[entry.student, entry.item].append(entry)

    @property
    def has_begun(self) -> bool:
        return bool(self._sheets or self.decisions.log)

    def follow(self) -> list[Team]:
        """Take in the decisions that have been saved since, and tell whom they may concern."""
        known, bank = len(self.decisions.log), self.decisions.comments
        self.decisions.follow()
        students = {saved.action.student for saved in self.decisions.log[known:]}
        is_reworded = any(self.decisions.comments[id] != comment for id, comment in bank.items())
        changed = [
            team
            for team in self._given
            if is_reworded or any(upload.result.student in students for upload in team.uploads)
        ]
        for team in changed:
            del self._given[team]
        return changed

    def given(self, team: Team, item: str) -> Given:
        if item not in (known := self._given[team]):
            known[item] = self._settle(team, item)
        return known[item]

    def _settle(self, team: Team, item: str) -> Given:
        given = _settled(team, self.entries(team, item), item, self.most(item))
        if not (saved := self.current(team, item)):
            return given
        decision = saved.decision
        if given.points is not None and decision.points is None:  # a sheet's mark
            given = given._replace(points=self.decisions.deducted(given.points, decision))
        level = level_of(self._items[item], decision) if item in self._items else None
        return given._replace(
            level=level.text if level else "",
            comments=tuple(self.decisions.comments_of(decision)),
            flag=decision.flag,
        )

    def comments(self, team: Team) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """Those of the sheets, which are about the whole work, and a flag if one is withheld."""
        entries = [self._carried(team, entry) for entry in self.in_sheets(team, "")]
        shown = tuple(dict.fromkeys(e.comment for e in entries if e.upload in team.versions))
        if shown or not entries:
            return shown, ()
        is_told = any(self.given(team, item).outdated for item in self._items) or any(
            e.upload in team.versions for item in self._items for e in self.in_sheets(team, item)
        )
        return (), (tr("A comment is about earlier files, and is not shown."),) * (not is_told)

    def entries(self, team: Team, item: str) -> list[ByHand]:
        """The marks of the sheets and of the pages, each under the upload for which it holds."""
        standing = self.decisions.standing(team, item)
        sheets = (e for e in self.in_sheets(team, item) if not self.is_overruled(team, e))
        pages = (self._as_entry(saved) for saved in standing if saved.decision.points is not None)
        return [self._carried(team, entry) for entry in (*sheets, *pages)]

    def in_sheets(self, team: Team, item: str) -> Iterator[ByHand]:
        for upload in reversed(team.uploads):
            yield from self._sheets.get((upload.result.student, item), ())

    def is_overruled(self, team: Team, entry: ByHand) -> bool:
        standing = self.decisions.standing(team, entry.item)
        return any(identity(entry) in saved.decision.overrules for saved in standing)

    def current(self, team: Team, item: str) -> Saved | None:
        """The decision on the answer that counts."""
        standing = reversed(self.decisions.standing(team, item))
        return next((s for s in standing if self.holds(team, item, s.action.upload)), None)

    def holds(self, team: Team, item: str, upload: str) -> bool:
        return upload == team.version or self._is_same(item, upload, team.version)

    def most(self, id: str) -> float:
        return (self._items.get(id) or self._assignment.task(id)).points

    def _carried(self, team: Team, entry: ByHand) -> ByHand:
        items = [entry.item] if entry.item else self._items
        counted = team.version
        if entry.upload == counted or not items:
            return entry
        holds = all(self.holds(team, item, entry.upload) for item in items)
        return entry._replace(upload=counted) if holds else entry

    def _as_entry(self, saved: Saved) -> ByHand:
        action, decision = saved
        if action.item in self._items:
            points = self.decisions.points(self._items[action.item], decision)
        else:
            points = round((decision.points or 0) * self.most(action.item), 6)
        place = f"{PAGES} ({action.marker or tr('lecturer')})"
        return ByHand(action.student, action.item, PAGES, place, action.upload, points)


def identity(entry: ByHand) -> tuple[str, str, float | None]:
    return entry.sheet, entry.upload, entry.points


def _settled(team: Team, entries: Sequence[ByHand], id: str, most: float) -> Given:
    if not entries:
        return Given()
    versions = team.versions
    marks = {entry.points: entry for entry in entries if entry.upload in versions}
    if None in marks:
        return Given(doubt=about(id, tr("its level has left the rubric, so mark it again.")))
    if len(marks) > 1:
        each = (tr("{mark:g} in {place}", mark, in_words(e.cell)) for mark, e in marks.items())
        doubt = tr(
            "{id} has {both}: mark it in `grader serve`, or import the right mark with --replace.",
            id,
            tr(", and ").join(each),
        )
        return Given(doubt=doubt)
    if not any(entry.upload == team.version for entry in entries):
        return Given(doubt=on_other_files(entries), outdated=tuple(entries))
    ((mark, entry),) = marks.items()
    if (mark or 0) > most:
        doubt = tr(
            "{id} is now out of {most:g}, and has {mark:g} in {place}: import another mark.",
            id,
            most,
            mark,
            in_words(entry.cell),
        )
        return Given(doubt=doubt)
    return Given(mark)


def on_other_files(entries: Sequence[ByHand]) -> str:
    return tr(
        "The marks by hand were given to other files than those that count now ({items:list}, in "
        "{sheets:and}): mark again with `grader serve` or `markers --unmarked`, or keep a sheet's "
        "with `import --confirm`.",
        dict.fromkeys(entry.item for entry in entries),
        dict.fromkeys(Path(entry.sheet).name for entry in entries),
    )
