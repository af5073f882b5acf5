"""From a failed attempt to its hint: observe the code, then try to mend it."""

import ast
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from copy import deepcopy
from functools import cached_property, partial
from typing import Any, NamedTuple, cast

import numpy as np

from grader.core.checks.assertions import relative_error
from grader.core.checks.bank import cases_of
from grader.core.checks.frozen import fingerprint
from grader.core.checks.shapes import Parts
from grader.core.errors import UsageError
from grader.core.grading.hints import exceptions, idle, inputs, outputs, shapes
from grader.core.grading.hints.code import Hint, TaskCode
from grader.core.grading.hints.edits import Edit
from grader.core.grading.hints.outputs import Finding, Pair
from grader.core.grading.hints.repair import ADVICE, edits_of, repair
from grader.core.grading.hints.trials import Question, Trials, size
from grader.core.grading.run import Run
from grader.core.grading.runner import Attempt, CaseResult, Lasting, run_case
from grader.core.grading.solutions import solutions
from grader.core.language import tr
from grader.core.sandbox.errors import Stopped
from grader.core.sandbox.inside.randomness import fixed_randomness
from grader.core.sandbox.interface import Reply
from grader.core.sandbox.worker import Setup, Worker

MOST_WORK = 200_000  # of one case of the code as it is
MOST_COST = 150_000  # of observing it
FEW = 100


class Observed(NamedTuple):
    result: CaseResult
    work: int


def search(run: Run, attempt: Attempt, setup: Setup, code: TaskCode) -> Hint | None:
    with closing(Trials(run, attempt.suite, setup, code)) as trials:
        return Search(run, attempt, trials).hint()


class Search:
    def __init__(self, run: Run, attempt: Attempt, trials: Trials) -> None:
        self._run, self._attempt, self._trials = run, attempt, trials
        self._suite, self._code = attempt.suite, trials.code
        self._every = cases_of(self._suite, run.bank)

    def hint(self) -> Hint | None:
        first = self._attempt.failed[0]
        question = first.check, first.case
        was_stopped = isinstance(first.problem, Stopped)
        again = self._trials.ask(question, MOST_WORK // 10 if was_stopped else MOST_WORK)
        trace = self._trials.last
        if trace.is_exhausted and was_stopped:
            fact = exceptions.of_an_endless_loop(self._trials)
            return self._with_an_edit(fact, None, [(question, 3000)])
        if isinstance(again.problem, Stopped):
            return None
        if again.fraction == 1:
            return self._of_chance(first)
        if trace.is_exhausted:  # a long computation, of which grading has seen enough
            fact, observed = None, [Observed(case, MOST_WORK) for case in self._attempt.cases]
        else:
            fact = exceptions.of_exception(self._trials, again, self._every)
            fact = fact or exceptions.of_arithmetic(self._trials, again) or self._of_chance(again)
            observed = [Observed(again, trace.work), *self._observe(first)]
        found = self._of_shape(observed) or self._of_outputs(observed)
        if not fact and found and not found.is_vague:
            fact = Hint("output", found.text)
        fact = fact or self._of_inputs(observed) or idle.parameters(self._code, self._suite)
        failed = [((r.check, r.case), work) for r, work in observed if r.fraction < 1]
        vague = Hint("output", found.text) if found else idle.result(self._code)
        return self._with_an_edit(fact, found, failed) or vague

    def _with_an_edit(
        self, fact: Hint | None, found: Finding | None, failed: Sequence[tuple[Question, int]]
    ) -> Hint | None:
        if self._is_easily_hit():
            return fact
        failed = sorted(failed, key=lambda each: (each[1], size(each[0][1].args)))[:3]
        survey = self._trials.survey(failed[-1][0], min(3 * failed[-1][1] + 5000, 30_000))
        edits = edits_of(self._code, survey, found.factors if found else ())
        if fact and fact.spot:  # the first suspects are what raised, and what gave it its operands
            suspects = [(fact.spot, 1.5), *((spot, 1) for spot in self._code.sources(fact.spot))]

            def rank(edit: Edit) -> float:
                own = self._code.spot(edit.statement, edit.node)
                return edit.rank - next((lead for spot, lead in suspects if spot.holds(own)), 0)

            edits.sort(key=rank)
        if not (edit := repair(self._trials, edits, failed, self._every)):
            return fact
        quote, advice = self._code.quote(edit.statement, edit.node), tr(ADVICE[edit.topic])
        quote, around = f"`{quote}`", self._code.parent(edit.node)
        while around and isinstance(around, ast.Slice | ast.UnaryOp | ast.Tuple):
            around = self._code.parent(around)
        if around and isinstance(edit.node, ast.Name | ast.Constant | ast.Slice):
            quote = tr("{part} in `{whole}`", quote, self._code.quote(edit.statement, around))
        if edit.changes[1:]:
            change = tr("The same small change to {code} and to others like it", quote)
        else:
            change = tr("One small change to {code}", quote)
        if self._run.purpose == "practice":
            text = tr("{change} makes every public check pass: {advice}", change, advice)
        else:
            text = tr("{change} makes every check pass: {advice}", change, advice)
        text = " ".join([*([fact.text] if fact else []), text + "." * (text[-1] != "?")])
        return Hint("edit", text, self._code.spot(edit.statement, edit.node), str(edit))

    def _is_easily_hit(self) -> bool:
        """A variable has one case. If it is typed, or a small count, some edit passes by luck."""
        if not self._code.is_variable:
            return False
        nodes = (node for _, node in self._code.nodes())
        is_typed = not any(isinstance(n, ast.Call | ast.Attribute | ast.Subscript) for n in nodes)
        values = [call.raw for call in self._attempt.failed[0].exchanges]
        is_small = (isinstance(v, int | np.integer | np.bool_) and v < FEW for v in values)
        return is_typed or (bool(values) and all(is_small))

    def _observe(self, first: CaseResult) -> Iterator[Observed]:
        """The cases that failed, then the rest of their checks and of those that compare."""
        failed = [(r.check, r.case) for r in self._attempt.failed[1:]]
        checks = [r.check for r in self._attempt.failed]
        rest = [q for q in self._every if q[0] in checks or "expected" in q[0].parameters]
        done = {id(first.case)}
        for check, case in [*failed, *rest]:
            if id(case) not in done and self._trials.spent < MOST_COST:
                done.add(id(case))
                result = self._trials.ask((check, case), MOST_WORK)
                if not self._trials.last.is_exhausted and not isinstance(result.problem, Stopped):
                    yield Observed(result, self._trials.last.work)

    def _of_chance(self, result: CaseResult) -> Hint | None:
        """Only where one result is due: a task may be meant to be random."""
        is_seeded = any("seed" in name for name in self._suite.parameters)
        if self._suite.task.is_exact or not (is_seeded or self._pair(result)):
            return None
        again = self._trials.ask((result.check, result.case), MOST_WORK)
        for one, other in zip(result.exchanges[:1], again.exchanges, strict=False):
            is_the_same_call = fingerprint(one.args) == fingerprint(other.args)
            with suppress(ValueError, TypeError):
                if (
                    is_the_same_call
                    and np.isfinite(gap := relative_error(one.output, other.output))
                    and gap > 1e-6
                ):
                    text = tr("Two calls with the same arguments gave different results.")
                    return Hint("output", text)
        return None

    def _of_shape(self, observed: Sequence[Observed]) -> Finding | None:
        if self._suite.task.is_exact:
            return None
        calls = [
            shapes.Call(self._arguments(result), call.raw, self._suite.shape(*call.args))
            for result, _ in observed
            for call in result.exchanges[:1]
            if not call.error
        ]
        return shapes.of_shapes(calls)

    def _of_outputs(self, observed: Sequence[Observed]) -> Finding | None:
        pairs = [pair for result, _ in observed if (pair := self._pair(result))]
        if is_a_guide := len(pairs) < 3:  # the checks are of properties, so others may be right
            pairs = [pair for r, _ in observed if (pair := self._pair(r, of_the_reference=True))]
        if any(pair.got is None for pair in pairs):
            return None
        with suppress(ValueError, TypeError, IndexError):  # they are not numbers
            found = outputs.relation(pairs, self._parts or ())
            return None if found and found.is_vague and is_a_guide else found
        return None

    def _of_inputs(self, observed: Sequence[Observed]) -> Hint | None:
        failing = [result.check for result, _ in observed if result.fraction < 1]
        results = [r for r, _ in observed if r.check in failing or self._pair(r)]
        if self._suite.task.is_exact or any(len(result.exchanges) != 1 for result in results):
            return None
        text = inputs.separation([(self._arguments(r), r.fraction == 1) for r in results])
        return Hint("input", text) if text else None

    def _pair(self, result: CaseResult, *, of_the_reference: bool = False) -> Pair | None:
        """If the case makes one call, with an answer to it that passes."""
        check, case, key = result.check, result.case, (id(result.case), of_the_reference)
        task = self._suite.task
        if task.is_exact or task.draws or len(result.exchanges) != 1:
            return None

        def answer(solution: Callable[..., Any] | None, args: Sequence[Any]) -> Reply:
            if solution is None:
                return Reply(case.expected)
            with fixed_randomness():
                return Reply(solution(*deepcopy(args)))

        def output(solution: Callable[..., Any] | None) -> Any:
            with suppress(Exception):
                worker = cast(Worker, Lasting(partial(answer, solution)))
                right = run_case(self._suite, check, case, worker)
                return right.exchanges[0].output if right.fraction == 1 else None

        if key not in (known := self._run.right_answers):
            is_at_hand = of_the_reference and self._run.purpose == "grading"  # a kit has none
            results = map(output, solutions(self._run, check.task) if is_at_hand else [None])
            known[key] = None
            with suppress(UsageError):  # the reference cannot be imported
                known[key] = next((each for each in results if each is not None), None)
        if (expected := known[key]) is None:
            return None
        return Pair(
            self._arguments(result), result.exchanges[0].output, expected, result.fraction == 1
        )

    def _arguments(self, result: CaseResult, call: int = 0) -> dict[str, Any]:
        args = result.exchanges[call].args if result.exchanges else ()
        return dict(zip(self._suite.parameters, args, strict=False))

    @cached_property
    def _parts(self) -> list[str] | None:
        calls = (call for case in self._attempt.cases for call in case.exchanges)
        shape = next((self._suite.shape(*call.args) for call in calls), None)
        return list(shape.parts) if isinstance(shape, Parts) else None
