"""The figures' numbers, against those of a simulation written apart from this project.

That simulation gave a mean and a standard deviation over 200 draws for Figure 4.3.1, and over 20
for Figure 4.5.1. Two means may differ by four standard errors of their difference.
"""

from functools import cache

import numpy as np
import pytest

from figures import td4 as figures

DRAWS = 8


def assert_agrees(values, mean, deviation, their_draws):
    error = deviation * np.sqrt(1 / len(values) + 1 / their_draws)
    assert np.mean(values) == pytest.approx(mean, abs=4 * error + 1e-6)


def test_the_losses_take_their_values_at_a_margin_of_0():
    curves = figures.losses().axes[0].lines
    at_zero = [np.interp(0, *curve.get_data()) for curve in curves]
    assert at_zero[:4] == pytest.approx([np.log(2), 0.5, 1, 1])
    assert at_zero[4] > curves[4].axes.get_ylim()[1]


@pytest.mark.parametrize(
    ("signal", "p", "best_gamma", "least_test", "last_test", "last_train"),
    [
        (4, 25, 0.020, (0.073, 0.014), (0.126, 0.038), (0.028, 0.007)),
        (4, 100, 0.025, (0.093, 0.020), (0.129, 0.033), (0, 0)),
        (4, 500, 1e5, (0.202, 0.030), (0.202, 0.030), (0, 0)),
        (1, 25, 0.025, (0.656, 0.10), (1.07, 0.33), (0.236, 0.065)),
        (1, 100, 0.013, (0.805, 0.10), (1.16, 0.26), (0, 0)),
        (1, 500, 0.008, (0.949, 0.079), (0.957, 0.093), (0, 0)),
    ],
)
def test_figure_4_3_1(signal, p, best_gamma, least_test, last_test, last_train):
    gammas = np.unique([1e-3, best_gamma, 1, 1e5])
    train, test = figures.squared_errors(signal, p, gammas, 40).T
    assert np.all(np.diff(train, axis=0) < 0)
    assert_agrees(test[gammas == best_gamma][0], *least_test, 200)
    assert_agrees(test[-1], *last_test, 200)
    assert_agrees(train[-1], *last_train, 200)


@cache
def held_out(method, setting):
    return figures.accuracies(method, np.array([setting]), DRAWS)[:, 0, 1]


@pytest.mark.parametrize(
    ("method", "setting", "mean", "deviation"),
    [
        ("Bayes", 0, 0.840, 0.018),
        ("logistic", 1e-3, 0.799, 0.021),
        ("LSSVM", 1e-3, 0.791, 0.024),
        ("SVM", 1e-3, 0.786, 0.022),
        ("kNN", 101, 0.715, 0.039),
    ],
)
def test_figure_4_5_1(method, setting, mean, deviation):
    assert_agrees(held_out(method, setting), mean, deviation, 20)


@pytest.mark.parametrize(("rival", "lead"), [("LSSVM", (0.007, 0.012)), ("SVM", (0.013, 0.016))])
def test_logistic_regression_leads_by_about_a_point(rival, lead):
    assert_agrees(held_out("logistic", 1e-3) - held_out(rival, 1e-3), *lead, 20)
