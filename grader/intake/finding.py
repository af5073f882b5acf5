"""Split the paths given by the instructor into one submission a student."""

import os
import re
from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.errors import UnreadableError, UsageError
from grader.intake import limits
from grader.intake.entries import DiskEntry, Entry, is_folder, is_zip
from grader.intake.litter import contents, is_bare_environment
from grader.intake.lms import parse_label
from grader.intake.names import escapes, student_id
from grader.intake.zips import open_zip
from grader.language import tr

_LATE = "Canvas marks this submission as late."
_NO_GROUP = "Moodle gives this work no id: it comes from the students who are in no group."
_STRAY = "This is not named like the Moodle or Canvas submissions, so it may not be a student's."


@dataclass(frozen=True)
class Submission:
    """One student's work: says where the bytes are, and does not hold them."""

    student: str
    name: str | None
    flags: tuple[str, ...]
    entries: tuple[Entry, ...]


def find_submissions(paths: Sequence[Path], *, single: bool = False) -> list[Submission]:
    """The submissions in `paths`, sorted by student. With `single`, each path is one."""
    groups: dict[Hashable, list[Entry]] = defaultdict(list)
    # Not `resolve`, which would lose the name of a link.
    distinct = dict.fromkeys(Path(os.path.abspath(path)) for path in paths)  # noqa: PTH100
    for path in distinct:
        try:
            for key, entry in _split(path, single=single, alone=len(distinct) == 1):
                groups[key].append(entry)
        except OSError as error:
            raise UsageError(
                tr("Cannot read {path}: {cause}.", path=path, cause=error.strerror)
            ) from error
        except UnreadableError as error:
            raise UsageError(str(error)) from error
    if not groups:
        raise UsageError(f"There is no submission in {', '.join(map(str, paths))}.")
    from_lms = any(parse_label(entries[0].name) for entries in groups.values())
    submissions = [_submission(entries, from_lms) for entries in groups.values()]
    _refuse_collisions(submissions)
    return sorted(submissions, key=lambda submission: submission.student)


def _split(path: Path, *, single: bool, alone: bool) -> list[tuple[Hashable, Entry]]:
    """The entries of one path, under keys that are equal within a submission."""
    root = DiskEntry.at(path, follow_link=os.path.exists(path))  # noqa: PTH110 (never raises)
    label = parse_label(root.name)
    if label and not (label.canvas and is_folder(root)):  # Canvas writes no folders
        return [((path.parent, _owner(root)), root)]  # a shell's `*` gives them one by one
    if single or not (is_folder(root) or is_zip(root)):
        return [(path, root)]
    try:
        found = _split_class(path, root)
    except (OSError, UnreadableError):
        if alone:
            raise
        found = []
    # Among other paths, a broken or empty one may be a student's: reading it will say why.
    return found if found or alone else [(path, root)]


def _split_class(path: Path, root: Entry) -> list[tuple[Hashable, Entry]]:
    entries = _class_entries(root if is_folder(root) else open_zip(root.name, path))
    found: list[tuple[Hashable, Entry]] = [
        ((path, _owner(entry)), entry) for entry in _unwrap(entries, zipped=is_zip(root))
    ]
    if len(dict(found)) > limits.MAX_SUBMISSIONS:
        limit = f"{limits.MAX_SUBMISSIONS:,} submissions"
        raise UnreadableError(f"{root.name!r} is over the limit of {limit}.")
    return found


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


def _submission(entries: list[Entry], from_lms: bool) -> Submission:
    label = parse_label(entries[0].name)
    if label is None:
        student = student_id(_stem(entries[0]))
        return Submission(student, None, (_STRAY,) if from_lms else (), tuple(entries))
    flags = (_LATE,) if label.late else () if label.id else (_NO_GROUP,)
    return Submission(student_id(label.student), label.name, flags, tuple(entries))


def _refuse_collisions(submissions: list[Submission]) -> None:
    seen: dict[str, Submission] = {}
    for submission in submissions:
        # Ids become file names, and many disks ignore case.
        other = seen.setdefault(submission.student.casefold(), submission)
        if other is not submission:
            raise UsageError(
                f"{other.entries[0].name!r} and {submission.entries[0].name!r} would both be "
                f"the student {submission.student!r}: rename or remove one, or pass --single "
                "if each path is one student's work."
            )
