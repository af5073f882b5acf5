"""Markers' sheets, merged into the gradebook: all of them, or nothing."""

import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from functools import partial
from pathlib import Path

from grader.classroom.teams import Class, Team
from grader.course import Assignment, RubricItem
from grader.errors import UsageError
from grader.gradebook.store import ByHand
from grader.tables.reading import Row, Table, read_table
from grader.tables.values import fold, number

STUDENT = ("student", "étudiant", "id")
COMMENT = ("comment", "comments", "commentaire", "commentaires")
GIVEN = ("student", "name", "automatic", "report", "page", "own code", "files")  # to be read
OUT_OF = re.compile(r"\(.*|/.*", re.DOTALL)
MOST_FAULTS = 20


class Import:
    def __init__(self, assignment: Assignment, students: Class, known: Sequence[ByHand]) -> None:
        self.entries, self.remarks, self.count = list(known), list[str](), 0
        self._rubric, self._students = assignment.rubric, students
        self._faults: list[str] = []

    def merge(self, paths: Sequence[Path], *, replace: bool) -> None:
        """A sheet may correct itself. To correct another takes `replace`."""
        fresh: set[ByHand] = set()
        for team, new in (found for path in paths for found in self._read(path)):
            uploads = {upload.result.student for upload in team.uploads}
            for old in [e for e in self.entries if e.item == new.item and e.student in uploads]:
                may_go = old not in fresh and (replace or old.sheet == new.sheet)
                differs = old.points != new.points
                if differs and not may_go:
                    self._faults.append(
                        f"{team.label} has {old.points:g} for {new.item} in {old.cell}, and "
                        f"{new.points:g} in {new.cell}"
                        + ("." if old in fresh else ": --replace takes the second.")
                    )
                elif differs:
                    self.remarks.append(
                        f"{team.label}, {new.item}: {old.points:g} → {new.points:g}"
                    )
                if may_go or old.sheet == new.sheet:
                    self.entries.remove(old)
                if old in fresh and old.sheet == new.sheet and old.comment != new.comment:
                    new = new._replace(comment=f"{old.comment}\n{new.comment}")
            self.entries.append(new)
            fresh.add(new)
        self.count = len(fresh)
        if self._faults:
            more = len(self._faults) - MOST_FAULTS
            lines = [*self._faults[:MOST_FAULTS], *[f"There are {more} more."] * (more > 0)]
            raise UsageError("\n".join(lines) + " Nothing was imported.")

    def _read(self, path: Path) -> Iterator[tuple[Team, ByHand]]:
        wanted = {fold(title) for title in (*COMMENT, *(item.id for item in self._rubric))}
        table = read_table(
            path,
            lambda titles: set(map(fold, STUDENT)).intersection(titles) and len(titles) > 1,
            "a column student, and one for each rubric item",
        )
        who, columns = table.column(*STUDENT) or 0, dict(self._columns(table))
        if not columns:
            raise UsageError(f"{path} has none of the columns {', '.join(sorted(wanted))}.")
        for row in table.rows:
            filled = [column for column in columns if row[column]]
            try:
                team = self._team(table, row, who) if filled else None
            except (LookupError, ValueError) as error:
                self._faults.append(f"{row.place(who)}: {error}.")
                continue
            if team and team.upload:
                student, upload = team.upload.result.student, team.upload.provenance.upload
                entry = ByHand(student, "", str(path.resolve().with_suffix("")), "", upload)
                yield from ((team, e) for e in self._entries(entry, row, filled, columns))

    def _entries(
        self, entry: ByHand, row: Row, filled: Iterable[int], columns: dict[int, RubricItem | None]
    ) -> Iterator[ByHand]:
        for column in filled:
            entry = entry._replace(cell=row.place(column))
            try:
                if item := columns[column]:
                    yield entry._replace(
                        item=item.id, points=row.parsed(column, partial(_mark, item))
                    )
                else:
                    yield entry._replace(comment=row[column].replace("\r\n", "\n"))
            except UsageError as error:
                self._faults.append(str(error))

    def _team(self, table: Table, row: Row, who: int) -> Team:
        team, name = self._students.team(row[who]), row[table.column("name", "nom")]
        if not team.upload:
            raise ValueError(f"{team.label} handed in nothing: give the mark in policy.toml")
        try:
            named = self._students.people(name)
        except LookupError:
            return team
        if named[0] not in team.members:  # one column was sorted without the others, say
            raise ValueError(f"{row[who]!r} is {team.label}, and the row names {name!r}")
        return team

    def _columns(self, table: Table) -> Iterator[tuple[int, RubricItem | None]]:
        """Those of the rubric's items, and of comments."""
        items = {fold(item.id): item for item in self._rubric}
        titles = [fold(OUT_OF.sub("", title)) for title in table.header.cells]
        given = set(map(fold, (*STUDENT, *GIVEN, "nom")))
        for column, title in enumerate(titles):
            if table.header[column] in GIVEN and titles.count(title) > 1:
                continue  # the link `report`, beside the item `report (/4)`
            if title in items or title in map(fold, COMMENT):
                yield column, items.get(title)
            elif title not in given and any(row[column] for row in table.rows):
                said = f"{table.header.place(column)}: {table.header[column]!r} is no rubric item"
                if near := get_close_matches(title, items.keys() - set(titles), n=1):
                    self._faults.append(f"{said}; is it {items[near[0]].id}?")
                else:
                    self.remarks.append(f"{said}, and was not read.")


def _mark(item: RubricItem, text: str) -> float:
    given, slash, out_of = text.partition("/")
    if slash and number(out_of) != item.points:
        raise ValueError(f"{item.id} is marked out of {item.points:g}, and this is {text!r}")
    least = min(0, *(level.points for level in item.levels))
    if not least <= (points := number(given)) <= item.points:
        raise ValueError(
            f"{text} is not between {least:g} and {item.points:g}, as {item.id} must be"
        )
    return points
