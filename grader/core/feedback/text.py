"""Students choose some of the text in a report. It stays text."""

import codecs
import io
import re
import sys
import unicodedata
from collections.abc import Iterable

from grader.core.language import tr

CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
STARTS_A_FORMULA = re.compile(r"(?!-$)\s*[=+\-@]")  # Moodle writes a lone dash for no date
SPELLINGS = {"✓": "+", "✗": "x", "−": "-", "‖": "||", "≤": "<=", "≥": ">=", "≠": "!=", "∞": "inf"}
SPELLINGS |= {"ᵀ": "^T", "⁻": "^-", "\u0303": "~", "\u0302": "^", "∇": "grad ", "√": "sqrt "}
SPELLINGS |= {"λ": "lambda", "Σ": "sum", "→": "->", "∈": "in", "≈": "~"}


def spell_out_what_the_console_lacks() -> None:
    """A Windows console in cp1252 has no λ."""
    codecs.register_error("spell-out", _spell_out)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="spell-out")


def _spell_out(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    character = error.object[error.start]
    _, greek, letter = unicodedata.name(character, "").lower().partition("greek small letter ")
    plainer = unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
    return SPELLINGS.get(character) or (letter if greek else plainer) or "?", error.start + 1


def plain(text: str) -> str:
    """With no escape sequence for a terminal to obey."""
    return CONTROL.sub("\ufffd", text)


def cell(text: str) -> str:
    """For a spreadsheet."""
    return f"'{plain(text)}" if STARTS_A_FORMULA.match(text) else plain(text)


def listed(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def points(value: float) -> str:
    return f"{value:.3f}".rstrip("0").rstrip(".")


def shown_points(value: float) -> str:
    units, _, decimals = points(value).partition(".")
    return tr("{units}.{decimals}", units, decimals) if decimals else units


def out_of(score: float, most: float) -> str:
    return f"{shown_points(score)} / {shown_points(most)}"
