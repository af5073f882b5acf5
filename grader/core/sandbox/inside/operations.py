"""All that a check can ask of a student's names and objects."""

import copy
import numbers
from collections.abc import (
    Callable,
    ItemsView,
    Iterator,
    KeysView,
    Mapping,
    Sequence,
    Set,
    ValuesView,
)
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from grader.core.sandbox.inside.randomness import set_states
from grader.core.sandbox.limits import TABLE_CELLS


def operate(namespace: dict[str, Any], operation: str, /, *args: Any, **kwargs: Any) -> Any:
    match operation, args:
        case "get", [name]:
            if name not in namespace:
                raise NameError(f"name {name!r} is not defined", name=name)
            return namespace[name]
        case "set", [name, value]:
            namespace[name] = value
        case "delete", [name]:
            namespace.pop(name, None)
        case "run", [code]:
            exec(code, namespace)
        case "read", [name]:
            return Path(name).read_bytes() if Path(name).is_file() else None
        case "write", [name, None]:
            Path(name).unlink(missing_ok=True)
        case "write", [name, content]:
            Path(name).write_bytes(content)
        case "apply", [name, *rest]:
            return namespace[name](*rest, **kwargs)
        case "special", [name, target, *rest]:
            if name == "__call__":
                return target(*rest, **kwargs)
            return getattr(type(target), name)(target, *rest)
        case _:
            return ON_OBJECTS[operation](*args)
    return None


def plain(value: Any) -> Any:
    """What a library's container or an iterator holds. A student's own class is left as it is."""
    if isinstance(value, Iterator | KeysView | ValuesView | ItemsView):
        return list(islice(value, TABLE_CELLS))
    if type(value).__module__.startswith(("<", "__main__")) or isinstance(value, type):
        return value
    if hasattr(value, "toarray"):
        return value.toarray()
    for kind, base in PLAIN.items():
        if isinstance(value, kind):
            return base(value)
    return np.asarray(value) if hasattr(value, "__array__") else value


PLAIN: dict[Any, Callable[[Any], Any]] = {
    str: str,
    numbers.Integral: int,
    numbers.Real: float,
    Mapping: dict,
    Set: set,
    tuple: tuple,
    Sequence: lambda value: list(islice(value, TABLE_CELLS)),
}
ON_OBJECTS: dict[str, Callable[..., Any]] = {
    "getattr": getattr,
    "setattr": setattr,
    "repr": repr,
    "str": str,
    "dir": dir,
    "copy": copy.deepcopy,
    "plain": plain,
    "state": lambda value: (
        dict(getattr(value, "__dict__", {}))
        or {name: getattr(value, name, None) for name in getattr(value, "__slots__", ())}
    ),
    "seed": set_states,
}
