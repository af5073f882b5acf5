"""The checks that only the instructor runs: the statement's limits, and degenerate inputs."""

import numpy as np
from hypothesis import strategies as st

from exercises.common.chance import frequency_range
from exercises.common.drawing import drawn, fixed
from exercises.td3 import assertions, laws, mixtures, neighbours, spheres, trees
from exercises.td3.assertions import assert_labels, assert_one_of, assert_parts
from exercises.td3.clouds import cloud, rescaled, with_repeats
from exercises.td3.mixtures import in_other_units, points_and_mixture
from exercises.td3.neighbours import LINE, classification, time_series, with_real_targets
from grader.checks import assert_close, cases, check, tr

NAMES = ("frobenius", "fisher", "kl")
# p, n, K, k and n_test. Where sides are equal, a transposition raises no error.
KNN_LIMITS = fixed(
    classification,
    (1, 2, 2, 1, 5),
    (3, 9, 2, 3, 1),
    (2, 9, 3, 9, 4),
    (2, 30, 3, 29, 10),
    (8, 8, 3, 3, 8),
    (2, 100, 10, 15, 30),
    (50, 200, 10, 6, 50),
    (12, 7, 3, 3, 5),  # more features than samples
)
KNN_LIMITS += [neighbours.CLOSE_CALL, *(rescaled(KNN_LIMITS[5], unit) for unit in (1e-5, 1000))]
EQUAL_DISTANCES = [
    *fixed(neighbours.on_a_grid, (2,), (3,), (4,), (6,), (7,)),
    *fixed(neighbours.on_its_samples, (5, 1), (20, 1), (10, 3)),
]
KNN = drawn(classification, (2, 6), (30, 60), (2, 5), (2, 10))
MIXTURE_LIMITS = fixed(points_and_mixture, (1, 2, 4), (3, 2, 1), (3, 3, 3), (50, 10, 50))
MIXTURE_LIMITS += [in_other_units(MIXTURE_LIMITS[2], unit) for unit in (0.2, 3)]
MIXTURE_LIMITS += [in_other_units(fixed(points_and_mixture, (50, 2, 3))[0], 0.2)]
SMALL_UNIT = 1 / 3000  # no rounding leaves its multiples as they are
(QDA_SET,), (LDA_SET,) = (
    fixed(make, (3, 3, 4, 5)) for make in (mixtures.qda_problem, mixtures.lda_problem)
)
MIXTURES = drawn(points_and_mixture, (5, 10), (2, 5), 10)


@check("knn_classify")
@cases(KNN, first=KNN_LIMITS + EQUAL_DISTANCES, count=3, expected=neighbours.point_modes)
def test_votes_at_the_limits(student, X, y, X_test, k, expected):
    """The vote is right for any sizes and units, and with equal or nearly equal distances."""
    assert_labels(student.knn_classify(X, y, X_test, k), expected)


@check("knn_regress")
@cases(
    KNN.map(with_real_targets),
    first=list(map(with_real_targets, KNN_LIMITS + EQUAL_DISTANCES)),
    count=3,
)
def test_means_at_the_limits(student, X, y, X_test, k, expected):
    """The mean is right for any sizes and units, and with equal or nearly equal distances."""
    assert_close(student.knn_regress(X, y, X_test, k), expected)


@check("sphere_points")
@cases(
    first=[(3, 1, 0.1), (4, 4, 10.0), (2, 10_000, 1.0), (50, 1000, 7.0)], expected=laws.sphere_law
)
def test_spheres_at_the_limits(student, p, n, radius, expected):
    """The points are uniform and independent, from the circle to dimension 50."""
    assertions.assert_uniform_on_sphere(student, p, n, radius, expected)


@check("spheres_accuracy")
@cases(
    first=[
        ([(2, 2, 10.0, 5.0, 1), (2, 2, 0.5, 0.1, 301), (5, 200, 1.0, 0.5, 200)],),
        ([(50, 20, 1.0, 0.5, 100), (4, 40, 3.0, 1.5, 700)],),
        ([(2, n, 4.0, r2, 2000) for n in (4, 6) for r2 in (0.1, 0.2)],),
        ([(15, 60, 5.0, 0.1, 2000)],),  # where another distance than Euclid's shows
    ],
    expected=spheres.accuracy_ranges,
)
def test_other_spheres(student, settings, expected):
    """The share is right for other radii, from 2 to 200 samples, and up to dimension 50."""
    assertions.assert_accuracies(student, settings, expected)


@check("best_split")
@cases(
    drawn(cloud, (3, 8), (20, 60), (2, 5)),
    first=[
        *[(LINE, np.array(y)) for y in ([0, 1, 1, 1, 1], [1, 1, 1, 1, 0], [4, 4, 2, 2, 2])],
        trees.parity(2)[:2],
        *fixed(cloud, (1, 2, 2), (6, 6, 2), (8, 100, 10), (8, 5, 2)),
        *map(trees.close_call, (1, -1)),
        rescaled(*fixed(cloud, (2, 20, 3)), SMALL_UNIT),
    ],
    count=4,
    expected=trees.best_splits,
)
def test_splits_at_the_limits(student, X, y, expected):
    """The split is a best one for any sizes and units, with absent classes, and in a close call."""
    assertions.assert_best_split(student.best_split(X, y), expected)


@check("tree_predict")
@cases(
    drawn(trees.tree_problem, (2, 4), (30, 40), (2, 4), (4, 6)),
    first=[
        *fixed(trees.tree_problem, (1, 2, 2, 5), (3, 12, 2, 2, 1), (5, 5, 2, 3, 5)),
        trees.alternating(40),
        rescaled(*fixed(trees.tree_problem, (2, 20, 3, 3)), SMALL_UNIT),
        *[(*trees.close_call(order), np.eye(2), 1) for order in (1, -1)],
        (*trees.REPEATS, np.array([[0.0, 1.0, 2.0]]), 1),
        *fixed(trees.telling_problem, (2, 20, 1), (3, 30, 2)),
        *fixed(trees.tree_problem, (2, 16, 2, 100), (8, 100, 10, 3, 50), (8, 6, 2, 2, 4)),
    ],
    count=2,
    expected=trees.tree_labels,
)
def test_trees_at_the_limits(student, X, y, X_test, depth, expected):
    """The labels are right for any sizes, units and depth, and when two splits nearly tie."""
    assert_labels(student.tree_predict(X, y, X_test, depth), expected)


@check("tree_predict")
@cases(
    drawn(trees.integer_problem, 3, (20, 30), (3, 8)),
    first=[
        (np.array([[0.0, 2.0]]), np.array([1, 0]), np.array([[1.0, 1.5, 0.5, 1 + 1e-7]]), 1),
        (np.array([[0.0, 0, 0, 2]]), np.array([0, 1, 1, 0]), np.array([[0.0, 2.0]]), 3),
    ],
    count=2,
    expected=trees.tree_labels,
)
def test_integer_features(student, X, y, X_test, depth, expected):
    """Equal samples make a leaf whatever their labels, and a point on a threshold goes left."""
    assert_labels(student.tree_predict(X, y, X_test, depth), expected)


@check("bootstrap")
@cases(
    first=fixed(trees.numbered, (2, 2), (1, 3), (5, 60), (5, 3)), expected=trees.bootstrap_ranges
)
def test_resamples_at_the_limits(student, X, y, expected):
    """Resampling is right from 2 to 60 samples."""
    resamples = [student.bootstrap(X, y) for _ in range(trees.MANY_CALLS)]
    assertions.assert_resamples(X, y, resamples, expected)


@check("bagging")
@cases(
    first=fixed(
        trees.bagging_problem,
        *[(1, 2, 1), (3, 8, 5, 1), (5, 5, 5, 5), (2, 3, 200), (5, 60, 200)],
        (5, 3, 5, 2),
    ),
    expected=trees.bagging_ranges,
)
def test_bags_at_the_limits(student, learner, X, y, X_test, m, expected):
    """Bagging is right from 1 to 200 resamples."""
    assertions.assert_bagged(student, (learner, X, y, X_test, m), expected)


@check("forest_predict")
@cases(first=fixed(trees.three_bands, (5, 1), (5, 2)), expected=trees.band_labels)
def test_noisy_features(student, X, y, X_test, depth, m, expected):
    """The forest finds the one feature of five that matters, within its depth."""
    # One tree at a time first, since a vote hides the trees that were not offered that feature.
    alone = [student.forest_predict(X, y, X_test, depth, 1) for _ in range(trees.CALLS)]
    share = assertions.share_right(alone, expected)
    assertions.assert_share(
        share,
        (frequency_range(1 - trees.STRAYS, trees.CALLS)[0], 1),
        tr("With m = 1, {share:.1%} of the calls give the right labels.", share=share),
    )
    assert_labels(student.forest_predict(X, y, X_test, depth, m), expected)


@check("mixture_density")
@cases(MIXTURES, first=[*MIXTURE_LIMITS, mixtures.in_the_tails(20, -45, 66)], count=2)
def test_densities_at_the_limits(student, X, priors, means, covariances, expected):
    """The density is right from dimension 1 to 50, in other units, and where it is tiny."""
    assertions.assert_densities(student.mixture_density(X, priors, means, covariances), expected)


@check("bayes_posterior", weight=2)
@cases(MIXTURES, first=MIXTURE_LIMITS, count=2)
def test_posteriors_at_the_limits(student, X, priors, means, covariances, expected):
    """The probabilities are right from dimension 1 to 50, and in other units."""
    assert_close(student.bayes_posterior(X, priors, means, covariances), expected)


@check("quadratic_boundary")
@cases(drawn(mixtures.mixture, (5, 10), 2), first=[MIXTURE_LIMITS[-1][1:]], count=2)
def test_large_quadratic_forms(student, priors, means, covariances, expected):
    """A, b and c are right up to dimension 50."""
    assert_parts(student.quadratic_boundary(priors, means, covariances), expected, "A", "b", "c")


@check("linear_boundary")
@cases(
    drawn(mixtures.common_covariance, (5, 10)),
    first=fixed(mixtures.common_covariance, (2,), (50,)),
    count=2,
)
def test_large_affine_forms(student, priors, means, C, expected):
    """The hyperplane is right up to dimension 50."""
    assert_parts(student.linear_boundary(priors, means, C), expected, "b", "c")


@check("class_moments")
@cases(
    drawn(mixtures.training_set, (5, 10), (2, 5), (5, 20)),
    first=[
        *fixed(mixtures.training_set, (1, 2, 2), (3, 3, 3, 0), (50, 10, 2), (9, 2, 2)),
        with_repeats(mixtures.EIGHT_POINTS),
        rescaled(QDA_SET[:2], 0.01),
    ],
    count=2,
    expected=mixtures.allowed_moments,
)
def test_estimates_at_the_limits(student, X, y, expected):
    """The estimates are right for any sizes and units, and with repeated samples."""
    assertions.assert_moments(student.class_moments(X, y), expected)


@check("qda_posterior")
@cases(
    drawn(mixtures.qda_problem, (5, 8), (2, 4), (8, 20), 10),
    first=[
        *fixed(
            mixtures.qda_problem,
            *[(1, 2, 3, 5), (2, 2, 4, 1), (3, 3, 4, 3, 0), (3, 2, 1, 5), (2, 10, 4, 50)],
            (50, 2, 40, 10, 20),
        ),
        with_repeats(QDA_SET),
        rescaled(QDA_SET, 0.01),
    ],
    count=2,
    expected=mixtures.allowed_qda,
)
def test_qda_at_the_limits(student, X, y, X_test, expected):
    """QDA is right for any sizes, with repeated samples, and when the variances are small."""
    assert_one_of(student.qda_posterior(X, y, X_test), expected)


@check("lda_posterior")
@cases(
    drawn(mixtures.lda_problem, (5, 8), (2, 4), (8, 20), 10),
    first=[
        *fixed(
            mixtures.lda_problem,
            *[(1, 2, 3, 5), (2, 2, 4, 1), (3, 3, 4, 3, 0), (6, 2, 2, 5, 20)],
            (50, 10, 11, 50, 2),
        ),
        with_repeats(LDA_SET),
        rescaled(LDA_SET, 0.01),
    ],
    count=2,
    expected=mixtures.allowed_lda,
)
def test_lda_at_the_limits(student, X, y, X_test, expected):
    """LDA is right for any sizes, with repeated samples, and when the variances are small."""
    assert_one_of(student.lda_posterior(X, y, X_test), expected)


@check("empirical_covariance")
@cases(
    first=[
        *fixed(neighbours.observations, (1, 4), (3, 1), (4, 4), (50, 20), (5, 200)),
        (np.array([[1.0, 1, 0, -2], [3, 3, 0, 1]]),),
    ]
)
def test_outer_products_at_the_limits(student, X, expected):
    """The estimate is right for any p and m, and when a column is 0 or comes twice."""
    assert_close(student.empirical_covariance(X), expected)


@check("marchenko_pastur_edges")
@cases(
    st.tuples(st.integers(1, 1000), st.integers(1, 1000)),
    first=[(1, 1), (99, 100), (101, 100), (1, 100_000), (100_000, 1)],
    count=4,
)
def test_any_ratio(student, p, n, expected):
    """The two limits are right for any ratio p/n."""
    assert_parts(student.marchenko_pastur_edges(p, n), expected, "smallest", "largest")


@check("toeplitz_covariance")
@cases(
    st.tuples(st.integers(2, 20), st.integers(1, 99).map(lambda percent: percent / 100)),
    first=[(1, 0.3), (50, 0.99)],
    count=3,
)
def test_any_toeplitz(student, p, alpha, expected):
    """The Toeplitz matrix is right from dimension 1 to 50."""
    assert_close(student.toeplitz_covariance(p, alpha), expected)


@check("wishart_covariance")
@cases(first=[(1, 5), (50, 1), (8, 8), (5, 200)], expected=laws.wishart_law)
def test_wishart_at_the_limits(student, p, q, expected):
    """The Wishart law is right from q = 1 to 200."""
    draws = [student.wishart_covariance(p, q) for _ in range(laws.MATRICES)]
    assertions.assert_wishart(draws, q, expected)


@check("sample_mixture", weight=2)
@cases(first=fixed(laws.regular_mixture, (1, 2), (3, 3, 2999), (10, 5)), expected=laws.mixture_law)
def test_samples_at_the_limits(student, n, priors, means, covariances, expected):
    """The mixture is right from dimension 1 to 10, and for up to five classes."""
    assertions.assert_mixture(student, (n, priors, means, covariances), expected)


@check("covariance_distance")
@cases(
    first=[
        *fixed(neighbours.two_covariances, *[(p, name) for p in (1, 50) for name in NAMES]),
        *fixed(neighbours.far_apart, *[(10, name) for name in NAMES]),
        *[(np.eye(3), np.diag([2.0, 2.0, 0.5]), name) for name in NAMES],
    ]
)
def test_distances_at_the_limits(student, A, B, name, expected):
    """Each distance is right from dimension 1 to 50, with equal or very unequal eigenvalues."""
    allowed = [expected, expected / 2] if name == "kl" else [expected]
    assert_one_of(student.covariance_distance(A, B, name), allowed)


@check("knn_covariances")
@cases(
    first=[
        *fixed(
            time_series,
            *[(name, 3, 5, 4, k, 12, 16) for name, k in zip(NAMES, (1, 5, 4), strict=True)],
            ("fisher", 1, 3, 2, 1, 4, 5),
            ("frobenius", 2, 4, 2, 5, 5, 2),
            ("kl", 10, 50, 3, 3, 30, 1),
        ),
        *map(neighbours.repeated_series, NAMES),
        rescaled(*fixed(time_series, ("frobenius", 2, 4, 3, 1)), 0.01),
    ],
    expected=neighbours.series_modes,
)
def test_series_at_the_limits(student, series, y, series_test, k, name, expected):
    """The labels are right for any k, sizes and units, and when a series comes twice."""
    assert_labels(student.knn_covariances(series, y, series_test, k, name), expected)
