"""The lines such as `### CHECK variance points=2: A title`, and what they say."""

import difflib
import re
import shlex
from dataclasses import dataclass
from typing import Annotated, Any, get_origin

import msgspec
from msgspec import Meta, Struct

from grader.core.errors import UsageError
from grader.core.language import about, tr

LINE = re.compile(r"### ([A-Z]+)\b(.*)")
Points = Annotated[float, Meta(ge=0, le=10_000)]


class Check(Struct, forbid_unknown_fields=True):
    id: str = ""
    text: str = ""
    points: Points = 1
    hidden: bool = False
    public: bool = False
    seconds: Annotated[float, Meta(gt=0, le=100_000)] = 30
    barred: tuple[str, ...] = ()
    prerequisites: tuple[str, ...] = ()
    choices: tuple[str, ...] = ()
    tolerance: Annotated[float, Meta(ge=0)] | None = None


class Rubric(Struct, forbid_unknown_fields=True):
    id: str
    points: Points
    text: str = ""
    bonus: bool = False


class Mistake(Struct, forbid_unknown_fields=True):
    id: str
    text: str


class Settings(Struct, forbid_unknown_fields=True):
    text: str = ""
    data: tuple[str, ...] = ()
    private: tuple[str, ...] = ()
    libraries: tuple[str, ...] = ()
    seed: Annotated[int, Meta(ge=0, lt=2**32)] | None = None
    seed_variable: Annotated[str, Meta(pattern=r"^([^\W\d]\w*)?$")] = ""


Directive = Check | Rubric | Mistake | Settings
WORDS: dict[str, Any] = {
    "CHECK": Check,
    "RUBRIC": Rubric,
    "MISTAKE": Mistake,
    "ASSIGNMENT": Settings,
}


@dataclass(frozen=True)
class Line:
    """Where something stands in the author's file."""

    cell: str
    number: int

    def slip(self, message: str, *values: object) -> UsageError:
        place = tr("{origin}, line {line}", self.cell, self.number)
        return UsageError(about(place, tr(message, *values)))


def directive_in(text: str, line: Line) -> Directive | None:
    if not (found := LINE.match(text)):
        return None
    if (word := found[1]) not in WORDS:  # a misspelt check would be handed out
        for meant in difflib.get_close_matches(word, WORDS, n=1, cutoff=0.8):
            raise line.slip("`### {word}` means nothing here. Is it `### {meant}`?", word, meant)
        return None
    head, free_text = (*re.split(r":(?:\s+|$)", found[2], maxsplit=1), "")[:2]
    fields = {field.name: field.type for field in msgspec.structs.fields(WORDS[word])}
    try:
        options: dict[str, Any] = {"text": free_text.strip()} if free_text.strip() else {}
        for option in shlex.split(re.sub(r",\s+", ",", re.sub(r"\s*=\s*", "=", head))):
            name, value = _option(option, fields)
            if name in options:
                raise ValueError(tr("`{option}` is not one of its options", option))
            options[name] = value
        return msgspec.convert(options, WORDS[word], strict=False)  # type: ignore[no-any-return]
    except ValueError as error:
        known = [name for name in fields if name not in ("id", "text")]
        form = (
            f"### {word} {'ID ' * ('id' in fields)}{' '.join(f'[{name}]' for name in known)}: TEXT"
        )
        raise line.slip("{error}. The form is `{form}`.", error, form.replace(" :", ":")) from error


def _option(option: str, fields: dict[str, Any]) -> tuple[str, Any]:
    name, has_value, value = option.partition("=")
    if not has_value:
        return (name, True) if fields.get(name) is bool else ("id", name)
    if get_origin(fields.get(name)) is tuple:
        return name, [item for item in value.split(",") if item]
    return name, value.replace(",", ".")  # a decimal comma
