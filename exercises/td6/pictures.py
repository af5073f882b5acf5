"""What a notebook draws when a task fails."""

import numpy as np

from grader.checks import cases, picture, relative_error, tr

POINTS = np.linspace(0, 4, 30)[None].round(2)
WEIGHTS = np.random.default_rng(2).normal(size=(200, 1)).round(2)


@picture("fourier_layer")
@cases(first=[(POINTS, WEIGHTS)])
def kernel(student, axes, X, W_in, expected):
    """The kernel k(0, x) of your layer and of the right one, with 200 neurons."""
    Z = student.fourier_layer(X, W_in)
    axes.plot(X[0], np.exp(-(X[0] ** 2) / 2), "k:", label="exp(−x²/2)")
    axes.plot(X[0], expected[:, 0] @ expected, label=tr("expected"))
    axes.plot(X[0], Z[:, 0] @ Z, label=tr("yours"))
    axes.legend()
    return relative_error(Z[:, 0] @ Z, expected[:, 0] @ expected) > 1e-6


def _spectrum(axes, W, radius):
    values, circle = np.linalg.eigvals(W), radius * np.exp(2j * np.pi * np.linspace(0, 1))
    axes.plot(circle.real, circle.imag, "k:", values.real, values.imag, ".")
    axes.set_aspect("equal")
    return abs(values) / radius


@picture("gaussian_reservoir")
@cases(first=[(20, 0.8, 1)])
def disc(student, axes, N, radius, seed):
    """Your eigenvalues. They should fill the disc of radius 0.8, and the largest touch its edge."""
    moduli = _spectrum(axes, student.gaussian_reservoir(N, radius, seed), radius)
    return abs(moduli.max() - 1) > 0.01 or np.median(moduli) < 0.3


@picture("orthogonal_reservoir")
@cases(first=[(20, 0.8, 1)])
def ring(student, axes, N, radius, seed):
    """Your eigenvalues. They should all lie on the circle of radius 0.8."""
    return (
        abs(_spectrum(axes, student.orthogonal_reservoir(N, radius, seed), radius) - 1).max() > 0.01
    )
