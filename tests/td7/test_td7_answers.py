"""Answers as students write them, beyond the known mistakes: their marks, and their hints."""

from functools import partial

import numpy as np
import pytest
from attempts import attempt_in, each, rounded
from scipy.spatial.distance import cdist
from scipy.special import expit

from reference import td7 as right

attempt = partial(attempt_in, "td7")


def winner(choose, H, y, n_public):
    wrong = y != H
    public, private = wrong[:, :n_public].mean(axis=1), wrong[:, n_public:].mean(axis=1)
    best = choose(public, private)
    return public[best], private[best]


def real_size(size, eps, delta):
    return np.log(2 * size / delta) / (2 * eps**2)


def signs_above(limit, X, levels):
    grid = np.array(np.meshgrid(*[levels] * (len(X) + 1))).reshape(len(X) + 1, -1).T
    return np.where(grid[:, 1:] @ X - grid[:, :1] >= limit, 1, -1)


def nearest(change, X_train, y_train, X_new):
    return y_train[change(cdist(X_new.T, X_train.T)).argmin(axis=1)]


def share_within(change, gaps, size, n, delta):
    return np.mean(change(gaps, right.pac_epsilon(size, n, delta, 1)))


def simulate(H, mass, eta, n, runs, seed, *, draw=None, risk=np.mean, gap=None):
    points, y = (draw or pairs)(mass, eta, (runs, n), seed)
    R, R_emp = right.true_risks(H, mass, eta)[:, None], risk(H[:, points] != y, axis=2)
    return gap(R - R_emp) if gap else abs(R - R_emp).max(axis=0)


def pairs(mass, eta, shape, seed, offset=None):
    rng = np.random.default_rng(seed)
    points = rng.choice(len(mass), shape, p=mass)
    rng = rng if offset is None else np.random.default_rng(seed + offset)
    return points, np.where(rng.random(shape) < eta[points], 1, -1)


def coins_from_the_same_seed(mass, eta, shape, seed):
    points, _ = pairs(mass, eta, shape, seed)
    return points, 2 * np.random.default_rng(seed).binomial(1, eta[points]) - 1


def counts_from_the_same_seed(H, mass, eta, n, runs, seed):
    counts = np.random.default_rng(seed).multinomial(n, mass, runs)
    positive = np.random.default_rng(seed).binomial(counts, eta)
    R_emp = (positive @ (H < 0).T + (counts - positive) @ (H > 0).T) / n
    return abs(R_emp - right.true_risks(H, mass, eta)).max(axis=1)


def one_set_of_points(mass, eta, shape, seed):
    rng = np.random.default_rng(seed)
    points = np.tile(rng.choice(len(mass), shape[1], p=mass), (shape[0], 1))
    return points, np.where(rng.random(shape) < eta[points], 1, -1)


def each_run_twice(H, mass, eta, n, runs, seed):
    return np.resize(simulate(H, mass, eta, n, (runs + 1) // 2, seed), runs)


def a_sample_for_each_classifier(H, mass, eta, n, runs, seed):
    R = right.true_risks(H, mass, eta).clip(0, 1)
    return abs(np.random.default_rng(seed).binomial(n, R, (runs, len(R))) / n - R).max(axis=1)


FORMULAS = [
    *("empirical_risks", "true_risks", "risk_bounds", "hoeffding_bound", "pac_epsilon", "coverage"),
    *("quantised_epsilon", "held_out_error", "auc", "winner_errors", "expected_best_error"),
]
WRONG = {
    "risk_minimiser": {
        "rounded risks": lambda H, y: right.empirical_risks(H, y).round(2).argmin(),
        "largest correlation in size": lambda H, y: abs(H @ y).argmax(),
        "last row unseen": lambda H, y: right.risk_minimiser(H[: max(len(H) - 1, 1)], y),
        "distinct rows": lambda H, y: right.risk_minimiser(np.unique(H, axis=0), y),
    },
    "true_risks": {
        "rare points dropped": lambda H, m, eta: right.true_risks(H, m * (m > 1e-3), eta),
        "clipped eta": lambda H, m, eta: right.true_risks(H, m, eta.clip(1e-4, 1 - 1e-4)),
    },
    "risk_bounds": {
        "the best of near ties": lambda R, R_emp: (
            R.min(),
            R[np.isclose(R_emp, R_emp.min())].min(),
            right.risk_bounds(R, R_emp)[2],
        ),
        "the worst of near ties": lambda R, R_emp: (
            R.min(),
            R[np.isclose(R_emp, R_emp.min())].max(),
            right.risk_bounds(R, R_emp)[2],
        ),
    },
    "pac_sample_size": {
        "rounded first": lambda *case: np.ceil(round(real_size(*case), 4)),
        "a margin above": lambda *case: np.ceil(real_size(*case) + 1e-4),
        "plus 0.99": lambda *case: int(real_size(*case) + 0.99),
    },
    "fluctuations": {
        "one seed twice": partial(simulate, draw=partial(pairs, offset=0)),
        "one seed twice, with coins": partial(simulate, draw=coins_from_the_same_seed),
        "one seed twice, with counts": counts_from_the_same_seed,
        "one set of points": partial(simulate, draw=one_set_of_points),
        "each run twice": each_run_twice,
        "a sample for each classifier": a_sample_for_each_classifier,
        "rounded": lambda *case: simulate(*case).round(4),
    },
    "coverage": {
        "nearly within": partial(share_within, lambda g, eps: (g <= eps) | np.isclose(g, eps)),
        "clearly within": partial(share_within, lambda g, eps: g <= eps - 1e-5),
        "distinct gaps": partial(share_within, lambda g, eps: np.unique(g) <= eps),
        "positive gaps": partial(share_within, lambda g, eps: (g > 0) & (g <= eps)),
    },
    "linear_class": {
        "a tolerance": partial(signs_above, -1e-8),
        "rounded points": lambda X, levels: right.linear_class(X.round(4), levels),
    },
    "nearest_neighbour": {
        "rounded distances": partial(nearest, lambda gaps: gaps.round(6)),
        "single precision": partial(nearest, np.float32),
        "a search from 10⁶": partial(nearest, lambda gaps: np.minimum(gaps, 1e6)),
        "vanishing similarities": partial(nearest, lambda gaps: -np.exp(-(gaps**2))),
    },
    "auc": {
        "squashed scores": lambda scores, y: right.auc(expit(scores), y),
        "single precision": lambda scores, y: right.auc(np.float32(scores), y),
        "rounded scores": lambda scores, y: right.auc(scores.round(10), y),
    },
    "winner_errors": {
        "argsort": partial(winner, lambda public, _: np.argsort(public)[0]),
        "argsort of integers": partial(winner, lambda p, _: np.argsort((p * 1e6).astype(int))[0]),
        "argsort of accuracies": partial(winner, lambda public, _: np.argsort(1 - public)[-1]),
        "least private error": partial(winner, lambda a, b: np.lexsort((b, a))[0]),
        "largest private error": partial(winner, lambda a, b: np.lexsort((-b, a))[0]),
        "rounded errors": partial(winner, lambda public, _: public.round(2).argmin()),
    },
}
RIGHT = {
    "pac_sample_size": {"a guard against rounding": lambda *c: np.ceil(real_size(*c) - 1e-9)},
    "fluctuations": {
        "at once": simulate,
        "two seeds": partial(simulate, draw=partial(pairs, offset=1)),
        "a seed for each run": lambda H, mass, eta, n, runs, seed: [
            simulate(H, mass, eta, n, 1, seed + run)[0] for run in range(runs)
        ],
    },
    "coverage": {"strictly within": partial(share_within, np.less)},
    "linear_class": {"a guard against rounding": partial(signs_above, -1e-12)},
    "winner_errors": {"stable argsort": partial(winner, lambda p, _: p.argsort(kind="stable")[0])},
}
UNFORESEEN = {
    "fluctuations": {
        "floor division": partial(simulate, risk=lambda e, axis: e.sum(axis) // e.shape[axis]),
        "accuracy": partial(simulate, risk=lambda errors, axis: 1 - errors.mean(axis)),
        "least gap": partial(simulate, gap=lambda gaps: abs(gaps).min(axis=0)),
        "median gap": partial(simulate, gap=lambda gaps: np.median(abs(gaps), axis=0)),
        "first classifier": partial(simulate, gap=lambda gaps: abs(gaps[0])),
        "last classifier": partial(simulate, gap=lambda gaps: abs(gaps[-1])),
        "one more sample": lambda H, mass, eta, n, *rest: simulate(H, mass, eta, n + 1, *rest),
        "labels swapped": partial(simulate, draw=lambda m, eta, *rest: pairs(m, 1 - eta, *rest)),
        "no noise": partial(simulate, draw=lambda m, eta, *rest: pairs(m, eta.round(), *rest)),
        "fair labels": partial(simulate, draw=lambda m, eta, *rest: pairs(m, eta**0 / 2, *rest)),
        "a sample for each classifier": a_sample_for_each_classifier,
        "one set of points": partial(simulate, draw=one_set_of_points),
        "each run twice": each_run_twice,
    },
    "linear_class": {"opposite labels": lambda *case: -right.linear_class(*case)},
    "winner_errors": {
        "private accuracy": lambda *case: abs(np.array([0, 1]) - right.winner_errors(*case)),
        "two winners, and a sample skipped": lambda H, y, n: (
            (y[:n] != H[:, :n]).mean(1).min(),
            (y[n + 1 :] != H[:, n + 1 :]).mean(1).min(),
        ),
        "overall error": lambda H, y, n: (
            right.winner_errors(H, y, n)[0],
            np.mean(H[right.risk_minimiser(H[:, :n], y[:n])] != y),
        ),
        "the first row's private error": lambda H, y, n: (
            right.winner_errors(H, y, n)[0],
            right.winner_errors(H[:1], y, n)[1],
        ),
    },
}


@each(WRONG)
def test_a_wrong_answer_loses_points_on_every_seed(task, answer):
    assert attempt(task, answer, drawn=False).fraction < 1


@pytest.mark.parametrize("task", FORMULAS)
def test_a_rounded_result_loses_points_on_every_seed(task):
    exact = getattr(right, task)
    assert attempt(task, lambda *case: rounded(exact(*case)), drawn=False).fraction < 1


@each(RIGHT)
def test_a_right_answer_keeps_its_points(task, answer):
    assert attempt(task, answer).fraction == 1


@each(UNFORESEEN)
def test_an_unforeseen_mistake_gets_no_hint(task, answer):
    wrong = attempt(task, answer)
    assert wrong.fraction < 1
    assert wrong.hint == ""
