"""Wrong answers to td7, model-written from the statement alone."""

import itertools
import math

import numpy as np
from scipy.stats import binom


def empirical_risks_1(H, y):
    """Averages over the classifiers instead of the samples."""
    mistakes = H != y
    return mistakes.mean(axis=0)


def empirical_risks_2(H, y):
    """Uses |h - y|, which is 2 for a wrong label."""
    risks = []
    for h in H:
        risks.append(np.sum(np.abs(h - y)) / len(y))
    return np.array(risks)


def risk_minimiser_1(H, y):
    """Returns the least risk instead of its index."""
    risks = empirical_risks(H, y)
    return np.min(risks)


def risk_minimiser_2(H, y):
    """Never updates the best risk so far."""
    risks = empirical_risks(H, y)
    best, best_risk = 0, risks[0]
    for h in range(1, len(H)):
        if risks[h] < best_risk:
            best = h
    return best


def true_risks_1(H, mass, eta):
    """Swaps eta and 1 - eta."""
    wrong = np.where(H == 1, eta, 1 - eta)
    return wrong @ mass


def true_risks_2(H, mass, eta):
    """Compares with the likeliest label, ignoring the noise."""
    y = np.where(eta > 0.5, 1.0, -1.0)
    R = np.zeros(len(H))
    for h in range(len(H)):
        R[h] = np.sum(mass[H[h] != y])
    return R


def risk_bounds_1(R, R_emp):
    """The middle term is the empirical risk of the minimiser."""
    delta = np.max(np.abs(R - R_emp))
    return R.min(), R_emp.min(), R.min() + 2 * delta


def risk_bounds_2(R, R_emp):
    """Forgets the absolute value in the fluctuation."""
    best = min(R)
    chosen = np.argmin(R_emp)
    fluctuation = max(R - R_emp)
    return best, R[chosen], best + 2 * fluctuation


def hoeffding_bound_1(n, eps, a, b):
    """The width of the interval is not squared."""
    exponent = -2 * n * eps**2 / (b - a)
    return 2 * np.exp(exponent)


def hoeffding_bound_2(n, eps, a, b):
    """Gives the one-sided bound."""
    width = b - a
    return min(1.0, math.exp(-2 * n * (eps / width) ** 2))


def pac_epsilon_1(size, n, delta, largest_loss):
    """Lacks the brackets around 2n."""
    complexity = np.log(size) + np.log(2 / delta)
    return largest_loss * np.sqrt(complexity / 2 * n)


def pac_epsilon_2(size, n, delta, largest_loss):
    """Puts M under the square root."""
    numerator = largest_loss * math.log(2 * size / delta)
    return math.sqrt(numerator / (2 * n))


def pac_sample_size_1(size, eps, delta):
    """Rounds down."""
    n = (np.log(size) + np.log(2 / delta)) / (2 * eps**2)
    return int(n)


def pac_sample_size_2(size, eps, delta):
    """Calls pac_epsilon without its last argument."""
    n = 1
    while pac_epsilon(size, n, delta) > eps:
        n += 1
    return n


def fluctuations_1(H, mass, eta, n, runs, seed):
    """Reseeds in every run, so all the runs are equal."""
    R = true_risks(H, mass, eta)
    gaps = np.zeros(runs)
    for r in range(runs):
        rng = np.random.default_rng(seed)
        points = rng.choice(len(mass), size=n, p=mass)
        y = np.where(rng.random(n) < eta[points], 1.0, -1.0)
        gaps[r] = np.max(np.abs(R - empirical_risks(H[:, points], y)))
    return gaps


def fluctuations_2(H, mass, eta, n, runs, seed):
    """Draws labels 0 and 1 instead of -1 and +1."""
    rng = np.random.default_rng(seed)
    R = true_risks(H, mass, eta)
    result = []
    for _ in range(runs):
        x = rng.choice(H.shape[1], n, p=mass)
        y = rng.binomial(1, eta[x])
        R_emp = (H[:, x] != y).mean(axis=1)
        result.append(abs(R - R_emp).max())
    return np.array(result)


def coverage_1(gaps, size, n, delta):
    """Returns the fraction that exceed epsilon."""
    eps = pac_epsilon(size, n, delta, 1)
    return np.mean(gaps > eps)


def coverage_2(gaps, size, n, delta):
    """Divides by n instead of the number of runs."""
    epsilon = pac_epsilon(size, n, delta, 1.0)
    count = 0
    for gap in gaps:
        if gap <= epsilon:
            count += 1
    return count / n


def linear_class_1(X, levels):
    """Uses np.sign, which is 0 on the hyperplane."""
    d = X.shape[0]
    rows = []
    for w in itertools.product(levels, repeat=d):
        for b in levels:
            rows.append(np.sign(np.array(w) @ X - b))
    return np.array(rows)


def linear_class_2(X, levels):
    """Adds b instead of subtracting it."""
    parameters = np.array(list(itertools.product(levels, repeat=len(X) + 1)))
    W, b = parameters[:, :-1], parameters[:, -1:]
    return np.where(W @ X + b >= 0, 1.0, -1.0)


def quantised_epsilon_1(d, N, n, delta):
    """Forgets to count the bias."""
    log_size = d * np.log(N)
    return np.sqrt((log_size + np.log(2 / delta)) / (2 * n))


def quantised_epsilon_2(d, N, n, delta):
    """Builds N^(d+1), which is too large for np.log."""
    size = N ** (d + 1)
    return np.sqrt((np.log(size) + np.log(2 / delta)) / (2 * n))


def nearest_neighbour_1(X_train, y_train, X_new):
    """Returns the neighbour's index instead of its label."""
    differences = X_train[:, :, None] - X_new[:, None, :]
    distances = np.linalg.norm(differences, axis=0)
    return np.argmin(distances, axis=0)


def nearest_neighbour_2(X_train, y_train, X_new):
    """Subtracts a vector from the matrix without making it a column."""
    labels = []
    for j in range(X_new.shape[1]):
        squared = np.sum((X_train - X_new[:, j]) ** 2, axis=0)
        labels.append(y_train[np.argmin(squared)])
    return np.array(labels)


def held_out_error_1(y_hat, y, delta):
    """Uses log(1/delta) instead of log(2/delta)."""
    error = np.mean(y_hat != y)
    eps = np.sqrt(np.log(1 / delta) / (2 * len(y)))
    return error, eps


def held_out_error_2(y_hat, y, delta):
    """Takes the number of predictions as the size of the class."""
    n = len(y)
    error = np.sum(y_hat != y) / n
    return error, pac_epsilon(len(y_hat), n, delta, 1)


def auc_1(scores, y):
    """Uses ranks without averaging the ties."""
    ranks = np.argsort(np.argsort(scores)) + 1
    n_pos, n_neg = np.sum(y == 1), np.sum(y == -1)
    return (ranks[y == 1].sum() - n_pos * (n_pos + 1) / 2) / (n_pos * n_neg)


def auc_2(scores, y):
    """Looks for negatives labelled 0, and so divides by zero."""
    positives, negatives = scores[y == 1], scores[y == 0]
    total = 0
    for s in positives:
        for t in negatives:
            if s > t:
                total += 1
            elif s == t:
                total += 0.5
    return total / (len(positives) * len(negatives))


def winner_errors_1(H, y, n_public):
    """Returns the best private error instead of the winner's."""
    public = empirical_risks(H[:, :n_public], y[:n_public])
    private = empirical_risks(H[:, n_public:], y[n_public:])
    return public.min(), private.min()


def winner_errors_2(H, y, n_public):
    """A tie goes to the last index."""
    best_error, winner = np.inf, 0
    for h in range(H.shape[0]):
        error = np.mean(H[h, :n_public] != y[:n_public])
        if error <= best_error:
            best_error, winner = error, h
    return best_error, np.mean(H[winner, n_public:] != y[n_public:])


def expected_best_error_1(k, n, risk):
    """Uses P(B > j) instead of P(B >= j)."""
    j = np.arange(1, n + 1)
    tails = 1 - binom.cdf(j, n, risk)
    return np.sum(tails**k) / n


def expected_best_error_2(k, n, risk):
    """Starts the sum at j = 0."""
    pmf = [math.comb(n, i) * risk**i * (1 - risk) ** (n - i) for i in range(n + 1)]
    total = 0.0
    for j in range(n + 1):
        total += sum(pmf[j:]) ** k
    return total / n
