"""The `grader` command, and its exit codes."""

import atexit
import gc
import importlib
import io
import os
import sys
from contextlib import ExitStack
from importlib.util import find_spec
from itertools import pairwise
from typing import Any, TextIO

from grader.core.errors import GraderError, UsageError, why
from grader.core.language import LANGUAGES, Language, default_language, speaking, tr

# A kit has only the first.
COMMANDS = ("student", "grading", "serving", "marks", "exporting", "challenge", "author", "adopt")


class Outlet(io.FileIO):
    """A pipe or a file that a command prints to. Its failure must not stop the work."""

    failure: OSError | None = None

    def write(self, content: Any) -> int:
        try:
            return super().write(content)
        except BrokenPipeError:  # the reader has seen enough, as `head` has
            pass
        except OSError as error:
            Outlet.failure = error
        return len(content)


def main() -> None:
    _restart_in_utf8()
    sys.stdout, sys.stderr = (
        _sturdy(sys.stdout, sys.__stdout__),
        _sturdy(sys.stderr, sys.__stderr__),
    )
    # Before NumPy is imported: a sum's last digits depend on the number of threads.
    os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1", MKL_NUM_THREADS="1")
    gc.set_threshold(10_000)  # imports make many objects, and no garbage
    atexit.register(gc.freeze)  # or Python looks through them all once more
    with speaking(_first_language()), ExitStack() as until_exit:
        _run(until_exit)


def _first_language() -> Language:
    """That of the help and of a wrong call, which come before the options are all read."""
    pairs = pairwise(word for argument in sys.argv[1:] for word in argument.split("=", 1))
    asked = [known for pair in pairs for known in LANGUAGES if pair == ("--lang", known)]
    return asked[-1] if asked else default_language()


def _run(until_exit: ExitStack) -> None:
    from typer import Abort, TyperException
    from typer.main import get_command

    from grader.cli.app import Chosen, app, completed
    from grader.core.feedback.text import plain, spell_out_what_the_console_lacks

    spell_out_what_the_console_lacks()
    for module in filter(find_spec, (f"grader.cli.{name}" for name in COMMANDS)):
        importlib.import_module(module)
    try:
        command = completed(get_command(app))
        code = command(prog_name="grader", standalone_mode=False, obj=Chosen(until_exit))
        sys.stdout.flush()
        if Outlet.failure:
            raise UsageError("The work is done, but printing failed: {cause}.", why(Outlet.failure))
        sys.exit(code)
    except Abort:
        sys.exit(130)
    except TyperException as error:
        message = tr("Wrong call: {cause} (see --help).", error.format_message().rstrip("."))
        print(plain(message), file=sys.stderr)
        sys.exit(2)
    except UsageError as error:
        print(plain(str(error)), file=sys.stderr)
        sys.exit(2)
    except Exception as error:
        if os.environ.get("GRADER_TRACEBACK"):
            raise
        cause = str(error) if isinstance(error, GraderError) else repr(error)
        print(plain(tr("The grader failed: {error!s:.500}.", cause)), file=sys.stderr)
        sys.exit(3)


def _restart_in_utf8() -> None:
    """Students' names become the names of files, which a locale such as C cannot spell."""
    if sys.getfilesystemencoding() != "utf-8" and "utf8" not in sys.orig_argv:
        console = os.environ.get("PYTHONIOENCODING", sys.getfilesystemencoding())
        environment = os.environ | {"PYTHONUTF8": "1", "PYTHONIOENCODING": console}
        os.execve(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]], environment)


def _sturdy(stream: TextIO | None, original: TextIO | None) -> TextIO:
    if stream and (stream is not original or stream.isatty()):
        return stream
    outlet = Outlet(stream.fileno(), "w", closefd=False) if stream else Outlet(os.devnull, "w")
    encoding = stream.encoding if stream else "utf-8"
    return io.TextIOWrapper(io.BufferedWriter(outlet), encoding, line_buffering=True)
