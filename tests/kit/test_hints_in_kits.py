"""A hint is of most use before the deadline."""

from contextlib import closing
from functools import partial

import pytest

from grader.core.checks.suite import assemble
from grader.core.course import Course
from grader.core.grading.diagnosis import run_checks
from grader.core.sandbox.worker import Worker
from grader.features.authoring.kit.freezing import freeze
from grader.features.practice.public_checks import practice_run


@pytest.mark.parametrize("assignment", Course().assignments(), ids=lambda a: a.id)
def test_a_mistake_that_a_public_check_catches_gets_its_hint_from_the_kit(assignment):
    practice = practice_run(assignment, assignment.task_ids)
    frozen = freeze(practice)
    in_kit = assemble(assignment, frozen.checks, frozen.mistakes, frozen.pictures)
    caught, lost = 0, {}
    for task, suite in practice.suites.items():
        if suite.task.has_a_key:  # its hints would give the key away
            assert in_kit[task].mistakes == []
            continue
        for mistake in suite.mistakes:
            wrong = partial(mistake.function, **mistake.tunings[0])
            with closing(Worker.of(suite.task, wrong)) as worker:
                attempt = run_checks(in_kit[task], frozen.bank, worker)
            caught += attempt.fraction < 1
            if attempt.fraction < 1 and attempt.hint != mistake.advice:
                lost[task, mistake.function.__name__] = attempt.hint
    assert caught
    assert not lost
