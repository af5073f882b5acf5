"""Students, and the many ways in which they are named."""

import re
from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime

from msgspec import Struct

from grader.marks.tables.values import fold

PLACEHOLDER = re.compile(  # folded
    r"|0+( 0+)?|n ?[adc]|none|nan|nul|null|nil|no|non|false|faux|x+|tb[acd]|unknown|inconnue?"
    r"|(tout )?seule?( e)?|solo|alone|single|individu[ae]l(le)?|monome|neant|rien|vide|personne"
    r"|nobody|abs|absente?|unassigned|ungrouped|not (assigned|applicable|available|yet)"
    r"|non (affecte|attribue|defini|renseigne)e?|a (definir|determiner|venir)|aucune?( e)?|sans"
    r"|(no|without|sans|aucune?|pas de|pas d) (team|group|partner|pair|binome|groupe|equipe|objet)"
    r"|default group|groupe par defaut"
)


class Person(Struct, frozen=True, kw_only=True):
    id: str = ""
    name: str = ""
    email: str = ""
    number: str = ""  # the institution's, which a platform's id is not
    team: str = ""
    submitted: datetime | None = None
    due: datetime | None = None  # the platform's, with any extension granted there
    is_draft: bool = False
    platform: str = ""  # "moodle" or "canvas", if the id is that platform's

    def __str__(self) -> str:
        id = self.id or self.number
        return f"{self.name} ({id})" if self.name and id else self.name or id


class Directory:
    def __init__(self, people: Iterable[Person]) -> None:
        self._by_id: dict[str, set[Person]] = defaultdict(set)
        self._by_name: dict[str, set[Person]] = defaultdict(set)
        self._by_email: dict[str, set[Person]] = defaultdict(set)
        for person in people:
            self._by_id[id_key(person.id)].add(person)
            self._by_email[person.email.casefold()].add(person)
            for key in name_keys(person.name) | name_keys(person.email.partition("@")[0]):
                self._by_name[key].add(person)

    def find(self, id: str, name: str = "", email: str = "") -> set[Person]:
        """Several, if it is ambiguous. `id` may well be a name or an address."""
        if (email or id) and (with_email := self._by_email.get((email or id).casefold())):
            return with_email
        with_id = self._by_id.get(id_key(id), set()) if id else set()
        exact = {person for person in with_id if person.id == id} or with_id
        named = {p for key in name_keys(name or id) for p in self._by_name.get(key, ())}
        if name and named:
            return exact & named or named
        return {person for person in exact if _may_be(person, name)} or named


def id_key(id: str) -> str:
    """A spreadsheet drops leading zeros and may add decimals, and Moodle says Participant."""
    typed = id.strip().removeprefix("'").casefold()
    return re.sub(r"^(participant\s*(?=\d))?0*(?=\d)|(?<=\d)[.,]0+$", "", typed)


def is_placeholder(text: str) -> bool:
    """What people type where there is no team, or no partner."""
    return bool(PLACEHOLDER.fullmatch(fold(text)))


def name_keys(name: str) -> set[str]:
    """Jean Sample, SAMPLE Jean and samplejean share one."""
    words = fold(name).split()
    return {"".join(words[first:] + words[:first]) for first in range(len(words))}


def _may_be(person: Person, name: str) -> bool:
    """Two lists may number their students differently. Canvas names an upload after its group."""
    if not (name and person.name) or person.platform == "canvas":
        return True
    words = fold(name).replace(" ", "")
    return all(word in words for word in fold(person.name).split())
