"""A file for Canvas's gradebook import."""

from codecs import BOM_UTF8
from pathlib import Path

from grader.core.errors import UsageError
from grader.core.language import about, later, tr
from grader.features.exports.filling import Export, maximum, scaled
from grader.marks.classroom.marks import Register
from grader.marks.classroom.roster import is_canvas
from grader.marks.tables.reading import Table, read_table
from grader.marks.tables.values import fold
from grader.marks.tables.writing import Rows, Verbatim, as_csv

POINTS = "    Points Possible"
NOT_OURS_TO_FILL = {"EX": later("Excused in Canvas."), "N/A": later("Not assigned in Canvas.")}
UNSEEN = later(
    "The marks are percentages, so they suit any maximum. If Canvas has an assignment titled "
    "exactly {title!r}, they replace its marks, excused ones too; if not, it offers to make one. "
    "To fill another, or to spare the excused, give --worksheet."
)


def read_gradebook(path: Path) -> Table:
    return read_table(path, is_canvas, tr("Canvas's Student, ID and Section"))


def new_column(register: Register, title: str) -> Export:
    """Canvas may fill an assignment that has this title, and it then keeps its own maximum."""
    export, scale = Export(advice=[tr(UNSEEN, title=title)]), register.policy.scale
    rows: list[list[str | float]] = [["Student", "ID", "Section", title], [POINTS, "", "", scale]]
    for mark in (mark for mark in register.marks if mark.person.id.isdecimal()):
        if export.take(mark):  # a blank would erase a mark given in Canvas
            share = f"{round(100 * (mark.total or 0) / scale, 4):.7g}%"
            rows.append([mark.person.name, mark.person.id, "", share])
    if not export.marks:
        raise UsageError("No student has a Canvas id: grade Canvas's zip, or give --worksheet.")
    export.list_the_others(register, tr("No Canvas id is known: give --worksheet."))
    export.content = _as_csv(rows)
    return export


def filled_column(register: Register, table: Table, title: str) -> Export:
    """Who each student is, and this assignment alone, so that no other mark can change."""
    kept, column = (table.column("Section") or 0) + 1, _column(table, title)
    points = next((row for row in table.rows if fold(row[0]) == fold(POINTS)), None)
    if points is None:
        raise UsageError("{file} has no row Points Possible.", table.header.file)
    marks = {mark.person.id: mark for mark in register.marks if mark.person.platform == "canvas"}
    export, most = Export(), maximum(points, column)

    def rows() -> Rows:
        yield [*table.header.cells[:kept], table.header.cells[column]]
        yield [POINTS, *[""] * (kept - 1), most]
        for row in table.rows:
            if mark := marks.get(row[table.column("ID")]):
                grade: str = Verbatim(row[column])
                if why := NOT_OURS_TO_FILL.get(grade.upper()):
                    export.marks[mark.person.id] = None
                    export.left_out.append(about(mark.person, tr(why)))
                elif export.take(mark):
                    grade = scaled(register, mark, most)
                yield [*row.cells[:kept], grade]

    export.content = _as_csv(rows())
    export.list_the_others(register, tr("Not in Canvas's gradebook."))
    return export


def _as_csv(rows: Rows) -> bytes:
    """Canvas would read a byte-order mark as part of the title LastName."""
    return as_csv(rows).removeprefix(BOM_UTF8)


def _column(table: Table, title: str) -> int:
    assignments = {c: t for c, t in enumerate(table.header.cells) if t.rstrip().endswith(")")}
    found = [c for c, t in assignments.items() if f" {fold(title)} " in f" {fold(t)} "]
    if len(found) != 1:
        raise UsageError(
            "{count} columns of {file} are named like {title!r}: give --column one of "
            "{titles:list}.",
            len(found),
            table.header.file,
            title,
            map(repr, assignments.values()),
        )
    return found[0]
