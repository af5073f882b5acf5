"""Cases for the Gaussian mixture, and the estimates that the statement allows."""

import numpy as np
from numpy.linalg import cond
from numpy.random import Generator

from exercises.common.drawing import Array, Case
from reference import td3 as right

Mixture = tuple[Array, Array, Array]  # priors, means and covariances

ON_A_LINE = np.array([0.25, 0.75]), np.array([[2.0, 4.0]]), np.array([[[1.0]], [[4.0]]])
IN_THE_PLANE = (
    np.array([0.25, 0.75]),
    np.array([[0.0, 2.0], [1.0, 3.0]]),
    np.array([[[2.0, 1.0], [1.0, 2.0]], [[1.0, 0.0], [0.0, 4.0]]]),
)
EIGHT_POINTS = (
    np.array([[0.0, 2, 1, 3, 5, 4, 4, 2], [0.0, 1, 2, 1, 2, 4, 0, 3]]),
    np.array([0, 0, 0, 1, 1, 1, 1, 1]),
)


def covariance(rng: Generator, p: int) -> Array:
    Z = rng.normal(size=(p, p))
    return np.asarray((Z @ Z.T / p + 0.5 * np.eye(p)) * rng.uniform(0.6, 1.6)).round(2)


def mixture(rng: Generator, p: int, K: int) -> Mixture:
    """Classes that overlap, with unequal priors, and means of unequal norms."""
    while np.ptp(parts := 2 + rng.multinomial(20 * K, rng.dirichlet(np.ones(K)))) < 6:
        pass
    means = rng.normal(0, p**-0.5, (p, K)) + rng.normal(0, 1.5, (p, 1))
    return parts / parts.sum(), means.round(2), np.array([covariance(rng, p) for _ in range(K)])


def points_and_mixture(rng: Generator, p: int, K: int, n: int) -> Case:
    model = mixture(rng, p, K)
    return right.sample_mixture(n, *model, rng)[0].round(2), *model


def far_points(rng: Generator, p: int, K: int) -> Case:
    """Every density is below 10⁻³²⁴, which rounds to 0. Classes are alike, so that none is sure."""
    priors, means, covariances = mixture(rng, p, K)
    means = (means[:, :1] + rng.normal(0, 0.02, (p, K))).round(2)
    X = means[:, :1] + right.sphere_points(p, 5, 150, rng)
    return X.round(2), priors, means, covariances[[0] * K]


def in_the_tails(*distances: float) -> Case:
    """On a line, at these distances from the wider class. At 66 the density is near 10⁻²³⁷."""
    return 4 + np.array([distances]), *ON_A_LINE


def in_other_units(case: Case, unit: float) -> Case:
    X, priors, means, covariances = case
    return X * unit, priors, means * unit, covariances * unit**2


def common_covariance(rng: Generator, p: int) -> Case:
    priors, means, covariances = mixture(rng, p, 2)
    return priors, means, covariances[0]


def training_set(rng: Generator, p: int, K: int, fewest: int, spread: int = 3) -> Case:
    """Shuffled. The classes have `fewest` samples, `fewest + spread`, and so on."""
    _, means, covariances = mixture(rng, p, K)
    y = rng.permutation(np.repeat(rng.permutation(K), fewest + spread * np.arange(K)))
    noise = np.linalg.cholesky(covariances)[y] @ rng.normal(size=(len(y), p, 1))
    return (means[:, y] + noise[..., 0].T).round(2), y


def _between(rng: Generator, X: Array, n: int) -> Array:
    """Points between two samples, where the class is in doubt."""
    ends = X[:, rng.integers(X.shape[1], size=(2, n))]
    return np.asarray(0.6 * ends[:, 0] + 0.4 * ends[:, 1]).round(2)


def qda_problem(rng: Generator, p: int, K: int, spare: int, n_test: int, spread: int = 3) -> Case:
    """No density underflows, which is for `bayes_posterior` alone to meet."""
    while True:
        X, y = training_set(rng, p, K, p + spare, spread)
        X_test, model = _between(rng, X, n_test), moments(X, y, 0)
        if cond(model[2]).max() < 1e4 and right.log_joint(X_test, *model).max(axis=0).min() > -300:
            return X, y, X_test


def lda_problem(rng: Generator, p: int, K: int, fewest: int, n_test: int, spread: int = 3) -> Case:
    while True:
        X, y = training_set(rng, p, K, fewest, spread)
        if cond(pooled(X, y, "n")) < 1e3:
            return X, y, _between(rng, X, n_test)


def moments(X: Array, y: Array, ddof: int) -> Mixture:
    """The scatter of class i is divided by nᵢ − ddof."""
    priors, means, covariances = right.class_moments(X, y)
    sizes = np.bincount(y)[:, None, None]
    return priors, means, covariances * (sizes - 1) / (sizes - ddof)


def pooled(X: Array, y: Array, divisor: str) -> Array:
    priors, _, covariances = moments(X, y, divisor == "by class")
    n, K = len(y), len(priors)
    rescale = {"n - K": n / (n - K), "n - 1": n / (n - 1)}.get(divisor, 1)
    return np.asarray(np.tensordot(priors, covariances, 1) * rescale)


DDOFS = (1, 0)
DIVISORS = ("n - K", "n - 1", "n", "by class")


def shared_posterior(X_test: Array, priors: Array, means: Array, C: Array) -> Array:
    return right.bayes_posterior(X_test, priors, means, np.array([C] * len(priors)))


def allowed_moments(X: Array, y: Array) -> list[Mixture]:
    return [moments(X, y, ddof) for ddof in DDOFS]


def allowed_qda(X: Array, y: Array, X_test: Array) -> list[Array]:
    return [right.bayes_posterior(X_test, *model) for model in allowed_moments(X, y)]


def allowed_lda(X: Array, y: Array, X_test: Array) -> list[Array]:
    priors, means, _ = right.class_moments(X, y)
    return [shared_posterior(X_test, priors, means, pooled(X, y, d)) for d in DIVISORS]
