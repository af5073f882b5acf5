"""What each task returns, from its arguments."""

from grader.checks import Array, Parts, Shapes

SHAPES: Shapes = {
    "empirical_risks": lambda H, y: Array(len(H)),
    "risk_minimiser": lambda H, y: Array(),
    "true_risks": lambda H, mass, eta: Array(len(H)),
    "risk_bounds": lambda R, R_emp: Parts(lower=Array(), risk=Array(), upper=Array()),
    "hoeffding_bound": lambda n, eps, a, b: Array(),
    "pac_epsilon": lambda size, n, delta, largest_loss: Array(),
    "pac_sample_size": lambda size, eps, delta: Array(),
    "fluctuations": lambda H, mass, eta, n, runs, seed: Array(runs),
    "coverage": lambda gaps, size, n, delta: Array(),
    "linear_class": lambda X, levels: Array(len(levels) ** (len(X) + 1), X.shape[1]),
    "quantised_epsilon": lambda d, N, n, delta: Array(),
    "nearest_neighbour": lambda X_train, y_train, X_new: Array(X_new.shape[1]),
    "held_out_error": lambda y_hat, y, delta: Parts(error=Array(), epsilon=Array()),
    "auc": lambda scores, y: Array(),
    "winner_errors": lambda H, y, n_public: Parts(public=Array(), private=Array()),
    "expected_best_error": lambda k, n, risk: Array(),
}
