"""Known wrong answers on Bayes' rule, QDA and LDA."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.linalg import det
from scipy.special import softmax

from exercises.common.drawing import Array
from exercises.td3.mixtures import DDOFS, DIVISORS, moments, pooled, shared_posterior
from grader.checks import Failure, mistake, relative_error
from reference import td3 as right

Wrong = Callable[..., Any]
BY_DDOF = [{"ddof": ddof} for ddof in DDOFS]
BY_DIVISOR = [{"divisor": divisor} for divisor in DIVISORS]
NO_PRIORS = "The priors are missing: the classes need not be equally likely."
NO_DETERMINANT = "The term −½ log det Cᵢ is missing. It differs from one class to the next."
PRINTED_DIVISOR = "You divide the scatter by n(n − 1), as §3.2.2 prints it. One factor is enough."
PRINTED_SIGN = "b has the sign that §3.2.2 prints, and it is the wrong one."


def in_any_convention(
    task: str, hint: str, conventions: Sequence[Mapping[str, Any]], erratum: str = ""
) -> Callable[[Wrong], Wrong]:
    """A mistake that has an output for each convention that the statement allows."""

    def mark(wrong: Wrong) -> Wrong:
        def recognise(failure: Failure) -> bool:
            outputs = (wrong(*failure.args, **convention) for convention in conventions)
            return any(relative_error(failure.output, output) < 1e-6 for output in outputs)

        return mistake(task, hint, recognise=recognise, tunings=conventions, erratum=erratum)(wrong)

    return mark


@mistake("mixture_density", "The priors already sum to 1: drop the 1/k of §3.2.1.", erratum="E3.4")
def over_the_classes(X: Array, priors: Array, means: Array, covariances: Array) -> Any:
    return right.mixture_density(X, priors, means, covariances) / len(priors)


@mistake(
    "mixture_density",
    "This is the constant as §3.2.2 prints it. In dimension p, 2π is raised to the power p.",
    erratum="E3.7",
)
def printed_constant(X: Array, priors: Array, means: Array, covariances: Array) -> Any:
    return right.mixture_density(X, priors, means, covariances) * (2 * np.pi) ** ((len(X) - 1) / 2)


@mistake("mixture_density", NO_PRIORS)
def even_density(X: Array, priors: Array, means: Array, covariances: Array) -> Any:
    return right.mixture_density(X, np.full_like(priors, 1 / len(priors)), means, covariances)


@mistake("bayes_posterior", NO_PRIORS)
def likelihoods(X: Array, priors: Array, means: Array, covariances: Array) -> Any:
    return right.bayes_posterior(X, np.ones_like(priors), means, covariances)


@mistake("bayes_posterior", NO_DETERMINANT)
def mahalanobis_alone(X: Array, priors: Array, means: Array, covariances: Array) -> Any:
    return right.bayes_posterior(X, priors * np.sqrt(det(covariances)), means, covariances)


@mistake(
    "bayes_posterior",
    "Far from the means every density rounds to 0, and you divide 0 by 0. Work with logarithms, "
    "and subtract the largest of each column before the exponential.",
)
def underflow(X: Array, priors: Array, means: Array, covariances: Array) -> Any:
    joint = np.exp(right.log_joint(X, priors, means, covariances))
    return joint / joint.sum(axis=0)


@mistake("bayes_posterior", "You normalise over the points. Each column must sum to 1.")
def over_the_points(X: Array, priors: Array, means: Array, covariances: Array) -> Any:
    return softmax(right.log_joint(X, priors, means, covariances), axis=1)


@mistake("quadratic_boundary", PRINTED_SIGN, erratum="E3.8")
def printed_quadratic(priors: Array, means: Array, covariances: Array) -> Any:
    A, b, c = right.quadratic_boundary(priors, means, covariances)
    return A, -b, c


@mistake("quadratic_boundary", NO_PRIORS)
def even_quadratic(priors: Array, means: Array, covariances: Array) -> Any:
    return right.quadratic_boundary(np.ones(2), means, covariances)


@mistake("quadratic_boundary", "Every sign is reversed: positive values must favour class 0.")
def reversed_quadratic(priors: Array, means: Array, covariances: Array) -> Any:
    return right.quadratic_boundary(priors[::-1], means[:, ::-1], covariances[::-1])


@mistake("linear_boundary", PRINTED_SIGN, erratum="E3.9")
def printed_linear(priors: Array, means: Array, C: Array) -> Any:
    b, c = right.linear_boundary(priors, means, C)
    return -b, c


@mistake("linear_boundary", NO_PRIORS)
def even_linear(priors: Array, means: Array, C: Array) -> Any:
    return right.linear_boundary(np.ones(2), means, C)


@mistake("class_moments", PRINTED_DIVISOR, erratum="E3.6")
def printed_moments(X: Array, y: Array) -> Any:
    priors, means, covariances = right.class_moments(X, y)
    return priors, means, covariances / np.bincount(y)[:, None, None]


@in_any_convention("class_moments", "The priors are frequencies: divide the counts by n.", BY_DDOF)
def counts_for_priors(X: Array, y: Array, ddof: int) -> Any:
    return np.bincount(y), *moments(X, y, ddof)[1:]


@in_any_convention(
    "class_moments", "The priors are the classes' frequencies nᵢ/n, which need not be 1/K.", BY_DDOF
)
def even_priors(X: Array, y: Array, ddof: int) -> Any:
    priors, means, covariances = moments(X, y, ddof)
    return np.full_like(priors, 1 / len(priors)), means, covariances


@mistake("qda_posterior", PRINTED_DIVISOR, erratum="E3.6")
def printed_qda(X: Array, y: Array, X_test: Array) -> Any:
    return right.bayes_posterior(X_test, *printed_moments(X, y))


@in_any_convention("qda_posterior", NO_PRIORS, BY_DDOF)
def even_qda(X: Array, y: Array, X_test: Array, ddof: int) -> Any:
    return likelihoods(X_test, *moments(X, y, ddof))


@in_any_convention("qda_posterior", NO_DETERMINANT, BY_DDOF)
def qda_without_determinant(X: Array, y: Array, X_test: Array, ddof: int) -> Any:
    return mahalanobis_alone(X_test, *moments(X, y, ddof))


@in_any_convention("qda_posterior", PRINTED_SIGN, BY_DDOF, erratum="E3.8")
def printed_qda_sign(X: Array, y: Array, X_test: Array, ddof: int) -> Any:
    priors, means, covariances = moments(X, y, ddof)
    return right.bayes_posterior(X_test, priors, -means, covariances)


def _lda_with(X: Array, y: Array, X_test: Array, C: Array) -> Array:
    return shared_posterior(X_test, *right.class_moments(X, y)[:2], C)


@mistake("lda_posterior", PRINTED_DIVISOR, erratum="E3.6")
def printed_lda(X: Array, y: Array, X_test: Array) -> Any:
    return _lda_with(X, y, X_test, pooled(X, y, "n") / (len(y) - 1))


@in_any_convention(
    "lda_posterior",
    "You average the classes' covariances with equal weights, as Listing 3.4 does. That suits "
    "classes of one size only: pool the scatters.",
    BY_DDOF,
)
def plain_average(X: Array, y: Array, X_test: Array, ddof: int) -> Any:
    return _lda_with(X, y, X_test, moments(X, y, ddof)[2].mean(axis=0))


@in_any_convention(
    "lda_posterior",
    "This is the covariance of all the samples together. Centre each on the mean of its own class.",
    BY_DDOF,
)
def total_covariance(X: Array, y: Array, X_test: Array, ddof: int) -> Any:
    return _lda_with(X, y, X_test, np.atleast_2d(np.cov(X, ddof=ddof)))


@in_any_convention("lda_posterior", NO_PRIORS, BY_DIVISOR)
def even_lda(X: Array, y: Array, X_test: Array, divisor: str) -> Any:
    priors, means, _ = right.class_moments(X, y)
    return shared_posterior(X_test, np.ones_like(priors), means, pooled(X, y, divisor))


@in_any_convention("lda_posterior", PRINTED_SIGN, BY_DIVISOR, erratum="E3.9")
def printed_lda_sign(X: Array, y: Array, X_test: Array, divisor: str) -> Any:
    priors, means, _ = right.class_moments(X, y)
    return shared_posterior(X_test, priors, -means, pooled(X, y, divisor))
