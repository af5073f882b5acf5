"""The CPU time of the students' code alone: the same functions on the same calls."""

import sys
import time
from collections.abc import Callable
from contextlib import closing
from typing import Any

from grader.course import Course
from grader.grading.answerers import Trusted
from grader.grading.batch import Run
from grader.grading.judging import judge

REPEATS = 3  # the least is kept, which can only raise the grader's share


def seconds(name: str) -> float:
    assignment = Course().assignment(name)
    exam = Run(assignment, assignment.task_ids).exam()
    totals: list[float] = []

    def timed(function: Callable[..., Any]) -> Callable[..., Any]:
        def call(*args: Any) -> Any:
            start = time.process_time()
            try:
                return function(*args)
            finally:
                totals[-1] += time.process_time() - start

        return call

    for _ in range(REPEATS):
        totals.append(0.0)
        for task, suite in exam.suites.items():
            with closing(Trusted(suite, timed(getattr(assignment.reference(), task)))) as answerer:
                judge(suite, exam.bank, answerer)
    return min(totals)


if __name__ == "__main__":
    print(seconds(sys.argv[1]))
