"""One worker in which edits are tried, and the account of what they cost.

The cost is counted in work, which is about microseconds here, so that a search ends at the same
point on every machine.
"""

import ast
import math
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any, cast

from msgspec import structs

from grader.core.checks.assertions import unworded
from grader.core.checks.bank import Case
from grader.core.checks.declaring import Check
from grader.core.checks.suite import Suite
from grader.core.grading.hints.code import TaskCode
from grader.core.grading.hints.edits import Edit
from grader.core.grading.hints.survey import Survey, noting
from grader.core.grading.run import Run
from grader.core.grading.runner import CaseResult, Lasting, run_case
from grader.core.loading.module import compiled
from grader.core.loading.parsing import UNPARSABLE
from grader.core.sandbox.errors import Stopped, StudentError
from grader.core.sandbox.protocol import Trace, Trial
from grader.core.sandbox.watchdog import Budget
from grader.core.sandbox.worker import Setup, Worker

A_CASE, A_CALL, A_WORKER, A_STOP = 500, 250, 20_000, 700_000
A_STEP, AN_ENTRY = 2, 0.0005  # for each line or call, and for each entry of the arguments then
A_SENT_ENTRY, A_MADE_ENTRY = 0.05, 0.02  # the second, of the largest array that the code has held
SECONDS, SLOWEST_STEP = 600, 2e-5  # only for what work does not count, such as a huge product

Question = tuple[Check, Case]


class Trials:
    def __init__(self, run: Run, suite: Suite, setup: Setup, code: TaskCode) -> None:
        self.suite, self.code, self.spent = suite, code, 0.0
        self.last, self._entries, self._largest = Trace(), 0, 0
        space = setup.workspace  # what goes wrong here must reach no other task
        setup = replace(
            setup, workspace=replace(space, stalls={**space.stalls}, slow={*space.slow})
        )
        self._worker = run.worker(suite.task, setup)
        self._worker.budget = Budget(SECONDS)
        self._plain = {index: self._step(index) for index in range(len(code.all))}
        self._edited: dict[int, tuple[str, bytes]] = {}
        self._dirty = set(code.own)

    def close(self) -> None:
        self._worker.close()

    def restart(self) -> None:
        self._worker.restart()

    @contextmanager
    def editing(self, edit: Edit) -> Iterator[bool]:
        """Tells whether the edited code compiles."""
        try:
            with edit.applied():
                self._edited = {edit.statement: self._step(edit.statement)}
        except UNPARSABLE:
            self._edited = {}
        self._dirty |= self._edited.keys()
        try:
            yield bool(self._edited)
        finally:
            self._dirty |= self._edited.keys()
            self._edited = {}

    def ask(self, question: Question, most_work: int, **options: Any) -> CaseResult:
        """`last` then tells how it went."""
        result, self.last = self._run(question, Trial([], most_work, **options)), Trace()
        if self._worker.is_running:
            with suppress(StudentError):
                self.last = self._begin(Trial())
        sizes = (math.prod(seen.shape) for seen in self.last.names.values())
        self._largest = max(self._largest, *sizes, 0)
        return result

    def survey(self, question: Question, most_work: int) -> Survey:
        keys: dict[str, ast.AST] = {}
        for index in self.code.own:
            written = self.code.all[index]
            copy, own = noting(written.node, str(index))
            with suppress(*UNPARSABLE):
                self._edited[index] = written.path, compiled(copy, written.origin)
                keys |= own
        self._dirty |= self._edited.keys()
        result, seen = self.ask(question, most_work, sees_names=True), self.last.names
        self._dirty, self._edited = set(self._edited), {}
        is_whole = bool(result.exchanges) and all(c.output is not None for c in result.exchanges)
        nodes = {node: seen[key] for key, node in keys.items() if key in seen}
        return Survey(seen, nodes, is_whole and not self.last.is_exhausted)

    def passes(self, question: Question, most_work: int, *, is_final: bool = False) -> bool:
        """Unless `is_final`, a check that asks for a fresh worker goes on with this one."""
        with unworded():
            return self._run(question, Trial([], most_work), is_final).fraction == 1

    def _run(self, question: Question, trial: Trial, restarts: bool = True) -> CaseResult:
        worker, (check, case), code = self._worker, question, self.code
        loads, steps = worker.loads, self._plain | self._edited
        every, changed = sorted(steps if code.is_variable else code.own), sorted(self._dirty)
        worker.trial, self._dirty = structs.replace(trial, steps=[steps[n] for n in every]), set()
        worker.budget.call_seconds = 1 + trial.most_work * SLOWEST_STEP
        try:
            again = worker.trial.steps if code.is_variable else [steps[n] for n in changed]
            is_broken = self._begin(structs.replace(trial, steps=again)).is_broken
            lasting = worker if restarts or self.suite.task.is_exact else Lasting(worker.call)
            result = run_case(self.suite, check, case, cast(Worker, lasting))
            if is_broken and not result.problem:
                result = replace(result, problem=AssertionError())
        except StudentError as error:
            result = CaseResult(check, case, [], [], error)
        entries = sum(size(call.args) + size(call.raw) for call in result.exchanges)
        self._entries = max(size(case.args), self._largest)
        self.spent += A_CASE + A_CALL * len(result.exchanges) + A_SENT_ENTRY * entries
        self.spent += A_MADE_ENTRY * self._largest + A_WORKER * (worker.loads - loads)
        self.spent += A_STOP * isinstance(result.problem, Stopped)
        return result

    def _begin(self, trial: Trial) -> Trace:
        """Its answer brings the work of the trial before."""
        trace = self._worker.begin(trial)
        self.spent += trace.work * (A_STEP + AN_ENTRY * self._entries)
        return trace

    def probe(self, sources: list[str]) -> Trace:
        """The values of these expressions, where the last exception was raised."""
        return self._worker.begin(Trial(probes=sources, most_work=10_000))

    def _step(self, index: int) -> tuple[str, bytes]:
        written = self.code.all[index]
        return written.path, compiled(written.node, written.origin)


def size(value: Any) -> int:
    return sum(map(size, value)) if isinstance(value, tuple | list) else getattr(value, "size", 1)
