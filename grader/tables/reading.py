"""A CSV, Excel or LibreOffice file, as rows of text whose cells know their place."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from python_calamine import CalamineError, CalamineWorkbook

from grader.errors import UsageError
from grader.language import tr
from grader.loading.cells import decoded
from grader.tables.values import fold

MAX_BYTES = 50_000_000
WORKBOOKS = (b"PK\3\4", b"\xd0\xcf\x11\xe0")  # how xlsx and ods begin, and xls
SEPARATORS = ",;\t|"
MOST_TITLE_ROWS = 30

T = TypeVar("T")
Grid = Iterable[list[str]]
IsHeader = Callable[[list[str]], object]  # given a row's cells, folded


@dataclass(frozen=True)
class Row:
    file: str
    number: int  # as a spreadsheet shows it
    cells: list[str]

    def __getitem__(self, column: int | None) -> str:
        return "" if column is None else self.cells[column].strip()

    def place(self, column: int) -> str:
        return f"{self.file}, cell {_letters(column)}{self.number}"

    def parsed(self, column: int, parse: Callable[[str], T]) -> T:
        try:
            return parse(self[column])
        except ValueError as error:
            raise UsageError(f"{self.place(column)}: {error}.") from error


@dataclass(frozen=True)
class Table:
    header: Row
    rows: list[Row]  # none is blank, and each is as long as the header

    @property
    def titles(self) -> list[str]:
        return list(map(fold, self.header.cells))

    def column(self, *titles: str) -> int | None:
        """That of the first of these titles that there is, whatever its case and accents."""
        found = self.titles
        return next((found.index(t) for t in map(fold, titles) if t in found), None)


def read_table(path: Path, is_header: IsHeader, wanted: str) -> Table:
    try:
        with path.open("rb") as file:
            return parse_table(str(path), file.read(MAX_BYTES + 1), is_header, wanted)
    except OSError as error:
        raise UsageError(f"Cannot read {path}: {error.strerror}.") from error


def parse_table(name: str, content: bytes, is_header: IsHeader, wanted: str) -> Table:
    """The header tells the separator, or the sheet. `wanted` describes it, should there be none."""
    if len(content) > MAX_BYTES:
        raise UsageError(f"{name} is over the limit of {MAX_BYTES // 1_000_000} MB.")
    try:
        found = [start for grid in _grids(content) if (start := _start(name, grid, is_header))]
        if not found:
            raise UsageError(
                tr("{file} has no header row with {titles}.", file=name, titles=wanted)
            )
        header, rows = found[0]
        if not content.startswith(WORKBOOKS):
            header, rows = max(found, key=lambda start: len(start[0].cells))
            return _table(header, [_no_longer(row, header) for row in rows])
        return _table(header, list(rows))
    except (CalamineError, csv.Error) as error:
        raise UsageError(f"{name} is not a readable spreadsheet ({error}).") from error


def _grids(content: bytes) -> Iterator[Grid]:
    if content.startswith(WORKBOOKS):
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        for sheet in map(book.get_sheet_by_name, book.sheet_names):
            yield ([*map(_as_typed, row)] for row in sheet.to_python(skip_empty_area=False))
    else:
        text = decoded(content)
        csv.field_size_limit(MAX_BYTES)
        for separator in SEPARATORS:
            lines = io.StringIO(text, newline="")
            yield csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _start(name: str, grid: Grid, is_header: IsHeader) -> tuple[Row, Iterator[Row]] | None:
    numbered = (Row(name, number, cells) for number, cells in enumerate(grid, start=1))
    rows = (row for row in numbered if any(map(str.isalnum, "".join(row.cells))))
    for _, row in zip(range(MOST_TITLE_ROWS), rows, strict=False):
        if is_header(list(map(fold, row.cells))):
            return row, rows
    return None


def _no_longer(row: Row, header: Row) -> Row:
    if "".join(row.cells[len(header.cells) :]).strip():
        raise UsageError(
            tr(
                "{file}, line {line} has more cells than the header: a decimal comma, or a text "
                "that holds the separator, needs quotes.",
                file=row.file,
                line=row.number,
            )
        )
    return row


def _table(header: Row, rows: Sequence[Row]) -> Table:
    width = len(header.cells)
    padded = (Row(r.file, r.number, (r.cells + [""] * width)[:width]) for r in rows)
    return Table(header, [row for row in padded if row.cells != header.cells])


def _as_typed(value: object) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _letters(column: int) -> str:
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
