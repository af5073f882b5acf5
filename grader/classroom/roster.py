"""Lists of students: Moodle's worksheet, Canvas's gradebook, or the instructor's own."""

import re
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

from grader.classroom.people import Person, id_key
from grader.errors import UsageError
from grader.gradebook.store import Gradebook
from grader.tables.reading import Row, Table, read_table
from grader.tables.values import fold, moment

IDENTIFIER = ("Identifier", "Identifiant")
SUBMITTED = ("Last modified (submission)", "Dernière modification (travail remis)")
EMAIL = ("Email address", "Adresse de courriel", "email", "e-mail", "mail", "courriel")
TEAM = ("team", "group", "groupe", "binôme", "équipe", "pair")
STUDENT = ("student", "étudiant", "élève", "id", "student id", "numéro", "login", *IDENTIFIER)
NAME = ("Full name", "Nom complet", "name", "nom", "last name", "surname", "LastName")
FIRST_NAME = ("first name", "prénom", "FirstName")
MEMBER = re.compile(r"(student|etudiant|eleve|member|membre|name|nom|binome) ?\d+")
NO_GROUP = ("default group", "groupe par defaut")
EXTENSION = re.compile(r"(?:Extension granted until|Prolongation accordée jusqu.au)\s*:\s*(.+)")
PARTICIPANT = re.compile(r"\D+?\s*(\d+)")


def read_roster(path: Path) -> list[Person]:
    known = set(map(fold, (*STUDENT, *NAME, *EMAIL)))
    table = read_table(
        path,
        lambda titles: known.intersection(titles) or any(map(MEMBER.fullmatch, titles)),
        "a column student, name or email",
    )
    people = people_of(table)
    if not people:
        raise UsageError(f"{path} lists no student.")
    return people


def people_of(table: Table) -> list[Person]:
    read = _moodle if is_moodle(table.titles) else _canvas if is_canvas(table.titles) else _own
    seen: dict[tuple[str, ...], tuple[Row, Person]] = {}
    for row in table.rows:
        for person in read(table, row):
            key = id_key(person.id), fold(person.name), person.email.casefold()
            first_row, first = seen.setdefault(key, (row, person))
            if first != person:
                lines = f"lines {first_row.number} and {row.number}"
                raise UsageError(f"{row.file}, {lines} say different things of {person}.")
    return [person for _, person in seen.values()]


def store(book: Gradebook, people: list[Person]) -> None:
    """A platform's list replaces the last such one, and so does the instructor's own."""
    book.set_fact("platform list" if people[0].platform else "own list", people)


def stored(book: Gradebook) -> tuple[list[Person], list[Person]]:
    return book.fact("platform list", list[Person]) or [], book.fact("own list", list[Person]) or []


def is_moodle(titles: list[str]) -> bool:
    wanted = IDENTIFIER, ("Grade", "Note")
    return all(any(fold(title) in titles for title in either) for either in wanted)


def is_canvas(titles: list[str]) -> bool:
    return {"id", "section"} <= set(titles) and bool({"student", "lastname"} & set(titles))


def participant(table: Table, row: Row) -> str:
    column = table.column(*IDENTIFIER) or 0
    if not (match := PARTICIPANT.fullmatch(row[column])):
        raise UsageError(f"{row.place(column)}: {row[column]!r} is not like Participant 123.")
    return match[1]


def _moodle(table: Table, row: Row) -> Iterator[Person]:
    team, status = row[table.column(*TEAM)], table.column("Status", "Statut")
    deadlines = [_time(row, table.column("Due date", "Date limite"))]
    if status is not None and (granted := EXTENSION.search(row[status])):
        deadlines.append(row.parsed(status, lambda _: moment(granted[1].split(" - ")[0])))
    yield Person(
        id=participant(table, row),
        name=row[table.column(*NAME)],
        email=row[table.column(*EMAIL)],
        team="" if fold(team) in NO_GROUP else team,
        submitted=_time(row, table.column(*SUBMITTED)),
        due=max(filter(None, deadlines), default=None),
        is_draft=fold(row[status]).startswith(("draft", "brouillon")),
        platform="moodle",
    )


def _canvas(table: Table, row: Row) -> Iterator[Person]:
    if id := row[table.column("ID")]:  # the row of points has none
        name = row[table.column("Student")] or _name(table, row)
        yield Person(id=id, name=name, platform="canvas")


def _own(table: Table, row: Row) -> Iterator[Person]:
    """A row for each student or, under `student 1`, `student 2`..., for each team."""
    team = row[table.column(*TEAM)]
    submitted = _time(row, table.column("submitted", "date", "remis", "rendu", *SUBMITTED))
    if columns := [c for c, title in enumerate(table.titles) if MEMBER.fullmatch(title)]:
        members = [row[column] for column in columns if row[column]]
        team = team or " & ".join(members)
        yield from (_named(member, "", "", team, submitted) for member in members)
        return
    labels = row[table.column(*STUDENT)], _name(table, row), row[table.column(*EMAIL)]
    if not any(labels):
        raise UsageError(f"{row.file}, line {row.number} names no student.")
    yield _named(*labels, team, submitted)


def _named(label: str, name: str, email: str, team: str, submitted: datetime | None) -> Person:
    if "@" in label:
        label, email = "", email or label
    elif not name and " " in label and not re.search(r"\d", label):
        label, name = "", label
    return Person(id=label, name=name, email=email, team=team, submitted=submitted)


def _name(table: Table, row: Row) -> str:
    return f"{row[table.column(*FIRST_NAME)]} {row[table.column(*NAME)]}".strip()


def _time(row: Row, column: int | None) -> datetime | None:
    return row.parsed(column, moment) if column is not None and fold(row[column]) else None
