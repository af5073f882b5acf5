"""From the paths an instructor gives to submissions, and from a submission to bytes in memory."""

from grader.intake.finding import Submission, find_submissions
from grader.intake.reading import read_files

__all__ = ["Submission", "find_submissions", "read_files"]
