"""Answers that know nothing of the task. None may earn a point, or a hint."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader.checks.suite import Suite


def worthless_answers(suite: Suite) -> dict[str, Callable[..., Any]]:
    def filled(fill: Callable[[tuple[int, ...]], Any]) -> Callable[..., Any]:
        return lambda *args: suite.shape(*args).filled(fill)

    def identity(*args: Any) -> Any:
        """The last argument that has the shape of the answer, if there is one."""
        arrays = {np.shape(arg): arg for arg in args if isinstance(arg, np.ndarray)}
        return suite.shape(*args).filled(lambda shape: arrays.get(shape, args[0]))

    return {
        "zeros": filled(np.zeros),
        "ones": filled(np.ones),
        "noise": filled(np.random.default_rng(0).standard_normal),
        "NaN": filled(lambda shape: np.full(shape, np.nan)),
        "the identity": identity,
        "a string": lambda *args: "42",
        "None": lambda *args: None,
    }
