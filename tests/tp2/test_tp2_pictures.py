"""A notebook shows the first picture in which the fault can be seen, and none without a fault."""

from contextlib import closing

import numpy as np
import pytest
from matplotlib.figure import Figure

from exercises.tp2 import forecast_mistakes, mistakes
from grader.core.checks.student import Student
from grader.core.sandbox.worker import Worker
from grader.features.practice.public_checks import practice_run
from reference import tp2 as right


@pytest.fixture(scope="module")
def practice(assignment):
    return practice_run(assignment, assignment.task_ids)


def first_picture(run, task, function):
    suite = run.suites[task]
    with closing(Worker.of(suite.task, function)) as worker:
        for picture in suite.pictures:
            for case in run.bank[task, picture.id]:
                axes = Figure().add_subplot()
                if picture.test(Student(suite, worker), axes, *case.values(picture)):
                    return picture.test.__name__, axes
    return None, None


@pytest.mark.parametrize(
    ("task", "function", "name"),
    [
        ("smooth_causal", mistakes.centred, "days_of_the_mean"),
        ("smooth_causal", mistakes.one_day_too_many, "trailing_mean"),
        ("forecast_stationary", forecast_mistakes.one_pair_too_many, "stationary_days"),
        ("forecast_stationary", forecast_mistakes.no_flush, "stationary_curve"),
        ("forecast_sliding", forecast_mistakes.one_day_early, "sliding_curve"),
        ("forecast_sliding", right.forecast_sliding, None),
        ("forecast", forecast_mistakes.sorted_assets, "selection_curve"),
        ("best_forecast", lambda x, shift: x - x.mean(), "leak_on_one_asset"),
        ("best_forecast", lambda x, shift: x, "target_of_one_asset"),
    ],
)
def test_the_picture_fits_the_fault(practice, task, function, name):
    assert first_picture(practice, task, function)[0] == name


def test_a_window_one_day_late_is_red_on_the_next_day(practice):
    _, axes = first_picture(practice, "forecast_sliding", forecast_mistakes.one_day_late)
    day, used = axes.lines[1].get_data()
    assert list(day) == list(range(12, 17))
    assert np.array_equal(used, day + 1)
