"""Practice runs on a kit's frozen cases or, where the whole course is there, on drawn ones."""

from collections.abc import Sequence

from grader.checks.frozen import is_frozen, thaw
from grader.checks.suite import assemble
from grader.course import PACKAGES, Assignment
from grader.grading.exam import Exam, draw_exam
from grader.sandbox.interface import Sandbox
from grader.sandbox.plain import PlainSandbox

SEED = 0


def practice_exam(assignment: Assignment, tasks: Sequence[str]) -> Exam:
    if not is_frozen(assignment):
        return draw_exam(assignment, tasks, SEED, "practice")
    frozen = thaw(assignment)
    suites = assemble(assignment, frozen.checks, frozen.mistakes, frozen.pictures)
    return Exam(assignment, suites, frozen.bank)


def practice_sandbox(assignment: Assignment) -> Sandbox:
    """A kit has no solutions to protect, and must work on any system."""
    if is_frozen(assignment):
        return PlainSandbox()
    from grader.sandbox.choosing import open_sandbox

    course = [assignment.root / package for package in PACKAGES]
    return open_sandbox(assignment.allowed_libraries, course, allow_unconfined=True, preload=False)
