"""A group has one name in Moodle's worksheet, and another in its zip."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from grader.core.language import tr
from grader.marks.classroom.people import Person
from grader.marks.tables.values import fold

TAG = re.compile(r"<(?!\s)[^>]*>?")
BARE_AMPERSAND = re.compile(r"&(?![A-Za-z0-9#]{1,8};)")
DELETED = re.compile(r"""[&<>"'`:/\\|\x00-\x1f]""")


class GroupNames:
    def __init__(self, platform: Sequence[Person], own: Sequence[Person]) -> None:
        groups = {person.team for person in platform if person.team}
        alike = Counter(map(fold, groups))
        # People spell one name in several ways, but Moodle does not: C++ and C# are two groups.
        self._exact = {name for name in groups if alike[fold(name)] > 1 or not fold(name)}
        names = sorted(groups) + sorted({person.team for person in own if person.team})
        self._in_zip = {name: _as_file_name(_as_html(name)) for name in names}
        self._loosely = {n: {fold(self._in_zip[n]), fold(_as_file_name(n))} for n in names}

    def key(self, name: str) -> str:
        """Equal for the names of one team."""
        return name if name in self._exact else fold(name)

    def behind(self, folder: str) -> list[str]:
        """The groups that the zip would call so. If there are several, nothing tells which."""
        found = [name for name, spelling in self._in_zip.items() if spelling == folder]
        if not found and (words := fold(folder)):  # one's own list, or another version of Moodle
            found = [name for name, forms in self._loosely.items() if words in forms]
        return list({self.key(name): name for name in found}.values())


def namesakes(groups: Sequence[str]) -> str:
    return tr(
        "Moodle's zip gives one name to {groups:and}, so this upload counts for neither: rename "
        "one in Moodle, then download the zip and the worksheet again.",
        map(repr, groups),
    )


def _as_html(name: str) -> str:
    return TAG.sub("", BARE_AMPERSAND.sub("&amp;", name)).replace("<", "&lt;").replace(">", "&gt;")


def _as_file_name(text: str) -> str:
    kept = DELETED.sub("", unicodedata.normalize("NFC", text).replace("_", " "))
    return re.sub("[*?]", "_", kept)
