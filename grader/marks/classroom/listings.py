"""What a list of students needs as a whole, before its rows can be read one by one."""

from collections import defaultdict
from dataclasses import replace

from grader.core.errors import UsageError
from grader.marks.classroom.people import is_placeholder
from grader.marks.tables.cells import Dated
from grader.marks.tables.reading import Row, Table
from grader.marks.tables.values import fold, is_day_first, moment, spelled_out


def joined(tables: list[Table]) -> Table:
    """A class may have a tab for each of its groups."""
    first = tables[0]
    for table in tables:
        if table.titles != first.titles:
            raise UsageError(
                "{first} and {file} both list students, under different titles: give them the "
                "same columns, or remove one.",
                first.header.file,
                table.header.file,
            )
    return replace(first, rows=[row for table in tables for row in table.rows])


def with_plain_dates(table: Table, column: int | None) -> Table:
    """In which 02/12/2026 has the order that other dates of its column show."""
    if column is None or (day_first := is_day_first([r[column] for r in table.rows])) is None:
        return table
    rows = []
    for row in table.rows:
        _refuse_a_swap(row, column)
        cells = list(row.cells)
        cells[column] = spelled_out(row[column], day_first)
        rows.append(replace(row, cells=cells))
    return replace(table, rows=rows)


def refuse_shared_team_names(table: Table, team: int | None, group: int | None) -> None:
    """Where each group or tab numbers its teams from 1, a number is not one team."""
    if team is None:
        return
    members: dict[str, list[Row]] = defaultdict(list)
    for row in table.rows:
        if not is_placeholder(row[team]):
            members[fold(row[team])].append(row)
    for rows in members.values():
        places = {(row.file, fold(row[group])): row for row in reversed(rows)}
        if len(places) > 1 and len(rows) > 2:  # two partners may come from two groups
            *_, second, first = places.values()
            raise UsageError(
                "{place} and {other} give the team {team!r} to students of different groups: give "
                "each team a name of its own or, if it is one team, list it under one group.",
                first.place(team),
                second.place(team),
                first[team],
            )


def _refuse_a_swap(row: Row, column: int) -> None:
    """Excel, set to the other order, leaves 30/11 as text and turns 02/12 into 12 February."""
    if isinstance(row.cells[column], Dated):
        time = moment(row[column])
        if time.month != time.day <= 12:
            raise UsageError(
                "{place} is a date among dates that are text, so the spreadsheet may have swapped "
                "its day and month: write them all as 2026-11-30 23:59.",
                row.place(column),
            )
