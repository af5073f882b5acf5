"""The grader's messages, put into Matlab's conventions and back."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import IO, Any

import numpy as np

from grader.core.loading.program import Place
from grader.core.matlab import graphics, lacks, own_code, wire
from grader.core.matlab.folder import Folder
from grader.core.matlab.forms import Form, Signature, from_matlab, outputs_of, to_matlab
from grader.core.matlab.program import MatlabProgram
from grader.core.sandbox import protocol
from grader.core.sandbox.protocol import TEXT_LENGTH, Call, Job, ProtocolError
from grader.core.sandbox.values import Codec
from grader.core.sandbox.wire import Function, Wire

PARSE_ERROR = re.compile(r"parse error near line (\d+) of file (.+)\n\s*(.*)")
NOWHERE = Place("", 0)
RESULT = "result"  # among the names that may be turned


@dataclass
class Callee:
    """A function, as the one who calls it sees it."""

    signature: Signature = field(default_factory=Signature)
    turned: set[int] = field(default_factory=set)  # its arguments that lie the other way
    turns_result: bool = False
    arity: int | None = None


class AsTheyAre(Codec):
    """Handles keep their numbers: the interpreter's own codec has the functions."""

    def __init__(self) -> None:
        super().__init__(borrow=Function)  # type: ignore[arg-type]

    def encode(self, value: Any) -> Wire:
        return value if isinstance(value, Function) else super().encode(value)


class OctaveChannel:
    def __init__(
        self,
        streams: tuple[IO[bytes], IO[bytes]],
        job: Job,
        folder: Folder,
        stand_ins: Sequence[str],
        signature_of: Callable[[str], Signature],
    ) -> None:
        (self._reader, self._writer), self._folder = streams, folder
        self._stand_ins, self._signature_of = stand_ins, signature_of
        self._codec, self.last_size = AsTheyAre(), 0
        self._ours: dict[int, Callee] = {}  # by handle
        self._theirs: dict[int, Callee] = {}
        self._open: list[tuple[Callee, list[Any]]] = []  # the calls that have not yet returned
        self._at_once: protocol.FromWorker | None = None
        self._adopt(job)

    def send(self, message: protocol.ToWorker) -> None:
        match message:
            case protocol.Switch(job):
                self._adopt(job)
                self._at_once = protocol.Loaded(True, [])
            case protocol.Trial():
                self._at_once = protocol.Trace()
            case Call(_, ["get", _]) if self._job.is_exact:
                self._call(0, [])
            case Call(handle, args):
                self._call(handle, list(map(self._codec.decode, args)))
            case protocol.Returned(value) if self._open:
                self._write("returned", self._outputs(self._codec.decode(value)))
            case protocol.Returned():
                self._write("load", sorted({*self._program.calls} - graphics.FUNCTIONS))
            case protocol.Raised(error):
                self._open.pop()
                self._write("raised", str(error))

    def receive(self) -> protocol.FromWorker:
        if message := self._at_once:
            self._at_once = None
            return message
        self.last_size = len(payload := protocol.read_message(self._reader))
        try:
            return self._translated(wire.unpack(payload))
        except (ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
            raise ProtocolError from error

    def _adopt(self, job: Job) -> None:
        assert isinstance(job.program, MatlabProgram)
        self._job, self._program, crosswise = job, job.program, job.program.crosswise

        def callee(task: str, result: str) -> Callee:
            names = (signature := self._signature_of(task)).names
            turned = {index for index, name in enumerate(names) if name in crosswise}
            return Callee(signature, turned, result in crosswise, len(names))

        self._theirs[0] = callee(job.program.function, RESULT)
        self._ours |= {handle: callee(name, name) for handle, name in enumerate(self._stand_ins)}

    def _call(self, handle: int, args: list[Any]) -> None:
        callee = self._theirs.get(handle, Callee())
        forms = callee.signature.forms(len(args))
        for index, (arg, form) in enumerate(zip(args, forms, strict=True)):
            if isinstance(arg, Function):
                signature = form.signature or Signature()
                turns = index in callee.turned and not signature.result.like
                self._ours[arg.handle] = Callee(signature, turns_result=turns)
        pairs = enumerate(zip(args, forms, strict=True))
        given = [to_matlab(arg, form, turned=i in callee.turned) for i, (arg, form) in pairs]
        self._open.append((callee, given))
        count = 0 if self._job.draws and not handle else len(callee.signature.outputs)
        self._write("call", handle, count, given)

    def _outputs(self, value: Any) -> list[Any]:
        """A vector lies as the argument of its length does, or else as a column."""
        callee, given = self._open.pop()
        outputs, forms = outputs_of(value), callee.signature.outputs
        if len(forms) != len(outputs):
            forms = [Form() for _ in outputs]
        rows = _rows(callee, given)
        are_rows = [bool(form.like and min(form.like) in rows) for form in forms]
        return [
            to_matlab(output, form, turned=is_a_row != callee.turns_result)
            for output, form, is_a_row in zip(outputs, forms, are_rows, strict=True)
        ]

    def _translated(self, message: Any) -> protocol.FromWorker:
        match message:
            case ["loaded", list(borrowed)]:
                return protocol.Loaded(True, [(NOWHERE, e) for e in lacks.of_packages(borrowed)])
            case ["returned", list(outputs)]:
                return protocol.Returned(self._codec.encode(self._result(outputs)))
            case ["call", handle, list(given)]:
                number = int(handle.item())
                return Call(number, list(map(self._codec.encode, self._arguments(number, given))))
            case ["raised", str(text), list(stack)]:
                self._open.pop()
                return protocol.Raised(self._error(text, stack))
            case ["barred", str(name), list(stack)]:
                return protocol.UsedBarred(own_code.spelled(name[:TEXT_LENGTH]), self._place(stack))
        raise ProtocolError

    def _result(self, outputs: list[Any]) -> Any:
        callee, _ = self._open.pop()
        if self._job.draws and not self._open:
            return [(markers, list(curves)) for markers, curves in outputs]
        forms = callee.signature.outputs
        match outputs if len(forms) > 1 else None:  # all in one output
            case [list(cells)]:
                outputs = cells
            case [np.ndarray() as numbers] if numbers.size == len(forms):
                outputs = list(numbers.reshape(-1, 1, 1))
        if len(outputs) != len(forms):
            forms = [Form() for _ in outputs]
        pairs = zip(outputs, forms, strict=True)
        values = [from_matlab(output, form, turned=callee.turns_result) for output, form in pairs]
        return tuple(values) if len(values) > 1 else values[0] if values else None

    def _arguments(self, handle: int, given: list[Any]) -> list[Any]:
        callee = self._ours[handle]
        given = given[: callee.arity]  # the rest were options of the student's own
        self._open.append((callee, given))
        forms = callee.signature.forms(len(given))
        for arg, form in zip(given, forms, strict=True):
            if isinstance(arg, Function) and arg.handle:  # it gets vectors as it would have
                signature = form.signature or Signature()
                vectors = {i for i, each in enumerate(signature.parameters) if each.rank == 1}
                self._theirs[arg.handle] = Callee(
                    signature, vectors if _rows(callee, given) else set()
                )
        pairs = enumerate(zip(given, forms, strict=True))
        return [from_matlab(arg, form, turned=i in callee.turned) for i, (arg, form) in pairs]

    def _error(self, text: str, stack: list[Any]) -> protocol.Error:
        place = self._place(stack)
        if unparsed := PARSE_ERROR.search(text):
            place = self._folder.place(unparsed[2], int(unparsed[1])) or place
            return protocol.Error("SyntaxError", unparsed[3][:TEXT_LENGTH], place)
        files = (file for file, _ in stack[:1] if not file.endswith("tpg_ask.m"))
        inside = bool(place and any(file and not self._folder.place(file, 1) for file in files))
        return lacks.error_of(text, place, self._program, inside=inside)

    def _place(self, stack: list[Any]) -> Place | None:
        """The innermost line that the student wrote."""
        places = (self._folder.place(file, int(line.item())) for file, line in stack)
        return next(filter(None, places), None)

    def _write(self, *message: Any) -> None:
        protocol.write_message(self._writer, wire.pack(message))


def _rows(callee: Callee, given: Sequence[Any]) -> set[int]:
    """The vectors of a call that are rows."""
    return {
        index
        for index, (arg, form) in enumerate(zip(given, callee.signature.parameters, strict=False))
        if form.rank == 1 and isinstance(arg, np.ndarray) and arg.ndim == 2
        if arg.shape[0] == 1 < arg.shape[1]
    }
