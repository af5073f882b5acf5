"""What the platforms' exports have in common."""

from dataclasses import dataclass, field

from grader.core.errors import UsageError
from grader.core.language import about
from grader.marks.classroom.marks import Mark, Register, rounded
from grader.marks.tables.reading import Row
from grader.marks.tables.values import number


@dataclass
class Export:
    content: bytes = b""
    marks: dict[str, float | None] = field(default_factory=dict)  # on the policy's scale
    left_out: list[str] = field(default_factory=list)  # who, and why
    advice: list[str] = field(default_factory=list)  # what to do on the platform

    def take(self, mark: Mark) -> bool:
        """Whether there is a mark to write."""
        self.marks[mark.person.id] = mark.total
        if mark.total is None:
            self.left_out.append(about(mark.person, mark.lack))
        return mark.total is not None

    def list_the_others(self, register: Register, why: str) -> None:
        others = (m for m in register.marks if m.person.id not in self.marks and m.team.upload)
        self.left_out += [about(mark.person, why) for mark in others]


def scaled(register: Register, mark: Mark, most: float) -> str:
    """With a point, which both platforms read in any language."""
    return f"{rounded((mark.total or 0) / register.policy.scale * most, most):.2f}"


def maximum(row: Row, column: int) -> float:
    if (most := row.parsed(column, number)) <= 0:
        raise UsageError("{place}: the assignment must be worth some points.", row.place(column))
    return most
