"""The checks that only the instructor runs: the limits of each range, and awkward shapes."""

import numpy as np
from hypothesis import strategies as st

from exercises.td5 import experiments, grams, inputs
from exercises.td5.assertions import (
    ITERATIVE,
    assert_factor,
    assert_feature_map,
    assert_fourier_map,
    assert_law,
    assert_laws,
    assert_monomials,
    assert_same_machine,
    assert_svm,
    assert_tells_apart,
    assert_twins,
)
from exercises.td5.grams import TWICE
from exercises.td5.independence import assert_independent_across_seeds
from exercises.td5.inputs import drawn, sized
from exercises.td5.laws import LAWS, law_of, laws_of
from exercises.td5.oracle import fourier_gram, quadratic_gram
from grader.checks import assert_close, cases, check, tr

SHAPES = (1, 1, 1), (1, 4, 3), (3, 1, 4), (3, 4, 1), (4, 4, 4), (30, 40, 40)  # p, n and m
SEEDS = st.integers(0, 2**31 - 1)
# The usual ones, then some so far apart that no way of deriving further seeds makes two overlap.
MANY_SEEDS = [0, 42, 1234, 2**16, *np.random.default_rng(0).integers(2**31, size=596).tolist()]
# A point comes twice, as does a frequency, and another frequency is 0.
REPEATED = np.array([[1.0, -0.5, 1.0, 0.0], [2.0, 0.3, 2.0, 0.0]])
OMEGA = np.array([[0.5, 0.0, 0.5, -0.9, 0.2], [0.3, 0.0, 0.3, 0.4, -1.1]])


def kernel_cases(order):
    return [
        *sized(inputs.two_sets, *SHAPES, order=order),
        *sized(inputs.two_sets, (2, 5, 6), order=order, sigma=0.1),
        *sized(inputs.two_sets, (2, 6, 5), order=order, sigma=10.0),
        (np.array([[-100.0, 99.9, 100.0]]), np.array([[100.0, -99.8]]), 0.1),
        (np.array([[0.0, -0.5]]), np.array([[5.0, 11.0]]), 1.0),  # small values count too
        (np.array([[0.0, -0.5]]), np.array([[10.0, 11.0]]), 1.0),
        (REPEATED / 7, REPEATED / 7 + 3e-5, 0.1),  # nearly equal is not equal
    ]


def machine_cases(make):
    return [
        (np.array([[1.0, 0.5], [0.5, 3.0]]), np.array([1.0, -1.0]), 2.0),
        (*TWICE, 3.0),
        *sized(make, (30,), kind="singular", gamma=0.01),
        *sized(make, (30,), kind="gaussian", gamma=100.0),
        *sized(make, (60,), kind="definite", gamma=0.5),
        *sized(make, (50,), kind="definite", gamma=100.0),
    ]


def laws(p, N, sigma):
    """One case for each kernel, whose seed varies with the grading's."""
    return st.tuples(*(st.tuples(*map(st.just, (name, p, N, sigma)), SEEDS) for name in LAWS))


@check("toy_features")
@cases(
    first=[
        case
        for name in ("rings", "moons")
        for case in sized(inputs.plane, (1,), (2,), (40,), name=name, spread=40)
    ]
)
def test_toys_of_any_size(student, X, name, expected):
    """Both maps are right for any n, and far from the origin."""
    assert_close(student.toy_features(X, name), expected)


@check("monomial_features")
@cases(
    drawn(inputs.monomials, 4, 40, degree=4),
    first=[
        (np.array([[2.0], [-3.0]]), 3),
        (np.array([[2.0, 0.0, -3.0], [2.0, 0.0, -3.0]]), 2),  # distinct monomials, equal rows
        *sized(inputs.monomials, (1, 4, 1), (3, 4, 1), (1, 4, 5), (3, 3, 2), (4, 40, 5)),
    ],
    count=1,
)
def test_monomials_of_any_degree(student, X, degree, expected):
    """The monomials are right for any p, n and degree."""
    assert_monomials(student.monomial_features(X, degree), expected)


@check("quadratic_features")
@cases(
    drawn(inputs.quadratics, 10, 20, 20),
    first=[
        *sized(inputs.quadratics, *SHAPES[:-1]),
        *sized(inputs.quadratics, (3, 5, 4), c=0.0),
        *sized(inputs.quadratics, (10, 40, 40), c=10.0),
    ],
    count=1,
    expected=quadratic_gram,
)
def test_quadratics_of_any_size(student, X, Z, c, expected):
    """The inner products are right for any p and n, and for c = 0."""
    assert_feature_map(student.quadratic_features(X, c), student.quadratic_features(Z, c), expected)


@check("gaussian_kernel")
@cases(drawn(inputs.two_sets, 30, 20, 20), first=kernel_cases(2), count=1)
def test_any_gaussian(student, X, Z, sigma, expected):
    """The kernel is right for any p, n, m and σ."""
    assert_close(student.gaussian_kernel(X, Z, sigma), expected)


@check("polynomial_kernel")
@cases(
    drawn(inputs.polynomials, 30, 20, 20, degree=4),
    first=[
        *sized(inputs.polynomials, *SHAPES, (2, 3, 4, 0), (2, 3, 4, 1), (3, 5, 4, 5)),
        (np.array([[1.0, -2.0]]), np.array([[3.0, 0.0, 1.0]]), np.array([0.0, 2.0, 0.0, 1.0, 0.0])),
        (np.array([[100.0, -100.0]]), np.array([[100.0, 3.0]]), np.array([1.0, -2.0, 0.5])),
    ],
    count=1,
)
def test_any_polynomial(student, X, Z, coefficients, expected):
    """The kernel is right for any p, n, m and degree."""
    assert_close(student.polynomial_kernel(X, Z, coefficients), expected)


@check("laplacian_kernel")
@cases(drawn(inputs.two_sets, 30, 20, 20, order=1), first=kernel_cases(1), count=1)
def test_any_laplacian(student, X, Z, sigma, expected):
    """The kernel is right for any p, n, m and σ."""
    assert_close(student.laplacian_kernel(X, Z, sigma), expected)


@check("cauchy_kernel")
@cases(drawn(inputs.two_sets, 30, 20, 20), first=kernel_cases(2), count=1)
def test_any_cauchy(student, X, Z, sigma, expected):
    """The kernel is right for any p, n, m and σ."""
    assert_close(student.cauchy_kernel(X, Z, sigma), expected)


@check("is_mercer", weight=2)
@cases(
    drawn(grams.pairs, 60, kind="gaussian", negative=(-0.002, -0.002)),
    first=[
        (np.array([[2.0]]), np.array([[-2.0]])),
        (np.diag([0.0, 1.0]), np.diag([0.0, -1.0])),
        *sized(grams.pairs, (30,), kind="singular", negative=(-0.0011,), size=1.0),
        *sized(grams.pairs, (60,), kind="singular", negative=(-0.0011,), size=1000.0),
        *sized(grams.lopsided, (60,)),
        (np.eye(2), np.array([[1.0, 0.01], [0.0, 1.0]])),
        (np.full((2, 2), 499.0), np.array([[500.0, 499.0], [499.0105, 500.0]])),
    ],
    count=2,
)
def test_narrow_failures(student, good, bad):
    """The answer is False for an eigenvalue just below −0.001, or an asymmetry of 0.01."""
    assert_tells_apart(student.is_mercer, good, bad)


@check("mercer_features", weight=2)
@cases(
    drawn(grams.matrices, 60, kind="gaussian"),
    first=[
        (np.array([[4.0]]),),
        (np.diag([0.0, 4.0, 1.0]),),
        (np.eye(6) + 1,),  # `eig` need not give orthogonal vectors for a repeated eigenvalue
        *sized(grams.matrices, (60,), kind="singular", size=1000.0),
        *sized(grams.matrices, (60,), kind="gaussian", size=1.0),
    ],
    count=2,
)
def test_any_factor(student, K):
    """ΦᵀΦ = K at any size, with small, zero or repeated eigenvalues."""
    assert_factor(student.mercer_features(K), K)


@check("decision_values")
@cases(
    drawn(inputs.expansions, 20, 20),
    first=sized(inputs.expansions, (1, 1), (1, 3), (3, 1), (4, 4), (60, 60)),
    count=1,
)
def test_any_expansion(student, K_new, beta, b, expected):
    """The scores are right for any n and m, equal or not."""
    assert_close(student.decision_values(K_new, beta, b), expected)


@check("kernel_svm", weight=2)
@cases(
    drawn(grams.svm_problems, 40, kind="gaussian") | drawn(grams.svm_problems, 40, kind="singular"),
    count=5,
    expected=grams.svm_optimum,
)
def test_gap_for_any_kernel(student, K, y, gamma, expected):
    """The SVM is solved for Gaussian and polynomial kernels."""
    assert_svm(K, y, gamma, student.kernel_svm(K, y, gamma), expected)


@check("kernel_svm")
@cases(first=machine_cases(grams.svm_problems), expected=grams.svm_optimum)
def test_gap_at_the_limits(student, K, y, gamma, expected):
    """The SVM is solved for the least and the greatest n and γ, and when a point is repeated."""
    assert_svm(K, y, gamma, student.kernel_svm(K, y, gamma), expected)


@check("kernel_lssvm", weight=3)
@cases(drawn(grams.problems, 60, kind="singular"), first=machine_cases(grams.problems), count=2)
def test_squares_at_the_limits(student, K, y, gamma, expected):
    """The minimum is reached for any n and γ, and when K is singular."""
    assert_same_machine(K, student.kernel_lssvm(K, y, gamma), expected)


@check("kernel_logistic", weight=3)
@cases(drawn(grams.problems, 60, kind="singular"), first=machine_cases(grams.problems), count=2)
def test_logistic_at_the_limits(student, K, y, gamma, expected):
    """The minimum is reached for any n and γ, and when K is singular."""
    assert_close(K @ student.kernel_logistic(K, y, gamma), K @ expected, "Kβ", rtol=ITERATIVE)


@check("kernel_logistic")
@cases(first=[(np.diag([1000.0, 2.0, 1.0, 1.0]), np.array([1.0, -1.0, 1.0, 1.0]), 1.0)])
def test_logistic_patience(student, K, y, gamma, expected):
    """The minimum is reached when the eigenvalues of K run from 1 to 1,000."""
    assert_close(K @ student.kernel_logistic(K, y, gamma), K @ expected, "Kβ", rtol=ITERATIVE)


@check("error_curves")
@cases(
    drawn(experiments.curves, 10, 40, 60),
    first=[
        *sized(experiments.curves, (1, 6, 1, 1), (8, 8, 8), (12, 8, 5), (30, 60, 60, 5)),
        *sized(experiments.curves, (2, 20, 30), gamma=0.01),
        *sized(experiments.curves, (2, 30, 30), gamma=100.0),
        experiments.CLOSE_CALL,
    ],
    count=3,
)
def test_any_curves(student, X_train, y_train, X_test, y_test, sigmas, gamma, expected):
    """The errors are right for any sizes and γ, with scores near 0, and when a σ comes twice."""
    got = student.error_curves(X_train, y_train, X_test, y_test, sigmas, gamma)
    assert_close(got, expected, "(train_errors, test_errors)")


@check("draw_frequencies", weight=2)
@cases(laws(3, 10_000, 0.1), count=1, expected=laws_of)
def test_many_frequencies(student, gaussian, laplacian, cauchy, expected):
    """On many draws, each law is right and the entries are independent."""
    assert_laws(student.draw_frequencies, (gaussian, laplacian, cauchy), expected)


@check("draw_frequencies")
@cases(
    first=[
        (name, *sizes, 2**31 - 1)
        for sizes in [(30, 30, 10.0), (1, 400, 0.25), (1, 1, 3.0)]
        for name in LAWS
    ],
    expected=law_of,
)
def test_laws_in_any_dimension(student, name, p, N, sigma, seed, expected):
    """Each law is right for any p, N and σ."""
    assert_laws(student.draw_frequencies, [(name, p, N, sigma, seed)], [expected])


@check("draw_frequencies")
@cases(
    # Laplace's law is the one that is often made of two draws, a sign and a size.
    first=[(name, 2, 3, 3.0, MANY_SEEDS[: 600 if name == "cauchy" else 100]) for name in LAWS],
    expected=lambda name, p, N, sigma, seeds: law_of(name, p, N * len(seeds), sigma),
)
def test_few_frequencies(student, name, p, N, sigma, seeds, expected):
    """Over many seeds, a few frequencies have the right law too, and are independent."""
    draws = np.array([student.draw_frequencies(name, p, N, sigma, seed) for seed in seeds])
    assert len(np.unique(draws, axis=0)) == len(draws), tr("Two seeds give the same frequencies.")
    assert_independent_across_seeds(draws, expected)
    assert_law(np.hstack(draws), (name, p, N, sigma), expected)


@check("fourier_features")
@cases(
    drawn(inputs.projections, 30, 10, 10, 100),
    first=[
        *sized(
            inputs.projections,
            (1, 1, 2, 1),
            (1, 4, 3, 5),
            (3, 4, 1, 1),
            (4, 4, 4, 4),
            (30, 40, 2, 200),
        ),
        (REPEATED, REPEATED + 1, OMEGA),
    ],
    count=1,
    expected=fourier_gram,
)
def test_any_fourier_map(student, X, Z, Omega, expected):
    """The inner products are right for any p, n and N."""
    assert_fourier_map(student.fourier_features, X, Z, Omega, expected)


@check("approximation_errors")
@cases(
    drawn(inputs.approximations, 30, 20, 100, spare=7),
    first=[
        *sized(inputs.approximations, (1, 2, 1), (1, 4, 6), (4, 4, 4), (5, 3, 4), (30, 40, 200)),
        (REPEATED, OMEGA, 2.0, [4, 2, 4]),
    ],
    count=2,
)
def test_any_measure(student, X, Omega, sigma, sizes, expected):
    """The result is right for any p and n, for `sizes` in any order, and with repeats."""
    assert_close(student.approximation_errors(X, Omega, sigma, sizes), expected)


@check("predicted_errors")
@cases(
    drawn(inputs.predictions, 30, 20, 200),
    first=[
        *sized(inputs.predictions, (1, 2, 1), (4, 4, 4), (5, 3, 4), sigma=0.1),
        *sized(inputs.predictions, (30, 40, 10**6), sigma=10.0),
        (REPEATED, 2.0, [4, 2, 4]),
    ],
    count=2,
)
def test_any_prediction(student, X, sigma, sizes, expected):
    """The result is right for any p and n, for `sizes` in any order, and with repeats."""
    assert_close(student.predicted_errors(X, sigma, sizes), expected)


@check("fourier_lssvm")
@cases(
    drawn(inputs.regressions, 30, 60, 20, 40),
    first=[
        *sized(inputs.regressions, (1, 2, 1, 1), (4, 4, 4, 4), (3, 8, 8, 4), gamma=0.01),
        *sized(inputs.regressions, (2, 60, 5, 3), (30, 60, 60, 200), gamma=100.0),
        *sized(inputs.regressions, (1, 5, 4, 3), (6, 4, 3, 2)),
        (REPEATED, np.array([1.0, -1.0, 1.0, -1.0]), REPEATED + 1, OMEGA, 3.0),
    ],
    count=2,
)
def test_any_regression(student, X_train, y_train, X_test, Omega, gamma, expected):
    """The scores are right with more features than samples, and with fewer."""
    assert_close(student.fourier_lssvm(X_train, y_train, X_test, Omega, gamma), expected)


@check("gaussian_twins", weight=2)
@cases(
    drawn(experiments.twins, 120, 10),
    first=[
        *sized(experiments.twins, (4, 2), (7, 1), (8, 8), (120,), (120, 50)),
        *[(X / 1000, y, G) for X, y, G in sized(experiments.twins, (20, 2))],
        (
            np.hstack([REPEATED, OMEGA]),
            np.repeat([1.0, -1.0], [4, 5]),
            np.hstack([OMEGA, REPEATED]),
        ),
    ],
    count=2,
)
def test_any_twins(student, X, y, G, expected):
    """The twins are right for any p, n and units, with repeated samples, and for a class of two."""
    assert_twins(student.gaussian_twins(X, y, G), expected)


@check("twin_errors")
@cases(
    drawn(experiments.comparisons, 120, 6),
    first=sized(experiments.comparisons, (20, 20), (20, 24), (40, 1), (120,), (120, 50)),
    count=4,
)
def test_any_comparison(student, X, y, G, n_train, sigma, gamma, expected):
    """Both errors are right on digits, and in any dimension."""
    got = student.twin_errors(X, y, G, n_train, sigma, gamma)
    assert_close(got, expected, "(real_error, twin_error)")
