"""`pytest` runs an assignment's checks on its reference or, with `--submission`, on that work.

pytest loads this in every project of the environment, so it imports the engine only on need.
"""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

import pytest

SUBMISSION = "tp-grader-submission"


def pytest_addoption(parser: pytest.Parser) -> None:
    add = parser.getgroup("tp-grader").addoption
    add("--bank-seed", type=int, default=0, help="the seed of the cases")
    add("--submission", type=Path, metavar="FILE", help="run the checks on this work")
    add("--allow-unconfined", action="store_true", help="go on even if it cannot be confined")


def pytest_configure(config: pytest.Config) -> None:
    if config.getoption("--submission"):
        from grader.features.pytest_submission import Submission

        config.pluginmanager.register(Submission(config), SUBMISSION)


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    is_named = parent.session.isinitpath(file_path)  # then pytest collects it by itself
    if _holds_checks(file_path) and not is_named:
        own = pytest_pycollect_makemodule(file_path, parent)
        return own or pytest.Module.from_parent(parent, path=file_path)
    return None


def pytest_pycollect_makemodule(module_path: Path, parent: pytest.Collector) -> Any:
    submission: Any = parent.config.pluginmanager.get_plugin(SUBMISSION)
    if submission and _holds_checks(module_path):
        return submission.collector(parent, module_path)
    return None


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    """On the reference, each case is a test."""
    if _holds_checks(path := metafunc.definition.path) and hasattr(metafunc.function, "check"):
        from grader.core.checks.bank import draw_cases
        from grader.core.course import assignment_of

        check, seed = metafunc.function.check, metafunc.config.getoption("--bank-seed")
        cases = draw_cases(assignment := assignment_of(path), check, seed, "grading")
        cases = cases[:1] if assignment.task(check.task).is_exact else cases  # they run together
        values = [case.values(check) for case in cases]
        if check.parameters:
            metafunc.parametrize(check.parameters, values, ids=map(str, range(len(cases))))


def pytest_pyfunc_call(pyfuncitem: pytest.Function) -> bool | None:
    """The reference of a task with no shape runs in a worker, as a submission does."""
    if not (_holds_checks(pyfuncitem.path) and hasattr(pyfuncitem.function, "check")):
        return None
    from grader.core.course import assignment_of
    from grader.core.grading.run import Run
    from grader.core.grading.validating import faults

    assignment, check = assignment_of(pyfuncitem.path), pyfuncitem.function.check
    if not assignment.task(check.task).is_exact:
        return None
    run = Run(assignment, (check.task,), pyfuncitem.config.getoption("--bank-seed")).loaded()
    for failed, why in faults(run):
        if (failed.task, failed.id) == (check.task, check.id):
            pytest.fail(why, pytrace=False)
    return True


@pytest.fixture
def student(request: pytest.FixtureRequest) -> Iterator[Any]:
    """The reference, behind the proxy through which a check reaches a student."""
    from grader.core.checks.student import Student
    from grader.core.checks.suite import load_suites
    from grader.core.course import assignment_of
    from grader.core.sandbox.worker import Worker

    assignment, task = assignment_of(request.path), request.function.check.task
    suite = load_suites(assignment, hidden=True)[task]
    if suite.task.is_exact:
        yield None
        return
    with closing(Worker.of(suite.task, assignment.solution(task))) as worker:
        yield Student(suite, worker)


def _holds_checks(path: Path) -> bool:
    return path.name in ("public.py", "hidden.py") and path.with_name("assignment.toml").is_file()
