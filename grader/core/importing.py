"""Import a course's modules under a name of its own, so that two courses can be open at once.

Inside a course, the packages `exercises` and `reference` are that course's own.
"""

import builtins
import hashlib
import importlib
import io
import pickle
import sys
import traceback
from collections.abc import Callable
from functools import partial, reduce
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import module_from_spec
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

from grader.core.errors import UsageError
from grader.core.language import about, tr

PACKAGES = ("exercises", "reference")
PREFIX = "_grader_course_"


def import_module(root: Path, name: str) -> ModuleType:
    spec = ModuleSpec(top := _top(root), loader=None, is_package=True)
    spec.submodule_search_locations = [str(root)]
    sys.modules.setdefault(top, module_from_spec(spec))
    try:
        return importlib.import_module(f"{top}.{name}")
    except UsageError:
        raise
    except Exception as error:
        frames = [(f.filename, f.lineno) for f in traceback.extract_tb(error.__traceback__)]
        frames += [(error.filename or "", error.lineno)] if isinstance(error, SyntaxError) else []
        own = [f for f in frames if any(root / p in Path(f[0]).parents for p in PACKAGES)]
        place = at_line(*own[-1]) if own else root / f"{name.replace('.', '/')}.py"
        cause = f"{type(error).__name__}: {error}".replace(f"{top}.", "")
        raise UsageError(about(place, f"{cause}.")) from error


def is_imported(root: Path, name: str) -> bool:
    return f"{_top(root)}.{name}" in sys.modules


def _top(root: Path) -> str:
    return PREFIX + hashlib.sha256(bytes(root)).hexdigest()[:12]


def at_line(file: object, line: int | None) -> str:
    return tr("{origin}, line {line}", file, line)


def place_of(function: Callable[..., Any]) -> str:
    return at_line(function.__code__.co_filename, function.__code__.co_firstlineno)


def as_written(module: str) -> str:
    """A module's name, as the course's own code spells it."""
    return module.partition(".")[2] if module.startswith(PREFIX) else module


class Pickler(pickle.Pickler):
    """What it writes can be read with another copy of the course."""

    def persistent_id(self, value: Any) -> str | None:
        if isinstance(value, FunctionType | type) and value.__module__.startswith(PREFIX):
            return f"{as_written(value.__module__)}:{value.__qualname__}"
        return None


def dumps(value: object) -> bytes:
    Pickler(file := io.BytesIO()).dump(value)
    return file.getvalue()


def loads(root: Path, data: bytes) -> Any:
    class Unpickler(pickle.Unpickler):
        def persistent_load(self, name: str) -> Any:
            module, _, path = name.partition(":")
            return reduce(getattr, path.split("."), import_module(root, module))

    return Unpickler(io.BytesIO(data)).load()


class Finder:
    @staticmethod
    def find_spec(name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name.startswith(PREFIX) else None
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = Loader(name, spec.loader.path)
        return spec


class Loader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        own = partial(_import, self.name.partition(".")[0])
        vars(module)["__builtins__"] = vars(builtins) | {"__import__": own}
        super().exec_module(module)


def _import(
    top: str, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
) -> ModuleType:
    if level or (package := name.partition(".")[0]) not in PACKAGES:
        return builtins.__import__(name, globals, locals, fromlist, level)
    module = builtins.__import__(f"{top}.{name}", fromlist=fromlist)
    return module if fromlist else sys.modules[f"{top}.{package}"]


sys.meta_path.insert(0, Finder)  # it keeps no state, and finds only names that we have made
