"""The term as a table: a row for each student, a column for each assignment, and the total."""

from collections.abc import Iterator
from typing import Literal

from grader.core.language import about, tr
from grader.features.exports.table import Value
from grader.marks.tables.writing import as_csv, as_workbook, as_xlsx
from grader.marks.term.totals import Row, Term

Format = Literal["xlsx", "csv", "moodle"]
FILES: dict[Format, str] = {"xlsx": "term.xlsx", "csv": "term.csv", "moodle": "term-moodle.csv"}
OWN = ("name", "email", "student_number", "total", "remarks")


def content(term: Term, form: Format) -> bytes:
    if form == "moodle":
        return as_csv(_for_moodle(term))
    return as_xlsx(as_workbook({"term": _table(term)})) if form == "xlsx" else as_csv(_table(term))


def is_known_to_moodle(row: Row) -> bool:
    """It stops at a row that names none of its users."""
    return row.is_listed and bool(row.person.email or row.person.number)


def remarks(row: Row) -> Iterator[str]:
    if not row.is_listed:
        yield tr("Not in the class list.")
    for name, entry in row.entries.items():
        is_left_out = entry.value is not None and name not in row.counted
        if said := " ".join([entry.remark, tr("It does not count.") * is_left_out]).strip():
            yield about(name, said)


def _titles(term: Term) -> list[str]:
    return [f"{name} (assignment)" if name in OWN else name for name in term.registers]


def _values(row: Row) -> list[Value]:
    return [*(entry.value for entry in row.entries.values()), row.total]


def _table(term: Term) -> Iterator[list[Value]]:
    yield [*OWN[:3], *_titles(term), *OWN[3:]]
    for row in term.rows:
        person = row.person
        yield [person.name, person.email, person.number, *_values(row), " ".join(remarks(row))]


def _for_moodle(term: Term) -> Iterator[list[Value]]:
    """Its gradebook takes numbers and blanks, and nothing else."""
    yield ["Email address", "ID number", "Full name", *_titles(term), "total"]
    for row in filter(is_known_to_moodle, term.rows):
        yield [row.person.email, row.person.number, row.person.name, *_values(row)]
