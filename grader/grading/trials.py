"""One check on one case."""

from dataclasses import dataclass

import numpy as np

from grader.checks.assertions import PartialCredit
from grader.checks.bank import Case
from grader.checks.declaring import Check
from grader.checks.student import Answerer, Exchange, Student
from grader.checks.suite import Suite
from grader.errors import GraderError
from grader.sandbox.interface import StudentError


@dataclass(frozen=True)
class Trial:
    check: Check
    case: Case
    exchanges: list[Exchange]
    notes: list[str]
    problem: AssertionError | StudentError | None

    @property
    def fraction(self) -> float:
        if isinstance(self.problem, PartialCredit):
            return self.problem.fraction
        return 0 if self.problem else 1


def run_trial(suite: Suite, check: Check, case: Case, answerer: Answerer) -> Trial:
    student = Student(suite, answerer)
    problem: AssertionError | StudentError | None = None
    try:
        with np.errstate(all="ignore"):
            check.test(student, *case.values(check))
    except (AssertionError, StudentError) as error:
        problem = error
    except GraderError:
        raise
    except Exception as error:
        raise GraderError(f"the check {check.id} of {check.task} raised {error!r}") from error
    return Trial(check, case, student.exchanges, student.notes, problem)
