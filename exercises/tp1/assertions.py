"""What public and hidden checks both demand. Nothing here computes the answer to a task."""

from typing import Any

import numpy as np
from numpy.linalg import norm
from numpy.typing import NDArray

from grader.checks import Panel, assert_close, show

Array = NDArray[Any]

OFF_THE_LINE = 0.03  # of the cloud's width: the contour of a sign is a staircase


def assert_optimal(X: Array, y: Array, lam: float | None, got: Any, best: Any) -> None:
    w, b = got
    if best.miss(X, y, w, b, lam) <= 1:
        return
    if lam is None:
        fault = (
            f"The least margin is {np.min(y * (w @ X + b)):.4g} (at least 0.99 is needed), and "
            f"‖w‖ is {norm(w):.4g} against the optimum's {norm(best.w):.4g} (1 % is allowed)."
        )
    else:
        excess = best.excess(X, y, w, b, lam)
        fault = (
            f"The objective is {best.value * (1 + excess):.6g} against the optimum's "
            f"{best.value:.6g}: {100 * excess:.2f} % above it, where 0.5 % is allowed."
        )
    answer = show((best.w.round(5), round(best.b, 5)))
    raise AssertionError(f"{fault}\n(w, b) is {show(got)}; the QP gives {answer}.")


def assert_leading_vectors(Z: Array, got: Any, expected: Any, rtol: float) -> None:
    (U, X), (leading, _) = got, expected
    signs = np.where(np.sum(U * leading, axis=0) < 0, -1, 1)
    assert_close(U, leading * signs, "U, whose columns may have any sign,", rtol=rtol)
    assert_close(X, U.T @ Z, "X, which must be UᵀZ for your own U,", rtol=rtol)


def assert_partition(X: Array, y: Array, m: int, got: Any) -> None:
    X_train, y_train, X_test, y_test = got
    counts = int(np.sum(y_train == 1)), int(np.sum(y_train == -1))
    assert counts == (m, m), (
        f"y_train has {counts[0]} of +1 and {counts[1]} of −1; expected {m} of each."
    )
    returned = np.vstack([np.hstack([X_train, X_test]), np.append(y_train, y_test)]).T
    for index, sample in enumerate(np.vstack([X, y]).T):
        found = np.sum(norm(returned - sample, axis=1) < 1e-5)
        expected = np.sum(norm(np.vstack([X, y]).T - sample, axis=1) < 1e-5)
        assert found == expected, (
            f"Column {index} of X, with its label {sample[-1]:+g}, is found {found} times in the "
            f"two sets; expected {expected}."
        )


def assert_picture(X: Array, w: Array, b: float, panels: list[Panel]) -> None:
    shown = [sum(_is_marked(x, panel) for x in X.T) for panel in panels]
    n = X.shape[1]
    assert max(shown) == n, (
        f"The figure shows {max(shown)} of the {n} samples at (x[0], x[1]), in view."
    )
    width = norm(np.ptp(X, axis=1))
    curves = [c for panel, k in zip(panels, shown, strict=True) if k == n for c in panel.curves]
    errors = [
        abs(curve @ w + b).max() / norm(w)
        for curve in curves
        if len(curve) > 1 and norm(np.ptp(curve, axis=0)) > 2 * OFF_THE_LINE * width
    ]
    assert errors, "The figure shows the samples, and no line."
    assert min(errors) <= OFF_THE_LINE * width, (
        f"No line of the figure is wᵀx + b = 0: the nearest strays {min(errors):.3g} from it."
    )


def assert_in_ranges(dims: list[int], got: Array, ranges: list[tuple[float, float]]) -> None:
    for p, value, (low, high) in zip(dims, got, ranges, strict=True):
        expected = f"{low:.4g}" if low == high else f"between {low:.4g} and {high:.4g}"
        assert low - 1e-6 <= value <= high + 1e-6, (
            f"For p = {p} the accuracy is {value:.4g}; expected {expected}."
        )


def _is_marked(x: Array, panel: Panel) -> bool:
    return bool(np.any(norm(panel.markers - x, axis=1) < 1e-4))
