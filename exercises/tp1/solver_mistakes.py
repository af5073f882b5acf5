"""Known wrong SVM solvers. Their outputs vary with their tuning, so most have a predicate."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.linalg import norm, pinv
from sklearn.svm import SVC, LinearSVC

from exercises.common.drawing import Array
from exercises.tp1 import symptoms
from exercises.tp1.oracle import qp_optimum
from grader.checks import Failure, mistake, relative_error
from reference import tp1 as right

Recogniser = Callable[[Failure], bool]

# Large weights often share one optimum, so the hint cannot say which was used.
TOO_HEAVY = (
    "On at least one problem, the hinge terms weigh too much: your answer is the optimum for a "
    "weight such as 1/λ. Their weight is C = 1/(nλ)."
)


def _solves(name: str) -> Recogniser:
    """Whether the answer is the optimum of this other problem, and clearly of no third one.

    On its way to the right optimum, an unfinished iteration can pass within 1 % of another's w.
    So b counts too, and the match must be as close as a solver that has converged leaves it.
    """

    def recognise(failure: Failure) -> bool:
        (X, y, lam), best = failure.args, failure.expected
        problems = {"C = 1": (1 / len(y), 0), "b²/2": (lam, 1)}  # λ, and the weight of the bias
        if lam is not None:
            penalties = {"C = 1/λ": lam / len(y), "C = λ": 1 / (len(y) * lam), "2λ": 2 * lam}
            problems |= {key: (penalty, 0) for key, penalty in penalties.items()}
        if len(X) == 1 or name not in problems:
            return False

        def distance(penalty: float | None, bias_weight: float) -> float:
            optimum = qp_optimum(X, y, penalty, bias_weight=bias_weight)
            return relative_error(failure.output, (optimum.w, optimum.b))

        own = distance(*problems.pop(name)) + 1e-4
        if own >= min(0.002, relative_error(failure.output, (best.w, best.b)) / 20):
            return False
        return all(3 * own < distance(*rival) for rival in problems.values())

    return recognise


@mistake(
    "svm_library",
    TOO_HEAVY,
    recognise=_solves("C = 1/λ"),
    erratum="E8.2",
)
def c_without_n(X: Array, y: Array, lam: float | None) -> Any:
    return right.svm_library(X, y, lam and lam / len(y))


@mistake(
    "svm_library",
    "This is the optimum for C = 1, the library's default. The soft margin has C = 1/(nλ), and "
    "the hard margin a very large C.",
    recognise=_solves("C = 1"),
)
def default_c_for_the_hard_margin(X: Array, y: Array, lam: float | None) -> Any:
    return right.svm_library(X, y, lam or 1 / len(y))


@mistake(
    "svm_library",
    "This is the optimum for C = λ. The hinge terms are weighted by C = 1/(nλ).",
    recognise=_solves("C = λ"),
    erratum="E8.2",
)
def c_is_lambda(X: Array, y: Array, lam: float | None) -> Any:
    return right.svm_library(X, y, lam and 1 / (len(y) * lam))


@mistake(
    "svm_library",
    "Your w is right, and b has the wrong sign: the hyperplane is wᵀx + b = 0.",
    recognise=symptoms.has_the_opposite_bias,
)
def opposite_bias(X: Array, y: Array, lam: float | None) -> Any:
    w, b = right.svm_library(X, y, lam)
    return w, -b


@mistake(
    "svm_library",
    "This is the optimum with b²/2 added to the objective, which is what scikit-learn's LinearSVC "
    "minimises. The bias must be left free, as SVC leaves it.",
    recognise=_solves("b²/2"),
)
def liblinear(X: Array, y: Array, lam: float | None) -> Any:
    C = 1e4 if lam is None else 1 / (len(y) * lam)
    model = LinearSVC(C=C, loss="hinge", tol=1e-6, max_iter=100_000, random_state=0).fit(X.T, y)
    return model.coef_[0], model.intercept_[0]


@mistake(
    "svm_library",
    "You weight the classes, as scikit-learn's `class_weight` does. That changes the objective: "
    "every sample has the same weight.",
)
def balanced_weights(X: Array, y: Array, lam: float | None) -> Any:
    C = right.HARD_C if lam is None else 1 / (len(y) * lam)
    model = SVC(kernel="linear", C=C, class_weight="balanced").fit(X.T, y)
    return model.coef_[0], model.intercept_[0]


@mistake("svm_proximal", "This is the least-squares fit of the labels: ζ has not moved from 0.")
def never_moves(X: Array, y: Array, lam: float | None) -> Any:
    return right.from_zeta(X, y, np.zeros(len(y)))


@mistake(
    "svm_proximal",
    "On the statement's four points you get w = 0.6, the least-squares fit, where the SVM has w = "
    "1. Forward-backward on ζ, as the course prints it, does that: it lets ζ leave the range of "
    "`to_zeta`. Bring in `project_zeta`, as the section on the repair explains. If you do "
    "project, check that your step is below 2/L, and that you do not stop too early.",
    recognise=symptoms.is_the_least_squares_fit,
    tunings=[{"iterations": 20}, {"iterations": 3000}, {"step": 0.05}, {"step": 1.9, "start": 1}],
    erratum="E8.8",
)
def printed_method(
    X: Array, y: Array, lam: float | None, step: float = 1, iterations: int = 300, start: float = 0
) -> Any:
    B = pinv(right.extend(X).T * y[:, None])[:-1]
    zeta = right.forward_backward(
        lambda zeta: B.T @ (B @ (zeta + 1)),
        lambda zeta, step: right.prox_f1(zeta, step, lam),
        np.full(len(y), start),
        step / norm(B, 2) ** 2,
        1e-9,
        iterations,
    )
    return right.from_zeta(X, y, zeta)


def _davis_yin(
    X: Array, y: Array, lam: float | None, step: float, iterations: int, penalised: int
) -> Any:
    """`step` is in units of 1/L, and f₂ holds the first `penalised` entries of w̃."""
    A = right.extend(X).T * y[:, None]
    B = pinv(A)
    u, step = np.zeros(len(y)), step / norm(B[:penalised], 2) ** 2
    for _ in range(iterations):
        zeta = A @ (w_extended := B @ (u + 1)) - 1
        gradient = w_extended[:penalised] @ B[:penalised]
        u += right.prox_f1(2 * zeta - u - step * gradient, step, lam) - zeta
    return right.from_zeta(X, y, u)


@mistake(
    "svm_proximal",
    "This is the optimum with b²/2 added to the objective. P_w keeps the bias out of f₂.",
    recognise=_solves("b²/2"),
    tunings=[{"iterations": 3000}, {"step": 0.3}],
)
def regularised_bias(
    X: Array, y: Array, lam: float | None, step: float = 1, iterations: int = 5000
) -> Any:
    return _davis_yin(X, y, lam, step, iterations, penalised=len(X) + 1)


@mistake(
    "svm_proximal",
    "Your w overshoots the optimum, as it does when the iterates swing or blow up with a step "
    "above 2/L. Theorem 12 allows any step, wrongly. If yours is below 2/L, check L and the sign "
    "of the gradient.",
    recognise=symptoms.swings_or_blows_up,
    tunings=[{"step": 2.5, "iterations": 201}, {"step": 4}, {"step": 10, "iterations": 3000}],
    erratum="E8.3",
)
def step_too_long(
    X: Array, y: Array, lam: float | None, step: float = 4, iterations: int = 200
) -> Any:
    return _davis_yin(X, y, lam, step, iterations, penalised=len(X))


@mistake(
    "svm_proximal",
    TOO_HEAVY,
    recognise=_solves("C = 1/λ"),
    tunings=[{"tol": 1e-5}, {"tol": 1e-7}],
    erratum="E8.2",
)
def weight_without_n(X: Array, y: Array, lam: float | None, tol: float = 1e-7) -> Any:
    return right.svm_proximal(X, y, lam and lam / len(y), tol, max_iter=20_000)


@mistake(
    "svm_proximal",
    "This is the optimum for 2λ, as when the gradient is doubled: question 1.2 of the course "
    "prints f₂ without its ½.",
    recognise=_solves("2λ"),
    tunings=[{"tol": 1e-5}, {"tol": 1e-7}],
    erratum="E8.7",
)
def doubled_gradient(X: Array, y: Array, lam: float | None, tol: float = 1e-7) -> Any:
    return right.svm_proximal(X, y, lam and 2 * lam, tol, max_iter=20_000)


@mistake(
    "svm_proximal",
    "On at least one problem, your answer is near the optimum and not within the tolerance, as "
    "when an iteration stops too early. Allow more iterations and tighten the stopping rule; if "
    "that changes nothing, the fault is elsewhere.",
    recognise=symptoms.is_near,
    tunings=[{"max_iter": 20}, {"max_iter": 100}, {"max_iter": 300}, {"tol": 0.03}],
)
def stops_early(X: Array, y: Array, lam: float | None, tol: float = 0, max_iter: int = 5000) -> Any:
    return right.svm_proximal(X, y, lam, tol, max_iter)
