"""The checks that students can run."""

import numpy as np

from exercises.tp1 import edges, inputs, problems
from exercises.tp1.assertions import (
    assert_in_ranges,
    assert_leading_vectors,
    assert_optimal,
    assert_partition,
    assert_picture,
)
from exercises.tp1.oracle import accuracy_ranges, qp_optimum
from exercises.tp1.problems import FOUR_POINTS, OFF_CENTRE, for_a_library, for_splitting
from grader.checks import assert_close, cases, check

SMALL = inputs.small_clouds()
THREE_POINTS = np.array([[0.0, 1.0, 3.0]]), np.array([-1.0, -1.0, 1.0])


@check("extend")
@cases(inputs.points(SMALL), first=[(np.array([[2.0, 3.0, 4.0], [5.0, 6.0, 8.0]]),)])
def test_last_row_of_ones(student, X, expected):
    """X̃ is X with a last row of ones."""
    assert_close(student.extend(X), expected)


@check("svm_objective", weight=2)
@cases(inputs.soft_objectives(SMALL), first=[(*THREE_POINTS, np.array([2.0]), -1.0, 0.5)])
def test_soft_objective(student, X, y, w, b, lam, expected):
    """The soft objective has the right value."""
    assert_close(student.svm_objective(X, y, w, b, lam), expected)


@check("svm_objective", weight=2)
@cases(
    first=[
        (*THREE_POINTS, np.array([2.0]), -4.0, None),  # the margins are 4, 2 and 2
        (*THREE_POINTS, np.array([0.5]), -1.0, None),  # 1, ½ and ½
        (*THREE_POINTS, np.array([1.0]), -2.0, None),  # 2, 1 and 1
        (*THREE_POINTS, np.array([4.0]), -2.0, None),  # 2, −2 and 10
        (*THREE_POINTS, np.array([2.0]), -5.5, None),  # 5½, 3½ and ½
        (*THREE_POINTS, np.array([2.0]), -2.5, None),  # 2½, ½ and 3½
    ]
)
def test_hard_objective(student, X, y, w, b, lam, expected):
    """The hard objective is ½‖w‖² when every margin is at least 1, and inf otherwise."""
    assert_close(student.svm_objective(X, y, w, b, lam), expected)


@check("to_zeta")
@cases(inputs.hyperplanes(SMALL), first=[(*THREE_POINTS, np.array([2.0]), -3.0)])
def test_margins_less_one(student, X, y, w, b, expected):
    """ζᵢ is the margin of sample i minus 1, that is yᵢ(wᵀxᵢ + b) − 1."""
    assert_close(student.to_zeta(X, y, w, b), expected)


@check("from_zeta")
@cases(inputs.zetas(SMALL), first=[(*THREE_POINTS, np.array([2.0, 0.0, 2.0]))])
def test_recovers_the_hyperplane(student, X, y, zeta, expected):
    """(w, b) follows the formula, whether or not a hyperplane gives this ζ."""
    assert_close(student.from_zeta(X, y, zeta), expected, "(w, b)")


@check("grad_f2")
@cases(inputs.zetas(SMALL), first=[(*FOUR_POINTS, np.array([1.0, 0.0, 2.0, 0.0]))])
def test_gradient(student, X, y, zeta, expected):
    """The gradient of f₂ has the right value."""
    assert_close(student.grad_f2(X, y, zeta), expected)


# The entry −40 shows any threshold, so that each wrong one has an output of its own.
@check("prox_f1", weight=2)
@cases(inputs.soft_proxes(8), first=[(np.array([-40.0, -3.0, -0.5, 0.5, 3.0]), 3.0, 0.4)])
def test_soft_prox(student, zeta, step, lam, expected):
    """For the soft margin, the prox is right on positive, slightly and very negative entries."""
    assert_close(student.prox_f1(zeta, step, lam), expected)


@check("prox_f1")
@cases(
    inputs.hard_proxes(8), first=[(np.array([-3.0, -0.5, 0.5, 3.0]), 2.0, None), *edges.HARD_PROXES]
)
def test_hard_prox(student, zeta, step, lam, expected):
    """For the hard margin (lam=None), the prox is right."""
    assert_close(student.prox_f1(zeta, step, lam), expected)


@check("project_zeta")
@cases(inputs.zetas(SMALL), first=[(*FOUR_POINTS, np.zeros(4))])
def test_nearest_point(student, X, y, zeta, expected):
    """The result is the nearest vector to ζ among those that `to_zeta` can return."""
    assert_close(student.project_zeta(X, y, zeta), expected)


@check("prox_hinge")
@cases(inputs.hinges(8), first=[(np.array([-3.0, -0.5, 0.5, 3.0]), 1.0)])
def test_prox_of_the_hinge(student, x, alpha, expected):
    """The prox is right on positive, slightly negative and very negative entries."""
    assert_close(student.prox_hinge(x, alpha), expected)


@check("prox_affine")
@cases(inputs.affine_sets(3), first=[(np.array([3.0, 1.0]), np.ones((1, 2)), np.array([2.0]))])
def test_affine_projection(student, x, A, c, expected):
    """The result is the nearest point of {Ax = c}."""
    assert_close(student.prox_affine(x, A, c), expected)


@check("forward_backward")
@cases(inputs.splittings("convergence"), count=3)
def test_converges(student, grad, prox, x0, step, tol, max_iter, expected):
    """With a small tol, the iteration reaches the minimiser."""
    assert_close(student.forward_backward(grad, prox, x0, step, tol, max_iter), expected)


@check("forward_backward")
@cases(inputs.splittings("max_iter"), first=[inputs.halving(1e-9, 1), inputs.halving(1e-9, 3)])
def test_counts_its_updates(student, grad, prox, x0, step, tol, max_iter, expected):
    """When every update moves x by more than tol, exactly max_iter updates are made."""
    assert_close(student.forward_backward(grad, prox, x0, step, tol, max_iter), expected)


@check("forward_backward")
@cases(inputs.splittings("tol"), first=[inputs.halving(t, 50) for t in (3.0, 2.0, 10.0)])
def test_stops_at_a_small_update(student, grad, prox, x0, step, tol, max_iter, expected):
    """The result is that of the first update that moves x by at most tol."""
    assert_close(student.forward_backward(grad, prox, x0, step, tol, max_iter), expected)


@check("select_pair")
@cases(
    inputs.labelled_columns(),
    first=[(np.arange(14.0).reshape(2, 7), np.array([0, 7, 4, 0, 7, 7, 0]), 7, 0, 2)],
)
def test_first_of_each_label(student, Z, labels, a, b, m, expected):
    """The first m columns labelled a come with y = +1, then those labelled b with y = −1."""
    Z_ab, y = student.select_pair(Z, labels, a, b, m)
    assert_close(Z_ab, expected[0], "Z_ab")
    assert_close(y, expected[1], "y")


@check("pca")
@cases(inputs.matrices(7), first=[(np.array([[0.0, 0, 2, 2], [3, 3, 0, 0], [1, -1, 0, 0]]), 2)])
def test_leading_subspace(student, Z, p, expected):
    """U holds the leading left singular vectors, largest first, and X is UᵀZ."""
    assert_leading_vectors(Z, student.pca(Z, p), expected, rtol=1e-4)


@check("split")
@cases(inputs.classes(4, balanced=True), count=4)
def test_balanced_classes(student, X, y, m):
    """m samples of each class go to training and the rest to test, each with its label."""
    assert_partition(X, y, m, student.split(X, y, m))


@check("split")
@cases(inputs.classes(4, balanced=False), count=4)
def test_shuffled_classes(student, X, y, m):
    """With shuffled classes of different sizes, m of each go to training, the rest to test."""
    assert_partition(X, y, m, student.split(X, y, m))


@check("svm_library", weight=2)
@cases(
    problems.soft("gaussians", for_a_library),
    first=[(*FOUR_POINTS, 0.1), (*OFF_CENTRE, 1.0)],
    count=5,
    expected=qp_optimum,
)
def test_library_soft(student, X, y, lam, expected):
    """The soft SVM reaches the optimum of the quadratic program."""
    assert_optimal(X, y, lam, student.svm_library(X, y, lam), expected)


@check("svm_library")
@cases(
    problems.hard("gaussians", for_a_library),
    first=[(*FOUR_POINTS, None), (*OFF_CENTRE, None)],
    count=5,
    expected=qp_optimum,
)
def test_library_hard(student, X, y, lam, expected):
    """The hard SVM reaches the optimum of the quadratic program."""
    assert_optimal(X, y, lam, student.svm_library(X, y, lam), expected)


@check("svm_proximal", weight=3)
@cases(
    problems.soft("gaussians", for_splitting),
    first=[(*FOUR_POINTS, 0.1), (*OFF_CENTRE, 0.1)],
    count=5,
    expected=qp_optimum,
)
def test_proximal_soft(student, X, y, lam, expected):
    """The soft SVM reaches the optimum of the quadratic program."""
    assert_optimal(X, y, lam, student.svm_proximal(X, y, lam), expected)


@check("svm_proximal", weight=2)
@cases(
    problems.hard("gaussians", for_splitting),
    first=[(*FOUR_POINTS, None), (*OFF_CENTRE, None)],
    count=5,
    expected=qp_optimum,
)
def test_proximal_hard(student, X, y, lam, expected):
    """The hard SVM reaches the optimum of the quadratic program."""
    assert_optimal(X, y, lam, student.svm_proximal(X, y, lam), expected)


@check("svm_proximal")
@cases(problems.hard("digits", for_splitting, (0.01, 0.05)), count=5, expected=qp_optimum)
def test_proximal_narrow_margin(student, X, y, lam, expected):
    """The hard SVM is optimal on barely separable digits, which take the most iterations."""
    assert_optimal(X, y, lam, student.svm_proximal(X, y, lam), expected)


@check("accuracy")
@cases(inputs.hyperplanes(SMALL), first=[(*THREE_POINTS, np.array([2.0]), -1.0)])
def test_fraction_right(student, X, y, w, b, expected):
    """The accuracy is the fraction of samples on their own side."""
    assert_close(student.accuracy(X, y, w, b), expected)


@check("accuracy", weight=0.5)
@cases(first=[(*THREE_POINTS, np.array([1.0]), -1.0), (*THREE_POINTS, np.array([1.0]), -3.0)])
def test_on_the_hyperplane(student, X, y, w, b, expected):
    """A sample on the hyperplane is not counted as right."""
    assert_close(student.accuracy(X, y, w, b), expected)


@check("plot_separator")
@cases(inputs.pictures(), count=3)
def test_samples_and_line(student, X, y, w, b):
    """The figure shows every sample, and the line wᵀx + b = 0."""
    assert_picture(X, w, b, student.plot_separator(X, y, w, b))


@check("accuracy_by_dimension", weight=2)
@cases(inputs.experiments("gaussians"), count=3, expected=accuracy_ranges)
def test_test_accuracies(student, Z_train, y_train, Z_test, y_test, dims, lam, expected):
    """Each accuracy is that of a U and an SVM fitted on the training set alone."""
    got = student.accuracy_by_dimension(Z_train, y_train, Z_test, y_test, dims, lam)
    assert_in_ranges(dims, got, expected)
