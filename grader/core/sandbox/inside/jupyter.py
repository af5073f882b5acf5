"""What a notebook has around it: progress bars, displays, a shell. Here nobody is looking."""

import os
import re
import shlex
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Any, Self

# Each package, with what `import *` takes from it.
PACKAGES = {
    "tqdm": "tqdm trange tqdm_notebook tnrange",
    "IPython": "display clear_output update_display HTML Markdown Latex Math Image SVG Audio",
    "ipywidgets": "interact IntProgress FloatProgress Output Label HBox VBox",
    "rich": "track Progress",
    "progressbar": "progressbar ProgressBar",
    "alive_progress": "alive_it alive_bar",
}


class Display:
    """Whatever is asked of it, nothing happens."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        pass

    def __getattr__(self, name: str) -> "Display":
        if name.startswith("__"):
            raise AttributeError(name)
        return Display()

    def __call__(self, *args: Any, **kwargs: Any) -> "Display":
        return Display()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        pass

    def __iadd__(self, step: object) -> Self:  # `bar.value += 1`
        return self


class ProgressBar(Display):
    """It goes through its iterable and counts, as tqdm does."""

    write = Display()

    def __init__(self, iterable: Any = None, *_: Any, **options: Any) -> None:
        self.iterable, self.n = iterable, options.get("initial", 0)
        self.total = options.get("total", len(iterable) if hasattr(iterable, "__len__") else None)

    def __iter__(self) -> Iterator[Any]:
        for item in self.iterable:
            yield item
            self.n += 1

    def __len__(self) -> int:
        return int(self.total or 0)

    def __bool__(self) -> bool:
        return True

    def __call__(self, iterable: Any = None, *_: Any, **options: Any) -> "ProgressBar":
        return ProgressBar(iterable)

    def update(self, n: Any = 1, *_: Any, **options: Any) -> None:
        self.n += n or 0

    def reset(self, total: int | None = None) -> None:
        self.n, self.total = 0, total or self.total

    def track(self, iterable: Iterable[Any], *_: Any, **options: Any) -> Iterable[Any]:
        return iterable

    @staticmethod
    def pandas(**_: Any) -> None:
        from pandas import DataFrame, Series
        from pandas.core.groupby import GroupBy

        for kind in (DataFrame, Series, GroupBy):
            kind.progress_apply = lambda data, *args, **kwargs: data.apply(*args, **kwargs)


class Shell(Display):
    """`!` and `%` lines. Only those that set up folders and variables have an effect."""

    def system(self, line: str) -> None:
        for command in re.split("&&|;", line):
            name, _, arguments = command.strip().partition(" ")
            if name == "mkdir":
                _run(name, arguments, sys._getframe(1).f_globals)

    def run_line_magic(self, name: str, line: str) -> None:
        _run(name, line, sys._getframe(1).f_globals)


def _run(name: str, line: str, scope: dict[str, Any]) -> None:
    line = re.sub(r"\{(\w+)\}|\$(\w+)", lambda m: str(scope.get(m[1] or m[2], m[0])), line)
    with suppress(OSError, ValueError):  # a shell's failure stops nothing
        match name, [word for word in shlex.split(line) if not word.startswith("-")]:
            case "mkdir", folders:
                for folder in folders:
                    Path(folder).mkdir(parents=True, exist_ok=True)
            case "cd", [folder]:
                os.chdir(folder)
            case "env" | "set_env", words:
                variable, value = re.split(" ?= ?| ", " ".join(words), maxsplit=1)
                os.environ[variable] = value


BUILTINS: dict[str, Callable[..., Any]] = {"get_ipython": Shell, "display": Display}
BARS = "tqdm tqdm_notebook track progressbar alive_it ProgressBar Progress"
MEMBERS: dict[str, Any] = {
    **dict.fromkeys(BARS.split(), ProgressBar),
    **dict.fromkeys(["trange", "tnrange"], lambda *ends, **_: ProgressBar(range(*ends))),
    "tenumerate": lambda iterable, start=0, **_: enumerate(iterable, start),
    "tzip": lambda *iterables, **_: zip(*iterables, strict=False),
    "tmap": lambda function, *iterables, **_: map(function, *iterables),
    "get_ipython": Shell,
    "interact": lambda function=None, **_: function or (lambda function: function),
}
SUBMODULES = {"auto", "autonotebook", "notebook", "std", "contrib", "core", "progress", "widgets"}


class Package(ModuleType):
    """Any of PACKAGES, or a part of one."""

    def __getattr__(self, name: str) -> Any:
        if name == "__all__":
            return PACKAGES[self.__name__.partition(".")[0]].split()
        if name.startswith("__"):
            raise AttributeError(name)
        is_display = name == "display" and self.__name__ in ("IPython", "IPython.core")
        if name in SUBMODULES or is_display:
            return Package(f"{self.__name__}.{name}")
        return MEMBERS.get(name, Display())


def imported(name: str, fromlist: Sequence[str] | None) -> ModuleType:
    """As `__import__` would give it."""
    return Package(name if fromlist else name.partition(".")[0])
