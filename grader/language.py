"""The language of what students read. It is chosen once for a process, with gettext catalogues."""

import gettext
import io
import locale
import os
from pathlib import Path
from typing import Literal, get_args

Language = Literal["en", "fr"]
LANGUAGES: tuple[Language, ...] = get_args(Language)
ENGINE_CATALOGUES = Path(__file__).with_name("locale")
KIT_LANGUAGE = "language"  # a file that says in which one a kit was built

_spoken = gettext.NullTranslations()


def tr(message: str, /, **values: object) -> str:
    """The message in the student's language, with its `{fields}` filled."""
    text = _spoken.gettext(message) if message else ""
    return text.format(**values) if values else text


def speak(language: Language, *folders: Path) -> None:
    """From now on use the engine's catalogue, and those of these folders."""
    global _spoken
    _spoken = gettext.NullTranslations()
    for folder in (*folders, ENGINE_CATALOGUES):
        if (compiled := folder / f"{language}.mo").is_file():  # in a kit, which has no Babel
            _spoken.add_fallback(gettext.GNUTranslations(io.BytesIO(compiled.read_bytes())))
        elif (source := folder / f"{language}.po").is_file():
            _spoken.add_fallback(gettext.GNUTranslations(io.BytesIO(compile_catalogue(source))))


def default_language(folder: Path = ENGINE_CATALOGUES) -> Language:
    """That of the kit or, outside one, of the locale."""
    names = [os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")]
    if (folder / KIT_LANGUAGE).is_file():
        names.insert(0, (folder / KIT_LANGUAGE).read_text())
    name = next(filter(None, names), None) or locale.setlocale(locale.LC_CTYPE)  # as on Windows
    return "fr" if name.lower().startswith("fr") else "en"


def compile_catalogue(source: Path, only: set[str] | None = None) -> bytes:
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    catalogue, compiled = read_po(io.StringIO(source.read_text("utf-8-sig"))), io.BytesIO()
    for message in [m.id for m in catalogue if only is not None and m.id and m.id not in only]:
        catalogue.delete(message)
    write_mo(compiled, catalogue)
    return compiled.getvalue()
