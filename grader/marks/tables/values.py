"""Words, numbers and dates, in French or in English. What is ambiguous raises ValueError."""

import math
import re
import unicodedata
from collections.abc import Sequence
from datetime import datetime, timedelta, timezone

from dateutil import parser

from grader.core.errors import BadValue

NUMBER = re.compile(r"[+-]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)([eE][+-]?[0-9]+)?")
THOUSANDS_SPACE = re.compile(r"(?<=[0-9])\s(?=[0-9]{3}\b)")
SUMMARY = re.compile(  # folded
    r"(grand |sous |sub ?|class )?(totals?|totaux|sum|somme|average|avg|mean|moyennes?|mediane?)"
    r"( general| generale| de la classe| des notes| marks?| points| \d+( \w+)?)?"
    r"|max|maximum|min|minimum|ecart type|standard deviation"
)
MONTHS = ["janvier janv", "fevrier fevr fev", "mars", "avril avr", "mai", "juin", "juillet juil"]
MONTHS += ["aout", "septembre", "octobre", "novembre", "decembre"]
DAYS = ["lundi", "mardi", "mercredi", "jeudi", "vendredi", "samedi", "dimanche"]
ZONES = {"CET": 1, "CEST": 2, "EET": 2, "EEST": 3, "WET": 0, "WEST": 1, "BST": 1}  # in hours
ZONES |= {"EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7}
NAME_BEFORE_OFFSET = re.compile(r"(UTC|GMT)\s*(?=[+-]\d)")  # dateutil takes UTC+1 for -01:00
IN_FIGURES = re.compile(r"(?<![\d/.:-])(\d\d?)([/.-])(\d\d?)\2(\d{4}|\d\d)(?!\d)")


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
        raise BadValue("{text!r} is not a finite number", text[:40])
    return value


def is_summary(text: str) -> bool:
    """Whether it heads a row of totals or averages."""
    return bool(SUMMARY.fullmatch(fold(text)))


def moment(text: str) -> datetime:
    """With its offset, if it has one. A date alone means the end of that day."""
    typed = NAME_BEFORE_OFFSET.sub("", _unaccented(text.replace(" à ", " ")))
    is_iso = re.match(r"\s*\d{4}\D", text)
    try:
        readings = {
            parser.parse(typed, Bilingual(day_first and not is_iso), default=default, tzinfos=_zone)
            for day_first in (False, True)
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 3))  # a gap shows as two dates
        }
    except (ValueError, LookupError, OverflowError) as error:
        raise BadValue("{text!r} is not a date such as 2026-11-30 23:59", text[:60]) from error
    if len(readings) > 1:
        raise BadValue("the date {text!r} is ambiguous: write it as 2026-11-30 23:59", text)
    has_a_time = re.search(r"\d\s*(:|h|[ap]m)", typed, re.IGNORECASE)
    return readings.pop() if has_a_time else readings.pop().replace(hour=23, minute=59)


def is_day_first(texts: Sequence[str]) -> bool | None:
    """30/11/2026 shows the order of the dates around it. None if none does, or they disagree."""
    pairs = [(int(m[1]), int(m[3])) for m in map(IN_FIGURES.search, texts) if m]
    orders = {first > 12 for first, second in pairs if max(first, second) > 12}
    return orders.pop() if len(orders) == 1 else None


def spelled_out(text: str, day_first: bool | None) -> str:
    """With the month in letters, where the order is known."""

    def spelled(date: re.Match[str]) -> str:
        day, month = map(int, date.group(1, 3) if day_first else date.group(3, 1))
        year = date[4] if len(date[4]) == 4 else f"20{date[4]}"
        return f"{day} {MONTHS[month - 1].split()[0]} {year}" if 1 <= month <= 12 else date[0]

    return text if day_first is None else IN_FIGURES.sub(spelled, text)


def _zone(name: str | None, offset: int | None) -> timezone | None:
    if offset is not None:
        return timezone(timedelta(seconds=offset))
    return timezone(timedelta(hours=ZONES[name])) if name else None


def _unaccented(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
