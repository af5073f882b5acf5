"""The arguments of each task. Numbers are rounded, so that a failing call is easy to read."""

from itertools import product
from typing import Any

import numpy as np
from hypothesis import strategies as st
from numpy.random import Generator
from scipy.spatial.distance import cdist

from exercises.common.drawing import Array, Case, labels, log_uniform
from grader.checks import generators
from reference.td7 import empirical_risks, linear_class, pac_epsilon, risk_minimiser

# (H, mass, eta, n). They are chosen, not drawn, so that each known mistake has a law of its own.
COIN = np.array([[1.0]]), np.array([1.0]), np.array([0.7]), 100
TWO_POINTS = np.array([[1.0, -1.0], [1.0, 1.0]]), np.array([0.85, 0.15]), np.array([0.7, 0.1]), 4
THREE_POINTS = (
    np.array([[1.0, 1, -1], [-1, 1, 1], [1, -1, 1], [1, 1, 1], [1, 1, -1]]),
    np.array([0.13, 0.6, 0.27]),
    np.array([0.2, 0.9, 0.45]),
    7,
)
NO_NOISE = THREE_POINTS[0][:3], np.array([0.3, 0.0, 0.7]), np.array([1.0, 0.5, 0.0]), 1
TWINS = np.ones((20, 1)), *COIN[1:3], 7  # on one sample, they all have the same gap
# If the same random number chooses the point and its label, the risk of 0.35 becomes 0 or 0.7.
ONE_PAIR = np.array([[1.0, -1.0]]), np.array([0.5, 0.5]), np.array([0.5, 0.2]), 1

# (X, levels). In the first, each wrong sign gives other rows. In the second, scores reach 0.
SKEWED = np.array([[-3.0, -0.75, 0.25, 1.5, 3.0]]), np.array([-0.4, 1.0, 2.0])
INTEGERS = np.array([[-2.0, 0.0, 1.0]]), np.array([-1.0, 0.0, 2.0])


def signs(rng: Generator, *shape: int) -> Array:
    return rng.choice([-1.0, 1.0], shape)


def classifiers(rng: Generator, size: int, n: int) -> Case:
    """(H, y), with classifiers of unequal merit."""
    y = labels(rng, n) if n > 1 else signs(rng, 1)
    return np.where(rng.random((size, n)) < rng.uniform(0.2, 0.7, (size, 1)), -y, y), y


def contest(rng: Generator, size: int, n: int) -> Case | None:
    """One best classifier, which is neither of the first two, and which errs."""
    risks = empirical_risks(*(case := classifiers(rng, size, n)))
    is_clear = np.sum(risks == risks.min()) == 1 and risks.argmin() > 1 and risks.min() > 0
    return case if is_clear else None


def with_errors(n: int, *counts: int) -> Case:
    """(H, y), where each classifier has one of these numbers of errors."""
    y = np.resize([1.0, -1.0, -1.0], n)
    return np.where(np.arange(n) < np.c_[list(counts)], -y, y), y


def distribution(rng: Generator, size: int, m: int) -> Case:
    mass = (1 + rng.multinomial(100 - m, rng.dirichlet(np.ones(m)))) / 100
    return signs(rng, size, m), mass, rng.uniform(0, 1, m).round(2)


def risks(rng: Generator, size: int, sign: int) -> Case | None:
    """The largest gap has this sign, and is not that of either minimiser."""
    R = rng.uniform(0.2, 0.6, size).round(3)
    R_emp = (R + rng.uniform(-0.19, 0.19, size)).round(3)
    worst = abs(R - R_emp).argmax()
    is_telling = len({R.argmin(), R_emp.argmin(), worst}) == 3 and sign * (R - R_emp)[worst] > 0
    return (R, R_emp) if is_telling and np.sum(R_emp == R_emp.min()) == 1 else None


def deviation(rng: Generator, n: int) -> Case:
    a, width = round(rng.uniform(-3, 2), 1), round(rng.uniform(1.3, 4), 1)
    return n, round(width * np.sqrt(rng.uniform(0.6, 2.5) / n), 3), a, round(a + width, 1)


def confidence(rng: Generator) -> float:
    return log_uniform(rng, 1e-3, 0.3)


def class_size(rng: Generator, digits: int) -> int:
    return int(log_uniform(rng, 2, 10.0**digits))


def pac(rng: Generator, digits: int, n: int, largest_loss: float | None = None) -> Case:
    return class_size(rng, digits), n, confidence(rng), largest_loss or log_uniform(rng, 2, 500)


def precision(rng: Generator, digits: int, fraction: float) -> Case | None:
    """The real solution has about this fractional part, so that rounding errors decide nothing."""
    size, eps, delta = class_size(rng, digits), log_uniform(rng, 0.03, 0.3), confidence(rng)
    n = np.log(2 * size / delta) / (2 * eps**2)
    return (size, eps, delta) if abs(n % 1 - fraction) < 0.2 else None


def needing(n: float) -> Case:
    """(size, eps, delta), whose real solution is n to within 1e-9."""
    return 100, round(float(pac_epsilon(100, 1, 0.05, 1)) / n**0.5, 13), 0.05


def simulations(*problem: Any, runs: int) -> st.SearchStrategy[Case]:
    return generators().map(lambda rng: (*problem, runs, int(rng.integers(2**31 - 1))))


def many_classifiers() -> Case:
    """Two samples on ten points, with twenty classifiers."""
    return *distribution(np.random.default_rng(0), 20, 10), 2


def observed_gaps(rng: Generator, digits: int, runs: int) -> Case | None:
    size, n, delta, _ = pac(rng, digits, int(rng.integers(100, 1000)))
    eps = pac_epsilon(size, n, delta, 1)
    gaps = (eps * rng.uniform(0.5, 1.4, runs)).round(4)
    return (gaps, size, n, delta) if abs(gaps - eps).min() > 1e-6 else None


def gaps_around_epsilon() -> Case:
    """Some are equal, and some as near to ε as its allowed error permits."""
    shares = np.array([0, 0.5, 0.5, 0.5, 1 - 3e-6, 1 + 3e-6, 2])
    return (shares * pac_epsilon(100, 100, 0.05, 1)).round(9), 100, 100, 0.05


def grid(rng: Generator, d: int, N: int, n: int) -> Case | None:
    """Levels with no symmetry, and no point on a hyperplane."""
    X = rng.normal(0.3, 1.5, (d, n)).round(2)
    levels = rng.choice([-1.7, -0.9, -0.4, 0.3, 0.8, 1.3, 2.1], N, replace=False)
    nudge = 1e-6 * rng.normal(size=(d, 1))
    is_stable = np.array_equal(linear_class(X + nudge, levels), linear_class(X - nudge, levels))
    return (X, levels) if is_stable else None


def quantisation(rng: Generator, d: int, N: int) -> Case:
    return d, N, int(log_uniform(rng, 100, 1e6)), confidence(rng)


def neighbours(rng: Generator, d: int, n: int, size: int) -> Case | None:
    """Unequal spreads and a mean that is not 0. No new point has two nearest neighbours."""
    X = (rng.normal(1, 1, (d, n + size)) * rng.uniform(0.5, 4, (d, 1))).round(2)
    distances = np.sort(cdist(X[:, n:].T, X[:, :n].T))
    if n > 1 and np.min(distances[:, 1] - distances[:, 0]) < 1e-4:
        return None
    return X[:, :n], labels(rng, n) if n > 1 else -np.ones(1), X[:, n:]


def close_calls(unit: float) -> Case:
    """The first two new points are barely nearer to one training point than to the other."""
    X_train, X_new = np.array([[0.0, 2.0]]), np.array([[1 - 1e-8, 1 + 1e-8, 2.0, 2.0]])
    return unit * X_train, np.array([-1.0, 1.0]), unit * X_new


def training_points(rng: Generator, d: int, n: int) -> Case | None:
    """The new points are the training points, in another order."""
    X, y = rng.normal(1, 2, (d, n)).round(2), labels(rng, n)
    return (X, y, X[:, rng.permutation(n)]) if len(np.unique(X, axis=1).T) == n else None


def predictions(rng: Generator, n: int) -> Case:
    (y_hat,), y = classifiers(rng, 1, n)
    return y_hat, y, confidence(rng)


def rankings(rng: Generator, n: int, tied: bool) -> Case:
    y = labels(rng, n)
    scores = y / 2 + rng.normal(0.3, 1, n)
    return scores.round() if tied else (np.argsort(np.argsort(scores)) - n // 3) / 4, y


def leaderboard(rng: Generator, size: int, n_public: int, n_private: int) -> Case:
    """Every classifier guesses, so that the public winner is seldom the private one."""
    n = n_public + n_private
    return signs(rng, size, n), labels(rng, n), n_public


def clear_winner(rng: Generator, size: int, n_public: int, n_private: int) -> Case | None:
    H, y, _ = case = leaderboard(rng, size, n_public, n_private)
    risks = empirical_risks(H[:, :n_public], y[:n_public])
    return case if np.sum(risks == risks.min()) == 1 else None


def tied_leaderboard(rng: Generator, size: int, n_public: int, n_private: int) -> Case:
    H, y, _ = leaderboard(rng, size, n_public, n_private)
    public = H[:, :n_public]
    public[rng.choice(size, 3, replace=False)] = public[risk_minimiser(public, y[:n_public])]
    return H, y, n_public


def dead_heat(rng: Generator, counts: Array, n_private: int) -> Case:
    """Classifiers with these numbers of public errors, each with a private error of its own.

    With a prime n_private above twice their number, no accuracy and no error on other samples
    equals a private error.
    """
    public = rng.permuted(np.arange(5) < counts[:, None], axis=1)
    private = np.arange(n_private) < rng.permutation(len(counts))[:, None]
    y = labels(rng, 5 + n_private)
    return np.where(np.c_[public, private], -y, y), y, 5


def dead_heats() -> list[Case]:
    """Every way for four classifiers to tie, then larger ties.

    Which ties an unstable sort upsets depends on the processor. With vector instructions it is
    one in ten, of any size. Without them it is one in two, from 17 classifiers up.
    """
    rng = np.random.default_rng(0)
    small = [np.array(counts) for counts in product([1, 2], repeat=4) if counts.count(1) > 1]
    large = [rng.permutation(np.arange(size) % 4 + 1) for size in range(17, 27)]
    return [dead_heat(rng, c, 11) for c in small] + [dead_heat(rng, c, 53) for c in large]


def competition(rng: Generator, k: int, n: int) -> Case:
    return k, n, round(rng.uniform(0.2, 0.45), 2)
