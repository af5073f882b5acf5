"""In follow-through, the reference gets whatever a student's own function would have taken."""

import numpy as np
import pytest

from exercises.tp1.edges import REPEATS
from reference import tp1

X, Y = REPEATS
W, B, ZETA = np.array([0.5, -1.0]), np.array([0.25]), np.linspace(-2, 1, len(Y))
CALLS = {
    "extend": lambda f: tp1.extend(X.tolist()),
    "svm_objective": lambda f: tp1.svm_objective(X.tolist(), f(Y), f(W), f(B), np.float64(0.1)),
    "to_zeta": lambda f: tp1.to_zeta(X.tolist(), f(Y), f(W), f(B)),
    "from_zeta": lambda f: np.append(*tp1.from_zeta(X.tolist(), f(Y), f(ZETA))),
    "grad_f2": lambda f: tp1.grad_f2(X.tolist(), f(Y), f(ZETA)),
    "prox_f1": lambda f: tp1.prox_f1(f(ZETA), 1, 0.1),
    "project_zeta": lambda f: tp1.project_zeta(X.tolist(), f(Y), f(ZETA)),
    "prox_hinge": lambda f: tp1.prox_hinge(f(ZETA), 1),
    "prox_affine": lambda f: tp1.prox_affine(f(ZETA), X.tolist(), f(W)),
    "forward_backward": lambda f: tp1.forward_backward(np.sin, tp1.prox_hinge, f(W), 1, 0, 1e1),
    "pca": lambda f: tp1.pca(X.tolist(), np.int64(1))[1],
    "svm_library": lambda f: np.append(*tp1.svm_library(X.tolist(), f(Y), 0.1)),
    "svm_proximal": lambda f: np.append(*tp1.svm_proximal(X.tolist(), f(Y), 0.1)),
    "accuracy": lambda f: tp1.accuracy(X.tolist(), f(Y), f(W), f(B)),
}


@pytest.mark.parametrize("loose", [list, lambda v: v[:, None]], ids=["a list", "a column"])
@pytest.mark.parametrize("task", CALLS)
def test_a_prerequisite_takes_any_form_of_a_vector(task, loose):
    assert np.ravel(CALLS[task](loose)) == pytest.approx(np.ravel(CALLS[task](np.asarray)))
