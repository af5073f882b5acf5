"""A solver's calls to a stand-in, straight from one worker to the other.

Only numbers go this way. Anything else, an exception included, is asked again through the grader.
"""

import os
import select
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any, NoReturn

from msgspec.msgpack import Decoder

from grader.core.sandbox.inside.calling import origins_of
from grader.core.sandbox.inside.figures import fresh_figures
from grader.core.sandbox.inside.own_code import OwnCodeRule
from grader.core.sandbox.protocol import Call, Channel, Error, Job, Raised, Returned
from grader.core.sandbox.shortcuts import ANSWERS, CALLS
from grader.core.sandbox.values import Codec
from grader.core.sandbox.wire import Items, RawArray, Wire

NUMBERS = {RawArray, float, int, bool, type(None)}
IN_A_ROW = 50  # then one goes through the grader, which gathers the workers on one core again
DECLINED = Raised(Error("", ""))
OF_CALLS = Decoder(Call)
OF_ANSWERS: Decoder[Returned | Raised] = Decoder(Returned | Raised)


class Asking:
    """The student's end."""

    def __init__(self, path: str, by_the_grader: Callable[[Call], Returned | Raised]) -> None:
        reader = _open(path + ANSWERS, "rb", os.O_RDONLY)  # so that it ends with the stand-in
        self._channel = Channel(reader, _open(path + CALLS, "wb"), OF_ANSWERS)
        self._by_the_grader = by_the_grader
        self._left, self._is_in_step = 0, True

    def ask(self, call: Call) -> Returned | Raised:
        is_plain = not call.kwargs and NUMBERS.issuperset(map(type, call.args))
        if is_plain and self._left and self._is_in_step:
            self._left, self._is_in_step = self._left - 1, False
            try:  # `suppress` would add a tenth to the call
                self._channel.send(call)
                answer = self._channel.receive()
            except (EOFError, OSError, OverflowError):
                pass  # the grader will say what happened
            else:
                self._is_in_step = True
                if type(answer) is Returned:
                    return answer
        answer = self._by_the_grader(call)
        self._left = IN_A_ROW * (isinstance(answer, Returned) and _is_numbers(answer.value))
        return answer


class Answering:
    """The stand-in's end. It trusts what it reads no more than the grader would."""

    def __init__(self, path: str, job: Job, grader: int) -> None:
        reader, writer = _open(path + CALLS, "rb"), _open(path + ANSWERS, "wb")
        self._channel, self._job = Channel(reader, writer, OF_CALLS), job
        self._codec, self._origins = Codec(borrow=_refuse), origins_of(job.program)
        self._waiting, self._a_call = select.poll(), [(reader.fileno(), select.POLLIN)]
        for descriptor in (reader.fileno(), grader):
            self._waiting.register(descriptor, select.POLLIN)

    def serve(self, function: Callable[..., Any]) -> None:
        """Until the grader has something to say."""
        rule, codec = OwnCodeRule(self._job.barred, self._origins), self._codec
        with fresh_figures(), rule.enforced():
            while self._waiting.poll() == self._a_call:
                call = self._channel.receive()
                try:
                    value = codec.encode(function(*map(codec.decode, call.args)))
                    is_fit = _is_numbers(value) and not rule.violation
                    self._channel.send(Returned(value) if is_fit else DECLINED)
                except BaseException:
                    self._channel.send(DECLINED)


def _is_numbers(wire: Wire) -> bool:
    return type(wire) in NUMBERS or (type(wire) is Items and all(map(_is_numbers, wire.items)))


def _refuse(handle: int) -> NoReturn:
    raise ValueError("no function comes this way")


def _open(path: str, mode: str, flags: int = os.O_RDWR) -> IO[bytes]:
    """Without waiting for the other end. Its name is removed: no code should come across it."""
    descriptor = os.open(path, flags | os.O_NONBLOCK)
    os.set_blocking(descriptor, True)
    Path(path).unlink()
    return os.fdopen(descriptor, mode)
