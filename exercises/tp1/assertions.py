"""What public and hidden checks both demand. Nothing here computes the answer to a task."""

from typing import Any

import numpy as np
from numpy.linalg import norm

from exercises.common.drawing import Array
from grader.checks import Panel, assert_close, show, tr

OFF_THE_LINE = 0.03  # of the cloud's width: the contour of a sign is a staircase


def assert_optimal(X: Array, y: Array, lam: float | None, got: Any, best: Any) -> None:
    w, b = got
    if best.miss(X, y, w, b, lam) <= 1:
        return
    if lam is None:
        fault = tr(
            "The smallest margin yᵢ(wᵀxᵢ + b) is {margin:.4g}, and must be at least 0.99. ‖w‖ is "
            "{got:.4g}, and must be within 1 % of the optimum's {best:.4g}.",
            margin=np.min(y * (w @ X + b)),
            got=norm(w),
            best=norm(best.w),
        )
    else:
        excess = best.excess(X, y, w, b, lam)
        fault = tr(
            "The objective is {got:.6g} against the optimum's {best:.6g}: "
            "{percent:.4g} % above it, where 0.5 % is allowed.",
            got=best.value * (1 + excess),
            best=best.value,
            percent=100 * excess,
        )
    optimum = show((best.w.round(5), round(best.b, 5)))
    answers = tr("Your (w, b) is {got}; the optimum is {optimum}.", got=show(got), optimum=optimum)
    raise AssertionError(f"{fault}\n{answers}")


def assert_leading_vectors(Z: Array, got: Any, expected: Any, rtol: float) -> None:
    (U, X), (leading, _) = got, expected
    signs = np.where(np.sum(U * leading, axis=0) < 0, -1, 1)
    assert_close(U, leading * signs, tr("U (up to the sign of each column)"), rtol=rtol)
    assert_close(X, U.T @ Z, tr("X (compared with UᵀZ for your own U)"), rtol=rtol)


def assert_partition(X: Array, y: Array, m: int, got: Any) -> None:
    X_train, y_train, X_test, y_test = got
    plus, minus = np.sum(y_train == 1), np.sum(y_train == -1)
    assert plus == minus == m, tr(
        "y_train has {plus} of +1 and {minus} of −1; expected {m} of each.",
        plus=plus,
        minus=minus,
        m=m,
    )
    returned = np.vstack([np.hstack([X_train, X_test]), np.append(y_train, y_test)]).T
    given = np.vstack([X, y]).T
    counts = (np.sum(norm(rows - given[:, None], axis=2) < 1e-5, 1) for rows in (returned, given))
    for index, (sample, found, expected) in enumerate(zip(given, *counts, strict=True)):
        assert found == expected, tr(
            "Column {index} of X, with its label {label:+g}, is found {found} times in the "
            "two sets; expected {expected}.",
            index=index,
            label=sample[-1],
            found=found,
            expected=expected,
        )


def assert_picture(X: Array, w: Array, b: float, panels: list[Panel]) -> None:
    shown = [sum(_is_marked(x, panel) for x in X.T) for panel in panels]
    n = X.shape[1]
    assert max(shown) == n, tr(
        "Only {shown} of the {n} samples can be seen in the figure. Each needs a marker inside "
        "the view, with the first row of X on the horizontal axis and the second on the vertical "
        "one. In Matlab, a figure with only the line, or only one class, comes from a forgotten "
        "`hold on`.",
        shown=max(shown),
        n=n,
    )
    full = [panel for panel, k in zip(panels, shown, strict=True) if k == n]
    errors, allowed = distances_to_line(X, w, b, full), OFF_THE_LINE * norm(np.ptp(X, axis=1))
    assert errors, tr(
        "The figure shows the samples, and no line on the same axes. Draw wᵀx + b = 0 with "
        "`plot`, `contour` or Python's `axline`. In Matlab, a line drawn before the samples is "
        "erased without `hold on`."
    )
    assert min(errors) <= allowed, tr(
        "No line of the figure is wᵀx + b = 0. The best one has a point at a distance of "
        "{error:.3g} from it, where {allowed:.3g} is allowed.",
        error=min(errors),
        allowed=allowed,
    )


def distances_to_line(X: Array, w: Array, b: float, panels: list[Panel]) -> list[float]:
    """How far each curve strays from wᵀx + b = 0, if it is long enough to be seen as a line."""
    shortest = 2 * OFF_THE_LINE * norm(np.ptp(X, axis=1))
    curves = [curve for panel in panels for curve in panel.curves if len(curve) > 1]
    return [abs(c @ w + b).max() / norm(w) for c in curves if norm(np.ptp(c, axis=0)) > shortest]


def assert_in_ranges(dims: list[int], got: Array, ranges: list[tuple[float, float]]) -> None:
    for p, value, (low, high) in zip(dims, got, ranges, strict=True):
        between = tr("between {low:.4g} and {high:.4g}", low=low, high=high)
        assert low - 1e-6 <= value <= high + 1e-6, tr(
            "For p = {p} the accuracy is {value:.4g}; expected {expected}.",
            p=p,
            value=value,
            expected=f"{low:.4g}" if low == high else between,
        )


def _is_marked(x: Array, panel: Panel) -> bool:
    return bool(np.any(norm(panel.markers - x, axis=1) < 1e-4))
