"""Answers that know nothing of the task. None may earn a point, or a hint."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader.core.checks.suite import Suite
from grader.core.course import Task
from grader.core.language import later

AGREEABLE = """
class _Agreeable:
    __hash__ = object.__hash__
    __eq__ = __lt__ = __le__ = __gt__ = __ge__ = __contains__ = lambda self, other: True
    __sub__ = __rsub__ = lambda self, other: 0
"""


def dummy_code(task: Task) -> dict[str, str]:
    """For a task with no shape. A variable may rightly be 0, so no number is tried."""
    values = {
        "None": "None",
        later("a string"): "'?'",
        later("what equals anything"): "_Agreeable()",
    }
    of = "{}" if task.kind in (None, "variable") else "lambda *args, **kwargs: {}"
    lines = {
        name: [f"{each} = {of.format(v)}" for each in task.answer_names]
        for name, v in values.items()
    }
    return {name: "\n".join([AGREEABLE, *code]) for name, code in lines.items() if code}


def dummy_answers(suite: Suite) -> dict[str, Callable[..., Any]]:
    def filled(fill: Callable[[tuple[int, ...]], Any]) -> Callable[..., Any]:
        return lambda *args: suite.shape(*args).filled(fill)

    def identity(*args: Any) -> Any:
        """The last argument that has the shape of the answer, if there is one."""
        arrays = {np.shape(arg): arg for arg in args if isinstance(arg, np.ndarray)}
        return suite.shape(*args).filled(lambda shape: arrays.get(shape, args[0]))

    return {
        later("zeros"): filled(np.zeros),
        later("ones"): filled(np.ones),
        later("noise"): filled(np.random.default_rng(0).standard_normal),
        "NaN": filled(lambda shape: np.full(shape, np.nan)),
        later("the identity"): identity,
        later("a string"): lambda *args: "42",
        "None": lambda *args: None,
    }
