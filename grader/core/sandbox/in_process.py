"""No sandbox at all: for code that its caller trusts, as in a student's own kernel."""

import contextlib
import io
import marshal
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from grader.core.loading.program import Place
from grader.core.sandbox.errors import Barred, Threw
from grader.core.sandbox.exact import GraderCodec, WorkerCodec
from grader.core.sandbox.inside.calling import Caller, origins_of
from grader.core.sandbox.inside.copying import copy_for
from grader.core.sandbox.inside.modules import Modules
from grader.core.sandbox.inside.operations import operate
from grader.core.sandbox.inside.randomness import drawing_from, fixed_randomness, seeded_states
from grader.core.sandbox.inside.substitutes import substituted, substitutes
from grader.core.sandbox.inside.tracing import Tracer
from grader.core.sandbox.interface import Interpreter, Reply, Setting
from grader.core.sandbox.protocol import Call, Job, Loaded, Raised, Trace, Trial, UsedBarred
from grader.core.sandbox.scratch import Scratch
from grader.core.sandbox.values import Codec
from grader.core.sandbox.watchdog import Watchdog


class InProcessSandbox:
    confined = False

    def __init__(self, namespace: dict[str, Any] | None = None) -> None:
        """With a `namespace`, its functions are called as they are, and nothing is loaded."""
        self._namespace = namespace or {}

    def start(self, job: Job, setting: Setting, watchdog: Watchdog) -> Interpreter:
        return (ExactInterpreter if job.is_exact else LocalInterpreter)(
            job, setting, self._namespace
        )

    def close(self) -> None:
        """Nothing outlives its workers."""


class LocalInterpreter:
    """Values are copied as they would be through a pipe, so that marks do not differ."""

    def __init__(self, job: Job, setting: Setting, namespace: dict[str, Any]) -> None:
        """If the `namespace` has the function, the job's program is not run."""
        self._job, self._namespace = job, namespace
        self._function = namespace.get(job.program.function)
        self._substitutes = substitutes(namespace, setting.stand_ins, job.given_copies)
        self._scratch = Scratch(setting.files, job.program.main)
        self._restore = contextlib.ExitStack()
        self._modules = Modules(job, setting.stand_ins)
        self._codec: Codec = Codec(borrow=lambda handle: self._codec.lent[handle])
        self._theirs = self._codec
        self._tracer: Tracer | None = None

    def load(self, announce: Callable[[Place], None] = lambda _: None) -> Loaded:
        self._restore.enter_context(fixed_randomness())
        with self._as_in_a_worker():
            self._function = self._function or self._modules.load(announce)
        return Loaded(self._function is not None, self._modules.failures)

    def switch(self, job: Job) -> Loaded:
        self._job, self._function = job, self._modules.function(job.program.function)
        return Loaded(self._function is not None, [])

    def begin(self, trial: Trial) -> Trace:
        """In a copy of the namespace, which the student's kernel must never see edited."""
        if self._tracer is None:
            self._tracer = Tracer(origins_of(self._job.program))
            codes = (marshal.loads(code) for _, code in trial.steps)
            self._namespace = copy_for(codes, self._namespace)
        with self._as_in_a_worker():
            trace = self._tracer.begin(trial, lambda _: self._namespace)
        name, namespace = self._job.program.function, self._namespace
        function = partial(operate, namespace) if self._job.is_exact else namespace[name]
        self._function = self._tracer.watched(function)
        return trace

    def call(self, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Reply:
        assert self._function is not None
        encode = self._codec.argument
        call = Call(0, list(map(encode, args)), {k: encode(v) for k, v in kwargs.items()})
        with self._as_in_a_worker():
            answer = Caller(self._job, self._theirs).run_task(self._function, call)
        if isinstance(answer, Raised):
            if answer.error.kind == "KeyboardInterrupt":
                raise KeyboardInterrupt
            raise Threw(answer.error)
        if isinstance(answer, UsedBarred):
            raise Barred(answer.name, answer.place)
        value, after = (
            self._codec.decode(answer.value),
            [(which, self._codec.decode(wire)) for which, wire in answer.after],
        )
        return Reply(value, answer.wrappings, answer.changed, after, answer.printed, answer.same_as)

    def close(self) -> None:
        self._restore.close()
        self._modules.forget()
        self._scratch.remove()

    @contextlib.contextmanager
    def _as_in_a_worker(self) -> Iterator[None]:
        with (
            substituted(self._namespace, self._substitutes),
            contextlib.chdir(self._scratch.folder),
            contextlib.redirect_stdout(io.StringIO()),
            warnings.catch_warnings(action="ignore"),
        ):
            yield


class ExactInterpreter(LocalInterpreter):
    """On a namespace that is there already. What a check rebinds in it is put back."""

    def __init__(self, job: Job, setting: Setting, namespace: dict[str, Any]) -> None:
        super().__init__(job, setting, namespace)
        self._codec = GraderCodec(borrow=lambda _: print)
        self._theirs = WorkerCodec(borrow=lambda handle: self._codec.lent[handle])
        self._function = partial(operate, namespace)
        self._states = list(seeded_states(0))  # apart from those that the check draws from

    def load(self, announce: Callable[[Place], None] = lambda _: None) -> Loaded:
        self._restore.callback(self._namespace.update, dict(self._namespace))
        return Loaded(True, [])

    def call(self, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Reply:
        with drawing_from(self._states):
            return super().call(args, kwargs)
