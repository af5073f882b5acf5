"""Landlock, which decides the files that a process may open. See landlock(7)."""

import ctypes
import os
import struct
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446  # the same on every architecture
ASK_VERSION = PATH_BENEATH = 1
PR_SET_NO_NEW_PRIVS = 38

EXECUTE, WRITE_FILE, READ_FILE, READ_DIR, REMOVE_DIR, REMOVE_FILE = (1 << bit for bit in range(6))
MAKE_DIR, MAKE_FILE, MOVE, TRUNCATE = 1 << 7, 1 << 8, 1 << 13, 1 << 14
READ = READ_FILE | READ_DIR
WRITE = WRITE_FILE | REMOVE_DIR | REMOVE_FILE | MAKE_DIR | MAKE_FILE | MOVE | TRUNCATE
OF_A_FILE = READ_FILE | WRITE_FILE | TRUNCATE

libc = ctypes.CDLL(None, use_errno=True)


class Rules:
    """Worked out once, and applied by each worker."""

    def __init__(
        self, readable: Iterable[Path], listable: Iterable[Path], runnable: Iterable[Path] = ()
    ) -> None:
        wanted = [(path, READ) for path in readable] + [(path, READ_DIR) for path in listable]
        self._rules = [
            (bytes(path), rights if os.path.isdir(path) else rights & OF_A_FILE)  # noqa: PTH112
            for path, rights in wanted
        ]
        self._rules += [(bytes(path), READ_FILE | EXECUTE) for path in runnable]

    def restrict(self, writable: str) -> None:
        version = _call(CREATE_RULESET, None, 0, ASK_VERSION)
        known = {1: MOVE, 2: TRUNCATE}.get(version, TRUNCATE << 1) - 1
        ruleset = _call(CREATE_RULESET, struct.pack("Q", known), 8, 0)

        def allow(path: str | bytes, rights: int) -> int:
            descriptor = os.open(path, os.O_PATH)
            rule = struct.pack("=Qi", rights & known, descriptor)
            _call(ADD_RULE, ruleset, PATH_BENEATH, rule, 0)
            return descriptor

        for path, rights in self._rules:
            with suppress(FileNotFoundError, PermissionError):
                os.close(allow(path, rights))
        os.close(allow(writable, READ | WRITE))
        os.close(allow(os.devnull, OF_A_FILE))
        # KMeans finds its BLAS there. Left open, or the kernel may forget the file and its rule.
        allow("/proc/self/maps", READ_FILE)
        libc.prctl(PR_SET_NO_NEW_PRIVS, *map(ctypes.c_long, (1, 0, 0, 0)))
        _call(RESTRICT_SELF, ruleset, 0)
        os.close(ruleset)


def _call(number: int, *args: int | bytes | None) -> int:
    words = [ctypes.c_long(arg) if isinstance(arg, int) else arg for arg in (number, *args)]
    result: int = libc.syscall(*words)
    if result < 0:
        raise OSError(0, os.strerror(ctypes.get_errno()), "Landlock")
    return result
