"""Forked workers, under Landlock and seccomp. Linux only."""

from collections.abc import Iterable
from pathlib import Path

from grader.core.sandbox.forking import ForkingSandbox


class ConfinedSandbox(ForkingSandbox):
    def __init__(self, libraries: Iterable[str], protected: Iterable[Path], preload: bool) -> None:
        """`protected` stays unreadable even where it lies among the libraries."""
        super().__init__(preload, (list(libraries), list(map(str, protected))))
