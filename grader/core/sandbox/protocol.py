"""The messages between the grader and a worker, and the pipes that carry them."""

import struct
from collections.abc import Callable
from typing import IO, Annotated, Any, Generic, Literal, NamedTuple, TypeVar

import msgspec
from msgspec import Meta, Struct

from grader.core.loading.program import Place, Program, Span
from grader.core.sandbox.limits import MB, MESSAGE_BYTES
from grader.core.sandbox.values import Wrapping
from grader.core.sandbox.wire import Classes, Wire

LENGTH = struct.Struct("<I")
TEXT_LENGTH = 500
MOST_SEEN = 2000
NOTE = "__note__"  # a trial's code may call it with a name and a value, which it gives back
# Kinds of error: the interpreter lacks what the language has, or a function that it may have.
UNSUPPORTED, UNKNOWN = "Unsupported", "UnknownFunction"

Text = Annotated[str, Meta(max_length=TEXT_LENGTH)]


class Job(Struct, frozen=True):
    """A function to load, and the rules that it runs under."""

    program: Program
    libraries: tuple[str, ...]
    barred: tuple[str, ...] = ()
    draws: bool = False  # its answer is a figure
    given_copies: tuple[str, ...] = ()  # other tasks, which must not change this one's arrays
    is_exact: bool = False  # values keep their kind, and the function is `operations.operate`


class StandIn(NamedTuple):
    """A function that takes the place of one of the student's, from outside the worker."""

    function: Callable[..., Any]
    arity: int | None  # None if it takes whatever it is given


class Error(Struct, frozen=True):
    """An exception, without its traceback."""

    kind: Text
    message: Text
    place: Place | None = None
    name: Text = ""  # of the module or the variable that was not found
    classes: Classes | None = None

    def __str__(self) -> str:
        return f"{self.kind}: {self.message}" if self.message else self.kind


class Executable(Struct, frozen=True):
    """Another interpreter. A worker confines itself, and then becomes it."""

    command: list[str]
    environment: dict[str, str]
    readable: list[str]  # beyond the system's libraries
    own_bytes: int  # of address space, before it has run anything


class Start(Struct, tag=True):
    job: Job
    scratch: str
    folder: str  # to work in, inside the scratch folder
    stand_ins: dict[str, int | None]  # names that call back to the grader, and their arities
    executable: Executable | None = None
    shortcuts: dict[str, str] = {}  # to some of those, or from the caller of its own function


class Ready(Struct, tag=True):
    """Sent before any student code has run, so a failure up to here is ours."""

    refusal: Text | None = None  # why the worker could not confine itself
    lacking: Text = ""  # what it then could not use


class Running(Struct, tag=True):
    place: Place


class Switch(Struct, tag=True):
    """To another function of the program that is already loaded."""

    job: Job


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
    after: list[tuple[int | str, Wire]] = []  # in an exact job: what those have become
    printed: str = ""
    same_as: list[int | str] = []  # the argument that it has returned


class Raised(Struct, tag=True):
    error: Error


class UsedBarred(Struct, tag=True):
    name: Text
    place: Place | None


class Trial(Struct, tag=True):
    """Run these statements again, and trace the calls that follow."""

    steps: list[tuple[str, bytes]] = []  # each with its file
    most_work: int = 0
    sees_names: bool = False
    is_strict: bool = False  # an overflow or a NaN raises
    probes: list[str] = []  # expressions to evaluate where the last exception was raised


class Seen(Struct, frozen=True):
    kind: Literal["array", "integer", "number", "list", "tuple", "none", "function", "unknown"]
    shape: Annotated[tuple[int, ...], Meta(max_length=8)] = ()
    number: float = 0


class Trace(Struct, tag=True):
    """Of the trial before. The student's code could forge it, so it serves only for hints."""

    work: Annotated[int, Meta(ge=0)] = 0
    is_exhausted: bool = False
    span: Span | None = None  # of the last exception, or of where it was stopped
    names: Annotated[dict[str, Seen], Meta(max_length=MOST_SEEN)] = {}
    probes: list[Seen] = []
    is_broken: bool = False  # one of the new trial's own statements raised


ToWorker = Start | Switch | Trial | Call | Returned | Raised
FromWorker = Ready | Running | Loaded | Trace | Call | Returned | Raised | UsedBarred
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
        write_message(self._writer, msgspec.msgpack.encode(message))

    def fileno(self) -> int:
        return self._reader.fileno()

    def receive(self) -> Incoming:
        self.last_size = len(payload := read_message(self._reader))
        try:
            return self._decoder.decode(payload)
        except (msgspec.DecodeError, ValueError, RecursionError) as error:
            raise ProtocolError from error


def write_message(writer: IO[bytes], payload: bytes) -> None:
    if len(payload) > MESSAGE_BYTES:
        raise OverflowError(f"this value is over the limit of {MESSAGE_BYTES // MB} MB")
    writer.write(LENGTH.pack(len(payload)) + payload)
    writer.flush()


def read_message(reader: IO[bytes]) -> bytes:
    if len(head := reader.read(LENGTH.size)) < LENGTH.size:
        raise EOFError
    if (size := LENGTH.unpack(head)[0]) > MESSAGE_BYTES:
        raise ProtocolError
    if len(payload := reader.read(size)) < size:
        raise EOFError
    return payload
