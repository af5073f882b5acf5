"""Known wrong answers on the three kernel machines, and on their errors."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.linalg import cholesky, norm, solve
from scipy.optimize import lsq_linear
from scipy.special import expit

from exercises.common.drawing import Array, Case
from exercises.td5 import symptoms
from exercises.td5.lookalikes import Calls, Lookalikes
from grader.checks import mistake
from reference import td5 as right
from reference.td5 import Machine

INVERTED = "This is the result for 1/γ. Here γ multiplies the losses, not the penalty."
AVERAGED = "This is the result for γ/n. Here γ multiplies the sum of the losses, not their mean."
NO_BIAS = "The scores lack b, as the formula for g in §5.3.1 does."


def _scores(calls: Calls) -> Array:
    (K, _, _), beta = calls[-1]
    return np.asarray(K @ beta)


def _svm_scores(calls: Calls) -> Array:
    (K, _, _), (beta, _) = calls[-1]
    return np.asarray(K @ beta)


def _svm_scores_and_bias(calls: Calls) -> tuple[Array, float]:
    return _svm_scores(calls), calls[-1][1][1]


def _with_other_gammas(machine: Callable[..., Any]) -> list[Callable[..., Any]]:
    return [lambda K, y, gamma, s=s: machine(K, y, s * gamma) for s in (0.25, 0.5, 2)]


def _bias_from_every_sample(K: Array, y: Array, gamma: float) -> Machine:
    beta, _ = right.kernel_svm(K, y, gamma)
    return beta, float(np.mean(y - K @ beta))


def _bias_of_zero(K: Array, y: Array, gamma: float) -> Machine:
    return right.kernel_svm(K, y, gamma)[0], 0.0


DUAL = Lookalikes("kernel_svm", _svm_scores, 0.01, _with_other_gammas(right.kernel_svm))
BIAS = Lookalikes(
    "kernel_svm", _svm_scores_and_bias, 0.005, [_bias_from_every_sample, _bias_of_zero]
)
LOGISTIC = Lookalikes("kernel_logistic", _scores, 0.01, _with_other_gammas(right.kernel_logistic))


@mistake("decision_values", NO_BIAS, erratum="E5.5")
def scores_without_the_bias(K_new: Array, beta: Array, b: float) -> Array:
    return right.decision_values(K_new, beta, 0)


@mistake("decision_values", "Return the scores themselves, not their signs.")
def signs_for_scores(K_new: Array, beta: Array, b: float) -> Array:
    return np.asarray(np.sign(right.decision_values(K_new, beta, b)))


@DUAL.known("Your α solves the dual of §5.3.1, which leaves out αᵀy = 0.", erratum="E5.3")
def dual_as_printed(K: Array, y: Array, gamma: float) -> Machine:
    L = cholesky(K * np.outer(y, y) + 1e-6 * np.eye(len(y)))  # the dual is then a sum of squares
    alpha = lsq_linear(L.T, solve(L, np.ones(len(y))), (0, gamma), method="bvls").x
    return alpha * y, 0.0


@DUAL.known("You return α. Return β, whose entries are the αᵢyᵢ.")
def multipliers_unsigned(K: Array, y: Array, gamma: float) -> Machine:
    beta, b = right.kernel_svm(K, y, gamma)
    return beta * y, b


@DUAL.known(INVERTED)
def svm_with_gamma_inverted(K: Array, y: Array, gamma: float) -> Machine:
    return right.kernel_svm(K, y, 1 / gamma)


@DUAL.known(
    "Your α is bounded by 1, and its bound must be γ. In scikit-learn's `SVC`, the bound is `C`; "
    "its `gamma` is something else."
)
def svm_with_the_default_bound(K: Array, y: Array, gamma: float) -> Machine:
    return right.kernel_svm(K, y, 1)


@BIAS.known("b has the wrong sign. The score is Σ βᵢk(xᵢ, x) + b.")
def bias_negated(K: Array, y: Array, gamma: float) -> Machine:
    beta, b = right.kernel_svm(K, y, gamma)
    return beta, -b


@BIAS.known("You take b from all the support vectors. Only those with αᵢ < γ have a margin of 1.")
def bias_from_every_support_vector(K: Array, y: Array, gamma: float) -> Machine:
    beta, _ = right.kernel_svm(K, y, gamma)
    return beta, float(np.mean((y - K @ beta)[beta != 0]))


def _ridge(K: Array, targets: Array, gamma: float) -> Array:
    return solve(K + np.eye(len(K)) / gamma, targets)


@mistake("kernel_lssvm", INVERTED)
def lssvm_with_gamma_inverted(K: Array, y: Array, gamma: float) -> Machine:
    return right.kernel_lssvm(K, y, 1 / gamma)


@mistake("kernel_lssvm", AVERAGED)
def lssvm_with_a_mean(K: Array, y: Array, gamma: float) -> Machine:
    return right.kernel_lssvm(K, y, gamma / len(y))


@mistake("kernel_lssvm", "This is kernel ridge regression, with b = 0. The LSSVM fits b too.")
def lssvm_without_a_bias(K: Array, y: Array, gamma: float) -> Machine:
    return _ridge(K, y, gamma), 0.0


@mistake("kernel_lssvm", "b is not the mean of y: it is the value for which Σ βᵢ = 0.")
def mean_label_for_bias(K: Array, y: Array, gamma: float) -> Machine:
    return _ridge(K, y - y.mean(), gamma), float(y.mean())


@mistake("kernel_lssvm", "b is right, but β must be solved for y − b, not for y.")
def bias_not_subtracted(K: Array, y: Array, gamma: float) -> Machine:
    return _ridge(K, y, gamma), right.kernel_lssvm(K, y, gamma)[1]


@mistake(
    "kernel_logistic",
    "Your method solves an easy problem and falls short on a slow one, as when it stops too early. "
    "Allow at least the 3,000 updates of the statement, and tighten the stopping rule.",
    recognise=symptoms.stops_early,
    tunings=[{"updates": 100}, {"updates": 1000}],
)
def logistic_stops_early(K: Array, y: Array, gamma: float, updates: int) -> Array:
    beta, L = np.zeros(len(y)), 1 + gamma * norm(K, 2) / 4
    for _ in range(updates):
        beta -= (beta - gamma * y * expit(-y * (K @ beta))) / L
    return beta


@LOGISTIC.known(INVERTED)
def logistic_with_gamma_inverted(K: Array, y: Array, gamma: float) -> Array:
    return right.kernel_logistic(K, y, 1 / gamma)


@LOGISTIC.known(AVERAGED)
def logistic_with_a_mean(K: Array, y: Array, gamma: float) -> Array:
    return right.kernel_logistic(K, y, gamma / len(y))


@LOGISTIC.known("You penalise ‖β‖², as if the rows of K were features. The penalty is βᵀKβ.")
def penalty_on_beta(K: Array, y: Array, gamma: float) -> Array:
    return np.asarray(K @ right.kernel_logistic(K @ K, y, gamma))


def _curves(case: Case, loss: Callable[[Array, float, Array], Array]) -> tuple[Array, Array]:
    """`loss` receives the scores without b, then b, then the labels."""
    X_train, y_train, X_test, y_test, sigmas, gamma = case
    errors = []
    for sigma in sigmas:
        K, K_new = (right.gaussian_kernel(X_train, Z, sigma) for Z in (X_train, X_test))
        beta, b = right.kernel_lssvm(K, y_train, gamma)
        errors.append([loss(beta @ K, b, y_train).mean(), loss(beta @ K_new, b, y_test).mean()])
    train, test = np.transpose(errors)
    return train, test


@mistake("error_curves", NO_BIAS, erratum="E5.5")
def errors_without_the_bias(*case: Any) -> tuple[Array, Array]:
    return _curves(case, lambda scores, b, y: scores * y < 0)


@mistake("error_curves", "These are mean squared errors. Count the points of the wrong sign.")
def squared_errors(*case: Any) -> tuple[Array, Array]:
    return _curves(case, lambda scores, b, y: (scores + b - y) ** 2)


@mistake("error_curves", "These are accuracies. Return the shares of errors.")
def accuracies_for_errors(*case: Any) -> tuple[Array, Array]:
    train, test = right.error_curves(*case)
    return 1 - train, 1 - test
