"""An order in which nobody reads the same thing twice."""

import re
from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from typing import TypeVar

from grader.core.results import TaskResult

T = TypeVar("T")
COMPARED = 5000  # characters of each answer
WHERE = re.compile(r"\S+\.(?:ipynb|py|m|mlx)\b(?:,? \D{1,25}\d+)*")  # a file, its cell and its line


def behaviour(task: TaskResult) -> Hashable:
    """Everyone meets the same inputs, so equal messages mean equal wrong results."""
    if task.is_foreseen or task.status == "missing":
        return task.status, task.score, task.hint
    return tuple(
        (check.id, without_places(check.message)) for check in task.checks if check.message
    )


def without_places(message: str) -> str:
    """They differ from one student to the next, and a file may bear its author's name."""
    return WHERE.sub("…", message)


def grouped(keys: Mapping[T, Hashable]) -> list[list[T]]:
    """The largest first."""
    groups = defaultdict(list)
    for member, key in keys.items():
        groups[key].append(member)
    return sorted(groups.values(), key=len, reverse=True)


def by_likeness(texts: Sequence[str]) -> list[int]:
    """From the first, on to the nearest one that is left, by the words that they share."""
    import numpy as np
    from sklearn.feature_extraction.text import TfidfVectorizer  # slow

    if len(texts) < 3:
        return list(range(len(texts)))
    words = TfidfVectorizer(token_pattern=r"\w+|\S", ngram_range=(1, 2), sublinear_tf=True)
    vectors = words.fit_transform([f"{text[:COMPARED]} ." for text in texts])
    likeness, order = (vectors @ vectors.T).toarray(), [0]
    while len(order) < len(texts):
        likeness[:, order[-1]] = -1
        order.append(int(np.argmax(likeness[order[-1]])))
    return order
