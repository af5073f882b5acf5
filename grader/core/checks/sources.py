"""Values as source code that stands alone."""

import ast
import inspect
import linecache
import re
import sys
import textwrap
from collections.abc import Iterator
from datetime import date, time, timedelta
from functools import partial
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

from grader.core.errors import UsageError
from grader.core.importing import PACKAGES, as_written, place_of
from grader.core.language import tr
from grader.core.loading.names import Names
from grader.core.sandbox.frames import is_pandas
from grader.core.sandbox.wire import Handle, StandsForHandle


class NoSource(Exception):
    """The value cannot be written without the course's own modules."""


class Formula:
    """A lambda or a closure of a case, which pickle can carry only as its source."""

    def __init__(self, source: str) -> None:
        self.source = source
        exec(source, namespace := dict[str, Any](np=np))
        self._function = namespace["_formula"]

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self._function(*args, **kwargs)

    def __reduce__(self) -> tuple[Any, ...]:
        return Formula, (self.source,)

    def __deepcopy__(self, _: object) -> "Formula":
        return self


def portable(value: Any) -> Any:
    if isinstance(value, partial):
        return partial(portable(value.func), *map(portable, value.args), **value.keywords)
    if type(value) in (list, tuple):
        return type(value)(map(portable, value))
    if not (isinstance(value, FunctionType) and "<" in value.__qualname__):
        return value
    try:
        return Formula("\n".join(assignment("_formula", value)))
    except NoSource as error:
        raise UsageError(
            "{place}: students get this function, so it cannot use {error}.", place_of(value), error
        ) from None


def assignment(name: str, value: Any) -> Iterator[str]:
    """The statements that give `name` this value, where `np` is NumPy."""
    before: dict[str, str] = {}
    text = _expression(value, before, indent=len(f"{name} = np.array(["))
    yield from (line for line in before.values() if line != "import numpy as np")
    if text != name:
        yield f"{name} = {text}"


def _expression(value: Any, before: dict[str, str], indent: int = 0) -> str:
    """`before` receives the statements that it needs, by the name that each defines."""
    part = partial(_expression, before=before)
    if isinstance(value, StandsForHandle | Handle):
        raise NoSource(tr("a {kind}", type(value).__name__))
    if is_pandas(value):
        return _of_pandas(value, before)
    match value:
        case np.ndarray() if value.dtype.kind not in "biufc":
            items = value.tolist() if value.dtype == object else value.astype(str).tolist()
            return f"np.array({part(items)}, dtype={str(value.dtype)!r})"
        case set() | frozenset():
            return f"{type(value).__name__}([{', '.join(sorted(map(part, value)))}])"
        case date() | time() | timedelta():
            before["datetime"] = "import datetime"
            return repr(value)
        case None | str() | bytes():
            return repr(value)
        case np.ndarray():
            between_rows = "],\n" + " " * indent + "[" if indent else "], ["
            return f"np.array({_numbers(value.tolist()).replace('], [', between_rows)})"
        case np.generic():
            return _numbers(value.tolist())
        case int() | float() | complex():
            return hex(value) if isinstance(value, int) and value > 10**1000 else _numbers(value)
        case list():
            return f"[{', '.join(map(part, value))}]"
        case tuple():
            return f"({', '.join(map(part, value))}{',' * (len(value) == 1)})"
        case dict():
            return "{" + ", ".join(f"{part(k)}: {part(v)}" for k, v in value.items()) + "}"
        case range():
            return repr(value)
        case partial():
            before["partial"] = "from functools import partial"
            given = [*map(part, value.args), *(f"{k}={part(v)}" for k, v in value.keywords.items())]
            return f"partial({', '.join([part(value.func), *given])})"
        case Formula():
            return _scoped(value.source, before)
        case FunctionType() if _is_the_courses(value.__module__) or "<" in value.__qualname__:
            return _function(value, before)
    return _imported(value, before)


def _of_pandas(value: Any, before: dict[str, str]) -> str:
    before["pd"], kind = "import pandas as pd", type(value).__name__
    part = partial(_expression, before=before)
    if kind in ("Timestamp", "Timedelta", "NaTType", "NAType", "RangeIndex"):
        return "pd.NA" if kind == "NAType" else f"pd.{value!r}"
    if kind.endswith("Index"):
        return f"pd.Index({part(value.tolist())}).set_names({part(list(value.names))})"
    if kind not in ("DataFrame", "Series"):
        raise NoSource(tr("a {kind}", kind))
    is_numbered = list(value.index) == list(range(len(value))) and not value.index.name
    labels = "" if is_numbered else f".set_axis({part(value.index)})"
    if kind == "Series":
        return f"pd.Series({part(value.tolist())}, dtype={str(value.dtype)!r}){labels}"
    columns = (f"    {part(n)}: {part(c.reset_index(drop=True))},\n" for n, c in value.items())
    return "pd.DataFrame({\n" + "".join(columns) + "})" + labels


def _numbers(value: Any) -> str:
    return re.sub(r"\b(inf|nan)\b", r"np.\1", repr(value))


def _scoped(source: str, before: dict[str, str]) -> str:
    """Two closures may hold different values under one name."""
    *needs, last = ast.parse(source).body
    assert isinstance(last, ast.Assign)
    if all(isinstance(need, ast.Import | ast.ImportFrom) for need in needs):
        before |= {text: text for text in map(ast.unparse, needs)}
        return ast.unparse(last.value)
    maker = f"make_function_{len(before)}"
    body = "\n".join([*map(ast.unparse, needs), f"return {ast.unparse(last.value)}"])
    before[maker] = f"def {maker}():\n{textwrap.indent(body, '    ')}"
    return f"{maker}()"


def _function(function: FunctionType, before: dict[str, str]) -> str:
    if as_written(function.__module__).partition(".")[0] == "reference":
        raise NoSource(f"{as_written(function.__module__)}.{function.__name__}")
    node, name = _node(function), function.__name__
    if name in before:
        return name
    if isinstance(node, ast.FunctionDef):
        before[name] = ""  # it may call itself
        node.returns, node.decorator_list = None, []
    for argument in (n for n in ast.walk(node) if isinstance(n, ast.arg)):
        argument.annotation = None  # the student does not have these names
    node.args.defaults = [
        ast.parse(_expression(value, before), mode="eval").body
        for value in function.__defaults__ or ()
    ]
    scope = {**function.__globals__, **inspect.getclosurevars(function).nonlocals}
    for used in sorted(Names([node]).reads_later & scope.keys() - before.keys()):
        if isinstance(scope[used], ModuleType) and not _is_the_courses(scope[used].__name__):
            before[used] = f"import {scope[used].__name__} as {used}"
        elif (text := _expression(scope[used], before)) != used:
            before[used] = f"{used} = {text}"
    if isinstance(node, ast.Lambda):
        return ast.unparse(node)
    before[name] = ast.unparse(node)
    return name


def _node(function: FunctionType) -> ast.FunctionDef | ast.Lambda:
    """A line may hold several lambdas: it is the innermost that spans the function's code."""
    code = function.__code__
    spans = [(p[0] or 0, p[2] or 0) for p in code.co_positions() if p[2] != p[3]]
    found = None
    for node in ast.walk(ast.parse("".join(linecache.getlines(code.co_filename)))):
        if isinstance(node, ast.FunctionDef | ast.Lambda):
            first = min(part.lineno for part in [node, *getattr(node, "decorator_list", ())])
            is_it = (first, getattr(node, "name", "<lambda>")) == (
                code.co_firstlineno,
                code.co_name,
            )
            if is_it and isinstance(node, ast.Lambda):
                start, end = (
                    (node.body.lineno, node.body.col_offset),
                    (node.end_lineno, node.end_col_offset),
                )
                is_it = all(start <= span <= end for span in spans)
            found = node if is_it else found
    if found is None:
        raise NoSource(tr("{name}, whose source is not at hand", function.__name__))
    return found


def _imported(value: Any, before: dict[str, str]) -> str:
    """A library's function, such as `np.tanh`."""
    name = getattr(value, "__name__", None)
    for module in ("numpy", getattr(value, "__module__", None) or "", "scipy.special"):
        if name and getattr(sys.modules.get(module), name, None) is value:
            if module == "numpy":
                return f"np.{name}"
            before[name] = f"from {module} import {name}"
            return str(name)
    raise NoSource(name or tr("a {kind}", type(value).__name__))


def _is_the_courses(module: str) -> bool:
    return as_written(module).partition(".")[0] in PACKAGES
