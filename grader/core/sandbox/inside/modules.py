"""Run the kept statements of a student's files, each file as a module."""

import builtins
import marshal
import posixpath
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

from grader.core.loading.program import Place
from grader.core.sandbox.inside import figures, jupyter, nose
from grader.core.sandbox.inside.calling import describe_error, origins_of
from grader.core.sandbox.inside.operations import operate
from grader.core.sandbox.inside.substitutes import substitutes
from grader.core.sandbox.protocol import Error, Job, StandIn

COMPANIONS = {"joblib", "mpl_toolkits", "pylab"}  # they come with the allowed libraries
MOST_FAILURES = 20


class Modules:
    def __init__(self, job: Job, stand_ins: Mapping[str, StandIn]) -> None:
        self.failures: list[tuple[Place, Error]] = []
        self._job, self._stand_ins = job, stand_ins
        self._importable = {*sys.stdlib_module_names, *COMPANIONS, *job.libraries}
        self._importable |= {"__main__"} if job.program.is_full else set()
        self._modules: dict[str, ModuleType] = {}
        self._real_main = sys.modules["__main__"]
        self._announce: Callable[[Place], None] = lambda _: None

    def load(self, announce: Callable[[Place], None]) -> Callable[..., Any] | None:
        """The task's function, if the statements do define it."""
        quiet, self._announce = self._announce, announce
        program = self._job.program
        if program.is_full:
            sys.path.append(str(Path.cwd()))  # for `importlib`, which does not ask `__import__`
        # A notebook closes the figures of each cell.
        with figures.fresh_figures() if program.is_full else nullcontext():
            self._module(program.main)
        self._announce = quiet  # a function may import one of the student's files later
        return self.function(program.function)

    def function(self, name: str) -> Callable[..., Any] | None:
        main = self._modules[self._job.program.main]
        function = partial(operate, vars(main)) if self._job.is_exact else getattr(main, name, None)
        return function if callable(function) else None

    def namespace(self, path: str) -> dict[str, Any]:
        return vars(self._module(path))

    def substitute(self) -> None:
        """After statements have been run again."""
        for module in self._modules.values():
            self._substitute(vars(module))

    def forget(self) -> None:
        for module in self._modules.values():
            sys.modules.pop(module.__name__, None)
        sys.modules["__main__"] = self._real_main

    def _module(self, path: str) -> ModuleType:
        if path not in self._modules:
            program = self._job.program
            is_main = program.is_full and path == program.main
            module = ModuleType("__main__" if is_main else f"<{path.replace('.', '_')}>")
            self._modules[path] = sys.modules[module.__name__] = module  # pickle looks there
            if path in program.files:  # if not, it is a folder with no __init__.py
                self._run(path, vars(module))
        return self._modules[path]

    def _run(self, path: str, namespace: dict[str, Any]) -> None:
        source = self._job.program.files[path]
        namespace["__file__"] = str(Path.cwd() / posixpath.basename(path))
        namespace["__builtins__"] = vars(builtins) | {
            "__import__": partial(self._import, source.imports),
            **jupyter.BUILTINS,
        }
        pinned: dict[str, Any] = {}
        cells: dict[str, dict[str, Any]] = {}  # the scopes of those that keep their names
        stopped: set[str] = set()  # the cells in which IPython would have gone no further
        self._substitute(namespace)
        for step in source.steps:
            if step.overwrites and step.place.origin in stopped:
                continue
            self._announce(step.place)
            scope = (
                cells.setdefault(step.place.origin, dict(namespace)) if step.is_local else namespace
            )
            try:
                exec(marshal.loads(step.code), scope)
            except BaseException as error:  # `sys.exit()` too: the next statement may matter
                if not isinstance(error, ImportError | OSError):  # those may be our doing
                    stopped.add(step.place.origin)
                if not step.is_optional and len(self.failures) < MOST_FAILURES:
                    origins = origins_of(self._job.program)
                    self.failures.append((step.place, describe_error(error, origins)))
            self._substitute(namespace)
            pinned |= {name: scope[name] for name in step.pins if name in scope}
        if self._job.program.is_full:  # there a name means its last value, if that is a function
            pinned = {name: f for name, f in pinned.items() if not callable(namespace.get(name))}
        namespace |= pinned

    def _substitute(self, namespace: dict[str, Any]) -> None:
        namespace |= substitutes(namespace, self._stand_ins, self._job.given_copies)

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
        if top == "nose":
            return nose.imported(name, fromlist)
        if top in jupyter.PACKAGES and top not in self._importable:
            return jupyter.imported(name, fromlist)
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
