"""A failing call, as code that a student can paste beside their own."""

import base64
import textwrap
from collections.abc import Iterator, Sequence
from itertools import chain, count
from typing import Any

import numpy as np

from grader.core.checks.sources import NoSource, assignment
from grader.core.checks.student import Exchange
from grader.core.checks.suite import Suite
from grader.core.sandbox.wire import File

MOST_CALLS = 2
PRINTED_IN_FULL = 50  # entries
FEW = 5  # entries in which the second call's array may differ, for it not to be written again


def snippet(suite: Suite, calls: Sequence[Exchange]) -> str:
    """The first and the last call of a case, which is where a comparison of two fails.

    It is a function, so that it overwrites none of a notebook's variables.
    """
    if suite.task.is_exact:  # a call may hang on an object's earlier ones, so only a function's
        calls = [call for call in calls[-1:] if call.name and suite.task.kind == "function"]
    try:
        lines = list(_body(suite, calls if len(calls) <= MOST_CALLS else [calls[0], calls[-1]]))
    except NoSource:
        return ""
    body = textwrap.indent("\n".join(["import numpy as np", *lines]), "    ")
    return f"def failing_call():\n{body}\n\nfailing_call()" if calls else ""


def _body(suite: Suite, calls: Sequence[Exchange]) -> Iterator[str]:
    bound: dict[str, Any] = {}
    for call in calls:
        names = chain(suite.parameters, (f"argument_{n}" for n in count(len(suite.parameters) + 1)))
        args = dict(zip(names, call.args, strict=False))
        for name, value in (args | call.kwargs).items():
            yield from _change(name, bound[name], value) if name in bound else _set(name, value)
        bound |= {} if call.changed_an_argument else args
        given = ", ".join([*args, *(f"{name}={name}" for name in call.kwargs)])
        shown = f"print({call.name or suite.task.id}({given}))"
        if _size(call.raw) > PRINTED_IN_FULL:
            yield f"with np.printoptions(threshold={PRINTED_IN_FULL}, edgeitems=2):"
            shown = f"    {shown}"
        yield shown


def _set(name: str, value: Any) -> Iterator[str]:
    if isinstance(value, File):
        content = base64.b64encode(value.content).decode()
        yield "import base64, pathlib, tempfile"
        yield f"{name} = str(pathlib.Path(tempfile.mkdtemp(), {value.name!r}))"
        yield f"pathlib.Path({name}).write_bytes(base64.b64decode({content!r}))"
    else:
        yield from assignment(name, value)


def _change(name: str, before: Any, value: Any) -> Iterator[str]:
    lines = list(_set(name, value))
    if lines == list(_set(name, before)):
        return
    are_arrays = isinstance(before, np.ndarray) and isinstance(value, np.ndarray)
    if are_arrays and (before.shape, before.dtype) == (value.shape, value.dtype):
        changed = np.argwhere(before != value).tolist()
        if len(changed) <= FEW < value.size:
            entries = ((f"{name}{index}", value[tuple(index)]) for index in changed)
            lines = [line for entry in entries for line in assignment(*entry)]
    yield from lines


def _size(value: Any) -> int:
    return sum(map(_size, value)) if isinstance(value, tuple | list) else getattr(value, "size", 1)
