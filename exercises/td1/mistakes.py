"""Known wrong answers: the course's misprints, and what students really do."""

from functools import partial
from typing import Any

import numpy as np
from numpy.linalg import solve
from scipy.spatial.distance import cdist

from exercises.common.drawing import Array
from exercises.td1 import symptoms
from exercises.td1.approximation_mistakes import *  # noqa: F403
from exercises.td1.network_mistakes import *  # noqa: F403
from exercises.td1.training_mistakes import *  # noqa: F403
from grader.checks import mistake
from reference import td1 as right

NO_MARGIN = (
    "Your b puts a support vector on the separator, as §1.3.2.1 prints it. Its margin is 1, not 0."
)
SUM_FORM = "Your γ multiplies the sum of the eᵢ², as in §4.3. In (1.3.1) it multiplies their mean."


@mistake(
    "neuron", "This is b as the footnote of §1.3.1.2 prints it: the sign is wrong.", erratum="E1.1"
)
def printed_bias(X: Array, w: Array, z0: Array) -> Any:
    return right.neuron(X, w, -z0)


@mistake("neuron", "The neuron fires when wᵀx + b > 0, and not when it equals 0.")
def fires_on_the_boundary(X: Array, w: Array, z0: Array) -> Any:
    return -w @ z0, 1.0 * (w @ X - w @ z0 >= 0)


@mistake("neuron", "The outputs are 0 and 1, not the sign of wᵀx + b.")
def signed_outputs(X: Array, w: Array, z0: Array) -> Any:
    return -w @ z0, np.sign(w @ X - w @ z0)


@mistake("neuron", "Your b is right, but the outputs leave it out: test wᵀx + b.")
def unused_bias(X: Array, w: Array, z0: Array) -> Any:
    return -w @ z0, 1.0 * (w @ X > 0)


@mistake("svm_bias", NO_MARGIN, erratum="E1.3")
def positive_on_the_separator(X: Array, y: Array, w: Array) -> Any:
    return right.svm_bias(X, y, w) - 1


@mistake("svm_bias", NO_MARGIN, erratum="E1.3")
def negative_on_the_separator(X: Array, y: Array, w: Array) -> Any:
    return right.svm_bias(X, y, w) + 1


@mistake(
    "svm_bias",
    "Your b is slightly off when a sample lies just beyond the margin. If a tolerance picks the "
    "support vectors, it is too wide: the nearest sample of a class is enough.",
    recognise=symptoms.is_pulled_by_a_near_sample,
    tunings=[{"tolerance": 0.01}, {"tolerance": 1e-4}],
)
def loose_support(X: Array, y: Array, w: Array, tolerance: float) -> Any:
    margins = y * (w @ X + right.svm_bias(X, y, w))
    return np.mean((y - w @ X)[margins < 1 + tolerance])


@mistake("svm_bias", "Your b is midway between the classes' means. Use their nearest samples.")
def between_the_means(X: Array, y: Array, w: Array) -> Any:
    return -w @ (X[:, y > 0].mean(axis=1) + X[:, y < 0].mean(axis=1)) / 2


@mistake("svm_bias", "This is the mean of yᵢ − wᵀxᵢ, which equals b on the support vectors only.")
def every_sample_supports(X: Array, y: Array, w: Array) -> Any:
    return np.mean(y - w @ X)


@mistake("svm_bias", "The sign is reversed: the separator is wᵀx + b = 0, not wᵀx = b.")
def threshold_for_bias(X: Array, y: Array, w: Array) -> Any:
    return -right.svm_bias(X, y, w)


@mistake("lssvm_solution", SUM_FORM, erratum="E1.5")
def sum_of_errors(X: Array, y: Array, gamma: float) -> Any:
    return right.lssvm_solution(X, y, gamma * len(y))


@mistake("lssvm_solution", "γ weights the errors, not ‖w‖²: Q holds I/γ, not γI.")
def gamma_on_the_penalty(X: Array, y: Array, gamma: float) -> Any:
    return right.lssvm_solution(X, y, 1 / gamma)


@mistake("lssvm_solution", "Your objective has a term b²/2. Only w is penalised.")
def penalised_bias(X: Array, y: Array, gamma: float) -> Any:
    beta = solve(X.T @ X + 1 + len(y) * np.eye(len(y)) / gamma, y)
    return X @ beta, beta.sum(), y * beta


@mistake("lssvm_solution", "Your multipliers are the yᵢαᵢ, for which w = Xα. Here w = X D_y α.")
def signed_multipliers(X: Array, y: Array, gamma: float) -> Any:
    w, b, alpha = right.lssvm_solution(X, y, gamma)
    return w, b, y * alpha


@mistake("lssvm_solution", "Your α is n times too large: it is Q(1 − by) divided by n.")
def unscaled_multipliers(X: Array, y: Array, gamma: float) -> Any:
    w, b, alpha = right.lssvm_solution(X, y, gamma)
    return w, b, len(y) * alpha


@mistake("lssvm_scores", "The bias is missing, as in the g that §1.3.2.2 prints.", erratum="E1.6")
def printed_score(X: Array, y: Array, gamma: float, X_new: Array) -> Any:
    return right.lssvm_solution(X, y, gamma)[0] @ X_new


@mistake("lssvm_scores", "These are the predicted classes. Return the real scores g(x).")
def classes_for_scores(X: Array, y: Array, gamma: float, X_new: Array) -> Any:
    return np.sign(right.lssvm_scores(X, y, gamma, X_new))


@mistake("lssvm_scores", SUM_FORM, erratum="E1.5")
def scores_of_the_sum(X: Array, y: Array, gamma: float, X_new: Array) -> Any:
    return right.lssvm_scores(X, y, gamma * len(y), X_new)


@mistake(
    "fourier_kernel",
    "This is a function of x + z. Conjugate one factor, which equation (1.3.2) does not.",
    erratum="E1.7",
)
def no_conjugate(X: Array, Z: Array, Omega: Array) -> Any:
    return right.fourier_kernel(-X, Z, Omega)


@mistake(
    "fourier_kernel",
    "You divide by N twice, as equation (1.3.2) does: each φᵢ already holds a 1/√N.",
    erratum="E1.7",
)
def divided_twice(X: Array, Z: Array, Omega: Array) -> Any:
    return right.fourier_kernel(X, Z, Omega) / Omega.shape[1]


@mistake("fourier_kernel", "This is N times too large: each feature is divided by √N.")
def never_divided(X: Array, Z: Array, Omega: Array) -> Any:
    return right.fourier_kernel(X, Z, Omega) * Omega.shape[1]


@mistake("fourier_kernel", "The sines are missing: take the real part after the product.")
def cosines_alone(X: Array, Z: Array, Omega: Array) -> Any:
    return np.cos(X.T @ Omega) @ np.cos(Omega.T @ Z) / Omega.shape[1]


@mistake("gaussian_kernel", "The denominator is 2σ²: the 2 is missing.")
def no_two(X: Array, Z: Array, sigma: float) -> Any:
    return right.gaussian_kernel(X, Z, sigma) ** 2


@mistake("gaussian_kernel", "The denominator is 2σ², and `sigma` is σ: square it.")
def sigma_for_its_square(X: Array, Z: Array, sigma: float) -> Any:
    return right.gaussian_kernel(X, Z, sigma**0.5)


@mistake(
    "gaussian_kernel", "You multiply by σ². Is the whole denominator, 2σ², between parentheses?"
)
def times_sigma_squared(X: Array, Z: Array, sigma: float) -> Any:
    return right.gaussian_kernel(X, Z, 1 / sigma)


@mistake("gaussian_kernel", "The distance ‖x − z‖ must be squared.")
def plain_distance(X: Array, Z: Array, sigma: float) -> Any:
    return np.exp(-cdist(X.T, Z.T) / (2 * sigma**2))


@mistake(
    "draw_frequencies",
    "Your frequencies have the standard deviation σ. A wider kernel needs lower frequencies.",
    recognise=partial(symptoms.has_deviation, 1),
)
def spread_of_the_kernel(p: int, N: int, sigma: float, seed: int) -> Any:
    return right.draw_frequencies(p, N, 1 / sigma, seed)


@mistake(
    "draw_frequencies",
    "Your standard deviation is 1/σ², which should be the variance. Take its square root.",
    recognise=partial(symptoms.has_deviation, -2),
)
def variance_for_deviation(p: int, N: int, sigma: float, seed: int) -> Any:
    return right.draw_frequencies(p, N, sigma**2, seed)


@mistake(
    "draw_frequencies",
    "Your frequencies are uniform, as `rand` and NumPy's `random` draw them. They must be "
    "Gaussian.",
    recognise=symptoms.is_uniform,
)
def uniform_draws(p: int, N: int, sigma: float, seed: int) -> Any:
    return np.random.default_rng(seed).random((p, N)) / sigma


@mistake(
    "draw_frequencies",
    "The draws do not follow `seed`. Use it even if it is 0: draw from "
    "`np.random.default_rng(seed)` in Python, or call `rng(seed)` first in Matlab.",
    recognise=symptoms.ignores_the_seed,
    tunings=[{"used": 42}, {"used": None}],
)
def other_seed(p: int, N: int, sigma: float, seed: int, used: int | None) -> Any:
    return np.random.default_rng(used).normal(0, 1 / sigma, (p, N))


@mistake(
    "draw_frequencies",
    "Many entries of your Omega are equal, up to their sign. Draw all p × N of them from one "
    "generator, and do not mirror, copy or round them.",
    recognise=symptoms.repeats_draws,
    tunings=[{"sign": -1}, {"sign": 1}],
)
def second_half_copied(p: int, N: int, sigma: float, seed: int, sign: int) -> Any:
    half = right.draw_frequencies(p, (N + 1) // 2, sigma, seed)
    return np.c_[half, sign * half][:, :N]
