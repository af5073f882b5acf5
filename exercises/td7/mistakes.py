"""Known wrong answers: the lecture's traps, and what students really do."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from scipy.spatial.distance import cdist
from scipy.stats import binom

from exercises.common.drawing import Array, Case
from exercises.td7.bound_mistakes import *  # noqa: F403
from exercises.td7.bound_mistakes import CAPPED
from exercises.td7.inputs import INTEGERS, SKEWED
from exercises.td7.oracle import tied_errors
from exercises.td7.simulation_mistakes import *  # noqa: F403
from exercises.td7.symptoms import has_rows, picks_a_later_tie
from grader.checks import mistake
from reference import td7 as right

ACCURACY = "This is the accuracy. A risk counts the wrong labels."


@mistake("empirical_risks", ACCURACY)
def accuracies(H: Array, y: Array) -> Any:
    return 1 - right.empirical_risks(H, y)


@mistake("empirical_risks", "With labels ±1, |ŷ − y| is 2 at each error. The 0-1 loss is 1.")
def distances(H: Array, y: Array) -> Any:
    return 2 * right.empirical_risks(H, y)


@mistake("empirical_risks", "With labels ±1, (ŷ − y)² is 4 at each error. The 0-1 loss is 1.")
def squares(H: Array, y: Array) -> Any:
    return 4 * right.empirical_risks(H, y)


@mistake("empirical_risks", "These are numbers of errors: divide them by n.")
def counts(H: Array, y: Array) -> Any:
    return len(y) * right.empirical_risks(H, y)


@mistake("risk_minimiser", "This is the least risk itself. Return its index.")
def least_risk(H: Array, y: Array) -> Any:
    return right.empirical_risks(H, y).min()


@mistake("risk_minimiser", "This is the worst classifier, not the best.")
def worst(H: Array, y: Array) -> Any:
    return right.risk_minimiser(H, -y)


@mistake(
    "risk_minimiser",
    "Your index is one too high: the first row has the index 0 in Python, and 1 in Matlab.",
)
def from_one(H: Array, y: Array) -> Any:
    return right.risk_minimiser(H, y) + 1


@mistake("true_risks", "This is P(h(X) = Y). Predicting +1 is wrong with probability 1 − η.")
def success(H: Array, mass: Array, eta: Array) -> Any:
    return 1 - right.true_risks(H, mass, eta)


@mistake("true_risks", "The points are not equally likely: weight each by its mass.")
def equal_masses(H: Array, mass: Array, eta: Array) -> Any:
    return right.true_risks(H, mass**0 / len(mass), eta)


@mistake(
    "true_risks",
    "You take Y to be the likelier label. Y is random: it is +1 with probability eta[j].",
)
def likelier_label(H: Array, mass: Array, eta: Array) -> Any:
    return right.true_risks(H, mass, 1.0 * (eta > 0.5))


@mistake("risk_bounds", "The middle term is the true risk of f̃, not its empirical risk.")
def empirical_middle(R: Array, R_emp: Array) -> Any:
    return R.min(), R_emp.min(), right.risk_bounds(R, R_emp)[2]


@mistake("risk_bounds", "Your upper bound is R(fₐ) + Δ. It must be R(fₐ) + 2Δ.")
def one_fluctuation(R: Array, R_emp: Array) -> Any:
    return *right.risk_bounds(R, R_emp)[:2], R.min() + abs(R - R_emp).max()


@mistake("risk_bounds", "The absolute value is missing: a gap may have either sign.")
def signed_gap(R: Array, R_emp: Array) -> Any:
    return *right.risk_bounds(R, R_emp)[:2], R.min() + 2 * (R - R_emp).max()


def _same_rows_as(wrong: Callable[[Array, Array], Array], problem: Case) -> Callable[..., bool]:
    return partial(has_rows, problem, wrong(*problem))


def _plus_b(X: Array, levels: Array) -> Array:
    return right.linear_class(-X, -levels)


def _minus_at_zero(X: Array, levels: Array) -> Array:
    return -right.linear_class(X, -levels)


def _zero_at_zero(X: Array, levels: Array) -> Array:
    return (right.linear_class(X, levels) + _minus_at_zero(X, levels)) / 2


@mistake(
    "linear_class",
    "You add b, as Couillet does. Mallat subtracts it.",
    recognise=_same_rows_as(_plus_b, SKEWED),
    erratum="EM.3",
)
def bias_added(X: Array, levels: Array) -> Any:
    return _plus_b(X, levels)


@mistake(
    "linear_class",
    "`sign` gives 0 on the hyperplane, which is no label. Give +1 there.",
    recognise=_same_rows_as(_zero_at_zero, INTEGERS),
    erratum="EM.3",
)
def numpy_sign(X: Array, levels: Array) -> Any:
    return _zero_at_zero(X, levels)


@mistake(
    "linear_class",
    "You give −1 to a point on the hyperplane. Give +1 whenever ⟨w, x⟩ − b ≥ 0.",
    recognise=_same_rows_as(_minus_at_zero, INTEGERS),
)
def strict_sign(X: Array, levels: Array) -> Any:
    return _minus_at_zero(X, levels)


@mistake("nearest_neighbour", "This is the label of the farthest point, not the nearest.")
def farthest(X_train: Array, y_train: Array, X_new: Array) -> Any:
    return y_train[cdist(X_new.T, X_train.T).argmax(axis=1)]


@mistake("nearest_neighbour", "These are the neighbours' indices. Return their labels.")
def indices(X_train: Array, y_train: Array, X_new: Array) -> Any:
    return cdist(X_new.T, X_train.T).argmin(axis=1)


@mistake("nearest_neighbour", "You add up absolute differences. Use the Euclidean distance.")
def manhattan(X_train: Array, y_train: Array, X_new: Array) -> Any:
    return y_train[cdist(X_new.T, X_train.T, "cityblock").argmin(axis=1)]


@mistake("nearest_neighbour", "You skip the distance 0. A training point is its own neighbour.")
def never_itself(X_train: Array, y_train: Array, X_new: Array) -> Any:
    gaps = cdist(X_new.T, X_train.T)
    return y_train[np.where(gaps > 0, gaps, np.inf).argmin(axis=1)]


@mistake("held_out_error", ACCURACY)
def held_out_accuracy(y_hat: Array, y: Array, delta: float) -> Any:
    return right.held_out_error(-y_hat, y, delta)


@mistake("held_out_error", "The risk may lie on either side: use log(2/δ), not log(1/δ).")
def one_side(y_hat: Array, y: Array, delta: float) -> Any:
    return right.held_out_error(y_hat, y, 2 * delta)


@mistake("held_out_error", CAPPED)
def margin_capped(*case: Any) -> Any:
    error, epsilon = right.held_out_error(*case)
    return error, min(epsilon, 1)


@mistake("auc", "Your ties count for 0. Count ½ for each.")
def ties_lost(scores: Array, y: Array) -> Any:
    return np.mean(scores[y == 1, None] > scores[y == -1])


@mistake("auc", "Your ties count for 1. Count ½ for each.")
def ties_won(scores: Array, y: Array) -> Any:
    return np.mean(scores[y == 1, None] >= scores[y == -1])


@mistake("auc", "Sorting breaks the ties by position. Equal scores must share their mean rank.")
def ties_by_position(scores: Array, y: Array) -> Any:
    return right.auc(np.argsort(np.argsort(scores, kind="stable")).astype(float), y)


@mistake("auc", "This is 1 − AUC. A high score stands for the label +1.")
def reversed_ranking(scores: Array, y: Array) -> Any:
    return right.auc(-scores, y)


@mistake("winner_errors", "Your private error is the best of all. Give the public winner's.")
def two_winners(H: Array, y: Array, n_public: int) -> Any:
    return tuple(part.mean(axis=1).min() for part in np.hsplit(y != H, [n_public]))


@mistake("winner_errors", "You choose the winner on all the samples. The private ones are unseen.")
def chosen_on_all(H: Array, y: Array, n_public: int) -> Any:
    return right.winner_errors(H[[right.risk_minimiser(H, y)]], y, n_public)


@mistake("winner_errors", "Your ties go to the last classifier. They go to the first.")
def last_winner(H: Array, y: Array, n_public: int) -> Any:
    return right.winner_errors(H[::-1], y, n_public)


@mistake(
    "winner_errors",
    "Your winner has the least public error, but is not the first that has it. `np.argmin` and "
    "Matlab's `min` give the first; a sort such as `np.argsort` may put equal values in any "
    "order.",
    recognise=picks_a_later_tie,
    tunings=[{"rank": 1}, {"rank": 2}],
)
def later_winner(H: Array, y: Array, n_public: int, rank: int) -> Any:
    return tied_errors(H, y, n_public)[: rank + 1][-1]


@mistake("expected_best_error", "This is one classifier's mean error. The least of k is lower.")
def no_selection(k: int, n: int, risk: float) -> Any:
    return risk


@mistake("expected_best_error", "This is a number of errors: divide it by n.")
def best_count(k: int, n: int, risk: float) -> Any:
    return n * right.expected_best_error(k, n, risk)


@mistake(
    "expected_best_error",
    "A term is missing: P(B ≥ j) is 1 − cdf(j − 1), or SciPy's sf(j − 1). At j, both give P(B > "
    "j).",
)
def strict_tail(k: int, n: int, risk: float) -> Any:
    return np.sum(binom.sf(np.arange(1, n + 1), n, risk) ** k) / n


@mistake("expected_best_error", "This is the expectation of the largest error, not the least.")
def expected_worst(k: int, n: int, risk: float) -> Any:
    return 1 - right.expected_best_error(k, n, 1 - risk)


@mistake(
    "logarithm_base",
    "The logarithm undoes the exponential of Hoeffding's bound, so it does not count bits.",
)
def in_bits() -> str:
    return "2"


@mistake(
    "logarithm_base",
    "Here log is not the decimal logarithm: it undoes the exponential of Hoeffding's bound.",
)
def in_digits() -> str:
    return "10"
