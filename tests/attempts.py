"""Run the real course's checks on a test's own function, in this process."""

from contextlib import closing
from functools import cache

import numpy as np
import pytest

from grader.core.checks.bank import draw_bank
from grader.core.checks.suite import load_suites
from grader.core.course import Course
from grader.core.grading.diagnosis import run_checks
from grader.core.sandbox.worker import Worker


@cache
def suites_of(name):
    return load_suites(Course().assignment(name), hidden=True)


@cache
def bank_of(name, task, seed):
    """By task, so that a pytest worker draws only what its own tests need."""
    return draw_bank(Course().assignment(name), [suites_of(name)[task]], seed, "grading")


def arguments_of(name, task, seed):
    return [case.args for cases in bank_of(name, task, seed).values() for case in cases]


def attempt_in(name, task, function, *, seed=0, drawn=True):
    """Without the drawn cases, a failure is one on every seed."""
    suite, bank = suites_of(name)[task], dict(bank_of(name, task, seed))
    for check in () if drawn else suite.checks:
        bank[task, check.id] = bank[task, check.id][: len(check.cases.first) or None]
    with closing(Worker.of(suite.task, function)) as worker:
        return run_checks(suite, bank, worker)


def each(answers):
    """A test for each function of `{task: {name: function}}`."""
    rows = [(task, answer) for task, own in answers.items() for answer in own.values()]
    names = [f"{task}: {name}" for task, own in answers.items() for name in own]
    return pytest.mark.parametrize(("task", "answer"), rows, ids=names)


def rounded(value):
    if isinstance(value, tuple | list):
        return type(value)(map(rounded, value))
    return np.round(value, 5)


def wrong_answers():
    """A table of them by name, and the decorator that fills it."""
    table = {}

    def wrong(task, words=""):
        """With some words of its hint, if it must get one."""

        def keep(function):
            table[function.__name__] = task, words, function
            return function

        return keep

    return table, wrong
