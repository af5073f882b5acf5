"""A submission's own code, and its fingerprints: the winnowing of Schleimer, Wilkerson, Aiken."""

import zlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from pygments.token import Comment, Name, String, Text

from grader.core.errors import UnreadableError
from grader.core.loading.cells import read_cells
from grader.features.pages.lexing import Token, tokens
from grader.features.pages.similarity import Fingerprints

GRAM = 25  # characters, once each name is one letter and comments and spaces are gone
WINDOW = 4  # of these many in a row, the least hash is kept
LONGEST_CODE = 200_000


def fingerprints(files: Mapping[str, bytes], template: tuple[str, ...]) -> Fingerprints:
    """`template` holds the cells that students are given."""
    lexed = _lexed(cell for cell in cells_of(files) if cell not in template)
    code, (hashes, spans) = "".join(text for _, text in lexed).rstrip(), _grams(lexed)
    if len(hashes) < WINDOW:
        return Fingerprints(code, [], [])
    least = sliding_window_view(hashes, WINDOW).argmin(axis=1)
    chosen = np.unique(least + np.arange(len(least)))
    own = chosen[~np.isin(hashes[chosen], _given(template))]
    return Fingerprints(code, hashes[own].tolist(), spans[own].tolist())


def cells_of(files: Mapping[str, bytes]) -> tuple[str, ...]:
    cells = []
    for name, content in files.items():
        with suppress(UnreadableError):
            cells += [
                cell.text
                for part in read_cells(name, content).values()
                for cell in part
                if cell.is_code
            ]
    return tuple(dict.fromkeys(map(str.strip, cells)))


@cache
def _given(template: tuple[str, ...]) -> NDArray[Any]:
    return _grams(_lexed(template))[0]


def _lexed(cells: Iterable[str]) -> list[Token]:
    lexed, room = list[Token](), LONGEST_CODE
    for cell in filter(None, cells):
        lexed += [*tokens(cell[:room]), (Text, "\n")]
        if (room := room - len(cell) - 2) <= 0:
            break
    return lexed


def _grams(lexed: list[Token]) -> tuple[NDArray[Any], NDArray[Any]]:
    """The hash of each, and where it starts and ends in the code."""
    parts = [text if (letter := _letter(kind)) is None else letter for kind, text in lexed]
    bare = "".join(parts).encode("ascii", "replace")
    hashes = np.array([zlib.crc32(bare[i : i + GRAM]) for i in range(len(bare) - GRAM + 1)])
    lengths = np.array([len(text) for _, text in lexed], int)
    token = np.repeat(np.arange(len(parts)), list(map(len, parts)))  # of each character
    ends = lengths.cumsum()[token]
    return hashes, np.stack([(ends - lengths[token])[: len(hashes)], ends[GRAM - 1 :]], axis=1)


@cache
def _letter(kind: Any) -> str | None:
    """What stands for every token of this kind, if anything does."""
    if kind in Text or kind in Comment:
        return ""
    if kind in String:
        return "S"
    if kind is Name or kind in Name.Function or kind in Name.Class:
        return "V"
    return None
