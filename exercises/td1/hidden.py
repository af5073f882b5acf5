"""The checks that only the instructor runs: the limits of each range, and certificates."""

import numpy as np

from exercises.common.chance import RISK
from exercises.td1 import inputs, networks
from exercises.td1.assertions import (
    assert_approximates,
    assert_is_cosine,
    assert_is_product,
    assert_layers_close,
    assert_learns,
)
from exercises.td1.digit_sets import trainings
from exercises.td1.frequencies import assert_gaussian
from exercises.td1.networks import NAMES, by_hand, unlabelled
from exercises.td1.oracle import (
    finite_differences,
    least_squares,
    moment_ranges,
    product_values,
    squasher_table,
)
from grader.checks import assert_close, cases, check, tr
from reference.td1 import fourier_kernel, gaussian_kernel

RNG = np.random.default_rng(0)  # for the cases at the limits, which are the same on every run
EXTREME_LSSVMS, EXTREME_NETWORKS = inputs.extreme_lssvms(), networks.extreme_networks()
EXTREME_SCORES = networks.extreme_scores()
COPIES = networks.with_copies(by_hand("sigmoid"))
ZIGZAG = np.linspace(-100, 100, 11), np.resize([-50.0, 50.0], 11)


@check("neuron")
@cases(
    inputs.neurons(30),
    first=[
        (np.array([[1.0, 2.001, 1.999]]), np.array([-3.0]), np.array([2.0])),
        (np.array([[4.0], [1.0]]), np.array([1.0, -2.0]), np.array([3.0, 1.0])),
        (np.array([[1.0, 2.0], [-3.0, 4.0]]), np.array([1.0, -2.0]), np.zeros(2)),
        (np.array([[1 + 1e-11, 1.0, 1 - 1e-11]]), np.array([-1 / 128]), np.ones(1)),
    ],
    count=4,
)
def test_neuron_at_any_size(student, X, w, z0, expected):
    """The neuron is right at any size, and close to its boundary."""
    assert_close(student.neuron(X, w, z0), expected, "(b, outputs)")


@check("activate")
@cases(
    inputs.pre_activations(30, "sigmoid", spread=10),
    first=[
        (np.array(T), name)
        for T in ([[-1e-15, 1e-15, -0.75]], [[-500.0, 0.5], [500.0, -12.0]], [[500.0], [7.0]])
        for name in NAMES
    ],
    count=3,
)
def test_activations_far_and_near(student, T, name, expected):
    """Each activation is right far from 0 and close to it."""
    assert_close(student.activate(T, name), expected)


@check("feed_forward")
@cases(
    networks.networks("sigmoid", range(2, 6), 30).map(unlabelled),
    first=[*map(unlabelled, EXTREME_NETWORKS), *map(networks.at_the_jump, NAMES)],
    count=3,
)
def test_scores_at_any_size(student, X, weights, biases, name, expected):
    """The scores are right at any size, and when a neuron receives 0 or nearly 0."""
    assert_close(student.feed_forward(X, weights, biases, name), expected)


@check("product_to_sum", weight=2)
@cases(
    inputs.products(5, 5),
    first=[
        *(inputs.product_of(RNG, m, p) for m, p in [(1, 3), (4, 4), (6, 1), (6, 5)]),
        (np.ones((3, 2)), np.full(3, 0.5), RNG.normal(size=(2, 20)).round(2)),  # a cube
        (np.array([[1, 2], [-1, -2], [0, 0]]) / 7, np.array([0.5, 0.0, 1 / 3]), np.eye(2, 3)),
    ],
    count=2,
    expected=product_values,
)
def test_any_number_of_factors(student, W, b, points, expected):
    """The sum equals a product of one to six cosines, even if rows of W are equal or 0."""
    assert_is_product(points, student.product_to_sum(W, b), expected)


@check("cosine_squasher")
@cases(
    inputs.reals(99, 1000),
    first=[(np.array([-1, 1, 0]) * np.pi / 2,), (np.array([-1.58, -1.56, 1.56, 1.58]),)],
    count=3,
)
def test_joints_and_tails(student, t, expected):
    """The squasher is right where its pieces meet, and far along its tails."""
    assert_close(student.cosine_squasher(t), expected)


@check("cosine_network")
@cases(
    inputs.half_widths(15, 50),
    first=[(M,) for M in (0.5, np.pi, 3.17, 3.3, 4.74, 2 * np.pi, 6.31, 6.5, 9.6, 50.0)],
    count=3,
    expected=squasher_table,
)
def test_any_half_width(student, M, expected):
    """The network equals the cosine for a small M, a large one, and one near a multiple of π."""
    assert_is_cosine(M, student.cosine_network(M), expected)


@check("approximate", weight=2)
@cases(
    inputs.broken_lines(60, 200),
    first=[
        (np.array([-1.0, 3.0]), np.array([5.0, -3.0]), 0.04),
        (np.array([99.9, 100.0]), np.array([100.0, 99.8]), 0.001),
        (np.array([0.0, 1.0]), np.array([-2.0, -2.0]), 0.01),
        (np.array([0.0, 1.0]), np.array([4.0, 4.5]), 1.0),
        (np.array([0.0, 0.4, 0.43, 0.46, 1.0]), np.array([3.0, 3.0, 4.0, 3.0, 3.0]), 0.17),
        (*ZIGZAG, 5.0),
        *((np.array([0.0, 0.9, 1.0]), sign * np.array([0.0, 0.1, -1.0]), 0.1) for sign in (1, -1)),
        (np.linspace(0, 5.9, 60), np.resize([0.0, 1.0, 1.0], 60), 0.3),
    ],
    count=3,
)
def test_any_broken_line(student, knots, values, eps):
    """The network follows a straight line, a flat one, a spike and a zigzag, at any scale."""
    assert_approximates(knots, values, eps, student.approximate(knots, values, eps))


@check("svm_bias")
@cases(
    inputs.hard_svms(50),
    first=[
        (np.array([[2.0, 1.5]]), np.array([-1.0, 1.0]), np.array([-4.0])),
        (np.array([[1, 1, 4, 4, 4, 9]]) / 7, np.repeat([-1.0, 1.0], [2, 4]), np.array([14 / 3])),
        (np.array([[1.0, 3], [0, 2], [2, 1]]), np.array([-1.0, 1.0]), np.array([4, 4, -2]) / 9),
    ],
    count=4,
)
def test_bias_at_any_size(student, X, y, w, expected):
    """The SVM's b is right at any size, and with repeated samples."""
    assert_close(student.svm_bias(X, y, w), expected, "b")


@check("lssvm_solution", weight=2)
@cases(inputs.lssvms(50, is_wide=True), first=EXTREME_LSSVMS, count=3, expected=least_squares)
def test_least_squares(student, X, y, gamma, expected):
    """(w, b) is the least-squares solution, whatever the shape and the rank of X."""
    assert_close(student.lssvm_solution(X, y, gamma)[:2], expected[:2], "(w, b)")


@check("lssvm_solution")
@cases(inputs.lssvms(50), first=EXTREME_LSSVMS, count=3, expected=least_squares)
def test_stationarity(student, X, y, gamma, expected):
    """Each αᵢ is (γ/n)(1 − yᵢg(xᵢ)), as the Lagrangian's stationarity demands."""
    assert_close(student.lssvm_solution(X, y, gamma)[2], expected[2], "α")


@check("lssvm_scores")
@cases(
    inputs.predictions(50, is_wide=True),
    first=[
        inputs.with_new_points(RNG, case, m)
        for case, m in zip(EXTREME_LSSVMS, [3, 6, 50, 1, 50, 2], strict=True)
    ],
    count=3,
)
def test_lssvm_scores_at_any_size(student, X, y, gamma, X_new, expected):
    """The LSSVM's scores are right at any size."""
    assert_close(student.lssvm_scores(X, y, gamma, X_new), expected)


@check("fourier_kernel")
@cases(
    inputs.fouriers(20),
    first=[
        *(
            inputs.fourier_of(RNG, *size)
            for size in [(3, 2, 4, 1), (2, 1, 1, 5), (4, 4, 4, 4), (20, 20, 3, 1000)]
        ),
        (np.array([[0.5, 0.5, 2.0]]), np.array([[0.5, -1.0]]), np.array([[2.0, 2.0, -2.0, 0.0]])),
    ],
    count=3,
)
def test_features_at_any_size(student, X, Z, Omega, expected):
    """k_N is right for 1 to 1,000 frequencies, repeated ones, and sets of equal sizes."""
    assert_close(student.fourier_kernel(X, Z, Omega), expected)


@check("gaussian_kernel")
@cases(
    inputs.kernels(20),
    first=[
        inputs.kernel_of(RNG, 3, 1, 1, 0.2),
        inputs.kernel_of(RNG, 20, 20, 20, 5.0),
        (*[RNG.normal(size=(3, 4)).round(2)] * 2, 1.5),
        (np.zeros((1, 1)), np.array([[5.5, -7.0, 300.0]]), 1.0),
    ],
    count=3,
)
def test_kernel_at_any_size(student, X, Z, sigma, expected):
    """The Gaussian kernel is right at any size, between a set and itself, and for far points."""
    assert_close(student.gaussian_kernel(X, Z, sigma), expected)


@check("draw_frequencies", weight=2)
@cases(inputs.frequency_draws(5, 20_000), first=[(20, 5000, 5.0, 3), (1, 20_000, 0.2, 4)], count=1)
def test_tends_to_the_gaussian_kernel(student, p, N, sigma, seed):
    """With many frequencies, k_N is close to the Gaussian kernel."""
    diagonal = np.full((p, 1), p**-0.5)  # it shows coordinates that are not independent
    X = sigma * np.c_[np.eye(p)[:, [0, -1]], diagonal, 2 * diagonal, 4 * diagonal]
    origin, Omega = np.zeros((p, 1)), student.draw_frequencies(p, N, sigma, seed)
    gap = abs(fourier_kernel(X, origin, Omega) - gaussian_kernel(X, origin, sigma)).max()
    bound = np.sqrt(2 * np.log(2 / RISK) / N)  # for a mean of N independent cosines
    assert gap <= bound, tr(
        "With your Omega, k_N is {gap:.3g} away from the kernel; expected {bound:.3g} at most.",
        gap=gap,
        bound=bound,
    )


@check("draw_frequencies")
@cases(first=[(20, 5000, 3.0, 2**31 - 1)], expected=moment_ranges)
def test_law_of_many_frequencies(student, p, N, sigma, seed, expected):
    """A large Omega has the variance and the tails of the right law."""
    assert_gaussian(student.draw_frequencies(p, N, sigma, seed), sigma, expected)


@check("softmax")
@cases(
    networks.scores(30).map(lambda case: case[:1]),
    first=[case[:1] for case in EXTREME_SCORES],
    count=3,
)
def test_softmax_at_any_size(student, S, expected):
    """The softmax is right for one sample, k = n, and equal scores."""
    assert_close(student.softmax(S), expected)


@check("cross_entropy")
@cases(networks.scores(30), first=EXTREME_SCORES, count=3)
def test_loss_at_any_size(student, S, labels, expected):
    """The loss is right for one sample, k = n, ties, absent classes and repeated samples."""
    assert_close(student.cross_entropy(S, labels), expected)


@check("backpropagate")
@cases(
    networks.networks("relu", [2, 3], 5) | networks.networks("sigmoid", [2, 3], 5),
    count=3,
    expected=finite_differences,
)
def test_finite_differences(student, X, labels, weights, biases, name, expected):
    """The gradient agrees with the finite differences of the loss."""
    got = student.backpropagate(X, labels, weights, biases, name)
    assert_layers_close(got, expected, "grad_", scale=0.1)  # rounding leaves 1e-9 in each entry


@check("backpropagate")
@cases(first=[*EXTREME_NETWORKS, COPIES, networks.confident(by_hand("relu"))])
def test_gradient_at_any_size(student, X, labels, weights, biases, name, expected):
    """The gradient is right at any size, with an absent class, copies of a sample, large scores."""
    assert_layers_close(student.backpropagate(X, labels, weights, biases, name), expected, "grad_")


@check("train_epoch")
@cases(
    networks.epochs("relu", lambda n: 5, depths=[2, 3]),
    first=[
        *(
            (*case, rate, batch)
            for case, rate, batch in zip(
                EXTREME_NETWORKS,
                [0.1, 1.0, 0.01, 0.1, 0.5, 0.2, 0.3, 0.05],
                [1, 50, 5, 2, 4, 3, 2, 7],
                strict=True,
            )
        ),
        (*COPIES, 0.5, 3),
        (*networks.confident(by_hand("relu")), 0.01, 3),
    ],
    count=3,
)
def test_epoch_at_any_size(student, X, labels, weights, biases, name, rate, batch, expected):
    """The epoch is right at any depth and batch size, with repeated samples or large scores."""
    got = student.train_epoch(X, labels, weights, biases, name, rate, batch)
    assert_layers_close(got, expected)


@check("train_perceptron")
@cases(trainings([32], "sigmoid"), count=1)
def test_one_layer_of_sigmoids(student, X, labels, hidden, name, test):
    """One layer of 32 sigmoids learns to read digits."""
    assert_learns(student.train_perceptron(X, labels, hidden, name), name, *test)


@check("train_perceptron")
@cases(trainings([20], "relu", is_sorted=True), count=1)
def test_narrow_layer_and_sorted_digits(student, X, labels, hidden, name, test):
    """A narrow relu layer learns from digits that are sorted by label."""
    assert_learns(student.train_perceptron(X, labels, hidden, name), name, *test)
