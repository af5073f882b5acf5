"""A solver's calls to a stand-in, straight from one worker to the other.

Only numbers go this way. Anything else, an exception included, is asked again through the grader.
Both ends run at each iteration on cold caches, where a line costs five times what it usually does:
hence bare descriptors, and no hook for a float or an array of them.
"""

import os
import select
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, NoReturn

import numpy as np
from msgspec import DecodeError
from msgspec.msgpack import Decoder, Encoder, Ext
from numpy import float64, frombuffer, ndarray

from grader.core.sandbox.inside.calling import origins_of
from grader.core.sandbox.inside.figures import fresh_figures
from grader.core.sandbox.inside.own_code import OwnCodeRule
from grader.core.sandbox.limits import MESSAGE_BYTES
from grader.core.sandbox.protocol import LENGTH, Job, ProtocolError
from grader.core.sandbox.shortcuts import ANSWERS, CALLS
from grader.core.sandbox.values import DOUBLE, Codec
from grader.core.sandbox.wire import RawArray

NUMBERS = {ndarray, float, float64, int, np.int64, bool, np.bool_, type(None)}
IN_A_ROW = 250  # then one goes through the grader, which gathers the workers on one core again
ATOMIC = getattr(select, "PIPE_BUF", 512)  # bytes that arrive in one piece
LONG, HEADER = b"\0", 1 + LENGTH.size  # a longer message begins with this, and its length
CHUNK = 2**16
DECLINED = ()


class Asking:
    """The student's end."""

    def __init__(
        self, path: str, by_the_grader: Callable[..., Any], lock: AbstractContextManager[Any]
    ) -> None:
        self._answers = _open(path + ANSWERS, os.O_RDONLY)  # it ends with the stand-in
        self._calls = _open(path + CALLS)
        self._by_the_grader, self._lock = by_the_grader, lock
        self._left, self._is_free = 0, True

    def ask(self, /, *args: Any, **kwargs: Any) -> Any:
        with self._lock:
            if self._left and self._is_free and not kwargs:
                self._left, self._is_free = self._left - 1, False
                try:
                    answer = _receive(self._answers) if _send(self._calls, args) else DECLINED
                    self._is_free = True
                except (DecodeError, EOFError, OSError, ProtocolError):
                    answer = DECLINED  # the grader will say what happened
                if answer:
                    return tuple(answer[1:]) if answer[0] else answer[1]
            # The stand-in may call back, and it does not listen here until it has answered.
            was_free, self._is_free, self._left = self._is_free, False, 0
            try:
                value = self._by_the_grader(*args, **kwargs)
            finally:
                self._is_free = was_free
            self._left = IN_A_ROW * _is_numbers(value)
            return value


class Answering:
    """The stand-in's end. It trusts what it reads no more than the grader would."""

    def __init__(self, path: str, job: Job, grader: int) -> None:
        self._calls, self._answers = _open(path + CALLS), _open(path + ANSWERS)
        self._job, self._origins = job, origins_of(job.program)
        self._waiting, self._a_call = select.poll(), [(self._calls, select.POLLIN)]
        for descriptor in (self._calls, grader):
            self._waiting.register(descriptor, select.POLLIN)

    def serve(self, function: Callable[..., Any]) -> None:
        """Until the grader has something to say. An answer begins with whether it is a tuple."""
        rule = OwnCodeRule(self._job.barred, self._origins)
        with fresh_figures(), rule.enforced():
            while self._waiting.poll() == self._a_call:
                args = _receive(self._calls)
                try:
                    value = function(*args)
                    answer = (True, *value) if type(value) is tuple else (False, value)
                except BaseException:
                    answer = DECLINED
                if rule.violation or not _send(self._answers, answer):
                    _send(self._answers, DECLINED)


def _is_numbers(value: Any) -> bool:
    return NUMBERS.issuperset(map(type, value if type(value) is tuple else [value]))


def _send(pipe: int, values: Iterable[Any]) -> bool:
    """As the grader would carry them. If they cannot go this way, nothing is written."""
    items: list[Any] = []
    try:
        for value in values:
            if (kind := type(value)) is ndarray:
                if value.dtype is not DOUBLE:
                    items.append(_any_array(value))
                else:
                    data = value.tobytes()
                    items.append(data if value.ndim == 1 else (data, value.shape))
            elif kind is float64:
                items.append(float(value))
            elif kind in NUMBERS:
                items.append(value)
            else:
                return False
        message = _encode(items)
    except (OverflowError, TypeError):
        return False
    if len(message) < ATOMIC:
        os.write(pipe, message)
        return True
    if len(message) > MESSAGE_BYTES:
        return False
    left = memoryview(LONG + LENGTH.pack(len(message)) + message)
    while left:
        left = left[os.write(pipe, left) :]
    return True


def _receive(pipe: int) -> list[Any]:
    if (message := os.read(pipe, CHUNK))[:1] == LONG:
        message = _read_on(pipe, message, HEADER)
        if (size := LENGTH.unpack_from(message, len(LONG))[0]) > MESSAGE_BYTES:
            raise ProtocolError
        message = _read_on(pipe, message[HEADER:], size)
    values = _decode(message)
    for index, value in enumerate(values):
        if type(value) is bytes:
            values[index] = frombuffer(value).copy()
        elif type(value) is tuple:
            values[index] = frombuffer(value[0]).reshape(value[1]).copy()
        elif type(value) is Ext:
            values[index] = _CODEC.decode(_ARRAYS.decode(value.data))
    return values


def _read_on(pipe: int, start: bytes, size: int) -> bytes:
    parts, missing = [start], size - len(start)
    while missing > 0:
        if not (part := os.read(pipe, missing)):
            raise EOFError
        parts.append(part)
        missing -= len(part)
    return b"".join(parts)


def _any_array(array: ndarray[Any, Any]) -> Ext:
    if type(wire := _CODEC.encode(array)) is not RawArray:
        raise TypeError
    return Ext(0, _encode(wire))


def _refuse(handle: int) -> NoReturn:
    raise ValueError("no function comes this way")


def _open(path: str, flags: int = os.O_RDWR) -> int:
    """Without waiting for the other end. Its name is removed: no code should come across it."""
    descriptor = os.open(path, flags | os.O_NONBLOCK)
    os.set_blocking(descriptor, True)
    Path(path).unlink()
    return descriptor


_CODEC, _ARRAYS = Codec(borrow=_refuse), Decoder(RawArray)
_encode = Encoder(enc_hook=lambda scalar: scalar.item()).encode
_decode: Callable[[bytes], list[Any]]
_decode = Decoder(list[float | int | bool | bytes | tuple[bytes, list[int]] | Ext | None]).decode
