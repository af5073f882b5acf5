"""From extreme learning machines to echo-state networks (Couillet, chapter 6).

A column is a sample, or a time step. `sigma` acts entry by entry.
"""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.linalg import eigvals, norm, qr, solve
from numpy.typing import NDArray
from scipy.linalg import block_diag

Array = NDArray[np.floating]
Activation = Callable[[Array], Array]


def ridge(Z: Array, Y: Array, gamma: float) -> Array:
    """Y Zᵀ (γI + Z Zᵀ)⁻¹ = Y (γI + ZᵀZ)⁻¹ Zᵀ, by whichever system is smaller."""
    N, n = Z.shape
    if n >= N:
        return solve(gamma * np.eye(N) + Z @ Z.T, Z @ Y.T).T
    return (Z @ solve(gamma * np.eye(n) + Z.T @ Z, Y.T)).T


def elm_fit(X: Array, Y: Array, W_in: Array, sigma: Activation, gamma: float) -> Array:
    """Return the W_out, of shape (d, N), that minimises ‖W_out σ(W_in X) − Y‖² + γ‖W_out‖²."""
    return ridge(sigma(np.dot(W_in, X)), np.asarray(Y), gamma)


def kernel_predict(K: Array, K_test: Array, Y: Array, gamma: float) -> Array:
    """Return the ELM's outputs on m test points, of shape (d, m), from its kernel alone."""
    return Y @ solve(gamma * np.eye(len(K)) + K, K_test)


def elm_lssvm(
    X: Array, y: Array, W_in: Array, sigma: Activation, gamma_svm: float
) -> tuple[Array, float]:
    """Return (w, b), the LSSVM on the features σ(W_in x).

    It is the ELM of the centred features, with γ = 1 / gamma_svm.
    """
    Z = sigma(W_in @ X)
    mean = Z.mean(axis=1)
    w = ridge(Z - mean[:, None], y - y.mean(), 1 / gamma_svm)
    return w, float(y.mean() - w @ mean)


def fourier_layer(X: Array, W_in: Array) -> Array:
    """Return the outputs, of shape (N, n), of N neurons that are cosines and sines in turn, and
    whose kernel tends to the Gaussian one.
    """
    A, is_even = W_in @ X, np.arange(len(W_in))[:, None] % 2 == 0
    return np.asarray(np.sqrt(2 / len(W_in)) * np.where(is_even, np.cos(A), np.sin(A)))


def esn_states(x: Array, W_in: Array, W_res: Array, sigma: Activation, z_init: Array) -> Array:
    """Return Z, of shape (N, n), whose column t is z_t = σ(W_in x_t + W_res z_{t−1}).
    The state before step 0 is z_init.
    """
    x, W_in = np.atleast_2d(x), np.reshape(W_in, (N := len(W_res), -1))
    Z, z = np.empty((N, x.shape[1])), np.resize(z_init, N)
    for t in range(x.shape[1]):
        Z[:, t] = z = sigma(W_in @ x[:, t] + W_res @ z)
    return Z


def esn_regression(
    x: Array, y: Array, W_in: Array, W_res: Array, sigma: Activation, t_flush: int, gamma: float
) -> Array:
    """Return the outputs for steps m to n − 1, of shape (d, n − m), of the network that is
    trained on steps t_flush to m − 1. x is (p, n) and y is (d, m).
    """
    Z, m = esn_states(x, W_in, W_res, sigma, np.zeros(len(W_res))), np.shape(y)[-1]
    return ridge(Z[:, t_flush:m], np.asarray(y)[..., t_flush:], gamma) @ Z[:, m:]


def gaussian_reservoir(N: int, radius: float, seed: int) -> Array:
    """Return an (N, N) matrix of independent centred Gaussians, scaled to this spectral radius."""
    W = np.random.default_rng(seed).normal(size=(N, N))
    return np.asarray(radius * W / abs(eigvals(W)).max())


def orthogonal_reservoir(N: int, radius: float, seed: int) -> Array:
    """Return `radius` times a random orthogonal matrix of shape (N, N).

    The signs of R's diagonal make the law uniform.
    """
    Q, R = qr(np.random.default_rng(seed).normal(size=(N, N)))
    return np.asarray(radius * Q * np.sign(np.diag(R)))


def block_reservoir(sizes: Sequence[int], radii: Sequence[float], seed: int) -> Array:
    """Return the block-diagonal matrix of independent Gaussian reservoirs of these sizes and
    spectral radii.
    """
    seeds = np.random.default_rng(seed).integers(2**31, size=len(sizes)).tolist()
    return np.asarray(block_diag(*map(gaussian_reservoir, sizes, radii, seeds)))


def echo_gaps(
    x: Array, W_in: Array, W_res: Array, sigma: Activation, z_a: Array, z_b: Array
) -> Array:
    """Return, for each of the n steps, the distance between the states of two copies of the
    network that read the same x, one from z_a and the other from z_b.
    """
    Z_a, Z_b = (esn_states(x, W_in, W_res, sigma, z) for z in (z_a, z_b))
    return np.asarray(norm(Z_a - Z_b, axis=0))


def flush_length(W_res: Array, gap: float, eps: float) -> float:
    """Return the least number of steps after which your bound takes a distance `gap` down to
    `eps` or less, and np.inf if it never does.
    """
    contraction = norm(W_res, 2)
    return float(np.ceil(np.log(eps / gap) / np.log(contraction))) if contraction < 1 else np.inf


def critical_radius(a: float, b: float) -> float:
    """Return the radius that keeps the mean energy of the state, when the activation has slope a
    on the positive side and slope b on the negative side.

    E‖σ(Wz)‖² = r²‖z‖² (a² + b²) / 2.
    """
    return float(np.sqrt(2 / (a**2 + b**2)))


def shift_errors(
    Z: Array, x: Array, shifts: Sequence[int], t_flush: int, t_train: int, gamma: float
) -> Array:
    """Return, for each s in shifts, the mean squared test error of a readout that is trained to
    give x_{t+s} from z_t.
    """
    train = np.arange(t_flush, t_flush + t_train)

    def error(s: int) -> float:
        test = np.arange(t_flush + t_train + max(s, 0), x.shape[1] - max(s, 0))
        W_out = ridge(Z[:, train], x[:, train + s], gamma)
        return float(np.mean((W_out @ Z[:, test] - x[:, test + s]) ** 2))

    return np.array([error(s) for s in shifts])


def next_bit_score(bits: Array, W_in: Array, W_res: Array, window: int, gamma: float) -> float:
    """Return the network's real output for the bit that will follow `bits`, with a readout that
    is fitted on the last `window` known pairs.
    """
    u = 2 * np.ravel(bits) - 1.0
    Z = esn_states(u[None], W_in, W_res, np.tanh, np.zeros(len(W_res)))
    return float(ridge(Z[:, :-1][:, -window:], u[1:][-window:], gamma) @ Z[:, -1])


def predict_bits(bits: Array) -> Array:
    """Return n scores. Score t is computed from bits[:t] alone, and is above 0 to guess that
    bits[t] is 1. The first 100 are not judged.

    Score t is `next_bit_score(bits[:t], ...)`, with the states computed once for all t.
    """
    N, window, gamma = 30, 80, 1.0
    W_in, W_res = np.random.default_rng(0).normal(0, 0.3, (N, 1)), orthogonal_reservoir(N, 0.7, 1)
    u, scores = 2 * bits - 1, np.zeros(len(bits))
    Z = esn_states(u[None], W_in, W_res, np.tanh, np.zeros(N))
    for t in range(100, len(bits)):
        scores[t] = ridge(Z[:, t - window - 1 : t - 1], u[t - window : t], gamma) @ Z[:, t - 1]
    return scores
