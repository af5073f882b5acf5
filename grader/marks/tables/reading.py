"""A CSV, Excel or LibreOffice file, read whole or refused with its row."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from grader.core.errors import UsageError, why
from grader.core.loading.cells import decoded
from grader.marks.tables.table import SEPARATORS, Row, Table
from grader.marks.tables.values import fold
from grader.marks.tables.workbooks import WORKBOOKS, tabs

__all__ = ["WORKBOOKS", "Row", "Table", "parse_table", "read_table", "read_tabs"]

MAX_BYTES = 50_000_000
MOST_TITLE_ROWS = 30

IsHeader = Callable[[list[str]], object]  # given a row's cells, folded


class Tabs(NamedTuple):
    """Of a workbook. A text file is one table."""

    tables: list[Table]
    hidden: list[Table]
    headless: list[list[Row]]


def read_table(path: Path, is_header: IsHeader, wanted: str) -> Table:
    return parse_table(str(path), _content(path), is_header, wanted)


def parse_table(name: str, content: bytes, is_header: IsHeader, wanted: str) -> Table:
    table, *others = _parse(name, content, is_header, wanted).tables
    if others:
        raise UsageError(
            "{file} and {other} both have {wanted}: put the rows that you mean on one tab, and "
            "remove the other.",
            table.header.file,
            others[0].header.file,
            wanted,
        )
    return table


def read_tabs(path: Path, is_header: IsHeader, wanted: str) -> Tabs:
    return _parse(str(path), _content(path), is_header, wanted)


def _content(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise UsageError("Cannot read {path}: {cause}.", path, why(error)) from error


def _parse(name: str, content: bytes, is_header: IsHeader, wanted: str) -> Tabs:
    """`wanted` describes the header, should there be none."""
    if len(content) > MAX_BYTES:
        raise UsageError("{name} is over the limit of {limit} MB.", name, MAX_BYTES // 1_000_000)
    read = _workbook if content.startswith(WORKBOOKS) else _text
    if not (found := read(name, content, is_header)).tables:
        raise UsageError("{file} has no header row with {titles}.", name, wanted)
    return found


def _workbook(name: str, content: bytes, is_header: IsHeader) -> Tabs:
    try:
        every = list(tabs(content))
    except Exception as error:  # each library has its own ways of failing on a damaged file
        raise UsageError(
            "{name} is not a readable spreadsheet ({error}): save it again as xlsx or CSV.",
            name,
            error,
        ) from error
    found = Tabs([], [], [])
    for tab in every:
        label = f"{name}, tab {tab.name!r}" if len(every) > 1 else name
        width = max(map(len, tab.grid), default=0)
        rows = [row.fitted(width) for row in _filled(label, tab.grid)]
        if header := _header(rest := iter(rows), is_header):
            (found.hidden if tab.is_hidden else found.tables).append(_table(header, rest))
        elif not tab.is_hidden:
            found.headless.append(rows)
    return found._replace(tables=[table for table in found.tables if table.rows] or found.tables)


def _text(name: str, content: bytes, is_header: IsHeader) -> Tabs:
    """The header tells the separator."""
    csv.field_size_limit(2 * MAX_BYTES)
    lines = [*io.StringIO(decoded(content), newline=""), "\n"]  # an open quote takes this one in
    starts = []
    for separator in SEPARATORS:
        rows = _filled(name, csv.reader(lines, delimiter=separator, skipinitialspace=True))
        if header := _header(rows, is_header):
            starts.append((header, rows, separator))
    if not starts:
        return Tabs([], [], [])
    header, rows, separator = max(starts, key=lambda start: len(start[0].cells))
    _refuse_open_quotes(name, lines, separator)
    return Tabs([_table(header, (_no_longer(row, header) for row in rows), separator)], [], [])


def _refuse_open_quotes(name: str, lines: list[str], separator: str) -> None:
    """A quote that carries a cell past the end of its line must be closed as CSV closes it."""
    records, start = csv.reader(lines, delimiter=separator, skipinitialspace=True), 0
    for _ in records:
        if len(spanned := lines[start : records.line_num]) > 1:
            try:
                next(csv.reader(spanned, delimiter=separator, skipinitialspace=True, strict=True))
            except csv.Error as error:
                raise UsageError(
                    "{file}, line {line} opens a quote and does not close it: add the closing "
                    "quote, or remove this one.",
                    name,
                    start + 1,
                ) from error
        start = records.line_num


def _filled(name: str, grid: Iterable[list[str]]) -> Iterator[Row]:
    numbered = (Row(name, number, cells) for number, cells in enumerate(grid, start=1))
    return (row for row in numbered if any(map(str.isalnum, "".join(row.cells))))


def _header(rows: Iterator[Row], is_header: IsHeader) -> Row | None:
    """It leaves in `rows` those that follow."""
    top = (row for _, row in zip(range(MOST_TITLE_ROWS), rows, strict=False))
    return next((row for row in top if is_header(list(map(fold, row.cells)))), None)


def _no_longer(row: Row, header: Row) -> Row:
    if "".join(row.cells[len(header.cells) :]).strip():
        raise UsageError(
            "{file}, line {line} has more cells than the header: a decimal comma, or a text "
            "that holds the separator, needs quotes.",
            row.file,
            row.number,
        )
    return row


def _table(header: Row, rows: Iterable[Row], separator: str = "") -> Table:
    fitted = (row.fitted(len(header.cells)) for row in rows)
    return Table(header, [row for row in fitted if row.cells != header.cells], separator)
