"""A failing call, as code that a student can paste beside their own."""

import ast
import base64
import inspect
import re
import textwrap
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from grader.checks.declaring import Arguments
from grader.sandbox.values import File

MOST_CALLS = 2


def snippet(task: str, parameters: Sequence[str], calls: Sequence[Arguments]) -> str:
    """The first and the last call of a case, which is where a comparison of two fails."""
    lines = ["import numpy as np"]
    bound: dict[str, str] = {}
    for args in calls if len(calls) <= MOST_CALLS else [calls[0], calls[-1]]:
        for name, value in zip(parameters, args, strict=True):
            if (code := "\n".join(_assignment(name, value))) != bound.get(name):
                lines.append(code)
                bound[name] = code
        lines.append(f"print({task}({', '.join(parameters)}))")
    return "\n".join(lines)


def _assignment(name: str, value: Any) -> Iterator[str]:
    if isinstance(value, File):
        yield f"import base64, pathlib\n{name} = {value.name!r}"
        content = base64.b64encode(value.content).decode()
        yield f"pathlib.Path({name}).write_bytes(base64.b64decode({content!r}))"
    elif isinstance(value, partial):
        yield "from functools import partial"
        yield _definition(value.func)
        given = [
            *map(_literal, value.args),
            *(f"{k}={_literal(v)}" for k, v in value.keywords.items()),
        ]
        yield f"{name} = partial({', '.join([value.func.__name__, *given])})"
    elif callable(value):
        yield _definition(value)
        yield f"{name} = {value.__name__}"
    else:
        yield f"{name} = {_literal(value, indent=len(name) + len(' = np.array(['))}"


def _definition(function: Any) -> str:
    """Its source without the annotations, whose names the student does not have."""
    tree = ast.parse(textwrap.dedent(inspect.getsource(function)))
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef):
            node.returns = None
    return ast.unparse(tree)


def _literal(value: Any, indent: int = 0) -> str:
    if isinstance(value, str):
        return repr(value)
    if isinstance(value, list | tuple):
        items = ", ".join(map(_literal, value))
        return f"[{items}]" if isinstance(value, list) else f"({items}{',' * (len(value) == 1)})"
    text = repr(value.tolist() if isinstance(value, np.ndarray | np.generic) else value)
    text = re.sub(r"\b(inf|nan)\b", r"np.\1", text)
    if not isinstance(value, np.ndarray):
        return text
    rows = text.replace("], [", "],\n" + " " * indent + "[") if indent else text
    return f"np.array({rows})"
