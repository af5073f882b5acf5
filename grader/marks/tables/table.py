"""Rows of text, whose cells know their place."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import TypeVar

from grader.core.errors import UsageError
from grader.core.language import about, tr
from grader.marks.tables.cells import ERROR, Uncomputed
from grader.marks.tables.values import fold

SEPARATORS = ",;\t|"
ADDRESS = re.compile(r"(.*?)(?:, tab (['\"])(.*)\2)?(?:, cell ([A-Z]+\d+))?\Z", re.DOTALL)

T = TypeVar("T")


@dataclass(frozen=True)
class Row:
    source: str  # the address of its file, with the tab where a workbook has several
    number: int  # as a spreadsheet shows it
    cells: list[str]
    spare: int = 0  # how many blank cells it had beyond the header's

    def __getitem__(self, column: int | None) -> str:
        """A cell with no value to give is refused here, so one that nobody reads does no harm."""
        if column is None:
            return ""
        text = self.cells[column]
        if isinstance(text, Uncomputed):
            raise UsageError(
                "{place}: this formula was saved without its value: open the file in a "
                "spreadsheet, and save it again.",
                self.place(column),
            )
        if ERROR.fullmatch(text := text.strip()):
            raise UsageError(
                "{place} holds the error {error}: type its value.", self.place(column), text
            )
        return text

    @property
    def file(self) -> str:
        return in_words(self.source)

    def address(self, column: int) -> str:
        """As a gradebook stores it, in any language."""
        return f"{self.source}, cell {_letters(column)}{self.number}"

    def place(self, column: int) -> str:
        return in_words(self.address(column))

    def parsed(self, column: int, parse: Callable[[str], T]) -> T:
        try:
            return parse(self[column])
        except ValueError as error:
            raise UsageError(about(self.place(column), f"{error}.")) from error

    def fitted(self, width: int) -> "Row":
        spare = max(len(self.cells) - width, 0)
        return replace(self, cells=(self.cells + [""] * width)[:width], spare=spare)


@dataclass(frozen=True)
class Table:
    header: Row
    rows: list[Row]  # none is blank, and each is as long as the header
    separator: str = ""  # of a text file

    @property
    def titles(self) -> list[str]:
        return list(map(fold, self.header.cells))

    def column(self, *titles: str) -> int | None:
        """That of the first of these titles that there is, whatever its case and accents."""
        found = self.titles
        return next((found.index(t) for t in map(fold, titles) if t in found), None)

    def refuse_swallowed_rows(self, is_row: Callable[[list[str], int], object]) -> None:
        """A stray quote that a later one closes is valid CSV, and survives in a workbook.

        Only the reader can tell the rows that it took in from the lines of a long text. It is asked
        about each line, as cells, and is told in which column that was found.
        """
        for row in (self.header, *self.rows):
            for column, text in enumerate(row.cells):
                for line in text.splitlines()[1:]:
                    if any(is_row(cells, column) for cells in readings(line)):
                        raise UsageError(
                            "{place} holds {line!r}, which looks like another row: close the "
                            "quote that opens this cell, or reword that line.",
                            row.place(column),
                            line[:40],
                        )


def in_words(address: str) -> str:
    file, _, tab, cell = next(ADDRESS.finditer(address)).groups()
    file = tr("{file}, tab {tab!r}", file, tab) if tab else file
    return tr("{file}, cell {cell}", file, cell) if cell else file


def readings(line: str) -> Iterator[list[str]]:
    """Its cells, by each separator that it holds."""
    for separator in filter(line.__contains__, SEPARATORS):
        yield [cell.strip(' "') for cell in line.split(separator)]


def _letters(column: int) -> str:
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
