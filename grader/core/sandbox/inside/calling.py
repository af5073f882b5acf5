"""Call a student's function, and turn whatever happens into a message."""

import io
import re
import traceback
from collections.abc import Callable, Collection
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import numpy as np
from msgspec.msgpack import encode as pack

from grader.core.loading.program import Place, Program
from grader.core.sandbox import limits
from grader.core.sandbox.inside import figures
from grader.core.sandbox.inside.own_code import OwnCodeRule
from grader.core.sandbox.protocol import TEXT_LENGTH, Call, Error, Job, Raised, Returned, UsedBarred
from grader.core.sandbox.values import Codec
from grader.core.sandbox.wire import (
    Built,
    File,
    Items,
    Opaque,
    Pickled,
    RawArray,
    Wire,
    classes_of,
    printable,
)

VARIES_BETWEEN_RUNS = re.compile(r" at 0x[0-9a-f]+|[^\s'\"]*grader-\w+/work/(submission/)?")


class Caller:
    def __init__(self, job: Job, codec: Codec) -> None:
        self._job, self._codec = job, codec
        self._origins = origins_of(job.program)

    def run_task(self, function: Callable[..., Any], call: Call) -> Returned | Raised | UsedBarred:
        rule = OwnCodeRule(self._job.barred, self._origins)

        def under_the_rules(*args: Any, **kwargs: Any) -> Any:
            with figures.fresh_figures():
                with rule.enforced():
                    result = function(*args, **kwargs)
                return figures.describe(result) if self._job.draws else result

        def exactly(*args: Any, **kwargs: Any) -> Any:  # its figures stay open, to be asked about
            with rule.enforced():
                return function(*args, **kwargs)

        run, ruled = (self._exact, exactly) if self._job.is_exact else (self.run, under_the_rules)
        answer = run(ruled, call)
        return rule.violation or answer

    def run(self, function: Callable[..., Any], call: Call) -> Returned | Raised:
        codec = self._codec
        try:
            args = [_on_disk(codec.decode(wire)) for wire in call.args]
            result = function(*args, **{k: codec.decode(v) for k, v in call.kwargs.items()})
            codec.wrappings.clear()
            value = _encoded(codec, result)
            changed = frozenset(i for i, arg in enumerate(args) if _differs(arg, call.args[i]))
            return Returned(value, frozenset(codec.wrappings), changed)
        except BaseException as error:
            return Raised(describe_error(error, self._origins))

    def _exact(self, function: Callable[..., Any], call: Call) -> Returned | Raised:
        codec = self._codec
        sent = dict[int | str, Wire]([*enumerate(call.args), *call.kwargs.items()])
        try:
            given = {which: _on_disk(codec.decode(wire)) for which, wire in sent.items()}
            args = [given[index] for index in range(len(call.args))]
            estimators = {k: _fit(given[k]) for k in sent if isinstance(sent[k], Pickled)}
            with redirect_stdout(io.StringIO()) as output:
                result = function(*args, **{name: given[name] for name in call.kwargs})
            value = codec.encode(result)
            now = {k: codec.encode(given[k]) for k in sent if isinstance(sent[k], Items | Built)}
            after = [(k, wire) for k, wire in now.items() if pack(wire) != pack(sent[k])]
            after += [
                (k, codec.encode(given[k]))
                for k, fit in estimators.items()
                if _fit(given[k]) != fit
            ]
            same_as = [which for which in now if given[which] is result]
            printed = printable(output.getvalue()[: limits.PRINTED_CHARACTERS])
            return Returned(value, after=after, printed=printed, same_as=same_as)
        except BaseException as error:
            return Raised(describe_error(error, self._origins))


def origins_of(program: Program) -> set[str]:
    return {place.origin for place in program.places()}


def describe_error(error: BaseException, origins: Collection[str]) -> Error:
    """With the innermost line that the student wrote."""
    place = None
    for frame, line in traceback.walk_tb(error.__traceback__):
        if frame.f_code.co_filename in origins:
            place = Place(frame.f_code.co_filename, line or 1)
    kind = "MemoryError" if isinstance(error, MemoryError) else type(error).__name__
    try:
        message = VARIES_BETWEEN_RUNS.sub("", printable(error)[:TEXT_LENGTH])
    except Exception:
        message = ""
    name = error.name if isinstance(error, ModuleNotFoundError | NameError) else ""
    kind, name = printable(kind)[:TEXT_LENGTH], printable(name)[:TEXT_LENGTH]
    return Error(kind, message, place, name, classes_of(type(error)))


def _encoded(codec: Codec, result: Any) -> Wire:
    try:
        return codec.encode(result)
    except RecursionError:
        return Opaque(printable(type(result).__name__)[:80], holds_itself=True)


def _fit(value: Any) -> dict[str, int]:
    """What changes when an estimator is fitted."""
    attributes = getattr(value, "__dict__", {}) if hasattr(value, "fit") else {}
    return {name: id(attribute) for name, attribute in attributes.items()}


def _on_disk(argument: Any) -> Any:
    if not isinstance(argument, File):
        return argument
    path = Path(Path(argument.name).name)
    path.write_bytes(argument.content)
    return str(path)


def _differs(argument: Any, sent: object) -> bool:
    match sent:
        case RawArray() if isinstance(argument, np.ndarray):
            return bool(argument.shape != tuple(sent.shape) or argument.tobytes() != sent.data)
        case Items(items=items) if isinstance(argument, list | tuple):
            return len(argument) != len(items) or any(map(_differs, argument, items))
        case RawArray() | Items():
            return True
    return isinstance(sent, int | float) and repr(argument) != repr(sent)
