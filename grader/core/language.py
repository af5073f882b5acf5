"""The language of messages. Each thread has its own, from gettext catalogues."""

import gettext
import io
import locale
import os
import string
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal, get_args

Language = Literal["en", "fr"]
LANGUAGES: tuple[Language, ...] = get_args(Language)
ENGINE_CATALOGUES = Path(__file__).parents[1] / "locale"
KIT_LANGUAGE = "language"  # a file that says in which one a kit was built

_spoken = ContextVar[gettext.NullTranslations | None]("spoken", default=None)


class _Formatter(string.Formatter):
    def format_field(self, value: Any, spec: str) -> str:
        """`{names:list}` and `{names:and}` join. `{mark:g,}` has a decimal comma."""
        if spec in ("list", "and"):
            return (tr(" and ") if spec == "and" else ", ").join(map(str, value))
        if spec.endswith(("g,", "f,", "%,")):
            return format(value, spec[:-1]).replace(".", ",")
        return format(value, spec)


def tr(message: str, /, *in_order: object, **named: object) -> str:
    """The message in the current language, with its `{fields}` filled in order, or by name."""
    text = spoken.gettext(message) if message and (spoken := _spoken.get()) else message
    if in_order:  # that of the English: a translation may have another
        fields = (name.partition(".")[0] for _, name, _, _ in _Formatter().parse(message) if name)
        named = dict(zip(dict.fromkeys(fields), in_order, strict=True))
    return _Formatter().vformat(text, (), named) if named else text


def later(message: str) -> str:
    """For the catalogue: `tr` is given this one once the language is known."""
    return message


def about(subject: object, text: object) -> str:
    """French has a space before its colon."""
    return tr("{subject}: {text}", subject, text)


class Messages(list[str]):
    def tell(self, message: str, *values: object) -> None:
        self.append(tr(message, *values))


@contextmanager
def speaking(language: Language, *folders: Path) -> Iterator[None]:
    """With the engine's catalogue, and those of these folders."""
    spoken = gettext.NullTranslations()
    for folder in (*folders, ENGINE_CATALOGUES):
        if (compiled := folder / f"{language}.mo").is_file():  # in a kit, which has no Babel
            spoken.add_fallback(gettext.GNUTranslations(io.BytesIO(compiled.read_bytes())))
        elif (source := folder / f"{language}.po").is_file():
            spoken.add_fallback(gettext.GNUTranslations(io.BytesIO(compile_catalogue(source))))
    before = _spoken.set(spoken)
    try:
        yield
    finally:
        _spoken.reset(before)


def default_language(folder: Path = ENGINE_CATALOGUES) -> Language:
    """That of the kit or, outside one, of the locale."""
    names = [os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")]
    if (folder / KIT_LANGUAGE).is_file():
        names.insert(0, (folder / KIT_LANGUAGE).read_text())
    name = next(filter(None, names), None) or locale.setlocale(locale.LC_CTYPE)  # as on Windows
    return "fr" if name.lower().startswith("fr") else "en"


def compile_catalogue(source: Path, only: set[str] | None = None) -> bytes:
    return _compiled(source.read_text("utf-8-sig"), None if only is None else frozenset(only))


@lru_cache(32)
def _compiled(text: str, only: frozenset[str] | None) -> bytes:
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    catalogue, compiled = read_po(io.StringIO(text)), io.BytesIO()
    for message in [m.id for m in catalogue if only is not None and m.id and m.id not in only]:
        catalogue.delete(message)
    write_mo(compiled, catalogue)
    return compiled.getvalue()
