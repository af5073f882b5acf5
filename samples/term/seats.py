"""Which student hands in which form. Beyond the thirtieth, the seats are taken again."""

from enum import StrEnum, auto
from random import Random

from grader.core.language import Language
from samples.term.people import SEATS


class Form(StrEnum):
    IN_PLACE = auto()
    UNDER = auto()  # the placeholder is left above the answer
    NEW_CELLS = auto()
    IN_STATEMENT = auto()
    MIXED = auto()  # the four above, in turn
    MERGED = auto()
    MOVED = auto()
    COLAB = auto()
    STRIPPED = auto()  # no ids, no metadata
    ATTACHMENT = auto()
    NO_STATEMENT = auto()
    UNTOUCHED = auto()
    REPORT_CITED = auto()
    REPORT_ALONE = auto()  # the rooms do not mention it
    PHOTOS = auto()
    SCRIPT = auto()
    MATLAB = auto()
    HTML = auto()


SEATED = {
    Form.IN_PLACE: (1, 18, 19, 20, 26, 27, 30),
    Form.UNDER: (2, 21),
    Form.NEW_CELLS: (3, 22),
    Form.IN_STATEMENT: (4, 29),
    Form.MERGED: (5,),
    Form.MOVED: (6,),
    Form.COLAB: (7, 23, 24),
    Form.ATTACHMENT: (8,),
    Form.NO_STATEMENT: (9,),
    Form.UNTOUCHED: (10,),
    Form.REPORT_CITED: (11,),
    Form.REPORT_ALONE: (12,),
    Form.PHOTOS: (13,),
    Form.SCRIPT: (14,),
    Form.MATLAB: (15,),
    Form.HTML: (16,),
    Form.STRIPPED: (17,),
    Form.MIXED: (25, 28),
}
FORMS = {seat: form for form, seats in SEATED.items() for seat in seats}


def seat_of(number: int) -> int:
    if number < 1:
        raise ValueError(f"Students are numbered from 1, not {number}.")
    return (number - 1) % SEATS + 1


def form_of(number: int) -> Form:
    return FORMS[seat_of(number)]


def language_of(number: int) -> Language:
    return "fr" if seat_of(number) % 3 == 0 else "en"


def dice(*key: object) -> Random:
    """One generator for each choice, so that a new choice leaves the others as they were."""
    return Random(" ".join(map(str, key)))
