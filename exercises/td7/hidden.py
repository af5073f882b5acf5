"""The checks that only the instructor runs: each limit of the statement, and larger inputs."""

import numpy as np
from hypothesis import strategies as st

from exercises.common.drawing import drawn, fixed
from exercises.td7 import inputs
from exercises.td7.assertions import (
    assert_among,
    assert_count,
    assert_law,
    assert_probability_bound,
    assert_same_rows,
)
from exercises.td7.oracle import fluctuation_ranges, minimisers
from grader.checks import assert_close, cases, check, tr

CLASSES = fixed(inputs.classifiers, (1, 6), (4, 1), (7, 7), (30, 5), (50, 200))
BOTH_LABELS = np.array([1.0, -1.0])
ONE_LABEL = [(np.array([[1.0, -1, 1], [-1, -1, 1]]), np.full(3, label)) for label in BOTH_LABELS]
NEAR_TIE = inputs.with_errors(199, 60, 59, 60)  # the three risks round to 0.30
RARE_POINT = (
    np.array([[1.0, -1, 1], [-1, 1, 1]]),
    np.r_[1 / 3, 2 / 3 - 1e-5, 1e-5],
    np.r_[1, 1 / 7, 0],
)


@check("empirical_risks")
@cases(drawn(inputs.classifiers, (5, 50), (10, 200)), first=[*CLASSES, *ONE_LABEL], count=2)
def test_any_class(student, H, y, expected):
    """The empirical risks are right at any size."""
    assert_close(student.empirical_risks(H, y), expected)


@check("risk_minimiser")
@cases(
    drawn(inputs.contest, (5, 50), (10, 100)),
    first=[
        (-np.ones((3, 2)), np.ones(2)),
        (np.c_[[-1.0, -1.0, 1.0]], np.ones(1)),
        inputs.with_errors(5, 2, 5, 3),
        *ONE_LABEL,
        *CLASSES,
        NEAR_TIE,
    ],
    count=3,
    expected=minimisers,
)
def test_any_minimiser(student, H, y, expected):
    """The index is right at any size, and when classifiers tie."""
    assert_among(student.risk_minimiser(H, y), expected)


@check("true_risks")
@cases(
    drawn(inputs.distribution, (5, 20), (6, 10)),
    first=[
        inputs.NO_NOISE[:3],
        RARE_POINT,
        *fixed(inputs.distribution, (1, 4), (3, 1), (6, 6), (20, 10)),
    ],
    count=2,
)
def test_any_distribution(student, H, mass, eta, expected):
    """The risks are right for any distribution."""
    assert_close(student.true_risks(H, mass, eta), expected)


@check("risk_bounds")
@cases(
    drawn(inputs.risks, (5, 50), 1),
    first=[
        (np.array([0.7]), np.array([0.1])),
        (np.array([0.5, 0.0]), np.array([0.5, 0.0])),
        (np.array([1, 2, 3, 1]) / 7, np.array([0.1 + 1e-10, 0.1, 0.1 + 1e-10, 0.2])),
    ],
    count=4,
)
def test_optimistic_risks(student, R, R_emp, expected):
    """The three terms are right when R̃ is below R, when the bound exceeds 1, and for near ties."""
    assert_close(student.risk_bounds(R, R_emp), expected, "(R(fₐ), R(f̃), R(fₐ) + 2Δ)")


@check("hoeffding_bound")
@cases(
    drawn(inputs.deviation, (1000, 10**6)),
    first=[(1, 0.1, 0.0, 1.0), (10**6, 0.005, 0.0, 1.0), (20, 0.1, -0.7, -0.4)],
    count=3,
)
def test_large_and_tiny_bounds(student, n, eps, a, b, expected):
    """The bound is right when it exceeds 1, and when it is tiny."""
    assert_probability_bound(student.hoeffding_bound(n, eps, a, b), expected)


@check("pac_epsilon")
@cases(
    drawn(inputs.pac, 15, (1, 10**6)),
    first=[(10**15, 1, 1e-9, 1.0), (1, 10**6, 0.5, 0.1)],
    count=3,
)
def test_extreme_epsilons(student, size, n, delta, largest_loss, expected):
    """ε is right for the extreme values of each argument."""
    assert_close(student.pac_epsilon(size, n, delta, largest_loss), expected)


@check("pac_sample_size")
@cases(
    drawn(inputs.precision, 15, 0.75),
    first=[
        (1, 1.0, 0.5),
        (10**15, 0.03, 1e-9),
        inputs.needing(50 - 2e-6),
        inputs.needing(50 + 2e-6),
    ],
    count=3,
)
def test_extreme_samples(student, size, eps, delta, expected):
    """n is exact for extreme arguments, and when the formula gives nearly an integer."""
    assert_count(student.pac_sample_size(size, eps, delta), expected)


@check("fluctuations", weight=2)
@cases(
    inputs.simulations(*inputs.many_classifiers(), runs=1000),
    first=[
        (*inputs.NO_NOISE, 200, 2**31 - 1),
        (*inputs.COIN, 1, 1),
        (*inputs.COIN, 200, 2),
        (*inputs.TWINS, 200, 3),
    ],
    count=1,
    expected=fluctuation_ranges,
)
def test_law_at_the_limits(student, H, mass, eta, n, runs, seed, expected):
    """The runs follow the law of Δ for 1 to 20 classifiers, and for n from 1 to 100."""
    assert_law(student.fluctuations(H, mass, eta, n, runs, seed), expected)


@check("coverage")
@cases(
    drawn(inputs.observed_gaps, 15, (200, 1000)),
    first=[*((np.array([gap]), 1, 100, 0.05) for gap in (0.0, 0.9)), inputs.gaps_around_epsilon()],
    count=3,
)
def test_any_coverage(student, gaps, size, n, delta, expected):
    """The coverage is right for any number of fluctuations, even equal ones or ones very near ε."""
    assert_close(student.coverage(gaps, size, n, delta), expected)


@check("linear_class", weight=2)
@cases(
    drawn(inputs.grid, 3, (2, 3), (5, 12)),
    first=[
        *fixed(inputs.grid, (2, 1, 5), (1, 5, 1), (3, 2, 3), (1, 3, 9), (3, 5, 20), (3, 2, 2)),
        (np.array([[1 - 1e-10, 1 + 1e-10, 0.3, 0.3]]), np.array([0.5, 2.0])),
    ],
    count=2,
)
def test_any_grid(student, X, levels, expected):
    """H is right in dimension 1 to 3, with 1 to 5 levels, and for points very near a hyperplane."""
    assert_same_rows(student.linear_class(X, levels), expected)


@check("quantised_epsilon")
@cases(
    drawn(inputs.quantisation, (30, 10_000), (2, 1000)),
    first=[(1, 1, 1, 0.5), (784, 256, 100, 0.05), (10_000, 1000, 10**6, 1e-9)],
    count=3,
)
def test_any_dimension(student, d, N, n, delta, expected):
    """ε is right in any dimension, with any number of levels."""
    assert_close(student.quantised_epsilon(d, N, n, delta), expected)


@check("nearest_neighbour", weight=3)
@cases(
    drawn(inputs.neighbours, (2, 6), (20, 30), (30, 40)),
    first=[
        *fixed(inputs.neighbours, (2, 1, 3), (1, 8, 9), (3, 6, 1), (6, 6, 6), (10, 50, 50)),
        *map(inputs.close_calls, (1, 1e-4, 1e7)),
    ],
    count=3,
)
def test_any_dimension_and_size(student, X_train, y_train, X_new, expected):
    """The labels are right at any size and any scale, and when two distances nearly tie."""
    assert_close(student.nearest_neighbour(X_train, y_train, X_new), expected)


@check("held_out_error")
@cases(
    drawn(inputs.predictions, (20, 200)),
    first=[
        (np.ones(1), -np.ones(1), 0.5),
        (np.ones(2), BOTH_LABELS, 0.001),  # ε is above 1
        (np.ones(200), np.ones(200), 1e-9),
    ],
    count=3,
)
def test_any_test_set(student, y_hat, y, delta, expected):
    """The test error and ε are right at any size, even if all the labels are right, or none."""
    assert_close(student.held_out_error(y_hat, y, delta), expected, tr("(test error, ε)"))


@check("auc", weight=2)
@cases(
    st.booleans().flatmap(lambda tied: drawn(inputs.rankings, (20, 100), tied)),
    first=[
        *((np.array([1e-9, score]), BOTH_LABELS) for score in (0.0, 1e-9, 2e-9)),
        (np.array([1e-12, -1e-12]), BOTH_LABELS),
        (np.array([1000.0, 1000.00001]), BOTH_LABELS),
        *fixed(inputs.rankings, (200, True), (200, False)),
    ],
    count=3,
)
def test_any_ranking(student, scores, y, expected):
    """The AUC is right from 0 to 1, for scores however close, and classes of any size."""
    assert_close(student.auc(scores, y), expected)


@check("winner_errors")
@cases(
    drawn(inputs.tied_leaderboard, (6, 50), (8, 30), (20, 60)),
    first=[
        *fixed(inputs.leaderboard, (1, 3, 4), (5, 1, 6), (8, 7, 1), (50, 100, 100), (12, 4, 3)),
        (*inputs.with_errors(4, 3, 4), 2),
        (*inputs.with_errors(200, 60, 59, 60), 199),
    ],
    count=5,
)
def test_tied_winners(student, H, y, n_public, expected):
    """The errors are right at any size, and a tie goes to the first classifier."""
    assert_close(
        student.winner_errors(H, y, n_public), expected, tr("(public error, private error)")
    )


@check("expected_best_error")
@cases(
    drawn(inputs.competition, (20, 1000), (40, 100)),
    first=[(1, 7, 0.8), (3, 5, 0.01), (5, 10, 0.99), *((1000, 200, r) for r in (0.01, 0.5, 0.99))],
    count=3,
)
def test_any_competition(student, k, n, risk, expected):
    """The expectation is right from one classifier to a thousand, at any risk."""
    assert_close(student.expected_best_error(k, n, risk), expected)
