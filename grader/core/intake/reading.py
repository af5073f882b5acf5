"""Load one submission into memory, or say in one sentence why it cannot be."""

import posixpath
import stat
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from grader.core.errors import UnreadableError
from grader.core.intake import limits
from grader.core.intake.entries import Entry, is_folder, is_zip
from grader.core.intake.finding import Submission
from grader.core.intake.junk import contents, is_junk
from grader.core.intake.lms import original_name, parse_label
from grader.core.intake.names import decode_name, escapes, safe_name, with_distinct_names
from grader.core.intake.reuploads import with_cited_names
from grader.core.intake.zips import BrokenZipError, count_members, open_zip
from grader.core.language import tr

_CODE = (".py", ".ipynb", ".m", ".mlx")
_UNSUPPORTED_ARCHIVES = (".rar", ".7z", ".tar", ".tgz", ".tar.gz", ".tar.bz2", ".tar.xz")

Named = tuple[str, Entry]


class Contents(NamedTuple):
    files: dict[str, bytes]  # by relative POSIX name, sorted
    refused: list[str]  # why each link, device or unsupported archive was not opened


def read_submission(submission: Submission) -> Contents:
    """Zips are expanded."""
    reader, first = _Reader(), submission.entries[0]
    try:
        if parse_label(first.name):
            top = _without_labels(submission.entries)
        else:
            top = _top_level(contents(first) if is_folder(first) else submission.entries)
        files = list(reader.read(top, "", zip_depth=0))
    except OSError as error:
        raise UnreadableError("The submission cannot be read: {error}.", error) from error
    if reader.doubts and not any(path.lower().endswith(_CODE) for path, _ in files):
        raise UnreadableError(reader.doubts[0])
    named = [("/".join(map(safe_name, path.split("/"))), data) for path, data in files]
    labels = (label for _, entry in top if (label := parse_label(entry.name)))
    return Contents(with_cited_names(with_distinct_names(named), labels), sorted(reader.doubts))


class _Reader:
    """One pass over a submission and the zips in it."""

    def __init__(self) -> None:
        self.budget = limits.Budget()
        self.doubts: list[str] = []  # what could not be opened: harmless if the code is elsewhere

    def read(self, top: list[Named], folder: str, zip_depth: int) -> Iterator[tuple[str, bytes]]:
        files = list(self._files(list(self._walk(top, folder))))
        for path, entry in files:  # all of them before any is read, so that a refusal is quick
            self._admit(path, entry)
        for path, entry in files:
            try:
                data = entry.read()
            except BrokenZipError as error:
                if path.lower().endswith(_CODE):  # the code beside it may need it
                    raise
                self.doubts.append(str(error))
                continue
            if is_zip(entry):
                # A zip becomes a folder of the same name, unless there is nothing beside it.
                inside = _folder_of(path) if len(files) == 1 else posixpath.splitext(path)[0] + "/"
                yield from self._unzipped(path, data, inside, zip_depth + 1)
            else:
                yield path, data

    def _unzipped(self, path: str, data: bytes, inside: str, depth: int) -> list[tuple[str, bytes]]:
        """Its files or, if it is broken, the zip itself: the work may well be beside it."""
        if depth > limits.MAX_ZIP_DEPTH:
            raise UnreadableError("Zips are nested more than {limit} deep.", limits.MAX_ZIP_DEPTH)
        self.budget.zip_members.spend(count_members(data))
        try:
            members = contents(open_zip(path, data))
            return list(
                self.read(_named(members) if inside else _top_level(members), inside, depth)
            )
        except BrokenZipError as error:
            self.doubts.append(str(error))
            return [(path, data)]

    def _walk(self, entries: list[Named], folder: str) -> Iterator[Named]:
        self.budget.entries.spend(len(entries))
        for name, entry in entries:
            path = _checked_path(folder, name)
            yield path, entry
            if is_folder(entry):
                yield from self._walk(_named(contents(entry)), path + "/")

    def _files(self, entries: list[Named]) -> Iterator[Named]:
        """The regular files, with each link to one of them standing for a copy."""
        by_path = dict(entries)
        for path, entry in entries:
            target = _follow(path, entry, by_path)
            if target is None:
                self._skip(
                    path, tr("The link {path!r} points outside the submission's files.", path)
                )
            elif target.kind == stat.S_IFREG:
                yield path, target
            elif not is_folder(target):
                self._skip(path, tr("{path!r} is a pipe, a socket or a device, not a file.", path))

    def _skip(self, path: str, reason: str) -> None:
        """A link to a data set is junk, but marking without `utils.py` would cost points."""
        if path.lower().endswith((*_CODE, ".zip")):
            raise UnreadableError(reason)
        self.doubts.append(reason)

    def _admit(self, path: str, entry: Entry) -> None:
        if path.lower().endswith(_UNSUPPORTED_ARCHIVES):
            self.doubts.append(
                tr("{path!r} is an unsupported archive: unpack it, or use a zip.", path)
            )
        if is_zip(entry):
            self.budget.zip_bytes.spend(entry.size)
        elif entry.size > limits.MAX_FILE_BYTES:
            limit = limits.MAX_FILE_BYTES // limits.MB
            raise UnreadableError(
                "{path!r} is over the limit of {limit} MB for one file.", path, limit
            )
        else:
            self.budget.bytes.spend(entry.size)


def _named(entries: Sequence[Entry]) -> list[Named]:
    return [(unicodedata.normalize("NFC", entry.name), entry) for entry in entries]


def _top_level(entries: Sequence[Entry]) -> list[Named]:
    """What a student's folder or zip holds, which may itself be a download from a platform."""
    labels = (parse_label(entry.name) for entry in entries)
    # exo_1_2_svm.py has the shape of a Canvas name, but its numbers are the student's own.
    if all(label and not (label.canvas and len(label.student) == 1) for label in labels):
        return _without_labels(entries)
    return _named(entries)


def _without_labels(entries: Sequence[Entry]) -> list[Named]:
    """Give back the student's own names to entries that a platform named."""
    labelled = [(label, entry) for entry in entries if (label := parse_label(entry.name))]
    if len({label.student for label, _ in labelled}) > 1:
        raise UnreadableError("This holds the work of several students: grade it as a class.")
    uses = Counter(original_name(label) for label, _ in labelled)
    named = []
    for label, entry in labelled:
        name = original_name(label)
        if not name:
            named += _named(contents(entry) if is_folder(entry) else [entry])
        elif not is_junk(name):  # part-1.py beside part-2.py is no second upload
            named.append((name if uses[name] == 1 else label.file, entry))
    return named


def _checked_path(folder: str, name: str) -> str:
    path = folder + name
    if escapes(name):
        raise UnreadableError("The path {path!r} leads outside the submission.", path)
    if len(name.encode()) > limits.MAX_NAME_BYTES:
        raise UnreadableError("A name is over the limit of {limit} bytes.", limits.MAX_NAME_BYTES)
    if path.count("/") > limits.MAX_FOLDER_DEPTH:
        raise UnreadableError("Folders are nested more than {limit} deep.", limits.MAX_FOLDER_DEPTH)
    if len(path.encode()) > limits.MAX_PATH_BYTES:
        raise UnreadableError("A path is over the limit of {limit:,} bytes.", limits.MAX_PATH_BYTES)
    return path


def _follow(path: str, entry: Entry, by_path: dict[str, Entry]) -> Entry | None:
    """Where an entry leads. Links are looked up in `by_path` alone, so reach nothing else."""
    for _ in range(limits.MAX_LINK_HOPS):
        if entry.kind != stat.S_IFLNK or entry.size > limits.MAX_LINK_BYTES:
            break
        target = unicodedata.normalize("NFC", decode_name(entry.read()))
        path = posixpath.normpath(posixpath.join(_folder_of(path), target))
        if path not in by_path:
            break
        entry = by_path[path]
    return None if entry.kind == stat.S_IFLNK else entry


def _folder_of(path: str) -> str:
    return path[: path.rfind("/") + 1]
