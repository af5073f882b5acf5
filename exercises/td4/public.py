"""The checks that students can run."""

import numpy as np

from exercises.td4 import descents, duals, graphs, inputs
from exercises.td4.assertions import ITERATIVE, assert_converged, assert_no_gap, assert_same_groups
from exercises.td4.clouds import FOUR_POINTS, SQUARE, THREE_POINTS, WIDE
from exercises.td4.duals import LINE, OVERLAP, TIGHT
from exercises.td4.graphs import KITE, TRIANGLE, TWO_PAIRS
from exercises.td4.inputs import SMALL
from exercises.td4.oracle import logistic_optimum, svm_primal
from grader.checks import assert_close, cases, check
from reference.td4 import (
    logistic_gradient,
    logistic_objective,
    lssvm_descent,
    lssvm_fit,
    normalised_labels,
)

T = np.array([-2.0, 0.0, 0.5, 1.0, 3.0])
FAR = np.array([[1.0, 2.0, -2.0]]), np.array([1.0, -1.0, -1.0])  # margins of w, −2w and 2w
LABELS = np.array([1.0, -1.0])


@check("margin_loss")
@cases(inputs.margins("logistic"), first=[(T, "logistic")], count=3)
def test_logistic_loss(student, t, name, expected):
    """The logistic loss is right."""
    assert_close(student.margin_loss(t, name), expected)


@check("margin_loss")
@cases(inputs.margins("square"), first=[(T, "square")], count=3)
def test_square_loss(student, t, name, expected):
    """The square loss is right."""
    assert_close(student.margin_loss(t, name), expected)


@check("margin_loss")
@cases(inputs.margins("hinge"), first=[(T, "hinge")], count=3)
def test_hinge_loss(student, t, name, expected):
    """The hinge loss is right."""
    assert_close(student.margin_loss(t, name), expected)


@check("margin_loss")
@cases(inputs.margins("exponential"), first=[(T, "exponential")], count=3)
def test_exponential_loss(student, t, name, expected):
    """The exponential loss is right."""
    assert_close(student.margin_loss(t, name), expected)


@check("margin_loss")
@cases(inputs.margins("hard"), first=[(T, "hard"), (np.array([0.9999, 1.0001]), "hard")], count=3)
def test_hard_loss(student, t, name, expected):
    """The hard loss is 0 from a margin of 1 on, and inf below it."""
    assert_close(student.margin_loss(t, name), expected)


@check("svm_dual", weight=2)
@cases(duals.soft(15), first=[(*OVERLAP, 2.0), (*LINE, 0.2)], count=4, expected=svm_primal)
def test_soft_gap(student, X, y, gamma, expected):
    """The soft α is feasible, and closes the duality gap."""
    assert_no_gap(X, y, gamma, student.svm_dual(X, y, gamma), expected)


@check("svm_dual")
@cases(duals.hard(15), first=[(*LINE, None), (*TIGHT, None)], count=3, expected=svm_primal)
def test_hard_gap(student, X, y, gamma, expected):
    """The hard α is feasible, and closes the duality gap."""
    assert_no_gap(X, y, gamma, student.svm_dual(X, y, gamma), expected)


@check("svm_from_dual", weight=2)
@cases(duals.solved(12, duals.SOFT), first=[(*OVERLAP, np.array([0, 0.25, 0.5, 0.5, 0.25]), 0.5)])
def test_soft_hyperplane(student, X, y, alpha, gamma, expected):
    """(w, b) is the soft SVM's, when some entries of α are at γ."""
    assert_close(student.svm_from_dual(X, y, alpha, gamma), expected, "(w, b)")


@check("svm_from_dual")
@cases(duals.solved(12, None), first=[(*LINE, np.array([0.0, 0.5, 0.5]), None)], count=4)
def test_hard_hyperplane(student, X, y, alpha, gamma, expected):
    """(w, b) is the hard SVM's."""
    assert_close(student.svm_from_dual(X, y, alpha, gamma), expected, "(w, b)")


@check("lssvm_fit")
@cases(
    inputs.regressions("p < n", SMALL),
    first=[(*THREE_POINTS, 2.0), (*FOUR_POINTS, 0.25)],
    count=5,
    expected=lssvm_descent,
)
def test_fit_with_more_samples(student, X, y, gamma, expected):
    """For p < n, the closed form is where a gradient method ends."""
    assert_close(student.lssvm_fit(X, y, gamma), expected, "(w, b)")


@check("lssvm_fit")
@cases(
    inputs.regressions("p ≥ n", SMALL),
    first=[(*SQUARE, 2.0), (*WIDE, 0.25)],
    count=5,
    expected=lssvm_descent,
)
def test_fit_with_more_features(student, X, y, gamma, expected):
    """For p ≥ n, the closed form is where a gradient method ends."""
    assert_close(student.lssvm_fit(X, y, gamma), expected, "(w, b)")


@check("lssvm_gradient")
@cases(inputs.hyperplanes("p < n", SMALL), first=[(*THREE_POINTS, np.array([2.0]), -1.0, 2.0)])
def test_lssvm_gradient(student, X, y, w, b, gamma, expected):
    """The gradient has the right value."""
    assert_close(student.lssvm_gradient(X, y, w, b, gamma), expected, "(grad_w, grad_b)")


@check("lssvm_descent", weight=2)
@cases(
    descents.problems("lssvm", "p < n", "quick", most=8),
    first=[(*THREE_POINTS, 2.0)],
    count=2,
    expected=lssvm_fit,
)
def test_descent_with_more_samples(student, X, y, gamma, expected):
    """For p < n, the gradient method ends at the closed form."""
    assert_converged(student.lssvm_descent(X, y, gamma), expected, "(w, b)")


@check("lssvm_descent", weight=2)
@cases(
    descents.problems("lssvm", "p ≥ n", "quick", most=8),
    first=[(*SQUARE, 2.0), (*WIDE, 0.25)],
    count=1,
    expected=lssvm_fit,
)
def test_descent_with_more_features(student, X, y, gamma, expected):
    """For p ≥ n, the gradient method ends at the closed form."""
    assert_converged(student.lssvm_descent(X, y, gamma), expected, "(w, b)")


@check("lssvm_descent")
@cases(
    descents.gentle_then_steep("lssvm", steepness=2.5e4),
    count=1,
    expected=lambda *pair: [lssvm_fit(*case) for case in pair],
)
def test_lssvm_step(student, gentle, steep, expected):
    """The step suits a small γ, and a large one."""
    for case, best in zip((gentle, steep), expected, strict=True):
        assert_converged(student.lssvm_descent(*case), best, "(w, b)")


@check("lssvm_descent")
@cases(descents.problems("lssvm", "p < n", "slow", most=12), count=2, expected=lssvm_fit)
def test_lssvm_patience(student, X, y, gamma, expected):
    """The method goes on for long enough when the condition number is in the hundreds."""
    assert_converged(student.lssvm_descent(X, y, gamma), expected, "(w, b)")


@check("lssvm_errors")
@cases(
    inputs.experiments("p < n", SMALL),
    first=[(*THREE_POINTS, np.array([[-1.0, 2.0]]), np.array([-1.0, 1.0]), 2.0)],
)
def test_mean_squared_errors(student, X_train, y_train, X_test, y_test, gamma, expected):
    """Both errors are those of the LSSVM of the training set."""
    got = student.lssvm_errors(X_train, y_train, X_test, y_test, gamma)
    assert_close(got, expected, "(E_train, E_test)")


@check("logistic_objective", weight=2)
@cases(inputs.logistic_points(SMALL, (1, 10)), first=[(*THREE_POINTS, np.array([0.5]), 2.0)])
def test_objective(student, X, y, w, gamma, expected):
    """The objective has the right value."""
    assert_close(student.logistic_objective(X, y, w, gamma), expected)


@check("logistic_objective")
@cases(
    first=[((*FAR, np.array([0.5]), 2.0), (1000 * FAR[0], FAR[1], np.array([5.0]), 2.0))],
    expected=lambda *pair: [logistic_objective(*case) for case in pair],
)
def test_objective_at_large_margins(student, near, far, expected):
    """It stays finite and right when the margins grow to ±10,000."""
    for case, value in zip((near, far), expected, strict=True):
        assert_close(student.logistic_objective(*case), value)


@check("logistic_gradient", weight=2)
@cases(inputs.logistic_points(SMALL, (1, 10)), first=[(*FAR, np.array([0.5]), 2.0)])
def test_gradient_away_from_zero(student, X, y, w, gamma, expected):
    """The gradient is right away from w = 0."""
    assert_close(student.logistic_gradient(X, y, w, gamma), expected)


@check("logistic_gradient")
@cases(
    first=[((*FAR, np.array([0.5]), 2.0), (1000 * FAR[0], FAR[1], np.array([5.0]), 2.0))],
    expected=lambda *pair: [logistic_gradient(*case) for case in pair],
)
def test_gradient_at_large_margins(student, near, far, expected):
    """It stays finite and right when the margins grow to ±10,000."""
    for case, value in zip((near, far), expected, strict=True):
        assert_close(student.logistic_gradient(*case), value)


@check("logistic_descent", weight=3)
@cases(
    descents.problems("logistic", "p < n", "quick", most=10),
    first=[(*FOUR_POINTS, 0.25), (*SQUARE, 2.0)],
    count=2,
    expected=logistic_optimum,
)
def test_reaches_the_minimiser(student, X, y, gamma, expected):
    """The gradient method ends where Newton's does."""
    assert_converged(student.logistic_descent(X, y, gamma), expected, "w")


@check("logistic_descent")
@cases(
    descents.gentle_then_steep("logistic", steepness=600),
    count=1,
    expected=lambda *pair: [logistic_optimum(*case) for case in pair],
)
def test_logistic_step(student, gentle, steep, expected):
    """The step suits a small γ, and a large one."""
    for case, best in zip((gentle, steep), expected, strict=True):
        assert_converged(student.logistic_descent(*case), best, "w")


@check("logistic_descent")
@cases(descents.problems("logistic", "p < n", "slow", most=20), count=2, expected=logistic_optimum)
def test_logistic_patience(student, X, y, gamma, expected):
    """The method goes on for long enough when the condition number is in the hundreds."""
    assert_converged(student.logistic_descent(X, y, gamma), expected, "w")


@check("harmonic_labels")
@cases(graphs.labelled(graphs.SMALL), first=[(TRIANGLE, LABELS), (KITE, LABELS)], count=5)
def test_harmonic_scores(student, K, y_known, expected):
    """The scores of the unknown points are right."""
    assert_close(student.harmonic_labels(K, y_known), expected)


@check("normalised_labels")
@cases(graphs.labelled(graphs.SMALL), first=[(TRIANGLE, LABELS), (KITE, LABELS)], count=5)
def test_normalised_scores(student, K, y_known, expected):
    """The scores of the unknown points are right."""
    assert_close(student.normalised_labels(K, y_known), expected)


@check("propagate_labels", weight=2)
@cases(
    graphs.labelled(12),
    first=[(TRIANGLE, LABELS), (KITE, LABELS)],
    count=3,
    expected=normalised_labels,
)
def test_reaches_the_fixed_point(student, K, y_known, expected):
    """Propagation ends at the scores of the normalised problem."""
    assert_close(student.propagate_labels(K, y_known), expected, rtol=ITERATIVE)


@check("propagate_labels")
@cases(graphs.weakly_labelled(), count=2, expected=normalised_labels)
def test_weak_ties(student, K, y_known, expected):
    """It goes on for long enough when some points are barely tied to the known ones."""
    assert_close(student.propagate_labels(K, y_known), expected, rtol=ITERATIVE)


@check("spectral_clustering")
@cases(graphs.clustered(15), first=[(TWO_PAIRS,)], count=5)
def test_two_groups(student, K, expected):
    """The groups are the signs of the second eigenvector of D − K."""
    assert_same_groups(student.spectral_clustering(K), expected)


@check("spectral_clustering")
@cases(graphs.clustered(20, unlike="normalised"), count=4)
def test_uneven_degrees(student, K, expected):
    """They still are when the degrees are far from equal."""
    assert_same_groups(student.spectral_clustering(K), expected)


@check("spectral_clustering")
@cases(graphs.lopsided(), count=2)
def test_uneven_groups(student, K, expected):
    """They still are when one group is much the larger."""
    assert_same_groups(student.spectral_clustering(K), expected)
