"""A function that changes its argument has changed a copy. This does the same to the check's."""

from collections import deque
from copy import deepcopy
from typing import Any

import numpy as np

from grader.core.checks.equality import difference
from grader.core.sandbox.frames import is_pandas


class Spoilt:
    """The arguments that an answer has changed, and the reference has not.

    The check sees the change, since it may be looking for it. The answer is given the value as it
    was, so that its next result can still be compared with the reference's.
    """

    def __init__(self) -> None:
        self._values: dict[int, tuple[Any, Any, Any]] = {}  # the check's, before, and after

    def overwrite(self, value: Any, new: Any) -> None:
        self._values[id(value)] = value, deepcopy(self.as_it_was(value)), new
        overwrite(value, new)

    def as_it_was(self, value: Any) -> Any:
        if id(value) not in self._values:
            return value
        _, before, after = self._values[id(value)]
        return value if difference(value, after, rtol=0) else before


def overwrite(old: Any, new: Any) -> None:
    new = deepcopy(new)
    if isinstance(old, list):
        old[:] = new
    elif isinstance(old, np.ndarray) and old.shape == new.shape:
        old[...] = new
    elif isinstance(old, dict | set):
        old.clear()
        old.update(new)
    elif isinstance(old, deque) or (is_pandas(old) and hasattr(old, "iloc")):
        type(old).__init__(old, new)
