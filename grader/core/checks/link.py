"""A check's line to a student's names and objects, for a task that has no shape.

The reference meets each case first. Where it gave a plain value, a student's object is never
given a proxy, so none of its methods can take part in a comparison.
"""

import sys
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from grader.core.checks.assertions import mismatch
from grader.core.checks.equality import difference, short
from grader.core.checks.in_place import Spoilt, overwrite
from grader.core.checks.proxies import Proxy, ProxyType, exception_class, proxy_for, thrown
from grader.core.checks.shared_files import SharedFiles
from grader.core.checks.student import Exchange
from grader.core.checks.suite import Suite
from grader.core.errors import GraderError
from grader.core.language import tr
from grader.core.sandbox.errors import StudentError, Threw
from grader.core.sandbox.inside.randomness import states
from grader.core.sandbox.interface import Reply
from grader.core.sandbox.kinds import to_wire
from grader.core.sandbox.wire import Handle, StandsForHandle, is_proxy
from grader.core.sandbox.worker import Worker

LONGEST_LABEL = 80
MOST_LABELS = 20
PLACES_APART = 8  # the first items of a tuple or a list, which may each be of another kind


@dataclass
class Baseline:
    """What the reference did on one case."""

    is_complete: bool = False
    objects: set[str] = field(default_factory=set)  # the labels under which it gave one
    changes: set[str] = field(default_factory=set)  # the calls that changed an argument
    compared: list[Any] = field(default_factory=list)
    mistakes: dict[str, list[Any]] = field(default_factory=dict)  # the replies of those that fail


class Link:
    def __init__(
        self, suite: Suite, worker: Worker, baseline: Baseline, *, writes_back: bool = True
    ) -> None:
        self.suite, self.worker, self.baseline = suite, worker, baseline
        self.exchanges: list[Exchange] = []
        self.notes: list[str] = []
        self.replies: list[Any] = []  # by which a known mistake is recognised
        self.strays: list[str] = []  # about objects that stand where a plain value was due
        self.stop: StudentError | GraderError | None = None  # a check may have caught it
        self.changed_unasked = False
        self.shares_randomness = False
        self.before_calls: list[Callable[[], None]] = []
        self.on_fitted: Callable[[Any, Proxy], None] = lambda ours, theirs: None
        self.compared = 0
        self.mismatch: tuple[AssertionError, int] | None = (
            None  # the first, and the exchanges until then
        )
        self._writes_back, self._spoilt = writes_back, Spoilt()
        self._proxies: dict[int, Proxy] = {}
        self._sent_state = ""
        self._files: SharedFiles | None = None

    def get(self, name: str) -> Any:
        is_answer = name in self.suite.task.answer_names
        reply = self._send(["get", name], {})
        value = self._received(reply.value, {name}, keep=is_answer)
        if is_answer and not isinstance(value, StandsForHandle):
            self.exchanges.append(Exchange((), raw=reply.value, output=reply.value, name=""))
        return self.copy(value)

    def assign(self, name: str, *value: Any) -> None:
        """With no value, the name is deleted."""
        self.worker.is_used = True
        self._send(["set" if value else "delete", name, *value], {})

    def ask(self, proxy: Proxy, step: str, /, *operation: Any, **kwargs: Any) -> Any:
        labels = {(label + step)[-LONGEST_LABEL:] for label in proxy.__labels__}
        called = proxy.__labels__ & {*self.suite.task.answer_names} if step == "()" else set()
        self.worker.is_used |= (not called and step in ("()", "=")) or step.startswith(".__set")
        exchange = None
        if called:
            args, named = self.copy((operation[3:], kwargs))
            self.exchanges.append(exchange := Exchange(args, name=min(called), kwargs=named))
        try:
            with self._in_step(step == "()"):
                reply = self._send(operation, kwargs)
        except Threw as threw:
            self.replies.append(threw.error.kind)
            if exchange:
                exchange.error = threw.error
            raise
        if operation[0] == "plain":
            return reply.value
        sent = dict[Any, Any](enumerate(operation)) | kwargs
        self._write_back(reply, sent, labels)
        self.replies += [reply.printed] if reply.printed else []
        value = self._received(reply.value, labels, keep=True)
        if exchange:
            exchange.raw = exchange.output = reply.value
        for which in reply.same_as:  # as a function that works in place returns its argument
            if which in sent and not difference(value, sent[which], rtol=0):
                return sent[which]
        return self.copy(value)

    def compare(self, value: Any, what: str, **options: Any) -> None:
        """A mismatch does not end the check: more replies tell one mistake from another."""
        self.compared += 1
        if not self.baseline.is_complete:
            to_wire(value, _refuse_an_object)
            self.baseline.compared.append(deepcopy(value))
        for expected in self.baseline.compared[self.compared - 1 : self.compared]:
            if not self.mismatch and (found := difference(value, expected, what, **options)):
                self.mismatch = mismatch(found, value, expected), len(self.exchanges)

    def share_files(self, names: Sequence[str]) -> None:
        self._files = SharedFiles(names, lambda *operation: self._send(operation, {}).value)
        self._files.pull()

    @contextmanager
    def _in_step(self, is_a_call: bool) -> Iterator[None]:
        for catch_up in self.before_calls if is_a_call else ():
            catch_up()
        if files := is_a_call and self._files:
            files.push()
        yield
        if files:
            files.pull()

    def _send(self, operation: Any, kwargs: Mapping[str, Any]) -> Reply:
        if self.stop:
            raise self.stop
        try:
            if self.shares_randomness and (state := repr(now := _states())) != self._sent_state:
                self._sent_state = state
                self.worker.call(["seed", now])
            fresh = self._spoilt.as_it_was
            reply = self.worker.call(
                [*map(fresh, operation)], {k: fresh(kwargs[k]) for k in kwargs}
            )
        except Threw as threw:
            raise thrown(threw.error) from None
        except (StudentError, GraderError) as error:
            self.stop = error
            raise
        sys.stdout.write(reply.printed)
        return reply

    def _received(self, value: Any, labels: set[str], keep: bool) -> Any:
        if keep and self.suite.mistakes:
            self.replies.append(value)
        return self._vetted(value, labels) if _holds_an_object(value) else value

    def _vetted(self, value: Any, labels: set[str]) -> Any:
        def inside(place: object) -> set[str]:
            return {f"{label}[{place}]" for label in labels}

        if isinstance(value, Handle):
            return self._proxy(value, labels)
        if type(value) is np.ndarray and value.dtype == object:
            items = [self._vetted(item, inside("")) for item in value.flat]
            return np.fromiter(items, object, len(items)).reshape(value.shape)
        if isinstance(value, list | tuple):
            items = [self._vetted(v, inside(min(i, PLACES_APART))) for i, v in enumerate(value)]
            return getattr(type(value), "_make", type(value))(items)
        if isinstance(value, dict):
            return {key: self._vetted(item, inside(short(key))) for key, item in value.items()}
        return value

    def _proxy(self, handle: Handle, labels: set[str]) -> Any:
        if handle.is_class and ("builtins", "BaseException") in handle.classes:
            return exception_class(handle.classes)
        if not self.baseline.is_complete:
            self.baseline.objects |= labels
        if not labels & self.baseline.objects:
            if isinstance(value := self._send(["plain", handle], {}).value, Handle):
                stray = tr(
                    "`{label}` is an object of type {kind}, where plain data is expected.",
                    min(labels),
                    handle.kind,
                )
                self.strays.append(stray)
            return value
        if id(handle) not in self._proxies:
            self._proxies[id(handle)] = proxy_for(handle, self)
        if len(known := self._proxies[id(handle)].__labels__) < MOST_LABELS:
            known |= labels & self.baseline.objects
        return self._proxies[id(handle)]

    def _write_back(self, reply: Reply, sent: Mapping[Any, Any], labels: set[str]) -> None:
        """A function that works in place has worked on a copy."""
        for which, new in reply.after:
            if isinstance(new, Handle) and which in sent and hasattr(sent[which], "fit"):
                if is_proxy(fitted := self._proxy(new, {f"{label}:{which}" for label in labels})):
                    self.on_fitted(sent[which], fitted)
                continue
            if type(old := sent.get(which)) is not type(new) or _holds_an_object(new):
                continue
            if not self.baseline.is_complete:
                self.baseline.changes |= labels
            self.replies.append(new)
            if labels & self.baseline.changes:
                overwrite(old, new)
            elif self._writes_back:
                self.changed_unasked = True
                self._spoilt.overwrite(old, new)

    def copy(self, value: Any) -> Any:
        with suppress(TypeError):  # a check may pass what cannot be copied
            return deepcopy(
                value,
                {id(proxy): proxy for proxy in self._proxies.values()}
                | {id(o): o for o in _objects_in(value)},
            )
        return value


class Answers:
    """What a check calls `student`: `student.best_k`, `student.Ridge(alpha=1)`."""

    def __init__(self, link: Link) -> None:
        self._link = link

    def __getattr__(self, name: str) -> Any:
        task = self._link.suite.task
        if name not in (*task.answer_names, *task.reads):
            raise AttributeError(
                tr("a check of {task} cannot read {name}: add it to `reads`", task.id, name)
            )
        return self._link.get(name)

    def restart(self) -> None:
        self._link.worker.restart()

    def note(self, text: str) -> None:
        self._link.notes.append(text)


current = ContextVar[Link | None]("link", default=None)


def _objects_in(value: Any) -> Iterator[Any]:
    waiting = [value]
    while waiting:
        kind = type(value := waiting.pop())
        if kind is Handle or issubclass(kind, StandsForHandle):
            yield value
        elif issubclass(kind, list | tuple | set | frozenset | deque):
            waiting += value
        elif issubclass(kind, dict):
            waiting += [*value, *value.values()]
        elif kind is np.ndarray and value.dtype == object:
            waiting += value.flat


def _holds_an_object(value: Any) -> bool:
    return any(True for _ in _objects_in(value))


def _refuse_an_object(value: Any) -> None:
    """A class that this process knows, such as `int`, can be kept and compared."""
    if not issubclass(type(value), type) or isinstance(value, ProxyType):
        raise TypeError(
            tr("{value} is an object: compare its attributes or its results", short(value))
        )


def _states() -> tuple[Any, Any]:
    pythons, (name, keys, *rest) = states()
    return pythons, (name, keys.tolist(), *rest)
