"""Lists of students: Moodle's worksheet, Canvas's gradebook, or the instructor's own."""

import re
from collections.abc import Iterator
from datetime import datetime
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from grader.core.errors import UsageError
from grader.core.language import tr
from grader.marks.classroom import listings
from grader.marks.classroom.people import Person, id_key, is_placeholder
from grader.marks.gradebook.store import Store
from grader.marks.tables.reading import Row, Table, read_tabs
from grader.marks.tables.values import fold, is_summary, moment

IDENTIFIER = ("Identifier", "Identifiant")
SUBMITTED = ("Last modified (submission)", "Dernière modification (travail remis)")
EMAIL = ("Email address", "Adresse de courriel", "email", "e-mail", "mail", "courriel")
GROUP = ("group", "groupe")  # a team, unless another column gives those
TEAM = ("team", "binôme", "trinôme", "équipe", "pair", *GROUP)
TIME = ("submitted", "date", "remis", "rendu", *SUBMITTED)
STUDENT = ("student", "étudiant", "élève", "id", "student id", "numéro", "login", *IDENTIFIER)
NUMBER: tuple[str, ...] = (
    "ID number",
    "Numéro d'identification",
    "student number",
    "SIS User ID",
    "matricule",
)
NUMBER += ("numéro étudiant", "numéro d'étudiant", "n° étudiant", "no étudiant", "code étudiant")
NAME: tuple[str, ...] = (
    "Full name",
    "Nom complet",
    "name",
    "nom",
    "last name",
    "surname",
    "LastName",
)
NAME += ("nom de famille",)
FIRST_NAME = ("first name", "prénom", "FirstName")
MEMBER = re.compile(r"(student|etudiant|eleve|member|membre|name|nom|binome) ?\d+")
NO_GROUP = ("default group", "groupe par defaut")
EXTENSION = re.compile(r"(?:Extension granted until|Prolongation accordée jusqu.au)[^:]*:\s*(.+)")
DUE = ("Due date", "Date de remise", "Date limite")  # beside the second, the third is the cut-off
PARTICIPANT = re.compile(r"\D+?\s*(\d+)")


def read_roster(path: Path) -> list[Person]:
    known = set(map(fold, (*STUDENT, *NAME, *EMAIL, *NUMBER)))
    tables = read_tabs(
        path,
        lambda titles: known.intersection(titles) or any(map(MEMBER.fullmatch, titles)),
        tr("a column student, name or email"),
    ).tables
    table = listings.joined(tables)
    table.refuse_swallowed_rows(partial(_is_a_row, table))
    people = people_of(listings.with_plain_dates(table, table.column(*TIME)))
    if not (is_moodle(table.titles) or is_canvas(table.titles)):
        listings.refuse_shared_team_names(table, table.column(*TEAM), table.column(*GROUP))
    if not people:
        raise UsageError("{path} lists no student.", path)
    return people


def people_of(table: Table) -> list[Person]:
    read = _moodle if is_moodle(table.titles) else _canvas if is_canvas(table.titles) else _own
    seen: dict[tuple[str, ...], tuple[Row, Person]] = {}
    for row in table.rows:
        for person in read(table, row):
            if number := row[table.column(*NUMBER)]:
                person = replace(person, number=number)
            key = id_key(person.id), fold(person.name), person.email.casefold(), person.number
            first_row, first = seen.setdefault(key, (row, person))
            if first != person:
                other = "" if row.file == first_row.file else tr(" of {file}", first_row.file)
                lines = f"{first_row.number}{other}{tr(' and ')}{row.number}"
                raise UsageError(
                    "{file}, lines {lines} say different things of {person}.",
                    row.file,
                    lines,
                    person,
                )
    return [person for _, person in seen.values()]


def store(book: Store, people: list[Person]) -> None:
    """A platform's list replaces the last such one, and so does the instructor's own."""
    book.set_fact("platform list" if people[0].platform else "own list", people)


def stored(book: Store) -> tuple[list[Person], list[Person]]:
    own = book.fact("own list", list[Person]) or []
    return book.fact("platform list", list[Person]) or [], [
        replace(person, team="") if is_placeholder(person.team) else person for person in own
    ]


def is_moodle(titles: list[str]) -> bool:
    wanted = IDENTIFIER, ("Grade", "Note")
    return all(any(fold(title) in titles for title in either) for either in wanted)


def is_canvas(titles: list[str]) -> bool:
    return {"id", "section"} <= set(titles) and bool({"student", "lastname"} & set(titles))


def participant(table: Table, row: Row) -> str:
    column = table.column(*IDENTIFIER) or 0
    if not (match := PARTICIPANT.fullmatch(row[column])):
        raise UsageError(
            "{place}: {text!r} is not like Participant 123.", row.place(column), row[column]
        )
    return match[1]


def _moodle(table: Table, row: Row) -> Iterator[Person]:
    team, status = row[table.column(*TEAM)], table.column("Status", "Statut")
    deadlines = [_time(row, table.column(*DUE))]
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
    if _is_a_summary(table, row):
        return
    submitted = _time(row, table.column(*TIME))
    if columns := [c for c, title in enumerate(table.titles) if MEMBER.fullmatch(title)]:
        members = [row[column] for column in columns if not is_placeholder(row[column])]
        team = " & ".join(members) if is_placeholder(team) else team
        yield from (_named(member, "", "", team, submitted) for member in members)
        return
    labels = row[table.column(*STUDENT)], _name(table, row), row[table.column(*EMAIL)]
    if not any(labels) and (number := row[table.column(*NUMBER)]):
        labels = number, "", ""
    if not any(labels):
        raise UsageError("{row.file}, line {row.number} names no student.", row)
    yield _named(*labels, team, submitted)


def _is_a_summary(table: Table, row: Row) -> bool:
    """A count under the list. Max, here, is a student."""
    first = next(filter(fold, row.cells))
    return row.number == table.rows[-1].number and is_summary(first) and "total" in fold(first)


def _is_a_row(table: Table, cells: list[str], column: int) -> bool:
    """A row that was taken into a cell reaches that cell's column. Students type in Moodle's."""
    is_participant = re.fullmatch(r"participant ?\d+", fold(cells[0]))
    return len(cells) > column and bool(is_participant or not is_moodle(table.titles))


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
