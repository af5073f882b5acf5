"""One of a student's documents: which of its pieces answer which item."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from grader.features.answers.aligning import Alignment, Piece
from grader.features.answers.documents import Cell
from grader.features.answers.handout import Handout, Place, lines_of

MOST_NAMES, LONGEST_NAME = 6, 8  # lines, and words in each
LEAST_PROSE = 30  # characters of comments, for them to be a possible answer
BADGE = re.compile(r"<a [^>]*colab.*colab-badge.*</a>")
NO_NAME = re.compile(r"[$=<\\]|://|www\.|!\[")
PROSE = re.compile(r"""#.*|(?s:\"\"\".*?\"\"\"|'''.*?''')""")


class Part(NamedTuple):
    heading: str
    cell: Cell
    is_folded: bool = False  # the code of a task, where it is not the point


class Notebook:
    def __init__(self, handouts: Sequence[Handout], cells: Sequence[Cell]) -> None:
        every = (Alignment(handout, cells) for handout in handouts)
        self._aligned = aligned = max(every, key=lambda one: len(one.present))
        self.handout, self._pieces = aligned.handout, aligned.pieces
        self.fit = len(aligned.present) / len(self.handout.places)

    @property
    def is_written_in(self) -> bool:
        return any(map(self._items, self._pieces))

    def answer(self, item: str) -> list[Part]:
        """With the outputs that it is likely to discuss."""
        own = [piece for piece in self._pieces if item in self._items(piece)]
        above = {p for room in self._filled(item) for p in self.handout.demonstrations(room)}
        return [
            _part(piece)
            if piece in own
            else _part(piece._replace(cell=piece.cell | {"source": ""}))
            for piece in self._pieces
            if piece in own or (piece.cell["outputs"] and above.intersection(piece.places))
        ]

    def has_lost(self, item: str) -> bool:
        filled, rooms = self._filled(item), self.handout.rooms(item)
        return not all(room in filled or self._aligned.is_intact(room) for room in rooms)

    def stray(self) -> list[Part]:
        """What stands under no heading that has a room."""
        return [_part(p) for p in self._pieces if self._may_answer(p) and not self._items(p)]

    def commented_code(self, item: str) -> list[Part]:
        """Under the item's heading. Some people prove things there."""
        sections = {room.section for room in self.handout.rooms(item)}
        near = (p for p in self._pieces if p.is_own and p.places[0].section in sections)
        return [_part(p) for p in near if self._is_task_code(p) and _has_prose(p)]

    def whole(self, *, folded: bool) -> Iterator[Part]:
        """All but the statement."""
        for piece in self._pieces:
            source, is_code = piece.cell["source"], piece.cell["cell_type"] == "code"
            if piece.is_own or (piece.cell["outputs"] and "selfcheck" not in source):
                is_one_task = [place.kind for place in piece.places] == ["task"]
                is_routine = is_code and not piece.is_added and not _has_prose(piece)
                is_folded = folded and is_routine and (is_one_task or self._is_opening(piece))
                yield _part(piece)._replace(is_folded=is_folded)

    def _filled(self, item: str) -> list[Place]:
        places = {p for piece in self._pieces if item in self._items(piece) for p in piece.places}
        return [room for room in self.handout.rooms(item) if room in places]

    def _items(self, piece: Piece) -> set[str]:
        """Those that it answers: of its room or, outside one, of the rooms under its heading."""
        if not self._may_answer(piece):
            return set()
        return set().union(*(p.items or self.handout.items_near(p) for p in piece.places))

    def _may_answer(self, piece: Piece) -> bool:
        return piece.is_own and not self._is_task_code(piece) and piece not in self._preamble

    def _is_task_code(self, piece: Piece) -> bool:
        """An answer to a task, or a helper beside one. An experiment has outputs."""
        if piece.cell["cell_type"] != "code":
            return False
        if not piece.is_added:
            is_merged = any(place.kind != "task" and place.items for place in piece.places)
            return any(place.kind == "task" for place in piece.places) and not is_merged
        has_code = bool(PROSE.sub("", piece.cell["source"]).strip())
        return has_code and not piece.places[0].items and not piece.cell["outputs"]

    def _is_opening(self, piece: Piece) -> bool:
        return all(map(self.handout.is_opening, piece.places))

    @cached_property
    def _preamble(self) -> list[Piece]:
        """Imports, and names beside the title, which answer nothing."""
        own = [
            p for p in self._pieces if p.is_own and self._is_opening(p) and not p.cell["outputs"]
        ]
        code = [p for p in own if p.cell["cell_type"] == "code" and not _has_prose(p)]
        title = (self.handout.places[0],)
        texts = [p for p in own if p.cell["cell_type"] != "code" and p.places == title]
        lines = [x for p in texts for x in lines_of(BADGE.sub("", p.cell["source"]))]
        are_names = len(lines) <= MOST_NAMES and not any(
            len(line.split()) > LONGEST_NAME or NO_NAME.search(line) for line in lines
        )
        return code + texts * are_names


def _has_prose(piece: Piece) -> bool:
    given = "" if piece.is_added else " ".join(x for p in piece.places for x in lines_of(p.source))
    lines = lines_of("\n".join(PROSE.findall(piece.cell["source"])))
    return sum(len(line) for line in lines if line not in given) >= LEAST_PROSE


def _part(piece: Piece) -> Part:
    return Part(piece.places[0].heading if piece.places[0].section > 1 else "", piece.cell)
