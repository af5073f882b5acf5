"""A submission's own code, and copydetect's winnowed fingerprints of it."""

import zlib
from collections.abc import Mapping
from contextlib import suppress
from functools import cache

import numpy as np
from copydetect.utils import filter_code, winnow

from grader.core.errors import UnreadableError
from grader.core.loading.cells import read_cells
from grader.features.pages.similarity import Fingerprints

GRAM = 25  # characters, once each name is one letter and comments and spaces are gone
WINDOW = 4
LONGEST_CODE = 200_000


def fingerprints(files: Mapping[str, bytes], template: tuple[str, ...]) -> Fingerprints:
    """`template` holds the cells that students are given."""
    code = "\n\n".join(cell for cell in cells_of(files) if cell not in template)[:LONGEST_CODE]
    hashes, offsets = _hashes(code)
    if not hashes.size:
        return Fingerprints(code, [], [])
    chosen, starts = winnow(hashes, WINDOW, remove_duplicates=False)
    is_own = ~np.isin(chosen, _given(template))
    spans = np.stack([starts[is_own], starts[is_own] + GRAM], axis=1)
    spans += offsets[np.searchsorted(offsets[:, 0], spans).clip(max=len(offsets) - 1), 1]
    return Fingerprints(code, chosen[is_own].tolist(), spans.tolist())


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
def _given(template: tuple[str, ...]) -> "np.ndarray":
    return _hashes("\n\n".join(template))[0]


def _hashes(code: str) -> tuple["np.ndarray", "np.ndarray"]:
    """By CRC, since copydetect's own hash differs from one process to the next."""
    bare, offsets = filter_code(code, "", "python")
    text = bare.encode("ascii", "replace")
    return np.array([zlib.crc32(text[i : i + GRAM]) for i in range(len(text) - GRAM + 1)]), offsets
