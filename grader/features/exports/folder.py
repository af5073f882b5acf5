"""The output folder. All but the gradebook and the policy can be made again from those two."""

from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec import json
from msgspec.structs import replace

from grader.core.course import KIT_CODE
from grader.core.errors import UsageError
from grader.core.feedback.report import feedback
from grader.core.files import unpack, write, writing
from grader.core.grading.provenance import digest
from grader.core.language import Language, tr
from grader.core.results import Results
from grader.features.exports.table import marks_rows
from grader.features.pages.cache import CACHE, PageCache, Track
from grader.features.pages.overview import overview
from grader.features.pages.student import as_ruled, student_page
from grader.marks.classroom import policy
from grader.marks.classroom.marks import Mark, Register
from grader.marks.gradebook.store import FEEDBACK, MARKS, Record, Store
from grader.marks.tables.writing import as_csv

OVERVIEW, FILES = "class.html", "files"
UNPACKED = ".unpacked"  # which upload each folder of FILES holds
OURS = ("feedback.txt", "feedback.html", "call_*.py", ".stamp")


def refuse_overlap(folder: Path, inputs: Sequence[Path]) -> None:
    if (folder / KIT_CODE).exists():
        raise UsageError(
            "{folder} is a kit, which students get: choose another folder with --out.", folder
        )
    for given in inputs:
        if folder.resolve().is_relative_to(given.resolve()):
            raise UsageError(
                "{folder} is inside {given}: choose another with --out.", folder, given
            )
        if any(given.resolve().is_relative_to(folder.resolve() / f) for f in (FILES, FEEDBACK)):
            raise UsageError(
                "{given} would be overwritten: choose another folder with --out.", given
            )


def publish(
    register: Register, language: Language, cache: PageCache, pages: bool, jobs: int, track: Track
) -> None:
    """One file that cannot be written, as when Excel holds it, stops none of the others."""
    book, folder, failures = register.book, register.book.folder, list[UsageError]()

    @contextmanager
    def attempt(path: Path) -> Iterator[Path]:
        try:
            with writing(path):
                yield path
        except UsageError as error:
            failures.append(error)

    with attempt(folder / MARKS) as path:
        write(path, as_csv(marks_rows(register)))
    with attempt(folder / policy.FILE) as path:
        if not path.exists():
            write(path, policy.example(language))
    with suppress(OSError):  # older releases kept them where deleting the cache lost them
        (folder / CACHE / FILES).rename(folder / UNPACKED)
    for student, record in register.records.items():
        with attempt(folder / FILES / student) as path:
            _unpack(book, record, path, folder / UNPACKED / student)
    with attempt(folder / OVERVIEW) as path:
        if pages:
            write(path, overview(register, cache.prepare(register, jobs, track), language))
        else:
            path.unlink(missing_ok=True)
    current = {folder / FEEDBACK / mark.person.id: mark for mark in register.marks}
    for stale in set((folder / FEEDBACK).glob("*")) - set(current):
        with attempt(stale):
            _clear(stale)
    for place, mark in current.items():
        with attempt(place):
            _feedback(register, mark, place, cache, pages, language)
    if failures:
        others = tr(" Other places that could not be written: {count}.", len(failures) - 1)
        raise UsageError(str(failures[0]) + others * (len(failures) > 1))


def results_json(book: Store, name: str, seed: int, records: Iterable[Record]) -> Iterator[bytes]:
    """A `Results`, row by row: a large class need not fit in memory."""
    yield json.encode(Results(assignment=name, seed=seed, submissions=[])).removesuffix(b"]}")
    for index, record in enumerate(records):
        yield b"," * bool(index) + book.result_json(record)
    yield b"]}\n"


def _unpack(book: Store, record: Record, folder: Path, stamp: Path) -> None:
    """Only a new upload replaces the folder, where the instructor may have annotated a report."""
    upload = record.provenance.upload
    if not (folder.exists() and stamp.exists() and stamp.read_text() == upload):
        stamp.unlink(missing_ok=True)
        unpack(folder, book.contents(upload).files)
        write(stamp, upload.encode())


def _feedback(
    register: Register, mark: Mark, folder: Path, cache: PageCache, pages: bool, language: Language
) -> None:
    record, stamp = mark.team.upload, folder / ".stamp"
    upload = record.provenance.upload if record else ""
    facts = mark.person, mark.team.members, mark.lines, mark.comments, mark.total, mark.reason
    rendering = cache.version, pages and cache.has(upload), pages
    state = digest(
        facts, mark.days_late, mark.penalty, register.policy.scale, record, language, rendering
    )
    if stamp.exists() and stamp.read_text() == state and (not pages or (folder / OURS[1]).exists()):
        return
    files: dict[str, bytes] = {}
    result = register.book.result(record) if record else None
    if result:

        def beside(name: str, code: str) -> str:
            files[name] = code.encode()
            return name

        theirs = replace(as_ruled(result, mark), student=mark.person.id, name=mark.person.name)
        files["feedback.txt"] = feedback(register.assignment, theirs, beside).encode()
    if pages:
        documents, answers = cache.documents(upload), cache.commented(mark)
        page = student_page(register, mark, result, documents, language, answers=answers)
        files["feedback.html"] = page
    stamp.unlink(missing_ok=True)
    for name, content in files.items():
        write(folder / name, content)
    _clear(folder, but=files)
    write(stamp, state.encode())


def _clear(folder: Path, but: Container[str] = ()) -> None:
    for path in [path for pattern in reversed(OURS) for path in folder.glob(pattern)]:
        if path.name not in but:
            path.unlink()
    with suppress(OSError):  # the instructor has put something there
        folder.rmdir()
