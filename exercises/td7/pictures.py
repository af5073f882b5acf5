"""What a notebook draws when the nearest neighbour is wrong."""

import numpy as np

from grader.checks import cases, picture, tr

TRAINING = np.array([[0.13, 0.82, 0.41, 0.67], [0.21, 0.09, 0.58, 0.93]]), np.r_[1.0, -1, -1, 1]
GRID = np.mgrid[0:1:7j, 0:1:7j].reshape(2, -1)


@picture("nearest_neighbour")
@cases(first=[(*TRAINING, GRID)])
def regions(student, axes, X_train, y_train, X_new, expected):
    """Your labels on a grid. The large discs are the training points."""
    got = student.nearest_neighbour(X_train, y_train, X_new)
    colours = {"cmap": "coolwarm", "vmin": -1, "vmax": 1}
    axes.scatter(*X_new, c=got, s=20, **colours)
    axes.scatter(*X_train, c=y_train, s=200, **colours)
    axes.plot(*X_new[:, got != expected], "kx", markersize=10, label=tr("wrong label"))
    axes.set_aspect("equal")
    axes.legend()
    return np.any(got != expected)
