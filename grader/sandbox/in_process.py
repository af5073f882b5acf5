"""No sandbox at all: for code that its caller trusts, as in a student's own kernel."""

import contextlib
import io
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from grader.sandbox.inside.calling import Caller
from grader.sandbox.inside.modules import Modules
from grader.sandbox.inside.randomness import fixed_randomness
from grader.sandbox.interface import Barred, Reply, Setting, Threw, Worker
from grader.sandbox.protocol import Call, Job, Loaded, Raised, UsedBarred
from grader.sandbox.scratch import Scratch
from grader.sandbox.values import Codec
from grader.sandbox.watchdog import Watchdog


class InProcessSandbox:
    confined = False

    def __init__(self, namespace: Mapping[str, Any] | None = None) -> None:
        """With a `namespace`, its functions are called as they are, and nothing is loaded."""
        self._namespace = namespace or {}

    def start(self, job: Job, setting: Setting, watchdog: Watchdog) -> Worker:
        return InProcessWorker(job, setting, self._namespace.get(job.program.function))

    def close(self) -> None:
        """Nothing outlives its workers."""


class InProcessWorker:
    """Values are copied as they would be through a pipe, so that marks do not differ."""

    def __init__(self, job: Job, setting: Setting, function: Callable[..., Any] | None = None):
        """A `function` that already exists takes the place of the job's program."""
        self._job, self._function = job, function
        self._scratch = Scratch(setting.files, job.program.main)
        self._restore = contextlib.ExitStack()
        self._modules = Modules(job, setting.stand_ins)
        self._codec: Codec = Codec(borrow=lambda handle: self._codec.lent[handle])

    def load(self) -> Loaded:
        self._restore.enter_context(fixed_randomness())
        with self._as_in_a_worker():
            self._function = self._function or self._modules.load(announce=lambda _: None)
        return Loaded(self._function is not None, self._modules.failures)

    def call(self, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Reply:
        assert self._function is not None
        encode = self._codec.encode
        call = Call(0, list(map(encode, args)), {k: encode(v) for k, v in kwargs.items()})
        with self._as_in_a_worker():
            answer = Caller(self._job, self._codec).run_task(self._function, call)
        if isinstance(answer, Raised):
            if answer.error.kind == "KeyboardInterrupt":
                raise KeyboardInterrupt
            raise Threw(answer.error)
        if isinstance(answer, UsedBarred):
            raise Barred(answer.name, answer.place)
        return Reply(self._codec.decode(answer.value), answer.wrappings, answer.changed)

    def close(self) -> None:
        self._restore.close()
        self._modules.forget()
        self._scratch.remove()

    @contextlib.contextmanager
    def _as_in_a_worker(self) -> Iterator[None]:
        with (
            contextlib.chdir(self._scratch.folder),
            contextlib.redirect_stdout(io.StringIO()),
            warnings.catch_warnings(action="ignore"),
        ):
            yield
