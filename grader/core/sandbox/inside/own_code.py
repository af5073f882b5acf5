"""Notice a call to a barred library function, under any alias and from any depth."""

import sys
import threading
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from types import CodeType, FrameType
from typing import Any

from grader.core.loading.program import Place
from grader.core.sandbox.protocol import UsedBarred

# What these do inside is their own business: importing, drawing, finding a step size.
EXEMPT_PACKAGES = {"importlib", "matplotlib"}
EXEMPT_FUNCTIONS = {"norm", "cond", "svd", "svds", "svdvals", "eigvalsh", "eigsh"}


class OwnCodeError(Exception):
    """Ends the call early. Catching it changes nothing, since the use is already recorded."""


class OwnCodeRule:
    def __init__(self, barred: Collection[str], origins: Collection[str]) -> None:
        self.violation: UsedBarred | None = None
        self._barred, self._origins = barred, origins
        self._packages = {name.partition(".")[0] for name in barred}
        self._harmless: dict[int, CodeType] = {}  # by id, which is faster than a code's hash

    @contextmanager
    def enforced(self) -> Iterator[None]:
        """Tracing slows every line, so it waits until a barred library may be there."""
        if not self._barred:
            yield
            return
        previous: Callable[..., Any] | None = sys.gettrace()
        if self._packages & sys.modules.keys():
            self._trace()
        sys.meta_path.insert(0, self)
        try:
            yield
        finally:
            sys.meta_path[:] = [finder for finder in sys.meta_path if finder is not self]
            sys.settrace(previous)
            threading.settrace(previous)

    def find_spec(self, name: str, *_: object, **__: object) -> None:
        """As a finder of modules, it finds none, and sees each one that is asked for."""
        if name in self._packages:
            self._trace()

    def _trace(self) -> None:
        sys.settrace(self._on_call)
        threading.settrace(self._on_call)

    def _on_call(self, frame: FrameType, event: str, argument: object) -> None:
        if id(frame.f_code) in self._harmless:
            return
        name = next((name for name in self._barred if _runs(frame, name)), None)
        if name is None:
            self._harmless[id(frame.f_code)] = frame.f_code
            return
        caller = frame.f_back
        while caller and caller.f_code.co_filename not in self._origins:
            package = _module(caller).partition(".")[0]
            if package in EXEMPT_PACKAGES or caller.f_code.co_name in EXEMPT_FUNCTIONS:
                return
            caller = caller.f_back
        place = Place(caller.f_code.co_filename, caller.f_lineno) if caller else None
        self.violation = self.violation or UsedBarred(name, place)
        raise OwnCodeError(name)


def _runs(frame: FrameType, name: str) -> bool:
    """Whether the frame is in the package `name`, or is the function `name`."""
    module = _module(frame) + "."
    package, _, function = name.rpartition(".")
    is_function = frame.f_code.co_qualname == function and module.startswith(package + ".")
    return is_function or module.startswith(name + ".")


def _module(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__"))
