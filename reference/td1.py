"""Neurons, networks and kernels (Couillet, chapter 1). X is (p, n): a column for each sample."""

from itertools import pairwise, product

import numpy as np
from numpy.linalg import solve
from numpy.typing import NDArray
from scipy.spatial.distance import cdist
from scipy.special import expit, logsumexp

Array = NDArray[np.floating]
Labels = NDArray[np.integer]
Layer = tuple[Array, Array, Array]  # (a, W, b), for x ↦ aᵀσ(Wx + b)
Network = tuple[list[Array], list[Array]]  # (weights, biases)

RATES = {"relu": 0.15, "sigmoid": 1.5, "sign": 0.1}  # the sigmoid's slope is at most ¼


def neuron(X: Array, w: Array, z0: Array) -> tuple[float, Array]:
    """Return (b, outputs): the bias that puts z0 on the neuron's boundary, and the neuron's
    output, 0 or 1, for each column of X.
    """
    b = -float(w @ z0)
    return b, np.where(w @ X + b > 0, 1.0, 0.0)


def activate(T: Array, name: str) -> Array:
    """Return σ(T), entry by entry, for the activation "relu", "sign" or "sigmoid"."""
    if name == "relu":
        return np.maximum(T, 0)
    return np.asarray({"sign": np.sign, "sigmoid": expit}[name](T))


def affine(W: Array, b: Array, X: Array) -> Array:
    """Wx + b for each column x of X, or for X itself if it is a vector."""
    return np.asarray(np.dot(W, X).T + np.ravel(b)).T


def feed_forward(X: Array, weights: list[Array], biases: list[Array], name: str) -> Array:
    """Return the network's scores, of shape (k, n). The last layer has no activation."""
    for W, b in zip(weights[:-1], biases[:-1], strict=True):
        X = activate(affine(W, b, X), name)
    return affine(weights[-1], biases[-1], X)


def product_to_sum(W: Array, b: Array) -> Layer:
    """Return (a, V, c) such that Π cos(Wx + b) = aᵀcos(Vx + c) for every x.

    cos u₁ ⋯ cos u_m is the mean of cos(±u₁ ± ⋯ ± u_m) over all the choices of signs.
    """
    signs = np.array(list(product([1.0, -1.0], repeat=len(b))))
    return np.full(len(signs), 1 / len(signs)), signs @ W, signs @ b


def cosine_squasher(t: Array) -> Array:
    """Return the cosine squasher of each entry of the vector t."""
    return np.asarray((1 + np.sin(np.clip(t, -np.pi / 2, np.pi / 2))) / 2)


def cosine_network(M: float) -> Layer:
    """Return three vectors (a, w, b) such that Σ aᵢσ(wᵢt + bᵢ) = cos t on [−M, M], where σ is
    the cosine squasher.

    A neuron draws each half wave, from kπ to (k + 1)π. One more, stuck at 1, sets the start.
    """
    last = np.ceil(M / np.pi)
    ends = np.pi * np.arange(-last, last + 1)
    centres = ends[:-1] + np.pi / 2
    return np.diff(np.cos(ends), prepend=0), np.r_[0, np.ones(len(centres))], np.r_[np.pi, -centres]


def approximate(knots: Array, values: Array, eps: float) -> Layer:
    """Return three vectors (a, w, b) such that Σ aᵢσ(wᵢt + bᵢ) is within eps of f on the whole
    interval, where σ is the sigmoid and f is the broken line through (knots, values).

    It is a staircase. f moves by at most eps over a step, and a steep neuron at its middle climbs
    it, which leaves an error of eps/2. One more neuron, stuck at 1, gives f's first value.
    """
    slope = np.max(abs(np.diff(values) / np.diff(knots)))
    steps = int(slope * np.ptp(knots) / eps) + 1
    t, width = np.linspace(knots[0], knots[-1], steps + 1, retstep=True)
    w = np.full(steps, 20 / width)
    a = np.diff(np.interp(t, knots, values), prepend=0)
    return a, np.r_[0, w], np.r_[40, -w * (t[:-1] + width / 2)]


def svm_bias(X: Array, y: Array, w: Array) -> float:
    """Return the b of the hard SVM, given its w.

    The sample of class +1 with the least wᵀx is a support vector, where wᵀx + b = 1.
    """
    return float(1 - np.min(w @ X[:, y > 0]))


def lssvm_solution(X: Array, y: Array, gamma: float) -> tuple[Array, float, Array]:
    """Return (w, b, alpha): the minimiser of ½‖w‖² + (γ/2n) Σ eᵢ², and its multipliers.

    With Q = (D_y XᵀX D_y/n + I/γ)⁻¹: b = yᵀQ1 / yᵀQy, α = Q(1 − by)/n and w = X D_y α.
    """
    y = np.ravel(y)
    n, signed = len(y), X * y
    Q1, Qy = solve(signed.T @ signed / n + np.eye(n) / gamma, np.c_[np.ones(n), y]).T
    b = float(y @ Q1 / (y @ Qy))
    alpha = (Q1 - b * Qy) / n
    return signed @ alpha, b, alpha


def lssvm_scores(X: Array, y: Array, gamma: float, X_new: Array) -> Array:
    """Return the score g(x) of each column of X_new, for the LSSVM fitted on (X, y)."""
    w, b, _ = lssvm_solution(X, y, gamma)
    return w @ X_new + b


def fourier_kernel(X: Array, Z: Array, Omega: Array) -> Array:
    """Return the real (n, m) matrix of k_N(xᵢ, zⱼ), for the frequencies in Omega's columns."""
    phi_X, phi_Z = (np.exp(-1j * Omega.T @ points) / np.sqrt(Omega.shape[1]) for points in (X, Z))
    return np.asarray(phi_X.conj().T @ phi_Z).real


def gaussian_kernel(X: Array, Z: Array, sigma: float) -> Array:
    """Return the (n, m) matrix of k(xᵢ, zⱼ), for the Gaussian kernel of bandwidth sigma."""
    return np.asarray(np.exp(-cdist(X.T, Z.T, "sqeuclidean") / (2 * sigma**2)))


def draw_frequencies(p: int, N: int, sigma: float, seed: int) -> Array:
    """Return a random Omega, of shape (p, N), for which k_N tends to the Gaussian kernel of
    bandwidth sigma.
    """
    return np.random.default_rng(seed).normal(0, 1 / sigma, (p, N))


def softmax(S: Array) -> Array:
    """Return the (k, n) probabilities that the scores S give to the classes of each sample."""
    powers = np.exp(S - np.max(S, axis=0))
    return np.asarray(powers / powers.sum(axis=0))


def cross_entropy(S: Array, labels: Labels) -> float:
    """Return the mean cross-entropy of the (k, n) scores S, for labels between 0 and k − 1."""
    S, labels = np.asarray(S), np.asarray(labels, dtype=int)
    return float(np.mean(logsumexp(S, axis=0) - S[labels, np.arange(len(labels))]))


def slope_at(output: Array, name: str) -> Array:
    """σ′(t), from the output σ(t)."""
    if name == "sigmoid":
        return output * (1 - output)
    return np.sign(output) if name == "relu" else np.zeros_like(output)


def backpropagate(
    X: Array, labels: Labels, weights: list[Array], biases: list[Array], name: str
) -> Network:
    """Return (grad_weights, grad_biases), the gradient of the network's mean cross-entropy, as
    two lists in the order and the shapes of weights and biases.

    δ, the gradient in a layer's Wx + b, is (softmax − one-hot)/n at the last layer, and goes
    down a layer as σ′ ⊙ Wᵀδ.
    """
    inputs, labels = [np.asarray(X)], np.asarray(labels, dtype=int)
    for W, b in zip(weights[:-1], biases[:-1], strict=True):
        inputs.append(activate(affine(W, b, inputs[-1]), name))
    S = affine(weights[-1], biases[-1], inputs[-1])
    deltas = [(softmax(S) - np.eye(len(S))[:, labels]) / len(labels)]
    for W, output in zip(weights[:0:-1], inputs[:0:-1], strict=True):
        deltas.insert(0, slope_at(output, name) * (np.transpose(W) @ deltas[0]))
    grad_weights: list[Array] = [delta @ x.T for delta, x in zip(deltas, inputs, strict=True)]
    return grad_weights, [delta.sum(axis=1) for delta in deltas]


def train_epoch(
    X: Array,
    labels: Labels,
    weights: list[Array],
    biases: list[Array],
    name: str,
    rate: float,
    batch: int,
) -> Network:
    """Return (weights, biases) after one gradient step on each mini-batch, taken in order."""
    X = np.asarray(X)
    for start in range(0, len(labels), batch):
        part = slice(start, start + batch)
        grad_weights, grad_biases = backpropagate(X[:, part], labels[part], weights, biases, name)
        weights = [W - rate * grad for W, grad in zip(weights, grad_weights, strict=True)]
        biases = [
            b - rate * grad.reshape(np.shape(b))
            for b, grad in zip(biases, grad_biases, strict=True)
        ]
    return weights, biases


def train_perceptron(
    X: Array, labels: Labels, hidden: list[int], name: str, epochs: int = 20, seed: int = 0
) -> Network:
    """Return the (weights, biases) of a network trained to tell the ten digits apart. The list
    hidden gives the widths of its hidden layers.

    The rate falls towards 0, so that the last mini-batches do not shake the network.
    """
    rng, widths = np.random.default_rng(seed), [len(X), *hidden, 10]
    weights: list[Array] = [rng.normal(0, np.sqrt(2 / p), (N, p)) for p, N in pairwise(widths)]
    biases: list[Array] = [np.zeros(N) for N in widths[1:]]
    for rate in np.linspace(RATES[name], 0, epochs, endpoint=False):
        order = rng.permutation(len(labels))
        weights, biases = train_epoch(X[:, order], labels[order], weights, biases, name, rate, 25)
    return weights, biases
