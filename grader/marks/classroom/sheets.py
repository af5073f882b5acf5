"""What markers wrote in their sheets, and every fault in them."""

import math
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from difflib import get_close_matches
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from grader.core.course import Assignment, Level, RubricItem
from grader.core.errors import BadValue, UsageError
from grader.core.language import Messages, later, tr
from grader.marks.classroom.teams import Class, Team
from grader.marks.gradebook.store import ByHand
from grader.marks.tables.cells import NOT_AVAILABLE, Spanning
from grader.marks.tables.reading import Row, Table, read_tabs
from grader.marks.tables.table import readings
from grader.marks.tables.values import NUMBER, fold, is_summary, number

STUDENT = ("student", "étudiant", "id")
NAME = ("name", "nom")
COMMENT = ("comment", "comments", "commentaire", "commentaires")
# What a marker is given to read, and which upload that was. Either language is always understood.
GIVEN = {
    "en": ("student", "name", "automatic", "report", "page", "own code", "files"),
    "fr": ("étudiant", "nom", "automatique", "rapport", "page", "code personnel", "fichiers"),
}
VERSION = {"en": "files version", "fr": "version des fichiers"}
STAMP = re.compile(r"v([0-9a-f]{24}|)")  # the letter keeps a spreadsheet from seeing a number
DIRECT = "Gradebook.mark"
OUT_OF = re.compile(r"\(.*|/.*", re.DOTALL)
MAXIMUM = re.compile(r"/\s*(\d+(?:[.,]\d+)?)")
DECIMALS = re.compile(r"\d+(\s*/\s*[\d.]+)?")

Columns = dict[int, RubricItem | None]  # None for comments


class Written(NamedTuple):
    team: Team
    entry: ByHand
    is_stamped: bool  # whether the sheet says which files were marked


class Sheets:
    def __init__(self, assignment: Assignment, students: Class) -> None:
        self.faults, self.remarks = Messages(), Messages()
        items = items_of(assignment, students.teams)
        self._items, self._students = {fold(item.id): item for item in items}, students
        self._tasks = assignment.task_ids

    def read(self, path: Path) -> Iterator[Written]:
        wanted = ", ".join([*(item.id for item in self._items.values()), tr("comment")])
        tabs = read_tabs(path, self._is_header, tr("a column student, and any of {wanted}", wanted))
        for table in tabs.hidden:
            if any(row[column] for column in self._columns(table) for row in table.rows):
                self.faults.tell("{file} is hidden: show it, or remove it.", table.header.file)
        for rows in tabs.headless:
            self._pass_over(rows)
        for table in tabs.tables:
            columns = self._columns(table)
            table.refuse_swallowed_rows(partial(self._is_a_row, table))
            self._note_other_columns(table, columns)
            for row in table.rows:
                with self._noting():
                    yield from self._row(path, table, row, columns)

    def given_directly(self, student: str, item: str, points: float, comment: str) -> list[Written]:
        """By a program, which counts as one more sheet, with a comment for each item."""
        try:
            team = self._team("", student)
            if not (found := self._items.get(fold(item))):
                known = ", ".join(item.id for item in self._items.values())
                raise BadValue("{item!r} is not an item of the rubric ({known})", item, known)
            if not self._is_due(team, found):
                raise BadValue("{item!r} was graded automatically for {team}", item, team.label)
            points = _points(found, str(points))
        except ValueError as error:
            raise UsageError("No mark was given: {error}.", error) from error
        record, source = team.uploads[0], f"{DIRECT}: {found.id}"
        entry = ByHand(record.result.student, "", source, DIRECT, record.provenance.upload)
        entries = [entry._replace(item=found.id, points=points)]
        entries += [entry._replace(comment=comment)] if comment else []
        return [Written(team, entry, True) for entry in entries]

    @contextmanager
    def _noting(self) -> Iterator[None]:
        try:
            yield
        except UsageError as error:
            self.faults.append(str(error))

    def _is_due(self, team: Team, item: RubricItem) -> bool:
        return item.id not in self._tasks or item.id in manual_tasks(team)

    def _is_header(self, titles: list[str]) -> bool:
        """A misspelt item will do, so that the fault is said of its own cell."""
        wanted = [*self._items, *COMMENT]
        return bool(set(map(fold, STUDENT)).intersection(titles)) and any(
            title.startswith(tuple(wanted)) or get_close_matches(title.split()[0], wanted)
            for title in titles
            if title
        )

    def _columns(self, table: Table) -> Columns:
        titles = [fold(OUT_OF.sub("", title)) for title in table.header.cells]
        return {
            column: self._items.get(title)
            for column, title in enumerate(titles)
            if (title in self._items or title in COMMENT)
            # Not the link `report`, beside the item `report (/4)`.
            and not (table.header[column] in chain(*GIVEN.values()) and titles.count(title) > 1)
        }

    def _note_other_columns(self, table: Table, columns: Columns) -> None:
        known = set(map(fold, chain(STUDENT, NAME, VERSION.values(), *GIVEN.values())))
        absent = {key: item for key, item in self._items.items() if item not in columns.values()}
        for column, typed in enumerate(table.header.cells):
            if not any(row.cells[column].strip() for row in table.rows):
                continue
            title, place = fold(OUT_OF.sub("", typed)), table.header.place(column)
            if (item := columns.get(column)) and (most := MAXIMUM.search(typed)):
                if not _is_most(item, most[1]):
                    self.faults.tell(
                        "{place}: {item.id} is marked out of {item.points:g}, and this is "
                        "{typed!r}: correct the title, and the marks under it.",
                        place,
                        item,
                        typed,
                    )
            elif column not in columns and title not in known:
                if near := get_close_matches(title, absent, n=1):
                    values = place, typed.strip(), absent[near[0]].id
                    self.faults.tell("{place}: {title!r} is no rubric item; is it {id}?", *values)
                else:
                    self.remarks.tell(
                        "{place}: {title!r} is no rubric item, and was not read.",
                        place,
                        typed.strip(),
                    )
        if not columns:
            items = ", ".join(item.id for item in self._items.values())
            self.faults.tell(
                "{file} has none of the columns {items}, comment.", table.header.file, items
            )

    def _pass_over(self, rows: list[Row]) -> None:
        """A tab with no header is the rubric, or some notes, unless it has marks in it."""
        for row in rows:
            first, *others = filter(None, map(str.strip, row.cells))
            if self._find(first) and any(map(NUMBER.fullmatch, others)):
                self.faults.tell(
                    "{row.file}, row {row.number} looks like marks, and has no header row "
                    "with student and a rubric item: add one, or remove this tab.",
                    row,
                )
                return

    def _is_a_row(self, table: Table, cells: list[str], _: int = 0) -> bool:
        """A line of a comment may begin "12, 13 and 14 are wrong"."""
        who = table.column(*STUDENT) or 0
        if who >= len(cells) or not self._find(cells[who]):
            return False
        columns = self._columns(table)
        marks = [cell for column, cell in enumerate(cells) if columns.get(column)]
        is_prose = any(re.search(r"[^\W\d] +\w", mark) for mark in marks)
        return len(cells) == len(table.header.cells) or not is_prose

    def _row(self, path: Path, table: Table, row: Row, columns: Columns) -> Iterator[Written]:
        who = table.column(*STUDENT) or 0
        labels = [text for column, text in enumerate(row.cells) if column not in columns]
        if any(map(is_summary, [row[who]] if row[who] else labels)) and not self._find(row[who]):
            self.remarks.tell("{row.file}, row {row.number} is a summary, and was not read.", row)
            return
        if not (filled := [column for column in columns if row.cells[column].strip()]):
            is_row = partial(self._is_a_row, table)
            if not self._find(row[0]) and any(map(is_row, readings(row[0]))):
                raise UsageError(
                    "{place} holds a whole row: remove its quotes, and separate its cells as the "
                    "header's are.",
                    row.place(0),
                )
            return
        team = row.parsed(who, partial(self._team, row[table.column(*NAME)]))
        _refuse_a_split_mark(table, row, columns)
        record, version = team.uploads[0], table.column(*VERSION.values())
        is_stamped = bool(row[version])
        upload = row.parsed(version or 0, _version) if is_stamped else record.provenance.upload
        for column in filled:
            sheet, cell = str(path.resolve()), row.address(column)
            entry = ByHand(record.result.student, "", sheet, cell, upload)
            with self._noting():
                if (item := columns[column]) and not self._is_due(team, item):
                    continue  # a copy of its automatic score, or a dash
                if item:
                    entry = entry._replace(item=item.id, points=_mark(item, row, column))
                    yield Written(team, entry, is_stamped)
                elif (comment := row[column].replace("\r\n", "\n")) not in NOT_AVAILABLE:
                    yield Written(team, entry._replace(comment=comment), is_stamped)

    def _find(self, label: str) -> Team | None:
        with suppress(LookupError):
            return self._students.team(label) if label else None
        return None

    def _team(self, name: str, label: str) -> Team:
        if not label:
            raise BadValue("this row has marks and no student")
        try:
            team = self._students.team(label)
        except LookupError as error:
            raise ValueError(error) from error
        if not team.upload:
            raise BadValue("{team} handed in nothing: give the mark in policy.toml", team.label)
        try:
            named = self._students.people(name)
        except LookupError:
            return team
        if named[0] not in team.members:  # one column was sorted without the others, say
            raise BadValue(
                "{label!r} is {team}, and the row names {name!r}", label, team.label, name
            )
        return team


def manual_tasks(team: Team) -> list[str]:
    """Those that could not be graded."""
    tasks = team.upload.result.tasks if team.upload else ()
    return [task.id for task in tasks if task.status == "manual" and task.max_score]


def items_of(assignment: Assignment, teams: Iterable[Team]) -> list[RubricItem]:
    """The columns of marks: the rubric, and each task that waits for a marker."""
    waiting = {task for team in teams for task in manual_tasks(team)}
    right, wrong = later("The code is right."), later("The code is wrong.")
    tasks = (task for task in assignment.tasks if task.id in waiting)
    items = (RubricItem(t.id, t.id, (Level(t.points, right), Level(0, wrong))) for t in tasks)
    return [*assignment.rubric, *items]


def stamp(upload: str) -> str:
    return f"v{upload}"


def _version(text: str) -> str:
    if not (match := STAMP.fullmatch(text)):
        raise BadValue("{text!r} is not what the sheet was sent with: put it back", text[:40])
    return match[1]


def _refuse_a_split_mark(table: Table, row: Row, columns: Columns) -> None:
    """Between commas, 7,5 is two cells, and the 5 lands in the next column."""
    if table.separator != ",":
        return
    cells, titles = [*map(str.strip, row.cells), ""], [*table.titles, ""]
    wordy = {*(column for column, item in columns.items() if not item), table.column(*NAME)}
    marks = [column for column, item in columns.items() if item]
    is_shifted = row.spare or any(
        DECIMALS.fullmatch(cells[column + 1]) and (column + 1 in wordy or not titles[column + 1])
        for column in marks
    )
    for column in marks if is_shifted else ():
        units, decimals = cells[column : column + 2]
        if units.lstrip("-").isdecimal() and DECIMALS.fullmatch(decimals):
            raise UsageError(
                "{place}: {units},{decimals} may be one mark with a decimal comma: write "
                "{units}.{decimals} or, if they are two cells, save the sheet as xlsx.",
                row.place(column),
                units,
                decimals,
            )


def _mark(item: RubricItem, row: Row, column: int) -> float:
    if isinstance(row.cells[column], Spanning):
        raise UsageError(
            "{place} is merged across columns: give each item its mark.", row.place(column)
        )
    return row.parsed(column, partial(_points, item))


def _points(item: RubricItem, text: str) -> float:
    least = min(0, *(level.points for level in item.levels))
    given, slash, out_of = (part.strip() for part in text.partition("/"))
    try:
        points, is_on_scale = number(given), not slash or _is_most(item, out_of)
    except ValueError:
        raise BadValue(
            "{text!r} is not a mark: write a number from {least:g} to {item.points:g}, or leave "
            "the cell blank until {item.id} is marked",
            text[:40],
            least,
            item,
        ) from None
    if not is_on_scale:
        raise BadValue(
            "{item.id} is marked out of {item.points:g}, and this is {text!r}", item, text
        )
    if not least <= points <= item.points:
        raise BadValue(
            "{text} is not between {least:g} and {item.points:g}, as {item.id} must be",
            text,
            least,
            item,
        )
    return points


def _is_most(item: RubricItem, text: str) -> bool:
    return math.isclose(number(text), item.points, abs_tol=5e-4)  # a title shows three decimals
