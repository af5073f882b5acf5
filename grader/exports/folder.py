"""The output folder. All but the gradebook and the policy can be made again from those two."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec import json
from msgspec.structs import replace

from grader.classroom import policy
from grader.classroom.marks import Mark, Register
from grader.course import KIT_CODE
from grader.errors import UsageError
from grader.exports.table import marks_rows
from grader.gradebook.provenance import digest
from grader.gradebook.store import Gradebook, Record
from grader.language import Language
from grader.pages.files import unpack, write
from grader.pages.overview import overview
from grader.pages.student import student_page
from grader.pages.studies import CACHE, Studies, Track, prepared
from grader.reports.feedback import feedback
from grader.results import Results
from grader.tables.writing import as_csv

MARKS, OVERVIEW, FEEDBACK, FILES = "marks.csv", "class.html", "feedback", "files"
UNPACKED = ".unpacked"  # which upload each folder of FILES holds
OURS = ("feedback.txt", "feedback.html", "call_*.py", ".stamp")


def refuse_overlap(folder: Path, inputs: Sequence[Path]) -> None:
    if (folder / KIT_CODE).exists():
        raise UsageError(
            f"{folder} is a kit, which students get: choose another folder with --out."
        )
    for given in inputs:
        if folder.resolve().is_relative_to(given.resolve()):
            raise UsageError(f"{folder} is inside {given}: choose another with --out.")
        if any(given.resolve().is_relative_to(folder.resolve() / f) for f in (FILES, FEEDBACK)):
            raise UsageError(f"{given} would be overwritten: choose another folder with --out.")


def publish(
    register: Register, language: Language, jobs: int, track: Track, *, pages: bool
) -> None:
    book, folder = register.book, register.book.folder
    if not (folder / policy.FILE).exists():
        write(folder / policy.FILE, policy.EXAMPLE.read_bytes())
    with suppress(OSError):  # older releases kept them where deleting the cache lost them
        (folder / CACHE / FILES).rename(folder / UNPACKED)
    for student, record in register.records.items():
        _unpack(book, record, folder / FILES / student, folder / UNPACKED / student)
    if studies := prepared(register, jobs, track) if pages else None:
        write(folder / OVERVIEW, overview(register, studies))
    else:
        (folder / OVERVIEW).unlink(missing_ok=True)
    current = {folder / FEEDBACK / mark.person.id: mark for mark in register.marks}
    for stale in set((folder / FEEDBACK).glob("*")) - set(current):
        _clear(stale)
    for place, mark in current.items():
        _feedback(register, mark, place, studies, language)
    write(folder / MARKS, as_csv(marks_rows(register)))  # last, since Excel may be holding it


def results_json(
    book: Gradebook, name: str, seed: int, records: Iterable[Record]
) -> Iterator[bytes]:
    """A `Results`, row by row: a large class need not fit in memory."""
    yield json.encode(Results(assignment=name, seed=seed, submissions=[])).removesuffix(b"]}")
    for index, record in enumerate(records):
        yield b"," * bool(index) + book.result_json(record)
    yield b"]}\n"


def _unpack(book: Gradebook, record: Record, folder: Path, stamp: Path) -> None:
    """Only a new upload replaces the folder, where the instructor may have annotated a report."""
    upload = record.provenance.upload
    if not (folder.exists() and stamp.exists() and stamp.read_text() == upload):
        stamp.unlink(missing_ok=True)
        unpack(folder, book.contents(upload).files)
        folder.mkdir(parents=True, exist_ok=True)
        write(stamp, upload.encode())


def _feedback(
    register: Register, mark: Mark, folder: Path, studies: Studies | None, language: Language
) -> None:
    record, stamp = mark.team.upload, folder / ".stamp"
    upload = record.provenance.upload if record else ""
    facts = mark.person, mark.team.members, mark.lines, mark.comments, mark.total, mark.reason
    rendering = studies and (studies.version, studies.has(upload))
    state = digest(
        facts, mark.days_late, mark.penalty, register.policy.scale, record, language, rendering
    )
    if (
        stamp.exists()
        and stamp.read_text() == state
        and (not studies or (folder / OURS[1]).exists())
    ):
        return
    _clear(folder)
    result = register.book.result(record) if record else None
    if result:

        def beside(name: str, code: str) -> str:
            write(folder / name, code.encode())
            return name

        theirs = replace(result, student=mark.person.id, name=mark.person.name)
        write(folder / "feedback.txt", feedback(register.assignment, theirs, beside).encode())
    if studies:
        page = student_page(register, mark, result, studies.documents(upload), language)
        write(folder / "feedback.html", page)
    write(stamp, state.encode())


def _clear(folder: Path) -> None:
    for path in [path for pattern in reversed(OURS) for path in folder.glob(pattern)]:
        path.unlink()
    with suppress(OSError):  # the instructor has put something there
        folder.rmdir()
