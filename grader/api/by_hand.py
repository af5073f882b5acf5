"""Marks by hand: from markers' sheets, or one at a time."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import get_args

from grader.api.session import Session
from grader.core.errors import UsageError
from grader.features.exports.markers import SheetFormat, shares, write_folders
from grader.marks.classroom.importing import Import
from grader.marks.classroom.marks import Register
from grader.marks.classroom.sheets import Sheets, Written


def deal(session: Session, names: Sequence[str], form: SheetFormat, *, unmarked: bool) -> None:
    if not names or form not in get_args(SheetFormat):
        raise UsageError("Name at least one marker, and choose xlsx or csv.")
    register = session.register()
    dealt = shares(register, names, unmarked=unmarked)
    write_folders(register, dealt, session.rendered(register), session.language, form)
    for folder, marks in dealt.items():
        session.tell("{folder}.zip: {count} submissions.", folder, len(marks))


def import_sheets(session: Session, paths: Sequence[Path], *, replace: bool, confirm: bool) -> None:
    register = session.register()
    sheets = Sheets(register.assignment, register.students)
    distinct = {path.resolve(): path for path in paths}.values()
    written = (entry for path in distinct for entry in sheets.read(path))
    count = _merge(session, register, sheets, written, replace=replace, confirm=confirm)
    session.tell("Imported {count} marks and comments.", count)
    session.publish()


def mark(
    session: Session, student: str, item: str, points: float, comment: str, *, replace: bool
) -> None:
    register = session.register()
    sheets = Sheets(register.assignment, register.students)
    written = sheets.given_directly(student, item, points, comment)
    _merge(session, register, sheets, written, replace=replace, confirm=False)
    session.publish()


def _merge(
    session: Session, register: Register, sheets: Sheets, written: Iterable[Written], **rules: bool
) -> int:
    marks = list(written)  # before markers are kept waiting
    with session.book.transaction():
        register.follow()
        merged = Import(sheets, register, **rules)
        merged.merge(marks)
        merged.store()
    session.say(merged.remarks)
    return len(merged.fresh)
