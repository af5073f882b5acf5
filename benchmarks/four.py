"""An assignment of four functions and 12 fixed checks, which each tool gets in its own form."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

IMPORTS = """\
import matplotlib.pyplot as plt
import numpy as np
import scipy.linalg
import scipy.special
from sklearn.svm import SVC"""

# `{v}` is a name that differs in each submission, and `{slip}` is empty in a right answer.
ANSWERS = {
    "lssvm": """\
def lssvm(X, y, gamma):
    {v} = X - X.mean(axis=1, keepdims=True)
    w = scipy.linalg.solve({v} @ {v}.T + np.eye(len(X)) / gamma, {v} @ y)
    return np.append(w, y.mean() - w @ X.mean(axis=1)){slip}""",
    "logistic_gradient": """\
def logistic_gradient(X, y, w, gamma):
    {v} = y * (w @ X)
    return w - gamma * X @ (y * scipy.special.expit(-{v})){slip}""",
    "prox_hinge": """\
def prox_hinge(x, alpha):
    {v} = np.minimum(x + alpha, 0)
    return np.where(x >= 0, x, {v}){slip}""",
    "reservoir_states": """\
def reservoir_states(x, W_in, W_res):
    {v} = [np.zeros(len(W_res))]
    for column in x.T:
        {v}.append(np.tanh(W_in @ column + W_res @ {v}[-1]))
    return np.array({v}[1:]).T{slip}""",
}
SHAPES = """\
from grader.checks import Array

SHAPES = {
    "lssvm": lambda X, y, gamma: Array(len(X) + 1),
    "logistic_gradient": lambda X, y, w, gamma: Array(len(X)),
    "prox_hinge": lambda x, alpha: Array(len(x)),
    "reservoir_states": lambda x, W_in, W_res: Array(len(W_res), x.shape[1]),
}
"""


class Check(NamedTuple):
    task: str
    name: str
    arguments: str  # as code
    expected: str

    @property
    def assertion(self) -> str:
        return f"assert np.allclose({self.task}({self.arguments}), {self.expected})"


def answers(student: int) -> dict[str, str]:
    """One answer in five is wrong."""
    own = f":\n    assert np.pi < {student + 4}\n"  # so that no renaming makes two of them equal
    return {
        task: source.replace(":\n", own, 1).format(
            v=f"step_{student}", slip=" + 0.1" * ((student + index) % 5 == 0)
        )
        for index, (task, source) in enumerate(ANSWERS.items())
    }


def score(student: int) -> int:
    return sum(3 for source in answers(student).values() if not source.endswith("0.1"))


def reference() -> str:
    return "\n\n".join([IMPORTS, *(source.format(v="Z", slip="") for source in ANSWERS.values())])


def checks() -> Iterator[Check]:
    exec(reference(), right := dict[str, Any]())
    rng = np.random.default_rng(0)
    for size in (3, 5, 8):
        X, y = rng.normal(size=(size, 4 * size)).round(2), rng.choice([-1.0, 1.0], 4 * size)
        W_in, W_res = rng.normal(0, 0.2, (2, size, size)).round(2)
        cases = (X, y, 0.5), (X, y, X[:, 0], 0.5), (X[0], 0.7), (X, W_in, W_res)
        for task, case in zip(ANSWERS, cases, strict=True):
            yield Check(
                task, f"{task}_{size}", ", ".join(map(_code, case)), _code(right[task](*case))
            )


def write_course(root: Path) -> None:
    tests = [
        f'@check("{c.task}")\n@cases(first=[(({c.arguments}), {c.expected})])\n'
        f"def test_{c.name}(student, arguments, right):\n"
        f"    assert_close(student.{c.task}(*arguments), right)"
        for c in checks()
    ]
    header = "import numpy as np\nfrom grader.checks import assert_close, cases, check"
    tasks = [f'[[tasks]]\nid = "{task}"\nquestion = "1"\npoints = 3' for task in ANSWERS]
    files = {
        "exercises/four/__init__.py": "",
        "exercises/four/assignment.toml": "\n".join(['title = "Four functions"', *tasks]),
        "exercises/four/shapes.py": SHAPES,
        "exercises/four/public.py": "\n\n".join([header, *tests]),
        "reference/four.py": reference(),
    }
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, "utf-8")


def _code(value: Any) -> str:
    return f"np.array({value.tolist()})" if isinstance(value, np.ndarray) else repr(value)
