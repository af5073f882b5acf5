"""What the instructor keeps: the labels, which rows are public, and the risk."""

import math
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from msgspec import Struct

from grader.core.errors import UsageError
from grader.features.challenge import ID, none_in
from grader.marks.gradebook.store import Store

RISKS = {"0-1": "zero_one", "quadratic": "quadratic", "auc": "auc"}
DELTA = 0.05


class Rules(Struct, frozen=True, kw_only=True):
    title: str
    risk_source: str
    per_day: int
    zone: str
    first_id: int  # the test rows follow on from it
    labels: list[float | str]
    is_public: list[bool]
    example: float | str  # the best constant on the training set; predictions are of its type
    is_closed: bool = False

    @property
    def ids(self) -> range:
        return range(self.first_id, self.first_id + len(self.labels))

    @property
    def risk_name(self) -> str:
        return str(defined_by(self.risk_source).get("NAME", "risk.py"))

    def risk(self, predictions: list[float | str], *, public: bool) -> float:
        """Infinite where the function fails or gives no number."""
        rows = np.array(self.is_public) == public
        y, guesses = np.array(self.labels)[rows], np.array(predictions)[rows]
        try:
            with np.errstate(all="ignore"):
                value = float(defined_by(self.risk_source)["risk"](y, guesses))
        except Exception:
            return math.inf
        return value if math.isfinite(value) else math.inf

    def chance(self, submissions: int) -> tuple[float, float] | None:
        """The gaps that luck may give: between public and private, and between two teams.

        They are Hoeffding's bound, with a union over submissions made without seeing a score.
        """
        if (bound := defined_by(self.risk_source).get("BOUND")) is None or not submissions:
            return None
        public, private = self.is_public.count(True), self.is_public.count(False)
        spread = bound * math.sqrt(math.log(2 * submissions / DELTA) / 2)
        return spread * math.sqrt(1 / public + 1 / private), 2 * spread / math.sqrt(private)


def rules_of(book: Store) -> Rules:
    if (rules := book.fact(ID, Rules)) is None:
        raise none_in(book.folder)
    return rules


def risk_source(choice: str) -> str:
    built_in = RISKS.get(choice.lower())
    path = Path(__file__).with_name("risks") / f"{built_in}.py" if built_in else Path(choice)
    if not path.is_file():
        raise UsageError(
            "--risk is {risks:list} or a Python file, and not {choice!r}.", RISKS, choice
        )
    try:
        is_usable = callable(defined_by(source := path.read_text("utf-8-sig")).get("risk"))
    except Exception as error:
        raise UsageError("{path} does not run: {error!r}.", path, error) from error
    if not is_usable:
        raise UsageError("{path} defines no function risk(y, prediction).", path)
    return source


@cache
def defined_by(source: str) -> dict[str, Any]:
    """The instructor's own code, which is trusted."""
    exec(compile(source, "risk.py", "exec"), names := {"__name__": "risk"})
    return names
