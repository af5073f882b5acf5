"""Known wrong formulas: the course's misprints, and what students really do."""

from typing import Any

import numpy as np
from numpy.linalg import solve
from scipy.special import expit

from exercises.common.drawing import Array
from exercises.td4 import symptoms
from exercises.td4.descent_mistakes import *  # noqa: F403
from exercises.td4.dual_mistakes import *  # noqa: F403
from exercises.td4.graph_mistakes import *  # noqa: F403
from exercises.td4.near_misses import LSSVM
from grader.checks import mistake
from reference import td4 as right


def _unless(asked: str, name: str, t: Array, wrong: Any) -> Any:
    return wrong if name == asked else right.margin_loss(t, name)


@mistake("margin_loss", "The square loss is ½(t − 1)²: the ½ is missing.")
def square_without_half(t: Array, name: str) -> Any:
    return _unless("square", name, t, (t - 1) ** 2)


@mistake("margin_loss", "This is log(1 + eᵗ). A loss falls as the margin grows: log(1 + e⁻ᵗ).")
def rising_logistic(t: Array, name: str) -> Any:
    return _unless("logistic", name, t, np.logaddexp(0, t))


@mistake("margin_loss", "The logarithm is the natural one, not that of base 2.")
def binary_logarithm(t: Array, name: str) -> Any:
    return _unless("logistic", name, t, np.log2(1 + np.exp(-t)))


@mistake("margin_loss", "This is max(0, −t). The hinge bends at a margin of 1, not of 0.")
def hinge_at_zero(t: Array, name: str) -> Any:
    return _unless("hinge", name, t, np.maximum(0, -t))


@mistake(
    "margin_loss",
    "A margin of exactly 1 costs 0. §4.3 prints t > 1, where §4.1 has t ≥ 1.",
    erratum="E4.17",
)
def strict_margin(t: Array, name: str) -> Any:
    return _unless("hard", name, t, np.where(t > 1, 0, np.inf))


@mistake(
    "margin_loss",
    "The hard loss is a constraint: it costs 0 or +∞ (`np.inf` in Python, `Inf` in Matlab), not 0 "
    "or 1.",
)
def zero_or_one(t: Array, name: str) -> Any:
    return _unless("hard", name, t, (t < 1) * 1.0)


@mistake(
    "margin_loss",
    "0 × ∞ is NaN, so a mask cannot multiply ∞. Use `np.where` in Python, or assign "
    "`loss(mask) = Inf` in Matlab.",
)
def zero_times_infinity(t: Array, name: str) -> Any:
    with np.errstate(invalid="ignore"):
        return _unless("hard", name, t, (t < 1) * np.inf)


@mistake("lssvm_fit", LSSVM["γ/n"].hint, erratum="E4.1")
def fit_of_chapter_one(X: Array, y: Array, gamma: float) -> Any:
    return LSSVM["γ/n"].solve(X, y, gamma)


@mistake("lssvm_fit", LSSVM["1/γ"].hint, erratum="E4.1")
def fit_with_inverse_gamma(X: Array, y: Array, gamma: float) -> Any:
    return LSSVM["1/γ"].solve(X, y, gamma)


@mistake("lssvm_fit", LSSVM["2γ"].hint)
def fit_without_half(X: Array, y: Array, gamma: float) -> Any:
    return LSSVM["2γ"].solve(X, y, gamma)


@mistake("lssvm_fit", LSSVM["b²/2"].hint)
def fit_with_penalised_bias(X: Array, y: Array, gamma: float) -> Any:
    return LSSVM["b²/2"].solve(X, y, gamma)


@mistake("lssvm_fit", LSSVM["b = 0"].hint)
def fit_without_bias(X: Array, y: Array, gamma: float) -> Any:
    return LSSVM["b = 0"].solve(X, y, gamma)


@mistake("lssvm_fit", "b is the mean label only when X is centred, and these data are not.")
def mean_label_as_bias(X: Array, y: Array, gamma: float) -> Any:
    return solve(X @ X.T + np.eye(len(X)) / gamma, X @ (y - y.mean())), y.mean()


@mistake(
    "lssvm_fit", "Your w is right, and b is that of the centred data: subtract wᵀx̄ to move it back."
)
def bias_of_the_centred_data(X: Array, y: Array, gamma: float) -> Any:
    return right.lssvm_fit(X, y, gamma)[0], y.mean()


@mistake("lssvm_fit", "Your b is right. w is made from y − b1, and you make it from y.")
def labels_not_shifted(X: Array, y: Array, gamma: float) -> Any:
    return LSSVM["b = 0"].solve(X, y, gamma)[0], right.lssvm_fit(X, y, gamma)[1]


@mistake(
    "lssvm_gradient",
    "γ is missing from grad_b. §4.3 divides it out of an equation that equals 0, but the "
    "derivative keeps it.",
)
def grad_b_without_gamma(X: Array, y: Array, w: Array, b: float, gamma: float) -> Any:
    grad_w, grad_b = right.lssvm_gradient(X, y, w, b, gamma)
    return grad_w, grad_b / gamma


@mistake("lssvm_gradient", "grad_b has an extra term b. Only w is penalised.")
def gradient_with_penalised_bias(X: Array, y: Array, w: Array, b: float, gamma: float) -> Any:
    grad_w, grad_b = right.lssvm_gradient(X, y, w, b, gamma)
    return grad_w, grad_b + b


@mistake("lssvm_gradient", "The term ½‖w‖² has the gradient w, which is missing.")
def gradient_without_penalty(X: Array, y: Array, w: Array, b: float, gamma: float) -> Any:
    grad_w, grad_b = right.lssvm_gradient(X, y, w, b, gamma)
    return grad_w - w, grad_b


@mistake(
    "lssvm_gradient",
    "The squared errors are summed, as in §4.3, not averaged as in (1.3.1).",
    erratum="E4.1",
)
def gradient_of_the_mean(X: Array, y: Array, w: Array, b: float, gamma: float) -> Any:
    return right.lssvm_gradient(X, y, w, b, gamma / len(y))


@mistake("lssvm_gradient", "The errors weigh twice too much: the ½ of γ/2 cancels the square's 2.")
def gradient_without_half(X: Array, y: Array, w: Array, b: float, gamma: float) -> Any:
    return right.lssvm_gradient(X, y, w, b, 2 * gamma)


def _residuals(*case: Any, bias: bool = True) -> list[Array]:
    X_train, y_train, X_test, y_test, gamma = case
    w, b = right.lssvm_fit(X_train, y_train, gamma)
    return [w @ X + b * bias - y for X, y in ((X_train, y_train), (X_test, y_test))]


@mistake(
    "lssvm_errors",
    "The prediction is wᵀx + b. The second line of (4.3.1) leaves out the b.",
    erratum="E4.2",
)
def printed_prediction(*case: Any) -> Any:
    return tuple(np.mean(e**2) for e in _residuals(*case, bias=False))


@mistake(
    "lssvm_errors",
    "E_train is right, and E_test predicts without b, as the second line of (4.3.1) does.",
    erratum="E4.2",
)
def printed_prediction_on_the_test_set(*case: Any) -> Any:
    return right.lssvm_errors(*case)[0], np.mean(_residuals(*case, bias=False)[1] ** 2)


@mistake("lssvm_errors", "These are sums of squares. Divide each by the size of its set.")
def sums_of_squares(*case: Any) -> Any:
    return tuple(e @ e for e in _residuals(*case))


@mistake("lssvm_errors", "These are the square roots of the mean squared errors.")
def root_mean_squares(*case: Any) -> Any:
    return tuple(np.sqrt(np.mean(e**2)) for e in _residuals(*case))


@mistake("lssvm_errors", "These are half the mean squared errors: E has no ½, unlike the loss.")
def halved_errors(*case: Any) -> Any:
    return tuple(np.mean(e**2) / 2 for e in _residuals(*case))


@mistake("lssvm_errors", "E_test is divided by the size of the training set. Use its own size.")
def one_size_for_both(*case: Any) -> Any:
    return tuple(e @ e / len(case[1]) for e in _residuals(*case))


@mistake("lssvm_errors", "The errors are in the wrong order: return (E_train, E_test).")
def swapped_errors(*case: Any) -> Any:
    return right.lssvm_errors(*case)[::-1]


@mistake("logistic_objective", "The losses are summed and multiplied by γ: there is no 1/n.")
def mean_loss(X: Array, y: Array, w: Array, gamma: float) -> Any:
    return right.logistic_objective(X, y, w, gamma / len(y))


@mistake(
    "logistic_objective", "γ multiplies the losses here, as in §4.4, and not ½‖w‖².", erratum="E4.1"
)
def gamma_on_the_penalty(X: Array, y: Array, w: Array, gamma: float) -> Any:
    return gamma * right.logistic_objective(X, y, w, 1 / gamma)


@mistake("logistic_objective", "The first term is ½‖w‖²: the ½ is missing.")
def penalty_without_half(X: Array, y: Array, w: Array, gamma: float) -> Any:
    return right.logistic_objective(X, y, w, gamma) + w @ w / 2


@mistake("logistic_objective", "The exponent has the wrong sign: it is −yᵢwᵀxᵢ.")
def opposite_margins(X: Array, y: Array, w: Array, gamma: float) -> Any:
    return right.logistic_objective(X, -y, w, gamma)


@mistake(
    "logistic_objective",
    "Small margins work, and large ones give no number. exp overflows above 710, although the "
    "loss of a very negative t is only about −t. To compute log(eᵃ + eᵇ) safely, factor out the "
    "larger exponential, as Python's `np.logaddexp` does.",
    recognise=symptoms.overflows,
)
def overflowing_objective(X: Array, y: Array, w: Array, gamma: float) -> Any:
    with np.errstate(over="ignore"):
        return w @ w / 2 + gamma * np.log(1 + np.exp(-y * (w @ X))).sum()


@mistake(
    "logistic_objective",
    "The loss of a very negative margin t is too small: it must keep growing like −t. Clipping t, "
    "or adding an ε inside the logarithm, caps it. You need neither if you factor the larger term "
    "out of 1 + e⁻ᵗ, as Python's `np.logaddexp` does.",
    recognise=symptoms.is_capped,
    tunings=[{"cap": 30}, {"cap": 700}],
)
def clipped_margins(X: Array, y: Array, w: Array, gamma: float, cap: float) -> Any:
    return w @ w / 2 + gamma * np.logaddexp(0, np.minimum(-y * (w @ X), cap)).sum()


@mistake(
    "logistic_gradient",
    "This is the gradient as §4.4 prints it, with the wrong sign in the exponential. It is right "
    "at w = 0 only: differentiate log(1 + e⁻ᵗ) again.",
    erratum="E4.9",
)
def printed_gradient(X: Array, y: Array, w: Array, gamma: float) -> Any:
    return w - gamma * X @ (y * expit(y * (w @ X)))


@mistake(
    "logistic_gradient",
    "This is the gradient of Listing 4.2, which is misprinted: it leaves out yᵢ, and multiplies "
    "where it should divide. Differentiate the objective yourself.",
    erratum="E4.10",
)
def gradient_of_the_listing(X: Array, y: Array, w: Array, gamma: float) -> Any:
    with np.errstate(all="ignore"):
        return w - gamma * X @ (1 + np.exp(-y * (w @ X)))


@mistake("logistic_gradient", "The exponent lacks its label: it is the margin yᵢwᵀxᵢ.")
def exponent_without_label(X: Array, y: Array, w: Array, gamma: float) -> Any:
    return w - gamma * X @ (y * expit(-w @ X))


@mistake("logistic_gradient", "The sum has the wrong sign: the loss falls as the margin grows.")
def added_sum(X: Array, y: Array, w: Array, gamma: float) -> Any:
    return right.logistic_gradient(X, y, w, -gamma)


@mistake("logistic_gradient", "The term ½‖w‖² has the gradient w, which is missing.")
def losses_alone(X: Array, y: Array, w: Array, gamma: float) -> Any:
    return right.logistic_gradient(X, y, w, gamma) - w


@mistake("logistic_gradient", "The losses are summed and multiplied by γ: there is no 1/n.")
def gradient_of_the_mean_loss(X: Array, y: Array, w: Array, gamma: float) -> Any:
    return right.logistic_gradient(X, y, w, gamma / len(y))


@mistake(
    "logistic_gradient",
    "Small margins work, and large ones give no number. exp overflows above 710, and inf/inf is "
    "NaN. Simplify the fraction, or in Python use `scipy.special.expit`.",
    recognise=symptoms.overflows,
)
def overflowing_gradient(X: Array, y: Array, w: Array, gamma: float) -> Any:
    with np.errstate(all="ignore"):
        odds = np.exp(-y * (w @ X))
        return w - gamma * X @ (y * odds / (1 + odds))
