"""Plain `pytest` runs an assignment's checks against its reference, one test a case.

pytest loads this in every project of the environment, so it imports the engine only on need.
"""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--bank-seed", type=int, default=0, help="the seed of tp-grader's cases")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Module | None:
    is_named = parent.session.isinitpath(file_path)  # then pytest collects it by itself
    if _holds_checks(file_path) and not is_named:
        return pytest.Module.from_parent(parent, path=file_path)
    return None


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    if _holds_checks(path := metafunc.definition.path) and hasattr(metafunc.function, "check"):
        from grader.checks.bank import draw_cases

        check, seed = metafunc.function.check, metafunc.config.getoption("--bank-seed")
        cases = draw_cases(_assignment(path), check, seed, "grading")
        values = [case.values(check) for case in cases]
        metafunc.parametrize(check.parameters, values, ids=map(str, range(len(cases))))


@pytest.fixture
def student(request: pytest.FixtureRequest) -> Iterator[Any]:
    """The reference, behind the proxy through which a check reaches a student."""
    from grader.checks.student import Student
    from grader.checks.suite import load_suites
    from grader.grading.answerers import Trusted

    assignment, task = _assignment(request.path), request.function.check.task
    suite = load_suites(assignment, hidden=True)[task]
    with closing(Trusted(suite, getattr(assignment.reference(), task))) as answerer:
        yield Student(suite, answerer)


def _holds_checks(path: Path) -> bool:
    return path.name in ("public.py", "hidden.py") and path.with_name("assignment.toml").is_file()


def _assignment(path: Path) -> Any:
    from grader.course import Course

    return Course(path.parents[2]).assignment(path.parent.name)
