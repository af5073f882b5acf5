"""What each task returns, from its arguments."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader.checks import Array, Parts, Shapes


class Features:
    """A column for each of n samples, and as many rows as the student likes."""

    def __init__(self, n: int, nan: bool = False) -> None:
        self._n, self._nan = n, nan

    def accept(self, value: Any, name: str, notes: list[str]) -> Any:
        return Array(self._rows(value), self._n, nan=self._nan).accept(value, name, notes)

    def filled(self, fill: Callable[[tuple[int, ...]], Any]) -> Any:
        return fill((self._n, self._n))

    def _rows(self, value: Any) -> int:
        """Counted so that a transposed matrix is named as such."""
        try:
            shape = np.shape(value)
        except (ValueError, RecursionError):  # ragged
            return self._n
        if self._n in shape:
            return int(np.prod(shape)) // self._n
        return shape[0] if shape else self._n


class Monomials(Features):
    """Sorted, and without the constant: a known mistake then matches under any convention."""

    def accept(self, value: Any, name: str, notes: list[str]) -> Any:
        Phi = super().accept(value, name, notes)
        Phi = np.delete(Phi, np.flatnonzero(np.all(abs(Phi - 1) < 1e-6, axis=1))[:1], axis=0)
        return Phi[np.argsort(Phi @ np.cos(np.arange(self._n)))]


SHAPES: Shapes = {
    "toy_features": lambda X, name: Array(*X.shape),
    "monomial_features": lambda X, degree: Monomials(X.shape[1]),
    "quadratic_features": lambda X, c: Features(X.shape[1]),
    "gaussian_kernel": lambda X, Z, sigma: Array(X.shape[1], Z.shape[1]),
    "polynomial_kernel": lambda X, Z, coefficients: Array(X.shape[1], Z.shape[1]),
    "laplacian_kernel": lambda X, Z, sigma: Array(X.shape[1], Z.shape[1]),
    "cauchy_kernel": lambda X, Z, sigma: Array(X.shape[1], Z.shape[1]),
    "is_mercer": lambda K: Array(),
    "mercer_features": lambda K: Features(len(K), nan=True),  # so that a hint can name the cause
    "decision_values": lambda K_new, beta, b: Array(K_new.shape[1]),
    "kernel_svm": lambda K, y, gamma: Parts(beta=Array(len(y)), b=Array()),
    "kernel_lssvm": lambda K, y, gamma: Parts(beta=Array(len(y)), b=Array()),
    "kernel_logistic": lambda K, y, gamma: Array(len(y)),
    "error_curves": lambda X_train, y_train, X_test, y_test, sigmas, gamma: Parts(
        train_errors=Array(len(sigmas)), test_errors=Array(len(sigmas))
    ),
    "draw_frequencies": lambda name, p, N, sigma, seed: Array(p, N),
    "fourier_features": lambda X, Omega: Features(X.shape[1]),
    "approximation_errors": lambda X, Omega, sigma, sizes: Array(len(sizes)),
    "predicted_errors": lambda X, sigma, sizes: Array(len(sizes)),
    "fourier_lssvm": lambda X_train, y_train, X_test, Omega, gamma: Array(X_test.shape[1]),
    "gaussian_twins": lambda X, y, G: Array(*X.shape, nan=True),
    "twin_errors": lambda X, y, G, n_train, sigma, gamma: Parts(
        real_error=Array(), twin_error=Array()
    ),
}
