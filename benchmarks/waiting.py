"""What a person waits for: a student's checks, the help, and the first marks of a fresh clone."""

import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks import released
from benchmarks.measuring import measure
from grader.core.course import KIT_CODE

SHEET, CHEAP_TASK = "tp1", "extend"
REPEATS = 3  # the least is kept
GRADER = [sys.executable, "-m", "grader"]
# The solved notebook from the top, as far as the cheap task's check, and then its last check.
KERNEL = f"""\
import json, pathlib, time
from IPython.core.interactiveshell import InteractiveShell

def seconds(source):
    start = time.monotonic()
    InteractiveShell.instance().run_cell(source).raise_error()
    return time.monotonic() - start

for cell in json.loads(pathlib.Path("{SHEET}.ipynb").read_bytes())["cells"]:
    if cell["cell_type"] == "code":
        first = seconds(source := "".join(cell["source"]))
        if source == 'selfcheck("{CHEAP_TASK}")':
            break
whole = seconds('selfcheck.saved_file("{SHEET}.ipynb")')
pathlib.Path("seconds.json").write_text(json.dumps([first, whole]))
"""


def a_student(folder: Path) -> Iterator[str]:
    kits = {}
    for label, root in released.both(folder).items():
        build = [*GRADER, "kit", SHEET, "--solved", "--out", label]
        measure(build, folder, PYTHONPATH=str(root))
        kits[label] = folder / label / f"{SHEET}-solved"
    rounds = [[_in_a_kit(kit) for kit in kits.values()] for _ in range(REPEATS)]
    for what in rounds[0][0]:
        before, now = (min(times[what] for times in kit) for kit in zip(*rounds, strict=True))
        yield _compared(what, before, now)


def _in_a_kit(kit: Path) -> dict[str, float]:
    code = str(kit / KIT_CODE)
    check = measure([*GRADER, "check", SHEET, f"{SHEET}.ipynb"], kit, PYTHONPATH=code)
    summary = (kit / "log.txt").read_text().splitlines()[-2]
    measure([sys.executable, "-c", KERNEL], kit, PYTHONPATH=code)
    assert summary in (kit / "log.txt").read_text()  # full marks, since `check` exited with 0
    cheap, whole = json.loads((kit / "seconds.json").read_text())
    return {
        f"`grader check {SHEET}`": check.wall,
        "`selfcheck.saved_file`": whole,
        f'`selfcheck("{CHEAP_TASK}")`': cheap,
    }


def the_help(folder: Path) -> Iterator[str]:
    before, now = (
        min(measure([*GRADER, "--help"], folder, PYTHONPATH=str(root)).wall for _ in range(5))
        for root in released.both(folder).values()
    )
    yield _compared("`grader --help`", before, now)


def a_fresh_clone(folder: Path) -> Iterator[str]:
    """Of the last commit. Nothing that an earlier installation downloaded is used."""
    new = {"PYTHONPATH": "", "MAKEFLAGS": "", "PIP_NO_CACHE_DIR": "1", "UV_NO_CACHE": "1"}
    python = os.path.realpath(sys.executable)
    clones = [released.extract(commit, folder / commit) for commit in (released.COMMIT, "HEAD")]
    before, now = (measure(["make", "grade", f"PYTHON={python}"], c, **new).wall for c in clones)
    yield _compared("`make grade` on a fresh clone", before, now)


def _compared(what: str, before: float, now: float) -> str:
    return (
        f"{what} takes {now:.2f} s, against {before:.2f} s at {released.COMMIT}: "
        f"{now / before:.2f} of it."
    )
