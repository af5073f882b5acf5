"""Which failures get a search, and what it adds to a task's result."""

import os
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from typing import cast

from msgspec.msgpack import encode
from msgspec.structs import replace

from grader.core.grading.explaining import Code
from grader.core.grading.hints.code import Hint, TaskCode
from grader.core.grading.hints.searching import search
from grader.core.grading.run import Run
from grader.core.grading.runner import Attempt
from grader.core.language import tr
from grader.core.loading.program import Place, Written
from grader.core.results import TaskResult
from grader.core.sandbox.errors import Barred, NotDefined
from grader.core.sandbox.worker import Setup

MOST_REMEMBERED = 5000


def with_a_hint(
    result: TaskResult,
    run: Run,
    work: Code,
    attempt: Attempt,
    setup: Setup,
    others: Collection[str],
    recall: Callable[[object, Callable[[], Hint | None]], Hint | None],
) -> TaskResult:
    """`others` are the tasks that it may call, and that are not to blame.

    `recall` may spare the search, if one was made before on the same facts.
    """
    task, problems = attempt.suite.task, [case.problem for case in attempt.failed]
    if run.is_read_once(task) or any(isinstance(p, Barred | NotDefined) for p in problems):
        return result  # an edit would only try the other choices
    with suppress(
        *() if os.environ.get("GRADER_TRACEBACK") else (Exception,)
    ):  # never a mark's loss
        written = [
            w for w in work.written(task.id) if getattr(w.node, "name", "") not in setup.put_right
        ]
        key = task.id, setup.put_right, _outcome(attempt), _code(written, setup)
        code = TaskCode(task, written, others)

        def found() -> Hint | None:
            if key not in run.hints_found:
                if len(run.hints_found) >= MOST_REMEMBERED:
                    run.hints_found.clear()
                run.hints_found[key] = search(run, attempt, setup, code)
            return cast(Hint | None, run.hints_found[key])

        if not (hint := recall((key, sorted(others)), found)):
            return result
        if setup.put_right:  # or they could not see it for themselves
            names = (f"`{name}`" for name in setup.put_right)
            text = tr("With a right {names:and} in place of yours: {hint}", names, hint.text)
            hint = hint._replace(text=text)
        result = replace(result, hint=hint.text, hint_kind=hint.kind)
        if hint.spot:
            marked = code.marked(hint.spot)
            place = Place(marked.origin, marked.line)
            where = (
                tr("See line {line}.", place.line) if work.is_live else tr("See {place}.", place)
            )
            edit = hint.edit if run.purpose == "grading" else ""
            text = f"{hint.text} {where}"
            return replace(result, hint=text, hint_line=place.line, hint_edit=edit, marked=marked)
    return result


def _code(written: Sequence[Written], setup: Setup) -> tuple[object, ...]:
    return tuple(each.text for each in written) or (encode(setup.program),)


def _outcome(attempt: Attempt) -> tuple[str, ...]:
    """The same code may meet other files."""
    problems = (getattr(case.problem, "error", case.problem) for case in attempt.failed)
    return tuple(map(str, problems))
