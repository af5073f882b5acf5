"""A student's text can make a parser crawl, and their PDF a decoder. Both are for a pool's jobs."""

import faulthandler
import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

SECONDS = 20  # for one upload


class TooSlow(BaseException):
    """Not an Exception, so that no library swallows it."""


@contextmanager
def limited() -> Iterator[None]:
    """The block is abandoned when its CPU time is up."""

    def stop(*_: object) -> None:
        raise TooSlow

    if not hasattr(signal, "setitimer"):  # Windows
        with fatal_if_slow():
            yield
        return
    signal.signal(signal.SIGPROF, stop)
    signal.setitimer(signal.ITIMER_PROF, SECONDS)
    try:
        with suppress(TooSlow):
            yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


@contextmanager
def fatal_if_slow() -> Iterator[None]:
    """The process ends, which alone stops a library that is not Python."""
    with Path(os.devnull).open("w") as nowhere:
        faulthandler.dump_traceback_later(SECONDS, exit=True, file=nowhere)
        try:
            yield
        finally:
            faulthandler.cancel_dump_traceback_later()
