"""What validation and random samples must satisfy, however they were computed."""

from itertools import pairwise
from typing import Any

import numpy as np

from exercises.common.chance import Range, repeated_share, size_scores
from exercises.common.drawing import Array, Case
from grader.checks import assert_close, tr

CALLS = 300  # with as many seeds, to test independence
WIDTHS = 1, 2.5  # in standard deviations: the middle of the law, and its tails


def assert_no_leak(remembering: float, ignorant: float) -> None:
    """Two learners that differ on their own training samples alone must have the same error."""
    assert np.isclose(remembering, ignorant), tr(
        "There is a leak. `memory` predicts 0 for every sample that it was not trained on, yet its "
        "test error is {remembering:.4g}, and that of `always_zero` is {ignorant:.4g}.",
        remembering=remembering,
        ignorant=ignorant,
    )


def assert_within(value: Any, bounds: Range, what: str) -> None:
    assert bounds[0] <= value <= bounds[1], tr(
        "{what} is {value:.3g}. With the right law, it lies between {low:.3g} and {high:.3g}.",
        what=what,
        value=value,
        low=bounds[0],
        high=bounds[1],
    )


def assert_in_interval(x: Array, low: float, high: float) -> None:
    assert low <= x.min() and x.max() <= high, tr(
        "Your xᵢ go from {least:.4g} to {most:.4g}. They must lie between {low:g} and {high:g}.",
        least=x.min(),
        most=x.max(),
        low=low,
        high=high,
    )


def assert_distinct(draws: Array, what: str) -> None:
    share = repeated_share(draws)
    assert share <= 0.01, tr(
        "{share:.0%} of your {what} repeat an earlier one. Independent draws that are not rounded "
        "are all different.",
        share=share,
        what=what,
    )


def assert_uniform(x: Array, low: float, high: float, ranges: dict[str, Range]) -> None:
    assert_in_interval(x, low, high)
    assert_distinct(x, "xᵢ")
    gaps = np.diff(np.sort(np.r_[low, x, high])) / (high - low)
    assert gaps.std() > gaps.mean() / 2, tr("Your xᵢ are too evenly spaced to be random.")
    counts, edges = np.histogram(x, 4, (low, high))
    for count, (a, b) in zip(counts, pairwise(edges), strict=True):
        what = tr("The share of your xᵢ between {a:.4g} and {b:.4g}", a=a, b=b)
        assert_within(count / len(x), ranges["quarter"], what)
    what = tr("The longest stretch with no xᵢ, as a share of [low, high],")
    assert_within(gaps.max(), ranges["gap"], what)


def assert_gaussian_noise(case: Case, x: Array, y: Array, ranges: dict[str, Range]) -> None:
    f, *_, variance, _ = case
    if variance == 0:
        return assert_close(y, f(x), "y")
    noise = (y - f(x))[np.argsort(x)]
    assert_within(np.mean(noise**2), ranges["square"], tr("The mean of (yᵢ − f(xᵢ))²"))
    # The noise is independent of x, so its law is the same on the left and on the right.
    sides = tr("over the smaller half of the xᵢ"), tr("over the larger half of the xᵢ")
    for half, side in zip(np.split(noise, 2), sides, strict=True):
        what = tr("The mean of (yᵢ − f(xᵢ))² {side}", side=side)
        assert_within(np.mean(half**2), ranges["half square"], what)
        what = tr("The mean of yᵢ − f(xᵢ) {side}", side=side)
        assert_within(half.mean(), ranges["half mean"], what)
    for width in WIDTHS:
        what = tr("The share of the samples with |yᵢ − f(xᵢ)| ≤ {width:g}σ", width=width)
        assert_within(np.mean(noise**2 <= width**2 * variance), ranges[f"within {width}"], what)
    return assert_distinct(abs(noise), "|yᵢ − f(xᵢ)|")


def places_and_noise(case: Case, samples: list[tuple[Array, Array]]) -> tuple[Array, Array]:
    """Each xᵢ's place from 0 to 1 in [low, high], and its noise.

    Each call has a row, in increasing order of x, since an answer may sort its samples.
    """
    f, _, low, high, *_ = case
    x, y = np.swapaxes(samples, 0, 1)
    order = x.argsort(axis=1)
    x, z = (np.take_along_axis(values, order, 1) for values in (x, y - f(x)))
    return (x - low) / (high - low), z


def correlation(a: Array, b: Array) -> float:
    return float(np.corrcoef(a.ravel(), b.ravel())[0, 1])


def traits_of_noise(z: Array) -> dict[str, Array]:
    return {tr("the noise"): z, tr("the size of the noise"): size_scores(z)}


def traits_of_places(u: Array) -> dict[str, Array]:
    """NumPy's Gaussians skip the first three bits of a uniform number, which choose its eighth."""
    return {"x": u, tr("the position of x within its eighth of [low, high]"): 8 * u % 1}


def assert_independent(u: Array, z: Array, ranges: dict[str, Range]) -> None:
    """Of many calls with n = 2 and σ = 1.

    Two generators from one seed drift apart after a few draws, so one long call looks right.
    """

    def assert_usual(value: float, kind: str, what: str) -> None:
        opening = tr("Over {calls} calls with n = 2, each with another seed,", calls=len(u))
        assert_within(value, ranges[kind], f"{opening} {what}")

    together = np.mean((u[:, 0] < 0.5) == (u[:, 1] < 0.5))
    assert_usual(together, "half", tr("the share with both xᵢ in the same half of [low, high]"))
    for noise, scores in traits_of_noise(z).items():
        what = tr("the correlation between {noise} in one sample and in the other", noise=noise)
        assert_usual(correlation(*scores.T), "calls", what)
        for place, own in traits_of_places(u).items():
            # Sorting the xᵢ and not the noise spreads a dependence over both samples.
            sources = {
                place: own,
                tr("{place} in the other sample", place=place): own[:, ::-1],
                tr("{place}, summed over both samples,", place=place): own + own[:, ::-1],
            }
            for source, values in sources.items():
                what = tr(
                    "the correlation between {noise} and {source}", noise=noise, source=source
                )
                assert_usual(correlation(scores, values), "samples", what)
