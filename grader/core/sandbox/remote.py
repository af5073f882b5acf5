"""The grader's side of a worker that lives in another process."""

import signal
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import IO, Any, Protocol

import msgspec
import numpy as np

from grader.core.errors import GraderError
from grader.core.language import tr
from grader.core.loading.program import Place
from grader.core.sandbox import limits, protocol
from grader.core.sandbox.errors import Barred, Stopped, StudentError, Threw
from grader.core.sandbox.exact import GraderCodec
from grader.core.sandbox.interface import Reply, Setting
from grader.core.sandbox.protocol import (
    Call,
    Channel,
    Error,
    Executable,
    Job,
    Loaded,
    ProtocolError,
)
from grader.core.sandbox.scratch import Scratch
from grader.core.sandbox.shortcuts import laid_in
from grader.core.sandbox.values import Codec
from grader.core.sandbox.watchdog import Watchdog

DECODER: msgspec.msgpack.Decoder[protocol.FromWorker]
DECODER = msgspec.msgpack.Decoder(protocol.FromWorker)
KILLED = -9


class ConfinementError(GraderError):
    """This machine cannot confine a worker."""


class Process(Protocol):
    pid: int
    reader: IO[bytes]
    writer: IO[bytes]

    def end(self, grace: float) -> int | None:
        """Its exit code if it ends within `grace` seconds; if not it is killed."""


class Line(Protocol):
    last_size: int

    def send(self, message: protocol.ToWorker) -> None: ...

    def receive(self) -> protocol.FromWorker: ...


class RemoteInterpreter:
    name = "Python"

    def __init__(self, process: Process, job: Job, setting: Setting, watchdog: Watchdog) -> None:
        self._process, self._watchdog = process, watchdog
        self._channel: Line = Channel(process.reader, process.writer, DECODER)
        self._is_exact = job.is_exact
        codec = GraderCodec if job.is_exact else Codec
        self._codec = codec(borrow=lambda handle: partial(self._call_borrowed, handle))
        self._codec.lent += [stand_in.function for stand_in in setting.stand_ins.values()]
        self._stand_ins = len(setting.stand_ins)
        self._depth = 0
        self._ended = False
        self._scratch: Scratch | None = None
        try:
            self._start(job, setting)
        except BaseException:
            self.close()
            raise

    def load(self, announce: Callable[[Place], None] = lambda _: None) -> Loaded:
        place: Place | None = None
        try:
            with self._conversation():
                self._channel.send(protocol.Returned(None))  # the clock is running: go
                while isinstance(message := self._serve(), protocol.Running):
                    announce(place := message.place)
                if not isinstance(message, Loaded):
                    raise ProtocolError
                return message
        except Stopped as stop:
            raise Stopped(stop.status, stop.cause, stop.place or place) from None

    def switch(self, job: Job) -> Loaded:
        with self._conversation():
            self._channel.send(protocol.Switch(job))
            if not isinstance(message := self._serve(), Loaded):
                raise ProtocolError
            return message

    def begin(self, trial: protocol.Trial) -> protocol.Trace:
        with self._conversation():
            self._channel.send(trial)
            if not isinstance(message := self._serve(), protocol.Trace):
                raise ProtocolError
            return message

    def call(self, args: Sequence[Any], kwargs: Mapping[str, Any], handle: int = 0) -> Reply:
        encode = self._codec.argument
        call = Call(handle, list(map(encode, args)), {k: encode(v) for k, v in kwargs.items()})
        self._watchdog.core.gather()
        with self._conversation():
            self._channel.send(call)
            match self._serve():
                case protocol.Returned(value, wrappings, changed, after, printed, same_as):
                    changes = [(which, self._decode(wire)) for which, wire in after]
                    return Reply(self._decode(value), wrappings, changed, changes, printed, same_as)
                case protocol.Raised(error):
                    raise Threw(error)
                case protocol.UsedBarred(name, place):
                    raise Barred(name, place)
            raise ProtocolError

    def close(self) -> None:
        self._end(grace=0)
        if self._scratch:
            self._scratch.remove()
            self._scratch = None

    def _start(self, job: Job, setting: Setting, executable: Executable | None = None) -> None:
        self._scratch = scratch = Scratch(setting.files, job.program.main)
        arities = {name: stand_in.arity for name, stand_in in setting.stand_ins.items()}
        shortcuts = {} if executable else laid_in(scratch.path, setting.shortcuts)
        try:
            folders = str(scratch.path), str(scratch.folder)
            self._channel.send(protocol.Start(job, *folders, arities, executable, shortcuts))
            ready = self._channel.receive()
        except (EOFError, OSError, ProtocolError) as error:
            raise GraderError("a worker died before it had run any student code") from error
        if isinstance(ready, protocol.Ready) and ready.refusal:
            raise ConfinementError("{r.lacking} is not available: {r.refusal}", ready)
        self._watchdog.watch(self._process.pid, scratch)

    def _call_borrowed(self, handle: int, /, *args: Any, **kwargs: Any) -> Any:
        return self.call(args, kwargs, handle).value

    def _serve(self) -> protocol.FromWorker:
        """Answer the worker's calls, until it says something else."""
        self._depth += 1
        try:
            while isinstance(message := self._channel.receive(), Call):
                if message.handle >= len(self._codec.lent) or self._depth > limits.CALLBACK_DEPTH:
                    raise ProtocolError
                self._watchdog.core.gather()
                self._channel.send(self._answer(message))
            return message
        finally:
            self._depth -= 1

    def _answer(self, call: Call) -> protocol.Returned | protocol.Raised:
        function = self._codec.lent[call.handle]
        args = list(map(self._decode, call.args))
        kwargs = {name: self._decode(value) for name, value in call.kwargs.items()}
        try:
            if call.handle >= self._stand_ins and not _is_borrowed(function):
                # It runs in this process, which has no limits, on the student's arguments.
                if self._channel.last_size > limits.CALLBACK_BYTES:
                    raise ValueError("these arguments are far too large")
                if not self._is_exact:
                    args = list(map(_numeric, args))
                    kwargs = {name: _numeric(value) for name, value in kwargs.items()}
            with np.errstate(all="ignore"):
                return protocol.Returned(self._codec.encode(function(*args, **kwargs)))
        except Threw as threw:
            return protocol.Raised(Error(threw.error.kind, threw.error.message))
        except (StudentError, GraderError):
            raise
        except Exception as error:
            return protocol.Raised(Error(type(error).__name__, str(error)[: protocol.TEXT_LENGTH]))

    def _decode(self, wire: Any) -> Any:
        try:
            return self._codec.decode(wire)
        except (ValueError, RecursionError) as error:
            raise ProtocolError from error

    @contextmanager
    def _conversation(self) -> Iterator[None]:
        try:
            yield
        except (ProtocolError, OverflowError):
            self._end(grace=0)
            raise Stopped(
                "crashed", tr("sent the grader something that is not an answer")
            ) from None
        except (EOFError, OSError, ValueError):  # ValueError: the pipe is closed on this side
            raise self._cause_of_death() from None

    def _cause_of_death(self) -> Exception:
        code = self._end(grace=1)
        if verdict := self._watchdog.verdict:
            return verdict
        if code == KILLED:  # a confined worker cannot send signals, even to itself
            return GraderError("a worker was killed from outside; is the machine out of memory?")
        if code is None:
            return Stopped("crashed", tr("closed its line to the grader"))
        if code < 0:
            cause = tr("crashed {interpreter} ({code})", self.name, signal.strsignal(-code))
            return Stopped("crashed", cause)
        return Stopped("crashed", tr("ended the process (exit code {code})", code))

    def _end(self, grace: float) -> int | None:
        if self._ended:
            return None
        self._ended = True
        code = self._process.end(grace)
        for stream in (self._process.reader, self._process.writer):
            with suppress(OSError):
                stream.close()
        return code


def _is_borrowed(function: Callable[..., Any]) -> bool:
    """Whether it only passes the call on to another worker."""
    method = getattr(function, "func", None)
    return getattr(method, "__func__", None) is RemoteInterpreter._call_borrowed


def _numeric(value: Any) -> Any:
    if value is None or isinstance(value, int | float):
        return value
    array = np.asarray(value)
    if array.dtype.kind not in "biuf" or array.ndim > 2 or not array.size:
        raise TypeError("this function takes numbers, vectors and matrices")
    return array
