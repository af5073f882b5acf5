"""Words, numbers and dates, in French or in English. What is ambiguous raises ValueError."""

import math
import re
import unicodedata
from datetime import datetime

from dateutil import parser

NUMBER = re.compile(r"[+-]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)([eE][+-]?[0-9]+)?")
THOUSANDS_SPACE = re.compile(r"(?<=[0-9])\s(?=[0-9]{3}\b)")
MONTHS = ["janvier janv", "fevrier fevr fev", "mars", "avril avr", "mai", "juin", "juillet juil"]
MONTHS += ["aout", "septembre", "octobre", "novembre", "decembre"]
DAYS = ["lundi", "mardi", "mercredi", "jeudi", "vendredi", "samedi", "dimanche"]


class Bilingual(parser.parserinfo):
    def month(self, name: str) -> int | None:
        french = (n for n, spellings in enumerate(MONTHS, 1) if name.lower() in spellings.split())
        return next(french, None) or super().month(name)

    def jump(self, name: str) -> bool:
        return name.lower() in (*DAYS, "le", "er") or super().jump(name)


def fold(text: str) -> str:
    """Words alone, without case, accents or punctuation."""
    return " ".join(re.findall(r"[^\W_]+", _unaccented(text).casefold()))


def number(text: str) -> float:
    """With a decimal point or a decimal comma, and perhaps spaces between the thousands."""
    typed = THOUSANDS_SPACE.sub("", text.strip().replace("−", "-"))
    if not NUMBER.fullmatch(typed) or not math.isfinite(value := float(typed.replace(",", "."))):
        raise ValueError(f"{text[:40]!r} is not a finite number")
    return value


def moment(text: str) -> datetime:
    """As the clock shows it: a zone is ignored. A date alone means the end of that day."""
    typed, is_iso = _unaccented(text.replace(" à ", " ")), re.match(r"\s*\d{4}\D", text)
    try:
        readings = {
            parser.parse(typed, Bilingual(day_first and not is_iso), default=default, ignoretz=True)
            for day_first in (False, True)
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 3))  # a gap shows as two dates
        }
    except (ValueError, OverflowError) as error:
        raise ValueError(f"{text[:60]!r} is not a date such as 2026-11-30 23:59") from error
    if len(readings) > 1:
        raise ValueError(f"the date {text!r} is ambiguous: write it as 2026-11-30 23:59")
    has_a_time = re.search(r"\d\s*(:|h|[ap]m)", typed, re.IGNORECASE)
    return readings.pop() if has_a_time else readings.pop().replace(hour=23, minute=59)


def _unaccented(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
