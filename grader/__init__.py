"""An autograder for numerical coursework. docs/api.md describes the names that it exports."""

from typing import TYPE_CHECKING, Any

from grader.core.errors import GraderError, UsageError

if TYPE_CHECKING:
    from grader.api import (
        CheckResult,
        Course,
        FinalMark,
        Gradebook,
        Progress,
        Report,
        SubmissionResult,
        TaskResult,
        Term,
        open_course,
    )

__all__ = [
    "CheckResult",
    "Course",
    "FinalMark",
    "Gradebook",
    "GraderError",
    "Progress",
    "Report",
    "SubmissionResult",
    "TaskResult",
    "Term",
    "UsageError",
    "open_course",
]


def __getattr__(name: str) -> Any:
    """On first use: a worker imports this package too, and a kit has no API."""
    if name not in __all__:
        raise AttributeError(f"module 'grader' has no attribute {name!r}")
    from grader import api

    return getattr(api, name)
