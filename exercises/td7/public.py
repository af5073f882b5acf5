"""The checks that students can run."""

import numpy as np

from exercises.common.chance import scattered_seeds
from exercises.common.drawing import drawn
from exercises.td7 import inputs
from exercises.td7.assertions import (
    CALLS,
    assert_among,
    assert_count,
    assert_independent,
    assert_law,
    assert_probability_bound,
    assert_same_rows,
)
from exercises.td7.oracle import count_ranges, fluctuation_ranges, minimisers, tied_errors
from grader.checks import assert_close, cases, check, tr

THREE = np.array([[-1.0, 1, -1, -1], [1, 1, 1, 1], [1, -1, 1, 1]]), np.array([1.0, -1, 1, -1])
CORNER = np.array([[0.0, 3.0], [0.0, 1.0]]), np.array([-1.0, 1.0])


@check("empirical_risks")
@cases(drawn(inputs.classifiers, (2, 4), (5, 8)), first=[THREE], count=4)
def test_error_rates(student, H, y, expected):
    """Each empirical risk is the fraction of wrong labels in its row."""
    assert_close(student.empirical_risks(H, y), expected)


@check("risk_minimiser")
@cases(drawn(inputs.contest, (4, 6), (6, 9)), first=[THREE], count=5, expected=minimisers)
def test_best_row(student, H, y, expected):
    """The result is the index of the classifier with the least empirical risk."""
    assert_among(student.risk_minimiser(H, y), expected)


@check("true_risks")
@cases(drawn(inputs.distribution, (2, 5), (3, 5)), first=[inputs.TWO_POINTS[:3]], count=4)
def test_probability_of_error(student, H, mass, eta, expected):
    """Each risk is the probability that h(X) ≠ Y."""
    assert_close(student.true_risks(H, mass, eta), expected)


@check("risk_bounds")
@cases(
    drawn(inputs.risks, (4, 6), -1),
    first=[(np.array([0.2, 0.3, 0.4]), np.array([0.25, 0.2, 0.6]))],
    count=4,
)
def test_three_terms(student, R, R_emp, expected):
    """The three terms of Proposition 1 have the right values."""
    assert_close(student.risk_bounds(R, R_emp), expected, "(R(fₐ), R(f̃), R(fₐ) + 2Δ)")


@check("hoeffding_bound")
@cases(first=[(100, 0.1, 0.0, 1.0), (8, 0.5, 0.0, 1.0), (1000, 0.05, 0.0, 1.0)])
def test_unit_interval(student, n, eps, a, b, expected):
    """The bound is right for variables in [0, 1]."""
    assert_probability_bound(student.hoeffding_bound(n, eps, a, b), expected)


@check("hoeffding_bound")
@cases(drawn(inputs.deviation, (10, 500)), first=[(100, 0.2, -1.0, 1.0)], count=4)
def test_any_interval(student, n, eps, a, b, expected):
    """The bound is right for variables in any interval [a, b]."""
    assert_probability_bound(student.hoeffding_bound(n, eps, a, b), expected)


@check("pac_epsilon", weight=2)
@cases(drawn(inputs.pac, 4, (10, 1000), 1.0), first=[(100, 100, 0.05, 1.0)], count=4)
def test_zero_one_loss(student, size, n, delta, largest_loss, expected):
    """ε is right for a loss in [0, 1]."""
    assert_close(student.pac_epsilon(size, n, delta, largest_loss), expected)


@check("pac_epsilon")
@cases(drawn(inputs.pac, 4, (10, 1000)), first=[(1, 100, 0.05, 500.0)], count=4)
def test_larger_loss(student, size, n, delta, largest_loss, expected):
    """ε is right for a loss in [0, largest_loss], when largest_loss exceeds 1."""
    assert_close(student.pac_epsilon(size, n, delta, largest_loss), expected)


@check("pac_sample_size")
@cases(drawn(inputs.precision, 4, 0.25), first=[(100, 0.1, 0.05), (1, 0.1, 0.05)], count=4)
def test_least_sample(student, size, eps, delta, expected):
    """n is the least integer for which the ε of Theorem 1 is at most eps."""
    assert_count(student.pac_sample_size(size, eps, delta), expected)


@check("fluctuations", weight=4)
@cases(
    inputs.simulations(*inputs.THREE_POINTS, runs=1000),
    first=[(*inputs.TWO_POINTS, 1000, 0)],
    count=1,
    expected=fluctuation_ranges,
)
def test_law_of_the_fluctuation(student, H, mass, eta, n, runs, seed, expected):
    """The runs follow the exact law of the fluctuation Δ."""
    assert_law(student.fluctuations(H, mass, eta, n, runs, seed), expected)


@check("fluctuations")
@cases(first=[(*inputs.THREE_POINTS, 40, 0)])
def test_seed(student, H, mass, eta, n, runs, seed):
    """The same seed gives the same runs, and another seed gives others."""
    first, again, other = (
        student.fluctuations(H, mass, eta, n, runs, s) for s in (seed, seed, seed + 1)
    )
    assert np.array_equal(first, again), tr("Two calls with the same seed give different runs.")
    assert not np.array_equal(first, other), tr("Two seeds give the same runs.")


@check("fluctuations")
@cases(first=[(*inputs.ONE_PAIR, 4, 0)], expected=count_ranges)
def test_independent_draws(student, H, mass, eta, n, runs, seed, expected):
    """Each run draws its points and its labels afresh, independently of the other runs."""
    gaps = [student.fluctuations(H, mass, eta, n, runs, s) for s in scattered_seeds(seed, CALLS)]
    assert_independent(np.array(gaps), *expected)


@check("coverage")
@cases(
    drawn(inputs.observed_gaps, 4, (10, 30)),
    first=[(np.array([0.1, 0.2, 0.22, 0.3, 0.5]), 100, 100, 0.05)],
    count=4,
)
def test_share_within_the_bound(student, gaps, size, n, delta, expected):
    """The coverage is the fraction of the fluctuations that are at most ε."""
    assert_close(student.coverage(gaps, size, n, delta), expected)


@check("linear_class", weight=2)
@cases(
    drawn(inputs.grid, 2, (2, 3), (4, 6)),
    first=[inputs.SKEWED],
    count=4,
)
def test_every_classifier(student, X, levels, expected):
    """H has a row for each (w, b), with the labels sign(⟨w, x⟩ − b)."""
    assert_same_rows(student.linear_class(X, levels), expected)


@check("linear_class")
@cases(first=[inputs.INTEGERS, (np.array([[1.0, 2, 0], [-1, 1, 0]]), np.array([0.0, -1.0, 1.0]))])
def test_on_the_hyperplane(student, X, levels, expected):
    """A point on the hyperplane has the label +1."""
    assert_same_rows(student.linear_class(X, levels), expected)


@check("quantised_epsilon", weight=2)
@cases(drawn(inputs.quantisation, (2, 5), (7, 20)), first=[(2, 10, 1000, 0.05)], count=4)
def test_small_dimension(student, d, N, n, delta, expected):
    """ε is right in small dimension."""
    assert_close(student.quantised_epsilon(d, N, n, delta), expected)


@check("quantised_epsilon")
@cases(first=[(784, 256, 60_000, 0.05)])
def test_large_dimension(student, d, N, n, delta, expected):
    """ε is right for d = 784, where the size of the class is too large for a float."""
    assert_close(student.quantised_epsilon(d, N, n, delta), expected)


@check("nearest_neighbour", weight=3)
@cases(
    drawn(inputs.neighbours, (2, 3), (6, 10), (12, 16)),
    first=[(*CORNER, np.array([[1.0, 4.0, 1.0], [4.0, 0.0, 0.5]]))],
    count=4,
)
def test_new_points(student, X_train, y_train, X_new, expected):
    """Each new point takes the label of its nearest neighbour."""
    assert_close(student.nearest_neighbour(X_train, y_train, X_new), expected)


@check("nearest_neighbour")
@cases(
    drawn(inputs.training_points, (1, 3), (8, 12)), first=[(*CORNER, CORNER[0][:, ::-1])], count=3
)
def test_no_training_error(student, X_train, y_train, X_new, expected):
    """Each training point gets its own label back."""
    assert_close(student.nearest_neighbour(X_train, y_train, X_new), expected)


@check("held_out_error")
@cases(drawn(inputs.predictions, (7, 12)), first=[(THREE[0][2], THREE[1], 0.05)], count=4)
def test_error_and_margin(student, y_hat, y, delta, expected):
    """The test error and its ε have the right values."""
    assert_close(student.held_out_error(y_hat, y, delta), expected, tr("(test error, ε)"))


@check("auc")
@cases(
    drawn(inputs.rankings, (8, 12), False),
    first=[(np.array([0.9, 0.4, 0.3, 0.1]), THREE[1])],
    count=4,
)
def test_distinct_scores(student, scores, y, expected):
    """The AUC is right when the scores are distinct."""
    assert_close(student.auc(scores, y), expected)


@check("auc")
@cases(
    drawn(inputs.rankings, (8, 12), True),
    first=[(np.array([2.0, 1.0, 1.0, 0.0]), THREE[1])],
    count=4,
)
def test_tied_scores(student, scores, y, expected):
    """A pair with two equal scores counts for ½."""
    assert_close(student.auc(scores, y), expected)


@check("winner_errors", weight=2)
@cases(
    drawn(inputs.clear_winner, (4, 6), (4, 6), (7, 9)),
    first=[(np.array([[1.0, 1, -1, 1, -1], [-1, -1, 1, 1, -1]]), np.array([1.0, 1, 1, 1, -1]), 2)],
    count=5,
)
def test_public_winner(student, H, y, n_public, expected):
    """The public and private errors are those of the classifier that wins in public."""
    assert_close(
        student.winner_errors(H, y, n_public), expected, tr("(public error, private error)")
    )


@check("winner_errors")
@cases(first=inputs.dead_heats(), expected=tied_errors)
def test_first_of_the_tied(student, H, y, n_public, expected):
    """When several classifiers have the least public error, the lowest index wins."""
    got = student.winner_errors(H, y, n_public)
    assert_close(got, expected[0], tr("(public error, private error)"))


@check("expected_best_error")
@cases(drawn(inputs.competition, (3, 20), (10, 30)), first=[(2, 1, 0.3), (2, 2, 0.5)], count=4)
def test_expected_minimum(student, k, n, risk, expected):
    """The expectation of the least of the k errors has the right value."""
    assert_close(student.expected_best_error(k, n, risk), expected)
