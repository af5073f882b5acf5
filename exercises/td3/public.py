"""The checks that students can run."""

import numpy as np

from exercises.common.drawing import drawn, fixed
from exercises.td3 import laws, mixtures, neighbours, spheres, trees
from exercises.td3.assertions import (
    assert_accuracies,
    assert_bagged,
    assert_best_split,
    assert_densities,
    assert_fresh_trials,
    assert_labels,
    assert_mixture,
    assert_moments,
    assert_one_of,
    assert_one_tree,
    assert_parts,
    assert_repeats_count,
    assert_resamples,
    assert_uniform_on_sphere,
    assert_wishart,
)
from exercises.td3.laws import MATRICES
from exercises.td3.mixtures import EIGHT_POINTS, IN_THE_PLANE, ON_A_LINE
from exercises.td3.neighbours import LINE, ON_THE_LINE, THREE_POINTS, classification, time_series
from grader.checks import assert_close, cases, check

TWO_MATRICES = IN_THE_PLANE[2]


@check("knn_classify")
@cases(
    drawn(classification, (2, 3), (8, 12), 3, 1),
    first=[(LINE, np.array([0, 0, 1, 2, 2]), ON_THE_LINE, 1)],
    count=3,
    expected=neighbours.point_modes,
)
def test_nearest_sample(student, X, y, X_test, k, expected):
    """With k = 1, a point gets the label of the nearest sample."""
    assert_labels(student.knn_classify(X, y, X_test, k), expected)


@check("knn_classify")
@cases(
    drawn(classification, (2, 3), (15, 25), (3, 4), (3, 7)),
    first=[(LINE, np.array([2, 2, 0, 1, 1]), ON_THE_LINE, 3)],
    count=4,
    expected=neighbours.point_modes,
)
def test_vote_of_the_neighbours(student, X, y, X_test, k, expected):
    """A point gets a most frequent label of its k neighbours."""
    assert_labels(student.knn_classify(X, y, X_test, k), expected)


@check("knn_regress")
@cases(
    drawn(classification, (2, 3), (8, 12), 2, (3, 5)).map(neighbours.with_real_targets),
    first=[(LINE, np.array([1.0, 2.0, 6.0, -0.5, 0.0]), ON_THE_LINE, 3)],
    count=4,
)
def test_mean_of_the_neighbours(student, X, y, X_test, k, expected):
    """A point gets the mean target of its k neighbours."""
    assert_close(student.knn_regress(X, y, X_test, k), expected)


@check("sphere_points")
@cases(first=[(2, 3, 2.0), (3, 10_000, 0.5), (10, 3000, 3.0)], expected=laws.sphere_law)
def test_uniform_on_the_sphere(student, p, n, radius, expected):
    """The points are on the sphere, favour no direction, and are independent."""
    assert_uniform_on_sphere(student, p, n, radius, expected)


@check("spheres_accuracy", weight=2)
@cases(first=[(spheres.TELLING,)], expected=spheres.accuracy_ranges)
def test_chance_of_success(student, settings, expected):
    """The share of successes is near the exact probability."""
    assert_accuracies(student, settings, expected)


@check("spheres_accuracy")
@cases(
    first=[([(2, n, 1.0, r2, 2000) for n in (4, 6) for r2 in (0.1, 0.2)],)],
    expected=spheres.accuracy_ranges,
)
def test_independent_trials(student, settings, expected):
    """Each trial draws its own samples, which shows in the share when n is 4 or 6."""
    assert_accuracies(student, settings, expected)
    assert_fresh_trials(student, settings[0][:-1])


@check("best_split", weight=2)
@cases(
    drawn(trees.telling_cloud, (2, 3), (14, 24), 3),
    first=[(LINE, np.array([0, 0, 0, 1, 1]))],
    count=3,
    expected=trees.best_splits,
)
def test_least_impurity(student, X, y, expected):
    """The split has the least weighted Gini impurity, and t is a midpoint."""
    assert_best_split(student.best_split(X, y), expected)


@check("best_split")
@cases(
    drawn(trees.repeated_values, (2, 4), (8, 16)),
    first=[(np.array([[1.0, 1, 1, 2, 2]]), np.array([0, 0, 1, 1, 1])), trees.REPEATS],
    count=4,
    expected=trees.best_splits,
)
def test_repeated_values(student, X, y, expected):
    """The split is a best one when values and samples repeat, and a feature is constant."""
    assert_best_split(student.best_split(X, y), expected)


@check("tree_predict", weight=2)
@cases(
    drawn(trees.tree_problem, 2, (25, 35), 3, (2, 3)),
    first=[(LINE, np.array([1, 1, 0, 2, 1]), ON_THE_LINE, depth) for depth in (0, 1, 2, 3)],
    count=3,
    expected=trees.tree_labels,
)
def test_greedy_tree(student, X, y, X_test, depth, expected):
    """The labels are those of a greedy tree, with at most `depth` splits from root to leaf."""
    assert_labels(student.tree_predict(X, y, X_test, depth), expected)


@check("tree_predict")
@cases(first=[trees.parity(2), trees.parity(3)], expected=trees.tree_labels)
def test_parity(student, X, y, X_test, depth, expected):
    """The tree learns a parity, although its first splits gain nothing."""
    assert_labels(student.tree_predict(X, y, X_test, depth), expected)


@check("bootstrap")
@cases(drawn(trees.numbered, (2, 3), (6, 9)), count=1, expected=trees.bootstrap_ranges)
def test_with_replacement(student, X, y, expected):
    """Samples keep their labels, and each is drawn as often as it should be."""
    assert_resamples(X, y, [student.bootstrap(X, y) for _ in range(trees.MANY_CALLS)], expected)


@check("bagging")
@cases(
    drawn(trees.bagging_problem, (2, 3), (6, 9), (60, 70)), count=1, expected=trees.bagging_ranges
)
def test_vote_over_resamples(student, learner, X, y, X_test, m, expected):
    """The learner is run on m resamples, and the majority decides."""
    assert_bagged(student, (learner, X, y, X_test, m), expected)


@check("forest_predict")
@cases(
    drawn(trees.own_classes, 4, 1),
    first=[*fixed(trees.own_classes, (10, 1)), *fixed(trees.more_features_than_samples, ())],
    count=1,
    expected=trees.one_tree_ranges,
)
def test_one_tree(student, X, y, X_test, depth, m, expected):
    """A forest of one tree errs on the samples that its resample lacks."""
    assert_one_tree(student, (X, y, X_test, depth, m), trees.CALLS, expected)


@check("forest_predict", weight=0.5)
@cases(first=[trees.THREE_EQUAL], expected=trees.three_equal_range)
def test_repeats_count(student, X, y, X_test, depth, m, expected):
    """A sample that is drawn twice counts twice in its tree."""
    assert_repeats_count(student, (X, y, X_test, depth, m), trees.MANY_CALLS, expected)


@check("forest_predict", weight=0.5)
@cases(first=[trees.narrow_lead(9), trees.narrow_lead(0)], expected=trees.leading_label)
def test_most_frequent_label(student, X, y, X_test, depth, m, expected):
    """The most frequent label of 200 trees wins, even with fewer than half of the votes."""
    assert_labels(student.forest_predict(X, y, X_test, depth, m), expected)


@check("forest_predict")
@cases(drawn(trees.own_classes, 10, 200), count=1)
def test_many_trees(student, X, y, X_test, depth, m):
    """Together, 200 full trees give each sample its own label."""
    student.forest_predict(X, y, X_test, depth, 1)  # a hint compares one tree with many
    assert_labels(student.forest_predict(X, y, X_test, depth, m), np.eye(len(y))[:, y[:-1]])


@check("forest_predict")
@cases(first=fixed(trees.three_bands, (1, 1), (2, 2)), expected=trees.band_labels)
def test_depth_of_the_trees(student, X, y, X_test, depth, m, expected):
    """A small class between two large ones is found at depth 2, and not at depth 1."""
    assert_labels(student.forest_predict(X, y, X_test, depth, m), expected)


@check("mixture_density")
@cases(
    drawn(mixtures.points_and_mixture, (2, 4), (2, 4), 5),
    first=[(THREE_POINTS, *IN_THE_PLANE)],
    count=3,
)
def test_density(student, X, priors, means, covariances, expected):
    """The density has the right value at each point."""
    assert_densities(student.mixture_density(X, priors, means, covariances), expected)


@check("bayes_posterior", weight=3)
@cases(
    drawn(mixtures.points_and_mixture, (2, 4), (2, 4), 5),
    first=[(THREE_POINTS, *IN_THE_PLANE)],
    count=3,
)
def test_posterior(student, X, priors, means, covariances, expected):
    """The probabilities follow Bayes' formula."""
    assert_close(student.bayes_posterior(X, priors, means, covariances), expected)


@check("bayes_posterior")
@cases(
    drawn(mixtures.far_points, (2, 3), (2, 3)),
    first=[(np.array([[-100.0, 100.0]]), *ON_A_LINE), mixtures.in_the_tails(0, 150)],
    count=2,
)
def test_far_from_every_mean(student, X, priors, means, covariances, expected):
    """The probabilities are right far from the means, where every density rounds to 0."""
    assert_close(student.bayes_posterior(X, priors, means, covariances), expected)


@check("quadratic_boundary")
@cases(drawn(mixtures.mixture, (2, 4), 2), first=[ON_A_LINE, IN_THE_PLANE], count=3)
def test_quadratic_form(student, priors, means, covariances, expected):
    """xᵀAx + bᵀx + c is the log-odds of class 0 against class 1."""
    assert_parts(student.quadratic_boundary(priors, means, covariances), expected, "A", "b", "c")


@check("linear_boundary")
@cases(drawn(mixtures.common_covariance, (2, 4)), first=[(*ON_A_LINE[:2], np.eye(1))], count=3)
def test_affine_form(student, priors, means, C, expected):
    """bᵀx + c is the log-odds of class 0 against class 1."""
    assert_parts(student.linear_boundary(priors, means, C), expected, "b", "c")


@check("class_moments")
@cases(
    drawn(mixtures.training_set, (2, 4), (2, 4), (3, 6)),
    first=[EIGHT_POINTS],
    count=3,
    expected=mixtures.allowed_moments,
)
def test_estimates(student, X, y, expected):
    """Each class has its frequency, its mean and its covariance."""
    assert_moments(student.class_moments(X, y), expected)


@check("qda_posterior")
@cases(
    drawn(mixtures.qda_problem, (2, 4), (2, 4), (3, 6), 6),
    first=[(*EIGHT_POINTS, THREE_POINTS)],
    count=3,
    expected=mixtures.allowed_qda,
)
def test_qda(student, X, y, X_test, expected):
    """The probabilities are those of the mixture fitted with a covariance for each class."""
    assert_one_of(student.qda_posterior(X, y, X_test), expected)


@check("lda_posterior")
@cases(
    drawn(mixtures.lda_problem, (2, 4), (2, 4), (3, 6), 6),
    first=[(*EIGHT_POINTS, THREE_POINTS)],
    count=3,
    expected=mixtures.allowed_lda,
)
def test_lda(student, X, y, X_test, expected):
    """The probabilities are those of the mixture fitted with one pooled covariance."""
    assert_one_of(student.lda_posterior(X, y, X_test), expected)


@check("empirical_covariance")
@cases(drawn(neighbours.observations, (2, 4), (5, 8)), first=[(THREE_POINTS,)], count=3)
def test_mean_of_outer_products(student, X, expected):
    """The estimate is the mean of the xxᵀ, with no centring."""
    assert_close(student.empirical_covariance(X), expected)


@check("marchenko_pastur_edges", weight=2)
@cases(first=[(1, 4), (100, 1000), (500, 50_000)])
def test_more_samples_than_features(student, p, n, expected):
    """The limits of the two extreme eigenvalues are right for p < n."""
    assert_close(student.marchenko_pastur_edges(p, n), expected)


@check("marchenko_pastur_edges")
@cases(first=[(4, 1), (1000, 100), (50, 50)])
def test_too_few_samples(student, p, n, expected):
    """The two limits are right for p ≥ n, where the matrix is singular or nearly so."""
    assert_close(student.marchenko_pastur_edges(p, n), expected)


@check("toeplitz_covariance")
@cases(first=[(3, 0.5), (4, 0.9), (3, 0.0), (3, 1.0)])
def test_powers_of_alpha(student, p, alpha, expected):
    """Entry (a, b) is α to the power |a − b|."""
    assert_close(student.toeplitz_covariance(p, alpha), expected)


@check("wishart_covariance")
@cases(first=[(6, 3), (3, 8), (30, 2)], expected=laws.wishart_law)
def test_wishart(student, p, q, expected):
    """Repeated draws have the rank, the mean and the spread of ZZᵀ/q."""
    assert_wishart([student.wishart_covariance(p, q) for _ in range(MATRICES)], q, expected)


@check("sample_mixture", weight=3)
@cases(
    drawn(laws.regular_mixture, (2, 3), 2),
    first=fixed(laws.regular_mixture, (1, 2)),
    count=2,
    expected=laws.mixture_law,
)
def test_gaussian_classes(student, n, priors, means, covariances, expected):
    """Each class has its share of independent Gaussian samples, with its mean and covariance."""
    assert_mixture(student, (n, priors, means, covariances), expected)


@check("sample_mixture")
@cases(drawn(laws.singular_mixture, (3, 5)), count=1, expected=laws.mixture_law)
def test_singular_covariances(student, n, priors, means, covariances, expected):
    """The classes are right when their covariances are singular."""
    assert_mixture(student, (n, priors, means, covariances), expected)


@check("covariance_distance")
@cases(
    drawn(neighbours.two_covariances, (2, 4), "frobenius"),
    first=[(*TWO_MATRICES, "frobenius")],
    count=3,
)
def test_frobenius(student, A, B, name, expected):
    """The Frobenius distance has the right value."""
    assert_close(student.covariance_distance(A, B, name), expected)


@check("covariance_distance")
@cases(
    drawn(neighbours.two_covariances, (2, 4), "fisher"), first=[(*TWO_MATRICES, "fisher")], count=3
)
def test_fisher(student, A, B, name, expected):
    """The Fisher distance has the right value."""
    assert_close(student.covariance_distance(A, B, name), expected)


@check("covariance_distance")
@cases(drawn(neighbours.two_covariances, (2, 4), "kl"), first=[(*TWO_MATRICES, "kl")], count=3)
def test_kullback_leibler(student, A, B, name, expected):
    """The Kullback-Leibler divergence has the right value, with or without its ½."""
    assert_one_of(student.covariance_distance(A, B, name), [expected, expected / 2])


@check("knn_covariances")
@cases(drawn(time_series, "frobenius", 2, 4, 2, 3), count=2, expected=neighbours.series_modes)
def test_frobenius_neighbours(student, series, y, series_test, k, name, expected):
    """The labels are right for the Frobenius distance."""
    assert_labels(student.knn_covariances(series, y, series_test, k, name), expected)


@check("knn_covariances")
@cases(drawn(time_series, "fisher", 3, 5, 2, 3), count=2, expected=neighbours.series_modes)
def test_fisher_neighbours(student, series, y, series_test, k, name, expected):
    """The labels are right for the Fisher distance."""
    assert_labels(student.knn_covariances(series, y, series_test, k, name), expected)


@check("knn_covariances")
@cases(drawn(time_series, "kl", 3, 5, 3, 1), count=2, expected=neighbours.series_modes)
def test_kullback_leibler_neighbours(student, series, y, series_test, k, name, expected):
    """The labels are right for the Kullback-Leibler divergence."""
    assert_labels(student.knn_covariances(series, y, series_test, k, name), expected)
