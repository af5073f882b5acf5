"""A folder for each marker, which holds all that they need and can be sent away."""

import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Literal

from grader.core.course import Assignment
from grader.core.errors import UnreadableError, UsageError
from grader.core.feedback.text import plain, points, shown_points
from grader.core.files import drafted, unpack, write
from grader.core.intake import Contents
from grader.core.intake.names import student_id
from grader.core.language import Language, about, tr
from grader.core.loading.work import Work
from grader.features.pages.cache import PageCache
from grader.features.pages.student import student_page
from grader.marks.classroom.marks import Mark, Register
from grader.marks.classroom.sheets import GIVEN, VERSION, stamp
from grader.marks.tables.values import fold
from grader.marks.tables.writing import Link, Rows, as_csv, as_workbook, as_xlsx

SheetFormat = Literal["xlsx", "csv"]
REPORTS = (".pdf", ".docx", ".odt", ".doc", ".md", ".jpg", ".jpeg", ".png")  # safe to click


def shares(register: Register, markers: Sequence[str], *, unmarked: bool) -> dict[Path, list[Mark]]:
    """One mark stands for each team. They are dealt in turn, and no folder is overwritten."""
    if not register.assignment.rubric:
        raise UsageError("{id} has nothing to mark by hand.", register.assignment.id)
    names = {student_id(name).casefold(): student_id(name) for name in markers}
    if len(names) < len(set(markers)):
        raise UsageError("Two of these markers would share a folder: name them otherwise.")
    folders = [register.book.folder / "markers" / name for name in names.values()]
    for folder in filter(Path.exists, folders):
        raise UsageError(
            "{folder} may hold marks: import them and remove it, or use another name.", folder
        )
    rubric = [item.id for item in register.assignment.rubric]
    wanted = (
        mark
        for mark in register.marks
        if mark.team.upload and (not unmarked or any(mark.lines[i].is_awaited for i in rubric))
    )
    marks = list({mark.team: mark for mark in wanted}.values())
    if not marks:
        raise UsageError("There is no submission left to mark.")
    return {folder: marks[turn :: len(folders)] for turn, folder in enumerate(folders)}


def write_folders(
    register: Register,
    dealt: Mapping[Path, Sequence[Mark]],
    cache: PageCache,
    language: Language,
    form: SheetFormat,
) -> None:
    """Each with its zip beside it. None appears until all are ready, so a rerun deals alike."""
    with drafted(register.book.folder / "markers") as draft:
        for folder, marks in dealt.items():
            _write_folder(register, draft / folder.name, marks, cache, language, form)
            shutil.make_archive(str(draft / folder.name), "zip", draft, folder.name)
        for folder in dealt:
            folder.parent.mkdir(exist_ok=True)
            for name in (f"{folder.name}.zip", folder.name):
                (draft / name).replace(folder.with_name(name))


def _write_folder(
    register: Register,
    folder: Path,
    marks: Sequence[Mark],
    cache: PageCache,
    language: Language,
    form: SheetFormat,
) -> None:
    assignment = register.assignment
    titles = [f"{item.id} (/{points(item.points)})" for item in assignment.rubric]
    is_taken = any(fold(item.id) == tr("comment") for item in assignment.rubric)
    rows: Rows = [
        [*GIVEN[language], *titles, "comment" if is_taken else tr("comment"), VERSION[language]],
        *(_row(register, mark, folder, cache, language) for mark in marks),
    ]
    rubric = list(_rubric(assignment))
    write(folder / "rubric.txt", "\n".join("  ".join(row) for row in rubric).encode("utf-8-sig"))
    sheet = as_csv(rows) if form == "csv" else _workbook(assignment, rows, rubric)
    write(folder / f"marks-{folder.name}.{form}", sheet)


def _row(
    register: Register, mark: Mark, folder: Path, cache: PageCache, language: Language
) -> list[str | float | Link | None]:
    record = mark.team.uploads[0]
    student, upload = record.result.student, record.provenance.upload
    contents, here = register.book.contents(upload), f"work/{student}"
    unpack(folder / here / "files", contents.files)
    result, documents = register.book.result(record), cache.documents(upload)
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
        tr(record.result.status) if record.result.score is None else record.result.score,
        Link(f"{here}/files/{reports[0]}") if reports else None,
        Link(f"{here}/page.html"),
        Link(f"{here}/own-code.txt") if own_code else None,
        Link(f"{here}/files") if contents.files else None,
        *[None] * (len(register.assignment.rubric) + 1),
        stamp(upload),
    ]


def _own_code(assignment: Assignment, contents: Contents) -> str:
    with suppress(UnreadableError):
        work = Work.of(assignment, contents.files)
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

    book = as_workbook({tr("marks"): rows, tr("rubric"): rubric})
    sheet = book.worksheets[0]
    for column, item in enumerate(assignment.rubric, start=len(GIVEN["en"]) + 1):
        levels = "\n".join(about(shown_points(one.points), tr(one.text)) for one in item.levels)
        letter = get_column_letter(column)
        advice = DataValidation(
            promptTitle=item.id[:32], prompt=levels[:255], showInputMessage=True
        )
        advice.add(f"{letter}2:{letter}{max(sheet.max_row, 2)}")
        sheet.add_data_validation(advice)
    return as_xlsx(book)
