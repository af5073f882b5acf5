"""What the students' own code costs in `tp1`. It prints JSON.

Their solver takes more than all the rest, and its time varies by more than the grader's share. So a
second class looks the solver's answers up, and what is left of their code is timed here.
"""

import json
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import Any

from grader.core.course import Course
from grader.core.grading.diagnosis import run_checks
from grader.core.grading.run import Run
from grader.core.sandbox.worker import Worker

SOLVER = "svm_proximal"
KEY = "repr((X.shape, round(float((X @ y).sum()), 6), lam))"
REPEATS = 10  # the least is kept, which can only raise the grader's share

assignment = Course().assignment("tp1")
loaded, reference = Run(assignment, assignment.task_ids).loaded(), assignment.reference()
answers: dict[str, Any] = {}
totals: list[float] = []


def recorded(X: Any, y: Any, lam: float | None) -> Any:
    w, b = getattr(reference, SOLVER)(X, y, lam)
    answers[eval(KEY)] = w.tolist(), float(b)
    return w, b


def timed(task: str, *args: Any) -> Any:
    start = time.process_time()
    result = getattr(reference, task)(*args)
    totals[-1] += time.process_time() - start
    return result


def run(task: str, function: Callable[..., Any]) -> None:
    with closing(Worker.of(loaded.suites[task].task, function)) as worker:
        assert run_checks(loaded.suites[task], loaded.bank, worker).fraction == 1


run(SOLVER, recorded)
for _ in range(REPEATS):
    totals.append(0)
    for task in set(loaded.suites) - {SOLVER}:
        run(task, partial(timed, task))
lookup = f"def {SOLVER}(X, y, lam):\n    return json.loads({json.dumps(answers)!r})[{KEY}]"
print(json.dumps({"cell": f"import json\n{lookup}", "seconds": min(totals)}))
