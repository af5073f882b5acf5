"""The reference against scikit-learn and SciPy, and the errata's examples.

No library here has an echo-state network. The linear one is held to `scipy.signal.dlsim`, readouts
to `Ridge`, and the rest (Fourier neurons, reservoirs, stability) to their definitions.
"""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import linalg, signal, stats
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import Ridge
from sklearn.metrics import mean_squared_error
from sklearn.metrics.pairwise import rbf_kernel

from exercises.td6.activations import linear, relu
from reference import td6


@pytest.fixture
def rng():
    return np.random.default_rng(6)


def readout(Z, Y, gamma):
    return Ridge(gamma, fit_intercept=False).fit(Z.T, Y.T)


@pytest.mark.parametrize(("N", "n"), [(5, 12), (12, 5)])
def test_the_elm_is_a_ridge_regression_in_each_form(rng, N, n):
    X, X_test, Y, W_in = (rng.normal(size=s) for s in [(3, n), (3, 4), (2, n), (N, 3)])
    Z, Z_test = relu(W_in @ X), relu(W_in @ X_test)
    W_out = td6.elm_fit(X, Y, W_in, relu, 0.3)
    assert_allclose(W_out, readout(Z, Y, 0.3).coef_, atol=1e-12)

    outputs = td6.kernel_predict(Z.T @ Z, Z.T @ Z_test, Y, 0.3)
    assert_allclose(outputs, KernelRidge(0.3).fit(Z.T, Y.T).predict(Z_test.T).T)
    assert_allclose(outputs, W_out @ Z_test)

    model = Ridge(1 / 4).fit(Z.T, y := np.sign(Y[0]))
    w, b = td6.elm_lssvm(X, y, W_in, relu, 4)
    assert_allclose([*w, b], [*model.coef_, model.intercept_], atol=1e-12)


def test_centred_inputs_leave_a_bias():
    x, y = np.array([[-1.0, 1.0]]), np.array([-1.0, 1.0])
    assert td6.elm_fit(x, y[None], np.eye(1), relu, 1) == pytest.approx(1 / 2)
    assert np.hstack(td6.elm_lssvm(x, y, np.eye(1), relu, 1)) == pytest.approx([2 / 3, -1 / 3])


def test_fourier_neurons_tend_to_the_gaussian_kernel(rng):
    X = rng.normal(size=(2, 5))
    Z = td6.fourier_layer(X, rng.normal(size=(100_000, 2)))
    assert_allclose(Z.T @ Z, rbf_kernel(X.T, gamma=0.5), atol=0.02)  # a deviation is under 0.005


def test_a_linear_network_is_a_state_space_system(rng):
    x, W_in, start = rng.normal(size=(2, 30)), rng.normal(size=(6, 2)), rng.normal(size=6)
    W_res = td6.gaussian_reservoir(6, 0.9, 0)
    _, states, _ = signal.dlsim((W_res, W_in, W_res, W_in, 1), x.T, x0=start)
    assert_allclose(td6.esn_states(x, W_in, W_res, linear, start), states.T)

    _, echo, _ = signal.dlsim((W_res, W_in, W_res, W_in, 1), 0 * x.T, x0=start)
    gaps = td6.echo_gaps(x, W_in, W_res, linear, start, 0 * start)
    assert_allclose(gaps, linalg.norm(echo, axis=1))


def test_each_readout_is_fitted_on_the_stated_steps(rng):
    bits, y = 1.0 * rng.integers(2, size=60), rng.normal(size=(2, 40))
    u, W_in, W_res = 2 * bits[None] - 1, rng.normal(size=(6, 1)), td6.gaussian_reservoir(6, 0.9, 0)
    Z = td6.esn_states(u, W_in, W_res, np.tanh, np.zeros(6))

    outputs = readout(Z[:, 10:40], y[:, 10:], 0.1).predict(Z[:, 40:].T).T
    assert_allclose(td6.esn_regression(u, y, W_in, W_res, np.tanh, 10, 0.1), outputs)

    score = readout(Z[:, 39:59], u[0, 40:], 0.1).predict(Z[:, 59:].T)
    assert_allclose(td6.next_bit_score(bits, W_in, W_res, 20, 0.1), score)

    ahead = readout(Z[:, 10:30], u[0, 13:33], 0.1).predict(Z[:, 33:57].T)
    behind = readout(Z[:, 10:30], u[0, 7:27], 0.1).predict(Z[:, 30:].T)
    errors = [mean_squared_error(u[0, 36:], ahead), mean_squared_error(u[0, 27:57], behind)]
    assert_allclose(td6.shift_errors(Z, u, [3, -3], 10, 20, 0.1), errors)


def test_the_reservoirs_have_their_spectra_and_their_laws():
    W = td6.gaussian_reservoir(60, 1.3, 0)
    assert abs(linalg.eigvals(W)).max() == pytest.approx(1.3)
    assert stats.normaltest(W.ravel()).pvalue > 1e-3
    assert_allclose(abs(linalg.eigvals(td6.orthogonal_reservoir(20, 0.7, 0))), 0.7)

    W = td6.block_reservoir([5, 8], [0.9, 0.2], 0)
    assert_allclose(W, linalg.block_diag(*(blocks := (W[:5, :5], W[5:, 5:]))))
    assert [abs(linalg.eigvals(block)).max() for block in blocks] == pytest.approx([0.9, 0.2])


def test_the_flush_length_is_safe_and_can_be_reached(rng):
    W, start = td6.orthogonal_reservoir(8, 0.8, 0), rng.normal(size=8)
    k = int(td6.flush_length(W, linalg.norm(start), 1e-3))
    run = rng.normal(size=(1, k)), rng.normal(size=(8, 1)), W
    assert td6.echo_gaps(*run, np.tanh, start, 0 * start)[-1] <= 1e-3
    *_, before, last = td6.echo_gaps(*run, linear, start, 0 * start)
    assert last <= 1e-3 < before


def test_a_nilpotent_reservoir_never_forgets():
    W = np.array([[4.0, -2.0], [8.0, -4.0]])
    Z = td6.esn_states(np.zeros((1, 200)), np.zeros((2, 1)), W, np.tanh, np.ones(2))
    assert_allclose(Z[:, -1], [0.9451, 0.9984], atol=1e-4)
    assert td6.flush_length(W, 1, 0.1) == np.inf


@pytest.mark.parametrize(("a", "b"), [(1, 0), (2, 2), (1, -1), (0.5, 1.5)])
def test_the_critical_radius_keeps_the_energy(a, b):
    law = stats.norm(scale=td6.critical_radius(a, b))  # of an entry of Wz, if ‖z‖² = N
    assert law.expect(lambda t: (t * (a if t > 0 else b)) ** 2) == pytest.approx(1)


def test_a_relu_reservoir_diverges_well_below_a_radius_of_two(rng):
    W, silence = td6.gaussian_reservoir(300, 1, 0), (np.zeros((1, 200)), np.zeros((300, 1)))
    calm, wild = (td6.esn_states(*silence, r * W, relu, rng.normal(size=300)) for r in (1.2, 1.9))
    assert calm[:, -1].max() < 1e-3 < 1e3 < wild[:, -1].max()


@pytest.mark.parametrize("loose", [np.ndarray.tolist, np.ravel], ids=["lists", "one axis"])
def test_a_prerequisite_takes_one_series_as_a_student_may_pass_it(loose):
    rng = np.random.default_rng(0)
    x, W_in, start = rng.normal(size=(1, 9)), rng.normal(size=(4, 1)), rng.normal(size=(4, 1))
    W_res = td6.gaussian_reservoir(np.int64(4), np.float64(0.9), np.int64(1))
    for call in (
        lambda f: td6.kernel_predict((x.T @ x).tolist(), (x.T @ x).tolist(), f(x), 0.1),
        lambda f: td6.elm_fit(x.tolist(), f(x), W_in.tolist(), np.tanh, 0.1),
        lambda f: td6.esn_states(f(x), f(W_in), W_res.tolist(), np.tanh, f(start)),
        lambda f: td6.esn_regression(f(x), f(x[:, 1:7]), f(W_in), W_res, np.tanh, 2, 0.1),
        lambda f: td6.next_bit_score(f(x > 0), f(W_in), W_res, 4, 0.1),
    ):
        assert np.ravel(call(loose)) == pytest.approx(np.ravel(call(np.asarray)))


def test_a_window_longer_than_the_game_holds_every_pair():
    network = [1, 0, 0, 1], np.ones((2, 1)), np.eye(2) / 2
    assert td6.next_bit_score(*network, 80, 1) == td6.next_bit_score(*network, 3, 1)
