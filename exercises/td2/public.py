"""The checks that students can run."""

import numpy as np

from exercises.common.chance import scattered_seeds
from exercises.common.drawing import drawn
from exercises.td2 import inputs
from exercises.td2.assertions import (
    CALLS,
    assert_gaussian_noise,
    assert_in_interval,
    assert_independent,
    assert_no_leak,
    assert_uniform,
    places_and_noise,
)
from exercises.td2.functions import always_zero, mean_label, memory, relu, square
from exercises.td2.oracle import pair_ranges, sample_ranges
from grader.checks import assert_close, cases, check, tr

ERRORS = np.array([2.0, -3.0, 1.0]), np.array([1.0, 1.0, 3.0])
FOUR = mean_label, np.array([[0.0, 1.0, 2.0, 3.0]]), np.array([1.0, 3.0, 4.0, 8.0])
THREE_POINTS = np.array([0.0, 1.0, 2.0]), np.array([1.0, 2.0, 7.0])
TWO_LAYERS = [np.array([[3.0, 0.0], [0.0, -4.0]]), np.array([[-2.0, 1.0]])]
INPUTS = np.array([[1.0, -1.0, 2.0], [1.0, -2.0, 0.0]])


@check("zero_one_risk")
@cases(
    drawn(inputs.labels, (5, 12), 2),
    first=[(np.array([1.0, -1.0, 1.0, 1.0]), np.array([1.0, -1.0, -1.0, 1.0]))],
    count=4,
)
def test_two_classes(student, y_hat, y, expected):
    """The risk is the fraction of wrong labels."""
    assert_close(student.zero_one_risk(y_hat, y), expected)


@check("zero_one_risk")
@cases(
    drawn(inputs.labels, (8, 12), (3, 5)),
    first=[(np.array([0.0, 7.0, 2.0, 2.0, 1.0]), np.array([0.0, 1.0, 2.0, 3.0, 1.0]))],
    count=4,
)
def test_several_classes(student, y_hat, y, expected):
    """With more than two classes, every error still counts for 1."""
    assert_close(student.zero_one_risk(y_hat, y), expected)


@check("lq_risk", weight=2)
@cases(drawn(inputs.scores, (3, 8), None), first=[(*ERRORS, q) for q in (2, 1, 3)], count=4)
def test_finite_exponent(student, y_hat, y, q, expected):
    """The risk is right for a finite q."""
    assert_close(student.lq_risk(y_hat, y, q), expected)


@check("lq_risk")
@cases(drawn(inputs.scores, (3, 8), np.inf), first=[(*ERRORS, np.inf)], count=4)
def test_infinite_exponent(student, y_hat, y, q, expected):
    """The risk is right for q = ∞."""
    assert_close(student.lq_risk(y_hat, y, q), expected)


@check("holdout_errors", gate=True)
@cases(drawn(inputs.coin_tosses, (7, 9), (2, 5)), count=3)
def test_holdout_has_no_leak(student, X, y, n_train):
    """No sample is tested by a learner that was trained on it."""
    errors = (student.holdout_errors(g, X, y, n_train)[1] for g in (memory, always_zero))
    assert_no_leak(*errors)


@check("holdout_errors")
@cases(drawn(inputs.cut, (1, 3), (9, 12), (3, 7)), first=[(*FOUR, 3)], count=4)
def test_both_errors(student, learner, X, y, n_train, expected):
    """The training and test errors have the right values."""
    assert_close(student.holdout_errors(learner, X, y, n_train), expected, "(E_train, E_test)")


@check("kfold_error", gate=True)
@cases(drawn(inputs.coin_tosses, (7, 11), (2, 4)), count=3)
def test_folds_have_no_leak(student, X, y, k):
    """No sample is tested by a learner that was trained on it."""
    assert_no_leak(*(student.kfold_error(g, X, y, k) for g in (memory, always_zero)))


@check("kfold_error", weight=2)
@cases(drawn(inputs.even_folds, (1, 3), (3, 4)), first=[(*FOUR, 2)], count=3)
def test_equal_folds(student, learner, X, y, k, expected):
    """The error is right when k divides n."""
    assert_close(student.kfold_error(learner, X, y, k), expected)


@check("kfold_error")
@cases(drawn(inputs.uneven_folds, (1, 3), (3, 5)), first=[(*FOUR, 3)], count=3)
def test_unequal_folds(student, learner, X, y, k, expected):
    """The error is right when the first folds hold one more sample."""
    assert_close(student.kfold_error(learner, X, y, k), expected)


@check("leave_one_out_error", gate=True)
@cases(drawn(inputs.coin_tosses, (4, 8)), count=2)
def test_left_out_has_no_leak(student, X, y):
    """No sample is tested by a learner that was trained on it."""
    assert_no_leak(*(student.leave_one_out_error(g, X, y) for g in (memory, always_zero)))


@check("leave_one_out_error")
@cases(drawn(inputs.samples, (1, 3), (5, 9)), first=[FOUR], count=4)
def test_each_sample_in_turn(student, learner, X, y, expected):
    """The leave-one-out error has the right value."""
    assert_close(student.leave_one_out_error(learner, X, y), expected)


@check("lagrange", weight=2)
@cases(
    drawn(inputs.interpolation, (4, 6), (3, 7)),
    first=[(*THREE_POINTS, np.array([0.5, 3.0]))],
    count=4,
)
def test_between_the_nodes(student, x, y, t, expected):
    """The polynomial has the right values between the nodes, and beyond them."""
    assert_close(student.lagrange(x, y, t), expected)


@check("lagrange")
@cases(
    drawn(inputs.interpolation, (3, 5), 2, True),
    first=[(*THREE_POINTS, np.array([2.0, -1.0, 0.0, 1.0]))],
    count=3,
)
def test_at_the_nodes(student, x, y, t, expected):
    """The polynomial has the right values when t holds some of the nodes."""
    assert_close(student.lagrange(x, y, t), expected)


@check("noisy_samples", weight=3)
@cases(
    drawn(inputs.sampling, 4000, 0.25),
    first=[(square, 4000, -1.0, 1.0, 0.01, 0)],
    count=1,
    expected=sample_ranges,
)
def test_law_of_the_samples(student, f, n, low, high, variance, seed, expected):
    """The xᵢ are uniform, and the noise is Gaussian with the given variance."""
    x, y = student.noisy_samples(*(case := (f, n, low, high, variance, seed)))
    assert_uniform(x, low, high, expected)
    assert_gaussian_noise(case, x, y, expected)


@check("noisy_samples")
@cases(drawn(inputs.sampling, 5, 0.25), first=[(square, 3, 0.0, 1.0, 0.01, 0)], count=1)
def test_seed(student, f, n, low, high, variance, seed):
    """The same seed gives the same samples, and another seed gives others."""
    first, again, other = (
        student.noisy_samples(f, n, low, high, variance, s) for s in (seed, seed, seed + 1)
    )
    assert np.array_equal(first, again), tr("Two calls with the same seed give different samples.")
    assert not np.allclose(first[0], other[0]), tr("Two seeds give the same x.")
    noises = (y - f(x) for x, y in (first, other))
    assert not np.allclose(*noises), tr("Two seeds give the same noise.")


@check("noisy_samples")
@cases(first=[(square, 2, 2.0, 5.0, 1.0, 0)], expected=pair_ranges)
def test_independent_draws(student, f, n, low, high, variance, seed, expected):
    """The xᵢ and the noises zᵢ = yᵢ − f(xᵢ) are all independent."""
    case = f, n, low, high, variance
    samples = [student.noisy_samples(*case, s) for s in scattered_seeds(seed, CALLS)]
    assert_in_interval(np.array([x for x, _ in samples]), low, high)
    assert_independent(*places_and_noise(case, samples), expected)


@check("ridge_polynomial", weight=2)
@cases(
    drawn(inputs.penalised_fit, (6, 9), (2, 4)),
    first=[(*THREE_POINTS, 2.0, np.array([0.5, 3.0]))],
    count=4,
)
def test_penalised_coefficients(student, x, y, gamma, b, expected):
    """The coefficients minimise the penalised error."""
    assert_close(student.ridge_polynomial(x, y, gamma, b), expected)


@check("ridge_polynomial")
@cases(drawn(inputs.penalised_fit, (2, 4), (5, 7)), count=3)
def test_more_coefficients_than_points(student, x, y, gamma, b, expected):
    """The coefficients are right when there are more of them than points."""
    assert_close(student.ridge_polynomial(x, y, gamma, b), expected)


@check("bias_variance")
@cases(
    drawn(inputs.replicas, (1, 2), (4, 6), (3, 5), (2, 4)),
    first=[(mean_label, np.eye(1, 2), np.array([[0.0, 2], [4, 6]]), np.eye(1, 2), np.r_[1.0, 7])],
    count=4,
)
def test_bias_and_variance(student, learner, X, Y, X_new, truth, expected):
    """The squared bias and the variance have the right values."""
    assert_close(
        student.bias_variance(learner, X, Y, X_new, truth), expected, tr("(squared bias, variance)")
    )


@check("network")
@cases(drawn(inputs.forward, (3, 4), (2, 4)), first=[(TWO_LAYERS, relu, INPUTS)], count=5)
def test_outputs(student, weights, sigma, X, expected):
    """The outputs are right, with σ after every layer but the last."""
    assert_close(student.network(weights, sigma, X), expected)


@check("lipschitz_bound")
@cases(drawn(inputs.bounded, (3, 4)), first=[(TWO_LAYERS, 2.0)], count=4)
def test_bound(student, weights, alpha, expected):
    """The bound is α to the power L − 1, times the operator norms of the L matrices."""
    assert_close(student.lipschitz_bound(weights, alpha), expected)


@check("largest_slope")
@cases(
    drawn(inputs.pairs, (2, 3), (3, 5)),
    first=[(TWO_LAYERS, relu, INPUTS, np.array([[1.0, 2.0, 2.5], [3.0, 2.0, 0.0]]))],
    count=5,
)
def test_steepest_pair(student, weights, sigma, X, X_other, expected):
    """The slope is that of the steepest pair of columns."""
    assert_close(student.largest_slope(weights, sigma, X, X_other), expected)


@check("squaring_network")
@cases(drawn(inputs.squarings, 2), first=[(np.array([2.0]), np.array([3.0]))], count=3)
def test_one_or_two_layers(student, w, b, expected):
    """The coefficients are right for one layer, and for two."""
    assert_close(student.squaring_network(w, b), expected)


@check("squaring_network")
@cases(drawn(inputs.squarings, 3), first=[(np.ones(3), np.array([0.0, 1.0, 0.0]))], count=3)
def test_three_layers(student, w, b, expected):
    """The coefficients are right for three layers."""
    assert_close(student.squaring_network(w, b), expected)
