"""What each task returns, from its arguments."""

from grader.checks import Array, Parts, Shapes

SHAPES: Shapes = {
    "zero_one_risk": lambda y_hat, y: Array(),
    "lq_risk": lambda y_hat, y, q: Array(),
    "holdout_errors": lambda learner, X, y, n_train: Parts(E_train=Array(), E_test=Array()),
    "kfold_error": lambda learner, X, y, k: Array(),
    "leave_one_out_error": lambda learner, X, y: Array(),
    "lagrange": lambda x, y, t: Array(len(t)),
    "noisy_samples": lambda f, n, low, high, variance, seed: Parts(x=Array(n), y=Array(n)),
    "ridge_polynomial": lambda x, y, gamma, b: Array(len(b)),
    "bias_variance": lambda learner, X, Y, X_new, truth: Parts(bias2=Array(), variance=Array()),
    "network": lambda weights, sigma, X: Array(len(weights[-1]), X.shape[1]),
    "lipschitz_bound": lambda weights, alpha: Array(),
    "largest_slope": lambda weights, sigma, X, X_other: Array(),
    "squaring_network": lambda w, b: Array(2 ** len(w) + 1),
}
