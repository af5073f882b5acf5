"""The marks as a table: a row for each student, a column for each task and rubric item."""

from collections.abc import Iterator

from grader.features.exports.filling import Export
from grader.marks.classroom.marks import Mark, Register
from grader.marks.classroom.policy import points_of
from grader.marks.tables.writing import as_csv, as_workbook, as_xlsx

Value = str | float | None

BEFORE = ("student", "name", "status", "score", "max_score", "mark", "scale")
AFTER = ("days_late", "penalty", "team", "reason", "overrides", "comments", "flags")
DIGESTS = ("files_digest", "course_digest", "grader_digest")
ORIGIN = ("upload", "confined", "seed", "graded_at", *DIGESTS)


def spreadsheet(register: Register, *, is_xlsx: bool) -> Export:
    rows = marks_rows(register)
    export = Export(as_xlsx(as_workbook({"marks": rows})) if is_xlsx else as_csv(rows))
    for mark in register.marks:
        export.take(mark)
    return export


def marks_rows(register: Register) -> Iterator[list[Value]]:
    items = list(points_of(register.assignment))
    titles = [f"{item} (item)" if item in (*BEFORE, *AFTER, *ORIGIN) else item for item in items]
    yield [*BEFORE, *titles, *AFTER, *ORIGIN]
    for mark in register.marks:
        result, lines = mark.team.upload and mark.team.upload.result, mark.lines
        reasons = {item: line.reason for item, line in lines.items()} | {"mark": mark.reason}
        yield [
            *(mark.person.id, mark.person.name, mark.status, result.score if result else None),
            *(register.assignment.automatic_points, mark.total, register.policy.scale),
            *(lines[item].points if item in lines else None for item in items),
            *(mark.days_late, mark.penalty, mark.team.name, mark.lack),
            " ".join(f"{item}: {reason}" for item, reason in reasons.items() if reason),
            *("\n".join(mark.all_comments), " ".join(mark.flags), *_origin(mark)),
        ]


def _origin(mark: Mark) -> list[Value]:
    if not (record := mark.team.upload):
        return [None] * len(ORIGIN)
    made, confined = record.provenance, {True: "yes", False: "no", None: ""}[record.result.confined]
    digests = made.upload, made.course, made.grader
    return [record.result.student, confined, made.seed, record.graded_at, *digests]
