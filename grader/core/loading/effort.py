"""A bound on the time that reading takes: it happens in the grader, outside any sandbox."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from grader.core.errors import UnreadableError
from grader.core.language import tr

SECONDS = 30  # of CPU; real work takes well under one


class Effort:
    def __init__(self) -> None:
        self._left: float = SECONDS
        self._deadline = time.process_time() + self._left

    @contextmanager
    def counted(self) -> Iterator[None]:
        """Reading resumes when a task fails. The time of the checks in between is not its own."""
        self._deadline = time.process_time() + self._left
        try:
            yield
        finally:
            self._left = self._deadline - time.process_time()

    def check(self) -> None:
        if time.process_time() > self._deadline:
            raise UnreadableError(
                tr("The code is too long or tangled to be read in {seconds} s.", SECONDS)
            )
