"""Known wrong random functions. Their outputs vary, so each is known by a property."""

from collections.abc import Callable
from math import ceil
from typing import Any

import numpy as np
from numpy.linalg import cholesky, matrix_rank, norm
from numpy.random import default_rng

from exercises.common.chance import frequency_range
from exercises.common.drawing import Array
from exercises.td3.spheres import outer_wins
from exercises.td3.trees import share_right
from grader.checks import Failure, mistake, relative_error
from reference import td3 as right
from reference.td3 import RNG, Learner

Wrong = Callable[..., Any]
SEEDED = "You fix a seed inside the function. Make one generator, outside it, and draw from that."


def _outputs(failure: Failure) -> list[Any]:
    return [output for _, output in failure.calls]


def _repeats(failure: Failure) -> bool:
    """The same answer each time, and not a constant one."""
    first, *others = _outputs(failure)
    varies = np.ptp(first[0] if isinstance(first, tuple) else first) > 0
    return bool(others and varies) and all(relative_error(o, first) == 0 for o in others)


def _is_on_the_sphere(failure: Failure) -> bool:
    _, n, radius = failure.args
    return bool(n >= 1000 and np.allclose(norm(failure.output, axis=0), radius))


def _fills_a_cube(failure: Failure) -> bool:
    """Divided by the largest entry of their column, the others are then uniform on [−1, 1]."""
    X = failure.output
    others = np.sort(abs(X) / abs(X).max(axis=0), axis=0)[:-1]
    return _is_on_the_sphere(failure) and X.min() < 0 and abs(others.mean() - 0.5) < 0.02


@mistake(
    "sphere_points",
    "You normalise points of a cube, whose corners then get too many. Start from Gaussians.",
    recognise=_fills_a_cube,
)
def from_a_cube(p: int, n: int, radius: float) -> Any:
    Z = RNG.uniform(-1, 1, (p, n))
    return radius * Z / norm(Z, axis=0)


@mistake(
    "sphere_points",
    "No entry is negative. `rand` is uniform on [0, 1]; the Gaussian is `randn`, or `normal`.",
    recognise=lambda f: _is_on_the_sphere(f) and f.output.min() >= 0 and np.ptp(f.output) > 0,
)
def from_one_corner(p: int, n: int, radius: float) -> Any:
    Z = RNG.random((p, n))
    return radius * Z / norm(Z, axis=0)


@mistake(
    "sphere_points",
    "You normalise the rows. A point is a column.",
    recognise=lambda f: np.ptp(f.output) > 0 and np.allclose(norm(f.output, axis=1), f.args[2]),
)
def normalised_rows(p: int, n: int, radius: float) -> Any:
    return right.sphere_points(n, p, radius).T


@mistake("sphere_points", SEEDED, recognise=_repeats)
def seeded_sphere(p: int, n: int, radius: float) -> Any:
    return right.sphere_points(p, n, radius, default_rng(0))


def another_experiment(hint: str, erratum: str = "") -> Callable[[Wrong], Wrong]:
    """Turns the chance of success in a wrong experiment into a mistake that draws its trials."""

    def mark(chance: Wrong) -> Wrong:
        def recognise(failure: Failure) -> bool:
            ranges = (frequency_range(chance(*args[:4]), args[4]) for args, _ in failure.calls)
            shares = zip(_outputs(failure), ranges, strict=True)
            is_telling = failure.check == "chance_of_success"
            return is_telling and all(low <= share <= high for share, (low, high) in shares)

        def simulate(p: int, n: int, r1: float, r2: float, trials: int) -> float:
            return float(RNG.binomial(trials, chance(p, n, r1, r2)) / trials)

        simulate.__name__ = chance.__name__
        return mistake("spheres_accuracy", hint, recognise=recognise, erratum=erratum)(simulate)

    return mark


@another_experiment("You draw n samples on each sphere. n counts both spheres.")
def twice_the_samples(p: int, n: int, r1: float, r2: float) -> float:
    return outer_wins(p, 2 * n, r1, r2, r1)


@another_experiment("This is the share of errors. Return the share of successes.")
def share_of_errors(p: int, n: int, r1: float, r2: float) -> float:
    return 1 - outer_wins(p, n, r1, r2, r1)


@another_experiment("Your test point has norm 1, as in Listing 3.2. Its norm is r₁.", "E3.14")
def unit_test_point(p: int, n: int, r1: float, r2: float) -> float:
    return outer_wins(p, n, r1, r2, 1)


@another_experiment(
    "You ask that every outer sample be nearer than the inner ones, as the misplaced bracket of "
    "Listing 3.1 does. One is enough.",
    "E3.2",
)
def misplaced_bracket(p: int, n: int, r1: float, r2: float) -> float:
    return outer_wins(p, n, r1, r2, r1, every=True)


@mistake(
    "spheres_accuracy",
    SEEDED,
    recognise=lambda f: len(f.calls) > len(f.expected) and f.output is not None,
)
def seeded_trials(p: int, n: int, r1: float, r2: float, trials: int) -> Any:
    return right.spheres_accuracy(p, n, r1, r2, trials, default_rng(0))


def _drawn(failure: Failure) -> Array:
    """How often each resample (a row) holds each sample (a column), known by its first feature."""
    first_feature = failure.args[0][0]
    return np.array([np.sum(X[0, :, None] == first_feature, axis=0) for X, _ in _outputs(failure)])


@mistake(
    "bootstrap",
    "You only shuffle the samples. Draw them with replacement.",
    recognise=lambda f: np.all(_drawn(f) == 1) and not _repeats(f),
)
def shuffled(X: Array, y: Array) -> Any:
    order = RNG.permutation(len(y))
    return X[:, order], y[order]


def _is_one_resample(failure: Failure) -> bool:
    """Of two samples, a wrong range leaves one, which repeats without any seed."""
    return len(failure.args[1]) > 2 and _repeats(failure) and _drawn(failure).max() > 1


@mistake("bootstrap", SEEDED, recognise=_is_one_resample)
def seeded_resample(X: Array, y: Array) -> Any:
    return right.bootstrap(X, y, default_rng(0))


@mistake(
    "bootstrap",
    "The last sample is never drawn. NumPy leaves the upper bound out, so it must be n.",
    recognise=lambda f: [*np.flatnonzero(_drawn(f).sum(axis=0) == 0)] == [len(f.args[1]) - 1],
)
def never_the_last(X: Array, y: Array) -> Any:
    drawn = RNG.integers(len(y) - 1, size=len(y))
    return X[:, drawn], y[drawn]


def _seen(failure: Failure, part: int) -> Array:
    """What the watched learner was given or answered, call by call."""
    return np.array([call[part] for call in failure.args[0].seen])


@mistake("bagging", SEEDED, recognise=lambda f: len(f.calls) == 2 and f.output is not None)
def seeded_bags(learner: Learner, X: Array, y: Array, X_test: Array, m: int) -> Any:
    return right.bagging(learner, X, y, X_test, m, default_rng(0))


def _is_one_set(failure: Failure) -> bool:
    return len(sets := _seen(failure, 0)) >= 20 and bool(np.all(sets == sets[0]))


@mistake(
    "bagging",
    "The learner gets the same samples each time. Draw a new resample for each call.",
    recognise=_is_one_set,
)
def one_resample(learner: Learner, X: Array, y: Array, X_test: Array, m: int) -> Any:
    resample = right.bootstrap(X, y)
    return right.majority(np.array([learner(*resample, X_test) for _ in range(m)]))


def _is_the_mean(failure: Failure) -> bool:
    if len(votes := _seen(failure, 3)) < 20:  # the mean of a few votes is often their mode
        return False
    mean = votes.mean(axis=0)
    return np.allclose(failure.output, mean) or np.array_equal(failure.output, mean.round())


@mistake(
    "bagging",
    "You take a mean or a median of the labels. They are names: count the votes.",
    recognise=_is_the_mean,
)
def mean_of_the_votes(learner: Learner, X: Array, y: Array, X_test: Array, m: int) -> Any:
    return np.mean([learner(*right.bootstrap(X, y), X_test) for _ in range(m)], axis=0)


@mistake(
    "forest_predict",
    "With m = 1 your forest never errs on its samples. Grow m trees, each on a resample.",
    recognise=lambda f: f.check == "one_tree" and np.all(np.array(_outputs(f)) == f.args[1][:-1]),
)
def whole_set(X: Array, y: Array, X_test: Array, depth: int, m: int) -> Any:
    return right.tree_predict(X, y, X_test, depth)


@mistake("forest_predict", SEEDED, recognise=lambda f: f.check == "one_tree" and _repeats(f))
def seeded_forest(X: Array, y: Array, X_test: Array, depth: int, m: int) -> Any:
    return right.forest_predict(X, y, X_test, depth, m, default_rng(0))


def _holds_too_many_or_too_few(failure: Failure) -> bool:
    """Of 9 samples, a resample of 10 holds 5.9 on average."""
    if failure.check != "one_tree" or len(y := failure.args[1]) != 10:
        return False
    shares = np.mean(np.array(_outputs(failure)) == y[:-1], axis=0)
    is_drawn = shares.min() > 0.1 and shares.max() < 1  # each is held at times, and at times not
    return bool(is_drawn and abs(shares.sum() - 5.9) > 0.7)


@mistake(
    "forest_predict",
    "With m = 1 your forest is right on too many of its samples, or too few. Does it grow m trees, "
    "each on n draws with replacement?",
    recognise=_holds_too_many_or_too_few,
    tunings=[{"share": 0.8, "replace": False}, {"share": 0.5, "replace": True}],
)
def subsamples(*case: Any, share: float, replace: bool) -> Any:
    X, y, X_test, depth, m = case
    draws = (RNG.choice(len(y), int(share * len(y)), replace) for _ in range(m))
    votes = [right.tree_predict(X[:, i], y[i], X_test, depth) for i in draws]
    return right.majority(np.array(votes))


def _finds_the_middle_band(failure: Failure) -> bool:
    X, y, X_test, depth, _ = failure.args
    return depth == 1 and np.array_equal(failure.output, right.tree_predict(X, y, X_test, 2))


@mistake("forest_predict", "Your trees are deeper than `depth`.", recognise=_finds_the_middle_band)
def deeper_trees(X: Array, y: Array, X_test: Array, depth: int, m: int) -> Any:
    return right.forest_predict(X, y, X_test, depth + 1, m)


def _finds_the_bands_at_times(failure: Failure) -> bool:
    is_one_tree = failure.check == "noisy_features" and failure.args[-1] == 1
    return is_one_tree and share_right(_outputs(failure), failure.expected) > 0.15


@mistake(
    "forest_predict",
    "Only some of your trees find the feature that matters. Do you draw features at random, as "
    "Breiman does? Here each split considers them all.",
    recognise=_finds_the_bands_at_times,
    tunings=[{"share": 0.4}, {"share": 0.5}],
)
def some_features(X: Array, y: Array, X_test: Array, depth: int, m: int, share: float) -> Any:
    def tree(X: Array, y: Array, X_test: Array) -> Array:
        offered = RNG.permutation(len(X))[: ceil(share * len(X))]
        return right.tree_predict(X[offered], y, X_test[offered], depth)

    return right.bagging(tree, X, y, X_test, m)


def _rank_and_mean(failure: Failure, rank: int, mean: float) -> bool:
    draws = np.array(_outputs(failure))
    is_symmetric = np.allclose(draws, draws.transpose(0, 2, 1))
    ratio = np.diagonal(draws, axis1=1, axis2=2).mean() / mean
    return is_symmetric and matrix_rank(draws, 1e-6).max() == rank and abs(ratio - 1) < 0.25


@mistake("wishart_covariance", SEEDED, recognise=lambda f: _repeats(f) and f.output.all())
def seeded_wishart(p: int, q: int) -> Any:
    return right.wishart_covariance(p, q, default_rng(0))


@mistake(
    "wishart_covariance",
    "The diagonal is near q, and should be near 1: divide by q.",
    recognise=lambda f: f.args[1] > 2 and _rank_and_mean(f, min(f.args), f.args[1]),
)
def undivided(p: int, q: int) -> Any:
    return q * right.wishart_covariance(p, q)


@mistake(
    "wishart_covariance",
    "The rank is q − 1: `np.cov` centres the rows of Z. Compute ZZᵀ/q as it is written.",
    recognise=lambda f: 2 < f.args[1] <= f.args[0] and _rank_and_mean(f, f.args[1] - 1, 1),
)
def centred_wishart(p: int, q: int) -> Any:
    return np.cov(RNG.normal(size=(p, q)))


def another_root(hint: str) -> Callable[[Wrong], Wrong]:
    """Turns a wrong square root R into a mistake, known by its classes' covariances RRᵀ."""

    def mark(root: Wrong) -> Wrong:
        def covariance(C: Array) -> Array:
            return np.asarray(root(C) @ root(C).T)

        def recognise(failure: Failure) -> bool:
            (X, y), covariances = failure.output, failure.args[3]
            # This check has some 750 samples a class or more, so the noise is near 5 %.
            return failure.check == "gaussian_classes" and all(
                np.sum(y == label) > 500
                and relative_error(np.cov(X[:, y == label]), covariance(C)) < 0.2
                for label, C in enumerate(covariances)
            )

        def sample(n: int, priors: Array, means: Array, covariances: Array) -> Any:
            return right.sample_mixture(n, priors, means, np.array([*map(covariance, covariances)]))

        sample.__name__ = root.__name__
        return mistake("sample_mixture", hint, recognise=recognise)(sample)

    return mark


@another_root("You multiply the noise by C, which gives the covariance C². Use a square root of C.")
def no_root(C: Array) -> Any:
    return C


@another_root("`C**0.5` is the root of each entry, unlike Matlab's `C^.5`. You need RRᵀ = C.")
def entrywise_root(C: Array) -> Any:
    return np.sqrt(abs(C))


@another_root("Your factor is transposed: Lᵀz has the covariance LᵀL, and Lz has LLᵀ = C.")
def transposed_root(C: Array) -> Any:
    return cholesky(C + 1e-9 * np.eye(len(C))).T


@mistake(
    "sample_mixture",
    "A singular covariance has no Cholesky factor. Take a root from its eigenvalues instead.",
    erratum="E3.15",
)
def needs_cholesky(n: int, priors: Array, means: Array, covariances: Array) -> Any:
    cholesky(covariances)
    return right.sample_mixture(n, priors, means, covariances)
