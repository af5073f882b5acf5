"""The instructor's `term.toml`. An assignment is named by its gradebook's folder."""

import os
from collections.abc import Collection
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from grader.core.errors import BadValue
from grader.core.language import Language, later
from grader.marks.classroom.policy import Points
from grader.marks.classroom.toml_files import reading_toml

FILE = "term.toml"
SYNTAX = later(
    "{path}: {error}: write text between plain quotes, numbers with a decimal point, and "
    "each name once."
)


class Best(Struct, frozen=True, forbid_unknown_fields=True):
    keep: Annotated[int, Meta(ge=1)]
    of: tuple[str, ...]


class Absence(Struct, frozen=True, forbid_unknown_fields=True):
    student: str | int
    assignment: str
    reason: str
    mark: Points | None = None  # without one, it is excused


class Rules(Struct, frozen=True, forbid_unknown_fields=True):
    scale: Annotated[float, Meta(gt=0, le=1e6)] = 20
    absent_is_zero: bool = False
    weights: dict[str, Points] = {}
    best: tuple[Best, ...] = ()
    absences: tuple[Absence, ...] = ()
    aliases: dict[str, dict[str, str | int]] = {}  # by assignment: its id for someone, and who

    def weight(self, assignment: str) -> float:
        return self.weights.get(assignment, 1)


def read_rules(folder: Path, assignments: Collection[str]) -> Rules:
    if not os.path.lexists(path := folder / FILE):
        return Rules()
    with reading_toml(path, SYNTAX) as typed:
        rules = msgspec.convert(typed, Rules)
        _validate(rules, assignments)
    return rules


def example(language: Language) -> bytes:
    return Path(__file__).with_name(f"term.{language}.toml").read_bytes()


def _validate(rules: Rules, assignments: Collection[str]) -> None:
    pooled = [name for best in rules.best for name in best.of]
    for name in (*rules.weights, *pooled, *rules.aliases, *(a.assignment for a in rules.absences)):
        if name not in assignments:
            raise BadValue("{name!r} has no gradebook; there are {known:list}", name, assignments)
        if pooled.count(name) > 1:
            raise BadValue("{name!r} is listed twice under `best`", name)
    for best in rules.best:
        if best.keep > len(best.of) or len(set(map(rules.weight, best.of))) > 1:
            raise BadValue(
                "the best {keep} of {names:list} needs at least as many, of equal weights",
                best.keep,
                best.of,
            )
    for absence in rules.absences:
        if not absence.reason.strip() or (absence.mark or 0) > rules.scale:
            raise BadValue(
                "the absence of {student!r} needs a reason, and no mark above {most:g}",
                absence.student,
                rules.scale,
            )
    if assignments and not any(map(rules.weight, assignments)):
        raise BadValue("nothing is left to mark")
