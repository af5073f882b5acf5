"""What the checks assert. A kit holds this file, so it computes no task's answer."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

import numpy as np
from numpy.linalg import norm

from exercises.common.drawing import Array, Cloud
from grader.checks import assert_close, relative_error, show, tr


def assert_labels(got: Array, permitted: Array) -> None:
    """`permitted` has a row for each label, and a column for each test point."""
    for index, (label, column) in enumerate(zip(got, permitted.T, strict=True)):
        options = np.flatnonzero(column)
        assert label in options, tr(
            "Test point {index} gets the label {label}; expected {options}.",
            index=index,
            label=show(label),
            options=tr(" or ").join(map(str, options)),
        )


def assert_one_of(got: Any, allowed: Sequence[Any], what: str = "") -> None:
    assert_close(got, min(allowed, key=lambda value: relative_error(got, value)), what)


def assert_parts(got: Sequence[Any], expected: Sequence[Any], *names: str) -> None:
    """Each on its own scale, so that a large part cannot hide a small one."""
    for name, ours, theirs in zip(names, expected, got, strict=True):
        assert_close(theirs, ours, f"`{name}`")


def assert_densities(got: Array, expected: Array) -> None:
    """Each to 10⁻⁶ of itself, however small."""
    for index, (theirs, ours) in enumerate(zip(got, expected, strict=True)):
        assert_close(theirs, ours, tr("The density at point {index}", index=index), scale=1e-300)


def assert_moments(got: Sequence[Array], allowed: Sequence[Sequence[Array]]) -> None:
    assert_parts(got[:2], allowed[0][:2], "priors", "means")
    assert_one_of(got[2], [estimate[2] for estimate in allowed], "`covariances`")


def assert_best_split(got: tuple[float, float], best: Array) -> None:
    assert any(got[0] == j and abs(got[1] - t) <= 1e-6 * max(abs(t), 1) for j, t in best), tr(
        "(j, t) is {got}; a split of least impurity, with t at a midpoint, is {best}.",
        got=show(got),
        best=show(tuple(best[0])),
    )


def assert_between(value: float, bounds: Sequence[float], what: str) -> None:
    low, high = bounds
    assert low - 1e-9 <= value <= high + 1e-9, tr(
        "{what} is {value:.4g}; chance alone keeps it between {low:.4g} and {high:.4g}.",
        what=what,
        value=value,
        low=low,
        high=high,
    )


def assert_follows(values: Array, quantiles: Sequence[Sequence[float]], what: str) -> None:
    for value, *bounds in quantiles:
        share = tr("The share of {what} below {value:.3g}", what=what, value=value)
        assert_between(float(np.mean(values <= value)), bounds, share)


def assert_fresh(first: Any, second: Any) -> None:
    assert not np.array_equal(first, second), tr(
        "Two calls return the same draw. Do not fix a seed inside the function."
    )


def assert_uniform_on_sphere(student: Any, p: int, n: int, radius: float, law: Any) -> None:
    X = student.sphere_points(p, n, radius)
    assert_close(norm(X, axis=0), np.full(n, radius), tr("The vector of the columns' norms"))
    for u in (np.eye(p)[0], np.eye(p)[-1], np.ones(p) / np.sqrt(p)):
        assert_follows(u @ X, law, tr("the projections on {u}", u=show(u.round(2))))
    assert_fresh(X, student.sphere_points(p, n, radius))


def assert_accuracies(student: Any, settings: Sequence[Any], ranges: Sequence[Any]) -> None:
    """All the calls come first, since it takes them all to tell one mistake from another."""
    shares = [student.spheres_accuracy(*setting) for setting in settings]
    for setting, share, bounds in zip(settings, shares, ranges, strict=True):
        call, trials = f"spheres_accuracy{setting}", setting[-1]
        assert_between(share, bounds, call)
        assert abs(share * trials - round(share * trials)) <= 1e-6 * trials, tr(
            "{call} is {share}, which is no whole number of successes over {trials}.",
            call=call,
            share=share,
            trials=trials,
        )


def assert_fresh_trials(student: Any, spheres: Sequence[Any]) -> None:
    """For a chance of success between ¼ and ¾, ten shares agree with probability below 10⁻⁹."""
    shares = np.array([student.spheres_accuracy(*spheres, 100) for _ in range(10)])
    assert_fresh(shares[:-1], shares[1:])


def assert_resamples(X: Array, y: Array, resamples: Sequence[Cloud], presence: Any) -> None:
    counts = []
    for X_star, y_star in resamples:
        assert (np.shape(X_star), np.shape(y_star)) == (X.shape, y.shape), tr(
            "A resample has the shapes {got}; expected {expected}.",
            got=(np.shape(X_star), np.shape(y_star)),
            expected=(X.shape, y.shape),
        )
        is_copy = (abs(X[:, :, None] - X_star[:, None]) < 1e-6).all(axis=0) & (y[:, None] == y_star)
        assert is_copy.any(axis=0).all(), tr(
            "Column {index} of a resample, with its label, is not one of the samples.",
            index=int(is_copy.any(axis=0).argmin()),
        )
        counts.append(is_copy.sum(axis=1))
    for index, share in enumerate(np.mean(np.array(counts) > 0, axis=0)):
        what = tr("The share of the resamples that hold sample {index}", index=index)
        assert_between(share, presence, what)
    # Two counts of a class agree with probability at most ½, so 40 do with less than 10⁻¹¹.
    assert len(counts) < 40 or np.ptp(np.array(counts) @ (y == y[0])), tr(
        "Each class has the same size in every resample. Draw among all the samples at once."
    )


def watched(learner: Callable[..., Array]) -> Any:
    """It keeps what it is given and what it answers. Feedback shows the learner that it wraps."""
    seen: list[tuple[Array, ...]] = []

    @wraps(learner)
    def spy(X: Any, y: Any, X_test: Any) -> Array:
        given = np.array(X), np.ravel(y).copy(), np.array(X_test)
        seen.append((*given, learner(*given)))
        return seen[-1][-1].copy()

    vars(spy)["seen"] = seen
    return spy


def assert_bagged(student: Any, case: Sequence[Any], presence: Any) -> None:
    learner, X, y, X_test, m = case
    got = student.bagging(spy := watched(learner), X, y, X_test, m)
    assert len(spy.seen) == m, tr(
        "The learner is called {calls} times; expected {m}.", calls=len(spy.seen), m=m
    )
    assert all(np.array_equal(call[2], X_test) for call in spy.seen), tr(
        "The learner's third argument is not `X_test`."
    )
    assert_resamples(X, y, [call[:2] for call in spy.seen], presence)
    votes = np.array([call[3] for call in spy.seen])
    counts = np.array([np.sum(votes == label, axis=0) for label in range(y.max() + 1)])
    assert_labels(got, counts == counts.max(axis=0))
    if m >= 40:  # two resamples agree with probability at most ½
        student.bagging(again := watched(learner), X, y, X_test, m)
        assert_fresh(*([call[0] for call in run.seen] for run in (spy, again)))


def assert_one_tree(student: Any, case: Sequence[Any], calls: int, law: dict[str, Any]) -> None:
    """A full tree gives a sample its own label if its resample holds it, and only then."""
    is_held = np.array([student.forest_predict(*case) for _ in range(calls)]) == case[1][:-1]
    for index, share in enumerate(is_held.mean(axis=0)):
        what = tr("The share of the calls that give sample {index} its own label", index=index)
        assert_between(share, law["presence"], what)
    assert_follows(is_held.sum(axis=1), law["held"], tr("the counts of right labels"))


def assert_wishart(draws: Sequence[Array], q: int, law: dict[str, Any]) -> None:
    C, p = np.array(draws), len(draws[0])
    assert_close(C[0], C[0].T, tr("The result, against its transpose,"))
    assert_fresh(C[0], C[1])
    # The least of q eigenvalues may be tiny by chance, but not in all the draws.
    spectra = np.linalg.eigvalsh(C)
    rank = np.sum(abs(spectra) > 1e-6 * abs(spectra).max(), axis=1).max()
    assert rank == min(p, q), tr("The rank is {rank}; expected {full}.", rank=rank, full=min(p, q))
    diagonals = np.diagonal(C, axis1=1, axis2=2)
    assert_between(diagonals.mean(), law["mean"], tr("The mean of the diagonal entries"))
    assert_between(C.mean() * p, law["along_ones"], tr("The mean of the sums of the rows"))
    assert_follows(diagonals, law["diagonal"], tr("the diagonal entries"))


def assert_mixture(student: Any, case: Sequence[Any], classes: Sequence[dict[str, Any]]) -> None:
    X, y = student.sample_mixture(*case)
    assert np.isin(y, range(len(classes))).all(), tr("`y` holds other labels than 0 to K − 1.")
    for label, law in enumerate(classes):
        share = tr("The share of class {label}", label=label)
        assert_between(np.mean(y == label), law["share"], share)
        centred = X[:, y == label][:, : law["count"]] - case[2][:, [label]]
        assert np.all(abs(law["flat"] @ centred) < 0.01), tr(
            "Class {label} strays from its mean in a direction where its variance is 0.",
            label=label,
        )
        _assert_standard(law["whitening"] @ centred, label, law)
    assert_fresh(X, student.sample_mixture(*case)[0])


def _assert_standard(Z: Array, label: int, law: dict[str, Any]) -> None:
    """Along each axis, and between each axis and the next."""
    mean = tr("In class {label}, centred and whitened by the true moments, a mean", label=label)
    variance = tr(
        "In class {label}, centred and whitened by the true moments, a variance", label=label
    )
    for z in [*Z, *(Z[:-1] + Z[1:]) / np.sqrt(2)]:
        assert_between(np.mean(z), law["mean"], mean)
        assert_between(np.mean(z**2), law["variance"], variance)
    assert_follows(Z, law["bell"], tr("the whitened entries of class {label}", label=label))
