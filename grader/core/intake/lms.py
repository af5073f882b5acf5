"""The names that Moodle and Canvas give to the files and folders of their archives."""

import re
import unicodedata
from dataclasses import dataclass

_MOODLE = re.compile(
    r"(?P<name>.+?)(?:_(?P<id>[0-9]+))?_assignsubmission_[a-z0-9]+(?:_(?P<file>.*))?"
)
_CANVAS_FILE = r"_(?:[1-9][0-9]*_(?P<file>.+)|(?P<entry>text\.html|link\.html))"
_CANVAS_ANONYMOUS = re.compile(r"(?P<late>LATE_)?anon_(?P<id>[A-Za-z0-9]+)" + _CANVAS_FILE)
_CANVAS = re.compile(
    r"""
    (?!(?:(?!_[0-9]).)*_(?:                        # the first numbers are a date, not two ids:
        20[0-9]{2}_(?:1[0-2]|[1-9])_               # 2024_10_15
        | 20[2-9][0-9]_(?:20)?[2-9][0-9]_          # 2024_25, 2024_2025
        | [0-9]{1,2}_[0-9]{1,2}_20[2-9][0-9][._]   # 15_10_2024
    ))
    (?P<name>[^ .A-Z-]+?
        (?:_[0-9]{1,2}(?=_[0-9]{3,}_[0-9]{3,}_))?  # the group "team_7" is not the user 7
    )
    (?P<late>_LATE)?
    _(?P<id>[1-9][0-9]*)
    """
    + _CANVAS_FILE,
    re.VERBOSE,
)
_REUPLOAD = re.compile(
    r"""
    ^(.+)
    -(?:[1-9][0-9]? | [0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})  # after -7 comes a UUID
    ((?:\.[A-Za-z][A-Za-z0-9]*)* \.[A-Za-z0-9]* |)$                 # .tar.gz is one extension
    """,
    re.VERBOSE,
)


@dataclass(frozen=True)
class Label:
    """What a platform wrote around the student's own file name."""

    id: str | None  # Moodle's default group has none
    name: str | None  # None under anonymous marking
    file: str  # empty for a Moodle folder
    canvas: bool = False
    late: bool = False

    @property
    def student(self) -> str:
        return self.id or self.name or ""


def parse_label(filename: str) -> Label | None:
    """Read one file or folder name; None if no platform wrote it."""
    if "/" in filename or "\\" in filename:  # an id must be safe as a file name
        return None
    filename = unicodedata.normalize("NFC", filename)
    if match := _MOODLE.fullmatch(filename):
        blind = match["id"] and match["name"] == "Participant"
        return Label(match["id"], None if blind else match["name"], match["file"] or "")
    if match := _CANVAS_ANONYMOUS.fullmatch(filename) or _CANVAS.fullmatch(filename):
        name, file = match.groupdict().get("name"), match["file"] or match["entry"]
        return Label(match["id"], name, file, canvas=True, late=bool(match["late"]))
    return None


def original_name(label: Label) -> str:
    """The name on the student's disk: Canvas makes a second upload of utils.py utils-1.py."""
    return _REUPLOAD.sub(r"\1\2", label.file) if label.canvas else label.file
