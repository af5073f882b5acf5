"""An otter question: its settings, its tests, and how its points are shared among them."""

import math
import re
from dataclasses import dataclass, field, replace
from typing import Any

import yaml

from grader.core.language import tr
from grader.features.authoring.adopting.lab import (
    Cell,
    Manual,
    Slip,
    Test,
    as_hidden,
)
from grader.features.authoring.adopting.otter_tests import forms_of, with_message

TEST_CONFIG = re.compile(
    r"^.*#\s*BEGIN\s*TEST\s*CONFIG.*\n((?s:.*?))^.*#\s*END\s*TEST\s*CONFIG.*\n?",
    re.IGNORECASE | re.MULTILINE,
)
HIDDEN = re.compile(r"[ \t]*#.*\bhidden\b", re.IGNORECASE)
HEADER = re.compile(r"\A#+ *(hidden|test|hidden *test)[ #]*(\n|$)", re.IGNORECASE)


def settings_in(cell: Cell, text: str) -> dict[str, Any]:
    try:
        settings = yaml.safe_load(text) or {}
    except (yaml.YAMLError, ValueError, RecursionError):
        settings = None
    if not isinstance(settings, dict):
        raise Slip(cell, tr("its settings are not YAML of the form `key: value`."))
    return settings


@dataclass
class Question:
    cell: Cell
    settings: dict[str, Any]
    tests: list[Test] = field(default_factory=list)
    stated: list[object] = field(default_factory=list)  # the points of each test, or None

    @property
    def name(self) -> str:
        if self.settings.get("name") is None:
            raise Slip(self.cell, tr("this question has no name."))
        return str(self.settings["name"])

    def add_test(self, cell: Cell, student_names: set[str], *, are_doctests: bool) -> None:
        config = TEST_CONFIG.search(cell.text)
        settings = settings_in(cell, config[1]) if config else {}
        is_hidden = bool(settings.get("hidden", HIDDEN.match(cell.text)))
        code = TEST_CONFIG.sub("", HEADER.sub("", cell.text)).strip("\n")
        forms = forms_of(replace(cell, text=code), student_names, are_doctests=are_doctests)
        if message := settings.get("failure_message"):
            forms = tuple(with_message(form, str(message)) for form in forms)
        title = str(settings.get("name") or "")
        self.tests.append(Test(cell.number, self.name, 0, forms, is_hidden, title))
        self.stated.append(settings.get("points"))

    def pieces(self) -> list[Test | Manual]:
        total = self.settings.get("points")
        if not self.tests:
            points = 1 if total is None or isinstance(total, dict | list) else self._number(total)
            if self.settings.get("manual"):
                return [Manual(self.name, points)]
            return [
                Test(self.cell.number, self.name, points, ("",), obstacle=tr("it has no tests"))
            ]
        tests = [replace(t, points=p) for t, p in zip(self.tests, self._shares(), strict=True)]
        if self.settings.get("all_or_nothing"):
            tests = [_as_one(tests)]
        if self.settings.get("manual") and isinstance(total, int | float):
            return [*tests, Manual(self.name, total - sum(test.points for test in tests))]
        return [*tests]

    def _shares(self) -> list[float]:
        total: object = self.settings.get("points")
        stated = self.stated
        if isinstance(total, dict):
            total = self._number(total.get("each", 1)) * len(stated)
        elif isinstance(total, list):
            stated = total
            total = None
        if len(stated) != len(self.tests):
            raise Slip(self.cell, tr("its list of points is not as long as its list of tests."))
        known = [None if points is None else self._number(points) for points in stated]
        given = sum(filter(None, known))
        # With no total, a question is worth what its tests say or, if they say nothing, 1.
        left = (given or 1 if total is None else self._number(total)) - given
        if left < -1e-9:
            raise Slip(self.cell, tr("its tests have more points than the question."))
        return [max(left, 0) / known.count(None) if p is None else p for p in known]

    def _number(self, points: object) -> float:
        if not isinstance(points, int | float) or not 0 <= points < math.inf:
            raise Slip(self.cell, tr("{points!r} is not a number of points.", points))
        return points


def _as_one(tests: list[Test]) -> Test:
    """A check earns all its points or none."""
    is_hidden = all(test.hidden for test in tests)

    def part(test: Test, index: int) -> str:
        code = test.forms[min(index, len(test.forms) - 1)]
        return as_hidden(code) if test.hidden and not is_hidden else code

    count = max(len(test.forms) for test in tests)
    forms = tuple("\n".join(part(test, index) for test in tests) for index in range(count))
    return replace(tests[0], points=sum(t.points for t in tests), forms=forms, hidden=is_hidden)
