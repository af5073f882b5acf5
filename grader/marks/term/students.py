"""The class list, and who is who from one assignment to the next."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

from grader.core.errors import UsageError
from grader.core.files import write
from grader.marks.classroom.people import Person, id_key, name_keys
from grader.marks.classroom.roster import read_roster
from grader.marks.tables.writing import as_csv

FILE = "students.csv"


class ClassList:
    def __init__(self, people: Iterable[Person] = ()) -> None:
        self.people: list[Person] = []
        self._by_key = defaultdict[tuple[str, str], list[Person]](list)
        for person in people:
            self.add(person)

    def add(self, person: Person) -> None:
        self.people.append(person)
        keys = [("email", person.email.casefold()), ("number", id_key(person.number))]
        names = name_keys(person.name) | name_keys(person.email.partition("@")[0])
        for key in [*keys, *(("name", name) for name in names)]:
            if key[1]:
                self._by_key[key].append(person)

    def find(self, person: Person) -> list[Person]:
        """Several, if it is ambiguous. A platform's id changes with the assignment, so it is no
        evidence, and an upload's may be one, unless it comes with no name."""
        label = "" if person.platform or person.name else person.id
        if sure := self._with("email", (person.email or label).casefold()) or self._with(
            "number", id_key(person.number or label)
        ):
            return sure
        named = {
            p: None for key in name_keys(person.name or label) for p in self._with("name", key)
        }
        possible = [
            other
            for other in named
            if not (person.email and other.email) and not (person.number and other.number)
        ]
        numbered = [p for p in possible if not person.platform and p.number == person.id]
        return numbered or possible

    def called(self, label: str) -> list[Person]:
        return self.find(Person(id=label.strip()))

    def _with(self, kind: str, key: str) -> list[Person]:
        return self._by_key.get((kind, key), [])


def member(person: Person) -> Person:
    """What stays true of someone for the whole term."""
    number = person.number or ("" if person.platform else person.id)
    return Person(name=person.name, email=person.email, number=number)


def read_class(folder: Path) -> list[Person]:
    return list(map(member, read_roster(folder / FILE))) if (folder / FILE).exists() else []


def store_class(folder: Path, people: Iterable[Person]) -> None:
    members = Counter(map(member, people))
    for person in (person for person, count in members.items() if count > 1):
        raise UsageError("Two students are called {name}: add their addresses or numbers.", person)
    rows = ([p.name, p.email, p.number] for p in members)
    write(folder / FILE, as_csv([["name", "email", "student number"], *rows]))
