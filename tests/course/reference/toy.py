"""A tiny assignment, on which the engine's own tests run."""

import matplotlib.pyplot as plt
import numpy as np


def double(x):
    """Return 2x."""
    secret_of_the_reference = 2
    return secret_of_the_reference * x


def quadruple(x):
    """Return 4x."""
    return double(double(x))


def octuple(x):
    """Return 8x."""
    return double(quadruple(x))


def solve(A, b):
    """Return x such that Ax = b."""
    return np.linalg.solve(A, b)


def own_solve(A, b):
    """The same, by your own code. The spectrum of A lies in [0.5, 1.5]."""
    x = np.zeros(len(b))
    for _ in range(60):
        x = x - (A @ x - b)
    return x


def iterate(f, x, n):
    """Apply f to x, n times."""
    for _ in range(n):
        x = f(x)
    return x


def draw(x):
    """Plot the curve of x against its indices."""
    return plt.subplots()[1].plot(x)
