"""The Python API, which the command line calls. It prints nothing."""

from grader.api.course import Course, open_course
from grader.api.gradebook import Gradebook
from grader.api.records import FinalMark, Progress, Report
from grader.api.term import Term
from grader.core.results import CheckResult, SubmissionResult, TaskResult

__all__ = [
    "CheckResult",
    "Course",
    "FinalMark",
    "Gradebook",
    "Progress",
    "Report",
    "SubmissionResult",
    "TaskResult",
    "Term",
    "open_course",
]
