"""Figures 5.1.1 and 5.1.2, and the comparison of §5.4."""

import numpy as np
import pytest
from scipy.optimize import linprog

from exercises.common.digits import two_kinds
from figures.td5 import separate, toy_data
from reference.td5 import twin_errors


@pytest.mark.parametrize("name", ["rings", "moons"])
@pytest.mark.parametrize("seed", range(5))
def test_a_line_separates_the_features_and_not_the_samples(name, seed):
    fit = separate(name, seed)
    assert fit.least_margin == pytest.approx(1, abs=1e-3)
    margins = (np.vstack([fit.X, np.ones(len(fit.y))]) * fit.y).T
    search = linprog(np.zeros(3), -margins, -np.ones(len(fit.y)), bounds=(None, None))
    assert search.status == 2  # infeasible


def test_twins_predict_the_error_on_digits_and_not_on_rings():
    rng = np.random.default_rng(0)
    X, y = two_kinds(rng, np.resize([1.0, -1.0], 1000))
    real, twin = twin_errors(X, y, rng.normal(size=X.shape), 250, 5.0, 10.0)
    assert abs(real - twin) < 0.03

    X, y = toy_data("rings", 0)
    order = rng.permutation(len(y))
    real, twin = twin_errors(X[:, order], y[order], rng.normal(size=X.shape), 100, 0.7, 10.0)
    assert real == 0
    assert twin > 0.15  # the Bayes error of N(0, I) against N(0, I/4) is 0.26
