"""The activations that cases pass. All are 1-Lipschitz, and the last two are not 0 at 0."""

from typing import Any

import numpy as np


def tanh(t: Any) -> Any:
    return np.tanh(t)


def relu(t: Any) -> Any:
    return np.maximum(t, 0.0)


def linear(t: Any) -> Any:
    return np.multiply(t, 1.0)


def sigmoid(t: Any) -> Any:
    return np.tanh(np.divide(t, 2))  # −1 + 2 / (1 + e⁻ᵗ), which cannot overflow


def softplus(t: Any) -> Any:
    return np.logaddexp(0, t)


def cosine(t: Any) -> Any:
    return np.cos(t)


USUAL = tanh, relu, linear, sigmoid
UNUSUAL = softplus, cosine
