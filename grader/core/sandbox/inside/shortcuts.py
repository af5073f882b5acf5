"""A solver's calls to a stand-in, straight from one worker to the other.

Only numbers go this way. Anything else, an exception included, is asked again through the grader.
Both ends run at each iteration on cold caches, where each call of a Python function counts.
"""

import os
import select
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import IO, Any, NoReturn

import numpy as np
from msgspec.msgpack import Decoder, Encoder, Ext

from grader.core.sandbox.inside.calling import origins_of
from grader.core.sandbox.inside.figures import fresh_figures
from grader.core.sandbox.inside.own_code import OwnCodeRule
from grader.core.sandbox.protocol import Job, ProtocolError, read_message, write_message
from grader.core.sandbox.shortcuts import ANSWERS, CALLS
from grader.core.sandbox.values import DOUBLE, Codec
from grader.core.sandbox.wire import RawArray

NUMBERS = {np.ndarray, float, np.float64, int, np.int64, bool, np.bool_, type(None)}
IN_A_ROW = 250  # then one goes through the grader, which gathers the workers on one core again
VECTOR, ARRAY = range(2)  # of doubles, which needs no header, and any other
DECLINED = b""


class Asking:
    """The student's end."""

    def __init__(
        self, path: str, by_the_grader: Callable[..., Any], lock: AbstractContextManager[Any]
    ) -> None:
        self._reader = _open(path + ANSWERS, "rb", os.O_RDONLY)  # it ends with the stand-in
        self._writer = _open(path + CALLS, "wb")
        self._by_the_grader, self._lock = by_the_grader, lock
        self._left, self._is_free = 0, True

    def ask(self, /, *args: Any, **kwargs: Any) -> Any:
        with self._lock:
            if self._left and self._is_free and not kwargs and NUMBERS.issuperset(map(type, args)):
                self._left -= 1
                try:  # `suppress` would add a tenth to the call
                    call, self._is_free = _encode(args), False
                    write_message(self._writer, call)
                    answer, self._is_free = read_message(self._reader), True
                except (EOFError, OSError, OverflowError, ProtocolError, TypeError):
                    answer = DECLINED  # the grader will say what happened
                if answer:
                    return tuple(value) if type(value := _decode(answer)) is list else value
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
        self._reader, self._writer = _open(path + CALLS, "rb"), _open(path + ANSWERS, "wb")
        self._job, self._origins = job, origins_of(job.program)
        self._waiting, self._a_call = select.poll(), [(self._reader.fileno(), select.POLLIN)]
        for descriptor in (self._reader.fileno(), grader):
            self._waiting.register(descriptor, select.POLLIN)

    def serve(self, function: Callable[..., Any]) -> None:
        """Until the grader has something to say."""
        rule = OwnCodeRule(self._job.barred, self._origins)
        with fresh_figures(), rule.enforced():
            while self._waiting.poll() == self._a_call:
                if not NUMBERS.issuperset(map(type, args := _decode(read_message(self._reader)))):
                    raise ProtocolError
                try:
                    value = function(*args)
                    is_fit = type(value) in NUMBERS or _is_numbers(value)
                    answer = _encode(value) if is_fit and not rule.violation else DECLINED
                    write_message(self._writer, answer)
                except BaseException:
                    write_message(self._writer, DECLINED)


def _is_numbers(value: Any) -> bool:
    return NUMBERS.issuperset(map(type, value if type(value) is tuple else [value]))


def _packed(value: Any) -> Any:
    """One of NumPy's, as the grader would carry it."""
    if type(value) is np.ndarray and value.ndim == 1 and value.dtype is DOUBLE:
        return Ext(VECTOR, value.tobytes())
    if type(value) is not np.ndarray:
        return value.item()
    if type(wire := _CODEC.encode(value)) is not RawArray:
        raise TypeError
    return Ext(ARRAY, _encode(wire))


def _unpacked(kind: int, data: memoryview) -> Any:
    return np.frombuffer(data).copy() if kind == VECTOR else _CODEC.decode(_ARRAYS.decode(data))


def _refuse(handle: int) -> NoReturn:
    raise ValueError("no function comes this way")


def _open(path: str, mode: str, flags: int = os.O_RDWR) -> IO[bytes]:
    """Without waiting for the other end. Its name is removed: no code should come across it."""
    descriptor = os.open(path, flags | os.O_NONBLOCK)
    os.set_blocking(descriptor, True)
    Path(path).unlink()
    return os.fdopen(descriptor, mode)


_CODEC, _ARRAYS = Codec(borrow=_refuse), Decoder(RawArray)
_encode, _decode = Encoder(enc_hook=_packed).encode, Decoder(ext_hook=_unpacked).decode
