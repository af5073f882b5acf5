"""A file for Canvas's gradebook import."""

from pathlib import Path

from grader.classroom.marks import Register
from grader.classroom.roster import is_canvas
from grader.errors import UsageError
from grader.exports.filling import Export, maximum, scaled
from grader.tables.reading import Table, read_table
from grader.tables.values import fold
from grader.tables.writing import Rows, as_csv

POINTS = "    Points Possible"
NOT_OURS_TO_FILL = {"EX": "Excused in Canvas.", "N/A": "Not assigned in Canvas."}


def read_gradebook(path: Path) -> Table:
    return read_table(path, is_canvas, "Canvas's Student, ID and Section")


def new_column(register: Register, title: str) -> Export:
    export, scale = Export(), register.policy.scale
    rows: list[list[str | float]] = [["Student", "ID", "Section", title], [POINTS, "", "", scale]]
    for mark in (mark for mark in register.marks if mark.person.id.isdecimal()):
        grade = scaled(register, mark, scale) if export.take(mark) else ""
        rows.append([mark.person.name, mark.person.id, "", grade])
    if not export.marks:
        raise UsageError("No student has a Canvas id: grade Canvas's zip, or give --worksheet.")
    export.list_the_others(register, "No Canvas id is known: give --worksheet.")
    export.content = as_csv(rows)
    return export


def filled_column(register: Register, table: Table, title: str) -> Export:
    """Who each student is, and this assignment alone, so that no other mark can change."""
    kept, column = (table.column("Section") or 0) + 1, _column(table, title)
    points = next((row for row in table.rows if fold(row[0]) == fold(POINTS)), None)
    if points is None:
        raise UsageError(f"{table.header.file} has no row Points Possible.")
    marks = {mark.person.id: mark for mark in register.marks if mark.person.platform == "canvas"}
    export, most = Export(), maximum(points, column)

    def rows() -> Rows:
        yield [*table.header.cells[:kept], table.header.cells[column]]
        yield [POINTS, *[""] * (kept - 1), most]
        for row in table.rows:
            if mark := marks.get(row[table.column("ID")]):
                grade = row[column]
                if why := NOT_OURS_TO_FILL.get(grade.upper()):
                    export.marks[mark.person.id] = None
                    export.left_out.append(f"{mark.person}: {why}")
                elif export.take(mark):
                    grade = scaled(register, mark, most)
                yield [*row.cells[:kept], grade]

    export.content = as_csv(rows())
    export.list_the_others(register, "Not in Canvas's gradebook.")
    return export


def _column(table: Table, title: str) -> int:
    assignments = {c: t for c, t in enumerate(table.header.cells) if t.rstrip().endswith(")")}
    found = [c for c, t in assignments.items() if f" {fold(title)} " in f" {fold(t)} "]
    if len(found) != 1:
        raise UsageError(
            f"{len(found)} columns of {table.header.file} are named like {title!r}: "
            f"give --column one of {', '.join(map(repr, assignments.values()))}."
        )
    return found[0]
