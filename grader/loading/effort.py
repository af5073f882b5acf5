"""A bound on the time that reading takes: it happens in the grader, outside any sandbox."""

import time

from grader.errors import UnreadableError
from grader.language import tr

SECONDS = 30  # of CPU; real work takes well under one


class Effort:
    def __init__(self) -> None:
        self._deadline = time.process_time() + SECONDS

    def check(self) -> None:
        if time.process_time() > self._deadline:
            raise UnreadableError(
                tr("The code is too long or tangled to be read in {seconds} s.", seconds=SECONDS)
            )
