"""Known wrong random functions. Their outputs vary, so each is known by its symptom."""

from collections.abc import Callable
from functools import partial
from math import ceil
from typing import Any

import numpy as np
from numpy.linalg import cholesky, norm
from numpy.random import default_rng

from exercises.common.chance import frequency_range
from exercises.common.drawing import Array
from exercises.td3 import symptoms
from exercises.td3.spheres import TELLING, outer_wins
from grader.checks import mistake
from reference import td3 as right
from reference.td3 import RNG, Learner

Wrong = Callable[..., Any]
SEEDED = (
    "Each call makes the same draws, as when a seed is fixed inside the function. Set no seed "
    "there. In Python, make one generator outside it, and draw from that; in Matlab, do not call "
    "`rng`."
)


@mistake(
    "sphere_points",
    "Your points are spread as normalised points of a cube are, with too many towards its "
    "corners. Normalise Gaussian vectors instead.",
    recognise=symptoms.fills_a_cube,
)
def from_a_cube(p: int, n: int, radius: float) -> Any:
    Z = RNG.uniform(-1, 1, (p, n))
    return radius * Z / norm(Z, axis=0)


@mistake(
    "sphere_points",
    "No entry is negative. Do you use `rand`, which is uniform on [0, 1]? The Gaussian is "
    "`randn`, or NumPy's `normal`.",
    recognise=symptoms.is_never_negative,
)
def from_one_corner(p: int, n: int, radius: float) -> Any:
    Z = RNG.random((p, n))
    return radius * Z / norm(Z, axis=0)


@mistake(
    "sphere_points",
    "You normalise the rows. A point is a column.",
    recognise=symptoms.has_normalised_rows,
)
def normalised_rows(p: int, n: int, radius: float) -> Any:
    return right.sphere_points(n, p, radius).T


@mistake("sphere_points", SEEDED, recognise=symptoms.repeats)
def seeded_sphere(p: int, n: int, radius: float) -> Any:
    return right.sphere_points(p, n, radius, default_rng(0))


def another_experiment(hint: str, erratum: str = "") -> Callable[[Wrong], Wrong]:
    """Turns the chance of success in a wrong experiment into a mistake that draws its trials."""

    def mark(chance: Wrong) -> Wrong:
        ranges = {call: frequency_range(chance(*call[:4]), call[4]) for call in TELLING}
        recognise = partial(symptoms.has_the_shares, ranges)

        def simulate(p: int, n: int, r1: float, r2: float, trials: int) -> float:
            return float(RNG.binomial(trials, chance(p, n, r1, r2)) / trials)

        simulate.__name__ = chance.__name__
        return mistake("spheres_accuracy", hint, recognise=recognise, erratum=erratum)(simulate)

    return mark


@another_experiment("Your shares are those of n samples on each sphere. Draw n/2 on each.")
def twice_the_samples(p: int, n: int, r1: float, r2: float) -> float:
    return outer_wins(p, 2 * n, r1, r2, r1)


@another_experiment("This is the share of errors. Return the share of successes.")
def share_of_errors(p: int, n: int, r1: float, r2: float) -> float:
    return 1 - outer_wins(p, n, r1, r2, r1)


@another_experiment(
    "Your shares are those of a test point of norm 1, as in Listing 3.2. Its norm must be r₁.",
    "E3.14",
)
def unit_test_point(p: int, n: int, r1: float, r2: float) -> float:
    return outer_wins(p, n, r1, r2, 1)


@another_experiment(
    "Your shares are those of trials where every outer sample must be nearer than the inner ones, "
    "as with the misplaced bracket of Listing 3.1. One is enough.",
    "E3.2",
)
def misplaced_bracket(p: int, n: int, r1: float, r2: float) -> float:
    return outer_wins(p, n, r1, r2, r1, every=True)


@mistake(
    "spheres_accuracy",
    SEEDED,
    recognise=symptoms.repeats_its_share,
)
def seeded_trials(p: int, n: int, r1: float, r2: float, trials: int) -> Any:
    return right.spheres_accuracy(p, n, r1, r2, trials, default_rng(0))


@mistake(
    "bootstrap",
    "You only shuffle the samples. Draw them with replacement.",
    recognise=symptoms.only_shuffles,
)
def shuffled(X: Array, y: Array) -> Any:
    order = RNG.permutation(len(y))
    return X[:, order], y[order]


@mistake("bootstrap", SEEDED, recognise=symptoms.repeats_its_resample)
def seeded_resample(X: Array, y: Array) -> Any:
    return right.bootstrap(X, y, default_rng(0))


@mistake(
    "bootstrap",
    "The last sample is never drawn. The upper bound must be n: NumPy leaves it out and counts "
    "from 0, and Matlab's `randi` includes it and counts from 1.",
    recognise=symptoms.misses_the_last,
)
def never_the_last(X: Array, y: Array) -> Any:
    drawn = RNG.integers(len(y) - 1, size=len(y))
    return X[:, drawn], y[drawn]


@mistake("bagging", SEEDED, recognise=symptoms.repeats_its_bags)
def seeded_bags(learner: Learner, X: Array, y: Array, X_test: Array, m: int) -> Any:
    return right.bagging(learner, X, y, X_test, m, default_rng(0))


@mistake(
    "bagging",
    "The learner gets the same samples each time. Draw a new resample for each call.",
    recognise=symptoms.has_one_bag,
)
def one_resample(learner: Learner, X: Array, y: Array, X_test: Array, m: int) -> Any:
    resample = right.bootstrap(X, y)
    return right.majority(np.array([learner(*resample, X_test) for _ in range(m)]))


@mistake(
    "bagging",
    "Each resample holds only samples of the previous one, as when a loop overwrites `X` and `y`. "
    "Draw every resample from the original samples.",
    recognise=symptoms.has_nested_bags,
)
def overwritten_samples(learner: Learner, X: Array, y: Array, X_test: Array, m: int) -> Any:
    votes = []
    for _ in range(m):
        X, y = right.bootstrap(X, y)
        votes.append(learner(X, y, X_test))
    return right.majority(np.array(votes))


@mistake(
    "bagging",
    "Your result is the mean or the median of the votes. Labels are names: return the most "
    "frequent one.",
    recognise=symptoms.averages_the_votes,
)
def mean_of_the_votes(learner: Learner, X: Array, y: Array, X_test: Array, m: int) -> Any:
    return np.mean([learner(*right.bootstrap(X, y), X_test) for _ in range(m)], axis=0)


@mistake(
    "forest_predict",
    "With m = 1 your forest never errs on its samples. Grow m trees, each on a resample.",
    recognise=symptoms.never_errs,
)
def whole_set(X: Array, y: Array, X_test: Array, depth: int, m: int) -> Any:
    return right.tree_predict(X, y, X_test, depth)


@mistake("forest_predict", SEEDED, recognise=symptoms.repeats_its_tree)
def seeded_forest(X: Array, y: Array, X_test: Array, depth: int, m: int) -> Any:
    return right.forest_predict(X, y, X_test, depth, m, default_rng(0))


@mistake(
    "forest_predict",
    "With m = 1 your forest is right on too many of its samples, or too few. Does it grow m trees, "
    "each on n draws with replacement?",
    recognise=symptoms.holds_too_many_or_too_few,
    tunings=[{"share": 0.8, "replace": False}, {"share": 0.5, "replace": True}],
)
def subsamples(*case: Any, share: float, replace: bool) -> Any:
    X, y, X_test, depth, m = case
    draws = (RNG.choice(len(y), int(share * len(y)), replace) for _ in range(m))
    votes = [right.tree_predict(X[:, i], y[i], X_test, depth) for i in draws]
    return right.majority(np.array(votes))


@mistake(
    "forest_predict",
    "One tree gives several labels, and 200 give the same label everywhere, as when a loop "
    "overwrites `X` and `y`. Draw every resample from the original samples.",
    recognise=symptoms.collapses,
)
def overwritten_forest(X: Array, y: Array, X_test: Array, depth: int, m: int) -> Any:
    return overwritten_samples(partial(right.tree_predict, depth=depth), X, y, X_test, m)


@mistake(
    "forest_predict",
    "With m = 1, your labels are those of a tree in which a sample drawn twice counts once. Keep "
    "the repeats of a resample, and grow exactly m trees.",
    recognise=symptoms.counts_repeats_once,
)
def without_repeats(X: Array, y: Array, X_test: Array, depth: int, m: int) -> Any:
    draws = (np.unique(RNG.integers(len(y), size=len(y))) for _ in range(m))
    return right.majority(
        np.array([right.tree_predict(X[:, i], y[i], X_test, depth) for i in draws])
    )


@mistake(
    "forest_predict",
    "Your trees are deeper than `depth`.",
    recognise=symptoms.finds_the_middle_band,
)
def deeper_trees(X: Array, y: Array, X_test: Array, depth: int, m: int) -> Any:
    return right.forest_predict(X, y, X_test, depth + 1, m)


@mistake(
    "forest_predict",
    "Only some of your trees find the feature that matters. Do you draw features at random, as "
    "Breiman does? Here each split considers them all.",
    recognise=symptoms.finds_the_bands_at_times,
    tunings=[{"share": 0.4}, {"share": 0.5}],
)
def some_features(X: Array, y: Array, X_test: Array, depth: int, m: int, share: float) -> Any:
    def tree(X: Array, y: Array, X_test: Array) -> Array:
        offered = RNG.permutation(len(X))[: ceil(share * len(X))]
        return right.tree_predict(X[offered], y, X_test[offered], depth)

    return right.bagging(tree, X, y, X_test, m)


@mistake("wishart_covariance", SEEDED, recognise=symptoms.repeats_its_matrix)
def seeded_wishart(p: int, q: int) -> Any:
    return right.wishart_covariance(p, q, default_rng(0))


@mistake(
    "wishart_covariance",
    "The diagonal is near q, and should be near 1: divide by q.",
    recognise=symptoms.is_q_times_too_large,
)
def undivided(p: int, q: int) -> Any:
    return q * right.wishart_covariance(p, q)


@mistake(
    "wishart_covariance",
    "The rank is q − 1, as when `cov` centres the rows of Z. Compute ZZᵀ/q as it is written.",
    recognise=symptoms.lacks_one_rank,
)
def centred_wishart(p: int, q: int) -> Any:
    return np.cov(RNG.normal(size=(p, q)))


def _with_covariances(wrong: Callable[[Array], Array], *case: Any) -> Any:
    n, priors, means, covariances = case
    return right.sample_mixture(n, priors, means, np.array([*map(wrong, covariances)]))


@mistake(
    "sample_mixture",
    "Your classes have the covariance C², as when the noise is multiplied by C. Multiply it by a "
    "square root of C.",
    recognise=partial(symptoms.has_the_covariances, symptoms.squared),
)
def no_root(*case: Any) -> Any:
    return _with_covariances(symptoms.squared, *case)


@mistake(
    "sample_mixture",
    "Your classes have the covariance that the root of each entry of C gives: `sqrt(C)`, or "
    "Python's `C**0.5`, unlike Matlab's `C^.5`. You need a matrix R with RRᵀ = C.",
    recognise=partial(symptoms.has_the_covariances, symptoms.of_entrywise_root),
)
def entrywise_root(*case: Any) -> Any:
    return _with_covariances(symptoms.of_entrywise_root, *case)


@mistake(
    "sample_mixture",
    "Your classes have the covariance LᵀL, where LLᵀ = C: the Cholesky factor is transposed. "
    "Multiply the noise by the lower triangular L, which in Matlab is `chol(C, 'lower')`.",
    recognise=partial(symptoms.has_the_covariances, symptoms.of_transposed_factor),
)
def transposed_root(*case: Any) -> Any:
    return _with_covariances(symptoms.of_transposed_factor, *case)


@mistake("sample_mixture", SEEDED, recognise=symptoms.repeats)
def seeded_mixture(n: int, priors: Array, means: Array, covariances: Array) -> Any:
    return right.sample_mixture(n, priors, means, covariances, default_rng(0))


@mistake(
    "sample_mixture",
    "A singular covariance has no Cholesky factor. Take a root from its eigenvalues instead.",
    erratum="E3.15",
)
def needs_cholesky(n: int, priors: Array, means: Array, covariances: Array) -> Any:
    cholesky(covariances)
    return right.sample_mixture(n, priors, means, covariances)
