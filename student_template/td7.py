"""td7: The bias-complexity dilemma

The statement is in td7.ipynb. Write each function in place of its `raise NotImplementedError`,
and keep its name. To check your work: grader check td7 td7.py
"""

import matplotlib.pyplot as plt
import numpy as np

# What the statement gives you. Its experiments are left out.


rng = np.random.default_rng(0)


def mixture(n, rng):
    y = rng.choice([-1.0, 1.0], n)
    return np.outer([1.0, 0.4], y) + rng.normal(0.3, 1, (2, n)), y


(X, y), (X_test, y_test) = mixture(50, rng), mixture(2000, rng)


def competition(k):
    H = np.where(rng.random((k, 200)) < 0.3, -1.0, 1.0)
    return winner_errors(H, np.ones(200), 100)


# 1.1
def empirical_risks(H, y):
    """Return the empirical risk of each classifier, for the 0-1 loss."""
    raise NotImplementedError


# 1.1
def risk_minimiser(H, y):
    """Return the index of a classifier whose empirical risk is the least."""
    raise NotImplementedError


# 1.1
def true_risks(H, mass, eta):
    """Return the risk R(h) of each classifier, when X is point j with probability mass[j], and Y
    is then +1 with probability eta[j].
    """
    raise NotImplementedError


# 1.2
def risk_bounds(R, R_emp):
    """Return the three terms of Proposition 1, from left to right, given the risk and the
    empirical risk of each classifier.
    """
    raise NotImplementedError


# 2.1
logarithm_base = ...


# 2.1
def hoeffding_bound(n, eps, a, b):
    """Return Hoeffding's bound on the probability that the mean of n independent variables in
    [a, b] is at least eps away from its expectation.
    """
    raise NotImplementedError


# 2.1
def pac_epsilon(size, n, delta, largest_loss):
    """Return the ε of Theorem 1, for `size` classifiers and a loss in [0, largest_loss]."""
    raise NotImplementedError


# 2.1
def pac_sample_size(size, eps, delta):
    """Return the least integer n for which the ε of Theorem 1 is at most eps, for the 0-1 loss."""
    raise NotImplementedError


# 2.2
def fluctuations(H, mass, eta, n, runs, seed):
    """Return a vector of `runs` independent draws of the largest |R(h) − R̃(h)| in the class,
    each from a new sample of n pairs (X, Y).
    """
    raise NotImplementedError


# 2.2
def coverage(gaps, size, n, delta):
    """Return the fraction of these fluctuations that are at most the ε of Theorem 1."""
    raise NotImplementedError


# 2.3
def linear_class(X, levels):
    """Return H for the classifiers sign(⟨w, x⟩ − b) whose d + 1 parameters are all among
    `levels`: a row for each (w, b), in any order, and a column for each column of X.
    """
    raise NotImplementedError


# 2.3
def quantised_epsilon(d, N, n, delta):
    """Return the ε of Theorem 1 for the linear classifiers in dimension d, with N levels for
    each parameter and the 0-1 loss.
    """
    raise NotImplementedError


# 3.1
def nearest_neighbour(X_train, y_train, X_new):
    """Return, for each column of X_new, the label of the nearest column of X_train."""
    raise NotImplementedError


# 3.1
def held_out_error(y_hat, y, delta):
    """Return (test error, ε) for one classifier: by Hoeffding's bound, its risk is within ε of
    its test error with probability at least 1 − δ.
    """
    raise NotImplementedError


# 3.2
def auc(scores, y):
    """Return the fraction of the pairs (a positive sample, a negative one) in which the positive
    has the higher score. A tie counts for ½.
    """
    raise NotImplementedError


# 3.3
def winner_errors(H, y, n_public):
    """Return (public error, private error) of the first classifier that has the least error on
    the first n_public samples. The other samples are private.
    """
    raise NotImplementedError


# 3.3
def expected_best_error(k, n, risk):
    """Return the exact expectation of the least of k error rates on n samples, when each
    classifier errs on each sample independently, with probability `risk`.
    """
    raise NotImplementedError
