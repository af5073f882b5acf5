"""What a notebook draws when a prox or a solver fails."""

import numpy as np
from numpy.linalg import norm

from exercises.tp1.clouds import gaussians
from exercises.tp1.oracle import qp_optimum
from grader.checks import cases, picture, relative_error, tr

LINE = np.linspace(-3, 3, 120)
RIGHT = {"color": "black", "linewidth": 4, "alpha": 0.3}
YOURS = {"color": "tab:red"}

OVERLAPPING = gaussians(np.random.default_rng(11), 2, 40)  # balanced, so wrong lines stay in view
SEPARABLE = gaussians(np.random.default_rng(11), 2, 40, gap=0.3)
IN_THE_PLANE = [(*OVERLAPPING, 0.1), (*SEPARABLE, None)]


def draw_curves(axes, x, got, expected):
    axes.plot(x, expected, label=tr("expected"), **RIGHT)
    axes.plot(x, got, label=tr("yours"), **YOURS)
    axes.set(xlabel=tr("an entry"), ylabel=tr("its prox"))
    axes.grid()
    axes.legend()
    return relative_error(got, expected) > 1e-6


def draw_level(axes, w, level, **style):
    """The line wᵀx = level, which leaves the view as it is."""
    if norm(w) > 1e-9:
        foot, along = w * level / (w @ w), np.array([-w[1], w[0]]) / norm(w)
        ends = foot + np.outer([-100, 100], along)
        axes.plot(*ends.T, scalex=False, scaley=False, **style)


def draw_separators(axes, X, y, lam, got, best):
    """With their margins, since a w of the wrong length may give the right line."""
    for label, marker in ((1, "o"), (-1, "s")):
        axes.scatter(*X[:, y == label], marker=marker, s=15)
    axes.set(xlim=axes.get_xlim(), ylim=axes.get_ylim())
    for (w, b), name, style in (((best.w, best.b), "QP", RIGHT), (got, tr("yours"), YOURS)):
        axes.plot([], [], label=f"{name}, ‖w‖ = {norm(w):.4g}", **style)
        for level in (-1, 0, 1):
            draw_level(axes, w, level - b, linestyle="--" if level else "-", **style)
    axes.legend(title=f"lam={lam}")
    return best.miss(X, y, *got, lam) > 1


@picture("prox_hinge")
@cases(first=[(LINE, 1.0), (LINE, 0.4)])
def hinge_curve(student, axes, x, alpha, expected):
    """Your prox against the right one."""
    axes.set_title(f"alpha={alpha}")
    return draw_curves(axes, x, student.prox_hinge(x, alpha), expected)


@picture("prox_f1")
@cases(first=[(LINE, 12.0, 0.1), (LINE, 2.0, None)])
def penalty_curve(student, axes, zeta, step, lam, expected):
    """Your prox against the right one."""
    axes.set_title(f"n={len(zeta)}, step={step}, lam={lam}")
    return draw_curves(axes, zeta, student.prox_f1(zeta, step, lam), expected)


@picture("prox_affine")
@cases(first=[(np.array([3.0, 2.0]), np.array([[1.0, 2.0]]), np.array([2.0]))])
def projection(student, axes, x, A, c, expected):
    """Where your prox sends x, and where it should."""
    got = student.prox_affine(x, A, c)
    for point, name, style in ((expected, tr("expected"), RIGHT), (got, tr("yours"), YOURS)):
        axes.plot(*np.c_[x, point], "o-", label=name, **style)
    axes.annotate("x", x, (6, 6), textcoords="offset points")
    axes.margins(0.3)
    axes.set_aspect("equal", adjustable="datalim")
    axes.axline(expected, slope=-A[0, 0] / A[0, 1], label="Ax = c")
    axes.legend()
    return relative_error(got, expected) > 1e-6


@picture("svm_library")
@cases(first=IN_THE_PLANE, expected=qp_optimum)
def library_separator(student, axes, X, y, lam, expected):
    """Your separator against the QP's. The dashed lines are wᵀx + b = ±1."""
    return draw_separators(axes, X, y, lam, student.svm_library(X, y, lam), expected)


@picture("svm_proximal")
@cases(first=IN_THE_PLANE, expected=qp_optimum)
def proximal_separator(student, axes, X, y, lam, expected):
    """Your separator against the QP's. The dashed lines are wᵀx + b = ±1."""
    return draw_separators(axes, X, y, lam, student.svm_proximal(X, y, lam), expected)
