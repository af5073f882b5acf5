"""What a notebook draws when a task fails: the student's answer over the right one."""

import numpy as np

from exercises.common.drawing import gaussians
from exercises.td4.assertions import EXACT, ITERATIVE
from exercises.td4.oracle import exact_multipliers
from grader.checks import cases, picture, relative_error, tr
from reference import td4 as right

MARGINS = np.linspace(-2, 3, 101)
LOSSES = "logistic", "square", "hinge", "exponential"
WEIGHTS = np.linspace(-2, 2, 41)
LINE = np.array([[1.0, 2.0, -2.0]]), np.array([1.0, -1.0, -1.0])
CLOUD = gaussians(np.random.default_rng(0), 2, 40)
POINTS = gaussians(np.random.default_rng(1), 2, 24, gap=1)[0]
AFFINITIES = np.exp(-((POINTS[:, :, None] - POINTS[:, None]) ** 2).sum(axis=0) / 8)
GRAPH = AFFINITIES, np.array([1.0, -1.0, 1.0, -1.0])


def curves(axes, x, got, expected, rtol=EXACT, style="-"):
    axes.plot(x, expected, style, color="0.7", linewidth=4, markersize=10, label=tr("expected"))
    axes.plot(x, got, style, color="C3", markersize=4, label=tr("yours"))
    axes.legend()
    return relative_error(got, expected) > rtol


def separators(axes, X, y, got, expected, rtol=EXACT):
    axes.scatter(*X, c=np.where(y > 0, "C0", "C1"))
    grid = np.array(np.meshgrid(*(np.linspace(x.min() - 1, x.max() + 1, 2) for x in X)))
    lines = (expected, "0.7", 4, tr("expected")), (got, "C3", 1.5, tr("yours"))
    for (w, b), colour, width, label in lines:
        heights, dashes = np.tensordot(w, grid, 1) + b, ["--", "-", "--"]
        axes.contour(*grid, heights, [-1, 0, 1], colors=colour, linewidths=width, linestyles=dashes)
        axes.plot([], [], color=colour, linewidth=width, label=label)
    axes.legend()
    return rtol < relative_error(got, expected) < 1e3  # one that has diverged is off the page


def scores(axes, got, expected, rtol=EXACT):
    axes.set(xlabel=tr("unknown point"), ylabel="ŷ")
    return curves(axes, np.arange(len(got)), got, expected, rtol, "o")


def along_w(function):
    return lambda X, y, weights: np.hstack([function(X, y, w[None], 2.0) for w in weights])


@picture("margin_loss")
@cases(first=[(MARGINS, name) for name in LOSSES])
def loss(student, axes, t, name, expected):
    """Your loss against the right one."""
    axes.set(xlabel="t", ylabel="ρ(t)", title=f'"{name}"')
    return curves(axes, t, student.margin_loss(t, name), expected)


@picture("svm_from_dual")
@cases(first=[(*CLOUD, exact_multipliers(*CLOUD, 0.5), 0.5)])
def svm_lines(student, axes, X, y, alpha, gamma, expected):
    """The lines wᵀx + b = −1, 0 and 1. The dashed ones must meet the ringed samples, 0 < αᵢ < γ."""
    axes.scatter(*X[:, (alpha > 0) & (alpha < gamma)], s=160, facecolors="none", edgecolors="k")
    return separators(axes, X, y, student.svm_from_dual(X, y, alpha, gamma), expected)


@picture("lssvm_fit")
@cases(first=[(*CLOUD, 0.5)])
def fitted_lines(student, axes, X, y, gamma, expected):
    """The lines wᵀx + b = −1, 0 and 1, for γ = 0.5."""
    return separators(axes, X, y, student.lssvm_fit(X, y, gamma), expected)


@picture("lssvm_descent")
@cases(first=[(*CLOUD, 0.5)])
def descended_lines(student, axes, X, y, gamma, expected):
    """The lines wᵀx + b = −1, 0 and 1, for γ = 0.5."""
    return separators(axes, X, y, student.lssvm_descent(X, y, gamma), expected, ITERATIVE)


@picture("logistic_objective")
@cases(first=[(*LINE, WEIGHTS)], expected=along_w(right.logistic_objective))
def objective_curve(student, axes, X, y, weights, expected):
    """The objective against w, for x = (1, 2, −2), y = (1, −1, −1) and γ = 2."""
    axes.set_xlabel("w")
    return curves(axes, weights, along_w(student.logistic_objective)(X, y, weights), expected)


@picture("logistic_gradient")
@cases(first=[(*LINE, WEIGHTS)], expected=along_w(right.logistic_gradient))
def gradient_curve(student, axes, X, y, weights, expected):
    """The gradient against w, for x = (1, 2, −2), y = (1, −1, −1) and γ = 2."""
    axes.set_xlabel("w")
    return curves(axes, weights, along_w(student.logistic_gradient)(X, y, weights), expected)


@picture("propagate_labels")
@cases(first=[GRAPH])
def propagated(student, axes, K, y_known, expected):
    """The scores of 20 points, from 4 known labels."""
    return scores(axes, student.propagate_labels(K, y_known), expected, ITERATIVE)


@picture("spectral_clustering")
@cases(first=[(POINTS, AFFINITIES)], expected=lambda X, K: right.spectral_clustering(K))
def groups(student, axes, X, K, expected):
    """Your two groups, with a ring round each point that is in the wrong one."""
    got = np.sign(student.spectral_clustering(K))
    misplaced = got != (expected if got @ expected >= 0 else -expected)
    axes.scatter(*X, c=np.where(got > 0, "C0", "C1"))
    axes.scatter(*X[:, misplaced], s=160, facecolors="none", edgecolors="C3")
    return misplaced.any()
