"""The least that runs each task in a fresh process, and its checks in another.

It forks, and sends raw arrays down a pipe. It confines, limits and validates nothing.
"""

import importlib
import marshal
import os
import subprocess
import sys
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from msgspec import DecodeError
from msgspec.msgpack import Decoder, Encoder, Ext

from grader.core.loading.program import Program
from grader.core.sandbox.inside import cheap_forks, figures
from grader.core.sandbox.interface import Reply
from grader.core.sandbox.launching import environment

FUNCTION = "function"  # in place of one among the arguments
VECTOR, ARRAY = range(2)

Pipes = tuple[int, int]  # to read from, and to write to


class Server:
    def __init__(self, modules: Sequence[str]) -> None:
        command = [sys.executable, "-c", f"import {__name__} as m; m.serve({modules!r})"]
        self._process = process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment()
        )
        assert process.stdin and process.stdout
        self._pipes = process.stdout.fileno(), process.stdin.fileno()

    def load(self, program: Program, draws: bool) -> None:
        """In a new fork, which lasts until the next."""
        _ask(self._pipes, None)
        _ask(self._pipes, (program.function, [step.code for step in program.steps()], draws))

    def call(self, args: Sequence[Any]) -> Reply:
        index, value = _ask(self._pipes, [FUNCTION if callable(arg) else arg for arg in args])
        while index is not None:
            index, value = _ask(self._pipes, args[index](*value))
        return Reply(value)

    def close(self) -> None:
        self._process.communicate()


def serve(modules: Sequence[str]) -> None:
    for name in modules:
        importlib.import_module(name)
    cheap_forks.settle()
    while pid := os.fork():
        if os.waitpid(pid, 0)[1]:
            return
    try:
        _work((0, 1))
        os._exit(0)
    finally:
        os._exit(1)


def _work(pipes: Pipes) -> None:
    def call_back(index: int, *args: Any) -> Any:
        return _ask(pipes, (index, args))

    if message := _receive(pipes[0]):
        (name, steps, draws), namespace, answer = message, dict[str, Any](), None
        for step in steps:
            exec(marshal.loads(step), namespace)
        while args := _ask(pipes, answer):
            args = [partial(call_back, i) if type(a) is str else a for i, a in enumerate(args)]
            with figures.fresh_figures():
                result = namespace[name](*args)
                answer = None, figures.describe(result) if draws else result
    os.write(pipes[1], _encode(None))


def _ask(pipes: Pipes, message: object) -> Any:
    os.write(pipes[1], _encode(message))
    return _receive(pipes[0])


def _receive(pipe: int) -> Any:
    message = bytearray()
    while chunk := os.read(pipe, 2**16):
        message += chunk
        try:
            return _decode(message)
        except DecodeError:  # there is more to come
            continue
    raise EOFError


def _packed(value: Any) -> Any:
    if not isinstance(value, np.ndarray):
        return value.item()
    if value.ndim == 1 and value.dtype == float:
        return Ext(VECTOR, value.tobytes())
    return Ext(ARRAY, _encode([value.dtype.str, value.shape, value.tobytes()]))


def _unpacked(kind: int, data: memoryview) -> Any:
    if kind == VECTOR:
        return np.frombuffer(data).copy()
    dtype, shape, content = _decode(data)
    return np.frombuffer(content, dtype).reshape(shape).copy()


_encode, _decode = Encoder(enc_hook=_packed).encode, Decoder(ext_hook=_unpacked).decode
