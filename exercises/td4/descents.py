"""The problems on which the two gradient methods are judged."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np
from hypothesis import strategies as st
from numpy.linalg import eigvalsh, norm
from numpy.random import Generator
from scipy.special import expit

from exercises.common.drawing import Array, Case, gaussians, log_uniform, until_fair
from exercises.td4.clouds import Regime, sizes
from exercises.td4.oracle import logistic_optimum
from exercises.td4.pace import LEAST_NORM, Pace, has_the_pace
from reference import td4 as right

Model = Literal["lssvm", "logistic"]

GAMMAS = 0.01, 100
MOST_P, MOST_N = 30, 60
CONDITION = 1000
CURVATURES = 0.1, 1e5

# Three orthogonal features of mean 0, which make each curvature easy to choose.
SIGNS = np.array(
    [[1.0, -1, 1, -1, 1, -1, 1, -1], [1, 1, -1, -1, 1, 1, -1, -1], [1, 1, 1, 1, -1, -1, -1, -1]]
)
LABELS = np.array([1.0, 1, 1, 1, 1, -1, -1, -1])
# All its curvatures are nearly equal, so that a few updates are enough.
EASY = 0.87 * SIGNS + 0.002, LABELS, 0.5
# At the statement's limits: a small ℓ, a short minimiser, and nearly 5,000 plain updates.
SLOWEST = {
    "lssvm": (SIGNS * [[25], [1], [0.5]], LABELS, 0.014),
    "logistic": (SIGNS * [[18.7], [0.05], [0.04]], LABELS, 1.0),
}


@dataclass(frozen=True)
class Landscape:
    """An objective's gradient, and the bounds μ and L of its curvature."""

    gradient: Callable[[Array], Array]
    mu: float
    L: float


def landscape(model: Model, X: Array, y: Array, gamma: float) -> Landscape:
    if model == "logistic":
        L = 1 + gamma * float(norm(X, 2)) ** 2 / 4
        return Landscape(lambda w: right.logistic_gradient(X, y, w, gamma), 1, L)
    H, pull = right.lssvm_hessian(X, gamma), gamma * np.append(X @ y, y.sum())
    curvatures = eigvalsh(H)
    return Landscape(lambda v: H @ v - pull, curvatures[0], curvatures[-1])


def problems(model: Model, regime: Regime, pace: Pace, most: int = 60) -> st.SearchStrategy[Case]:
    def attempt(rng: Generator) -> Case | None:
        X, y = gaussians(rng, *sizes(rng, regime, min(most, MOST_P), min(most, MOST_N)))
        if pace == "slow":  # features in unequal units flatten some directions
            if len(X) < 3:
                return None  # too few numbers to tell an early stop from a guess
            X = (X * np.exp(rng.uniform(-3, 0.5, (len(X), 1)))).round(2)
        case = X, y, log_uniform(rng, *GAMMAS)
        return case if _is_fair(model, case, pace) else None

    return until_fair(attempt)


def easy_then_slow(model: Model, regime: Regime, most: int = 60) -> st.SearchStrategy[Case]:
    return st.tuples(st.just(EASY), problems(model, regime, "slow", most))


def gentle_then_steep(model: Model, steepness: float) -> st.SearchStrategy[Case]:
    """Two problems, the second with at least this curvature at its minimiser."""

    def attempt(rng: Generator) -> Case | None:
        X, y = gaussians(rng, int(rng.integers(2, 5)), int(rng.integers(20, MOST_N + 1)))
        # Flip some labels, since the logistic loss is flat where all is well.
        y = np.where(rng.random(len(y)) < 0.25, -y, y)
        gentle, steep = (X, y, 0.05), (X, y, log_uniform(rng, 1, GAMMAS[1]))
        if np.ptp(y) == 0 or _final_curvature(model, *steep) < steepness:
            return None
        is_fair = all(_is_fair(model, case, "quick") for case in (gentle, steep))
        return (gentle, steep) if is_fair else None

    return until_fair(attempt)


def minimiser(model: Model, X: Array, y: Array, gamma: float) -> Array:
    if model == "logistic":
        return logistic_optimum(X, y, gamma)
    return np.append(*right.lssvm_fit(X, y, gamma))


def _final_curvature(model: Model, X: Array, y: Array, gamma: float) -> float:
    if model == "lssvm":
        return landscape(model, X, y, gamma).L
    chance = expit(logistic_optimum(X, y, gamma) @ X)
    return float(1 + gamma * norm(X * np.sqrt(chance * (1 - chance)), 2) ** 2)


def _is_fair(model: Model, case: Case, pace: Pace) -> bool:
    land = landscape(model, *case)
    least = CONDITION / 3 if pace == "slow" else 1  # which spares a trial that cannot succeed
    if not least <= land.L / land.mu <= CONDITION:
        return False
    best = minimiser(model, *case)
    if land.mu < CURVATURES[0] or CURVATURES[1] < land.L or norm(best) < LEAST_NORM:
        return False
    return has_the_pace(lambda v: v - land.gradient(v) / land.L, best, pace)
