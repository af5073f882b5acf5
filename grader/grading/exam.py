"""What every student meets."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from grader.checks.bank import Bank, Purpose, draw_bank
from grader.checks.suite import Suite, load_suites
from grader.course import Assignment, Task
from grader.errors import GraderError
from grader.grading.answerers import Prerequisite, Sandboxed, Workspace
from grader.loading.program import Program
from grader.loading.work import Work
from grader.sandbox.protocol import Job
from grader.sandbox.watchdog import Budget


@dataclass
class Exam:
    assignment: Assignment
    suites: dict[str, Suite]
    bank: Bank
    follow_through: bool = False

    @cached_property
    def reference(self) -> Work:
        source = self.assignment.reference_file.read_bytes()
        return Work({"<reference>.py": source}, list(self.suites))

    def answerer(
        self, task: Task, program: Program, workspace: Workspace, put_right: Sequence[str] = ()
    ) -> Sandboxed:
        job = Job(program, self.assignment.allowed_libraries, task.barred, task.draws)
        budget = Budget(task.seconds, task.call_seconds)
        return Sandboxed(workspace, job, budget, list(map(self._prerequisite, put_right)))

    def _prerequisite(self, name: str) -> Prerequisite:
        if (program := self.reference.answers[name].program) is None:
            raise GraderError(f"the reference does not define {name}")
        return Prerequisite(program, len(self.suites[name].parameters))


def draw_exam(
    assignment: Assignment,
    tasks: Sequence[str],
    seed: int,
    purpose: Purpose,
    follow_through: bool = False,
) -> Exam:
    """With cases for these tasks and their prerequisites."""
    suites = load_suites(assignment, hidden=purpose == "grading")
    needed = {name for task in tasks for name in [task, *assignment.prerequisites(task)]}
    wanted = [suite for name, suite in suites.items() if name in needed]
    return Exam(assignment, suites, draw_bank(assignment, wanted, seed, purpose), follow_through)
