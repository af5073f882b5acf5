"""Labelled rows, from the instructor's file or from a generator."""

import re
from contextlib import suppress
from decimal import Decimal
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np
from numpy.random import Generator

from grader.core.errors import BadValue, UsageError
from grader.core.language import tr
from grader.marks.tables.reading import Table, read_table
from grader.marks.tables.values import fold, is_summary, number

Kind = Literal["classification", "regression"]
FEATURES = 20
IDENTIFYING = ("", "id", "index", "unnamed 0")  # an id, like an order, may give a label away
BLANKS = ("", "nan", "na", "n/a", "#n/a", "inf", "-inf")
THOUSANDS_COMMAS = re.compile(r"[-+−]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?")


class Data(NamedTuple):
    columns: list[str]
    inputs: list[list[float | str]]
    labels: list[float | str]
    label: str = "y"


def read_data(path: Path, label: str) -> Data:
    table = read_table(
        path, lambda titles: fold(label) in titles, tr("the column {label!r} of --label", label)
    )
    answer = _label_column(table, label)
    kept = [c for c, title in enumerate(table.titles) if c != answer and title not in IDENTIFYING]
    if not kept:
        raise UsageError("{path} has no column to predict from.", path)
    _refuse_a_summary(table)
    known = {row[answer] for row in table.rows}
    table.refuse_swallowed_rows(
        lambda cells, _: (
            len(cells) == len(table.header.cells)
            and (cells[answer] in known or isinstance(value(cells[answer]), float))
        )
    )
    for column in (*kept, answer):
        _refuse_thousands_commas(table, column)
    labels = [value(row[answer]) for row in table.rows]
    is_numeric = 2 * sum(isinstance(one, float) for one in labels) > len(labels)
    for row in table.rows:
        row.parsed(answer, _number if is_numeric else category)
    return Data(
        [table.header[column] for column in kept],
        [[value(row[column]) for column in kept] for row in table.rows],
        labels if is_numeric else [row[answer] for row in table.rows],
        table.header[answer],
    )


def generate(kind: Kind, rows: int, rng: Generator) -> Data:
    """A random network of a few of the features, plus noise: a linear model gets part of it."""
    X = rng.normal(size=(rows, FEATURES)).round(3)
    useful = X[:, rng.permutation(FEATURES)[:6]]
    linear = useful @ rng.normal(size=6)
    curved = np.cos(useful @ rng.normal(0, 0.5, (6, 4))) @ rng.normal(size=4)
    signal = sum((part - part.mean()) / part.std() for part in (linear, curved))
    y = signal + rng.normal(0, 0.5, rows)
    labels = np.where(y > 0, 1.0, -1.0) if kind == "classification" else y.round(3)
    return Data([f"x{j + 1}" for j in range(FEATURES)], X.tolist(), labels.tolist())


def value(text: str) -> float | str:
    with suppress(ValueError):
        return _number(text)
    return text


def category(text: str) -> str:
    if text.lower() in BLANKS:
        raise BadValue("{text!r} is not a label", text)
    return text


def _number(text: str) -> float:
    if text.endswith("%"):
        return float(Decimal(repr(number(text.removesuffix("%")))) / 100)
    return number(text)


def _label_column(table: Table, label: str) -> int:
    """Any other is published, so there must be no doubt."""
    alike = [column for column, title in enumerate(table.titles) if title == fold(label)]
    found = [column for column in alike if table.header[column] == label] or alike
    if len(found) > 1:
        raise UsageError(
            "{file} has {count} columns named {label!r}.", table.header.file, len(found), label
        )
    return found[0]


def _refuse_a_summary(table: Table) -> None:
    """As a sample, a spreadsheet's last row of totals would outweigh all the others."""
    for last in table.rows[-1:]:
        for column in range(len(last.cells)):
            text = last.cells[column]
            if is_summary(text) and sum(row.cells[column] == text for row in table.rows) == 1:
                raise UsageError(
                    "{place}: {text!r} looks like a summary: remove this row or, if it is a "
                    "sample, move it up.",
                    last.place(column),
                    text,
                )


def _refuse_thousands_commas(table: Table, column: int) -> None:
    """1,250 is 1.25 only where another cell, such as 2,5, shows that the comma is decimal."""
    rows = [row for row in table.rows if "," in row[column]]
    if rows and all(THOUSANDS_COMMAS.fullmatch(row[column]) for row in rows):
        raise UsageError(
            "{place}: {text!r} may have a thousands separator: save this column without one, and "
            "with decimal points.",
            rows[0].place(column),
            rows[0][column],
        )
