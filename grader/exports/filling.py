"""What the platforms' exports have in common."""

from dataclasses import dataclass, field

from grader.classroom.marks import Mark, Register, rounded
from grader.errors import UsageError
from grader.tables.reading import Row
from grader.tables.values import number


@dataclass
class Export:
    content: bytes = b""
    marks: dict[str, float | None] = field(default_factory=dict)  # on the policy's scale
    left_out: list[str] = field(default_factory=list)  # who, and why

    def take(self, mark: Mark) -> bool:
        """Whether there is a mark to write."""
        self.marks[mark.person.id] = mark.total
        if mark.total is None:
            self.left_out.append(f"{mark.person}: {mark.lack}")
        return mark.total is not None

    def list_the_others(self, register: Register, why: str) -> None:
        others = (m for m in register.marks if m.person.id not in self.marks and m.team.upload)
        self.left_out += [f"{mark.person}: {why}" for mark in others]


def scaled(register: Register, mark: Mark, most: float) -> str:
    """With a point, which both platforms read in any language."""
    return f"{rounded((mark.total or 0) / register.policy.scale * most, most):.2f}"


def maximum(row: Row, column: int) -> float:
    if (most := row.parsed(column, number)) <= 0:
        raise UsageError(f"{row.place(column)}: the assignment must be worth some points.")
    return most
