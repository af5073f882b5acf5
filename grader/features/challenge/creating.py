"""Split the rows, and write what students get."""

import csv
import io
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import fmean
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from numpy.random import Generator

from grader.core.errors import UsageError
from grader.core.feedback.text import cell
from grader.features.challenge.data import Data
from grader.features.challenge.rules import Rules, defined_by


def create(
    data: Data,
    rng: Generator,
    shares: tuple[float, float],
    title: str,
    source: str,
    per_day: int,
    zone: str,
) -> tuple[Rules, dict[str, bytes]]:
    """The split looks at no label, and the files at no test label."""
    try:
        ZoneInfo(zone)
    except (ZoneInfoNotFoundError, ValueError, OSError) as error:
        raise UsageError("{zone!r} is not a time zone such as Europe/Paris.", zone) from error
    order, tested = rng.permutation(len(data.labels)).tolist(), round(shares[0] * len(data.labels))
    test, train, shown = order[:tested], order[tested:], round(shares[1] * tested)
    if min(len(train), shown, tested - shown) < 2:
        raise UsageError("The training, public and private rows must each number at least 2.")
    rules = Rules(
        title=title,
        risk_source=source,
        per_day=per_day,
        zone=zone,
        first_id=len(train),
        labels=[data.labels[row] for row in test],
        is_public=(rng.permutation(tested) < shown).tolist(),
        example=_best_constant([data.labels[row] for row in train], source),
    )
    if any(math.isinf(rules.risk([rules.example] * tested, public=p)) for p in (True, False)):
        raise UsageError(
            "The risk {risk} gives no number on these labels: a quadratic risk needs numbers, and "
            "an AUC two classes, both among the public rows and the private ones.",
            rules.risk_name,
        )
    known = ([id, *data.inputs[row], data.labels[row]] for id, row in enumerate(train))
    asked = ([id, *data.inputs[row]] for id, row in zip(rules.ids, test, strict=True))
    return rules, {
        "train.csv": _csv(["id", *data.columns, data.label], known),
        "test.csv": _csv(["id", *data.columns], asked),
        "example.csv": _csv(["id", "prediction"], ([id, rules.example] for id in rules.ids)),
        "risk.py": source.encode(),
    }


def _best_constant(labels: list[float | str], source: str) -> float | str:
    kind = defined_by(source).get("PREDICTS", "number")
    numbers = [label for label in labels if not isinstance(label, str)]
    if kind == "class" or (kind == "number" and not numbers):
        return Counter(labels).most_common(1)[0][0]
    return float(f"{fmean(numbers):.6g}") if kind == "number" else 0.5


def _csv(header: Sequence[str], rows: Iterable[Sequence[float | str]]) -> bytes:
    """As pandas and NumPy read it by default, to the last digit."""
    csv.writer(text := io.StringIO(), lineterminator="\n").writerows(
        [cell(v) if isinstance(v, str) else repr(v).removesuffix(".0") for v in row]
        for row in (header, *rows)
    )
    return text.getvalue().encode()
