"""Every graded call is inside the ranges that the statement gives, whose figures are retyped."""

import numpy as np
import pytest
from numpy.linalg import cond, eigh, eigvals, eigvalsh, norm

from exercises.td4.graphs import propagation
from exercises.td4.oracle import logistic_optimum, svm_primal
from reference import td4 as right

ITERATIONS = (
    "svm_dual",
    "lssvm_descent",
    "logistic_descent",
    "propagate_labels",
    "spectral_clustering",
)


def assert_labelled(X, y, most_p, most_n):
    assert 1 <= len(X) <= most_p and X.shape[1] == len(y) <= most_n
    assert X.dtype == y.dtype == float and set(y) <= {-1, 1}


def errors_after(counts, update, limit):
    x, errors = np.zeros(len(limit)), []
    for count in range(1, max(counts) + 1):
        x = update(x)
        if count in counts:
            errors.append(norm(x - limit) / norm(limit))
    return errors


@pytest.mark.parametrize("task", ITERATIONS)
def test_an_iteration_is_called_at_most_25_times(calls, task):
    assert 10 <= len(calls(task)) <= 25


def test_margins(calls):
    assert max(abs(t).max() for t, _ in calls("margin_loss")) == 30


@pytest.mark.parametrize("task", ["svm_dual", "svm_from_dual"])
def test_svm_problems(calls, task):
    for X, y, *_, gamma in calls(task):
        assert_labelled(X, y, 10, 60)
        assert gamma is None or 0.01 <= gamma <= 10


def test_hard_margins_are_wide_enough(calls):
    for X, y, _ in (call for call in calls("svm_dual") if call[2] is None):
        radius = norm(X.T - X.mean(axis=1), axis=1).max()
        assert 1 / norm(svm_primal(X, y, None).w) >= 0.05 * radius
        assert right.svm_dual(X, y, None).max() <= 1000


def test_each_given_alpha_meets_the_kkt_conditions(calls):
    for X, y, alpha, gamma in calls("svm_from_dual"):
        w, b = right.svm_from_dual(X, y, alpha, gamma)
        margins, free = y * (w @ X + b), (alpha != 0) & (alpha != gamma)
        assert abs(alpha @ y) < 1e-10 and abs(margins[free] - 1).max() < 1e-9
        assert np.all(margins[alpha == 0] > 1) and np.all(margins[alpha == gamma] < 1)
        # Any sensible threshold then tells a free entry from one at a bound.
        assert alpha[free].min() > 9e-4 and alpha[free].max() < (gamma or np.inf) - 9e-4


@pytest.mark.parametrize("task", ["lssvm_fit", "lssvm_errors"])
def test_closed_forms_are_well_conditioned_for_any_shape(calls, task):
    for X, y, *_, gamma in calls(task):
        assert_labelled(X, y, 100, 100)
        assert 1e-3 <= gamma <= 100 and cond(right.lssvm_hessian(X, gamma)) <= 1e5
        assert cond(X.T @ X + np.eye(len(y)) / gamma) <= 1e5
    assert {np.sign(len(X) - len(y)) for X, y, *_ in calls(task)} == {-1, 0, 1}


@pytest.mark.parametrize("task", ["logistic_objective", "logistic_gradient"])
def test_logistic_margins_span_their_range(calls, task):
    margins = np.concatenate([y * (w @ X) for X, y, w, _ in calls(task)])
    assert (margins.min(), margins.max()) == (-1e4, 1e4)


def lssvm_descent(X, y, gamma):
    def gradient(v):
        return np.append(*right.lssvm_gradient(X, y, v[:-1], v[-1], gamma))

    least, *_, L = eigvalsh(right.lssvm_hessian(X, gamma))
    return least, L, np.append(*right.lssvm_fit(X, y, gamma)), lambda v: v - gradient(v) / L


def logistic_descent(X, y, gamma):
    L, best = 1 + gamma * norm(X, 2) ** 2 / 4, logistic_optimum(X, y, gamma)
    return 1, L, best, lambda w: w - right.logistic_gradient(X, y, w, gamma) / L


@pytest.mark.parametrize("plain", [lssvm_descent, logistic_descent])
def test_5000_plain_updates_are_enough_and_4000_are_not(calls, plain):
    errors = []
    for X, y, gamma in calls(plain.__name__):
        assert_labelled(X, y, 30, 60)
        least, L, best, update = plain(X, y, gamma)
        assert 0.01 <= gamma <= 100 and 0.1 <= least <= L <= min(1e5, 1000 * least)
        assert norm(best) >= 0.1
        errors.append(errors_after((4000, 5000), update, best))
    early, promised = np.max(errors, axis=0)
    assert promised <= 1e-3 < early


@pytest.mark.parametrize(
    "task", ["harmonic_labels", "normalised_labels", "propagate_labels", "spectral_clustering"]
)
def test_affinities(calls, task):
    for K, *known in calls(task):
        assert len(K) <= 60 and K.min() > 0 and np.array_equal(K, K.T)
        assert all(1 <= len(y) < len(K) and set(y) <= {-1, 1} for y in known)


def test_propagation_has_its_gap(calls):
    errors = []
    for K, y_known in calls("propagate_labels"):
        m = len(y_known)
        assert abs(eigvals((K / K.sum(axis=0))[m:, m:])).max() <= 0.999
        assert norm(right.normalised_labels(K, y_known)) >= 0.1
        scores = right.normalised_labels(K, y_known)
        errors.append(errors_after((4000, 5000), propagation(K, y_known), scores))
    early, promised = np.max(errors, axis=0)
    assert promised <= 1e-3 < early


def test_the_eigenvector_stands_apart(calls):
    for (K,) in calls("spectral_clustering"):
        values, vectors = eigh(right.laplacian(K))
        assert values[1] >= 1e-3 * values[-1] and values[2] - values[1] >= 0.05 * values[-1]
        assert abs(vectors[:, 1]).min() >= 0.01
