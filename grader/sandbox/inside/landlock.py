"""Landlock, which decides the files that a process may open. See landlock(7)."""

import ctypes
import os
import stat
import struct
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446  # the same on every architecture
ASK_VERSION = PATH_BENEATH = 1
PR_SET_NO_NEW_PRIVS = 38

WRITE_FILE, READ_FILE, READ_DIR, REMOVE_DIR, REMOVE_FILE = (1 << bit for bit in range(1, 6))
MAKE_DIR, MAKE_FILE, MOVE, TRUNCATE = 1 << 7, 1 << 8, 1 << 13, 1 << 14
READ = READ_FILE | READ_DIR
WRITE = WRITE_FILE | REMOVE_DIR | REMOVE_FILE | MAKE_DIR | MAKE_FILE | MOVE | TRUNCATE
OF_A_FILE = READ_FILE | WRITE_FILE | TRUNCATE

libc = ctypes.CDLL(None, use_errno=True)


def restrict(readable: Iterable[Path], listable: Iterable[Path], writable: Path) -> None:
    version = _call(CREATE_RULESET, None, 0, ASK_VERSION)
    known = {1: MOVE, 2: TRUNCATE}.get(version, TRUNCATE << 1) - 1
    ruleset = _call(CREATE_RULESET, struct.pack("Q", known), 8, 0)

    def allow(path: Path, rights: int) -> int:
        descriptor = os.open(path, os.O_PATH)
        if not stat.S_ISDIR(os.fstat(descriptor).st_mode):
            rights &= OF_A_FILE
        _call(ADD_RULE, ruleset, PATH_BENEATH, struct.pack("=Qi", rights & known, descriptor), 0)
        return descriptor

    for paths, rights in ((readable, READ), (listable, READ_DIR)):
        for path in paths:
            with suppress(FileNotFoundError, PermissionError):
                os.close(allow(path, rights))
    os.close(allow(writable, READ | WRITE))
    os.close(allow(Path(os.devnull), READ | WRITE))
    # KMeans finds its BLAS there. Left open, or the kernel may forget the file and its rule.
    allow(Path("/proc/self/maps"), READ)
    libc.prctl(PR_SET_NO_NEW_PRIVS, *map(ctypes.c_long, (1, 0, 0, 0)))
    _call(RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)


def _call(number: int, *args: int | bytes | None) -> int:
    words = [ctypes.c_long(arg) if isinstance(arg, int) else arg for arg in (number, *args)]
    result: int = libc.syscall(*words)
    if result < 0:
        raise OSError(f"Landlock is not available: {os.strerror(ctypes.get_errno())}")
    return result
