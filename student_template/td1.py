"""td1: Neurons, networks and kernels

The statement is in td1.ipynb. Write each function in place of its `raise NotImplementedError`,
and keep its name. To check your work: grader check td1 td1.py
"""

import matplotlib.pyplot as plt
import numpy as np

# What the statement gives you. Its experiments are left out.


rng = np.random.default_rng(0)
X, labels = rng.normal(size=(4, 6)), rng.integers(3, size=6)
weights = [rng.normal(size=(5, 4)), rng.normal(size=(3, 5))]
biases = [rng.normal(size=5), rng.normal(size=3)]
direction = rng.normal(size=(5, 4))


def loss_along(h):
    moved = [weights[0] + h * direction, weights[1]]
    return cross_entropy(feed_forward(X, moved, biases, "sigmoid"), labels)


# 1
def neuron(X, w, z0):
    """Return (b, outputs): the bias that puts z0 on the neuron's boundary, and the neuron's
    output, 0 or 1, for each column of X.
    """
    raise NotImplementedError


# 1
def activate(T, name):
    """Return σ(T), entry by entry, for the activation "relu", "sign" or "sigmoid"."""
    raise NotImplementedError


# 1
def feed_forward(X, weights, biases, name):
    """Return the network's scores, of shape (k, n). The last layer has no activation."""
    raise NotImplementedError


# 2
def product_to_sum(W, b):
    """Return (a, V, c) such that Π cos(Wx + b) = aᵀcos(Vx + c) for every x."""
    raise NotImplementedError


# 2
def cosine_squasher(t):
    """Return the cosine squasher of each entry of the vector t."""
    raise NotImplementedError


# 2
def cosine_network(M):
    """Return three vectors (a, w, b) such that Σ aᵢσ(wᵢt + bᵢ) = cos t on [−M, M], where σ is
    the cosine squasher.
    """
    raise NotImplementedError


# 2
def approximate(knots, values, eps):
    """Return three vectors (a, w, b) such that Σ aᵢσ(wᵢt + bᵢ) is within eps of f on the whole
    interval, where σ is the sigmoid and f is the broken line through (knots, values).
    """
    raise NotImplementedError


# 3
def svm_bias(X, y, w):
    """Return the b of the hard SVM, given its w."""
    raise NotImplementedError


# 3
def lssvm_solution(X, y, gamma):
    """Return (w, b, alpha): the minimiser of ½‖w‖² + (γ/2n) Σ eᵢ², and its multipliers."""
    raise NotImplementedError


# 3
def lssvm_scores(X, y, gamma, X_new):
    """Return the score g(x) of each column of X_new, for the LSSVM fitted on (X, y)."""
    raise NotImplementedError


# 4
def fourier_kernel(X, Z, Omega):
    """Return the real (n, m) matrix of k_N(xᵢ, zⱼ), for the frequencies in Omega's columns."""
    raise NotImplementedError


# 4
def gaussian_kernel(X, Z, sigma):
    """Return the (n, m) matrix of k(xᵢ, zⱼ), for the Gaussian kernel of bandwidth sigma."""
    raise NotImplementedError


# 4
def draw_frequencies(p, N, sigma, seed):
    """Return a random Omega, of shape (p, N), for which k_N tends to the Gaussian kernel of
    bandwidth sigma.
    """
    raise NotImplementedError


# 5
def softmax(S):
    """Return the (k, n) probabilities that the scores S give to the classes of each sample."""
    raise NotImplementedError


# 5
def cross_entropy(S, labels):
    """Return the mean cross-entropy of the (k, n) scores S, for labels between 0 and k − 1."""
    raise NotImplementedError


# 5
def backpropagate(X, labels, weights, biases, name):
    """Return (grad_weights, grad_biases), the gradient of the network's mean cross-entropy, as
    two lists in the order and the shapes of weights and biases.
    """
    raise NotImplementedError


# 5
def train_epoch(X, labels, weights, biases, name, rate, batch):
    """Return (weights, biases) after one gradient step on each mini-batch, taken in order."""
    raise NotImplementedError


# 5
def train_perceptron(X, labels, hidden, name):
    """Return the (weights, biases) of a network trained to tell the ten digits apart. The list
    hidden gives the widths of its hidden layers.
    """
    raise NotImplementedError
