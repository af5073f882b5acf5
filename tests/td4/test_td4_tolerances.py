"""An answer just inside the stated tolerance passes every check, and one just outside fails."""

import numpy as np
import pytest
from numpy.linalg import eigh, norm
from scipy.optimize import brentq, minimize

from exercises.td4.certificates import (
    assert_kkt,
    assert_logistic_stationary,
    assert_lssvm_stationary,
)
from exercises.td4.clouds import FOUR_POINTS
from exercises.td4.duals import OVERLAP
from exercises.td4.oracle import logistic_optimum, svm_primal
from reference import td4 as right

EDGES = [(0.98, 1), (1.02, 0)]  # a share of the tolerance, and the share of the points it earns
STEEPEST, FLATTEST = -1, 0


@pytest.mark.parametrize(("share", "earned"), EDGES)
@pytest.mark.parametrize("direction", [STEEPEST, FLATTEST, "b"])
@pytest.mark.parametrize(("task", "rtol"), [("lssvm_fit", 1e-6), ("lssvm_descent", 1e-3)])
def test_lssvm(mark, task, rtol, direction, share, earned):
    def answer(X, y, gamma):
        v, axes = np.append(*right.lssvm_fit(X, y, gamma)), eigh(right.lssvm_hessian(X, gamma))[1]
        unit = np.eye(len(v))[-1] if direction == "b" else axes[:, direction]
        v += share * rtol * max(norm(v), 1e-3) * unit
        return v[:-1], v[-1]

    assert mark(task, answer) == earned


@pytest.mark.parametrize(("share", "earned"), EDGES)
@pytest.mark.parametrize("direction", [STEEPEST, FLATTEST])
def test_logistic_descent(mark, direction, share, earned):
    def answer(X, y, gamma):
        w = logistic_optimum(X, y, gamma)
        return w + share * 1e-3 * norm(w) * eigh(X @ X.T)[1][:, direction]

    assert mark("logistic_descent", answer) == earned


@pytest.mark.parametrize(("share", "earned"), EDGES)
def test_propagation(mark, share, earned):
    def answer(K, y_known):
        return right.normalised_labels(K, y_known) * (1 + share * 1e-3)

    assert mark("propagate_labels", answer) == earned


def best_alpha(X, y, gamma):
    Q = (X * y).T @ (X * y)
    return minimize(
        lambda a: (a @ Q @ a / 2 - a.sum(), Q @ a - 1),
        right.svm_dual(X, y, gamma),
        jac=True,
        bounds=[(0, gamma)] * len(y),
        constraints={"type": "eq", "fun": y.dot, "jac": lambda _: y},
        tol=1e-10,
    ).x


def worsened(X, y, gamma, gap, spread):
    """A feasible α with this gap, on the way from the best one to 0 or to a flat one."""
    best, optimum = best_alpha(X, y, gamma), svm_primal(X, y, gamma).value
    sizes = np.where(y > 0, np.sum(y > 0), np.sum(y < 0))
    far = spread * best.max() / 2 / sizes

    def excess(t):
        alpha = best + t * (far - best)
        return 1 - (alpha.sum() - norm(X @ (alpha * y)) ** 2 / 2) / optimum - gap

    return best + brentq(excess, 0, 1) * (far - best)


@pytest.mark.parametrize(("share", "earned"), EDGES)
@pytest.mark.parametrize("spread", [0, 1])
def test_duality_gap(mark, spread, share, earned):
    assert mark("svm_dual", lambda *case: worsened(*case, share * 5e-3, spread)) == earned


@pytest.mark.parametrize(("share", "earned"), EDGES)
@pytest.mark.parametrize("sign", [1, -1])
def test_equality_constraint(mark, sign, share, earned):
    def answer(X, y, gamma):
        alpha = best_alpha(X, y, gamma)
        alpha[np.argmax(alpha * (y == sign))] -= share * 1e-4 * alpha.max()
        return alpha

    assert mark("svm_dual", answer) == earned


@pytest.mark.parametrize(("share", "passes"), EDGES)
def test_upper_bound(mark, share, passes):
    fraction = mark("svm_dual", lambda *case: best_alpha(*case) * (1 + share * 1e-4))
    assert (fraction == 1) == passes


def test_kkt_alone_names_the_condition_that_fails():
    primal = svm_primal(*OVERLAP, 0.5)
    assert_kkt(*OVERLAP, 0.5, np.array([0, 0.25, 0.5, 0.5, 0.25]), primal)
    with pytest.raises(AssertionError, match="must be 0 where"):
        assert_kkt(*OVERLAP, 0.5, np.array([0.1, 0.15, 0.5, 0.5, 0.25]), primal)
    with pytest.raises(AssertionError, match="must be γ where"):
        assert_kkt(*OVERLAP, 0.5, np.array([0, 0.25, 0.4, 0.4, 0.25]), primal)


def test_stationarity_alone_rejects_an_error_along_the_steepest_direction():
    X, y = FOUR_POINTS
    best = right.lssvm_fit(X, y, 2)
    v = np.append(*best)
    v += 2e-3 * norm(v) * eigh(right.lssvm_hessian(X, 2))[1][:, STEEPEST]
    with pytest.raises(AssertionError, match="At the optimum"):
        assert_lssvm_stationary(X, y, 2, (v[:-1], v[-1]), best, 1e-3)
    w = logistic_optimum(X, y, 2)
    with pytest.raises(AssertionError, match="0 at the minimiser"):
        assert_logistic_stationary(X, y, 2, 1.01 * w, w)
