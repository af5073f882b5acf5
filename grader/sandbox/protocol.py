"""The messages between the grader and a worker, and the pipes that carry them."""

import struct
from typing import IO, Annotated, Generic, TypeVar

import msgspec
from msgspec import Meta, Struct

from grader.loading.program import Place, Program
from grader.sandbox.limits import MB, MESSAGE_BYTES
from grader.sandbox.values import Wire, Wrapping

LENGTH = struct.Struct("<I")
TEXT_LENGTH = 500

Text = Annotated[str, Meta(max_length=TEXT_LENGTH)]


class Job(Struct, frozen=True):
    """A function to load, and the rules that it runs under."""

    program: Program
    libraries: tuple[str, ...]
    barred: tuple[str, ...] = ()
    draws: bool = False  # its answer is a figure


class Error(Struct, frozen=True):
    """An exception, without its traceback."""

    kind: Text
    message: Text
    place: Place | None = None

    def __str__(self) -> str:
        return f"{self.kind}: {self.message}" if self.message else self.kind


class Start(Struct, tag=True):
    job: Job
    scratch: str
    folder: str  # to work in, inside the scratch folder
    stand_ins: dict[str, int]  # names that call back to the grader, and their numbers of arguments


class Ready(Struct, tag=True):
    """Sent before any student code has run, so a failure up to here is ours."""

    refusal: Text | None = None  # why the worker could not confine itself


class Running(Struct, tag=True):
    place: Place


class Loaded(Struct, tag=True):
    defined: bool
    failures: Annotated[list[tuple[Place, Error]], Meta(max_length=20)]


class Call(Struct, tag=True):
    """Either side may call the other, even while it is answering a call."""

    handle: Annotated[int, Meta(ge=0)]
    args: list[Wire]
    kwargs: dict[str, Wire] = {}


class Returned(Struct, tag=True):
    value: Wire
    wrappings: frozenset[Wrapping] = frozenset()
    changed: frozenset[int] = frozenset()  # the arguments that were changed in place


class Raised(Struct, tag=True):
    error: Error


class UsedBarred(Struct, tag=True):
    name: Text
    place: Place | None


ToWorker = Start | Call | Returned | Raised
FromWorker = Ready | Running | Loaded | Call | Returned | Raised | UsedBarred
Incoming = TypeVar("Incoming")


class ProtocolError(Exception):
    """What came through the pipe is not the message that was due."""


class Channel(Generic[Incoming]):
    def __init__(
        self, reader: IO[bytes], writer: IO[bytes], decoder: msgspec.msgpack.Decoder[Incoming]
    ) -> None:
        self._reader, self._writer, self._decoder = reader, writer, decoder
        self.last_size = 0

    def send(self, message: ToWorker | FromWorker) -> None:
        payload = msgspec.msgpack.encode(message)
        if len(payload) > MESSAGE_BYTES:
            raise OverflowError(f"this value is over the limit of {MESSAGE_BYTES // MB} MB")
        self._writer.write(LENGTH.pack(len(payload)) + payload)
        self._writer.flush()

    def receive(self) -> Incoming:
        (self.last_size,) = LENGTH.unpack(self._read(LENGTH.size))
        if self.last_size > MESSAGE_BYTES:
            raise ProtocolError
        try:
            return self._decoder.decode(self._read(self.last_size))
        except (msgspec.DecodeError, ValueError, RecursionError) as error:
            raise ProtocolError from error

    def _read(self, size: int) -> bytes:
        data = self._reader.read(size)
        if len(data) < size:
            raise EOFError
        return data
