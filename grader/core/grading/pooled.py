"""The life of one of a pool's processes."""

import gc
import os
import pickle
import socket
import threading
from contextlib import suppress
from functools import lru_cache
from queue import SimpleQueue
from typing import IO, NamedTuple


class Fork(NamedTuple):
    post: int  # the socket on which the copy's two pipes have been sent


Message = Fork | tuple[bytes, bytes]  # or else a job, if it is new, and its arguments


def main() -> None:
    pipes = os.dup(0), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)  # a check may print
    gc.set_threshold(10_000)  # imports make many objects, and no garbage
    _serve(*pipes)


def send(pipe: IO[bytes], value: object) -> None:
    pipe.write(pickle.dumps(value))
    pipe.flush()


def _serve(jobs: int, answers: int) -> None:
    reader, writer = os.fdopen(jobs, "rb"), os.fdopen(answers, "wb")
    messages, job, unpickled = SimpleQueue[Message](), b"", lru_cache(1)(pickle.loads)
    threading.Thread(target=_listen, args=(reader, messages), daemon=True).start()
    while True:
        if isinstance(message := messages.get(), Fork):
            send(writer, _fork(message.post, jobs, answers))
            continue
        try:
            function = unpickled(job := message[0] or job)
            args, kwargs = pickle.loads(message[1])
            answer: tuple[bool, object] = False, function(*args, **kwargs)
        except Exception as error:
            answer = True, error
        send(writer, answer)


def _fork(post: int, *own_pipes: int) -> int:
    with socket.socket(fileno=os.dup(post)) as connection:
        pipes = socket.recv_fds(connection, 1, 2)[1]
    gc.freeze()  # or the first collection copies every page
    if pid := os.fork():
        for pipe in pipes:
            os.close(pipe)
        return pid
    try:
        for own, pipe in zip(own_pipes, pipes, strict=True):
            os.dup2(pipe, own, inheritable=False)
            os.close(pipe)
        _serve(*own_pipes)
    finally:
        os._exit(1)


def _listen(reader: IO[bytes], messages: SimpleQueue[Message]) -> None:
    """The pipe closes when the parent ends, however it does."""
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            messages.put(pickle.load(reader))
    os._exit(0)
