"""A failing call, as Matlab that a student can paste at the prompt."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from grader.core.checks.student import Exchange
from grader.core.checks.suite import Suite
from grader.core.matlab.forms import Form, outputs_of, to_matlab


def snippet(suite: Suite, calls: Sequence[Exchange]) -> str:
    """The first and the last call of a case. There is none where a function or a file is passed."""
    try:
        chosen = [] if suite.task.is_exact else [*calls[:1], *calls[1:][-1:]]
        return "\n".join(_call(suite, call.args) for call in chosen)
    except TypeError:
        return ""


def _call(suite: Suite, args: Sequence[Any]) -> str:
    forms = (Form(is_position=name in suite.task.positions) for name in suite.parameters)
    given = ", ".join(literal(to_matlab(arg, form)) for arg, form in zip(args, forms, strict=False))
    count = 0 if suite.task.draws else len(outputs_of(suite.shape(*args).filled(np.zeros)))
    outputs = f"[{', '.join(f'out{n + 1}' for n in range(count))}] = " * (count > 1)
    return f"{outputs}{suite.task.id}({given})"


def literal(value: Any) -> str:
    match value:
        case None:
            return "[]"
        case str():
            return "'" + value.replace("'", "''") + "'"
        case list():
            return "{" + ", ".join(map(literal, value)) + "}"
        case np.ndarray() if not value.size:
            return f"zeros{value.shape}"
        case np.ndarray() if value.ndim == 3:
            return f"cat(3, {', '.join(map(literal, np.moveaxis(value, -1, 0)))})"
        case np.ndarray():
            rows = (" ".join(repr(float(x)).removesuffix(".0") for x in row) for row in value)
            return ("{}" if value.size == 1 else "[{}]").format("; ".join(rows))
    raise TypeError
