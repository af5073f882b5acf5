"""Students choose some of the text in a report. It stays text."""

import re

CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
STARTS_A_FORMULA = re.compile(r"\s*[=+\-@]")


def plain(text: str) -> str:
    """With no escape sequence for a terminal to obey."""
    return CONTROL.sub("\ufffd", text)


def cell(text: str) -> str:
    """For a spreadsheet."""
    return f"'{plain(text)}" if STARTS_A_FORMULA.match(text) else plain(text)


def points(value: float) -> str:
    return f"{value:.3f}".rstrip("0").rstrip(".")
