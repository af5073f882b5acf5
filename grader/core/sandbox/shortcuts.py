"""Two named pipes between a student's worker and a stand-in's, which the grader only lays."""

import os
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path

CALLS, ANSWERS = ".calls", ".answers"


@contextmanager
def shortcuts_to(names: Sequence[str]) -> Iterator[dict[str, str]]:
    """For each stand-in, the start of the two paths."""
    with tempfile.TemporaryDirectory(prefix="grader-") if names else nullcontext("") as folder:
        shortcuts = {name: str(Path(folder, str(n))) for n, name in enumerate(names)}
        for path in shortcuts.values():
            for end in (CALLS, ANSWERS):
                os.mkfifo(path + end, 0o600)
        yield shortcuts


def laid_in(scratch: Path, shortcuts: Mapping[str, str]) -> dict[str, str]:
    """Where a confined worker may open each."""
    laid = {name: str(scratch / f"pipe-{n}") for n, name in enumerate(shortcuts)}
    for name, path in shortcuts.items():
        for end in (CALLS, ANSWERS):
            os.link(path + end, laid[name] + end)
    return laid
