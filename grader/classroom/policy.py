"""The instructor's `policy.toml`."""

import datetime
import tomllib
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from grader.course import Assignment
from grader.errors import UsageError
from grader.loading.cells import decoded
from grader.tables.values import moment

FILE = "policy.toml"
EXAMPLE = Path(__file__).with_name(FILE)

Points = Annotated[float, Meta(ge=0, le=1e6)]


class Deadline:
    def __init__(self, typed: object) -> None:
        self.time = moment(str(typed))


class Override(Struct, frozen=True, forbid_unknown_fields=True):
    student: str | int
    points: Points
    reason: Annotated[str, Meta(pattern=r"\S")]
    task: str | None = None


class Policy(Struct, frozen=True, forbid_unknown_fields=True):
    scale: Annotated[float, Meta(gt=0, le=1e6)] = 20
    dropped: tuple[str, ...] = ()
    ignored: tuple[str | int, ...] = ()
    deadline: Deadline | None = None
    grace_minutes: Points = 0
    penalty_per_day: Points = 0
    max_penalty: Points | None = None
    weights: dict[str, Points] = {}
    extensions: dict[str, Deadline] = {}
    overrides: tuple[Override, ...] = ()

    def weight(self, item: str, points: float) -> float:
        return 0 if item in self.dropped else self.weights.get(item, points)

    def days_late(self, submitted: datetime.datetime, due: datetime.datetime) -> int:
        """Each day begun counts. Platforms show minutes, so seconds never make anyone late."""
        delay = submitted.replace(second=0, microsecond=0) - due
        if delay <= datetime.timedelta(minutes=self.grace_minutes):
            return 0
        return -(-delay // datetime.timedelta(days=1))

    def penalty(self, days: int) -> float:
        most = self.scale if self.max_penalty is None else self.max_penalty
        return min(days * self.penalty_per_day, most)


def read_policy(folder: Path, assignment: Assignment) -> Policy:
    if not (path := folder / FILE).exists():
        return Policy()
    try:
        typed = tomllib.loads(decoded(path.read_bytes()))
        policy = msgspec.convert(typed, Policy, dec_hook=_deadline)
        _validate(policy, assignment)
    except (OSError, ValueError, msgspec.ValidationError) as error:
        raise UsageError(f"{path}: {error}.") from error
    return policy


def points_of(assignment: Assignment) -> dict[str, float]:
    """Of each task, then of each rubric item."""
    return {item.id: item.points for item in assignment.tasks} | {
        item.id: item.points for item in assignment.rubric
    }


def _deadline(kind: type, typed: Any) -> Deadline:
    return Deadline(typed)


def _validate(policy: Policy, assignment: Assignment) -> None:
    points = points_of(assignment)
    for item in (*policy.dropped, *policy.weights, *(o.task for o in policy.overrides)):
        if item is not None and item not in points:
            raise ValueError(f"{item!r} is no task or rubric item; they are {', '.join(points)}")
    for override in policy.overrides:
        if override.points > (most := points[override.task] if override.task else policy.scale):
            raise ValueError(f"the override for {override.student!r} is above {most:g} points")
    bonuses = [item.id for item in assignment.rubric if item.bonus]
    if not any(policy.weight(item, points[item]) for item in points if item not in bonuses):
        raise ValueError("nothing is left to mark")
    if not policy.deadline and (policy.penalty_per_day or policy.extensions):
        raise ValueError("a penalty or an extension needs a `deadline`")
