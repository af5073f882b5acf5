"""What the statement promises of the cases, and what the checks of random answers rely on."""

from itertools import product

import numpy as np
import pytest
from numpy.linalg import cond, eigvalsh
from scipy.stats import binom

from exercises.common.chance import RISK
from exercises.td3 import independence, mixtures, spheres, trees
from grader.core.checks.bank import draw_bank
from grader.core.checks.suite import load_suites
from grader.core.course import Course
from reference import td3


@pytest.fixture(scope="module")
def bank():
    assignment = Course().assignment("td3")
    return draw_bank(assignment, load_suites(assignment, hidden=True).values(), 7, "grading")


@pytest.fixture(scope="module")
def calls(bank):
    """The arguments of every case of some tasks."""
    return lambda *tasks: [case.args for key in bank if key[0] in tasks for case in bank[key]]


def test_sizes(calls):
    for tasks, largest in [
        (
            ("knn_classify", "knn_regress", "class_moments", "qda_posterior", "lda_posterior"),
            (50, 200),
        ),
        (("best_split", "tree_predict"), (8, 100)),
        (("bootstrap", "forest_predict"), (5, 60)),
    ]:
        assert tuple(np.max([args[0].shape for args in calls(*tasks)], axis=0)) == largest


def test_eigenvalues(calls):
    given = calls("mixture_density", "bayes_posterior", "quadratic_boundary", "linear_boundary")
    matrices = [args[-1] for args in given]
    matrices += [M for A, B, _ in calls("covariance_distance") for M in (A, B)]
    eigenvalues = np.concatenate([eigvalsh(M).ravel() for M in matrices])
    assert 0.01 <= eigenvalues.min() < eigenvalues.max() <= 100


def test_condition_numbers(calls):
    assert max(cond(td3.class_moments(X, y)[2]).max() for X, y, _ in calls("qda_posterior")) <= 1e4
    assert max(cond(mixtures.pooled(X, y, "n")) for X, y, _ in calls("lda_posterior")) <= 1e4


def test_few_trees_stray_from_the_bands(calls):
    """A stray is a resample on which any greedy tree gives a label that the check refuses."""
    rng = np.random.default_rng(0)
    for X, y, X_test, depth, m in (args for args in calls("forest_predict") if len(args[1]) == 60):
        refused = ~trees.band_labels(X, y, X_test, depth, m)
        resamples = (td3.bootstrap(X, y, rng) for _ in range(400))
        labels = (trees.tree_labels(*resample, X_test, depth) for resample in resamples)
        strays = [len(given) < 3 or (given & refused).any() for given in labels]
        assert np.mean(strays) < trees.STRAYS


def test_ten_right_shares_of_100_trials_seldom_agree(bank):
    (case,) = bank["spheres_accuracy", "independent_trials"]
    p, n, r1, r2, _ = case.args[0][0]
    assert binom.pmf(range(101), 100, spheres.outer_wins(p, n, r1, r2, r1)).max() ** 9 < RISK


def test_the_law_of_a_resample_is_that_of_all_the_draws():
    held = [len(set(draws) - {3}) for draws in product(range(4), repeat=4)]
    assert trees.held_law(4) == pytest.approx(np.bincount(held) / 4**4)


def test_the_narrow_lead_is_seldom_overturned():
    """Even if every tie in a leaf goes to one rival."""
    _, y, _, _, m = trees.narrow_lead(0)
    counts = np.random.default_rng(0).multinomial(len(y), np.bincount(y) / len(y), 200_000)
    leads = counts == counts.max(axis=1, keepdims=True)
    alone, rival = np.mean(leads[:, 0] & (leads.sum(axis=1) == 1)), leads[:, 1:].mean()
    both = np.arange(m + 1)
    overturned = binom.pmf(both, m, alone + rival) @ binom.cdf(
        both // 2, both, alone / (alone + rival)
    )
    assert 9 * overturned < 1e-8


def test_independent_draws_pass_for_independent():
    rng, edges = np.random.default_rng(0), np.linspace(-1, 1, independence.CELLS + 1)[1:-1]
    for n in np.repeat([1, 2, 3, 50, 1000, 10_000], 100):
        values = rng.uniform(-1, 1, n)
        independence.assert_unrepeated(abs(values.astype(np.float32)), "")
        independence.assert_unordered(values, "")
        independence.assert_uneven(values, edges)
