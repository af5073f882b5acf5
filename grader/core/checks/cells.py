"""A check that is a cell of the author's notebook. It runs here, on the student's names."""

import ast
import builtins
import io
import re
import shutil
import sys
import tempfile
import traceback
import warnings
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, chdir, contextmanager, nullcontext, redirect_stdout, suppress
from functools import lru_cache, partial
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from grader.core.checks.assertions import award
from grader.core.checks.asserts import HELPER, Asserts, Rewriter
from grader.core.checks.comparing import assert_equal, compare, printed
from grader.core.checks.link import current
from grader.core.checks.namespace import Namespace, as_main
from grader.core.checks.proxies import is_subclass
from grader.core.language import tr
from grader.core.sandbox.errors import StudentError
from grader.core.sandbox.inside import jupyter, nose
from grader.core.sandbox.inside.randomness import drawing_from, seeded_states

TOOLS = {"compare": compare, "assert_equal": assert_equal, "printed": printed, "award": award}
CELL = "<check>"
REFLECTION = re.compile(r"\b(globals|locals|vars|dir)\(\)")


def run_cell(
    code: str,
    seed: int,
    *,
    set_up: str,
    theirs: Sequence[str],
    changing: Sequence[str],
    files: Sequence[str],
    shared: Sequence[str],
) -> None:
    """`set_up` defines what is ours, such as `np`. Of `theirs`, calls may change the `changing`.

    The cell names the data `files`, and the `shared` ones that it or the student's code writes.
    """
    link = current.get()
    assert link is not None
    if link.worker.is_used:
        link.worker.restart()
    link.shares_randomness = "seed" in code
    names, folder = Namespace(link, theirs, changing), link.suite.data_folder
    ours = (
        vars(builtins) | jupyter.BUILTINS | TOOLS | {"issubclass": is_subclass, HELPER: Asserts()}
    )
    ours["__import__"] = partial(_import, folder, ours, {})
    names.update(__name__="__main__", __builtins__=ours)
    with (
        _beside(folder, [*files, *shared]),
        drawing_from(list(seeded_states(seed))),
        redirect_stdout(io.StringIO()),
        as_main(names) if "__main__" in code else nullcontext(),
        _console_kept(),
        warnings.catch_warnings(action="ignore"),
    ):
        link.share_files(shared)
        for name in theirs if REFLECTION.search(code) else ():
            with suppress(NameError):
                names.setdefault(name, names[name])
        exec(_compiled(set_up, "<set-up>"), names)
        try:
            exec(_compiled(code, CELL), names)
        except (StudentError, KeyboardInterrupt):
            raise
        except BaseException as error:
            frames = traceback.extract_tb(error.__traceback__)
            line = [frame.lineno or 1 for frame in frames if frame.filename == CELL][-1]
            if not (text := code.split("\n")[line - 1].strip()).startswith("assert "):
                error.add_note(tr("The check was at: {line:.200}", text))
            raise


@lru_cache(1024)
def _compiled(code: str, name: str) -> CodeType:
    tree = ast.fix_missing_locations(Rewriter().visit(ast.parse(code)))
    return compile(tree, name, "exec", dont_inherit=True, optimize=0)


@contextmanager
def _console_kept() -> Iterator[None]:
    """A check that fails may not reach the line that puts back what it has replaced."""
    before = sys.stdin, builtins.input, builtins.print
    try:
        yield
    finally:
        sys.stdin, builtins.input, builtins.print = before


@contextmanager
def _beside(folder: Path, files: Sequence[str]) -> Iterator[None]:
    """In a folder of its own, since a check may write."""
    with ExitStack() as stack:
        if files:
            here = stack.enter_context(tempfile.TemporaryDirectory(prefix="grader-check-"))
            for name in files:
                Path(here, name).parent.mkdir(parents=True, exist_ok=True)
                if (folder / name).is_file():
                    shutil.copyfile(folder / name, Path(here, name))
            stack.enter_context(chdir(here))
        yield


def _import(
    folder: Path, ours: dict[str, Any], loaded: dict[str, Any], name: str, *args: Any, **kwargs: Any
) -> Any:
    """A module that lies beside the notebook is the author's copy of it."""
    fromlist = args[2] if len(args) > 2 else ()
    if name.partition(".")[0] == "nose":
        return nose.imported(name, fromlist)
    path = folder.joinpath(*name.split(".")).with_suffix(".py")
    if not path.is_file() or ("." in name and not fromlist):
        return builtins.__import__(name, *args, **kwargs)
    if name not in loaded:
        loaded[name] = ModuleType(name)
        vars(loaded[name]).update(__builtins__=ours, __file__=str(path))
        exec(_compiled(path.read_text("utf-8-sig"), name), vars(loaded[name]))
    return loaded[name]
