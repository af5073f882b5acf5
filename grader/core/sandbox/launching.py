"""How a Python for student code is started: with none of the instructor's environment."""

import os
import site
import sys

from grader.core.course import ENGINE

WORKER_USER = "GRADER_WORKER_USER"
NEEDED_TO_START: tuple[str, ...] = ("PYTHONPATH", "PYTHONHOME", "LD_LIBRARY_PATH", WORKER_USER)
if sys.platform == "win32":  # Anaconda finds its DLLs on the PATH
    NEEDED_TO_START += ("SYSTEMROOT", "PATH", "USERPROFILE")
# A sum's last digits depend on the number of threads.
ONE_THREAD = {f"{name}_NUM_THREADS": "1" for name in ("OPENBLAS", "OMP", "MKL", "BLIS", "NUMEXPR")}
# Where glibc would take them in time. A process then reuses the pages of its arrays from the start.
REUSED_PAGES = {"MALLOC_MMAP_THRESHOLD_": str(2**25), "MALLOC_TRIM_THRESHOLD_": str(2**26)}
# There, python.exe only starts the real Python, and the watchdog would watch the wrong process.
HAS_LAUNCHER = sys.platform == "win32" and sys.prefix != sys.base_prefix


def command(module: str, *, is_watched: bool = True) -> list[str]:
    """Run `main` of a module of this engine, whichever other is installed."""
    find = f"import sys; sys.path.insert(0, {str(ENGINE.parent)!a}); import grader; del sys.path[0]"
    run = f"import {module} as m; m.main()"
    python = vars(sys)["_base_executable"] if HAS_LAUNCHER and is_watched else sys.executable
    return [python, "-P", "-c", f"{find}; {run}"]


def environment() -> dict[str, str]:
    return {
        **{name: os.environ[name] for name in NEEDED_TO_START if name in os.environ},
        **({"__PYVENV_LAUNCHER__": sys.executable} if HAS_LAUNCHER else {}),  # finds the libraries
        **ONE_THREAD,
        "VECLIB_MAXIMUM_THREADS": "1",
        "JOBLIB_MULTIPROCESSING": "0",
        "LOKY_MAX_CPU_COUNT": "1",
        "MALLOC_ARENA_MAX": "1",  # or each thread reserves 64 MB of the memory limit
        **REUSED_PAGES,
        "MATPLOTLIBRC": os.devnull,
        "MPLBACKEND": "module://grader.core.sandbox.inside.backend",
        "MPLCONFIGDIR": os.environ.get("MPLCONFIGDIR") or _font_cache(),
        "PYTHONHASHSEED": "0",
        "PYTHONUSERBASE": site.getuserbase(),
        "PYTHONUTF8": "1",
    }


def _font_cache() -> str:
    """Asking matplotlib would take longer than starting a fork server. There may be no home."""
    cache = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")  # noqa: PTH111
    return f"{cache}/matplotlib"
