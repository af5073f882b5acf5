"""A submission's own code, and copydetect's winnowed fingerprints of it."""

import zlib
from collections.abc import Mapping
from contextlib import suppress
from functools import cache

import numpy as np
from copydetect.utils import filter_code, winnow

from grader.errors import UnreadableError
from grader.loading.cells import read_cells
from grader.pages.similarity import Fingerprints

GRAM = 25  # characters, once each name is one letter and comments and spaces are gone
WINDOW = 4
LONGEST_CODE = 200_000


def fingerprints(files: Mapping[str, bytes], template: str) -> Fingerprints:
    given_lines, given_hashes = _given(template)
    lines = [line for line in code_of(files).split("\n") if line.strip()]
    # A given line that opens or closes a string stays, or the rest would be read inside out.
    own = [line for line in lines if line.strip() not in given_lines or '"""' in line]
    code = "\n".join(own)[:LONGEST_CODE]
    hashes, offsets = _hashes(code)
    if not hashes.size:
        return Fingerprints(code, [], [])
    chosen, starts = winnow(hashes, WINDOW, remove_duplicates=False)
    is_own = ~np.isin(chosen, given_hashes)
    spans = np.stack([starts[is_own], starts[is_own] + GRAM], axis=1)
    spans += offsets[np.searchsorted(offsets[:, 0], spans).clip(max=len(offsets) - 1), 1]
    return Fingerprints(code, chosen[is_own].tolist(), spans.tolist())


def code_of(files: Mapping[str, bytes]) -> str:
    cells = []
    for name, content in files.items():
        with suppress(UnreadableError):
            cells += [cell.text for part in read_cells(name, content).values() for cell in part]
    return "\n".join(dict.fromkeys(cells))


@cache
def _given(template: str) -> tuple[set[str], "np.ndarray"]:
    return set(map(str.strip, template.split("\n"))), _hashes(template)[0]


def _hashes(code: str) -> tuple["np.ndarray", "np.ndarray"]:
    """By CRC, since copydetect's own hash differs from one process to the next."""
    bare, offsets = filter_code(code, "", "python")
    text = bare.encode("ascii", "replace")
    return np.array([zlib.crc32(text[i : i + GRAM]) for i in range(len(text) - GRAM + 1)]), offsets
