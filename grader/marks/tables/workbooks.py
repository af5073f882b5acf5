"""An Excel or LibreOffice workbook, as a person sees it.

calamine reads the values. It takes 75% for 0.75, and an error or an uncomputed formula for a blank,
so each format is read again for those.
"""

import io
import re
from collections import defaultdict
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from datetime import date
from itertools import product
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from grader.marks.tables.cells import Dated, Spanning, Uncomputed

WORKBOOKS = ZIP, XLS = b"PK\3\4", b"\xd0\xcf\x11\xe0"  # how xlsx and ods begin, and xls
LITERAL = re.compile(r'"[^"]*"|\\.')  # in a number's format
TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"

Place = tuple[int, int]  # a row and a column, from 0


class Tab(NamedTuple):
    name: str
    is_hidden: bool
    grid: list[list[str]]


@dataclass
class Shown:
    """What a tab shows and its values omit."""

    cells: dict[Place, str] = field(default_factory=dict)
    merged: list[tuple[Place, Place]] = field(default_factory=list)


def tabs(content: bytes) -> Iterator[Tab]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    shown = defaultdict[str, Shown](Shown)
    if content.startswith(XLS):
        _look_at_xls(content, shown)
    elif "content.xml" in (archive := ZipFile(io.BytesIO(content))).namelist():
        _look_at_ods(archive.read("content.xml"), shown)
    else:
        # A program that cannot compute stores 0 for each formula, and asks Excel to do the rest.
        is_pending = b'fullCalcOnLoad="1"' in archive.read("xl/workbook.xml")
        _look_at_xlsx(content, shown, unset=(None, 0) if is_pending else (None,))
    for about in (a for a in book.sheets_metadata if a.typ == SheetTypeEnum.WorkSheet):
        sheet, seen = book.get_sheet_by_name(about.name), shown[about.name]
        seen.merged += sheet.merged_cell_ranges or []
        grid = [[*map(_as_typed, row)] for row in sheet.to_python(skip_empty_area=False)]
        yield Tab(about.name, about.visible != SheetVisibleEnum.Visible, _overlaid(grid, seen))


def _overlaid(grid: list[list[str]], shown: Shown) -> list[list[str]]:
    """A cell that is merged down several rows is in each of them."""
    for (y, x), text in shown.cells.items():
        grid += ([] for _ in range(len(grid), y + 1))
        grid[y] += [""] * (x + 1 - len(grid[y]))
        grid[y][x] = text
    for (top, left), (bottom, right) in shown.merged:
        if top < len(grid) and left < len(grid[top]) and (text := grid[top][left]):
            for row in grid[top : bottom + 1]:
                row[left : left + 1] = [Spanning(text) if right > left else text]
    return grid


def _look_at_xlsx(content: bytes, shown: dict[str, Shown], unset: Container[object]) -> None:
    from openpyxl import load_workbook  # slow

    typed, computed = (
        load_workbook(io.BytesIO(content), read_only=True, data_only=only) for only in (False, True)
    )
    for formulas, values in zip(typed.worksheets, computed.worksheets, strict=True):
        for sheet in (formulas, values):
            sheet.reset_dimensions()  # some programs understate them
        for y, pair in enumerate(zip(formulas.rows, values.rows, strict=True)):
            for x, (formula, cell) in enumerate(zip(*pair, strict=True)):
                if (text := _shown_in_xlsx(formula, cell, unset)) is not None:
                    shown[values.title].cells[y, x] = text


def _shown_in_xlsx(formula: Any, cell: Any, unset: Container[object]) -> str | None:
    if cell.data_type == "e":
        return str(cell.value)
    if formula.data_type == "f" and cell.value in unset and cell.data_type != "str":  # not =""
        return Uncomputed(formula.value)
    if cell.data_type == "n" and cell.value is not None and _is_percentage(cell.number_format):
        return _percentage(cell.value)
    return None


def _look_at_xls(content: bytes, shown: dict[str, Shown]) -> None:
    import xlrd

    book = xlrd.open_workbook(file_contents=content, formatting_info=True, logfile=io.StringIO())
    for sheet in book.sheets():
        for place in product(range(sheet.nrows), range(sheet.ncols)):
            cell = sheet.cell(*place)
            if cell.ctype == xlrd.XL_CELL_ERROR:
                shown[sheet.name].cells[place] = xlrd.error_text_from_code[cell.value]
            elif cell.ctype == xlrd.XL_CELL_NUMBER:
                style = book.format_map[book.xf_list[cell.xf_index].format_key]
                if _is_percentage(style.format_str or ""):
                    shown[sheet.name].cells[place] = _percentage(cell.value)


def _look_at_ods(xml: bytes, shown: dict[str, Shown]) -> None:
    for table in fromstring(xml).iter(f"{TABLE}table"):
        seen = shown[table.get(f"{TABLE}name", "")]
        for ys, row in _repeated(table.iter(f"{TABLE}table-row"), "rows"):
            for xs, cell in _repeated(iter(row), "columns"):
                if (text := _shown_in_ods(cell)) is not None:
                    seen.cells |= dict.fromkeys(product(ys, xs), text)
                height, width = _count(cell, "rows-spanned"), _count(cell, "columns-spanned")
                if height * width > 1:
                    seen.merged.append(((ys[0], xs[0]), (ys[0] + height - 1, xs[0] + width - 1)))


def _shown_in_ods(cell: Element) -> str | None:
    kind = cell.get(f"{CALC}value-type") or cell.get(f"{OFFICE}value-type")
    if kind == "percentage":
        return _percentage(float(cell.attrib[f"{OFFICE}value"]))
    text = "".join(cell.itertext())
    if kind == "error" or (kind == "float" and text.isalpha()):  # TRUE may be stored as 1
        return text
    if (formula := cell.get(f"{TABLE}formula")) and not kind and not len(cell):
        return Uncomputed(formula.removeprefix("of:"))
    return None


def _repeated(elements: Iterator[Element], of: str) -> Iterator[tuple[range, Element]]:
    """The rows, or the columns, that each stands for."""
    start = 0
    for element in elements:
        yield range(start, start := start + _count(element, f"{of}-repeated")), element


def _count(element: Element, of: str) -> int:
    return int(element.get(f"{TABLE}number-{of}", 1))


def _is_percentage(number_format: str) -> bool:
    return "%" in LITERAL.sub("", number_format)


def _percentage(share: float) -> str:
    return f"{100 * share:.15g}%"


def _as_typed(value: object) -> str:
    if isinstance(value, date):
        return Dated(value)
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
