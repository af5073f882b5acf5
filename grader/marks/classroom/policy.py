"""The instructor's `policy.toml`."""

import datetime
import os
from functools import partial
from pathlib import Path
from typing import Annotated, Any
from zoneinfo import ZoneInfo, available_timezones

import msgspec
from msgspec import Meta, Struct

from grader.core.course import Assignment
from grader.core.errors import BadValue
from grader.core.language import Language, later
from grader.marks.classroom.toml_files import reading_toml
from grader.marks.tables.values import is_day_first, moment, spelled_out

FILE = "policy.toml"
SYNTAX = later(
    '{path}: {error}: write text and dates between plain quotes, as "2026-11-30 23:59", '
    "numbers with a decimal point, and each name once."
)

Points = Annotated[float, Meta(ge=0, le=1e6)]


class Deadline:
    def __init__(self, typed: str, reason: str = "") -> None:
        self.time, self.reason = moment(typed), reason


class Extension(Struct, forbid_unknown_fields=True):
    """The long form of one, which has a reason."""

    until: Any
    reason: str = ""


class Override(Struct, frozen=True, forbid_unknown_fields=True):
    student: str | int
    points: Points
    reason: str
    task: str | None = None


class Policy(Struct, frozen=True, forbid_unknown_fields=True):
    scale: Annotated[float, Meta(gt=0, le=1e6)] = 20
    dropped: tuple[str, ...] = ()
    ignored: tuple[str | int, ...] = ()
    deadline: Deadline | None = None
    timezone: str | None = None
    grace_minutes: Points = 0
    penalty_per_day: Points = 0
    max_penalty: Points | None = None
    weights: dict[str, Points] = {}
    extensions: dict[str, Deadline] = {}
    overrides: tuple[Override, ...] = ()

    def weight(self, item: str, points: float) -> float:
        return 0 if item in self.dropped else self.weights.get(item, points)

    @property
    def zone(self) -> datetime.tzinfo | None:
        """That of the times which have no offset, if anything tells it."""
        if self.timezone:
            return ZoneInfo(self.timezone)
        return self.deadline.time.tzinfo if self.deadline else None

    def on_the_clock(self, time: datetime.datetime) -> datetime.datetime:
        """So that any two times compare."""
        return time.astimezone(self.zone).replace(tzinfo=None) if time.tzinfo else time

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
    if not os.path.lexists(path := folder / FILE):  # a broken link is no absent policy
        return Policy()
    with reading_toml(path, SYNTAX) as typed:
        policy = msgspec.convert(typed, Policy, dec_hook=partial(_deadline, _is_day_first(typed)))
        _validate(policy, assignment)
    return policy


def example(language: Language) -> bytes:
    return Path(__file__).with_name(f"policy.{language}.toml").read_bytes()


def points_of(assignment: Assignment) -> dict[str, float]:
    """Of each task, then of each rubric item."""
    return {item.id: item.points for item in assignment.tasks} | {
        item.id: item.points for item in assignment.rubric
    }


def _is_day_first(typed: dict[str, Any]) -> bool | None:
    extensions = typed.get("extensions")
    dates = typed.get("deadline"), *(extensions.values() if isinstance(extensions, dict) else ())
    return is_day_first([str(d.get("until") if isinstance(d, dict) else d) for d in dates])


def _deadline(day_first: bool | None, kind: type, typed: Any) -> Deadline:
    given = msgspec.convert(typed, Extension) if isinstance(typed, dict) else Extension(typed)
    return Deadline(spelled_out(str(given.until), day_first), given.reason)


def _validate(policy: Policy, assignment: Assignment) -> None:
    points = points_of(assignment)
    for item in (*policy.dropped, *policy.weights, *(o.task for o in policy.overrides)):
        if item is not None and item not in points:
            raise BadValue(
                "{item!r} is no task or rubric item; they are {points:list}", item, points
            )
    for override in policy.overrides:
        if not override.reason.strip():
            raise BadValue("the override for {student!r} needs a reason", override.student)
        if override.points > (most := points[override.task] if override.task else policy.scale):
            raise BadValue(
                "the override for {student!r} is above {most:g} points", override.student, most
            )
    bonuses = [item.id for item in assignment.rubric if item.bonus]
    if not any(policy.weight(item, points[item]) for item in points if item not in bonuses):
        raise BadValue("nothing is left to mark")
    if not policy.deadline and (policy.penalty_per_day or policy.extensions):
        raise BadValue("a penalty or an extension needs a `deadline`")
    if policy.timezone and policy.timezone not in available_timezones():
        raise BadValue("{timezone!r} is not a time zone such as Europe/Paris", policy.timezone)
