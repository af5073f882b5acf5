"""Many nbgrader notebooks import `nose.tools`, which no longer installs. It was unittest's."""

import re
from collections.abc import Sequence
from types import ModuleType

ASSERTION = re.compile(r"assert([A-Z][a-z]+)+(?<!Equals)")


def imported(name: str, fromlist: Sequence[str] | None) -> ModuleType:
    from unittest import TestCase

    case, package, tools = TestCase(), ModuleType("nose"), ModuleType("nose.tools")
    vars(package).update(tools=tools)
    vars(tools).update(ok_=case.assertTrue, eq_=case.assertEqual)
    for method in filter(ASSERTION.fullmatch, dir(case)):
        snake = re.sub(r"[A-Z]", lambda capital: f"_{capital[0].lower()}", method)
        for spelling in (snake, snake + "s" * snake.endswith("equal")):
            setattr(tools, spelling, getattr(case, method))
    return tools if fromlist and "." in name else package
