"""Moodle's offline grading worksheet, and its zip of feedback files."""

import io
import zipfile
from collections.abc import Iterator
from html import escape
from pathlib import Path

from grader.classroom.marks import Mark, Register
from grader.classroom.roster import EMAIL, NAME, TEAM, is_moodle, participant
from grader.errors import UsageError
from grader.exports.filling import Export, maximum, scaled
from grader.intake.names import safe_name
from grader.language import Language, tr
from grader.pages.student import rulings, student_page
from grader.pages.studies import Studies
from grader.reports.text import out_of
from grader.tables.reading import Table, read_table
from grader.tables.values import fold
from grader.tables.writing import Verbatim, as_csv

TYPED_BY_STUDENTS = (NAME, EMAIL, TEAM, ("Online text", "Texte en ligne"))


def read_worksheet(path: Path) -> Table:
    return read_table(path, is_moodle, "Moodle's Identifier and Grade, in English or in French")


def worksheet(register: Register, table: Table) -> Export:
    """The teacher's own download, in the form that Moodle's upload expects by default."""
    grade, most = table.column("Grade", "Note") or 0, table.column("Maximum grade", "Note maximale")
    comment = table.column("Feedback comments", "Feedback par commentaires")
    is_open = table.column("Grade can be changed", "La note peut être modifiée")
    if most is None:
        raise UsageError(
            f"{table.header.file} has no maximum grade: use points, not a Moodle scale."
        )
    marks = {mark.person.id: mark for mark in register.marks if mark.person.platform == "moodle"}
    export, rows = Export(), [table.header.cells]
    theirs = {table.column(*titles) for titles in TYPED_BY_STUDENTS}  # Moodle does not read these
    for row in table.rows:
        rows.append(cells := [t if c in theirs else Verbatim(t) for c, t in enumerate(row.cells)])
        mark = marks[participant(table, row)]
        if fold(row[is_open]) in ("no", "non"):
            export.marks[mark.person.id] = None
            export.left_out.append(f"{mark.person}: Moodle has locked this grade.")
        elif export.take(mark):
            cells[grade] = scaled(register, mark, maximum(row, most))
            if comment is not None:  # Moodle takes it as HTML
                lines = (line for text in _comment(register, mark) for line in text.split("\n"))
                cells[comment] = "<br>".join(escape(line, quote=False) for line in lines)
    export.list_the_others(register, "Not in the worksheet.")
    export.content = as_csv(rows)
    return export


def feedback_zip(register: Register, studies: Studies, language: Language) -> Export:
    export, file = Export(), io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, id, marks in _recipients(register):
            (mark, *_), record = marks, marks[0].team.uploads[0]
            # A group has one page. Where its members' marks differ, it shows none of them.
            is_final = all(
                (m.total, m.lines, m.reason) == (mark.total, mark.lines, mark.reason) for m in marks
            )
            result, documents = (
                register.book.result(record),
                studies.documents(record.provenance.upload),
            )
            page = student_page(
                register,
                mark,
                result,
                documents,
                language,
                is_final=is_final,
                to_team=len(marks) > 1,
            )
            prefix = safe_name(name).replace("_", " ").lstrip(".~") or "Participant"
            archive.writestr(f"{prefix}_{id}_assignsubmission_file_/feedback.html", page)
            export.marks |= {mark.person.id: mark.total for mark in marks}
    if not export.marks:
        raise UsageError("No student has a Moodle id: grade Moodle's zip, or give --worksheet.")
    export.list_the_others(register, "No Moodle id is known: give --worksheet.")
    export.content = file.getvalue()
    return export


def _recipients(register: Register) -> Iterator[tuple[str, str, list[Mark]]]:
    """Under the number of the download, which is a group's where Moodle gave one copy a group."""
    of = {mark.person: mark for mark in register.marks}
    for team in register.students.teams:
        if not team.upload:
            continue
        if groups := [
            u.result
            for u in team.uploads
            if u.result.student not in team.uploaders and u.result.name
        ]:
            yield groups[0].name or "", groups[0].student, [of[person] for person in team.members]
            continue
        names = {upload.result.student: upload.result.name for upload in team.uploads}
        for person in team.members:
            if person.id.isdecimal() and (person.platform == "moodle" or person.id in names):
                yield names.get(person.id) or person.name, person.id, [of[person]]


def _comment(register: Register, mark: Mark) -> Iterator[str]:
    if (record := mark.team.upload) and record.result.score is not None:
        score = out_of(record.result.score, record.result.max_score)
        yield tr("Automatic score: {score}", score=score)
    for item, line in mark.lines.items():
        if line.reason:
            yield f"{item} · " + tr("The instructor set this mark: {reason}", reason=line.reason)
    yield from rulings(register, mark)
    yield from mark.comments
