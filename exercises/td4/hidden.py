"""The checks that only the instructor runs: larger inputs, edge cases, and certificates."""

import numpy as np
from hypothesis import strategies as st

from exercises.common.drawing import fixed, gaussians
from exercises.td4 import descents, duals, graphs, inputs
from exercises.td4.assertions import (
    EXACT,
    ITERATIVE,
    assert_bounded,
    assert_converged,
    assert_no_gap,
    assert_same_groups,
)
from exercises.td4.certificates import (
    assert_kkt,
    assert_logistic_stationary,
    assert_lssvm_stationary,
)
from exercises.td4.clouds import FOUR_POINTS, ONE_POINT, REPEATED, SQUARE, THREE_POINTS, WIDE
from exercises.td4.graphs import KITE, TRIANGLE
from exercises.td4.inputs import LARGE
from exercises.td4.oracle import complex_step, least_energy, logistic_optimum, svm_primal
from exercises.td4.pace import of_each
from grader.checks import assert_close, cases, check
from reference.td4 import lssvm_descent, lssvm_fit, normalised_labels

FINITE = "logistic", "square", "hinge", "exponential"
ONE_CLASS_KNOWN = [(KITE, np.array([-1.0])), (KITE, np.ones(3))]
TWO_POINTS = np.array([[2.0, 1.0], [1.0, 3.0]]), np.array([-1.0])
# Scores do not depend on the scale of K. The last graph has normalised scores beyond ±1.
ODD_GRAPHS = [
    *ONE_CLASS_KNOWN,
    TWO_POINTS,
    (KITE / 3000, np.array([1.0, -1.0])),
    (TRIANGLE + np.diag([0, 0, 30]), np.array([1.0, 1.0])),
]
(LARGEST,) = fixed(gaussians, (LARGE, LARGE))
# A feature that is given twice, and one that is constant, make XXᵀ and X̃X̃ᵀ singular.
REDUNDANT = np.array([[0.0, 1, 3, 4], [0, 1, 3, 4], [2, 2, 2, 2]]), np.array([-1.0, 1, 1, 1])
# Every margin is −9, or 12: a shortcut for large margins must not begin so early.
MIRRORED = np.array([[100.0, -100.0]]), np.array([1.0, -1.0])
NOT_YET_LARGE = [(*MIRRORED, np.array([w]), 10.0) for w in (-0.09, 0.12)]
SMALL_CLOUDS = [(*cloud, np.array([0.5, -2.0]), 0.5) for cloud in (ONE_POINT, REPEATED)]


def lssvm_differences(X, y, w, b, gamma):
    def objective(v):
        return v[:-1] @ v[:-1] / 2 + gamma / 2 * np.sum((v[:-1] @ X + v[-1] - y) ** 2)

    gradient = complex_step(objective, np.append(w, b))
    return gradient[:-1], gradient[-1]


def logistic_differences(X, y, w, gamma):
    return complex_step(lambda v: v @ v / 2 + gamma * np.log(1 + np.exp(-y * (v @ X))).sum(), w)


def assert_dual_solved(X, y, gamma, alpha, primal):
    assert_kkt(X, y, gamma, alpha, primal)
    assert_no_gap(X, y, gamma, alpha, primal)


def assert_descent_optimal(X, y, gamma, got, best):
    assert_bounded(got, "(w, b)")
    assert_lssvm_stationary(X, y, gamma, got, best, ITERATIVE)
    assert_converged(got, best, "(w, b)")


def assert_logistic_optimal(X, y, gamma, w, best):
    assert_bounded(w, "w")
    assert_logistic_stationary(X, y, gamma, w, best)
    assert_converged(w, best, "w")


@check("margin_loss")
@cases(
    first=[
        *((np.array([t]), name) for t in (-30.0, 30.0, -11.0, 16.0, 5.0, -0.25) for name in FINITE),
        (np.array([30.0, 1.0]), "hard"),
        (np.array([-30.0]), "hard"),
        *((np.array([1 + 1e-12, 1 - 1e-12, 1, 1]), name) for name in (*FINITE, "hard")),
        *((np.array([0.9999, 1.0001]), name) for name in FINITE),
    ]
)
def test_ends_of_the_range(student, t, name, expected):
    """Each loss is right at ±30, very near 1, and for a vector of one entry."""
    assert_close(student.margin_loss(t, name), expected)


@check("svm_dual", weight=2)
@cases(
    duals.soft(60, repeats=5), first=[(*SQUARE, 10.0), (*WIDE, 0.01)], count=4, expected=svm_primal
)
def test_soft_kkt(student, X, y, gamma, expected):
    """With a number for γ, α is optimal at any size, and when samples repeat."""
    assert_dual_solved(X, y, gamma, student.svm_dual(X, y, gamma), expected)


@check("svm_dual")
@cases(
    st.tuples(duals.soft(40, (0.01, 0.02)), duals.soft(40, (5, 10))),
    count=2,
    expected=of_each(svm_primal),
)
def test_extreme_gammas(student, small, large, expected):
    """α is optimal for γ near 0.01, and for γ near 10."""
    for case, primal in zip((small, large), expected, strict=True):
        assert_dual_solved(*case, student.svm_dual(*case), primal)


@check("svm_dual")
@cases(
    st.tuples(duals.hard(60), duals.hard(30, scale=0.1)),
    count=2,
    expected=of_each(svm_primal),
)
def test_hard_kkt(student, plain, shrunk, expected):
    """With gamma=None, α is optimal however large its entries must be."""
    for case, primal in zip((plain, shrunk), expected, strict=True):
        assert_dual_solved(*case, student.svm_dual(*case), primal)


@check("svm_from_dual", weight=2)
@cases(
    duals.solved(60, duals.SOFT),
    first=[*duals.BELOW_GAMMA, *map(duals.near_a_bound, (0.00095, 0.99905))],
)
def test_soft_hyperplane_at_any_size(student, X, y, alpha, gamma, expected):
    """The soft SVM's (w, b) is right at any size, and when an αᵢ is near 0 or γ."""
    assert_close(student.svm_from_dual(X, y, alpha, gamma), expected, "(w, b)")


@check("svm_from_dual")
@cases(duals.solved(20, (0.02, 1), free_in="one class"), count=4)
def test_free_in_one_class(student, X, y, alpha, gamma, expected):
    """(w, b) is right when the αᵢ strictly between 0 and γ all belong to one class."""
    assert_close(student.svm_from_dual(X, y, alpha, gamma), expected, "(w, b)")


@check("svm_from_dual")
@cases(duals.solved(60, None), first=[(*duals.TIGHT, np.array([800.0, 800, 0]), None)], count=4)
def test_hard_hyperplane_at_any_size(student, X, y, alpha, gamma, expected):
    """The hard SVM's (w, b) is right at any size."""
    assert_close(student.svm_from_dual(X, y, alpha, gamma), expected, "(w, b)")


@check("lssvm_fit")
@cases(
    inputs.regressions("p < n", LARGE),
    first=[(*REDUNDANT, 3.0), (*REPEATED, 2.0), (*FOUR_POINTS, 1e-3), (*FOUR_POINTS, 100.0)],
    expected=lssvm_descent,
)
def test_fit_is_optimal_with_more_samples(student, X, y, gamma, expected):
    """For p < n, (w, b) minimises the objective at any size and for any γ."""
    got = student.lssvm_fit(X, y, gamma)
    assert_lssvm_stationary(X, y, gamma, got, expected, EXACT)
    assert_close(got, expected, "(w, b)")


@check("lssvm_fit")
@cases(
    inputs.regressions("p ≥ n", LARGE),
    first=[(*SQUARE, 1e-3), (*SQUARE, 100.0), (*ONE_POINT, 2.0), (*LARGEST, 0.1)],
    expected=lssvm_descent,
)
def test_fit_is_optimal_with_more_features(student, X, y, gamma, expected):
    """For p ≥ n, (w, b) minimises the objective at any size and for any γ."""
    got = student.lssvm_fit(X, y, gamma)
    assert_lssvm_stationary(X, y, gamma, got, expected, EXACT)
    assert_close(got, expected, "(w, b)")


@check("lssvm_gradient")
@cases(
    inputs.hyperplanes("p < n", LARGE) | inputs.hyperplanes("p ≥ n", LARGE),
    first=[
        (*SQUARE, np.array([1.0, -2.0, 0.5]), 1.5, 0.5),
        (*FOUR_POINTS, np.zeros(2), 0.0, 3.0),
        *[(*cloud, np.array([0.5, -2.0]), 1.5, 0.5) for cloud in (ONE_POINT, REPEATED)],
    ],
    expected=lssvm_differences,
)
def test_lssvm_differences(student, X, y, w, b, gamma, expected):
    """The gradient agrees with the finite differences of the objective, for any p and n."""
    assert_close(student.lssvm_gradient(X, y, w, b, gamma), expected, "(grad_w, grad_b)")


@check("lssvm_descent", weight=2)
@cases(
    descents.problems("lssvm", "p < n", "quick"),
    first=[(*REPEATED, 2.0)],
    count=3,
    expected=lssvm_fit,
)
def test_descent_is_optimal_with_more_samples(student, X, y, gamma, expected):
    """For p < n, the gradient method ends at the minimiser, at any size."""
    assert_descent_optimal(X, y, gamma, student.lssvm_descent(X, y, gamma), expected)


@check("lssvm_descent", weight=2)
@cases(descents.problems("lssvm", "p ≥ n", "quick"), count=3, expected=lssvm_fit)
def test_descent_is_optimal_with_more_features(student, X, y, gamma, expected):
    """For p ≥ n, the gradient method ends at the minimiser, at any size."""
    assert_descent_optimal(X, y, gamma, student.lssvm_descent(X, y, gamma), expected)


@check("lssvm_descent")
@cases(descents.easy_then_slow("lssvm", "p ≥ n"), count=2, expected=of_each(lssvm_fit))
def test_slow_descent_with_more_features(student, easy, slow, expected):
    """The method solves an easy problem, then a slow one with p ≥ n."""
    for case, best in zip((easy, slow), expected, strict=True):
        assert_descent_optimal(*case, student.lssvm_descent(*case), best)


@check("lssvm_errors")
@cases(
    inputs.experiments("p < n", LARGE),
    first=[
        (*THREE_POINTS, np.array([[2.0]]), np.array([-1.0]), 0.5),
        (*REPEATED, REPEATED[0] + 1, REPEATED[1], 2.0),
    ],
    count=5,
)
def test_errors_at_any_size(student, X_train, y_train, X_test, y_test, gamma, expected):
    """The errors are right for sets of any size."""
    got = student.lssvm_errors(X_train, y_train, X_test, y_test, gamma)
    assert_close(got, expected, "(E_train, E_test)")


@check("lssvm_errors")
@cases(
    inputs.experiments("p ≥ n", LARGE),
    first=[(X, y, X[::-1] + 1, -y, 0.5) for X, y in (SQUARE, WIDE)],
    count=5,
)
def test_errors_with_more_features(student, X_train, y_train, X_test, y_test, gamma, expected):
    """The errors are right for p ≥ n."""
    got = student.lssvm_errors(X_train, y_train, X_test, y_test, gamma)
    assert_close(got, expected, "(E_train, E_test)")


@check("logistic_objective", weight=2)
@cases(
    inputs.logistic_points(LARGE, (1, 20)),
    first=[
        (*FOUR_POINTS, np.zeros(2), 3.0),
        (*SQUARE, np.array([1.0, -2.0, 0.5]), 0.5),
        *SMALL_CLOUDS,
    ],
)
def test_objective_at_any_size(student, X, y, w, gamma, expected):
    """The objective is right for any p and n."""
    assert_close(student.logistic_objective(X, y, w, gamma), expected)


@check("logistic_objective")
@cases(inputs.logistic_points(LARGE, (20, 1e4)), first=NOT_YET_LARGE, count=12)
def test_objective_at_any_margin(student, X, y, w, gamma, expected):
    """The objective is right when small and large margins are mixed."""
    assert_close(student.logistic_objective(X, y, w, gamma), expected)


@check("logistic_gradient", weight=2)
@cases(
    inputs.logistic_points(LARGE, (1, 20)),
    first=[
        (*FOUR_POINTS, np.zeros(2), 3.0),
        (*SQUARE, np.array([1.0, -2.0, 0.5]), 0.5),
        *SMALL_CLOUDS,
    ],
    expected=logistic_differences,
)
def test_logistic_differences(student, X, y, w, gamma, expected):
    """The gradient agrees with the finite differences of the objective, for any p and n."""
    assert_close(student.logistic_gradient(X, y, w, gamma), expected)


@check("logistic_gradient")
@cases(inputs.logistic_points(LARGE, (20, 1e4)), first=NOT_YET_LARGE, count=12)
def test_gradient_at_any_margin(student, X, y, w, gamma, expected):
    """The gradient is right when small and large margins are mixed."""
    assert_close(student.logistic_gradient(X, y, w, gamma), expected)


@check("logistic_descent", weight=2)
@cases(
    descents.problems("logistic", "p < n", "quick"),
    first=[(*THREE_POINTS, 3.0), (*REPEATED, 2.0)],
    count=3,
    expected=logistic_optimum,
)
def test_stationary_with_more_samples(student, X, y, gamma, expected):
    """For p < n, the gradient vanishes at the result, at any size."""
    assert_logistic_optimal(X, y, gamma, student.logistic_descent(X, y, gamma), expected)


@check("logistic_descent", weight=2)
@cases(
    descents.problems("logistic", "p ≥ n", "quick"),
    first=[(*WIDE, 2.0)],
    count=3,
    expected=logistic_optimum,
)
def test_stationary_with_more_features(student, X, y, gamma, expected):
    """For p ≥ n, the gradient vanishes at the result, at any size."""
    assert_logistic_optimal(X, y, gamma, student.logistic_descent(X, y, gamma), expected)


@check("harmonic_labels")
@cases(
    graphs.labelled(graphs.LARGE) | graphs.labelled(graphs.LARGE, known="half"),
    first=ODD_GRAPHS,
    expected=lambda K, y_known: least_energy(K, y_known, np.ones(len(K))),
)
def test_least_energy(student, K, y_known, expected):
    """The scores are right for any number of known points, and any scale of K."""
    assert_close(student.harmonic_labels(K, y_known), expected)


@check("harmonic_labels", weight=0.5)
@cases(graphs.weakly_labelled(), count=2)
def test_harmonic_with_weak_ties(student, K, y_known, expected):
    """The scores are right when some points are barely tied to the known ones."""
    assert_close(student.harmonic_labels(K, y_known), expected)


@check("normalised_labels")
@cases(
    graphs.labelled(graphs.LARGE) | graphs.labelled(graphs.LARGE, known="half"),
    first=ODD_GRAPHS,
    expected=lambda K, y_known: least_energy(K, y_known, K.sum(axis=1)),
)
def test_least_normalised_energy(student, K, y_known, expected):
    """The scores are right for any number of known points, and any scale of K."""
    assert_close(student.normalised_labels(K, y_known), expected)


@check("normalised_labels", weight=0.5)
@cases(graphs.weakly_labelled(), count=2)
def test_normalised_with_weak_ties(student, K, y_known, expected):
    """The scores are right when some points are barely tied to the known ones."""
    assert_close(student.normalised_labels(K, y_known), expected)


@check("propagate_labels", weight=2)
@cases(graphs.labelled(graphs.LARGE), first=ODD_GRAPHS, count=4, expected=normalised_labels)
def test_propagates_at_any_size(student, K, y_known, expected):
    """Propagation is right whatever the number of points, and of known ones."""
    assert_close(student.propagate_labels(K, y_known), expected, rtol=ITERATIVE)


@check("spectral_clustering")
@cases(
    graphs.clustered(graphs.LARGE), first=[(TRIANGLE,), graphs.barely_cut(graphs.LARGE)], count=3
)
def test_groups_at_any_size(student, K, expected):
    """The groups are right at any size, and when the eigenvector has entries near 0."""
    assert_same_groups(student.spectral_clustering(K), expected)


@check("spectral_clustering")
@cases(graphs.clustered(30, unlike="two means"), count=4)
def test_cut_at_zero(student, K, expected):
    """The groups are the eigenvector's signs, even where its entries gather in another way."""
    assert_same_groups(student.spectral_clustering(K), expected)


@check("spectral_clustering")
@cases(graphs.clustered(30, unlike="affinity"), count=4)
def test_degrees_count(student, K, expected):
    """The groups are those of D − K, even where K alone gives others."""
    assert_same_groups(student.spectral_clustering(K), expected)
