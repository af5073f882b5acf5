"""Cases at the limits of the statement. They are not drawn, so that no seed misses one."""

import numpy as np

from exercises.td6.activations import cosine, linear, relu, tanh

# A sample comes three times, one is 0, and the last neuron never fires under ReLU.
X = np.array([[1.0, 2.0, 1.0, 0.0, 1.0, 0.5], [0.5, 0.0, 0.5, 0.0, 0.5, 2.0]])
Y = np.array([[1.0, -2.0, 1.0, 3.0, 1.0, 0.0]])
LABELS = np.array([1.0, -1.0, 1.0, -1.0, 1.0, -1.0])
W_IN = np.array([[0.6, -0.3], [-0.2, 0.7], [-0.5, -0.4]])
W_RES = np.array([[0.2, -0.9, 0.1], [0.7, 0.3, 0.0], [0.0, 0.5, -0.6]])
START = np.array([0.3, -0.8, 0.5])
ONE = np.array([[0.7]])
GRAM = (X.T @ X).round(2)
# More rows than columns, where Matlab's `length` is not the number of samples or steps.
TALL = np.array([[1.0, -0.5, 0.2], [0.5, 2.0, -1.0], [0.0, 0.4, 1.5], [-1.0, 0.3, 0.6]])
W_TALL = np.array([[0.6, -0.3, 0.2, 0.1], [-0.2, 0.7, 0.4, -0.5], [-0.5, -0.4, 0.3, 0.8]])

ELMS = [
    (ONE, -2 * ONE, ONE, tanh, 0.1),
    (X, Y, W_IN, relu, 0.001),
    (X, Y, W_IN, cosine, 100.0),
    (TALL, TALL[::-1], W_TALL, tanh, 0.1),
]
KERNELS = [
    (ONE, -ONE, 2 * ONE, 0.1),
    (GRAM, -GRAM[:, [0, 3, 0]], Y, 0.001),
    (GRAM, GRAM[:, :1], Y, 100.0),
    (GRAM[:3, :3], GRAM[:3, 4:], TALL, 0.1),
]
LSSVMS = [
    (X[:1, :2], LABELS[:2], ONE, tanh, 3.0),
    (X, LABELS, W_IN, relu, 100.0),
    (X, np.array([-1.0, -1.0, -1.0, 1.0, -1.0, -1.0]), W_IN, cosine, 0.01),
    (TALL, LABELS[:3], W_TALL, tanh, 3.0),
]
LAYERS = [(ONE, W_IN[:2, :1]), (30 * X, W_IN[:2]), (TALL, W_TALL[:2])]
RUNS = [
    (ONE, ONE, -ONE, tanh, START[:1]),
    (X, W_IN, W_RES, relu, 0 * START),
    (200 * X, W_IN, 1.5 * W_RES, linear, 5 * START),  # states far from [−1, 1]
    (TALL, W_TALL, W_RES, tanh, START),
]
ECHOES = [
    (ONE, ONE, -ONE, tanh, START[:1], START[1:2]),
    (X, W_IN, W_RES, tanh, START, START),
    (X, W_IN, 3 * W_RES, linear, START, -START),  # the distance grows
    (X, W_IN, W_RES / 4, tanh, START, START + 1e-4),  # it is tiny, and not 0
    (X, W_IN[:1], -ONE, tanh, START[:1], START[1:2]),  # one neuron, so the states are a row
    (TALL, W_TALL, W_RES, tanh, START, -START),
]
REGRESSIONS = [
    (X[:, :2], Y[:, :1], W_IN, W_RES, tanh, 0, 0.001),
    (X, Y[:, :5], W_IN, W_RES, cosine, 4, 0.1),
    (X, 100 * Y[:, :4], W_IN, W_RES, relu, 1, 100.0),
    (X, TALL, W_IN, W_RES, tanh, 1, 0.1),
    (TALL, Y[:, :2], W_TALL, W_RES, tanh, 0, 0.1),
    (Y / 2, X[:, :4], ONE, -ONE, tanh, 1, 0.1),
]
FLUSHES = [
    (np.array([[0.5]]), 1.0, 0.249999),  # just over two steps
    (np.array([[0.5]]), 1.0, 0.250001),  # just under
    (np.array([[0.9]]), 100.0, 70.0),
    (np.array([[0.9]]), 1e-8, 1e-9),
]
STATES = np.tanh(W_IN @ X).round(2)
SHIFTED = [
    (STATES, X, [0], 0, 5, 0.1),  # no flush-out, and one test step
    (STATES, X, [1, -1, 1, 0], 1, 2, 0.001),  # |s| = t_flush, and one test step for s = 1
    (STATES, X, [-2], 2, 1, 100.0),
    (np.tanh(TALL).round(2), TALL[::-1], [0, -1], 1, 1, 0.1),
    (STATES[:1], Y, [1, 0], 1, 2, 0.1),
]
HISTORIES = [
    (np.array([0.0, 1.0]), W_IN[:, :1], W_RES, 1, 0.001),
    (np.zeros(6), W_IN[:, :1], W_RES, 3, 0.1),
    (np.ones(6), W_IN[:, :1], W_RES, 5, 100.0),
]
