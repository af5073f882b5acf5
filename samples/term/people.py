"""Who is in the class, and what Moodle calls them."""

import csv
import io
from collections.abc import Iterable, Sequence

SEATS = 30
ENROLLED = range(1, SEATS + 2)  # the last one hands nothing in
FIRST_ID = {"td7": 4100, "td2": 5200}  # Moodle numbers its participants anew in each assignment


def name(number: int) -> str:
    return f"Sample Student {number:02}"


def email(number: int) -> str:
    return f"sample.student{number:02}@example.org"


def participant(lab: str, number: int) -> int:
    return FIRST_ID[lab] + number


def folder(lab: str, number: int) -> str:
    return f"{name(number)}_{participant(lab, number)}_assignsubmission_file_"


def class_list() -> bytes:
    rows = [(*name(n).split(" ", 1), email(n), str(99000000 + n)) for n in ENROLLED]
    return as_csv([("First name", "Last name", "Email address", "Student number"), *rows])


def as_csv(rows: Iterable[Sequence[str]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode("utf-8-sig")  # as Moodle does
