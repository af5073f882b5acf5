"""A pool of trusted processes that never outlive their parent."""

import atexit
import gc
import multiprocessing
import os
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from typing import Any, ParamSpec, TypeVar

T = TypeVar("T")
P = ParamSpec("P")


class Pool(ProcessPoolExecutor):
    def __init__(self, size: int) -> None:
        with _safe_path():
            super().__init__(size, multiprocessing.get_context("spawn"), _settle_in)

    def submit(self, job: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        """Once a process has died, every job fails in the same way: through its future."""
        try:
            with _safe_path():
                return super().submit(job, *args, **kwargs)
        except BrokenProcessPool as error:
            (failed := Future[T]()).set_exception(error)
            return failed

    def __exit__(self, *_: Any) -> None:
        self.shutdown(cancel_futures=True)


@contextmanager
def _safe_path() -> Iterator[None]:
    """Or a new process would import a student's `pickle.py` from the current folder."""
    before = os.environ.get("PYTHONSAFEPATH", "")
    os.environ["PYTHONSAFEPATH"] = "1"
    try:
        yield
    finally:
        os.environ["PYTHONSAFEPATH"] = before


def _settle_in() -> None:
    atexit.register(os._exit, 0)  # taking the libraries apart is slow, and serves nothing
    gc.set_threshold(10_000)  # and so is looking through them for garbage while they load
    threading.Thread(target=_die_with_the_parent, daemon=True).start()


def _die_with_the_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
