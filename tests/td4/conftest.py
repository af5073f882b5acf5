import pytest
from attempts import arguments_of, attempt_in

from grader.core.course import Course

SEED = 7


@pytest.fixture(scope="session")
def td4():
    return Course().assignment("td4")


@pytest.fixture(scope="session")
def calls():
    """The arguments of every call that a task's checks make. Some cases hold two calls."""

    def of(task):
        cases = arguments_of("td4", task, SEED)
        return [call for args in cases for call in (args if type(args[0]) is tuple else [args])]

    return of


@pytest.fixture(scope="session")
def mark():
    return lambda task, function: attempt_in("td4", task, function, seed=SEED).fraction
