"""The notebook that students were given, as a map of the places where they answer."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from grader.core.language import LANGUAGES, speaking, tr

HEADING = re.compile(r"^#{1,4} +(.+)", re.MULTILINE)
SELFCHECK = re.compile(r'selfcheck\("(\w+)"\)')
ADOPTED = ("YOUR ANSWER HERE", "_Type your answer here, replacing this text._", "# YOUR CODE HERE")
FILLERS = {"raise NotImplementedError", "raise NotImplementedError()", "...", "pass"}
SHORTEST_ANCHOR = 8  # characters

Kind = Literal["text", "given", "task", "room"]


@dataclass(eq=False)
class Place:
    """One cell of the handout, with the bare rooms that follow it."""

    kind: Kind
    source: str
    is_code: bool
    section: int
    heading: str
    items: set[str] = field(default_factory=set)  # for which one writes in it, or under it
    anchors: set[str] = field(default_factory=set)  # the lines that no other cell has


class Handout:
    def __init__(self, cells: Sequence[Mapping[str, Any]], earlier: str, only_item: str) -> None:
        """`earlier` holds lines that an earlier edition had. `only_item` takes every room."""
        self.earlier, self.places = set(lines_of(earlier)), list[Place]()
        self.placeholders = set(ADOPTED)
        for language in LANGUAGES:
            with speaking(language):
                self.placeholders |= {tr("*Write your answer here.*"), f"# {tr('Your experiment')}"}
                self.placeholders.add(f"# {tr('Your code')}")
        counts = Counter(line for cell in cells for line in set(lines_of(cell["source"])))
        section, heading = 0, ""
        for cell, following in zip(cells, [*cells[1:], {"source": ""}], strict=True):
            source, is_code = cell["source"], cell["cell_type"] == "code"
            if not is_code and (headings := HEADING.findall(source)):
                section, heading = section + 1, headings[-1].strip()
            place = Place(_kind(cell, following["source"]), source, is_code, section, heading)
            lines = set(lines_of(source)) - self.placeholders - FILLERS
            place.anchors = {x for x in lines if counts[x] == 1 and len(x) >= SHORTEST_ANCHOR}
            if lines or place.kind != "room" or not self.places:
                self.places.append(place)
            if "rubric" in cell["metadata"]:
                self.places[-1].items |= set(
                    cell["metadata"]["rubric"] or filter(None, [only_item])
                )

    def rooms(self, item: str) -> list[Place]:
        return [place for place in self.places if item in place.items]

    def items_near(self, place: Place) -> set[str]:
        """Those that have a room under the same heading."""
        return {i for other in self.places if other.section == place.section for i in other.items}

    def demonstrations(self, room: Place) -> list[Place]:
        """The given cells just above a room, whose outputs an answer is likely to discuss."""
        found = [room] if room.kind == "given" else []
        for place in reversed(self.places[: self.places.index(room)]):
            if place.kind != "given" or place.section != room.section or place.items:
                break
            found.append(place)
        return found

    def question(self, item: str) -> str:
        """The statement of each section in which it is answered, down to its last room there."""
        rooms = self.rooms(item) or [p for p in self.places if item in SELFCHECK.findall(p.source)]
        last = {room.section: self.places.index(room) for room in rooms}
        above = (p for n, p in enumerate(self.places) if n <= last.get(p.section, -1))
        texts = (place.source for place in above if not place.is_code)
        lines = "\n\n".join(texts).split("\n")
        return "\n".join(line for line in lines if line.strip() not in self.placeholders)

    def tasks_near(self, item: str) -> list[str]:
        sections = {room.section for room in self.rooms(item)}
        near = (place for place in self.places if place.section in sections)
        return [task for place in near for task in SELFCHECK.findall(place.source)]

    def is_opening(self, place: Place) -> bool:
        """Above any task or room, where people write their names."""
        before = self.places[: self.places.index(place) + 1]
        return not any(SELFCHECK.match(p.source) or p.items for p in before)


def lines_of(text: str) -> Iterable[str]:
    return filter(None, map(squeezed, text.splitlines()))


def squeezed(line: str) -> str:
    return " ".join(line.split())


def _kind(cell: Mapping[str, Any], following: str) -> Kind:
    if "rubric" in cell["metadata"]:
        return "room"
    if cell["cell_type"] != "code":
        return "text"
    source = cell["source"]
    is_task = "selfcheck" in source or "NotImplementedError" in source or SELFCHECK.match(following)
    return "task" if is_task else "given"
