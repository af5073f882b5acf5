"""A folder for each marker, which holds all that they need and can be sent away."""

import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Literal

from grader.core.course import Assignment, RubricItem
from grader.core.errors import UnreadableError, UsageError
from grader.core.feedback.text import plain, points, shown_points
from grader.core.files import drafted, unpack, write
from grader.core.intake import Contents
from grader.core.intake.names import student_id
from grader.core.language import Language, about, tr
from grader.core.matlab.work import read_work
from grader.features.pages.cache import PageCache
from grader.features.pages.student import student_page
from grader.marks.classroom.marks import Mark, Register
from grader.marks.classroom.sheets import GIVEN, VERSION, items_of, manual_tasks, stamp
from grader.marks.tables.values import fold
from grader.marks.tables.writing import Link, Rows, as_csv, as_workbook, as_xlsx

SheetFormat = Literal["xlsx", "csv"]
REPORTS = (".pdf", ".docx", ".odt", ".doc", ".md", ".jpg", ".jpeg", ".png")  # safe to click


def shares(register: Register, markers: Sequence[str], *, unmarked: bool) -> dict[Path, list[Mark]]:
    """One mark stands for each team. They are dealt in turn, and no folder is overwritten."""
    rubric = [item.id for item in items_of(register.assignment, register.students.teams)]
    if not rubric:
        raise UsageError("{id} has nothing to mark by hand.", register.assignment.id)
    names = {student_id(name).casefold(): student_id(name) for name in markers}
    if len(names) < len(set(markers)):
        raise UsageError("Two of these markers would share a folder: name them otherwise.")
    folders = [register.book.folder / "markers" / name for name in names.values()]
    for folder in filter(Path.exists, folders):
        raise UsageError(
            "{folder} may hold marks: import them and remove it, or use another name.", folder
        )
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
    items = items_of(register.assignment, (mark.team for mark in marks))
    titles = [f"{item.id} (/{points(item.points)})" for item in items]
    is_taken = any(fold(item.id) == tr("comment") for item in items)
    rows: Rows = [
        [*GIVEN[language], *titles, "comment" if is_taken else tr("comment"), VERSION[language]],
        *(_row(register, mark, items, folder, cache, language) for mark in marks),
    ]
    rubric = list(_rubric(items))
    write(folder / "rubric.txt", "\n".join("  ".join(row) for row in rubric).encode("utf-8-sig"))
    sheet = as_csv(rows) if form == "csv" else _workbook(items, rows, rubric)
    write(folder / f"marks-{folder.name}.{form}", sheet)


def _row(
    register: Register,
    mark: Mark,
    items: Sequence[RubricItem],
    folder: Path,
    cache: PageCache,
    language: Language,
) -> list[str | float | Link | None]:
    record = mark.team.uploads[0]
    student, upload = record.result.student, record.provenance.upload
    contents, here = register.book.contents(upload), f"work/{student}"
    unpack(folder / here / "files", contents.files)
    result, documents = register.book.result(record), cache.documents(upload)
    page = student_page(register, mark, result, documents, language, is_final=False, to_team=True)
    write(folder / here / "page.html", page)
    if own_code := _own_code(register.assignment, contents, waiting := manual_tasks(mark.team)):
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
        *(
            None if item in register.assignment.rubric or item.id in waiting else "—"
            for item in items
        ),
        None,
        stamp(upload),
    ]


def _own_code(assignment: Assignment, contents: Contents, waiting: Sequence[str]) -> str:
    with suppress(UnreadableError):
        work = read_work(assignment, contents.files)
        read = (task.id for task in assignment.tasks if task.barred or task.id in waiting)
        sources = {task: work.source(task) for task in read}
        return "\n\n\n".join(f"===== {id} =====\n\n{code}" for id, code in sources.items() if code)
    return ""


def _rubric(items: Sequence[RubricItem]) -> Iterator[list[str]]:
    for item in items:
        yield [item.id, tr(item.title) + (" (bonus)" if item.bonus else "")]
        yield from (["", shown_points(level.points), tr(level.text)] for level in item.levels)
        yield []


def _workbook(items: Sequence[RubricItem], rows: Rows, rubric: list[list[str]]) -> bytes:
    """Selecting a cell shows the item's levels."""
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.datavalidation import DataValidation

    book = as_workbook({tr("marks"): rows, tr("rubric"): rubric})
    sheet = book.worksheets[0]
    for column, item in enumerate(items, start=len(GIVEN["en"]) + 1):
        levels = "\n".join(about(shown_points(one.points), tr(one.text)) for one in item.levels)
        letter = get_column_letter(column)
        advice = DataValidation(
            promptTitle=item.id[:32], prompt=levels[:255], showInputMessage=True
        )
        advice.add(f"{letter}2:{letter}{max(sheet.max_row, 2)}")
        sheet.add_data_validation(advice)
    return as_xlsx(book)
