"""From the paths an instructor gives to submissions, and from a submission to bytes in memory."""

from grader.core.intake.finding import Submission, find_submissions
from grader.core.intake.reading import Contents, read_submission

__all__ = ["Contents", "Submission", "find_submissions", "read_submission"]
