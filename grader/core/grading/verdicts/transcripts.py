"""What a slow worker answered, so that the same code need not run again for the same calls.

A transcript does not depend on the checks, which judge its replies afresh.
"""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NoReturn

from msgspec import Struct, msgpack

from grader.core.checks.copying import copied
from grader.core.sandbox.errors import Threw
from grader.core.sandbox.interface import Reply
from grader.core.sandbox.limits import MB
from grader.core.sandbox.protocol import Raised, Returned
from grader.core.sandbox.values import Codec
from grader.core.sandbox.worker import Worker

LEAST_SECONDS, MOST_BYTES = 0.1, 2 * MB  # of one that is worth keeping
DECODER: msgpack.Decoder[Returned | Raised] = msgpack.Decoder(Returned | Raised)


class Line(Struct, frozen=True, array_like=True):
    call: bytes  # a digest
    answer: bytes  # as a worker would send it
    has_raised: bool
    was_helped: bool


class Transcribed:
    """In place of a worker. It reads from an earlier transcript while the calls are the same."""

    def __init__(self, worker: Worker, earlier: Sequence[Line]) -> None:
        self._worker, self._earlier = worker, earlier
        self._codec = Codec(borrow=_refuse)
        self._lines: list[Line] = []
        self._skipped: list[tuple[bool, Sequence[Any]]] = []
        self._room, self._is_whole, self._is_fresh = MOST_BYTES, True, True
        self._was_helped = False

    def __getattr__(self, name: str) -> Any:
        return getattr(self._worker, name)

    @property
    def was_helped(self) -> bool:
        return self._was_helped or self._worker.was_helped

    @property
    def lines(self) -> list[Line]:
        """The new transcript, or nothing if it is not worth keeping."""
        is_slow = self._worker.budget.spent >= LEAST_SECONDS
        return self._lines if is_slow and self._is_whole and not self._worker.load_failures else []

    def restart(self) -> None:
        self._is_fresh = True
        self._worker.restart()

    close = restart

    def call(self, args: Sequence[Any]) -> Reply:
        is_fresh, self._is_fresh = self._is_fresh, False
        call, count = self._digest(is_fresh, args), len(self._lines)
        if count < len(self._earlier) and (line := self._earlier[count]).call == call:
            self._skipped.append((is_fresh, copied(args)))
            return self._read(line)
        self._earlier, self._is_whole = (), False  # until it has answered
        self._catch_up(is_fresh)
        try:
            reply = self._worker.call(args)
        except Threw as threw:
            if call:
                self._write(call, Raised(threw.error))
            raise
        with suppress(RecursionError):
            if call:
                value = self._codec.encode(reply.value)
                self._write(call, Returned(value, reply.wrappings, reply.changed))
        return reply

    def _digest(self, is_fresh: bool, args: Sequence[Any]) -> bytes | None:
        """Nothing once a function has crossed, since it may have been called."""
        if not self._is_whole:
            return None
        args = copied(args)  # encoding uses an iterator up
        sent = msgpack.encode([is_fresh, *map(self._codec.argument, args)])
        return None if self._codec.lent else hashlib.sha256(sent).digest()

    def _read(self, line: Line) -> Reply:
        self._lines.append(line)
        self._room, self._was_helped = self._room - len(line.answer), line.was_helped
        if isinstance(answer := DECODER.decode(line.answer), Raised):
            raise Threw(answer.error)
        return Reply(self._codec.decode(answer.value), answer.wrappings, answer.changed)

    def _write(self, call: bytes, answer: Returned | Raised) -> None:
        encoded = msgpack.encode(answer)
        self._lines.append(Line(call, encoded, isinstance(answer, Raised), self.was_helped))
        self._room -= len(encoded)
        self._is_whole = self._room >= 0 and not self._codec.lent

    def _catch_up(self, is_fresh: bool) -> None:
        """The worker may remember its calls, and their time counts."""
        skipped, self._skipped = self._skipped, []
        for was_fresh, args in skipped:
            if was_fresh:
                self._worker.restart()
            with suppress(Threw):
                self._worker.call(args)
        if is_fresh:
            self._worker.restart()


def _refuse(handle: int) -> NoReturn:
    raise ValueError("a transcript holds no function")
