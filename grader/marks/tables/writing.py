"""Rows for a spreadsheet, in which text stays text."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from grader.core.feedback.text import cell, plain, points

if TYPE_CHECKING:
    from openpyxl import Workbook

LONGEST_CELL = 32_000  # Excel's limit


class Link(NamedTuple):
    path: str  # relative to the sheet


class Verbatim(str):
    """The instructor's own cell, which a platform must get back as it was."""


Rows = Iterable[Sequence[str | float | Link | None]]


def as_csv(rows: Rows) -> bytes:
    """With a byte-order mark, which is how Excel knows that accents are in UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_as_text, row) for row in rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")


def as_workbook(sheets: Mapping[str, Rows]) -> "Workbook":
    from urllib.parse import quote

    from openpyxl import Workbook  # slow
    from openpyxl.styles import Font

    book = Workbook()
    book.remove(book.worksheets[0])
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.freeze_panes = "B2"
        for y, row in enumerate(rows, start=1):
            for x, value in enumerate(row, start=1):
                target = sheet.cell(y, x)
                if isinstance(value, Link):
                    target.hyperlink, target.style = quote(value.path), "Hyperlink"
                    value = value.path.rpartition("/")[2]
                target.value = plain(value)[:LONGEST_CELL] if isinstance(value, str) else value
                if isinstance(value, str):
                    target.data_type = "s"  # or a leading = would make a formula
                if y == 1:
                    target.font = Font(bold=True)
                size = sheet.column_dimensions[target.column_letter]
                size.width = min(max(size.width, len(str(value or "")) + 2), 60)
    return book


def as_xlsx(book: "Workbook") -> bytes:
    book.save(file := io.BytesIO())
    return file.getvalue()


def _as_text(value: str | float | Link | None) -> str:
    if isinstance(value, Verbatim):
        return value
    if isinstance(value, Link):
        return cell(value.path)
    return "" if value is None else cell(value) if isinstance(value, str) else points(value)
