"""What each task returns, from its arguments."""

from typing import Any

import numpy as np

from grader.checks import Array, Parts, Shapes

FLUSH = 100  # bits, whose scores are not judged


class Scores(Array):
    """A score for each bit. Those of the flush-out may hold anything, and become 0."""

    def accept(self, value: Any, name: str, notes: list[str]) -> Any:
        if isinstance(value, list | tuple) and len(value) > FLUSH:
            value = [value[FLUSH]] * FLUSH + list(value[FLUSH:])  # None and NaN go, the shape stays
        elif isinstance(value, np.ndarray):
            value = value.copy()
            value.flat[:FLUSH] = 0
        scores = super().accept(value, name, notes)
        return np.where(np.arange(len(scores)) < FLUSH, 0, scores)


SHAPES: Shapes = {
    "elm_fit": lambda X, Y, W_in, sigma, gamma: Array(len(Y), len(W_in)),
    "kernel_predict": lambda K, K_test, Y, gamma: Array(len(Y), K_test.shape[1]),
    "elm_lssvm": lambda X, y, W_in, sigma, gamma_svm: Parts(w=Array(len(W_in)), b=Array()),
    "fourier_layer": lambda X, W_in: Array(len(W_in), X.shape[1]),
    "esn_states": lambda x, W_in, W_res, sigma, z_init: Array(len(W_res), x.shape[1]),
    "esn_regression": lambda x, y, W_in, W_res, sigma, t_flush, gamma: Array(
        len(y), x.shape[1] - y.shape[1]
    ),
    "gaussian_reservoir": lambda N, radius, seed: Array(N, N),
    "orthogonal_reservoir": lambda N, radius, seed: Array(N, N),
    "block_reservoir": lambda sizes, radii, seed: Array(sum(sizes), sum(sizes)),
    "echo_gaps": lambda x, W_in, W_res, sigma, z_a, z_b: Array(x.shape[1]),
    "flush_length": lambda W_res, gap, eps: Array(inf=True),
    "critical_radius": lambda a, b: Array(),
    "shift_errors": lambda Z, x, shifts, t_flush, t_train, gamma: Array(len(shifts)),
    "next_bit_score": lambda bits, W_in, W_res, window, gamma: Array(),
    "predict_bits": lambda bits: Scores(len(bits)),
}
