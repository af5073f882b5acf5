"""What a slow worker answered, so that the same code need not run again for the same calls.

A transcript does not depend on the checks, which judge its replies afresh.
"""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple, NoReturn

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


class Request(NamedTuple):
    is_fresh: bool  # it is the worker's first
    args: Sequence[Any]


class Transcribed:
    """In place of a worker. It reads from an earlier transcript while the calls are the same."""

    def __init__(self, worker: Worker, earlier: Sequence[Line]) -> None:
        self._worker, self._earlier = worker, earlier
        self._codec = Codec(borrow=_refuse)
        self._read: list[Line] = []
        self._skipped: list[Request] = []
        # Most workers are too fast to keep, so their calls are not digested until the end.
        self._made: list[tuple[Request, Returned | Raised | None, bool]] = []
        self._is_fresh = True

    def __getattr__(self, name: str) -> Any:
        return getattr(self._worker, name)

    @property
    def was_helped(self) -> bool:
        return self._worker.was_helped or any(line.was_helped for line in self._read[-1:])

    @property
    def lines(self) -> list[Line]:
        """The new transcript, or nothing if it is not worth keeping."""
        if self._worker.budget.spent < LEAST_SECONDS or self._worker.load_failures:
            return []
        lines, room = [*self._read], MOST_BYTES - sum(len(line.answer) for line in self._read)
        for request, answer, was_helped in self._made:
            room -= len(encoded := msgpack.encode(answer))
            if not answer or room < 0 or not (call := self._digest(request)):
                return []
            lines.append(Line(call, encoded, isinstance(answer, Raised), was_helped))
        return lines

    def restart(self) -> None:
        self._is_fresh = True
        self._worker.restart()

    close = restart

    def call(self, args: Sequence[Any]) -> Reply:
        request, self._is_fresh = Request(self._is_fresh, copied(args)), False
        if line := self._next_line(request):
            self._skipped.append(request)
            self._read.append(line)
            if isinstance(kept := DECODER.decode(line.answer), Raised):
                raise Threw(kept.error)
            return Reply(self._codec.decode(kept.value), kept.wrappings, kept.changed)
        answer: Returned | Raised | None = None
        try:
            self._catch_up(request.is_fresh)
            reply = self._worker.call(args)
            with suppress(RecursionError):
                answer = Returned(self._codec.encode(reply.value), reply.wrappings, reply.changed)
            return reply
        except Threw as threw:
            answer = Raised(threw.error)
            raise
        finally:
            self._made.append((request, answer, self.was_helped))

    def _next_line(self, request: Request) -> Line | None:
        coming = self._earlier[len(self._read) :][:1]
        return next((line for line in coming if line.call == self._digest(request)), None)

    def _digest(self, request: Request) -> bytes | None:
        """Nothing once a function has crossed, since it may have been called."""
        args = copied(request.args)  # encoding uses an iterator up
        sent = msgpack.encode([request.is_fresh, *map(self._codec.argument, args)])
        return None if self._codec.lent else hashlib.sha256(sent).digest()

    def _catch_up(self, is_fresh: bool) -> None:
        """The worker may remember its calls, and their time counts."""
        skipped, self._skipped, self._earlier = self._skipped, [], ()
        for was_fresh, args in skipped:
            if was_fresh:
                self._worker.restart()
            with suppress(Threw):
                self._worker.call(args)
        if is_fresh:
            self._worker.restart()


def _refuse(handle: int) -> NoReturn:
    raise ValueError("a transcript holds no function")
