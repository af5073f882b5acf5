"""Wrong answers that are close to right, or close to a known mistake without being it."""

import numpy as np
import pytest
from attempts import attempt_in, wrong_answers
from numpy.linalg import eigh, norm, solve

from exercises.td4.descents import landscape
from reference import td4 as right

EARLY = "too early"
WRONG, wrong = wrong_answers()


@wrong("margin_loss")
def margin_of_nearly_1(t, name):
    return right.margin_loss(np.where(abs(t - 1) < 1e-9, 1, t), name)


@wrong("margin_loss")
def small_hinges_cut_to_0(t, name):
    losses = right.margin_loss(t, name)
    return np.where(losses < 1e-3, 0, losses) if name == "hinge" else losses


@wrong("svm_dual")
def dual_of_the_distinct_samples(X, y, gamma):
    kept, alpha = np.unique(X, axis=1, return_index=True)[1], np.zeros(len(y))
    alpha[kept] = right.svm_dual(X[:, kept], y[kept], gamma)
    return alpha


@wrong("svm_dual")
def half_the_bound(X, y, gamma):
    return right.svm_dual(X, y, gamma and gamma / 2)


@wrong("svm_dual")
def rounded_multipliers(X, y, gamma):
    return right.svm_dual(X, y, gamma).round(3)


def bias_from(X, y, alpha, chosen):
    w = X @ (alpha * y)
    return w, np.mean((y - w @ X)[chosen if chosen.any() else alpha > 0])


@wrong("svm_from_dual")
def well_above_0(X, y, alpha, gamma):
    return bias_from(X, y, alpha, (alpha > 1e-3) & (alpha != gamma))


@wrong("svm_from_dual")
def well_below_gamma(X, y, alpha, gamma):
    return bias_from(X, y, alpha, (alpha > 0) & (alpha < (gamma or np.inf) - 1e-3))


@wrong("svm_from_dual")
def near_the_margin(X, y, alpha, gamma):
    w, b = right.svm_from_dual(X, y, alpha, gamma)
    return bias_from(X, y, alpha, abs(y * (w @ X + b) - 1) < 1e-3)


def distinct(X, y):
    kept = np.unique(X, axis=1, return_index=True)[1]
    return X[:, kept], y[kept]


@wrong("lssvm_fit")
def fit_of_the_distinct_samples(X, y, gamma):
    return right.lssvm_fit(*distinct(X, y), gamma)


@wrong("lssvm_fit")
def fit_with_a_ridge(X, y, gamma):
    return right.lssvm_fit(X, y, 1 / (1 / gamma + 1e-6))


@wrong("lssvm_gradient")
def gradient_on_a_squeezed_matrix(X, y, w, b, gamma):
    errors = w @ X + b - y
    return w + gamma * (X.squeeze() if len(X) > 1 else X) @ errors, gamma * errors.sum()


@wrong("lssvm_errors")
def errors_of_the_distinct_samples(X, y, X_test, y_test, gamma):
    return right.lssvm_errors(X, y, *distinct(X_test, y_test), gamma)


@wrong("logistic_objective")
def distinct_margins(X, y, w, gamma):
    return right.logistic_objective(*distinct(X, y), w, gamma)


def descent(model, X, y, gamma, updates=20_000, slope=0.0, move=1e-10, step=None):
    land, v = landscape(model, X, y, gamma), np.zeros(len(X) + (model == "lssvm"))
    step = step or 1 / land.L
    for _ in range(updates):
        gradient = land.gradient(v)
        if not norm(gradient) > max(slope, move / step):
            break
        v = v - step * gradient
    return (v[:-1], v[-1]) if model == "lssvm" else v


@wrong("lssvm_descent", EARLY)
def lssvm_in_4000_updates(*case):
    return descent("lssvm", *case, updates=4000)


@wrong("lssvm_descent", EARLY)
def lssvm_until_a_small_slope(*case):
    return descent("lssvm", *case, slope=1e-4)


@wrong("lssvm_descent", EARLY)
def lssvm_until_a_small_move(*case):
    return descent("lssvm", *case, move=1e-6)


@wrong("lssvm_descent")
def lssvm_with_a_gamma_too_small(X, y, gamma):
    return right.lssvm_fit(X, y, 0.9 * gamma)


@wrong("lssvm_descent")
def lssvm_rounded(*case):
    return tuple(np.round(part, 2) for part in right.lssvm_fit(*case))


@wrong("logistic_descent", EARLY)
def logistic_in_4000_updates(*case):
    return descent("logistic", *case, updates=4000)


@wrong("logistic_descent", EARLY)
def logistic_until_a_small_move(*case):
    return descent("logistic", *case, move=1e-6)


@wrong("logistic_descent", "stops short")
def logistic_with_a_timid_step(*case):
    return descent("logistic", *case, updates=1000, step=1e-4)


@wrong("logistic_descent")
def logistic_with_a_gamma_too_large(X, y, gamma):
    return right.logistic_descent(X, y, 1.1 * gamma)


@wrong("logistic_descent", "centred")
def logistic_on_centred_data(X, y, gamma):
    return right.logistic_descent(X - X.mean(axis=1, keepdims=True), y, gamma)


@wrong("harmonic_labels")
def laplacian_with_a_ridge(K, y_known):
    m = len(y_known)
    return solve(right.laplacian(K)[m:, m:] + 1e-8 * np.eye(len(K) - m), K[m:, :m] @ y_known)


@wrong("normalised_labels")
def rounded_affinities(K, y_known):
    return right.normalised_labels(K.round(4), y_known)


@wrong("normalised_labels")
def clipped_scores(K, y_known):
    return right.normalised_labels(K, y_known).clip(-1, 1)


def propagation(K, y_known, updates=20_000, move=1e-10):
    m, B = len(y_known), K / K.sum(axis=0)
    scores = np.pad(y_known, (0, len(K) - m))
    for _ in range(updates):
        scores[m:] += (change := B[m:] @ scores - scores[m:])
        if norm(change) < move:
            break
    return scores[m:]


@wrong("propagate_labels", EARLY)
def propagation_in_4000_updates(*case):
    return propagation(*case, updates=4000)


@wrong("propagate_labels", EARLY)
def propagation_until_a_small_move(*case):
    return propagation(*case, move=1e-6)


@wrong("propagate_labels")
def damped_propagation(K, y_known):
    m, B = len(y_known), 0.99 * K / K.sum(axis=0)
    return solve(np.eye(len(K) - m) - B[m:, m:], B[m:, :m] @ y_known)


@wrong("propagate_labels")
def clipped_propagation(*case):
    return clipped_scores(*case)


@wrong("spectral_clustering")
def cut_above_0(K):
    return np.where(eigh(right.laplacian(K))[1][:, 1] > 0.015, 1, -1)


@wrong("spectral_clustering")
def cut_below_0(K):
    return np.where(eigh(right.laplacian(K))[1][:, 1] > -0.015, 1, -1)


@wrong("spectral_clustering")
def cut_halfway(K):
    v = eigh(right.laplacian(K))[1][:, 1]
    return np.where(v > (v.min() + v.max()) / 2, 1, -1)


@pytest.mark.parametrize("name", WRONG)
def test_it_loses_points_and_gets_no_false_hint(name):
    task, words, function = WRONG[name]
    attempt = attempt_in("td4", task, function)
    assert attempt.fraction < 1
    assert words in attempt.hint if words else not attempt.hint
