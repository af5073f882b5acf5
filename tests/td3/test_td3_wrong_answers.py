"""Wrong answers that are close to right, or close to a known mistake without being it."""

import numpy as np
import pytest
from attempts import attempt_in, wrong_answers
from scipy import stats
from scipy.spatial.distance import cdist

from reference import td3 as right

RNG = np.random.default_rng(1)
WRONG, wrong = wrong_answers()


@wrong("knn_classify")
def rounded_distances(X, y, X_test, k):
    return right.majority(y[right.nearest(cdist(X.T, X_test.T).round(4), k)])


@wrong("knn_classify")
def all_those_close_to_the_kth(X, y, X_test, k):
    columns = cdist(X_test.T, X.T)
    return [np.bincount(y[d <= np.sort(d)[k - 1] + 1e-5]).argmax() for d in columns]


@wrong("knn_classify")
def used_samples_put_at_999(X, y, X_test, k):
    distances, votes = cdist(X.T, X_test.T), []
    for _ in range(k):
        votes.append(y[closest := distances.argmin(axis=0)])
        distances[closest, range(len(closest))] = 999
    return right.majority(np.array(votes))


@wrong("knn_regress")
def distinct_targets(X, y, X_test, k):
    return [np.unique(near).mean() for near in y[right.nearest(cdist(X.T, X_test.T), k)].T]


@wrong("knn_regress")
def mean_by_rounded_distances(X, y, X_test, k):
    return y[right.nearest(cdist(X.T, X_test.T).round(4), k)].mean(axis=0)


@wrong("sphere_points")
def opposite_points(p, n, radius):
    half = right.sphere_points(p, (n + 1) // 2, radius)
    return RNG.permutation(np.hstack([half, -half])[:, :n], axis=1)


@wrong("sphere_points")
def sorted_points(p, n, radius):
    X = right.sphere_points(p, n, radius)
    return X[:, X[0].argsort()]


@wrong("sphere_points")
def evenly_round_the_circle(p, n, radius):
    angles = 2 * np.pi * (RNG.permutation(n) + RNG.random()) / n
    circle = radius * np.array([np.cos(angles), np.sin(angles)])
    return circle if p == 2 else right.sphere_points(p, n, radius)


@wrong("sphere_points", "same")
def shuffled_fixed_points(p, n, radius):
    return RNG.permutation(right.sphere_points(p, n, radius, np.random.default_rng(0)), axis=1)


@wrong("sphere_points", "negative")
def absolute_gaussians(p, n, radius):
    return abs(right.sphere_points(p, n, radius))


@wrong("sphere_points")
def uniform_angles(p, n, radius):
    angles = RNG.uniform(0, 2 * np.pi, (p - 1, n))
    sines = np.vstack([np.ones(n), np.sin(angles).cumprod(axis=0)])
    return radius * sines * np.vstack([np.cos(angles), np.ones(n)])


def succeeds(x, outer, inner):
    return cdist(x.T, outer.T).min(axis=1) < cdist(x.T, inner.T).min(axis=1)


@wrong("spheres_accuracy")
def one_seed_for_both_spheres(p, n, r1, r2, trials):
    wins = []
    for _ in range(trials):
        unit = right.sphere_points(p, n // 2, 1)
        wins.append(succeeds(right.sphere_points(p, 1, r1), r1 * unit, r2 * unit))
    return np.mean(wins)


@wrong("spheres_accuracy")
def samples_drawn_once(p, n, r1, r2, trials):
    sizes = (trials, r1), (n // 2, r1), (n // 2, r2)
    return succeeds(*(right.sphere_points(p, *size) for size in sizes)).mean()


def by_another_distance(order, p, n, r1, r2, trials):
    x = right.sphere_points(p, trials, r1)[:, None]
    outer, inner = (right.sphere_points(p, n // 2 * trials, r) for r in (r1, r2))
    gaps = (np.linalg.norm(s.reshape(p, -1, trials) - x, order, axis=0) for s in (outer, inner))
    return np.less(*(gap.min(axis=0) for gap in gaps)).mean()


@wrong("spheres_accuracy")
def sum_of_the_gaps(*setting):
    return by_another_distance(1, *setting)


@wrong("spheres_accuracy")
def largest_gap(*setting):
    return by_another_distance(np.inf, *setting)


@wrong("spheres_accuracy")
def point_on_the_inner_sphere(p, n, r1, r2, trials):
    return right.spheres_accuracy(p, n, r2, r1, trials)


def split_by(X, y, is_better):
    best, least = None, np.inf
    for j, values in enumerate(map(np.unique, X)):
        for t in (values[:-1] + values[1:]) / 2:
            sides = y[X[j] <= t], y[X[j] > t]
            cost = sum(len(s) - (np.bincount(s) ** 2).sum() / len(s) for s in sides) / len(y)
            if is_better(cost, least):
                best, least = (j, t), cost
    return best


@wrong("best_split")
def rounded_threshold(X, y):
    j, t = right.best_split(X, y)
    return j, round(t, 4)


@wrong("best_split")
def clearly_better_only(X, y):
    return split_by(X, y, lambda cost, least: cost < least - 1e-5)


@wrong("best_split")
def nearly_as_good_too(X, y):
    return split_by(X, y, lambda cost, least: cost < least + 1e-5)


@wrong("best_split")
def split_of_the_distinct_samples(X, y):
    kept = np.unique(np.vstack([X, y]), axis=1, return_index=True)[1]
    return right.best_split(X[:, kept], y[kept])


@wrong("tree_predict")
def loose_threshold(X, y, X_test, depth):
    return right.tree_predict(X, y, X_test - 1e-5, depth)


@wrong("tree_predict")
def rounded_samples(X, y, X_test, depth):
    return right.tree_predict(X.round(3), y, X_test, depth)


@wrong("tree_predict")
def depth_of_at_most_30(X, y, X_test, depth):
    return right.tree_predict(X, y, X_test, min(depth, 30))


def rounded_indices(n):
    """The first and the last come half as often as the others."""
    return np.rint(RNG.uniform(0, n - 1, n)).astype(int)


@wrong("bootstrap")
def resample_by_rounding(X, y):
    drawn = rounded_indices(len(y))
    return X[:, drawn], y[drawn]


@wrong("bootstrap")
def one_of_100_seeds(X, y):
    return right.bootstrap(X, y, np.random.default_rng(RNG.integers(100)))


@wrong("bootstrap")
def labels_drawn_apart(X, y):
    return right.bootstrap(X, y)[0], right.bootstrap(X, y)[1]


@wrong("bootstrap")
def first_sample_n_times(X, y):
    return X[:, [0] * len(y)], y[[0] * len(y)]


def votes(learner, X, y, X_test, m):
    return np.array([learner(*right.bootstrap(X, y), X_test) for _ in range(m)])


@wrong("bagging", "previous one")
def overwritten_samples(learner, X, y, X_test, m):
    answers = []
    for _ in range(m):
        X, y = right.bootstrap(X, y)
        answers.append(learner(X, y, X_test))
    return stats.mode(answers).mode


@wrong("bagging", "median")
def median_of_the_votes(*case):
    return np.median(votes(*case), axis=0).astype(int)


@wrong("bagging")
def last_vote(*case):
    return votes(*case)[-1]


@wrong("bagging")
def bags_by_rounding(learner, X, y, X_test, m):
    draws = (rounded_indices(len(y)) for _ in range(m))
    return right.majority(np.array([learner(X[:, i], y[i], X_test) for i in draws]))


@wrong("bagging")
def each_bag_twice(learner, X, y, X_test, m):
    bags = [right.bootstrap(X, y) for _ in range(m)]
    return right.majority(np.array([learner(*bags[i // 2], X_test) for i in range(m)]))


def trees(X, y, X_test, depth, m, keep=np.asarray):
    draws = (keep(RNG.integers(len(y), size=len(y))) for _ in range(m))
    return np.array([right.tree_predict(X[:, i], y[i], X_test, depth) for i in draws])


@wrong("forest_predict")
def median_of_the_trees(*case):
    return np.median(trees(*case), axis=0).astype(int)


@wrong("forest_predict", "twice")
def duplicates_dropped(*case):
    return right.majority(trees(*case, keep=np.unique))


@wrong("forest_predict")
def at_most_5_trees(X, y, X_test, depth, m):
    return right.forest_predict(X, y, X_test, depth, min(m, 5))


@wrong("forest_predict", "overwrites")
def forest_on_overwritten_samples(X, y, X_test, depth, m):
    return overwritten_samples(lambda *bag: right.tree_predict(*bag, depth), X, y, X_test, m)


@wrong("mixture_density")
def density_with_a_floor(*case):
    return np.maximum(right.mixture_density(*case), 1e-100)


@wrong("bayes_posterior")
def one_shift_for_all_points(*case):
    logs = right.log_joint(*case)
    joint = np.exp(logs - logs.max())
    return joint / joint.sum(axis=0)


@wrong("class_moments")
def moments_of_the_distinct_samples(X, y):
    kept = np.unique(X, axis=1, return_index=True)[1]
    return right.class_moments(X[:, kept], y[kept])


@wrong("qda_posterior")
def qda_with_a_ridge(X, y, X_test):
    priors, means, covariances = right.class_moments(X, y)
    return right.bayes_posterior(X_test, priors, means, covariances + 1e-9 * np.eye(len(X)))


@wrong("lda_posterior")
def lda_with_a_ridge(X, y, X_test):
    priors, means, _ = right.class_moments(X, y)
    C = np.cov(X - means[:, y]) + 1e-8 * np.eye(len(X))
    return right.bayes_posterior(X_test, priors, means, np.array([C] * len(priors)))


@wrong("empirical_covariance")
def distinct_observations(X):
    return right.empirical_covariance(np.unique(X, axis=1))


@wrong("wishart_covariance")
def one_of_30_matrices(p, q):
    return right.wishart_covariance(p, q, np.random.default_rng(RNG.integers(30)))


@wrong("wishart_covariance")
def divided_by_p(p, q):
    return right.wishart_covariance(p, q) * q / p


@wrong("wishart_covariance")
def not_divided_by_q_but_its_root(p, q):
    return right.wishart_covariance(p, q) * np.sqrt(q)


def mixture_from(y, noise, means, covariances):
    """`noise` receives the shape of a class's samples."""
    X = means[:, y]
    for label, C in enumerate(covariances):
        root = np.linalg.cholesky(C + 1e-9 * np.eye(len(C)))
        X[:, y == label] += root @ noise((len(C), np.sum(y == label)))
    return X, y


@wrong("sample_mixture")
def one_seed_for_every_class(n, priors, *moments):
    seed, y = RNG.integers(2**31), RNG.choice(len(priors), n, p=priors)
    return mixture_from(y, lambda shape: np.random.default_rng(seed).normal(size=shape), *moments)


@wrong("sample_mixture")
def fixed_noise(n, priors, *moments):
    y = RNG.choice(len(priors), n, p=priors)
    return mixture_from(y, np.random.default_rng(0).standard_normal, *moments)


@wrong("sample_mixture")
def fixed_labels(n, priors, *moments):
    y = np.random.default_rng(0).choice(len(priors), n, p=priors)
    return mixture_from(y, RNG.standard_normal, *moments)


@wrong("sample_mixture")
def opposite_noises(n, priors, *moments):
    def noise(shape):
        half = RNG.normal(size=(shape[0], (shape[1] + 1) // 2))
        return np.hstack([half, -half])[:, : shape[1]]

    return mixture_from(RNG.choice(len(priors), n, p=priors), noise, *moments)


@wrong("sample_mixture", "same")
def fixed_mixture(*case):
    return right.sample_mixture(*case, np.random.default_rng(0))


@wrong("sample_mixture")
def independent_features(n, priors, means, covariances):
    return right.sample_mixture(n, priors, means, covariances * np.eye(len(means)))


@wrong("covariance_distance")
def distinct_eigenvalues(A, B, name):
    ratios = np.unique(np.linalg.eigvals(np.linalg.solve(A, B)).real)
    fisher = np.linalg.norm(np.log(ratios))
    return fisher if name == "fisher" else right.covariance_distance(A, B, name)


def series_distances(series, series_test, name):
    train, test = (list(map(right.empirical_covariance, s)) for s in (series, series_test))
    return np.array([[right.covariance_distance(A, B, name) for B in train] for A in test])


@wrong("knn_covariances")
def labels_by_distance(series, y, series_test, k, name):
    tables = (dict(zip(row, y, strict=True)) for row in series_distances(series, series_test, name))
    return [np.bincount([table[d] for d in sorted(table)[:k]]).argmax() for table in tables]


@wrong("knn_covariances")
def rounded_series_distances(series, y, series_test, k, name):
    distances = series_distances(series, series_test, name).T.round(3)
    return right.majority(y[right.nearest(distances, k)])


@pytest.mark.parametrize("name", WRONG)
def test_it_loses_points_and_gets_no_false_hint(name):
    task, words, function = WRONG[name]
    attempt = attempt_in("td3", task, function)
    assert attempt.fraction < 1
    assert words in attempt.hint if words else not attempt.hint
