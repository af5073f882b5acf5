"""The globals of a check that is a cell: ours, and the student's as if they were there too."""

import builtins
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from types import ModuleType
from typing import Any

from grader.core.checks.equality import difference
from grader.core.checks.link import Link

CONSOLE = ("input", "print")


class Namespace(dict[str, Any]):
    """The student's names are fetched when first read, and written through."""

    def __init__(self, link: Link, theirs: Sequence[str], changing: Sequence[str]) -> None:
        self._link, self._theirs, self._changing = link, theirs, changing
        self._fetched: dict[str, tuple[Any, Any]] = {}  # since the last call, each with a copy
        self._console = {name: (getattr(builtins, name), sys.stdin) for name in CONSOLE}
        self._patched: set[str] = set()
        link.before_calls.append(self._catch_up)
        link.on_fitted = self._follow

    def __missing__(self, name: str) -> Any:
        if name not in self._theirs:
            raise KeyError(name)
        if name not in self._changing:
            return self.setdefault(name, self._link.get(name))
        if name not in self._fetched:
            self._fetched[name] = (value := self._link.get(name)), self._link.copy(value)
        return self._fetched[name][0]

    def __setitem__(self, name: str, value: Any) -> None:
        self._fetched.pop(name, None)
        if name in self._theirs:
            self._link.assign(name, value)
        if name not in self._changing:
            super().__setitem__(name, value)

    def __delitem__(self, name: str) -> None:
        if name in self._theirs:
            self.setdefault(name)
            self._link.assign(name)
        super().__delitem__(name)

    def _follow(self, estimator: Any, fitted: Any) -> None:
        """The student has fitted a copy, for which our name stands from now on."""
        self.update({name: fitted for name, value in self.items() if value is estimator})

    def _catch_up(self) -> None:
        """Tell the worker what the check has changed: a global in place, or the console."""
        for name, (value, copy) in self._fetched.items():
            if difference(value, copy, rtol=0):
                self._link.assign(name, value)
        self._fetched.clear()
        for name, (original, stdin) in self._console.items():
            function = self.get(name, getattr(builtins, name))
            if function is not original or (name == "input" and sys.stdin is not stdin):
                self._patched.add(name)
                self._link.assign(name, Relay(function))
            elif name in self._patched:
                self._patched.remove(name)
                self._link.assign(name)


class Relay:
    """A function of ours is called here, and not copied to the worker."""

    def __init__(self, function: Any) -> None:
        self._function = function

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self._function(*args, **kwargs)


@contextmanager
def as_main(names: Namespace) -> Iterator[None]:
    """For `mock.patch("__main__.helper")`."""

    class Main(ModuleType):
        def __getattr__(self, name: str) -> Any:
            try:
                return names[name]
            except (KeyError, NameError):
                raise AttributeError(name) from None

        def __setattr__(self, name: str, value: Any) -> None:
            names[name] = value

        def __delattr__(self, name: str) -> None:
            del names[name]

    real, sys.modules["__main__"] = sys.modules["__main__"], Main("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = real
