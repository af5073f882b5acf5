"""Who handed in what. A student who works alone is a team of one."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from grader.core.intake.names import student_id
from grader.core.language import Messages, tr
from grader.marks.classroom.group_names import GroupNames, namesakes
from grader.marks.classroom.people import Directory, Person, id_key
from grader.marks.gradebook.store import Record
from grader.marks.tables.values import fold

# Before 4.1, Moodle gives each member a copy, named "Groupe A-Jean Sample".
GROUP_PREFIX = re.compile(r"((?:group|team|[ée]quipe|bin[oô]me|[^-]*\d)[^-]*)-", re.IGNORECASE)


@dataclass(eq=False)
class Team:
    name: str
    members: list[Person] = field(default_factory=list)
    uploads: list[Record] = field(default_factory=list)  # the first one counts
    flags: Messages = field(default_factory=Messages)
    uploaders: dict[str, Person] = field(default_factory=dict)  # a Moodle group's upload has none

    @property
    def upload(self) -> Record | None:
        return self.uploads[0] if self.uploads else None

    @property
    def version(self) -> str:
        """The digest of the upload that counts."""
        return self.uploads[0].provenance.upload

    @property
    def versions(self) -> set[str]:
        """The digests of its uploads as they now stand."""
        return {record.provenance.upload for record in self.uploads}

    @property
    def label(self) -> str:
        return self.name or self.members[0].name or self.members[0].id


class Class:
    def __init__(
        self, records: Iterable[Record], platform: Sequence[Person], own: Sequence[Person]
    ) -> None:
        self._teams: dict[object, Team] = {}
        self._groups = GroupNames(platform, own)
        people, records = self._merged(platform, own), list(records)
        for person in people:
            self._team_of(person).members.append(person)
        roster, groups = Directory(people), _copied_groups(records)
        for record in records:
            self._place(record, roster, groups.get(record.id, ""), has_roster=bool(people))
        self.teams = [team for team in self._teams.values() if team.members]
        self._give_ids()
        for team in self.teams:
            _rank_uploads(team)
            _flag_spellings(team)
        self._directory = Directory(p for team in self.teams for p in team.members)
        self._team = {person: team for team in self.teams for person in team.members}
        self._by_upload = {u.result.student: team for team in self.teams for u in team.uploads}

    def people(self, label: str) -> list[Person]:
        """A student by id, name or address, or else a team by its name or its upload's id."""
        if found := self._directory.find(label):
            if len(found) > 1:
                names = tr(" or ").join(sorted(map(str, found)))
                raise LookupError(tr("{label!r} may be {names}", label, names))
            return list(found)
        if team := self._teams.get(self._groups.key(label)) or self._uploaded(label):
            return team.members
        raise LookupError(tr("there is no student or team {label!r}", label))

    def team(self, label: str) -> Team:
        """Here an upload's id comes first: a Moodle group may have the number of a student."""
        return self._uploaded(label) or self._team[self.people(label)[0]]

    def _uploaded(self, label: str) -> Team | None:
        if team := self._by_upload.get(label):
            return team
        near = {team for id, team in self._by_upload.items() if id_key(id) == id_key(label)}
        return near.pop() if len(near) == 1 else None

    def _team_of(self, person: Person) -> Team:
        return self._teams.setdefault(self._groups.key(person.team) or person, Team(person.team))

    def _merged(self, platform: Sequence[Person], own: Sequence[Person]) -> list[Person]:
        people, directory = {person: person for person in platform}, Directory(platform)
        for row in own:
            if len(found := directory.find(row.id, row.name, row.email)) == 1:
                (known,) = found
                team, submitted = row.team or known.team, row.submitted or known.submitted
                people[known] = replace(
                    known, team=team, submitted=submitted, number=known.number or row.number
                )
            else:
                people[row] = row
                if platform:
                    self._team_of(row).flags.tell(
                        "{who} matches {count} students of the platform.",
                        str(row) or row.email,
                        len(found),
                    )
        return list(people.values())

    def _place(self, record: Record, roster: Directory, group: str, *, has_roster: bool) -> None:
        id, name = record.result.student, record.result.name or ""
        groups = self._groups.behind(name or id) or [name or id]
        found, team = roster.find(id, name), self._teams.get(self._groups.key(groups[0]))
        if team and len(groups) == 1 and team.members and (name or not found):
            team.uploads.append(record)
            return
        if len(found) == len(groups) == 1:
            (person,) = found
            team = self._team_of(person)
        else:
            person = Person(id=id, name=name[len(group) + bool(group) :], team=group)
            team = self._teams.setdefault(fold(group) or record.id, Team(group))
            team.members.append(person)
            if len(groups) > 1:
                team.flags.append(namesakes(groups))
            elif has_roster:
                team.flags.tell(
                    "The upload {person} matches {count} students of the roster.",
                    person,
                    len(found),
                )
        team.uploads.append(record)
        team.uploaders[id] = person

    def _give_ids(self) -> None:
        """Each names a folder. Those of the platform come first, and are kept."""
        taken: set[str] = set()
        seats = [(team, seat) for team in self.teams for seat in range(len(team.members))]
        for team, seat in sorted(seats, key=lambda s: not s[0].members[s[1]].platform):
            person = team.members[seat]
            own = [id for id, uploader in team.uploaders.items() if uploader == person]
            ids = [person.id] if person.platform else [*own, person.id, person.name, person.email]
            id = student_id(next(filter(None, ids)))
            while id.casefold() in taken:
                id += "+"
            taken.add(id.casefold())
            team.members[seat] = replace(person, id=id)
            team.uploaders |= dict.fromkeys(own, team.members[seat])


def _copied_groups(records: Sequence[Record]) -> dict[int, str]:
    copies = defaultdict(list)
    for record in records:
        if prefix := GROUP_PREFIX.match(record.result.name or ""):
            copies[prefix[1], record.provenance.upload].append(record.id)
    return {id: group for (group, _), ids in copies.items() if len(ids) > 1 for id in ids}


def _flag_spellings(team: Team) -> None:
    """A+ and A- are matched as one name, and may be two."""
    names = {member.team for member in team.members if member.team}
    if len({re.sub(r"[\w\s-]", "", name) for name in names}) > 1:
        team.flags.tell("{names:and} are taken for one team.", map(repr, sorted(names)))


def _rank_uploads(team: Team) -> None:
    team.uploads.sort(key=lambda u: (u.result.score is None, -(u.result.score or 0)))
    different = {
        u.provenance.upload for u in team.uploads if u.result.files or not u.provenance.upload
    }
    if len(different) > 1:
        best, *others = (upload.result.student for upload in team.uploads)
        team.flags.tell(
            "There are different uploads: {best} has the best score and counts, and "
            "{others:list} did not.",
            best,
            others,
        )
