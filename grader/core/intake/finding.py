"""Split the paths given by the instructor into one submission a student."""

import os
import re
from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from grader.core.course import Assignment
from grader.core.errors import UnreadableError, UsageError, why
from grader.core.intake import limits
from grader.core.intake.entries import DiskEntry, Entry, is_folder, is_zip
from grader.core.intake.junk import contents, is_bare_environment
from grader.core.intake.lms import parse_label
from grader.core.intake.names import escapes, student_id
from grader.core.intake.own_work import Likeness, likeness
from grader.core.intake.zips import open_zip
from grader.core.language import later

# A gradebook knows a submission by its flags too, so these are translated only in its result.
_LATE = later("Canvas marks this submission as late.")
_NO_GROUP = later("Moodle gives this work no id: it comes from the students who are in no group.")
_STRAY = later(
    "This is not named like the Moodle or Canvas submissions, so it may not be a student's."
)
_OWN_ZIP = later("This zip was read as one student's work: if it is a class, give it unzipped.")
_OWN_FOLDER = later(
    "The folder around this looks like one student's work: if it is, pass --single."
)


@dataclass(frozen=True)
class Submission:
    """One student's work: says where the bytes are, and does not hold them."""

    student: str
    name: str | None
    flags: tuple[str, ...]
    entries: tuple[Entry, ...]


class _Piece(NamedTuple):
    key: Hashable  # equal within a submission
    entry: Entry
    flags: tuple[str, ...] = ()


def find_submissions(
    paths: Sequence[Path], *, single: bool = False, assignment: Assignment | None = None
) -> list[Submission]:
    """The submissions in `paths`, sorted by student. With `single`, each path is one.

    The assignment's tasks tell a student's own zip from that of a class.
    """
    groups: dict[Hashable, list[_Piece]] = defaultdict(list)
    # Not `resolve`, which would lose the name of a link.
    distinct = dict.fromkeys(Path(os.path.abspath(path)) for path in paths)  # noqa: PTH100
    for path in distinct:
        try:
            for piece in _split(path, assignment, single=single, alone=len(distinct) == 1):
                groups[piece.key].append(piece)
        except OSError as error:
            raise UsageError("Cannot read {path}: {cause}.", path, why(error)) from error
        except UnreadableError as error:
            raise UsageError(str(error)) from error
    if not groups:
        raise UsageError("There is no submission in {paths:list}.", paths)
    from_lms = any(parse_label(pieces[0].entry.name) for pieces in groups.values())
    submissions = [_submission(pieces, from_lms) for pieces in groups.values()]
    _refuse_collisions(submissions)
    return sorted(submissions, key=lambda submission: submission.student)


def _split(path: Path, assignment: Assignment | None, *, single: bool, alone: bool) -> list[_Piece]:
    root = DiskEntry.at(path, follow_link=os.path.exists(path))  # noqa: PTH110 (never raises)
    label = parse_label(root.name)
    if label and not (label.canvas and is_folder(root)):  # Canvas writes no folders
        return [_Piece((path.parent, _owner(root)), root)]  # a shell's `*` gives them one by one
    if single or not (is_folder(root) or is_zip(root)):
        return [_Piece(path, root)]
    try:
        found = _split_class(path, root, assignment)
    except (OSError, UnreadableError):
        if alone:
            raise
        found = []
    # Among other paths, a broken or empty one may be a student's: reading it will say why.
    return found if found or alone else [_Piece(path, root)]


def _split_class(path: Path, root: Entry, assignment: Assignment | None) -> list[_Piece]:
    entries = _class_entries(root if is_folder(root) else open_zip(root.name, path))
    entries = _unwrap(entries, zipped=is_zip(root))
    if (count := len(set(map(_owner, entries)))) > limits.MAX_SUBMISSIONS:
        raise UnreadableError(
            "{name!r} is over the limit of {limit:,} submissions.",
            root.name,
            limits.MAX_SUBMISSIONS,
        )
    like = _likeness(entries, assignment)
    if is_zip(root) and like is not Likeness.A_CLASS:
        return [_Piece(path, root, (_OWN_ZIP,))]
    is_torn = like is Likeness.ONE_STUDENT and count > 1
    return [_Piece((path, _owner(entry)), entry, (_OWN_FOLDER,) * is_torn) for entry in entries]


def _likeness(entries: list[Entry], assignment: Assignment | None) -> Likeness:
    if assignment is None or any(parse_label(entry.name) for entry in entries):
        return Likeness.A_CLASS
    parts = defaultdict(list)
    for entry in entries:
        parts[_stem(entry)].append(entry)
    return likeness(parts, assignment)


def _class_entries(folder: Entry) -> list[Entry]:
    return [entry for entry in contents(folder) if _may_be_a_student(entry)]


def _may_be_a_student(entry: Entry) -> bool:
    if escapes(entry.name) or parse_label(entry.name):
        return True
    return not (entry.name.startswith(".") or is_bare_environment(entry))


def _unwrap(entries: list[Entry], *, zipped: bool) -> list[Entry]:
    """Step into a lone folder if it holds the class, rather than one student's work."""
    inside = [entry for entry in entries if not escapes(entry.name)]
    if len(inside) != 1 or not is_folder(inside[0]) or parse_label(inside[0].name):
        return entries
    wrapped = _class_entries(inside[0])
    from_lms = 2 * sum(bool(parse_label(entry.name)) for entry in wrapped) > len(wrapped)
    like_a_class = any(map(is_folder, wrapped)) or len(set(map(_owner, wrapped))) > 1
    if from_lms or (zipped and like_a_class):
        return wrapped + [entry for entry in entries if escapes(entry.name)]
    return entries


def _owner(entry: Entry) -> Hashable:
    if label := parse_label(entry.name):
        return label.id, label.name
    return is_folder(entry), _stem(entry)


def _stem(entry: Entry) -> str:
    if escapes(entry.name):  # it gets a row that says so, under an id that is safe as a file name
        return "_" + re.sub(r"\W", "_", entry.name)
    return entry.name if is_folder(entry) else re.sub(r"(?<=[^.])(\.tar)?\.[^.]*$", "", entry.name)


def _submission(pieces: list[_Piece], from_lms: bool) -> Submission:
    entries = tuple(piece.entry for piece in pieces)
    label = parse_label(entries[0].name)
    if label is None:
        student = student_id(_stem(entries[0]))
        return Submission(student, None, (_STRAY,) * from_lms + pieces[0].flags, entries)
    flags = (_LATE,) if label.late else () if label.id else (_NO_GROUP,)
    return Submission(student_id(label.student), label.name, flags, entries)


def _refuse_collisions(submissions: list[Submission]) -> None:
    seen: dict[str, Submission] = {}
    for submission in submissions:
        # Ids become file names, and many disks ignore case.
        other = seen.setdefault(submission.student.casefold(), submission)
        if other is not submission:
            raise UsageError(
                "{first!r} and {second!r} would both be the student {student!r}: rename or remove "
                "one, or pass --single if each path is one student's work.",
                other.entries[0].name,
                submission.entries[0].name,
                submission.student,
            )
