"""The checks that only the instructor runs: larger inputs, real digits, and certificates."""

import numpy as np
from hypothesis import strategies as st
from numpy.linalg import lstsq

from exercises.tp1 import edges, inputs, problems
from exercises.tp1.assertions import (
    assert_in_ranges,
    assert_leading_vectors,
    assert_optimal,
    assert_partition,
    assert_picture,
)
from exercises.tp1.oracle import accuracy_ranges, qp_optimum
from exercises.tp1.problems import NARROW, for_a_library, for_splitting
from grader.checks import assert_close, cases, check
from reference.tp1 import extend

LARGE = inputs.large_clouds()
EXTREME_HYPERPLANES = inputs.at_the_limits(inputs.with_a_hyperplane)
EXTREME_ZETAS = inputs.at_the_limits(inputs.with_a_zeta)
ODD_SOFT = [(*edges.REPEATS, 0.1), (*edges.TWO_POINTS, 0.1)]


def least_squares(X, y, zeta):
    """The w̃ whose margins are nearest to ζ + 1, by a route that the reference does not take."""
    return lstsq(extend(X).T * y[:, None], zeta + 1)[0]


def central_differences(X, y, zeta):
    """They are exact, since f₂ is quadratic."""

    def f2(point):
        return np.sum(least_squares(X, y, point)[:-1] ** 2) / 2

    return np.array([(f2(zeta + e) - f2(zeta - e)) / 2 for e in np.eye(len(zeta))])


@check("extend")
@cases(inputs.points(LARGE), first=[case[:1] for case in EXTREME_ZETAS], count=4)
def test_extends_any_size(student, X, expected):
    """X̃ is right at any size."""
    assert_close(student.extend(X), expected)


@check("svm_objective", weight=2)
@cases(
    inputs.soft_objectives(LARGE),
    first=[*((*case, 1.0) for case in EXTREME_HYPERPLANES), *edges.SOFT_OBJECTIVES],
)
def test_soft_objective_at_any_size(student, X, y, w, b, lam, expected):
    """The soft objective is right at any size."""
    assert_close(student.svm_objective(X, y, w, b, lam), expected)


@check("svm_objective")
@cases(
    st.tuples(inputs.hard_objectives(LARGE, 1 + 2e-6), inputs.hard_objectives(LARGE, 1 - 2e-6)),
    count=4,
)
def test_hard_objective_near_the_margin(student, inside, outside):
    """One margin a little below 1 is enough to make the hard objective infinite."""
    w = inside[2]
    assert_close(student.svm_objective(*inside), w @ w / 2)
    assert_close(student.svm_objective(*outside), np.inf)


@check("to_zeta")
@cases(inputs.hyperplanes(LARGE), first=EXTREME_HYPERPLANES)
def test_zeta_at_any_size(student, X, y, w, b, expected):
    """ζ is right at any size."""
    assert_close(student.to_zeta(X, y, w, b), expected)


@check("from_zeta")
@cases(inputs.zetas(LARGE), first=EXTREME_ZETAS, expected=least_squares)
def test_least_squares(student, X, y, zeta, expected):
    """(w, b) follows the formula at any size, and for a badly conditioned X̃."""
    assert_close(student.from_zeta(X, y, zeta), (expected[:-1], expected[-1]), "(w, b)")


@check("grad_f2")
@cases(inputs.zetas(LARGE), first=EXTREME_ZETAS, count=4, expected=central_differences)
def test_finite_differences(student, X, y, zeta, expected):
    """The gradient of f₂ is right at any size."""
    assert_close(student.grad_f2(X, y, zeta), expected)


@check("prox_f1", weight=2)
@cases(inputs.soft_proxes(200), first=[(np.array([-2.0]), 0.5, 1.0), *edges.PROXES])
def test_soft_prox_at_any_size(student, zeta, step, lam, expected):
    """The soft prox is right for any length, step and λ."""
    assert_close(student.prox_f1(zeta, step, lam), expected)


@check("project_zeta")
@cases(inputs.zetas(LARGE), first=EXTREME_ZETAS, expected=least_squares)
def test_orthogonal_projection(student, X, y, zeta, expected):
    """The projection on the vectors that `to_zeta` can return is right at any size."""
    assert_close(student.project_zeta(X, y, zeta), y * (expected @ extend(X)) - 1)


@check("prox_hinge")
@cases(inputs.hinges(200), first=[(np.array([-4.0, -2.0, 0.0, 2.0]), 2.0), *edges.HINGES])
def test_at_the_kinks_and_any_size(student, x, alpha, expected):
    """The prox is right at 0 and −α themselves, and for any length and α."""
    assert_close(student.prox_hinge(x, alpha), expected)


@check("prox_affine")
@cases(
    inputs.affine_sets(20),
    first=[
        (np.array([1.0, 1.0]), np.array([[1.0, 2.0]]), np.array([3.0])),  # in the set
        (np.array([1.0, 1.0]), np.array([[1.0, 2.0]]), np.array([3.0005])),  # almost
        (np.array([1.0, 1.0]), np.array([[1.0, 2.0], [0.0, 1.0]]), np.array([5.0, -1.0])),
        *edges.AFFINE_SETS,
    ],
)
def test_least_correction(student, x, A, c):
    """The result is the nearest point of {Ax = c}, for any size and scale of A."""
    assert_close(student.prox_affine(x, A, c), x + lstsq(A, c - A @ x)[0])


@check("forward_backward")
@cases(inputs.splittings("tol"), first=inputs.near_misses(), count=12)
def test_euclidean_stop(student, grad, prox, x0, step, tol, max_iter, expected):
    """The iteration stops when the Euclidean norm of a move is at most tol, and no sooner."""
    assert_close(student.forward_backward(grad, prox, x0, step, tol, max_iter), expected)


@check("select_pair")
@cases(inputs.labelled_digits(), first=edges.selections(), count=3)
def test_pairs_of_digits(student, Z, labels, a, b, m, expected):
    """The first m columns of each label are taken, among many or when some repeat."""
    Z_ab, y = student.select_pair(Z, labels, a, b, m)
    assert_close(Z_ab, expected[0], "Z_ab")
    assert_close(y, expected[1], "y")


@check("pca")
@cases(inputs.matrices(12), first=[inputs.long_matrix(), *edges.square_matrices()])
def test_tall_and_wide(student, Z, p, expected):
    """The PCA is right with more samples than features, as many, and fewer."""
    assert_leading_vectors(Z, student.pca(Z, p), expected, rtol=1e-4)


@check("pca")
@cases(inputs.digit_matrices(), count=2)
def test_pca_of_digits(student, Z, p, expected):
    """The PCA is right on digits."""
    assert_leading_vectors(Z, student.pca(Z, p), expected, rtol=1e-3)  # a randomised SVD passes


@check("split")
@cases(
    inputs.classes(50, balanced=False),
    first=[
        (np.arange(10.0).reshape(2, 5), np.array([-1.0, -1.0, 1.0, -1.0, 1.0]), 1),
        (*edges.REPEATS, 2),
    ],
)
def test_splits_any_size(student, X, y, m):
    """The split is right at any size, and keeps every copy of a sample that repeats."""
    assert_partition(X, y, m, student.split(X, y, m))


@check("svm_library", weight=2)
@cases(problems.soft("digits", for_a_library), first=ODD_SOFT, expected=qp_optimum)
def test_library_soft_on_digits(student, X, y, lam, expected):
    """The soft SVM is optimal on digits, on two samples, and with samples that repeat."""
    assert_optimal(X, y, lam, student.svm_library(X, y, lam), expected)


@check("svm_library")
@cases(
    problems.hard("digits", for_a_library, (0.01, 0.08)),
    first=[(*NARROW, None), (*edges.TWO_POINTS, None)],
    count=6,
    expected=qp_optimum,
)
def test_library_narrow_margin(student, X, y, lam, expected):
    """The hard SVM is optimal where the margin is narrow, on digits too."""
    assert_optimal(X, y, lam, student.svm_library(X, y, lam), expected)


@check("svm_proximal", weight=2)
@cases(problems.soft("digits", for_splitting), first=ODD_SOFT, count=6, expected=qp_optimum)
def test_proximal_soft_on_digits(student, X, y, lam, expected):
    """The soft SVM is optimal on digits, on two samples, and with samples that repeat."""
    assert_optimal(X, y, lam, student.svm_proximal(X, y, lam), expected)


@check("svm_proximal")
@cases(problems.soft("digits", for_splitting, (0.01, 0.02)), count=4, expected=qp_optimum)
def test_proximal_small_penalty(student, X, y, lam, expected):
    """The soft SVM is optimal for λ near 0.01, where it is nearly a hard SVM."""
    assert_optimal(X, y, lam, student.svm_proximal(X, y, lam), expected)


@check("svm_proximal")
@cases(
    problems.hard("digits", for_splitting),
    first=[(*edges.TWO_POINTS, None)],
    count=4,
    expected=qp_optimum,
)
def test_proximal_hard_on_digits(student, X, y, lam, expected):
    """The hard SVM is optimal on two samples, and on separable digits."""
    assert_optimal(X, y, lam, student.svm_proximal(X, y, lam), expected)


@check("accuracy")
@cases(inputs.hyperplanes(LARGE), first=[*EXTREME_HYPERPLANES, *edges.ACCURACIES])
def test_accuracy_at_any_size(student, X, y, w, b, expected):
    """The accuracy is right at any size, and for samples very near the hyperplane."""
    assert_close(student.accuracy(X, y, w, b), expected)


@check("plot_separator")
@cases(inputs.pictures(), first=edges.PICTURES, count=4)
def test_other_lines(student, X, y, w, b):
    """The figure is right for samples far from the origin, and for level or steep lines."""
    assert_picture(X, w, b, student.plot_separator(X, y, w, b))


@check("accuracy_by_dimension", weight=2)
@cases(inputs.experiments("digits"), count=3, expected=accuracy_ranges)
def test_accuracies_on_digits(student, Z_train, y_train, Z_test, y_test, dims, lam, expected):
    """The accuracies are right on digits."""
    got = student.accuracy_by_dimension(Z_train, y_train, Z_test, y_test, dims, lam)
    assert_in_ranges(dims, got, expected)


@check("accuracy_by_dimension")
@cases(
    st.tuples(inputs.rare_class(1.0), inputs.rare_class(0.02)),
    count=2,
    expected=lambda *pair: [accuracy_ranges(*case) for case in pair],
)
def test_uses_the_penalty(student, strong, weak, expected):
    """The SVM is fitted with the λ that is given."""
    for case, ranges in zip((strong, weak), expected, strict=True):
        assert_in_ranges(case[4], student.accuracy_by_dimension(*case), ranges)
