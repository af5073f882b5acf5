"""The result record. `--json` prints it as it stands, and every report is made from it."""

from typing import Literal

from msgspec import Struct

from grader.core.language import later

CheckStatus = Literal["passed", "partial", "failed", "timeout", "crashed", "skipped"]
TaskStatus = Literal["passed", "partial", "failed", "missing", "manual"]  # manual: a marker's
SubmissionStatus = Literal["graded", "empty", "unreadable", "error"]
HintKind = Literal["known", "output", "input", "edit", "exception"]

# The statuses that people read, through `tr`. Records and exports keep them as they are.
later("empty"), later("unreadable"), later("error"), later("absent")
later("graded"), later("timeout"), later("crashed")


class Marked(Struct, frozen=True):
    """Some of a student's code, cut around the place that a hint is about."""

    origin: str
    first_line: int
    before: str
    text: str
    after: str

    @property
    def line(self) -> int:
        return self.first_line + self.before.count("\n")


class Arrays(Struct, frozen=True):
    """Two that are too large to read, thinned out to be drawn. None is what is not finite."""

    shape: tuple[int, ...]
    got: list[list[float | None]]
    expected: list[list[float | None]]


class CheckResult(Struct, frozen=True, kw_only=True):
    id: str
    title: str
    status: CheckStatus
    weight: float  # 0 for a gate
    earned: float = 0  # of that weight
    practice: bool = False  # its weight is 0, and it is no gate
    message: str = ""
    snippet: str = ""  # the failing call
    arrays: Arrays | None = None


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
    hint_kind: HintKind | None = None
    hint_line: int | None = None
    hint_edit: str = ""  # for the instructor alone
    marked: Marked | None = None

    @property
    def is_foreseen(self) -> bool:
        """Its hint is a known mistake's, as all were before hints had a kind."""
        return bool(self.hint) and self.hint_kind in ("known", None)

    @property
    def is_undecided(self) -> bool:
        """It has passed a self-check, and all the checks that decide it are hidden."""
        deciding = (c for c in self.checks if c.weight or (c.practice and not self.max_score))
        return self.status == "passed" and bool(self.checks) and not any(deciding)


class SubmissionResult(Struct, frozen=True, kw_only=True):
    student: str
    name: str | None
    status: SubmissionStatus
    score: float | None = None  # only a graded submission has one
    max_score: float
    reason: str | None = None
    confined: bool | None = None  # None where no code was run
    flags: tuple[str, ...] = ()  # for the instructor
    notes: tuple[str, ...] = ()  # for the student, about several tasks
    files: tuple[str, ...] = ()
    tasks: tuple[TaskResult, ...] = ()


class Results(Struct, frozen=True, kw_only=True):
    format: int = 1
    assignment: str
    seed: int
    submissions: list[SubmissionResult]
