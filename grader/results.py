"""The result record. `--json` prints it as it stands, and every report is made from it."""

from typing import Literal

from msgspec import Struct

CheckStatus = Literal["passed", "partial", "failed", "timeout", "crashed", "skipped"]
TaskStatus = Literal["passed", "partial", "failed", "missing"]
SubmissionStatus = Literal["graded", "empty", "unreadable", "error"]


class CheckResult(Struct, frozen=True, kw_only=True):
    id: str
    title: str
    status: CheckStatus
    weight: float  # 0 for a gate
    earned: float = 0  # of that weight
    message: str = ""
    snippet: str = ""  # the failing call


class TaskResult(Struct, frozen=True, kw_only=True):
    id: str
    status: TaskStatus
    score: float
    max_score: float
    hint: str = ""
    file: str | None = None
    followed_through: tuple[str, ...] = ()  # the prerequisites that were put right
    notes: tuple[str, ...] = ()
    checks: tuple[CheckResult, ...] = ()


class SubmissionResult(Struct, frozen=True, kw_only=True):
    student: str
    name: str | None
    status: SubmissionStatus
    score: float | None = None  # only a graded submission has one
    max_score: float
    reason: str | None = None
    confined: bool | None = None  # None where no code was run
    flags: tuple[str, ...] = ()  # for the instructor
    files: tuple[str, ...] = ()
    tasks: tuple[TaskResult, ...] = ()


class Results(Struct, frozen=True, kw_only=True):
    format: int = 1
    assignment: str
    seed: int
    submissions: list[SubmissionResult]
