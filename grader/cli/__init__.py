"""The `grader` command: a thin layer, and the one place that turns failures into exit codes."""

import os
import sys

from grader.errors import GraderError, UsageError


def main() -> None:
    # Before NumPy is imported: a sum's last digits depend on the number of threads.
    os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1", MKL_NUM_THREADS="1")
    from typer import Abort, TyperException

    from grader.cli.commands import app
    from grader.reports.text import plain

    try:
        sys.exit(app(prog_name="grader", standalone_mode=False))
    except Abort:
        sys.exit(130)
    except TyperException as error:
        print(plain(f"{error.format_message().rstrip('.')} (see --help)."), file=sys.stderr)
        sys.exit(2)
    except UsageError as error:
        print(plain(str(error)), file=sys.stderr)
        sys.exit(2)
    except Exception as error:
        cause = str(error) if isinstance(error, GraderError) else repr(error)
        print(f"The grader failed: {plain(cause)}.", file=sys.stderr)
        if os.environ.get("GRADER_TRACEBACK"):
            raise
        sys.exit(3)
