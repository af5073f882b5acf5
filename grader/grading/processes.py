"""A pool of trusted processes that never outlive their parent."""

import multiprocessing
import os
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

T = TypeVar("T")

_job: Callable[[Any], Any]


@contextmanager
def pool(size: int, job: Callable[..., T], *shared: object) -> Iterator[Callable[[Any], Future[T]]]:
    """Give a function that starts `job(*shared, item)`. `shared` travels once to each process."""
    context = multiprocessing.get_context("spawn")
    processes = ProcessPoolExecutor(size, context, _settle_in, (partial(job, *shared),))

    def submit(item: object) -> Future[T]:
        try:
            return processes.submit(_run, item)
        except BrokenProcessPool as error:
            (failed := Future[T]()).set_exception(error)
            return failed

    try:
        yield submit
    finally:
        processes.shutdown(cancel_futures=True)


def _settle_in(job: Callable[[Any], Any]) -> None:
    global _job
    _job = job
    threading.Thread(target=_die_with_the_parent, daemon=True).start()


def _die_with_the_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run(item: object) -> Any:
    return _job(item)
