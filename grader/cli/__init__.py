"""The `grader` command, and its exit codes."""

import atexit
import gc
import importlib
import os
import sys
from importlib.util import find_spec

from grader.errors import GraderError, UsageError
from grader.language import default_language, speak, tr

# A kit has only the first.
COMMANDS = ("student", "grading", "marking", "exporting", "challenge", "author")


def main() -> None:
    # Before NumPy is imported: a sum's last digits depend on the number of threads.
    os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1", MKL_NUM_THREADS="1")
    gc.set_threshold(10_000)  # imports make many objects, and no garbage
    atexit.register(gc.freeze)  # or Python looks through them all once more
    speak(default_language())  # before the commands are imported, with their help
    from typer import Abort, TyperException

    from grader.cli.app import app
    from grader.reports.text import plain, spell_out_what_the_console_lacks

    spell_out_what_the_console_lacks()
    for module in filter(find_spec, (f"grader.cli.{name}" for name in COMMANDS)):
        importlib.import_module(module)
    try:
        sys.exit(app(prog_name="grader", standalone_mode=False))
    except Abort:
        sys.exit(130)
    except TyperException as error:
        message = tr("Wrong call: {cause} (see --help).", cause=error.format_message().rstrip("."))
        print(plain(message), file=sys.stderr)
        sys.exit(2)
    except UsageError as error:
        print(plain(str(error)), file=sys.stderr)
        sys.exit(2)
    except Exception as error:
        if os.environ.get("GRADER_TRACEBACK"):
            raise
        cause = str(error) if isinstance(error, GraderError) else repr(error)
        print(plain(tr("The grader failed: {error!s:.500}.", error=cause)), file=sys.stderr)
        sys.exit(3)
