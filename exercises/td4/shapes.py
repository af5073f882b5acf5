"""What each task returns, from its arguments."""

from typing import Any

from grader.checks import Array, Parts, Shapes

LOOSE = {"nan": True, "inf": True}  # a descent's own checks report these, and name the cause


class UpToSign(Array):
    """Turned so that it does not start below 0: a known mistake then matches under either sign."""

    def accept(self, value: Any, name: str, notes: list[str]) -> Any:
        vector = super().accept(value, name, notes)
        return -vector if vector[0] < 0 else vector


SHAPES: Shapes = {
    "margin_loss": lambda t, name: Array(len(t), inf=True),
    "svm_dual": lambda X, y, gamma: Array(len(y)),
    "svm_from_dual": lambda X, y, alpha, gamma: Parts(w=Array(len(X)), b=Array()),
    "lssvm_fit": lambda X, y, gamma: Parts(w=Array(len(X)), b=Array()),
    "lssvm_gradient": lambda X, y, w, b, gamma: Parts(grad_w=Array(len(X)), grad_b=Array()),
    "lssvm_descent": lambda X, y, gamma: Parts(w=Array(len(X), **LOOSE), b=Array(**LOOSE)),
    "lssvm_errors": lambda X_train, y_train, X_test, y_test, gamma: Parts(
        E_train=Array(), E_test=Array()
    ),
    "logistic_objective": lambda X, y, w, gamma: Array(),
    "logistic_gradient": lambda X, y, w, gamma: Array(len(X)),
    "logistic_descent": lambda X, y, gamma: Array(len(X), **LOOSE),
    "harmonic_labels": lambda K, y_known: Array(len(K) - len(y_known)),
    "normalised_labels": lambda K, y_known: Array(len(K) - len(y_known)),
    "propagate_labels": lambda K, y_known: Array(len(K) - len(y_known)),
    "spectral_clustering": lambda K: UpToSign(len(K)),
}
