"""What the instructor wants to know of a class. A team counts once."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from grader.core.language import about, tr
from grader.core.results import SubmissionResult
from grader.marks.classroom.marks import Mark, Register
from grader.marks.classroom.policy import FILE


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
    found = Counter(
        (t.id, t.hint) for result in graded(register) for t in result.tasks if t.is_foreseen
    )
    return [Mistake(teams, *mistake) for mistake, teams in found.most_common()]


def remarks(result: SubmissionResult) -> Iterator[str]:
    if result.reason:
        yield result.reason
    counting = [task for task in result.tasks if task.max_score]
    if lost := [task.id for task in counting if task.status in ("partial", "failed")]:
        yield tr("Lost points on {tasks:list}.", lost)
    if missing := sum(task.status == "missing" for task in counting):
        yield tr("Missing: {missing} of {count} tasks.", missing, len(counting))
    yield from (tr("Flag: {flag}", flag) for flag in result.flags)


def concerns(mark: Mark) -> Iterator[str]:
    """What a person should look at."""
    if mark.status not in ("graded", "absent"):
        assert mark.team.upload
        reason = mark.team.upload.result.reason
        yield tr("Not graded ({status}): {reason}", tr(mark.status), reason)
    for task in mark.team.upload.result.tasks if mark.team.upload else ():
        if stops := {check.status for check in task.checks} & {"timeout", "crashed"}:
            yield about(task.id, tr(" and ").join(map(tr, sorted(stops))) + ".")
    yield from mark.flags


def warnings(register: Register) -> Iterator[str]:
    """What concerns the class as a whole."""
    yield from register.slips
    if (path := register.book.folder / FILE).is_file() and not path.stat().st_size:
        yield tr(
            "{path} is empty, so no deadline or override applies: restore it if it had any.", path
        )
    records = [team.upload for team in register.students.teams if team.upload]
    if records:
        latest = max(records, key=lambda record: (record.graded_at, record.id)).provenance
        causes = Counter(
            cause for record in records for cause in latest.changes(record.provenance, shared=True)
        )
        for cause, count in causes.items():
            yield tr(
                "{count} submissions were graded before {cause} changed: grade them again.",
                count,
                cause,
            )
    if count := sum(record.result.confined is False for record in records):
        yield tr("The code of {count} submissions ran unconfined.", count)
    if register.policy.deadline and not any(mark.person.submitted for mark in register.marks):
        yield tr(
            "There is a deadline, and no time of submission: give a worksheet to `grader roster`."
        )
    zone = None if register.policy.timezone else register.policy.zone
    if zone and not all(time.tzinfo for time in register.times()):
        yield tr(
            "Times with no offset are read in the deadline's, {zone}: if theirs is another, "
            "set `timezone` in policy.toml.",
            zone,
        )
