"""The checks that need no author: of a choice, of a number, and of an answer's being there.

The key is the reference's value. Only the check of the form is public, so no kit holds it.
"""

import math
import numbers
import re
from typing import Any

import numpy as np

from grader.core.checks.declaring import ONE_CASE, Check
from grader.core.checks.equality import short
from grader.core.course import Task
from grader.core.language import later, tr

later("The answer has the form that is asked for.")
later("The answer is right.")
later("The answer is there.")


def form(student: Any) -> None:
    """The answer has the form that is asked for."""
    _answer(student)


def key(student: Any, expected: Any) -> None:
    """The answer is right."""
    task, got = student._link.suite.task, _answer(student)
    if task.choices:
        right = _chosen(task, expected)
        is_right, facts = got == right, (", ".join(got), ", ".join(right))
    else:
        number = _number(task, expected)
        is_right = abs(got - number) <= task.tolerance + 1e-12 * abs(number)
        facts = f"{got:.10g}", f"{number:.10g} ± {task.tolerance:g}"
    assert is_right, tr("Your answer is {got}; expected {expected}.", *facts)


def presence(student: Any) -> None:
    """The answer is there."""
    for name in student._link.suite.task.answer_names:
        assert getattr(student, name) is not ..., tr("`{name}` is still `...`.", name)


def built_in(task: Task, written: list[Check], *, hidden: bool) -> list[Check]:
    if task.has_a_key:
        return [
            Check(form, task.id, 0, ONE_CASE, True),
            *[Check(key, task.id, 1, ONE_CASE)] * hidden,
        ]
    is_all_hidden = task.is_exact and not hidden and not written
    return [Check(presence, task.id, 0, ONE_CASE, True)] * is_all_hidden


def _answer(student: Any) -> Any:
    task = student._link.suite.task
    return (_chosen if task.choices else _number)(task, getattr(student, task.answer_names[0]))


def _chosen(task: Task, value: Any) -> list[str]:
    """`"b"`, `["C", "A"]`, `"A, C"` and `"AC"` all mean what they seem to."""
    known = {choice.casefold(): choice for choice in task.choices}
    is_several = isinstance(value, list | tuple | set | frozenset | np.ndarray)
    words = [_word(item) for item in (np.ravel(list(value)) if is_several else [value])]
    if isinstance(value, str) and words[0] not in known:
        words = re.findall(r"[^\s,;()]+", words[0]) or words
        are_letters = all(len(choice) == 1 for choice in known)
        words = [*"".join(words)] if are_letters else words
    assert set(words) <= known.keys(), tr(
        "`{name}` is {got}; choose among {choices:list}.",
        task.answer_names[0],
        short(value),
        task.choices,
    )
    return [choice for word, choice in known.items() if word in words]


def _word(value: Any) -> str:
    return (f"{value:g}" if isinstance(value, float) else str(value)).strip().casefold()


def _number(task: Task, value: Any) -> float:
    number = value.item() if isinstance(value, np.ndarray) and value.size == 1 else value
    if isinstance(number, str) and re.fullmatch(r"\s*-?\d+([.,]\d+)?\s*", number):
        number = float(number.replace(",", "."))
    assert isinstance(number, numbers.Real) and math.isfinite(number), tr(
        "`{name}` is {got}; expected one number, written as 0.5 is.",
        task.answer_names[0],
        short(value),
    )
    return float(number)
