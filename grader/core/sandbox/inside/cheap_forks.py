"""A worker is mostly a fork, the pages that it then copies, and their release."""

import ctypes
import gc
from pathlib import Path

MADV_COLLAPSE, HUGE_PAGE = 25, 2**21

_libc = ctypes.CDLL(None)


def settle() -> None:
    """Once the libraries are imported."""
    gc.freeze()  # or a worker's first collection copies every page
    # A huge page is one entry to copy, and not 512. Before Linux 6.1, nothing happens.
    for line in Path("/proc/self/maps").read_bytes().splitlines():
        span, rights, _, _, _, *name = line.split()
        if rights == b"rw-p" and name in ([], [b"[heap]"]):
            start, end = (int(address, 16) for address in span.split(b"-"))
            for page in range(start + -start % HUGE_PAGE, end - HUGE_PAGE + 1, HUGE_PAGE):
                _libc.madvise(ctypes.c_void_p(page), ctypes.c_size_t(HUGE_PAGE), MADV_COLLAPSE)
