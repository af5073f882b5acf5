"""The checks that students can run."""

import numpy as np

from exercises.common.chance import scattered_seeds
from exercises.td1 import inputs, networks
from exercises.td1.assertions import (
    assert_approximates,
    assert_is_cosine,
    assert_is_product,
    assert_layers_close,
    assert_learns,
)
from exercises.td1.digit_sets import trainings
from exercises.td1.frequencies import CALLS, assert_gaussian, assert_independent
from exercises.td1.networks import by_hand, unlabelled
from exercises.td1.oracle import call_ranges, moment_ranges, product_values, squasher_table
from grader.checks import assert_close, cases, check, tr

THREE_POINTS = np.array([[0.0, 1.0, 3.0]]), np.array([-1.0, 1.0, 1.0])
TWO_SETS = np.array([[0.5, 2.0]]), np.array([[0.3, 0.5, -1.0]])
SIGNS = np.array([[-2.0, 0.0, 0.5], [3.0, -0.25, 1.0]])
SCORES = np.array([[0.0, 1.0, -1.0], [0.0, 3.0, 2.0]])
TENT = np.array([0.0, 1.0, 2.0]), np.array([2.0, 3.0, 2.0])


@check("neuron", weight=2)
@cases(inputs.neurons(5), first=[(np.array([[0.0, 2], [0, 2]]), np.array([1.0, 2]), np.ones(2))])
def test_bias_and_outputs(student, X, w, z0, expected):
    """The boundary passes through z0, and the neuron fires on the side that w points to."""
    b, outputs = student.neuron(X, w, z0)
    assert_close(b, expected[0], "b")
    assert_close(outputs, expected[1], "`outputs`")


@check("neuron")
@cases(first=[(np.array([[1.0, 3, 2], [1, 0, 1]]), np.array([1.0, 2]), np.ones(2))])
def test_on_the_boundary(student, X, w, z0, expected):
    """The output is 0 for a point on the boundary itself."""
    assert_close(student.neuron(X, w, z0)[1], expected[1], "`outputs`")


@check("activate")
@cases(inputs.pre_activations(4, "relu"), first=[(SIGNS, "relu")], count=3)
def test_relu(student, T, name, expected):
    """relu has the right values."""
    assert_close(student.activate(T, name), expected)


@check("activate")
@cases(inputs.pre_activations(4, "sign"), first=[(SIGNS, "sign")], count=3)
def test_sign(student, T, name, expected):
    """sign has the right values, at 0 too."""
    assert_close(student.activate(T, name), expected)


@check("activate")
@cases(inputs.pre_activations(4, "sigmoid"), first=[(SIGNS, "sigmoid")], count=3)
def test_sigmoid(student, T, name, expected):
    """The sigmoid has the right values."""
    assert_close(student.activate(T, name), expected)


@check("feed_forward", weight=2)
@cases(
    networks.networks("relu", [1]).map(unlabelled),
    first=[unlabelled(by_hand(name)) for name in networks.NAMES],
    count=4,
)
def test_one_hidden_layer(student, X, weights, biases, name, expected):
    """A network with one hidden layer gives the right scores."""
    assert_close(student.feed_forward(X, weights, biases, name), expected)


@check("feed_forward")
@cases(first=list(map(unlabelled, networks.of_each_depth())))
def test_scores_at_any_depth(student, X, weights, biases, name, expected):
    """A network with several hidden layers, or with none, gives the right scores."""
    assert_close(student.feed_forward(X, weights, biases, name), expected)


@check("product_to_sum")
@cases(inputs.products(2, 3), count=4, expected=product_values)
def test_two_factors(student, W, b, points, expected):
    """The sum equals a product of two cosines."""
    assert_is_product(points, student.product_to_sum(W, b), expected)


@check("product_to_sum")
@cases(inputs.products(3, 4), count=4, expected=product_values)
def test_three_factors(student, W, b, points, expected):
    """The sum equals a product of three cosines."""
    assert_is_product(points, student.product_to_sum(W, b), expected)


@check("cosine_squasher")
@cases(inputs.reals(9, 7), first=[(np.array([-3.0, -1.0, 0.0, 1.0, 3.0]),)], count=4)
def test_three_pieces(student, t, expected):
    """The squasher is right on each of its three pieces."""
    assert_close(student.cosine_squasher(t), expected)


@check("cosine_network")
@cases(inputs.half_widths(4, 15), first=[(3.0,), (5.0,), (8.0,)], count=3, expected=squasher_table)
def test_equals_the_cosine(student, M, expected):
    """The network equals the cosine on all of [−M, M]."""
    assert_is_cosine(M, student.cosine_network(M), expected)


@check("approximate")
@cases(inputs.broken_lines(8, 50, is_even=True), first=[(*TENT, 0.1)], count=3)
def test_within_eps(student, knots, values, eps):
    """The network is within eps of f on the whole interval."""
    assert_approximates(knots, values, eps, student.approximate(knots, values, eps))


@check("approximate")
@cases(inputs.broken_lines(12, 200), count=3)
def test_small_eps(student, knots, values, eps):
    """The network is within eps of f for a small eps, and knots that are not evenly spaced."""
    assert_approximates(knots, values, eps, student.approximate(knots, values, eps))


@check("svm_bias")
@cases(
    inputs.hard_svms(6),
    first=[(np.array([[3.0, 5.0, 9.0]]), np.array([-1.0, 1.0, 1.0]), np.ones(1))],
    count=5,
)
def test_support_vectors_have_margin_one(student, X, y, w, expected):
    """b gives the support vectors a margin of 1."""
    assert_close(student.svm_bias(X, y, w), expected, "b")


@check("svm_bias")
@cases(first=inputs.near_the_margin())
def test_near_the_margin(student, X, y, w, expected):
    """A sample whose margin is just above 1 is no support vector, and does not move b."""
    assert_close(student.svm_bias(X, y, w), expected, "b")


@check("lssvm_solution", weight=2)
@cases(inputs.lssvms(7), first=[(*THREE_POINTS, 1.0), (*THREE_POINTS, 6.0)], count=5)
def test_minimiser(student, X, y, gamma, expected):
    """(w, b) minimises the objective of equation (1.3.1)."""
    assert_close(student.lssvm_solution(X, y, gamma)[:2], expected[:2], "(w, b)")


@check("lssvm_solution")
@cases(inputs.lssvms(7, is_wide=True), first=[(*THREE_POINTS, 1.0)], count=5)
def test_multipliers(student, X, y, gamma, expected):
    """α holds the Lagrange multipliers."""
    assert_close(student.lssvm_solution(X, y, gamma)[2], expected[2], "α")


@check("lssvm_scores")
@cases(inputs.predictions(7), first=[(*THREE_POINTS, 1.0, np.array([[0.0, 2.0]]))], count=5)
def test_scores_of_new_points(student, X, y, gamma, X_new, expected):
    """Each new point has the score of the fitted LSSVM."""
    assert_close(student.lssvm_scores(X, y, gamma, X_new), expected)


@check("fourier_kernel")
@cases(inputs.fouriers(6), first=[(*TWO_SETS, np.array([[1.0, -2.0]]))], count=5)
def test_products_of_features(student, X, Z, Omega, expected):
    """Each entry is the real part of the Hermitian product of two feature vectors."""
    assert_close(student.fourier_kernel(X, Z, Omega), expected)


@check("gaussian_kernel")
@cases(inputs.kernels(5), first=[(*TWO_SETS, 1.0), (*TWO_SETS, 2.0)], count=5)
def test_kernel_values(student, X, Z, sigma, expected):
    """Each entry is the Gaussian kernel of a column of X and a column of Z."""
    assert_close(student.gaussian_kernel(X, Z, sigma), expected)


@check("draw_frequencies", weight=2)
@cases(
    inputs.frequency_draws(3, 1500),
    first=[(1, 3000, 2.0, 1), (2, 1500, 0.25, 2)],
    count=1,
    expected=moment_ranges,
)
def test_law(student, p, N, sigma, seed, expected):
    """The frequencies follow the law for which k_N tends to the Gaussian kernel."""
    assert_gaussian(student.draw_frequencies(p, N, sigma, seed), sigma, expected)


@check("draw_frequencies")
@cases(first=[(3, 300, 4.0, 0), (2, 500, 0.25, 2**31 - 2)])
def test_seed(student, p, N, sigma, seed):
    """The same seed gives the same frequencies, and another seed gives others."""
    first, again, other = (student.draw_frequencies(p, N, sigma, s) for s in (seed, seed, seed + 1))
    assert np.array_equal(first, again), tr("Two calls with one seed give different frequencies.")
    assert not np.array_equal(first, other), tr("Two seeds give the same frequencies.")


@check("draw_frequencies")
@cases(first=[(3, 2, 4.0, 0)], expected=call_ranges)
def test_independent_entries(student, p, N, sigma, seed, expected):
    """The entries of Omega are independent draws from the right law, for a small N too."""
    draws = [student.draw_frequencies(p, N, sigma, s) for s in scattered_seeds(seed, CALLS)]
    assert_independent(np.array(draws), sigma, expected)


@check("softmax", weight=2)
@cases(networks.scores(7).map(lambda case: case[:1]), first=[(SCORES,)], count=4)
def test_probabilities(student, S, expected):
    """Each column holds the probabilities of one sample."""
    assert_close(student.softmax(S), expected)


@check("softmax")
@cases(
    networks.scores(7, is_large=True).map(lambda case: case[:1]),
    first=[(SCORES + np.array([0, 1000, -1000]),)],
    count=3,
)
def test_probabilities_of_large_scores(student, S, expected):
    """The probabilities are right for scores in the thousands."""
    assert_close(student.softmax(S), expected)


@check("cross_entropy", weight=2)
@cases(networks.scores(7), first=[(SCORES, np.array([0, 1, 0]))], count=4)
def test_mean_loss(student, S, labels, expected):
    """The loss is the mean of −log of the probability of the true class."""
    assert_close(student.cross_entropy(S, labels), expected)


@check("cross_entropy")
@cases(
    networks.scores(7, is_large=True), first=[(np.array([[0.0], [2000.0]]), np.array([0]))], count=3
)
def test_loss_of_large_scores(student, S, labels, expected):
    """The loss is right when the true class has a probability too small for a float."""
    assert_close(student.cross_entropy(S, labels), expected)


@check("backpropagate")
@cases(networks.networks("relu", [1]), first=[by_hand("relu")], count=3)
def test_relu_gradient(student, X, labels, weights, biases, name, expected):
    """The gradient is right for one hidden layer of relu."""
    assert_layers_close(student.backpropagate(X, labels, weights, biases, name), expected, "grad_")


@check("backpropagate")
@cases(networks.networks("sigmoid", [1]), first=[by_hand("sigmoid")], count=3)
def test_sigmoid_gradient(student, X, labels, weights, biases, name, expected):
    """The gradient is right for one hidden layer of sigmoids."""
    assert_layers_close(student.backpropagate(X, labels, weights, biases, name), expected, "grad_")


@check("backpropagate", weight=0.5)
@cases(networks.networks("sign", [1]), first=[by_hand("sign")], count=3)
def test_sign_gradient(student, X, labels, weights, biases, name, expected):
    """The gradient is right for one hidden layer of signs."""
    assert_layers_close(student.backpropagate(X, labels, weights, biases, name), expected, "grad_")


@check("backpropagate")
@cases(first=networks.of_each_depth())
def test_gradient_at_any_depth(student, X, labels, weights, biases, name, expected):
    """The gradient is right for several hidden layers, or none."""
    assert_layers_close(student.backpropagate(X, labels, weights, biases, name), expected, "grad_")


@check("train_epoch", weight=2)
@cases(
    networks.epochs("sigmoid", lambda n: n // 3),
    first=[(*by_hand("relu"), 0.5, 3), (*by_hand("sigmoid"), 0.5, 1)],
    count=3,
)
def test_one_step_a_batch(student, X, labels, weights, biases, name, rate, batch, expected):
    """Each mini-batch in turn moves every weight and bias against its gradient."""
    got = student.train_epoch(X, labels, weights, biases, name, rate, batch)
    assert_layers_close(got, expected)


@check("train_epoch")
@cases(networks.epochs("relu", lambda n: n // 2 + 1), first=[(*by_hand("sign"), 0.5, 2)], count=3)
def test_short_last_batch(student, X, labels, weights, biases, name, rate, batch, expected):
    """The last mini-batch makes its step, even when it is shorter."""
    got = student.train_epoch(X, labels, weights, biases, name, rate, batch)
    assert_layers_close(got, expected)


@check("train_perceptron", weight=2)
@cases(trainings([20], "relu"), count=1)
def test_learns_with_relu(student, X, labels, hidden, name, test):
    """20 relu neurons learn to read digits that they have not seen."""
    assert_learns(student.train_perceptron(X, labels, hidden, name), name, *test)


@check("train_perceptron")
@cases(trainings([32, 32], "sigmoid"), count=1)
def test_learns_with_sigmoids(student, X, labels, hidden, name, test):
    """Two layers of 32 sigmoids learn to read digits that they have not seen."""
    assert_learns(student.train_perceptron(X, labels, hidden, name), name, *test)


@check("train_perceptron")
@cases(trainings([100], "sign"), count=1)
def test_learns_with_signs(student, X, labels, hidden, name, test):
    """100 sign neurons learn to read digits that they have not seen."""
    assert_learns(student.train_perceptron(X, labels, hidden, name), name, *test)


@check("train_perceptron")
@cases(trainings([32, 32, 32], "relu", is_sorted=True), count=1)
def test_learns_from_sorted_digits(student, X, labels, hidden, name, test):
    """Three layers of 32 relu neurons learn from digits that are sorted by label."""
    assert_learns(student.train_perceptron(X, labels, hidden, name), name, *test)
