"""The checks that only the instructor runs: each limit of the statement, and larger inputs."""

import numpy as np

from exercises.common.drawing import drawn, fixed
from exercises.td2 import inputs
from exercises.td2.assertions import assert_gaussian_noise, assert_uniform
from exercises.td2.functions import cubic, relu, smoother, square, threshold
from exercises.td2.oracle import sample_ranges
from grader.checks import assert_close, cases, check, tr

WIDEST, NARROWEST = (8, 8), (1, 1)
ONE_NEURON = [np.array([[2.0]]), np.array([[-3.0]])]
EQUAL_VALUES = np.array([-1.0, 0.0, 1.0, 2.0]), np.array([1.0, 0.0, 1.0, 4.0]), np.array([0.5, 3.0])
NEAR_A_NODE = np.array([2.0, 0.0, 1.0]), np.array([7.0, 1.0, 2.0]), np.array([2.00001, 1.0, 1.0])
CLOSE_NODES = np.array([0.0, 0.001]), np.array([1.0, 2.0]), np.array([0.0005, -20.0])
# Whole samples come again, side by side and far apart, and so does an x with another label.
COPIES = np.array([0.0, 0, 1, 2, 1, 0, 1]), np.array([1.0, 1, 3, -2, 3, 1, 5]) / 7
SAME_RUNS = np.array([[0.0, 1]]), np.array([[1.0, 2], [1, 2], [4, -3]]), np.array([[0.5, 0.5, 2]])


@check("zero_one_risk")
@cases(
    drawn(inputs.labels, (50, 200), (3, 10)),
    first=[
        (np.ones(1), np.ones(1)),
        (np.ones(1), np.zeros(1)),
        (np.array([1e6, -2, 256, 0, 0, 3, -1]), np.array([1e6 + 1, 2, 0, 0, 0, 3, -1])),
        *fixed(inputs.labels, (200, 2)),
    ],
    count=3,
)
def test_any_labels(student, y_hat, y, expected):
    """The risk is right for any number of samples, and for labels that are large or negative."""
    assert_close(student.zero_one_risk(y_hat, y), expected)


@check("lq_risk", weight=2)
@cases(
    drawn(inputs.scores, (20, 200), None),
    first=[
        *fixed(inputs.scores, (1, 2.5), (200, 20, 100), (200, 20, 0.01), (200, np.inf), (9, 1.0)),
        *((np.ones(2), np.ones(2), q) for q in (3, np.inf)),
        *(
            (size * np.array([1.0, 0, -0.5, 0.5]), np.zeros(4), q)
            for size in (1000, 1e-7)
            for q in (1.5, 20, np.inf)
        ),
    ],
    count=3,
)
def test_any_exponent(student, y_hat, y, q, expected):
    """The risk is right from q = 1 to 20, for large errors, small ones and none."""
    assert_close(student.lq_risk(y_hat, y, q), expected)


@check("holdout_errors")
@cases(
    drawn(inputs.cut, (1, 5), (30, 40), (5, 29)),
    first=[
        *fixed(inputs.cut, (1, 2, 1), (4, 4, 2), (5, 3, 2), (5, 40, 1), (2, 40, 39)),
        (smoother, COPIES[0][None], COPIES[1], 4),
    ],
    count=3,
)
def test_any_cut(student, learner, X, y, n_train, expected):
    """The errors are right for one training sample, one test sample, and repeated samples."""
    assert_close(student.holdout_errors(learner, X, y, n_train), expected, "(E_train, E_test)")


@check("kfold_error", weight=2)
@cases(
    drawn(inputs.uneven_folds, (1, 5), (3, 6)),
    first=[
        *fixed(inputs.cut, (1, 2, 2), (4, 4, 2), (5, 7, 7), (2, 11, 10), (5, 40, 2), (1, 40, 13)),
        *fixed(inputs.cut, (5, 4, 3)),  # more features than samples
        (*fixed(inputs.repeated_samples, (1, 12))[0], 3),
        (smoother, COPIES[0][None], COPIES[1], 3),
    ],
    count=3,
)
def test_any_folds(student, learner, X, y, k, expected):
    """The error is right from k = 2 to k = n, and with repeated samples."""
    assert_close(student.kfold_error(learner, X, y, k), expected)


@check("leave_one_out_error")
@cases(
    drawn(inputs.repeated_samples, (1, 2), (12, 16)),
    first=[
        *fixed(inputs.samples, (1, 2), (4, 4), (5, 3), (5, 40)),
        (smoother, COPIES[0][None], COPIES[1] / 10),
    ],
    count=3,
)
def test_only_one_is_left_out(student, learner, X, y, expected):
    """The error is right at any size, and a sample's copies stay in the training set."""
    assert_close(student.leave_one_out_error(learner, X, y), expected)


@check("lagrange", weight=2)
@cases(
    drawn(inputs.interpolation, (7, 10), (8, 30)),
    first=[
        *fixed(inputs.interpolation, (1, 3), (2, 1), (5, 5), (10, 100)),
        EQUAL_VALUES,
        NEAR_A_NODE,
        CLOSE_NODES,
    ],
    count=3,
)
def test_any_number_of_nodes(student, x, y, t, expected):
    """The values are right for 1 to 10 nodes, very near a node, and far from all."""
    assert_close(student.lagrange(x, y, t), expected)


@check("noisy_samples", weight=2)
@cases(
    drawn(inputs.sampling, 4000, 4.0),
    first=[(cubic, 1000, 2.0, 5.0, 0.0, 2**31 - 1), (cubic, 4000, -3.0, -1.0, 1e-6, 1)],
    count=1,
    expected=sample_ranges,
)
def test_any_variance(student, f, n, low, high, variance, seed, expected):
    """The samples have the right law with no noise, little noise or much, on any interval."""
    x, y = student.noisy_samples(*(case := (f, n, low, high, variance, seed)))
    assert_uniform(x, low, high, expected)
    assert_gaussian_noise(case, x, y, expected)


@check("ridge_polynomial", weight=2)
@cases(
    drawn(inputs.penalised_fit, (15, 50), (3, 10)),
    first=[
        *fixed(
            inputs.penalised_fit, (1, 0), (6, 0), (1, 3), (5, 4), (10, 8, 1e-4), (50, 10, 100.0)
        ),
        (*COPIES, 0.5, np.array([2.0, 1.0, 3.0])),
    ],
    count=4,
)
def test_any_degree_and_penalty(student, x, y, gamma, b, expected):
    """The coefficients are right for any degree, extreme values of γ, and repeated points."""
    assert_close(student.ridge_polynomial(x, y, gamma, b), expected)


@check("bias_variance")
@cases(
    drawn(inputs.replicas, (1, 5), (8, 20), (6, 12), (5, 10)),
    first=[
        *fixed(inputs.replicas, (1, 2, 2, 1), (4, 4, 4, 4), (5, 40, 30, 10), (5, 3, 4, 2)),
        (smoother, *SAME_RUNS, np.array([1.0, 1, -4])),
    ],
    count=3,
)
def test_any_number_of_runs(student, learner, X, Y, X_new, truth, expected):
    """The squared bias and the variance are right for any runs and points, even repeated ones."""
    assert_close(
        student.bias_variance(learner, X, Y, X_new, truth), expected, tr("(squared bias, variance)")
    )


@check("network")
@cases(
    drawn(inputs.forward, (2, 5), (4, 6)),
    first=fixed(inputs.forward, (1, 3), (2, 1), (3, 4, NARROWEST), (5, 10, WIDEST)),
    count=4,
)
def test_any_depth(student, weights, sigma, X, expected):
    """The outputs are right from one layer to five."""
    assert_close(student.network(weights, sigma, X), expected)


@check("lipschitz_bound")
@cases(
    drawn(inputs.bounded, (2, 5)),
    first=[
        *fixed(inputs.bounded, (1,), (3, NARROWEST), (5, WIDEST)),
        (ONE_NEURON, 1.0),
        ([np.array([[1.0, 2.0], [0.0, -1.0]]) / 7] * 3, 0.25),
    ],
    count=4,
)
def test_bound_at_any_depth(student, weights, alpha, expected):
    """The bound is right from one layer to five."""
    assert_close(student.lipschitz_bound(weights, alpha), expected)


@check("largest_slope")
@cases(
    drawn(inputs.pairs, (2, 4), (4, 6)),
    first=[
        (ONE_NEURON, threshold, np.array([[0.15, 1.0]]), np.array([[0.17, 2.0]])),
        (ONE_NEURON, square, np.array([[1.0, 100.0]]), np.array([[2.0, 101.0]])),
        (ONE_NEURON, relu, np.array([[-1.0]]), np.array([[-2.0]])),
        *fixed(inputs.pairs, (1, 3), (2, 1), (5, 10, WIDEST)),
    ],
    count=4,
)
def test_any_activation(student, weights, sigma, X, X_other, expected):
    """The slope is right across a jump, far from the origin, and at any depth."""
    assert_close(student.largest_slope(weights, sigma, X, X_other), expected)


@check("squaring_network")
@cases(
    drawn(inputs.squarings, 4),
    first=[
        *fixed(inputs.squarings, (5,)),
        (np.full(4, -1 / 3), np.array([0.1, 0, -0.2, 0.3])),
        (np.full(4, 1.5), np.zeros(4)),
    ],
    count=3,
)
def test_deeper_polynomials(student, w, b, expected):
    """The coefficients are right for four layers, and for five."""
    assert_close(student.squaring_network(w, b), expected)
