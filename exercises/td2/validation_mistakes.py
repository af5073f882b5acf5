"""Known wrong risks and validations."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.linalg import norm

from exercises.common.drawing import Array
from grader.checks import mistake
from reference import td2 as right
from reference.td2 import Learner

LEAK = "The learner is trained on all the samples. Leave out those that it is tested on."


@mistake("zero_one_risk", "This is the accuracy. The risk counts the wrong labels.")
def accuracy(y_hat: Array, y: Array) -> Any:
    return np.mean(y_hat == y)


@mistake("zero_one_risk", "This is the number of errors: divide it by n.")
def count(y_hat: Array, y: Array) -> Any:
    return np.sum(y_hat != y)


@mistake("zero_one_risk", "|ŷ − y|/2 is the 0-1 loss for labels ±1 only. Test ŷ ≠ y.")
def half_distance(y_hat: Array, y: Array) -> Any:
    return np.mean(abs(y_hat - y)) / 2


@mistake("lq_risk", "The power 1/q is missing, even for q = 2.", erratum="E2.1")
def no_root(y_hat: Array, y: Array, q: float) -> Any:
    return right.lq_risk(y_hat, y, q) ** (1 if q == np.inf else q)


@mistake("lq_risk", "This is the norm of the errors: the 1/n is missing.")
def plain_norm(y_hat: Array, y: Array, q: float) -> Any:
    return norm(y_hat - y, q)


@mistake("lq_risk", "The 1/n belongs inside the power 1/q.")
def mean_outside(y_hat: Array, y: Array, q: float) -> Any:
    return norm(y_hat - y, q) / (1 if q == np.inf else len(y))


@mistake("lq_risk", "For q = ∞, the absolute value is missing: an error may be negative.")
def signed_maximum(y_hat: Array, y: Array, q: float) -> Any:
    return np.max(y_hat - y) if q == np.inf else right.lq_risk(y_hat, y, q)


@mistake("lq_risk", "For q = ∞ you return 1, as the power 1/q = 0 does. Treat that case apart.")
def no_limit(y_hat: Array, y: Array, q: float) -> Any:
    return 1.0 if q == np.inf else right.lq_risk(y_hat, y, q)


@mistake("holdout_errors", LEAK)
def trained_on_all(learner: Learner, X: Array, y: Array, n_train: int) -> Any:
    return tuple(part.mean() for part in np.split((learner(X, y, X) - y) ** 2, [n_train]))


@mistake("holdout_errors", "You train again on the test samples. Only predict them.")
def refitted(learner: Learner, X: Array, y: Array, n_train: int) -> Any:
    parts = zip(np.hsplit(X, [n_train]), np.split(y, [n_train]), strict=True)
    return tuple(np.mean((learner(A, labels, A) - labels) ** 2) for A, labels in parts)


@mistake("holdout_errors", "The two errors are swapped: return E_train first.")
def swapped(*case: Any) -> Any:
    return right.holdout_errors(*case)[::-1]


@mistake("holdout_errors", "These are root mean squares: take no square root.")
def roots(*case: Any) -> Any:
    return tuple(np.sqrt(right.holdout_errors(*case)))


@mistake("holdout_errors", "Divide each sum by its own number of samples, not by n.")
def divided_by_n(learner: Learner, X: Array, y: Array, n_train: int) -> Any:
    train, test = right.holdout_errors(learner, X, y, n_train)
    return train * n_train / len(y), test * (1 - n_train / len(y))


def _squares(learner: Learner, X: Array, y: Array, folds: Iterable[Array]) -> list[Array]:
    return [(learner(np.delete(X, f, 1), np.delete(y, f), X[:, f]) - y[f]) ** 2 for f in folds]


@mistake("kfold_error", LEAK)
def folds_stay_in(learner: Learner, X: Array, y: Array, k: int) -> Any:
    return np.mean((learner(X, y, X) - y) ** 2)


@mistake("kfold_error", "You average the k folds' means. Average the n squared errors instead.")
def mean_of_means(learner: Learner, X: Array, y: Array, k: int) -> Any:
    return np.mean([s.mean() for s in _squares(learner, X, y, np.array_split(range(len(y)), k))])


@mistake("kfold_error", "Your folds have ⌊n/k⌋ samples, so the last n mod k are never tested.")
def remainder_dropped(learner: Learner, X: Array, y: Array, k: int) -> Any:
    return np.mean(_squares(learner, X, y, np.arange(len(y) // k * k).reshape(k, -1)))


@mistake("kfold_error", "Your last fold takes the remainder. The first n mod k take one more each.")
def remainder_last(learner: Learner, X: Array, y: Array, k: int) -> Any:
    folds = np.split(np.arange(len(y)), len(y) // k * np.arange(1, k))
    return np.concatenate(_squares(learner, X, y, folds)).mean()


@mistake("kfold_error", "Your folds take every k-th sample. Here they are consecutive blocks.")
def interleaved(learner: Learner, X: Array, y: Array, k: int) -> Any:
    folds = [np.arange(start, len(y), k) for start in range(k)]
    return np.concatenate(_squares(learner, X, y, folds)).mean()


@mistake("leave_one_out_error", LEAK)
def nothing_left_out(learner: Learner, X: Array, y: Array) -> Any:
    return np.mean((learner(X, y, X) - y) ** 2)


@mistake("leave_one_out_error", "There are n errors, one for each sample: divide by n, not n − 1.")
def one_error_fewer(learner: Learner, X: Array, y: Array) -> Any:
    return right.leave_one_out_error(learner, X, y) * len(y) / (len(y) - 1)


@mistake("leave_one_out_error", "You score each learner on all the samples, not the one left out.")
def tested_on_all(learner: Learner, X: Array, y: Array) -> Any:
    fits = [learner(np.delete(X, i, 1), np.delete(y, i), X) for i in range(len(y))]
    return np.mean((np.array(fits) - y) ** 2)
