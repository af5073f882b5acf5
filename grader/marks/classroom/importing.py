"""Markers' sheets, merged into the gradebook: all of them, or nothing."""

from collections.abc import Iterable
from pathlib import Path

from grader.core.errors import UsageError
from grader.core.language import about, tr
from grader.marks.classroom.by_hand import PAGES
from grader.marks.classroom.deciding import withdraw
from grader.marks.classroom.marks import Register
from grader.marks.classroom.sheets import Sheets, Written
from grader.marks.classroom.teams import Team
from grader.marks.gradebook.store import ByHand
from grader.marks.tables.table import in_words

MOST_FAULTS = 20


class Import:
    """A sheet may correct itself. To correct another, or the marking pages, takes `replace`.

    A mark belongs to the files that were marked. To carry it over to others takes `confirm`.
    """

    def __init__(self, sheets: Sheets, register: Register, *, replace: bool, confirm: bool) -> None:
        self.entries, self.fresh = list(map(_with_suffix, register.book.by_hand())), set[ByHand]()
        self._register, self._displaced = register, dict[ByHand, Team]()
        self._replace, self._confirm = replace, confirm
        self.remarks, self._faults = sheets.remarks, sheets.faults

    def merge(self, marks: Iterable[Written]) -> None:
        for written in marks:
            self._add(written)
        if faults := list(dict.fromkeys(self._faults)):
            more = len(faults) - MOST_FAULTS
            lines = [*faults[:MOST_FAULTS], *[tr("There are {more} more.", more)] * (more > 0)]
            raise UsageError("{faults} Nothing was imported.", "\n".join(lines))

    def store(self) -> None:
        self._register.book.set_by_hand(self.entries)
        withdraw(self._register, [(team, entry.item) for entry, team in self._displaced.items()])

    def _add(self, written: Written) -> None:
        handwork, item = self._register.handwork, written.entry.item
        team, uploads = written.team, {upload.result.student for upload in written.team.uploads}
        olds = [e for e in self.entries if e.item == item and e.student in uploads]
        new = written.entry._replace(upload=self._marked_files(written, olds))
        if handwork.is_overruled(team, new) and not self._replace:
            self.remarks.tell(
                "{place} has since been changed in `grader serve`, and that mark is kept.",
                in_words(new.cell),
            )
            return
        for old in [old for old in olds if handwork.is_overruled(team, old)]:
            olds.remove(old)
            self.entries.remove(old)
        olds += [e for e in handwork.entries(team, item) if e.sheet == PAGES] if item else []
        if item and new.upload not in team.versions and handwork.holds(team, item, new.upload):
            new = new._replace(upload=team.version)
        if new.upload not in team.versions and any(old.upload in team.versions for old in olds):
            self.remarks.tell(
                "{place} is about earlier files, and the later mark is kept.", in_words(new.cell)
            )
            return
        for old in olds:
            is_outdated = old.upload not in team.versions
            is_own, is_fresh = old.sheet == new.sheet, old in self.fresh
            may_go = (is_outdated and old.upload != new.upload) or (
                not is_fresh and (self._replace or is_own)
            )
            if may_go:
                self._remark_on(team, old, new)
            elif old.points != new.points:
                self._faults.append(_conflict(team, old, new, is_fresh=is_fresh))
            elif is_own and old.comment != new.comment:
                new = new._replace(comment=f"{old.comment}\n{new.comment}")
            if old.sheet == PAGES:
                if may_go and (is_outdated or old.points != new.points):
                    self._displaced[old] = team
            elif may_go or is_own:
                self.entries.remove(old)
                self.fresh.discard(old)
        self.entries.append(new)
        self.fresh.add(new)

    def _marked_files(self, written: Written, olds: list[ByHand]) -> str:
        """A cell that is merely imported again has not been marked again."""
        team, new, is_stamped = written
        counted = team.version
        if self._confirm:
            return counted
        cell = new.sheet, new.points, new.comment
        unchanged = (old.upload for old in olds if (old.sheet, old.points, old.comment) == cell)
        earlier = next(unchanged, new.upload)
        return new.upload if is_stamped and earlier != counted else earlier

    def _remark_on(self, team: Team, old: ByHand, new: ByHand) -> None:
        if old.points != new.points:
            change = tr("{old:g} → {new:g}", old.points, new.points)
            self.remarks.append(about(f"{team.label}, {new.item}", change))
        elif old.comment not in new.comment:
            self.remarks.tell(
                "{team}: {place} replaces the comment {comment!r}.",
                team.label,
                in_words(new.cell),
                old.comment,
            )


def _conflict(team: Team, old: ByHand, new: ByHand, *, is_fresh: bool) -> str:
    values = team.label, old.points, new.item, in_words(old.cell), new.points, in_words(new.cell)
    both = tr("{team} has {old:g} for {item} in {first}, and {new:g} in {second}", *values)
    return about(both, tr("correct one.") if is_fresh else tr("--replace takes the second."))


def _with_suffix(entry: ByHand) -> ByHand:
    """Version 0.1.0 kept a sheet's path without it, and the name of each cell with it."""
    file = Path(entry.cell.rpartition(", cell ")[0])
    lacks_it = file.stem == Path(entry.sheet).name
    return entry._replace(sheet=entry.sheet + file.suffix) if lacks_it else entry
