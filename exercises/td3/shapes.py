"""What each task returns, from its arguments."""

from grader.checks import Array, Parts, Shapes

SHAPES: Shapes = {
    "knn_classify": lambda X, y, X_test, k: Array(X_test.shape[1]),
    "knn_regress": lambda X, y, X_test, k: Array(X_test.shape[1]),
    "sphere_points": lambda p, n, radius: Array(p, n),
    "spheres_accuracy": lambda p, n, r1, r2, trials: Array(),
    "best_split": lambda X, y: Parts(j=Array(), t=Array()),
    "tree_predict": lambda X, y, X_test, depth: Array(X_test.shape[1]),
    "bootstrap": lambda X, y: Parts(X_star=Array(*X.shape), y_star=Array(len(y))),
    "bagging": lambda learner, X, y, X_test, m: Array(X_test.shape[1]),
    "forest_predict": lambda X, y, X_test, depth, m: Array(X_test.shape[1]),
    "mixture_density": lambda X, priors, means, covariances: Array(X.shape[1]),
    "bayes_posterior": lambda X, priors, means, covariances: Array(len(priors), X.shape[1]),
    "quadratic_boundary": lambda priors, means, covariances: Parts(
        A=Array(len(means), len(means)), b=Array(len(means)), c=Array()
    ),
    "linear_boundary": lambda priors, means, C: Parts(b=Array(len(C)), c=Array()),
    "class_moments": lambda X, y: Parts(
        priors=Array(len(set(y))),
        means=Array(len(X), len(set(y))),
        covariances=Array(len(set(y)), len(X), len(X)),
    ),
    "qda_posterior": lambda X, y, X_test: Array(len(set(y)), X_test.shape[1]),
    "lda_posterior": lambda X, y, X_test: Array(len(set(y)), X_test.shape[1]),
    "empirical_covariance": lambda X: Array(len(X), len(X)),
    "marchenko_pastur_edges": lambda p, n: Parts(smallest=Array(), largest=Array()),
    "toeplitz_covariance": lambda p, alpha: Array(p, p),
    "wishart_covariance": lambda p, q: Array(p, p),
    "sample_mixture": lambda n, priors, means, covariances: Parts(
        X=Array(len(means), n), y=Array(n)
    ),
    "covariance_distance": lambda A, B, name: Array(),
    "knn_covariances": lambda series, y, series_test, k, name: Array(len(series_test)),
}
