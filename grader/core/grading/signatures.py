"""What a task takes and returns, learnt from the reference, for a language with fewer types."""

from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from itertools import count
from typing import Any, cast

from grader.core.checks.shapes import Parts
from grader.core.checks.suite import Suite
from grader.core.errors import UsageError
from grader.core.grading.run import Run
from grader.core.grading.runner import Lasting, run_case
from grader.core.matlab.forms import Signature
from grader.core.sandbox.errors import Stopped
from grader.core.sandbox.interface import Reply
from grader.core.sandbox.worker import Worker

ENOUGH_CASES = 4
CALLS_OF_A_CASE = 2


def signature_of(run: Run, task: str) -> Signature:
    if task not in run.signatures:
        suite = run.suites[task]
        run.signatures[task] = Signature() if suite.task.is_exact else _learnt(run, suite)
    return run.signatures[task]


def _learnt(run: Run, suite: Suite) -> Signature:
    task, signature = suite.task, Signature(names=suite.parameters)
    function = (lambda *_: None) if task.draws else run.assignment.solution(task.id)
    banks = [(check, run.bank[check.task, check.id]) for check in suite.checks]
    middles = [(check, cases[len(cases) // 2]) for check, cases in banks if cases]
    largest = [(check, cases[-1]) for check, cases in banks if cases]
    shape: Any = None

    def call(calls: "count[int]", args: Sequence[Any]) -> Reply:
        nonlocal shape
        if next(calls) == CALLS_OF_A_CASE:
            raise Stopped("timeout", "")
        shape = suite.shape(*args)
        return worker.call(args)

    with closing(Worker.of(task, partial(_observed, signature, function))) as worker:
        for done, (check, case) in enumerate([*middles, *largest], start=1):
            run_case(suite, check, case, cast(Worker, Lasting(partial(call, count()))))
            inner = (form.signature for form in signature.parameters if form.signature)
            if done >= ENOUGH_CASES and all(each.parameters for each in inner):
                break
    signature.output_names = list(shape.parts) if isinstance(shape, Parts) else []
    forms = dict(zip(signature.names, signature.parameters, strict=False))
    forms |= zip(signature.output_names or ["result"], signature.outputs, strict=False)
    for name in task.positions:
        if name not in forms:
            raise UsageError(
                "The `positions` of {id} name {name!r}, which is not one of {names:list}.",
                task.id,
                name,
                forms,
            )
        forms[name].is_position = True
    return signature


def _observed(signature: Signature, function: Callable[..., Any], *args: Any) -> Any:
    given = list(args)
    signature.parameters = signature.forms(max(len(args), len(signature.parameters)))
    for index, (arg, form) in enumerate(zip(args, signature.parameters, strict=False)):
        form.learn(arg)
        if callable(arg):
            form.signature = form.signature or Signature()
            given[index] = partial(_observed, form.signature, arg)
    signature.learn_result(args, value := function(*given))
    return value
