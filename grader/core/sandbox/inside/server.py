"""A worker's whole life: confine itself, load one function, answer calls."""

import builtins
import os
import threading
from collections.abc import Callable
from functools import partial
from typing import Any

import msgspec

from grader.core.sandbox import protocol
from grader.core.sandbox.exact import WorkerCodec
from grader.core.sandbox.inside import process
from grader.core.sandbox.inside.calling import Caller, describe_error, origins_of
from grader.core.sandbox.inside.modules import Modules
from grader.core.sandbox.inside.randomness import fix_randomness
from grader.core.sandbox.inside.shortcuts import Answering, Asking
from grader.core.sandbox.inside.tracing import Tracer
from grader.core.sandbox.protocol import Call, Channel, Error, Raised, Returned, StandIn, Start
from grader.core.sandbox.values import Codec

DECODER: msgspec.msgpack.Decoder[protocol.ToWorker] = msgspec.msgpack.Decoder(protocol.ToWorker)


def main() -> None:
    """A plain subprocess, whose standard streams are the channel until student code runs."""
    reader, writer = os.dup(0), os.dup(1)
    for stream in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    serve(reader, writer, process.resource_limits(), unconfined)


def unconfined(start: Start) -> None:
    process.step_down(start.scratch)


def serve(
    reader: int, writer: int, bounds: process.Bounds, confine: Callable[[Start], None]
) -> None:
    channel = Channel(os.fdopen(reader, "rb"), os.fdopen(writer, "wb"), DECODER)
    try:
        start = channel.receive()
        assert isinstance(start, Start)
        if start.executable:
            bounds = process.resource_limits(start.executable.own_bytes)
        process.prepare(start.scratch, start.folder, bounds)
        try:
            confine(start)
        except OSError as error:
            lacking = str(error.filename or "Landlock")
            channel.send(protocol.Ready(error.strerror or str(error), lacking))
        else:
            channel.send(protocol.Ready())
            if start.executable:
                process.become(start.executable, reader, writer)
            channel.receive()
            fix_randomness()
            Server(channel, start).run()
    finally:
        os._exit(1)  # whatever threads or exit handlers the student has left


class Server:
    def __init__(self, channel: Channel[protocol.ToWorker], start: Start) -> None:
        self._channel, self._start = channel, start
        codec = WorkerCodec if start.job.is_exact else Codec
        self._codec = codec(borrow=lambda handle: partial(self._call_back, handle))
        self._caller = Caller(start.job, self._codec)
        self._one_thread_talks = threading.RLock()
        own = start.shortcuts.get(start.job.program.function)
        self._answering = Answering(own, start.job, channel.fileno()) if own else None

    def run(self) -> None:
        stand_ins = {
            name: StandIn(self._route(handle, name), arity)
            for handle, (name, arity) in enumerate(self._start.stand_ins.items())
        }
        modules = Modules(self._start.job, stand_ins)
        self._codec.lent.append(print)  # the number 0 is kept for the task
        function = modules.load(announce=lambda place: self._channel.send(protocol.Running(place)))
        self._channel.send(protocol.Loaded(function is not None, modules.failures))
        self._codec.lent[0] = function or print
        program = self._start.job.program
        tracer = Tracer(origins_of(program))
        while True:
            match self._serve(self._answering):
                case protocol.Switch(job):
                    function = modules.function(job.program.function)
                    self._codec.lent[0], self._caller = function or print, Caller(job, self._codec)
                    self._channel.send(protocol.Loaded(function is not None, []))
                case protocol.Trial() as trial:
                    trace = tracer.begin(trial, modules.namespace)
                    if trial.steps:
                        modules.substitute()
                    self._codec.lent[0] = tracer.watched(
                        modules.function(program.function) or print
                    )
                    self._channel.send(trace)
                case _:
                    return

    def _serve(self, meanwhile: Answering | None = None) -> protocol.ToWorker:
        while True:
            if meanwhile:
                meanwhile.serve(self._codec.lent[0])
            if not isinstance(call := self._channel.receive(), Call):
                return call
            run = self._caller.run if call.handle else self._caller.run_task
            try:
                self._channel.send(run(self._codec.lent[call.handle], call))
            except (OverflowError, MemoryError, RecursionError) as error:
                self._channel.send(Raised(describe_error(error, ())))

    def _route(self, handle: int, name: str) -> Callable[..., Any]:
        call = partial(self._call_back, handle)
        path = self._start.shortcuts.get(name)
        return Asking(path, call, self._one_thread_talks).ask if path else call

    def _call_back(self, handle: int, /, *args: Any, **kwargs: Any) -> Any:
        encode = self._codec.encode
        with self._one_thread_talks:
            call = Call(handle, list(map(encode, args)), {k: encode(v) for k, v in kwargs.items()})
            self._channel.send(call)
            answer = self._serve()
        assert isinstance(answer, Returned | Raised)
        if isinstance(answer, Raised):
            raise _rebuilt(answer.error)
        return self._codec.decode(answer.value)


def _rebuilt(error: Error) -> BaseException:
    """An exception of the same name, which the student's `except` clauses can catch."""
    from numpy.linalg import LinAlgError

    kind = LinAlgError if error.kind == "LinAlgError" else getattr(builtins, error.kind, None)
    if not (isinstance(kind, type) and issubclass(kind, Exception)):
        kind = type(error.kind, (Exception,), {})
    rebuilt: BaseException = kind(error.message)
    return rebuilt
