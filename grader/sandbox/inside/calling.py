"""Call a student's function, and turn whatever happens into a message."""

import re
import traceback
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

import numpy as np

from grader.loading.program import Place, Program
from grader.sandbox.inside import figures
from grader.sandbox.inside.own_code import OwnCodeRule
from grader.sandbox.protocol import TEXT_LENGTH, Call, Error, Job, Raised, Returned, UsedBarred
from grader.sandbox.values import Codec, File, RawArray, printable

VARIES_BETWEEN_RUNS = re.compile(r" at 0x[0-9a-f]+|[^\s'\"]*grader-\w+/work/")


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

        answer = self.run(under_the_rules, call)
        return rule.violation or answer

    def run(self, function: Callable[..., Any], call: Call) -> Returned | Raised:
        codec = self._codec
        try:
            args = [_on_disk(codec.decode(wire)) for wire in call.args]
            result = function(*args, **{k: codec.decode(v) for k, v in call.kwargs.items()})
            codec.wrappings.clear()
            value = codec.encode(result)
            changed = frozenset(i for i, arg in enumerate(args) if _differs(arg, call.args[i]))
            return Returned(value, frozenset(codec.wrappings), changed)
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
    return Error(printable(kind)[:TEXT_LENGTH], message, place)


def _on_disk(argument: Any) -> Any:
    if not isinstance(argument, File):
        return argument
    path = Path(Path(argument.name).name)
    path.write_bytes(argument.content)
    return str(path)


def _differs(argument: Any, sent: object) -> bool:
    return isinstance(sent, RawArray) and np.asarray(argument).tobytes() != sent.data
