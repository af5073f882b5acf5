"""Drawings that a notebook shows when a task fails."""

import numpy as np

from exercises.common.drawing import fixed
from exercises.td3 import mixtures, neighbours, trees
from exercises.td3.clouds import cloud
from grader.checks import cases, picture, relative_error

((X, y),) = fixed(cloud, (2, 30, 3))
AXES = [np.linspace(row.min(), row.max(), 22).round(2) + 0.001 for row in X]
GRID = np.reshape(np.meshgrid(*AXES), (2, -1))
CLEAR = neighbours.clear_points(X, GRID, 3, GRID.shape[1])


def draw_labels(axes, X, y, X_test, got, permitted):
    colours = {"cmap": "tab10", "vmin": 0, "vmax": 10}
    wrong = ~np.any(permitted & (got == np.arange(len(permitted))[:, None]), axis=0)
    axes.scatter(*X_test, c=got, marker="s", alpha=0.3, **colours)
    axes.scatter(*X, c=y, edgecolors="black", **colours)
    axes.plot(*X_test[:, wrong], "kx")
    return wrong.any()


@picture("knn_classify")
@cases(first=[(X, y, CLEAR, 3)], expected=neighbours.point_modes)
def neighbourhoods(student, axes, X, y, X_test, k, expected):
    """Your labels for k = 3, under the samples. A cross marks a wrong one."""
    return draw_labels(axes, X, y, X_test, student.knn_classify(X, y, X_test, k), expected)


@picture("tree_predict")
@cases(first=[(X, y, GRID, 3)], expected=trees.tree_labels)
def leaves(student, axes, X, y, X_test, depth, expected):
    """Your labels at depth 3, under the samples. A cross marks a wrong one."""
    return draw_labels(axes, X, y, X_test, student.tree_predict(X, y, X_test, depth), expected)


@picture("quadratic_boundary")
@cases(first=[mixtures.IN_THE_PLANE])
def conics(student, axes, priors, means, covariances, expected):
    """Your boundary, in red, against the right one, dashed. The dots are the two means."""
    got = student.quadratic_boundary(priors, means, covariances)
    x = np.array(np.meshgrid(*[np.linspace(-8, 8, 100)] * 2))
    for (A, b, c), colour, style in ((got, "red", "-"), (expected, "black", "--")):
        g = np.einsum("aij,ab,bij->ij", x, A, x) + np.tensordot(b, x, 1) + c
        axes.contour(*x, g, [0], colors=colour, linestyles=style)
    axes.plot(*means, "ko")
    return relative_error(got, expected) > 1e-2
