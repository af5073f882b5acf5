"""Receive the teams' files, hold them to the quota, and score them on the public rows."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from hashlib import sha256
from typing import NamedTuple
from zoneinfo import ZoneInfo

from msgspec import Struct
from msgspec.structs import replace

from grader.core.errors import UnreadableError, UsageError
from grader.core.grading.provenance import Manifest, Provenance, core_digest, digest
from grader.core.intake import Contents, Submission, read_submission
from grader.core.intake.entries import DiskEntry, is_folder
from grader.core.language import tr
from grader.core.results import SubmissionResult
from grader.features.challenge import TASK
from grader.features.challenge.predictions import read_predictions
from grader.features.challenge.rules import Rules
from grader.marks.classroom import roster
from grader.marks.classroom.teams import Class, Team
from grader.marks.gradebook.store import Record, Store

SUFFIXES = (".csv", ".tsv")


class Entry(Struct, frozen=True):
    student: str
    name: str | None
    file: str
    received: datetime
    content: str = ""  # a digest of the bytes alone
    upload: str = ""  # under which the gradebook keeps a scored file
    public: float | None = None
    refusal: str = ""


class Arrival(NamedTuple):
    entry: Entry
    content: bytes


def entries_of(book: Store) -> list[Entry]:
    return book.fact("entries", list[Entry]) or []


def by_team(book: Store, entries: Sequence[Entry]) -> dict[Team, list[Entry]]:
    """In the order of their receipt. Teams are those of `grader roster`."""
    senders = {entry.student: record_of(index, entry) for index, entry in enumerate(entries)}
    students = Class(senders.values(), *roster.stored(book))
    grouped: dict[Team, list[Entry]] = {}
    for entry in sorted(entries, key=lambda entry: entry.received):
        grouped.setdefault(students.team(entry.student), []).append(entry)
    return grouped


def record_of(id: int, entry: Entry) -> Record:
    row = SubmissionResult(
        student=entry.student, name=entry.name, status="empty", max_score=TASK.points
    )
    fixed = {"course": "", "grader": core_digest(), "libraries": ""}
    made = Provenance(
        upload=entry.upload, seed=0, follow_through=False, hints=True, language="en", **fixed
    )
    return Record(id, "", made, row)


def arrivals(submissions: Iterable[Submission], time: datetime | None) -> Iterator[Arrival]:
    """With no `time`, each file's own is taken."""
    for submission in submissions:
        blank = Entry(submission.student, submission.name, "", time or datetime.now(UTC))
        try:
            files = {
                n: c
                for n, c in read_submission(submission).files.items()
                if n.lower().endswith(SUFFIXES)
            }
            refusal = "" if files else tr("There is no CSV file.")
        except UnreadableError as error:
            files, refusal = {}, str(error)
        if refusal:
            yield Arrival(replace(blank, content=digest(refusal), refusal=refusal), b"")
        for name in sorted(
            files, key=lambda n: re.sub(r"\d+", lambda digits: digits[0].zfill(20), n)
        ):
            received = time or _modified(submission, name)
            entry = replace(
                blank, file=name, received=received, content=sha256(files[name]).hexdigest()
            )
            yield Arrival(entry, files[name])


def receive(
    book: Store, rules: Rules, arrived: Iterable[Arrival], *, by_file_time: bool
) -> Iterator[Entry]:
    """The new entries. A refused file comes back only under another name, or another file time."""
    entries, waiting = entries_of(book), sorted(arrived, key=lambda a: a.entry.received)
    teams = by_team(book, [*entries, *(arrival.entry for arrival in waiting)])
    team_of = {entry.student: team for team, own in teams.items() for entry in own}
    for entry, content in waiting:
        own = [e for e in entries if team_of[e.student] is team_of[entry.student]]
        same = [e for e in own if (e.content, e.file) == (entry.content, entry.file)]
        is_resent = (
            by_file_time
            and content
            and all(e.refusal and e.received != entry.received for e in same)
        )
        if same and not is_resent:
            continue
        try:
            entry = _scored(book, rules, entry, content, [e for e in own if not e.refusal])
        except UsageError as error:
            entry = replace(entry, refusal=str(error))
        entries.append(entry)
        yield entry
    book.set_fact("entries", entries)


def _scored(book: Store, rules: Rules, entry: Entry, content: bytes, scored: list[Entry]) -> Entry:
    if entry.refusal:
        return entry
    if twin := next((e for e in scored if e.content == entry.content), None):
        raise UsageError(
            "{file} is the same file as {other}, which has its score.", entry.file, twin.file
        )
    predictions, zone = read_predictions(entry.file, content, rules), ZoneInfo(rules.zone)
    day = entry.received.astimezone(zone).date()
    if sum(e.received.astimezone(zone).date() == day for e in scored) >= rules.per_day:
        raise UsageError(
            "{file} is past the quota of {quota} a day. Send it another day, under another name.",
            entry.file,
            rules.per_day,
        )
    if math.isinf(public := rules.risk(predictions, public=True)):
        raise UsageError("The risk of {file} is not a finite number.", entry.file)
    contents = Contents({entry.file: content}, [])
    book.keep(manifest := Manifest.of(contents), contents)
    return replace(entry, upload=manifest.digest, public=public)


def _modified(submission: Submission, name: str) -> datetime:
    """Not from inside a zip, where the sender writes the times."""
    for entry in submission.entries:
        if isinstance(entry, DiskEntry) and (is_folder(entry) or entry.name.endswith(name)):
            with suppress(OSError):
                path = entry.path / name if is_folder(entry) else entry.path
                return min(datetime.fromtimestamp(path.stat().st_mtime, UTC), datetime.now(UTC))
    raise UsageError(
        "--file-times needs {name} of {student} as a file, not in a zip.", name, submission.student
    )
