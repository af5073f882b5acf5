"""Run the kept statements of a student's files, each file as a module."""

import builtins
import inspect
import marshal
import posixpath
import sys
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from grader.loading.program import Place
from grader.sandbox.inside.calling import describe_error, origins_of
from grader.sandbox.interface import StandIn
from grader.sandbox.protocol import Error, Job

COMPANIONS = {"joblib", "mpl_toolkits", "pylab"}  # they come with the allowed libraries
MOST_FAILURES = 20


class Modules:
    def __init__(self, job: Job, stand_ins: Mapping[str, StandIn]) -> None:
        self.failures: list[tuple[Place, Error]] = []
        self._job, self._stand_ins = job, stand_ins
        self._importable = {*sys.stdlib_module_names, *COMPANIONS, *job.libraries}
        self._modules: dict[str, ModuleType] = {}
        self._announce: Callable[[Place], None] = lambda _: None

    def load(self, announce: Callable[[Place], None]) -> Callable[..., Any] | None:
        """The task's function, if the statements do define it."""
        quiet, self._announce = self._announce, announce
        program = self._job.program
        function = getattr(self._module(program.main), program.function, None)
        self._announce = quiet  # a function may import one of the student's files later
        return function if callable(function) else None

    def forget(self) -> None:
        for module in self._modules.values():
            sys.modules.pop(module.__name__, None)

    def _module(self, path: str) -> ModuleType:
        if path not in self._modules:
            module = self._modules[path] = ModuleType(f"<{path.replace('.', '_')}>")
            sys.modules[module.__name__] = module  # dataclasses and pickle look there
            if path in self._job.program.files:  # if not, it is a folder with no __init__.py
                self._run(path, vars(module))
        return self._modules[path]

    def _run(self, path: str, namespace: dict[str, Any]) -> None:
        source = self._job.program.files[path]
        namespace["__file__"] = str(Path.cwd() / posixpath.basename(path))
        namespace["__builtins__"] = vars(builtins) | {
            "__import__": partial(self._import, source.imports),
            "get_ipython": Ignored,
            "display": Ignored,
        }
        pinned: dict[str, Any] = {}
        self._bind_stand_ins(namespace)
        for step in source.steps:
            self._announce(step.place)
            try:
                exec(marshal.loads(step.code), namespace)
            except BaseException as error:  # `sys.exit()` too: the next statement may matter
                if len(self.failures) < MOST_FAILURES:
                    origins = origins_of(self._job.program)
                    self.failures.append((step.place, describe_error(error, origins)))
            self._bind_stand_ins(namespace)
            pinned |= {name: namespace[name] for name in step.pins if name in namespace}
        namespace |= pinned

    def _bind_stand_ins(self, namespace: dict[str, Any]) -> None:
        for name, stand_in in self._stand_ins.items():
            if not isinstance(own := namespace.get(name), Replacement):
                namespace[name] = Replacement(stand_in, own)

    def _import(
        self,
        own: Mapping[str, str],
        name: str,
        globals: Mapping[str, object] | None = None,
        locals: Mapping[str, object] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        dots, top = "." * level, name.partition(".")[0]
        if level or any(dotted.partition(".")[0] == top for dotted in own):
            chain = [self._own(own, dots + top)]
            for depth, part in enumerate(name.split(".")[1:], start=2):
                chain.append(self._own(own, dots + ".".join(name.split(".")[:depth])))
                setattr(chain[-2], part, chain[-1])
            for item in fromlist or ():
                if (dotted := f"{dots}{name}.{item}" if name else dots + item) in own:
                    setattr(chain[-1], item, self._own(own, dotted))
            return chain[-1] if fromlist else chain[0]
        # A library's C code imports through the builtins of whoever called it.
        if top not in self._importable and not isinstance(fromlist, list):
            allowed = ", ".join(self._job.libraries)
            raise ModuleNotFoundError(
                f"{top!r} is neither a file of yours nor an allowed library ({allowed})", name=top
            )
        return builtins.__import__(name, globals, locals, fromlist or (), level)

    def _own(self, own: Mapping[str, str], dotted: str) -> ModuleType:
        if dotted not in own and not any(name.startswith(dotted) for name in own):
            raise ModuleNotFoundError(f"No module named {dotted!r}", name=dotted)
        return self._module(own.get(dotted, dotted + "/"))


class Replacement:
    """A stand-in that takes its arguments as the student's own function did."""

    def __init__(self, stand_in: StandIn, own: object) -> None:
        self._stand_in = stand_in
        self._signature = inspect.signature(own) if inspect.isfunction(own) else None

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        arity = self._stand_in.arity
        if self._signature and len(args) < arity <= len(self._signature.parameters):
            bound = self._signature.bind(*args, **kwargs)
            bound.apply_defaults()
            args = bound.args
        if len(args) >= arity:  # the rest were options of the student's own
            args, kwargs = args[:arity], {}
        named = {name: _portable(value) for name, value in kwargs.items()}
        return self._stand_in.function(*map(_portable, args), **named)


def _portable(argument: Any) -> Any:
    """A source of randomness cannot cross to another process, so a seed drawn from it does."""
    if type(argument).__module__.startswith("numpy.random.") and not callable(argument):
        return int.from_bytes(np.random.default_rng(argument).bytes(4))
    return argument


class Ignored:
    """A notebook's `get_ipython()` and `display(...)`: whatever is asked, nothing happens."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        pass

    def __getattr__(self, name: str) -> type["Ignored"]:
        return Ignored
