"""The checks that students can run."""

import numpy as np

from exercises.td5 import experiments, grams, inputs
from exercises.td5.assertions import (
    ITERATIVE,
    assert_factor,
    assert_feature_map,
    assert_fourier_map,
    assert_laws,
    assert_monomials,
    assert_same_machine,
    assert_svm,
    assert_tells_apart,
    assert_twins,
)
from exercises.td5.grams import AFFINE, DEFINITE, INDEFINITE, LABELS, RANK_ONE, SMOOTH
from exercises.td5.inputs import drawn, sized
from exercises.td5.laws import law_of, laws_of
from exercises.td5.oracle import fourier_gram, quadratic_gram
from grader.checks import assert_close, cases, check, tr
from reference.td5 import kernel_logistic

X = np.array([[1.0, -2.0, 0.5], [3.0, 0.0, -1.0]])
Z = np.array([[2.0, -1.0], [1.0, 0.5]])
OMEGA = np.array([[0.5, -0.2, 0.1, 0.9], [0.3, 0.4, -0.7, -0.1]])
Y = np.array([1.0, -1.0, -1.0])


@check("toy_features")
@cases(drawn(inputs.plane, 8, name="rings"), first=[(X, "rings")], count=2)
def test_rings(student, X, name, expected):
    """The features of the rings are right."""
    assert_close(student.toy_features(X, name), expected)


@check("toy_features")
@cases(drawn(inputs.plane, 8, name="moons"), first=[(X, "moons")], count=2)
def test_moons(student, X, name, expected):
    """The features of the moons are right."""
    assert_close(student.toy_features(X, name), expected)


@check("monomial_features")
@cases(drawn(inputs.monomials, 3, 6, degree=3), first=[(X, 2), (X, 4)], count=2)
def test_each_monomial_once(student, X, degree, expected):
    """Each monomial has one row, and there is no other."""
    assert_monomials(student.monomial_features(X, degree), expected)


@check("quadratic_features")
@cases(drawn(inputs.quadratics, 4, 5, 5), first=[(X, Z, 3.0)], count=3, expected=quadratic_gram)
def test_quadratic_products(student, X, Z, c, expected):
    """The inner products of the features are (xᵀz + c)²."""
    assert_feature_map(student.quadratic_features(X, c), student.quadratic_features(Z, c), expected)


@check("gaussian_kernel")
@cases(drawn(inputs.two_sets, 4, 6, 6), first=[(X, Z, 3.0)], count=3)
def test_gaussian(student, X, Z, sigma, expected):
    """The Gaussian kernel is right."""
    assert_close(student.gaussian_kernel(X, Z, sigma), expected)


@check("polynomial_kernel")
@cases(drawn(inputs.polynomials, 4, 6, 6), first=[(X, Z, np.array([3.0, -1.0, 2.0]))], count=3)
def test_polynomial(student, X, Z, coefficients, expected):
    """The polynomial kernel is right."""
    assert_close(student.polynomial_kernel(X, Z, coefficients), expected)


@check("laplacian_kernel")
@cases(drawn(inputs.two_sets, 4, 6, 6, order=1), first=[(X, Z, 3.0)], count=3)
def test_laplacian(student, X, Z, sigma, expected):
    """The Laplacian kernel is right."""
    assert_close(student.laplacian_kernel(X, Z, sigma), expected)


@check("cauchy_kernel")
@cases(drawn(inputs.two_sets, 4, 6, 6), first=[(X, Z, 3.0)], count=3)
def test_cauchy(student, X, Z, sigma, expected):
    """The Cauchy kernel is right."""
    assert_close(student.cauchy_kernel(X, Z, sigma), expected)


@check("is_mercer")
@cases(
    drawn(grams.pairs, 6, kind="definite", negative=(-1.0,)),
    first=[(DEFINITE, INDEFINITE), (np.eye(3), np.diag([1.0, -1.0, -2.0]))],
    count=2,
)
def test_definite_or_not(student, good, bad):
    """The answer is True for a definite matrix, and False if an eigenvalue is negative."""
    assert_tells_apart(student.is_mercer, good, bad)


@check("is_mercer")
@cases(
    first=[
        (RANK_ONE, np.diag([0.0, 2.0, -1.0])),
        (np.diag([1.0, -9e-11]), np.diag([1.0, -0.00101])),
        *sized(grams.pairs, (12,), (20,), kind="singular", negative=(-1.0,)),
    ]
)
def test_singular(student, good, bad):
    """A zero eigenvalue is allowed, even if rounding takes it just below 0."""
    assert_tells_apart(student.is_mercer, good, bad)


@check("is_mercer")
@cases(drawn(grams.lopsided, 5), first=[(DEFINITE, np.array([[2.0, 1.0], [0.0, 2.0]]))], count=2)
def test_symmetry(student, good, bad):
    """The answer is False for a matrix that is not symmetric."""
    assert_tells_apart(student.is_mercer, good, bad)


@check("mercer_features")
@cases(drawn(grams.matrices, 6, kind="definite"), first=[(SMOOTH,)], count=2)
def test_definite_factor(student, K):
    """ΦᵀΦ = K when K is definite."""
    assert_factor(student.mercer_features(K), K)


@check("mercer_features")
@cases(first=[(RANK_ONE,), *sized(grams.matrices, (12,), (20,), kind="singular")])
def test_singular_factor(student, K):
    """ΦᵀΦ = K when K is singular."""
    assert_factor(student.mercer_features(K), K)


@check("decision_values")
@cases(drawn(inputs.expansions, 6, 6), first=[(X, np.array([2.0, -1.0]), 0.5)], count=3)
def test_scores(student, K_new, beta, b, expected):
    """The scores are right."""
    assert_close(student.decision_values(K_new, beta, b), expected)


@check("kernel_svm", weight=2)
@cases(
    drawn(grams.svm_problems, 12, kind="gaussian"),
    first=[(SMOOTH, LABELS, 4.0), (AFFINE, LABELS, 0.5)],
    count=2,
    expected=grams.svm_optimum,
)
def test_duality_gap(student, K, y, gamma, expected):
    """α meets the constraints and maximises the dual, and (β, b) minimises the primal."""
    assert_svm(K, y, gamma, student.kernel_svm(K, y, gamma), expected)


@check("kernel_lssvm", weight=2)
@cases(
    drawn(grams.problems, 12, kind="gaussian"),
    first=[(SMOOTH, LABELS, 4.0), (AFFINE, LABELS, 0.5)],
    count=2,
)
def test_least_squares(student, K, y, gamma, expected):
    """(β, b) minimises the LSSVM's objective, as judged by Kβ and b."""
    assert_same_machine(K, student.kernel_lssvm(K, y, gamma), expected)


@check("kernel_logistic", weight=2)
@cases(
    drawn(grams.problems, 12, kind="gaussian"),
    first=[
        (SMOOTH, LABELS, 4.0),
        (AFFINE, LABELS, 0.5),
        *sized(grams.problems, (20,), kind="gaussian", gamma=60.0),
    ],
    count=2,
)
def test_logistic_scores(student, K, y, gamma, expected):
    """β minimises the logistic objective, as judged by the scores Kβ."""
    assert_close(K @ student.kernel_logistic(K, y, gamma), K @ expected, "Kβ", rtol=ITERATIVE)


@check("kernel_logistic")
@cases(
    first=[(grams.EASY, grams.SLOWEST)],
    expected=lambda *pair: [kernel_logistic(*case) for case in pair],
)
def test_slow_problem(student, easy, slow, expected):
    """Kβ is right on an easy problem, then on one that takes over 1,000 plain updates."""
    for (K, y, gamma), beta in zip((easy, slow), expected, strict=True):
        assert_close(K @ student.kernel_logistic(K, y, gamma), K @ beta, "Kβ", rtol=ITERATIVE)


@check("error_curves")
@cases(first=sized(experiments.curves, (2, 8, 6), (2, 12, 20), (3, 20, 30), (2, 25, 40)))
def test_both_curves(student, X_train, y_train, X_test, y_test, sigmas, gamma, expected):
    """The training and test errors are right for each σ."""
    got = student.error_curves(X_train, y_train, X_test, y_test, sigmas, gamma)
    assert_close(got, expected, "(train_errors, test_errors)")


@check("draw_frequencies")
@cases(first=[(("gaussian", 2, 1500, 3.0, 1), ("gaussian", 2, 1500, 0.5, 4))], expected=laws_of)
def test_gaussian_law(student, wide, narrow, expected):
    """The frequencies of the Gaussian kernel are independent, and have the right law."""
    assert_laws(student.draw_frequencies, (wide, narrow), expected)


@check("draw_frequencies")
@cases(
    first=[
        (
            [
                ("laplacian", 2, 1500, 3.0, 2),
                ("cauchy", 2, 1500, 3.0, 3),
                ("laplacian", 2, 1500, 0.5, 5),
                ("cauchy", 2, 1500, 0.5, 6),
            ],
        )
    ],
    expected=lambda calls: laws_of(*calls),
)
def test_other_laws(student, calls, expected):
    """The frequencies of the Laplacian and Cauchy kernels are independent, with the right laws."""
    assert_laws(student.draw_frequencies, calls, expected)


@check("draw_frequencies")
@cases(
    first=[(name, 2, 200, 3.0, 0) for name in ("gaussian", "laplacian", "cauchy")], expected=law_of
)
def test_seed(student, name, p, N, sigma, seed, expected):
    """The same seed gives the same frequencies, and another seed others."""
    first = student.draw_frequencies(name, p, N, sigma, seed)
    other = student.draw_frequencies(name, p, N, sigma, seed + 1)
    assert not np.array_equal(first, other), tr("Two seeds give the same frequencies.")
    again = student.draw_frequencies(name, p, N, sigma, seed)
    assert np.array_equal(first, again), tr("The same seed gives other frequencies the next time.")


@check("fourier_features")
@cases(
    drawn(inputs.projections, 4, 5, 5, 8),
    first=[(X, Z, OMEGA[:, :3]), (X, Z, OMEGA)],
    count=3,
    expected=fourier_gram,
)
def test_fourier_products(student, X, Z, Omega, expected):
    """The inner products of the features are the means of the cos(ωᵀ(x − z))."""
    assert_fourier_map(student.fourier_features, X, Z, Omega, expected)


@check("approximation_errors")
@cases(drawn(inputs.approximations, 4, 6, 12), first=[(X, OMEGA, 3.0, [1, 2, 4])], count=3)
def test_measured(student, X, Omega, sigma, sizes, expected):
    """‖ΦᵀΦ − K‖ is right for each N."""
    assert_close(student.approximation_errors(X, Omega, sigma, sizes), expected)


@check("predicted_errors")
@cases(drawn(inputs.predictions, 4, 6, 100), first=[(X, 3.0, [1, 4, 100])], count=3)
def test_predicted(student, X, sigma, sizes, expected):
    """The predicted value of ‖ΦᵀΦ − K‖ is right for each N."""
    assert_close(student.predicted_errors(X, sigma, sizes), expected)


@check("fourier_lssvm")
@cases(drawn(inputs.regressions, 4, 12, 6, 6), first=[(X, Y, Z, OMEGA, 4.0)], count=3)
def test_fourier_scores(student, X_train, y_train, X_test, Omega, gamma, expected):
    """The scores of the test points are right."""
    assert_close(student.fourier_lssvm(X_train, y_train, X_test, Omega, gamma), expected)


@check("gaussian_twins")
@cases(first=sized(experiments.twins, (9, 2), (14, 3), (20, 2)))
def test_twins(student, X, y, G, expected):
    """Each twin comes from the mean and the covariance of its own class."""
    assert_twins(student.gaussian_twins(X, y, G), expected)


@check("gaussian_twins")
@cases(first=[*sized(experiments.one_small_class, (16, 8)), *sized(experiments.twins, (10,))])
def test_singular_covariances(student, X, y, G, expected):
    """The twins are right when the covariances are singular, as those of digits are."""
    assert_twins(student.gaussian_twins(X, y, G), expected)


@check("twin_errors")
@cases(first=sized(experiments.comparisons, (16, 2), (30, 2), (50, 3), (60,)))
def test_real_and_twin(student, X, y, G, n_train, sigma, gamma, expected):
    """Both test errors are right."""
    got = student.twin_errors(X, y, G, n_train, sigma, gamma)
    assert_close(got, expected, "(real_error, twin_error)")
