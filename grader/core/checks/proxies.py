"""What a check holds for a student's object or exception. The object itself stays in the worker."""

import operator
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partialmethod
from types import FunctionType, GeneratorType
from typing import Any, Protocol

import numpy as np

from grader.core.checks.equality import difference
from grader.core.sandbox.errors import Threw
from grader.core.sandbox.protocol import Error
from grader.core.sandbox.wire import SPECIALS, Classes, Handle, StandsForHandle, classes_of

# Any other special attribute could be one that a library trusts, as NumPy does an address.
READABLE = re.compile(
    r"__(name|qualname|dict|code|defaults|kwdefaults|annotations|bases|mro|slots|init|closure"
    r"|wrapped|dataclass_fields|sklearn_\w+)__|(?!__).*"
)
FINAL = {("builtins", "function"): FunctionType, ("builtins", "generator"): GeneratorType}


class Line(Protocol):
    def ask(self, proxy: "Proxy", step: str, /, *operation: Any, **kwargs: Any) -> Any: ...


class ProxyType(type):
    """So that `type(model) == SVC` and `type(model).__name__` mean what they say."""

    def __eq__(cls, other: object) -> bool:
        return _lineage(other)[:1] == classes_of(cls)[:1]

    def __hash__(cls) -> int:
        return hash(cls.__name__)


class Proxy(StandsForHandle, metaclass=ProxyType):
    __line__: Line
    __labels__: set[str]  # the ways in which the check has come by it, such as `.fit()`

    def __getattr__(self, name: str) -> Any:
        if not READABLE.fullmatch(name):
            raise AttributeError(name)
        return self.__line__.ask(self, f".{name}", "getattr", self, name)

    def __getattribute__(self, name: str) -> Any:
        if name in ("__doc__", "__dict__", "__module__"):  # or those of the proxy would be found
            return self.__line__.ask(self, f".{name}", "getattr", self, name)
        if name == "__class__":  # `isinstance` reads it
            return _look_alike(self.__handle__) or type(self)
        return object.__getattribute__(self, name)

    def __setattr__(self, name: str, value: Any) -> None:
        self.__line__.ask(self, "=", "setattr", self, name, value)

    def __repr__(self) -> str:
        return str(self.__line__.ask(self, "!r", "repr", self))

    def __str__(self) -> str:
        return str(self.__line__.ask(self, "!s", "str", self))

    def __dir__(self) -> list[str]:
        return list(self.__line__.ask(self, "!d", "dir", self))

    def __deepcopy__(self, _: object) -> Any:
        return self.__line__.ask(self, "", "copy", self)

    def __array__(self, dtype: Any = None, copy: object = None) -> Any:
        return np.asarray(_plain(self), dtype)

    def __hash__(self) -> int:
        return int(_special(self, "__hash__"))

    def __eq__(self, other: object) -> Any:
        """The student's own `__eq__` may tell two objects apart, but never makes them equal."""
        if self.__handle__.is_class:
            return _lineage(other)[:1] == self.__handle__.classes[:1]
        if not isinstance(type(other), ProxyType):
            return _compared(self, operator.eq, other)
        if other is self or _lineage(type(other)) != _lineage(type(self)):
            return other is self
        ours, theirs = (self.__line__.ask(self, ".__dict__", "state", o) for o in (self, other))
        are_alike = isinstance(ours, dict) and bool(ours) and not difference(theirs, ours)
        return are_alike and _special(self, "__eq__", other) is True

    def __ne__(self, other: object) -> Any:
        return np.logical_not(self == other)

    def __instancecheck__(self, instance: object) -> bool:
        if hasattr(kind := type(instance), "_fields"):  # a named tuple was rebuilt on this side
            return kind.__name__ == self.__handle__.kind
        return self.__subclasscheck__(kind)

    def __subclasscheck__(self, kind: object) -> bool:
        return self.__handle__.is_class and self.__handle__.classes[0] in _lineage(kind)


def proxy_for(handle: Handle, line: Line) -> Proxy:
    classes = (("builtins", "type"),) if handle.is_class else handle.classes
    proxy: Proxy = object.__new__(_proxy_type(classes, handle.specials & SPECIALS))
    for name, value in (("__handle__", handle), ("__line__", line), ("__labels__", set())):
        object.__setattr__(proxy, name, value)
    return proxy


def is_subclass(kind: Any, bases: Any) -> bool:
    """The built-in `issubclass` takes no proxy."""
    if isinstance(kind, Proxy | ProxyType):
        wanted = bases if isinstance(bases, tuple) else (bases,)
        return any(_lineage(base)[0] in _lineage(kind) for base in wanted)
    return issubclass(kind, bases)


def exception_class(classes: Classes) -> type:
    """One that `except` and `pytest.raises` take for the student's."""
    known = _known(classes[0])
    if known and issubclass(known, Exception):
        return known
    return _derived(classes[0][1], exception_class(classes[1:])) if classes[1:] else Exception


def thrown(error: Error) -> Threw:
    with suppress(TypeError, ValueError):  # a class that cannot be combined with ours
        kind = _derived(error.kind, Threw, exception_class(error.classes or (("", error.kind),)))
        (exception := kind(error)).args = (error.message,)
        return exception  # type: ignore[no-any-return]
    return Threw(error)


@lru_cache(256)
def _derived(name: str, *bases: type) -> Any:
    return type(name, bases, {"__str__": lambda self: str(*self.args[:1])})


@lru_cache(256)
def _proxy_type(classes: Classes, specials: frozenset[str]) -> Any:
    methods: dict[str, Any] = {name: partialmethod(_special, name) for name in specials}
    for name in ("lt", "le", "gt", "ge"):
        methods[f"__{name}__"] = partialmethod(_compared, getattr(operator, name))
    module, name = classes[0]
    methods |= {"__module__": module, "__lineage__": classes, "__hash__": Proxy.__hash__}
    return ProxyType(name.replace("\0", ""), (Proxy,), methods)


def _special(proxy: Proxy, name: str, /, *args: Any, **kwargs: Any) -> Any:
    step = "()" if name == "__call__" else f".{name}()"
    result = proxy.__line__.ask(proxy, step, "special", name, proxy, *args, **kwargs)
    return iter(result) if name == "__iter__" and isinstance(result, list) else result


def _compared(proxy: Proxy, compare: Callable[[Any, Any], Any], other: Any) -> Any:
    """With a value of the check's, the comparison is made here."""
    if isinstance(type(other), ProxyType):
        return _special(proxy, f"__{compare.__name__}__", other)
    value = _plain(proxy)
    is_view = isinstance(value, list) and isinstance(other, set | frozenset)
    return compare(set(value) if is_view else value, other)


def _plain(proxy: Proxy) -> Any:
    return proxy.__line__.ask(proxy, "", "plain", proxy)


def _lineage(kind: object) -> Classes:
    if isinstance(kind, ProxyType):
        return vars(kind).get("__lineage__", ())  # type: ignore[no-any-return]
    if isinstance(type(kind), ProxyType):
        handle: Handle = kind.__handle__  # type: ignore[attr-defined]
        return handle.classes if handle.is_class else ()
    return classes_of(kind) if isinstance(kind, type) else ()


def _known(name: tuple[str, str]) -> type | None:
    """A class that this process has imported already, and that is no course's."""
    module, package = sys.modules.get(name[0]), name[0].partition(".")[0]
    if not module or package.startswith(("grader", "_grader", "__main__")):
        return None
    found = vars(module).get(name[1])
    return found if isinstance(found, type) else None


def _look_alike(handle: Handle) -> type | None:
    if handle.is_class:
        return type
    bases = tuple(filter(None, map(_known, handle.classes[:-1])))
    return FINAL.get(handle.classes[0]) or (_inert(handle.kind, bases) if bases else None)


@lru_cache(256)
def _inert(name: str, bases: tuple[type, ...]) -> type | None:
    """A subclass that makes no instance: the worker has named its bases, and may have lied."""

    def refuse(*args: Any, **kwargs: Any) -> Any:
        raise TypeError(f"a check cannot make a {name} of its own")

    with suppress(Exception):
        return type(bases[0])(name, bases, {"__new__": refuse})
    return None
