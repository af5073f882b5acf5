"""The cases keep the statement's promises, and the checks of free answers can be trusted."""

import numpy as np
import pytest
from attempts import arguments_of
from sklearn.svm import SVC

from exercises.td1 import assertions
from exercises.td1.digit_sets import altered_digits
from exercises.td1.networks import NAMES, network_of
from exercises.td1.shapes import MOST_NEURONS, ON_THE_LINE, network
from reference import td1


@pytest.fixture(scope="module")
def calls():
    return lambda task: arguments_of("td1", task, 7)


def test_broken_lines_are_in_the_stated_range(calls):
    for knots, values, eps in calls("approximate"):
        assert 2 <= len(knots) <= 60
        assert np.diff(knots).min() > 0
        assert abs(np.r_[knots, values]).max() <= 100
        slope = abs(np.diff(values) / np.diff(knots)).max()
        assert eps * (1 + 1e-9) >= max(1e-3, slope * np.ptp(knots) / 200)


def test_each_w_is_that_of_the_hard_svm(calls):
    for X, y, w in calls("svm_bias"):
        assert max(X.shape) <= 50
        model = SVC(kernel="linear", C=1e6, tol=1e-6).fit(X.T, y)
        assert np.linalg.norm(model.coef_[0] - w) < 1e-2 * np.linalg.norm(w)


def test_no_margin_is_nearer_to_1_than_stated(calls):
    for X, y, w in calls("svm_bias"):
        excess = y * (w @ X + td1.svm_bias(X, y, w)) - 1
        assert np.all((abs(excess) < 1e-10) | (excess > 5e-5 - 1e-10))


def test_no_gradient_is_asked_at_a_kink(calls):
    for X, _, weights, biases, name, *_ in calls("backpropagate") + calls("train_epoch"):
        for i in range(1, len(weights) if name != "sigmoid" else 0):
            assert abs(td1.feed_forward(X, weights[:i], biases[:i], name)).min() > 1e-3


@pytest.mark.parametrize("name", NAMES)
def test_a_trained_network_is_run_as_the_statement_says(name):
    X, _, *layers, _ = network_of(np.random.default_rng(0), [5, 7, 6, 10], 30, name)
    expected = td1.feed_forward(X, *layers, name).argmax(axis=0)
    np.testing.assert_array_equal(assertions.predicted(layers, name, X), expected)


@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.parametrize(
    ("hidden", "name", "announced"),
    [
        ([20], "relu", 0.88),
        ([32, 32, 32], "relu", 0.88),
        ([32], "sigmoid", 0.88),
        ([32, 32], "sigmoid", 0.88),
        ([100], "sign", 0.77),
    ],
)
def test_the_reference_reaches_the_announced_accuracy(seed, hidden, name, announced):
    X, labels, X_test, labels_test = altered_digits(np.random.default_rng(seed))
    scores = td1.feed_forward(X_test, *td1.train_perceptron(X, labels, hidden, name), name)
    accuracy = np.mean(scores.argmax(axis=0) == labels_test)
    assert accuracy == pytest.approx(announced, abs=0.045)  # three deviations


def test_a_network_trained_on_other_altered_digits_is_of_no_use():
    X, labels, *_ = altered_digits(np.random.default_rng(0))
    *_, X_test, labels_test = altered_digits(np.random.default_rng(1))
    with pytest.raises(AssertionError) as failure:
        assertions.assert_learns(
            td1.train_perceptron(X, labels, [20], "relu"), "relu", X_test, labels_test
        )
    assert failure.value.fraction == 0


def test_a_spike_between_the_points_of_the_grid_is_seen():
    spike = np.array([1.0, -1.0]), np.full(2, 1e8), -1e8 * np.array([0.300001, 0.300002])
    with pytest.raises(AssertionError, match="the error is"):
        assertions.assert_approximates(np.array([0.0, 1.0]), np.zeros(2), 0.1, spike)


@pytest.mark.parametrize(
    "reply", [None, 3.0, (), {}, ([[1], [2, 3]], [1], [1]), (np.ones(MOST_NEURONS + 1),) * 3]
)
def test_a_malformed_layer_fails_the_student(reply):
    with pytest.raises(AssertionError):
        ON_THE_LINE.accept(reply, "The result", [])


def test_layers_come_as_lists_without_a_note():
    notes, reply = [], ([np.ones((3, 2))], [np.ones(3)])
    weights, biases = network([2, 3]).accept(reply, "The result", notes)
    assert (weights[0].shape, biases[0].shape, notes) == ((3, 2), (3,), [])
    with pytest.raises(AssertionError, match="one array for each layer, 2 in all"):
        network([2, 3, 4]).accept(reply, "The result", notes)
