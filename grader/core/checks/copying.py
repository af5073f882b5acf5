"""`deepcopy`, with a short cut for what nearly every call passes: it is made four times a case."""

from copy import deepcopy
from typing import Any

import numpy as np

IMMUTABLE = {float, int, bool, str, type(None), np.float64}


def copied(value: Any, memo: dict[int, Any] | None = None) -> Any:
    if (kind := type(value)) in IMMUTABLE:
        return value
    memo = {} if memo is None else memo
    if kind is tuple:
        return tuple([copied(item, memo) for item in value])
    if kind is np.ndarray and not value.dtype.hasobject and id(value) not in memo:
        return memo.setdefault(id(value), value.copy("K"))
    return deepcopy(value, memo)
