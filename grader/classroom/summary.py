"""What the instructor wants to know of a class. A team counts once."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from grader.classroom.marks import Mark, Register
from grader.results import SubmissionResult


class Mistake(NamedTuple):
    teams: int
    task: str
    hint: str


def graded(register: Register) -> list[SubmissionResult]:
    results = (team.upload.result for team in register.students.teams if team.upload)
    return [result for result in results if result.status == "graded"]


def outcomes(register: Register) -> dict[str, Counter[str]]:
    """How many have each status, task by task."""
    counts = defaultdict[str, Counter[str]](Counter)
    for task in (task for result in graded(register) for task in result.tasks):
        counts[task.id][task.status] += 1
    return counts


def mistakes(register: Register) -> list[Mistake]:
    found = Counter((t.id, t.hint) for result in graded(register) for t in result.tasks if t.hint)
    return [Mistake(teams, *mistake) for mistake, teams in found.most_common()]


def concerns(mark: Mark) -> Iterator[str]:
    """What a person should look at."""
    if mark.status not in ("graded", "absent"):
        assert mark.team.upload
        yield f"Not graded ({mark.status}): {mark.team.upload.result.reason}"
    for task in mark.team.upload.result.tasks if mark.team.upload else ():
        if stops := {check.status for check in task.checks} & {"timeout", "crashed"}:
            yield f"{task.id}: {' and '.join(sorted(stops))}."
    yield from mark.flags


def warnings(register: Register) -> Iterator[str]:
    """What concerns the class as a whole."""
    yield from register.slips
    records = [team.upload for team in register.students.teams if team.upload]
    if records:
        latest = max(records, key=lambda record: record.id).provenance
        causes = Counter(
            cause for record in records for cause in latest.changes(record.provenance, shared=True)
        )
        for cause, count in causes.items():
            yield f"{count} submissions were graded before {cause} changed: grade them again."
    if count := sum(record.result.confined is False for record in records):
        yield f"The code of {count} submissions ran unconfined."
    if register.policy.deadline and not any(mark.person.submitted for mark in register.marks):
        yield "There is a deadline, and no time of submission: give a worksheet to `grader roster`."
