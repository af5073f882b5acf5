"""A folder for each marker, which holds all that they need and can be sent away."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Literal

from grader.classroom.by_hand import GIVEN
from grader.classroom.marks import Mark, Register
from grader.course import Assignment
from grader.errors import UnreadableError, UsageError
from grader.intake import Contents
from grader.intake.names import student_id
from grader.language import Language, tr
from grader.loading.work import Work
from grader.pages.files import unpack, write
from grader.pages.student import student_page
from grader.pages.studies import Studies
from grader.reports.text import plain, points, shown_points
from grader.tables.writing import Link, Rows, as_csv, as_workbook, as_xlsx

SheetFormat = Literal["xlsx", "csv"]
REPORTS = (".pdf", ".docx", ".odt", ".doc", ".md", ".jpg", ".jpeg", ".png")  # safe to click


def shares(register: Register, markers: Sequence[str], *, unmarked: bool) -> dict[Path, list[Mark]]:
    """One mark stands for each team. They are dealt in turn, and no folder is overwritten."""
    if not register.assignment.rubric:
        raise UsageError(f"{register.assignment.id} has nothing to mark by hand.")
    folders = [
        register.book.folder / "markers" / student_id(name) for name in dict.fromkeys(markers)
    ]
    for folder in filter(Path.exists, folders):
        raise UsageError(
            f"{folder} may hold marks: import them and remove it, or use another name."
        )
    rubric = [item.id for item in register.assignment.rubric]
    marks = [
        mark
        for mark in {mark.team: mark for mark in register.marks if mark.team.upload}.values()
        if not unmarked or any(mark.lines[item].is_awaited for item in rubric)
    ]
    if not marks:
        raise UsageError("There is no submission left to mark.")
    return {folder: marks[turn :: len(folders)] for turn, folder in enumerate(folders)}


def write_folder(
    register: Register,
    folder: Path,
    marks: Sequence[Mark],
    studies: Studies,
    language: Language,
    form: SheetFormat,
) -> Path:
    """Return the path of its zip."""
    assignment = register.assignment
    titles = [f"{item.id} (/{points(item.points)})" for item in assignment.rubric]
    rows: Rows = [
        [*GIVEN, *titles, "comment"],
        *(_row(register, mark, folder, studies, language) for mark in marks),
    ]
    rubric = list(_rubric(assignment))
    write(folder / "rubric.txt", "\n".join("  ".join(row) for row in rubric).encode("utf-8-sig"))
    sheet = as_csv(rows) if form == "csv" else _workbook(assignment, rows, rubric)
    write(folder / f"marks-{folder.name}.{form}", sheet)
    return Path(shutil.make_archive(str(folder), "zip", folder.parent, folder.name))


def _row(
    register: Register, mark: Mark, folder: Path, studies: Studies, language: Language
) -> list[str | float | Link | None]:
    record = mark.team.uploads[0]
    student, upload = record.result.student, record.provenance.upload
    contents, here = register.book.contents(upload), f"work/{student}"
    unpack(folder / here / "files", contents.files)
    result, documents = register.book.result(record), studies.documents(upload)
    page = student_page(register, mark, result, documents, language, is_final=False, to_team=True)
    write(folder / here / "page.html", page)
    if own_code := _own_code(register.assignment, contents):
        write(folder / here / "own-code.txt", plain(own_code).encode("utf-8-sig", "replace"))
    reports = [
        n for kind in REPORTS for n in contents.files if PurePosixPath(n).suffix.lower() == kind
    ]
    return [
        student,
        mark.team.label,
        record.result.status if record.result.score is None else record.result.score,
        Link(f"{here}/files/{reports[0]}") if reports else None,
        Link(f"{here}/page.html"),
        Link(f"{here}/own-code.txt") if own_code else None,
        Link(f"{here}/files") if contents.files else None,
        *[None] * (len(register.assignment.rubric) + 1),
    ]


def _own_code(assignment: Assignment, contents: Contents) -> str:
    with suppress(UnreadableError):
        work = Work(contents.files, assignment.task_ids)
        sources = {task.id: work.source(task.id) for task in assignment.tasks if task.barred}
        return "\n\n\n".join(f"===== {id} =====\n\n{code}" for id, code in sources.items() if code)
    return ""


def _rubric(assignment: Assignment) -> Iterator[list[str]]:
    for item in assignment.rubric:
        yield [item.id, tr(item.title) + (" (bonus)" if item.bonus else "")]
        yield from (["", shown_points(level.points), tr(level.text)] for level in item.levels)
        yield []


def _workbook(assignment: Assignment, rows: Rows, rubric: list[list[str]]) -> bytes:
    """Selecting a cell shows the item's levels."""
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.datavalidation import DataValidation

    book = as_workbook({"marks": rows, "rubric": rubric})
    sheet = book["marks"]
    for column, item in enumerate(assignment.rubric, start=len(GIVEN) + 1):
        levels = "\n".join(
            f"{shown_points(level.points)}: {tr(level.text)}" for level in item.levels
        )
        letter = get_column_letter(column)
        advice = DataValidation(
            promptTitle=item.id[:32], prompt=levels[:255], showInputMessage=True
        )
        advice.add(f"{letter}2:{letter}{max(sheet.max_row, 2)}")
        sheet.add_data_validation(advice)
    return as_xlsx(book)
