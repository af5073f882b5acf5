"""A notebook laid against the handout: what the student added, and where.

It goes by content alone, since ids and metadata do not survive Colab or a merge. Only a line that
is exactly the handout's is taken for the statement, so nothing of a student's is ever hidden.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from grader.features.answers.documents import Cell
from grader.features.answers.handout import (
    FILLERS,
    SHORTEST_ANCHOR,
    Handout,
    Place,
    lines_of,
    squeezed,
)

LEAST_SHARE = 1 / 3  # of a place's anchors; with fewer, a cell merely quotes it


class Piece(NamedTuple):
    """Something that the student added, or an untouched cell of code with its outputs."""

    cell: Cell
    places: tuple[Place, ...]  # in or under which it stands
    is_own: bool = True
    is_added: bool = True  # not a cell of the handout that they edited


class Alignment:
    def __init__(self, handout: Handout, cells: Sequence[Cell]) -> None:
        self.handout, self._homes = handout, _homes(handout, cells)
        self.present = {place for places in self._homes.values() for place in places}
        self._unwritten = set[Place]()
        self._at = handout.places[0]
        self.pieces = [piece for n, cell in enumerate(cells) for piece in self._read(n, cell)]

    def is_intact(self, room: Place) -> bool:
        """Whether it is still there, so that its being empty means something."""
        return room in self.present and (
            room in self._unwritten or (room.kind == "room" and room.is_code)
        )

    def _read(self, number: int, cell: Cell) -> Iterator[Piece]:
        places = self._homes.get(number, [])
        left = Counter(line for place in places for line in lines_of(place.source))
        if cell["cell_type"] == "code":
            yield from self._code(cell, places, left)
        else:
            yield from self._text(cell, places, left)

    def _code(self, cell: Cell, places: list[Place], left: Counter[str]) -> Iterator[Piece]:
        """Code is kept whole, as it must be to be understood."""
        where = tuple(places) or (self._at,)
        self._at, lines = where[-1], cell["source"].split("\n")
        kept = [line for line in lines if not self._is_placeholder(squeezed(line))]
        typed = Counter(lines_of(source := "\n".join(kept).strip("\n")))
        is_own = bool(typed.keys() - left.keys() - self.handout.earlier - FILLERS)
        is_own |= bool(places) and bool(
            left.keys() - typed.keys() - self.handout.placeholders - FILLERS
        )
        if typed and typed.keys() <= FILLERS:
            self._unwritten.add(self._at)
        elif typed:
            yield Piece(cell | {"source": source}, where, is_own, is_added=not places)

    def _text(self, cell: Cell, places: list[Place], left: Counter[str]) -> Iterator[Piece]:
        run: list[str] = []
        is_waiting = bool(places)  # for the first line of the statement
        for line in cell["source"].split("\n"):
            text = squeezed(line)
            if self._is_placeholder(text):
                continue
            place = next((p for p in places if text in p.anchors), None)
            is_statement = left[text] > 0 or (bool(places) and text in self.handout.earlier)
            # A bare `$$` or `|---|` among the student's lines is theirs.
            if not is_statement or (
                not place and any(map(str.strip, run)) and len(text) < SHORTEST_ANCHOR
            ):
                run.append(line)
                continue
            left[text] -= 1
            yield from self._run(cell, run)
            self._at = place or (places[0] if is_waiting else self._at)
            run, is_waiting = [], False
        yield from self._run(cell, run)

    def _run(self, cell: Cell, lines: list[str]) -> Iterator[Piece]:
        if (text := "\n".join(lines).strip("\n")).strip():
            yield Piece(cell | {"source": text}, (self._at,))

    def _is_placeholder(self, line: str) -> bool:
        if found := line in self.handout.placeholders:
            self._unwritten.add(self._at)
        return found


def _homes(handout: Handout, cells: Sequence[Cell]) -> dict[int, list[Place]]:
    """The cell that each place has become: the first that holds most of it."""
    owner = {line: place for place in handout.places for line in place.anchors}
    best: dict[Place, tuple[int, int]] = {}
    for number, cell in enumerate(cells):
        lines = [line for line in set(lines_of(cell["source"])) if line in owner]
        for place, count in Counter(owner[line] for line in lines).items():
            is_enough = place.kind == "task" or count >= LEAST_SHARE * len(place.anchors)
            if is_enough and count > best.get(place, (0, 0))[0]:
                best[place] = count, number
    homes = defaultdict(list)
    for place in filter(best.__contains__, handout.places):
        homes[best[place][1]].append(place)
    return homes
