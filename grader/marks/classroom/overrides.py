"""Which overrides reach a student. Their own prevails over their team's, and two must agree."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from grader.core.language import Messages, tr
from grader.marks.classroom.people import Person
from grader.marks.classroom.policy import Override


@dataclass
class Overrides:
    settled: dict[str | None, Override] = field(default_factory=dict)  # by task
    clashes: Messages = field(default_factory=Messages)
    flags: Messages = field(default_factory=Messages)


def by_student(named: Iterable[tuple[Sequence[Person], Override]]) -> dict[Person, Overrides]:
    """Each comes with the people that it names. Whoever has none has an empty entry."""
    rivals: dict[tuple[Person, str | None], list[tuple[bool, Override]]] = defaultdict(list)
    for people, override in named:
        for person in people:
            rivals[person, override.task].append((len(people) == 1, override))
    found = defaultdict[Person, Overrides](Overrides)
    for (person, task), given in rivals.items():
        closest = [one for is_own, one in given if is_own] or [one for _, one in given]
        what, theirs = task or tr("the final mark"), found[person]
        if len(marks := dict.fromkeys(tr("{mark:g}", one.points) for one in closest)) > 1:
            theirs.clashes.tell(
                "{person} has overrides of {marks:and} for {what}: remove one", person, marks, what
            )
            continue
        theirs.settled[task] = closest[-1]
        if any(one.points != closest[-1].points for _, one in given):
            theirs.flags.tell(
                "The student's own override for {what} prevails over the team's.", what
            )
    return found
