"""Moodle's offline grading worksheet, and its zip of feedback files."""

import io
import zipfile
from collections.abc import Iterator
from html import escape
from pathlib import Path

from grader.core.errors import UsageError
from grader.core.feedback.text import out_of
from grader.core.intake.names import safe_name
from grader.core.language import Language, about, later, tr
from grader.core.results import SubmissionResult
from grader.features.exports.filling import Export, maximum, scaled
from grader.features.pages.cache import PageCache
from grader.features.pages.student import as_ruled, rulings, student_page
from grader.marks.classroom.marks import Mark, Register
from grader.marks.classroom.roster import EMAIL, NAME, TEAM, is_moodle, participant
from grader.marks.classroom.teams import Team
from grader.marks.tables.reading import Table, read_table
from grader.marks.tables.values import fold
from grader.marks.tables.writing import Verbatim, as_csv

TYPED_BY_STUDENTS = (NAME, EMAIL, TEAM, ("Online text", "Texte en ligne"))
# Moodle skips a row that is older than its record of the grade, and a feedback file makes one.
WORKSHEET_FIRST = later(
    "Upload the worksheet first, and the feedback zip after it. If Moodle already has feedback "
    "files or marks, tick the box that allows updating records modified more recently, or it "
    "will skip those students."
)
BY_GROUP = later(
    "The pages are under the groups' numbers. Read Moodle's preview before you confirm: if it "
    "finds no student, or the wrong ones, as 4.1 may, export again with --per-member."
)
BY_MEMBER = later(
    "The pages are under the students' numbers. Read Moodle's preview before you confirm: if it "
    "finds no student, or the wrong ones, export again without --per-member."
)


def read_worksheet(path: Path) -> Table:
    return read_table(path, is_moodle, tr("Moodle's Identifier and Grade, in English or in French"))


def worksheet(register: Register, table: Table) -> Export:
    """The teacher's own download, in the form that Moodle's upload expects by default."""
    grade, most = table.column("Grade", "Note") or 0, table.column("Maximum grade", "Note maximale")
    comment = table.column("Feedback comments", "Feedback par commentaires")
    is_open = table.column("Grade can be changed", "La note peut être modifiée")
    if most is None:
        raise UsageError(
            "{file} has no maximum grade: use points, not a Moodle scale.", table.header.file
        )
    marks = {mark.person.id: mark for mark in register.marks if mark.person.platform == "moodle"}
    export, rows = Export(advice=[tr(WORKSHEET_FIRST)]), [table.header.cells]
    theirs = {table.column(*titles) for titles in TYPED_BY_STUDENTS}  # Moodle does not read these
    for row in table.rows:
        rows.append(cells := [t if c in theirs else Verbatim(t) for c, t in enumerate(row.cells)])
        mark = marks[participant(table, row)]
        if fold(row[is_open]) in ("no", "non"):
            export.marks[mark.person.id] = None
            export.left_out.append(about(mark.person, tr("Moodle has locked this grade.")))
        elif export.take(mark):
            cells[grade] = scaled(register, mark, maximum(row, most))
            if comment is not None:  # Moodle takes it as HTML
                lines = (line for text in _comment(register, mark) for line in text.split("\n"))
                cells[comment] = "<br>".join(escape(line, quote=False) for line in lines)
    export.list_the_others(register, tr("Not in the worksheet."))
    export.content = as_csv(rows)
    return export


def feedback_zip(
    register: Register, cache: PageCache, language: Language, *, per_member: bool = False
) -> Export:
    """Where groups hand in, a recent Moodle reads a group's number, and an older one a member's."""
    if per_member and not any(mark.person.platform == "moodle" for mark in register.marks):
        raise UsageError("Give --worksheet with --per-member: only it has the members' numbers.")
    export, file = (
        Export(advice=[tr(WORKSHEET_FIRST), *_doubts(register, per_member)]),
        io.BytesIO(),
    )
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, id, marks in _recipients(register, per_member):
            (mark, *_), record = marks, marks[0].team.uploads[0]
            # A group has one page. Where its members' marks differ, it shows none of them.
            is_final = all(
                (m.total, m.lines, m.reason) == (mark.total, mark.lines, mark.reason) for m in marks
            )
            result, is_shared = register.book.result(record), len(marks) > 1
            documents = cache.documents(record.provenance.upload)
            page = student_page(
                *(register, mark, result, documents, language),
                answers=cache.commented(mark),
                is_final=is_final,
                to_team=is_shared,
            )
            prefix = safe_name(name).replace("_", " ").lstrip(".~") or "Participant"
            archive.writestr(f"{prefix}_{id}_assignsubmission_file_/feedback.html", page)
            for member in marks:
                export.take(member)
    if not export.marks:
        raise UsageError("No student has a Moodle id: grade Moodle's zip, or give --worksheet.")
    export.list_the_others(register, tr("No Moodle id is known: give --worksheet."))
    export.content = file.getvalue()
    return export


def _group_upload(team: Team) -> SubmissionResult | None:
    results = (upload.result for upload in team.uploads)
    return next((r for r in results if r.name and r.student not in team.uploaders), None)


def _doubts(register: Register, per_member: bool) -> Iterator[str]:
    teams = register.students.teams
    groups = {upload.student: team for team in teams if (upload := _group_upload(team))}
    if groups:
        yield tr(BY_MEMBER if per_member else BY_GROUP)
    for mark in (mark for mark in register.marks if mark.person.platform == "moodle"):
        if (team := groups.get(mark.person.id, mark.team)) is not mark.team:
            yield tr(
                "  {team} has the number of {person}: one may get the other's page.",
                team.label,
                mark.person,
            )


def _recipients(register: Register, per_member: bool) -> Iterator[tuple[str, str, list[Mark]]]:
    """Under the number of the download, which is a group's where Moodle gave one copy a group."""
    of = {mark.person: mark for mark in register.marks}
    for team in register.students.teams:
        if not team.upload:
            continue
        if (group := _group_upload(team)) and not per_member:
            yield group.name or "", group.student, [of[person] for person in team.members]
            continue
        results = (upload.result for upload in team.uploads)
        names = {result.student: result.name for result in results if result is not group}
        for person in team.members:
            if person.id.isdecimal() and (person.platform == "moodle" or person.id in names):
                yield names.get(person.id) or person.name, person.id, [of[person]]


def _comment(register: Register, mark: Mark) -> Iterator[str]:
    if (record := mark.team.upload) and record.result.score is not None:
        ruled = as_ruled(record.result, mark)
        score = out_of(ruled.score or 0, ruled.max_score)
        yield tr("Automatic score: {score}", score)
    for item, line in mark.lines.items():
        if line.reason:
            yield f"{item} · " + tr("The instructor set this mark: {reason}", line.reason)
    yield from rulings(register, mark)
    yield from mark.all_comments
