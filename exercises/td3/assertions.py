"""What the checks assert. A kit holds this file, so it computes no task's answer."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

import numpy as np
from numpy.linalg import norm

from exercises.common.drawing import Array, Cloud
from exercises.td3.independence import assert_uneven, assert_unordered, assert_unrepeated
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
    assert any(got[0] == j and abs(got[1] - t) <= 1e-6 * max(abs(t), 1e-3) for j, t in best), tr(
        "(j, t) is {got}; expected a split of least impurity, with t halfway between two values, "
        "such as {best}.",
        got=show(got),
        best=show(tuple(best[0])),
    )


def assert_between(value: float, bounds: Sequence[float], what: str) -> None:
    low, high = bounds
    assert low - 1e-9 <= value <= high + 1e-9, tr(
        "{what} is {value:.4g}; a right answer gives between {low:.4g} and {high:.4g}.",
        what=what,
        value=value,
        low=low,
        high=high,
    )


def assert_share(share: float, bounds: Sequence[float], observed: str) -> None:
    low, high = bounds
    assert low - 1e-9 <= share <= high + 1e-9, tr(
        "{observed} A right answer gives between {low:.1%} and {high:.1%}.",
        observed=observed,
        low=low,
        high=high,
    )


def assert_follows(values: Array, quantiles: Sequence[Sequence[float]], what: str) -> None:
    for value, *bounds in quantiles:
        share = float(np.mean(values <= value))
        facts = {"share": share, "what": what, "value": value}
        assert_share(share, bounds, tr("{share:.1%} of {what} are below {value:.3g}.", **facts))


def share_right(answers: Sequence[Array], permitted: Array) -> float:
    """Of the answers, those that give every test point a permitted label."""
    is_label = np.array(answers)[:, None] == np.arange(len(permitted))[:, None]
    return float((is_label & permitted).any(axis=1).all(axis=1).mean())


def assert_fresh(first: Any, second: Any) -> None:
    assert not np.array_equal(first, second), tr(
        "Two calls make the same draws. Each call must draw anew."
    )


def assert_uniform_on_sphere(student: Any, p: int, n: int, radius: float, law: Any) -> None:
    X = student.sphere_points(p, n, radius)
    assert_close(norm(X, axis=0), np.full(n, radius), tr("The vector of the columns' norms"))
    for u in (np.eye(p)[0], np.eye(p)[-1], np.ones(p) / np.sqrt(p)):
        what = tr("the points' projections on {u}", u=show(u.round(2)))
        assert_follows(u @ X, law["shares"], what)
    assert_fresh(X, again := student.sphere_points(p, n, radius))
    assert_unrepeated(abs(np.r_[X[0], again[0]]) / radius, tr("the points of two calls"))
    for row in (X[0], X[-1]):
        assert_unordered(row, tr("the points"))
        assert_uneven(row, law["edges"])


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


def assert_resamples(X: Array, y: Array, resamples: Sequence[Cloud], law: Any) -> None:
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
    _assert_counts(np.array(counts), y, law)


def _assert_counts(counts: Array, y: Array, law: dict[str, Any]) -> None:
    """Of each sample (a column) in each resample (a row)."""
    for index, column in enumerate(counts.T):
        facts = {"index": index, "total": len(counts)}
        share = float(np.mean(column > 0))
        held = tr("Sample {index} is in {share:.1%} of {total} resamples.", share=share, **facts)
        assert_share(share, law["presence"], held)
        share = column.sum() / counts.sum()
        drawn = tr(
            "Over {total} resamples, {share:.1%} of the draws pick sample {index}.",
            share=share,
            **facts,
        )
        assert_share(share, law["draws"], drawn)
    # Two resamples of 50 samples or more agree with probability at most 50!/50⁵⁰ < 10⁻²⁰.
    distinct = len(np.unique(counts, axis=0))
    assert len(y) < 50 or distinct == len(counts), tr(
        "Of {total} resamples, only {distinct} differ. Draw each one anew.",
        total=len(counts),
        distinct=distinct,
    )
    # Two counts of a class agree with probability at most ½, so 40 do with less than 10⁻¹¹.
    assert len(counts) < 40 or np.ptp(counts @ (y == y[0])), tr(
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


def assert_bagged(student: Any, case: Sequence[Any], law: Any) -> None:
    learner, X, y, X_test, m = case
    got = student.bagging(spy := watched(learner), X, y, X_test, m)
    assert len(spy.seen) == m, tr(
        "The learner is called {calls} times; expected {m}.", calls=len(spy.seen), m=m
    )
    assert all(np.array_equal(call[2], X_test) for call in spy.seen), tr(
        "The learner's third argument is not `X_test`."
    )
    assert_resamples(X, y, [call[:2] for call in spy.seen], law)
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
        observed = tr(
            "With m = 1, sample {index} gets its own label in {share:.1%} of {calls} calls.",
            index=index,
            share=share,
            calls=calls,
        )
        assert_share(share, law["presence"], observed)
    for count, *bounds in law["held"]:
        share = np.mean(is_held.sum(axis=1) <= count)
        observed = tr(
            "With m = 1, at most {count} of the {n} test points get their own label in {share:.1%} "
            "of {calls} calls.",
            count=count,
            n=is_held.shape[1],
            share=share,
            calls=calls,
        )
        assert_share(share, bounds, observed)


def assert_repeats_count(student: Any, case: Sequence[Any], calls: int, bounds: Any) -> None:
    share = float(np.mean(np.array([student.forest_predict(*case) for _ in range(calls)]) == 1))
    observed = tr(
        "On three equal samples labelled 0, 0 and 1, with m = 1, {share:.1%} of {calls} calls "
        "answer 1.",
        share=share,
        calls=calls,
    )
    assert_share(share, bounds, observed)


def assert_wishart(draws: Sequence[Array], q: int, law: dict[str, Any]) -> None:
    C, p = np.array(draws), len(draws[0])
    assert relative_error(C[0], C[0].T) <= 1e-6, tr("The result is not symmetric.")
    assert_fresh(C[0], C[1])
    # The least of q eigenvalues may be tiny by chance, but not in all the draws.
    spectra = np.linalg.eigvalsh(C)
    rank = np.sum(abs(spectra) > 1e-6 * abs(spectra).max(), axis=1).max()
    assert rank == min(p, q), tr("The rank is {rank}; expected {full}.", rank=rank, full=min(p, q))
    diagonals = np.diagonal(C, axis1=1, axis2=2)
    assert_between(diagonals.mean(), law["mean"], tr("The mean of the diagonal entries"))
    assert_between(C.mean() * p, law["along_ones"], tr("The mean of the sums of the rows"))
    assert_follows(diagonals, law["diagonal"], tr("the diagonal entries"))
    # A square has too much density near 0, and its root has not.
    assert_unrepeated(np.sqrt(abs(diagonals)), tr("the diagonal entries"))


def assert_mixture(student: Any, case: Sequence[Any], classes: Sequence[dict[str, Any]]) -> None:
    X, y = student.sample_mixture(*case)
    assert np.isin(y, range(len(classes))).all(), tr("`y` holds other labels than 0 to K − 1.")
    for label, law in enumerate(classes):
        share = np.mean(y == label)
        observed = tr("Class {label} has {share:.1%} of the samples.", label=label, share=share)
        assert_share(share, law["share"], observed)
        _assert_gaussian(X[:, y == label][:, : law["count"]], case[2][:, label], label, law)
    X_again, y_again = student.sample_mixture(*case)
    assert_fresh(X, X_again)
    is_in_blocks = np.count_nonzero(np.diff(y)) < len(classes)
    assert is_in_blocks or not np.array_equal(y, y_again), tr(
        "Two calls give the same labels, in the same order. Each call must draw anew."
    )
    noises = [
        law["whitening"] @ (samples[:, labels == label] - case[2][:, [label]])
        for samples, labels in ((X, y), (X_again, y_again))
        for label, law in enumerate(classes)
    ]
    # Class after class and call after call, so that a seed used twice shows.
    what = tr("the samples of two calls (centred, scaled, and listed class by class)")
    assert_unrepeated(np.hstack([norm(Z, axis=0) for Z in noises]), what)
    for row in (0, -1):
        assert_unordered(np.hstack([Z[row] for Z in noises]), what)


def _assert_gaussian(X: Array, mean: Array, label: int, law: dict[str, Any]) -> None:
    """Along each axis of the covariance, and between each axis and the next."""
    centred, W = X - mean[:, None], law["whitening"]
    assert np.all(abs(law["flat"] @ centred) < 0.01), tr(
        "Class {label} strays from its mean in a direction where its variance is 0.", label=label
    )
    for w in [*W, *(W[:-1] + W[1:]) / np.sqrt(2)]:
        u, deviation = w / norm(w), 1 / norm(w)
        facts = {"label": label, "u": show(u.round(2))}
        assert_between(
            np.mean(u @ X),
            u @ mean + deviation * np.array(law["mean"]),
            tr("Along the direction {u}, the mean of class {label}", **facts),
        )
        assert_between(
            np.mean((u @ centred) ** 2),
            deviation**2 * np.array(law["variance"]),
            tr("Along the direction {u}, the variance of class {label}", **facts),
        )
    what = tr("the coordinates of class {label}, centred and scaled to variance 1,", label=label)
    assert_follows(W @ centred, law["bell"], what)
