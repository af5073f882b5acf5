"""A row for each student. A mark that is missing withholds the total, until a person rules."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from grader.core.language import Messages, about, tr
from grader.marks.classroom.marks import Mark, Register, rounded
from grader.marks.classroom.people import Person
from grader.marks.tables.values import fold
from grader.marks.term.rules import FILE, Absence, read_rules
from grader.marks.term.students import ClassList, member, read_class

State = Literal["marked", "excused", "absent", "awaited"]


class Entry(NamedTuple):
    """One assignment of one student."""

    state: State
    value: float | None = None  # on the term's scale
    remark: str = ""
    mark: Mark | None = None


@dataclass(frozen=True)
class Row:
    person: Person
    entries: dict[str, Entry]
    counted: frozenset[str]
    total: float | None
    is_listed: bool  # or else only a gradebook has them


class Term:
    def __init__(self, folder: Path, registers: Mapping[str, Register]) -> None:
        self.folder, self.registers = folder, registers
        self.rules = read_rules(folder, list(registers))
        self.slips, self.warnings = Messages(), Messages()
        self.has_a_list = bool(listed := read_class(folder))
        self._class, self._strangers = ClassList(listed), ClassList()
        self._marks = defaultdict[tuple[Person, str], list[Mark]](list)
        self._unclaimed: set[str] = set()  # assignments with an upload that is nobody's
        for name in sorted(registers, key=lambda name: not _has_addresses(registers[name])):
            self._join(name)
        self._absences: dict[tuple[Person, str], Absence] = {}
        for absence in self.rules.absences:
            for person in self._called(str(absence.student)):
                if self._absences.setdefault((person, absence.assignment), absence) != absence:
                    self._slip(tr("{who} has two absences for {name}", person, absence.assignment))
        rows = [self._row(person, True) for person in self._class.people]
        rows += [self._row(person, False) for person in self._strangers.people]
        self.rows = sorted(rows, key=lambda row: (not row.is_listed, fold(str(row.person))))

    def people(self, label: str) -> list[Person]:
        return self._class.called(label)

    def absence(self, row: Row, name: str) -> Absence | None:
        return self._absences.get((row.person, name))

    def label_of(self, row: Row) -> str | None:
        """By which term.toml can name this student and no other."""
        labels = row.person.email, row.person.number, row.person.name
        return next((label for label in labels if self.people(label) == [row.person]), None)

    def _join(self, name: str) -> None:
        marks, aliases = self.registers[name].marks, self.rules.aliases.get(name, {})
        for id in aliases.keys() - {mark.person.id for mark in marks}:
            self._slip(tr("{name} has no student {id!r}", name, id))
        matches = [  # all before any is added, since namesakes in one gradebook are two people
            self._called(str(aliases[id])) if id in aliases else self._class.find(mark.person)
            for mark in marks
            for id in [mark.person.id]
        ]
        for mark, found in zip(marks, matches, strict=True):
            if len(found) == 1:
                self._marks[found[0], name].append(mark)
            elif not found and not self.has_a_list:
                self._marks[_enrol(self._class, mark.person, is_new=True), name].append(mark)
            elif mark.team.upload or mark.total is not None:
                self._unclaimed.add(name)
                if not self.rules.weight(name):
                    continue
                stranger = _enrol(self._strangers, mark.person, is_new=len(found) > 1)
                self._marks[stranger, name].append(mark)
                self.warnings.tell(
                    "{name}: {who} matches {count} students of the class list. Correct the list, "
                    "or add an alias to {file}.",
                    name,
                    mark.person,
                    len(found),
                    FILE,
                )

    def _called(self, label: str) -> list[Person]:
        if len(found := self.people(label)) != 1:
            self._slip(tr("{label!r} matches {count} students", label, len(found)))
        return found if len(found) == 1 else []

    def _slip(self, text: str) -> None:
        self.slips.append(about(self.folder / FILE, f"{text}."))

    def _row(self, person: Person, is_listed: bool) -> Row:
        entries = {name: self._entry(person, name, is_listed) for name in self.registers}
        weighed = {name: entry for name, entry in entries.items() if self.rules.weight(name)}
        if any(entry.state in ("absent", "awaited") for entry in weighed.values()):
            return Row(person, entries, frozenset(weighed), None, is_listed)
        values = {name: entry.value for name, entry in weighed.items() if entry.value is not None}
        for name in list(self._beaten(values)):
            del values[name]
        total, weight = None, self.rules.weight
        if values:
            mean = sum(weight(name) * values[name] for name in values) / sum(map(weight, values))
            total = rounded(mean, self.rules.scale)
        return Row(person, entries, frozenset(values), total, is_listed)

    def _beaten(self, values: Mapping[str, float]) -> Iterator[str]:
        for best in self.rules.best:
            ranked = sorted((name for name in best.of if name in values), key=lambda n: -values[n])
            yield from ranked[best.keep :]

    def _entry(self, person: Person, name: str, is_listed: bool) -> Entry:
        marks = self._marks.get((person, name), [])
        present = [mark for mark in marks if mark.team.upload or mark.total is not None]
        mark, scale = next(iter(present or marks), None), self.rules.scale
        if absence := self._absences.get((person, name)):
            if absence.mark is None:
                return Entry("excused", None, about(tr("Excused"), absence.reason), mark)
            if not present:  # or else their work has come in since
                return Entry("marked", absence.mark, about(tr("Absent"), absence.reason), mark)
        if len(present) > 1:
            both = tr("{people:and} are both taken for this student.", [m.person for m in present])
            return Entry("awaited", None, both)
        if mark and present:
            if mark.total is None:
                return Entry("awaited", None, mark.lack, mark)
            value = rounded(mark.total / self.registers[name].policy.scale * scale, scale)
            return Entry("marked", value, "", mark)
        if mark and mark.person.submitted and not mark.person.is_draft:
            said = tr("The platform has a submission, which is not in the gradebook.")
            return Entry("awaited", None, said, mark)
        if name in self._unclaimed and is_listed:
            return Entry("absent", None, tr("Nothing was found, and an upload is nobody's."), mark)
        if self.rules.absent_is_zero and is_listed:
            return Entry("marked", 0, tr("Nothing was handed in, which counts as 0."), mark)
        return Entry("absent", None, tr("Nothing was handed in."), mark)


def _enrol(people: ClassList, person: Person, *, is_new: bool = False) -> Person:
    if not is_new and len(found := people.find(person)) == 1:
        return found[0]
    known = member(person)
    if person.name and not person.number:  # the id of an upload is then likely a platform's
        known = Person(name=person.name, email=person.email)
    if people.find(known).count(known):  # a namesake
        known = Person(id=f"{person.id}+{len(people.people)}", name=known.name)
    people.add(known)
    return known


def _has_addresses(register: Register) -> bool:
    return any(mark.person.email for mark in register.marks)
