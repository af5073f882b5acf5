"""What public and hidden checks both demand. Nothing here computes the answer to a task."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.linalg import eigvalsh, norm

from exercises.common.drawing import Array, Case
from exercises.td5.independence import assert_independent
from exercises.td5.laws import Law, departures
from grader.checks import assert_close, show, tr

EXACT = 1e-6
ROOT = 1e-3  # a square root turns a rounding error of 1e-16 into one of 1e-8
ITERATIVE = 1e-2
SLACK = 1e-4  # of max α, for each constraint of the dual
DUAL_GAP, PRIMAL_GAP = 5e-3, 1e-2


def assert_monomials(got: Array, expected: Array) -> None:
    """`got` has lost its constant row, if it had one. `expected` starts with it."""
    assert len(got) == len(expected) - 1, tr(
        "There are {got} rows besides the constant; expected {expected}.",
        got=len(got),
        expected=len(expected) - 1,
    )
    for monomial in expected[1:]:
        distances = norm(got - monomial, axis=1)
        assert distances.min() <= EXACT * max(float(norm(monomial)), 1e-3), tr(
            "One monomial takes the values {values}, and no row holds it.", values=show(monomial)
        )
        got = np.delete(got, distances.argmin(), axis=0)


def assert_feature_map(Phi_X: Array, Phi_Z: Array, expected: Array) -> None:
    """From two calls, since φ(x) must not depend on the samples that come with x."""
    assert len(Phi_X) == len(Phi_Z), tr(
        "One call gives {first} features and the other {second}; both must use the same map.",
        first=len(Phi_X),
        second=len(Phi_Z),
    )
    Phi = np.hstack([Phi_X, Phi_Z])
    assert_close(Phi.T @ Phi, expected, tr("ΦᵀΦ (with the columns of both calls side by side)"))


def assert_fourier_map(
    features: Callable[..., Array], X: Array, Z: Array, Omega: Array, expected: Array
) -> None:
    Phi_X, Phi_Z = features(X, Omega), features(Z, Omega)
    assert len(Phi_X) == 2 * Omega.shape[1], tr(
        "Φ has {got} rows; expected 2N = {expected}.", got=len(Phi_X), expected=2 * Omega.shape[1]
    )
    assert_feature_map(Phi_X, Phi_Z, expected)


def assert_tells_apart(is_mercer: Callable[[Array], float], good: Array, bad: Array) -> None:
    """Both in one case, so that a constant answer earns nothing."""
    on_good, on_bad = is_mercer(good), is_mercer(bad)
    assert {on_good, on_bad} <= {0, 1}, tr("The result must be True or False.")
    assert on_good, tr(
        "You return False for the first matrix. It is symmetric, and its smallest eigenvalue, "
        "{value:.2g}, counts as not negative: expected True.",
        value=eigvalsh(good)[0],
    )
    assert np.array_equal(bad, bad.T) or not on_bad, tr(
        "You return True for the second matrix. It differs from its transpose by {gap:.2g}: "
        "expected False.",
        gap=abs(bad - bad.T).max(),
    )
    assert not on_bad, tr(
        "You return True for the second matrix. It has the eigenvalue {value:.2g}: expected False.",
        value=eigvalsh(bad)[0],
    )


def assert_no_nan(got: Array) -> None:
    assert not np.isnan(got).any(), tr("The result holds NaN.")


def assert_factor(Phi: Array, K: Array) -> None:
    assert_no_nan(Phi)
    assert len(Phi) <= len(K), tr("Φ has {got} rows, more than n = {n}.", got=len(Phi), n=len(K))
    assert_close(Phi.T @ Phi, K, "ΦᵀΦ")


def svm_values(K: Array, y: Array, gamma: float, beta: Array, b: float) -> tuple[float, float]:
    """The dual's and the primal's. The optimum lies between the two."""
    penalty = beta @ K @ beta / 2
    return beta @ y - penalty, penalty + gamma * np.maximum(0, 1 - y * (K @ beta + b)).sum()


def assert_svm(K: Array, y: Array, gamma: float, got: tuple[Array, float], optimum: float) -> None:
    beta, b = got
    alpha = beta * y
    allowed, worst = SLACK * abs(alpha).max(), int(abs(alpha - gamma / 2).argmax())
    assert -allowed <= alpha[worst] <= gamma + allowed, tr(
        "αᵢ = βᵢyᵢ is {alpha:.6g} for i = {index}; it must lie between 0 and γ = {gamma:g}.",
        alpha=alpha[worst],
        index=worst,
        gamma=gamma,
    )
    assert abs(beta.sum()) <= allowed, tr(
        "αᵀy = Σ βᵢ is {total:.4g}; it must be 0, to within {allowed:.2g}.",
        total=beta.sum(),
        allowed=allowed,
    )
    dual, primal = svm_values(K, y, gamma, beta, b)
    assert dual >= (1 - DUAL_GAP) * optimum, tr(
        "At your α, the dual objective is {dual:.6g}, more than 0.5 % below its maximum, "
        "{optimum:.6g}.",
        dual=dual,
        optimum=optimum,
    )
    assert primal <= (1 + PRIMAL_GAP) * optimum, tr(
        "The dual is solved, but with b = {b:.4g} the primal is worth {primal:.6g}, more than 1 % "
        "above its optimum, {optimum:.6g}. Either b is wrong, or α needs more iterations.",
        b=b,
        primal=primal,
        optimum=optimum,
    )


def assert_same_machine(K: Array, got: tuple[Array, float], expected: tuple[Array, float]) -> None:
    """When K is singular, many β give the same classifier: those that have the same Kβ."""
    assert_close((K @ got[0], got[1]), (K @ expected[0], expected[1]), "(Kβ, b)")


def assert_law(Omega: Array, call: Case, law: Law) -> None:
    departure = next(departures(Omega, law), "")
    assert not departure, tr(
        'For "{name}" and σ = {sigma:g}: {departure}',
        name=call[0],
        sigma=call[3],
        departure=departure,
    )


def assert_laws(draw: Callable[..., Array], calls: Sequence[Case], laws: Sequence[Law]) -> None:
    """All the calls come first, since it takes them all to tell one mistake from another."""
    draws = [draw(*call) for call in calls]
    for Omega, call, law in zip(draws, calls, laws, strict=True):
        assert_law(Omega, call, law)
        assert_independent(Omega, law)


def assert_twins(got: Array, expected: Array) -> None:
    assert_no_nan(got)
    assert_close(got, expected, rtol=ROOT)
