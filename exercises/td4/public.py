"""The checks that students can run."""

import numpy as np

from exercises.td4 import descents, duals, graphs, inputs
from exercises.td4.assertions import (
    ITERATIVE,
    assert_both_converge,
    assert_converged,
    assert_no_gap,
    assert_same_groups,
)
from exercises.td4.clouds import FOUR_POINTS, SQUARE, THREE_POINTS, WIDE
from exercises.td4.duals import LINE, OVERLAP, TIGHT
from exercises.td4.graphs import KITE, TRIANGLE, TWO_PAIRS
from exercises.td4.inputs import SMALL
from exercises.td4.oracle import logistic_optimum, svm_primal
from exercises.td4.pace import of_each
from grader.checks import assert_close, cases, check
from reference.td4 import (
    logistic_gradient,
    logistic_objective,
    lssvm_descent,
    lssvm_fit,
    normalised_labels,
)

T = np.array([-2.0, 0.0, 0.5, 1.0, 1.5, 3.0])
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
    """With a number for γ, α meets the constraints and maximises the dual."""
    assert_no_gap(X, y, gamma, student.svm_dual(X, y, gamma), expected)


@check("svm_dual")
@cases(duals.hard(15), first=[(*LINE, None), (*TIGHT, None)], count=3, expected=svm_primal)
def test_hard_gap(student, X, y, gamma, expected):
    """With gamma=None, α meets the constraints and maximises the dual."""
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
    """For p < n, (w, b) minimises the objective."""
    assert_close(student.lssvm_fit(X, y, gamma), expected, "(w, b)")


@check("lssvm_fit")
@cases(
    inputs.regressions("p ≥ n", SMALL),
    first=[(*SQUARE, 2.0), (*WIDE, 0.25)],
    count=5,
    expected=lssvm_descent,
)
def test_fit_with_more_features(student, X, y, gamma, expected):
    """For p ≥ n, (w, b) minimises the objective."""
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
    expected=of_each(lssvm_fit),
)
def test_lssvm_step(student, gentle, steep, expected):
    """The step suits a small γ, and a large one."""
    assert_both_converge(student.lssvm_descent, (gentle, steep), expected, "(w, b)")


@check("lssvm_descent")
@cases(
    descents.easy_then_slow("lssvm", "p < n", most=12),
    first=[(descents.EASY, descents.SLOWEST["lssvm"])],
    count=2,
    expected=of_each(lssvm_fit),
)
def test_lssvm_patience(student, easy, slow, expected):
    """The method solves an easy problem, then one that takes up to 5,000 plain updates."""
    assert_both_converge(student.lssvm_descent, (easy, slow), expected, "(w, b)")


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
    expected=of_each(logistic_objective),
)
def test_objective_at_large_margins(student, near, far, expected):
    """The objective stays finite and right when the margins grow to ±10,000."""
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
    expected=of_each(logistic_gradient),
)
def test_gradient_at_large_margins(student, near, far, expected):
    """The gradient stays finite and right when the margins grow to ±10,000."""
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
    """The gradient method ends at the minimiser of the objective."""
    assert_converged(student.logistic_descent(X, y, gamma), expected, "w")


@check("logistic_descent")
@cases(
    descents.gentle_then_steep("logistic", steepness=600),
    count=1,
    expected=of_each(logistic_optimum),
)
def test_logistic_step(student, gentle, steep, expected):
    """The step suits a small γ, and a large one."""
    assert_both_converge(student.logistic_descent, (gentle, steep), expected, "w")


@check("logistic_descent")
@cases(
    descents.easy_then_slow("logistic", "p < n", most=20),
    first=[(descents.EASY, descents.SLOWEST["logistic"])],
    count=2,
    expected=of_each(logistic_optimum),
)
def test_logistic_patience(student, easy, slow, expected):
    """The method solves an easy problem, then one that takes up to 5,000 plain updates."""
    assert_both_converge(student.logistic_descent, (easy, slow), expected, "w")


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
@cases(
    graphs.weakly_labelled().map(lambda slow: (graphs.EASY, slow)),
    first=[(graphs.EASY, graphs.SLOWEST)],
    count=2,
    expected=of_each(normalised_labels),
)
def test_weak_ties(student, easy, slow, expected):
    """Propagation solves an easy graph, then one that takes up to 5,000 updates."""
    for case, scores in zip((easy, slow), expected, strict=True):
        assert_close(student.propagate_labels(*case), scores, rtol=ITERATIVE)


@check("spectral_clustering")
@cases(graphs.clustered(15), first=[(TWO_PAIRS,)], count=5)
def test_two_groups(student, K, expected):
    """The groups are the signs of the second eigenvector of D − K."""
    assert_same_groups(student.spectral_clustering(K), expected)


@check("spectral_clustering")
@cases(graphs.clustered(20, unlike="normalised"), count=4)
def test_uneven_degrees(student, K, expected):
    """The groups are right when the row sums of K are far from equal."""
    assert_same_groups(student.spectral_clustering(K), expected)


@check("spectral_clustering")
@cases(graphs.lopsided(), count=2)
def test_uneven_groups(student, K, expected):
    """The groups are right when one is much larger than the other."""
    assert_same_groups(student.spectral_clustering(K), expected)
