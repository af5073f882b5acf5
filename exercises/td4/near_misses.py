"""Problems that get solved in place of the one asked for, and how to tell which one was."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.linalg import solve

from exercises.common.drawing import Array
from exercises.td4.oracle import logistic_optimum
from grader.checks import Failure, relative_error
from reference.td4 import harmonic_labels, lssvm_fit, normalised_labels

Recogniser = Callable[[Failure], bool]


@dataclass(frozen=True)
class NearMiss:
    solve: Callable[..., Any]
    hint: str


def solves(problems: Mapping[str, NearMiss], name: str) -> Recogniser:
    """Whether an iteration has ended at this problem's answer, and clearly at no other's."""

    def recognise(failure: Failure) -> bool:
        if isinstance(failure.expected, list) or np.hstack(failure.output).size < 2:
            return False  # a pair of problems, or one number, which could agree by chance
        answers = {key: problem.solve(*failure.args) for key, problem in problems.items()}
        answers["right"] = failure.expected
        distances = {key: relative_error(failure.output, a) for key, a in answers.items()}
        distance = distances.pop(name) + 1e-4
        return distance < min(0.005, min(distances.values()) / 5)

    return recognise


def _ridge(X: Array, y: Array, gamma: float) -> Array:
    return solve(X @ X.T + np.eye(len(X)) / gamma, X @ y)


def _penalised_bias(X: Array, y: Array, gamma: float) -> tuple[Array, float]:
    v = _ridge(np.vstack([X, np.ones(len(y))]), y, gamma)
    return v[:-1], v[-1]


def _symmetric(K: Array, y_known: Array) -> Array:
    roots, m = np.sqrt(K.sum(axis=1)), len(y_known)
    return np.asarray(roots[m:] * harmonic_labels(K, y_known / roots[:m]))


LSSVM = {
    "γ/n": NearMiss(
        lambda X, y, gamma: lssvm_fit(X, y, gamma / len(y)),
        "This is the optimum for the weight γ/(2n) of (1.3.1). §4.3 has γ/2, with no 1/n.",
    ),
    "1/γ": NearMiss(
        lambda X, y, gamma: lssvm_fit(X, y, 1 / gamma),
        "This is the optimum for 1/γ. Here γ weights the errors, and not the penalty on w.",
    ),
    "2γ": NearMiss(
        lambda X, y, gamma: lssvm_fit(X, y, 2 * gamma),
        "This is the optimum for 2γ. Both terms of the objective have a ½.",
    ),
    "b²/2": NearMiss(
        _penalised_bias,
        "This is the optimum with b²/2 added to the objective. Only w is penalised.",
    ),
    "b = 0": NearMiss(
        lambda X, y, gamma: (_ridge(X, y, gamma), 0.0),
        "This is the optimum with b held at 0. The bias is an unknown too.",
    ),
}

LOGISTIC = {
    "γ/n": NearMiss(
        lambda X, y, gamma: logistic_optimum(X, y, gamma / len(y)),
        "This is the minimiser for the mean of the losses. They are summed, with no 1/n.",
    ),
    "1/γ": NearMiss(
        lambda X, y, gamma: logistic_optimum(X, y, 1 / gamma),
        "This is the minimiser for 1/γ. Here γ weights the losses, and not the penalty on w.",
    ),
    "γ/2": NearMiss(
        lambda X, y, gamma: logistic_optimum(X, y, gamma / 2),
        "This is the minimiser for γ/2. The gradient of ½‖w‖² is w, and the losses have no ½.",
    ),
    "bias": NearMiss(
        lambda X, y, gamma: logistic_optimum(X, y, gamma, free_bias=True),
        "This is the w of a model with a bias b, or near it, as when X is centred. The objective "
        "of §4.4 has no bias, and takes X as it is.",
    ),
}

LABELS = {
    "harmonic": NearMiss(
        harmonic_labels,
        "These are the scores of `harmonic_labels`, which go with D⁻¹K. The normalised problem "
        "goes with KD⁻¹.",
    ),
    "symmetric": NearMiss(
        _symmetric,
        "These scores go with ŷᵢ/√Dᵢᵢ, the normalisation of many textbooks. Here it is ŷᵢ/Dᵢᵢ.",
    ),
    "no loops": NearMiss(
        lambda K, y_known: normalised_labels(K - np.diag(np.diag(K)), y_known),
        "Your degrees leave out the diagonal of K. Dᵢᵢ is the sum of the whole row.",
    ),
    "not scaled back": NearMiss(
        lambda K, y_known: normalised_labels(K, y_known) / K.sum(axis=1)[len(y_known) :],
        "These are the values ŷᵢ/Dᵢᵢ. Multiply them by the degrees to get the scores.",
    ),
}
