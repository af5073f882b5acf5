"""How a Python for student code is started: with none of the instructor's environment."""

import os
import site
import sys

from grader.course import ENGINE

WORKER_USER = "GRADER_WORKER_USER"
NEEDED_TO_START: tuple[str, ...] = ("PYTHONPATH", "PYTHONHOME", "LD_LIBRARY_PATH", WORKER_USER)
if sys.platform == "win32":  # Anaconda finds its DLLs on the PATH
    NEEDED_TO_START += ("SYSTEMROOT", "PATH", "USERPROFILE")
ONE_THREAD = ("OPENBLAS", "OMP", "MKL", "BLIS", "NUMEXPR")


def command(module: str) -> list[str]:
    """Run `main` of a module of `inside/`: of this engine, whichever other is installed."""
    find = f"import sys; sys.path.insert(0, {str(ENGINE.parent)!a}); import grader; del sys.path[0]"
    run = f"import grader.sandbox.inside.{module} as m; m.main()"
    return [sys.executable, "-P", "-c", f"{find}; {run}"]


def environment() -> dict[str, str]:
    return {
        **{name: os.environ[name] for name in NEEDED_TO_START if name in os.environ},
        **{f"{library}_NUM_THREADS": "1" for library in ONE_THREAD},
        "VECLIB_MAXIMUM_THREADS": "1",
        "JOBLIB_MULTIPROCESSING": "0",
        "LOKY_MAX_CPU_COUNT": "1",
        "MALLOC_ARENA_MAX": "1",  # or each thread reserves 64 MB of the memory limit
        "MATPLOTLIBRC": os.devnull,
        "MPLBACKEND": "module://grader.sandbox.inside.backend",
        "MPLCONFIGDIR": os.environ.get("MPLCONFIGDIR") or _font_cache(),
        "PYTHONHASHSEED": "0",
        "PYTHONUSERBASE": site.getuserbase(),
        "PYTHONUTF8": "1",
    }


def _font_cache() -> str:
    """Asking matplotlib would take longer than starting a zygote. There may be no home."""
    cache = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")  # noqa: PTH111
    return f"{cache}/matplotlib"
