"""Pairs of teams whose code is alike. It is evidence for a person, and moves no mark."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from msgspec import Struct

THRESHOLD = 0.6  # of the fingerprints of the shorter one
FEWEST_SHARED = 60  # about ten lines
SMALL_CLASS = 10  # in a larger one, what more than half of the class wrote says nothing
MOST_PAIRS = 50
BLOCK = 200  # rows compared at once


class Fingerprints(Struct):
    code: str
    hashes: list[int]
    spans: list[tuple[int, int]]  # of each hash, in the code


class Pair(NamedTuple):
    share: float
    first: int
    second: int
    hashes: list[int]


class Comparison(Struct):
    share: float
    teams: tuple[int, int]
    sides: list[list[tuple[bool, str]]]


class Similar(Struct):
    key: str
    pairs: list[Comparison]
    count: int


def compare(key: str, uploads: list[str], prints_of: Callable[[str], Fingerprints]) -> Similar:
    """One upload for each team, so partners are never compared."""
    pairs, count = similar_pairs(map(prints_of, uploads))
    compared = []
    for share, first, second, hashes in pairs:
        sides = [list(marked(prints_of(uploads[index]), hashes)) for index in (first, second)]
        compared.append(Comparison(share, (first, second), sides))
    return Similar(key, compared, count)


def similar_pairs(prints: Iterable[Fingerprints]) -> tuple[list[Pair], int]:
    """The closest pairs, and how many there are in all."""
    from scipy.sparse import csr_array

    rows = [np.unique(np.array(one.hashes, np.uint32)) for one in prints]
    if len(rows) < 2:
        return [], 0
    values, columns, counts = np.unique(
        np.concatenate(rows), return_inverse=True, return_counts=True
    )
    is_telling = (counts <= max(len(rows) / 2, SMALL_CLASS))[columns]
    owners = np.repeat(np.arange(len(rows)), list(map(len, rows)))[is_telling]
    entries = np.ones(len(owners), np.int32), (owners, columns[is_telling])
    has = csr_array(entries, shape=(len(rows), len(values) + 1))
    sizes, turned = np.array(list(map(len, rows))), has.T.tocsr()

    best: list[tuple[float, int, int]] = []
    total = 0
    for start in range(0, len(rows), BLOCK):
        shared = (has[start : start + BLOCK] @ turned).tocoo()
        first, second = shared.row + start, shared.col
        share = shared.data / np.minimum(sizes[first], sizes[second])
        (close,) = np.nonzero(
            (first < second) & (share >= THRESHOLD) & (shared.data >= FEWEST_SHARED)
        )
        total += len(close)
        top = close[np.argsort(-share[close], kind="stable")[:MOST_PAIRS]]
        best += [(float(share[k]), int(first[k]), int(second[k])) for k in top]
    best.sort(key=lambda pair: (-pair[0], pair[1:]))
    return [
        Pair(share, i, j, values[np.intersect1d(has[[i]].indices, has[[j]].indices)].tolist())
        for share, i, j in best[:MOST_PAIRS]
    ], total


def marked(prints: Fingerprints, hashes: Sequence[int]) -> Iterator[tuple[bool, str]]:
    """The code in runs, each with whether it is shared."""
    shared, is_shared = set(hashes), np.zeros(len(prints.code), bool)
    for value, (start, end) in zip(prints.hashes, prints.spans, strict=True):
        if value in shared:
            is_shared[start:end] = True
    changes = np.flatnonzero(np.diff(is_shared)) + 1
    for start, end in pairwise([0, *changes, len(is_shared)] if prints.code else []):
        yield bool(is_shared[start]), prints.code[start:end]
