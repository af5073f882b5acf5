"""The arguments of each task. Numbers are rounded, so that a failing call is easy to read."""

import io
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from hypothesis import strategies as st
from numpy.random import Generator
from scipy.io import savemat

from exercises.common.drawing import Array, Case, two_digits
from exercises.tp2 import market
from exercises.tp2.shapes import first_day
from grader.checks import File, generators
from reference import tp2 as right

Cases = st.SearchStrategy[Case]
Source = Callable[[Generator, int, int], Array]  # a series of D assets over n days

ONE, SEVERAL = st.just(1), st.integers(2, 5)
MAT_HEADER = b"MATLAB 5.0 MAT-file".ljust(116)  # SciPy's holds the date, and a case may not


class Network(NamedTuple):
    """The arguments that a forecaster takes after the series."""

    W_in: Array
    W_res: Array
    shift: int
    t_flush: int
    t_train: int
    gamma: float

    @property
    def t0(self) -> int:
        return first_day(self.shift, self.t_flush, self.t_train)


def noise(rng: Generator, D: int, n: int) -> Array:
    """Each asset has its own mean and size, and is large enough to bend tanh."""
    means, sizes = rng.uniform(-0.5, 0.5, (D, 1)), rng.uniform(0.5, 1.5, (D, 1))
    return rng.normal(means, sizes, (D, n)).round(2)


SOURCES = st.sampled_from([noise, market.window])


def mat_file(name: str, variables: dict[str, Any], compress: bool = False) -> tuple[File, Array]:
    savemat(stream := io.BytesIO(), variables, do_compression=compress)
    return File(name, MAT_HEADER + stream.getvalue()[len(MAT_HEADER) :]), variables["Y"]


@st.composite
def crowded_files(draw: st.DrawFn, shape: Callable[[int, int], tuple[int, int]]) -> Case:
    """Y among other variables: before and after it, larger, and with names like its own."""
    rng, short = draw(generators()), draw(st.integers(2, 4))
    Y = noise(rng, *shape(short, short + draw(st.integers(1, 3))))
    variables = {"X": noise(rng, 6, 7), "y": -Y, "Y": Y, "names": ["AA", "BB"], "Y2": 2 * Y}
    return mat_file(f"market_{rng.integers(100)}.mat", variables, draw(st.booleans()))


@st.composite
def real_files(draw: st.DrawFn) -> Case:
    Y = market.returns()
    return mat_file("stocks.mat", {"Y": Y[: draw(st.integers(1, 20)), :1100]}, compress=True)


def large_files() -> Case:
    """The most assets, and the most days."""
    rng = np.random.default_rng(0)
    return tuple(mat_file("large.mat", {"Y": noise(rng, *size)}) for size in [(150, 9), (3, 1100)])


def quiet_days(D: int) -> Array:
    """Returns of either sign, which repeat, and are exactly 0 on some days."""
    days = np.array([0, 0.01237, 0, 0, 0, 0, -0.01051, -0.01051, 0.00013, 0, 0.02, -0.02, 0])
    return np.array([np.roll(days, 2 * row) for row in range(D)])


def longest_windows(D: int, shortest: int) -> list[Case]:
    """L = 60, with one judged day and with the most days."""
    return [(noise(np.random.default_rng(n), D, n), 60) for n in (shortest, 1000)]


@st.composite
def windows(draw: st.DrawFn, assets: st.SearchStrategy[int], *, large: bool = False) -> Case:
    """(x, L), with at least two judged days."""
    L = draw(st.integers(1, 60) if large else st.integers(4, 5))  # below 4, slips look alike
    n = 2 * L + draw(st.integers(2, 300 if large else 6))
    return (draw(SOURCES) if large else noise)(draw(generators()), draw(assets), n), L


def radii() -> st.SearchStrategy[float]:
    return st.integers(2, 22).map(lambda twentieths: twentieths / 20)


def seeds() -> st.SearchStrategy[int]:
    return st.integers(0, 2**31 - 1)


def gammas(least: float = -3) -> st.SearchStrategy[float]:
    return st.floats(least, 1).map(lambda exponent: two_digits(10**exponent))


def reservoirs(assets: st.SearchStrategy[int], largest: int) -> Cases:
    drawn = st.tuples(st.integers(5, largest), assets, radii(), seeds())
    return drawn.map(lambda case: (max(case[:2]), *case[1:]))  # N ≥ D, for an orthogonal W_in


def seed_pairs() -> Cases:
    drawn = st.tuples(st.integers(20, 40), st.integers(1, 5), radii(), seeds(), seeds())
    return drawn.filter(lambda case: case[-1] != case[-2])


def weights(rng: Generator, N: int, D: int, radius: float) -> tuple[Array, Array]:
    """Neither is normalised as `make_reservoir` would, so doing that again shows."""
    W_in, W_res = right.make_reservoir(N, D, 0.97 * radius, int(rng.integers(2**31)))
    return (W_in * rng.uniform(0.6, 2, D)).round(2), W_res.round(3)


@st.composite
def drives(draw: st.DrawFn, assets: st.SearchStrategy[int], *, large: bool = False) -> Case:
    """(x, W_in, W_res)."""
    rng, D = draw(generators()), draw(assets)
    N, n = (draw(st.integers(*r)) for r in ([(5, 100), (50, 400)] if large else [(5, 6), (3, 8)]))
    return (draw(SOURCES) if large else noise)(rng, D, n), *weights(rng, N, D, draw(radii()))


def long_drive() -> Case:
    """A radius above 1, which a function has no business correcting."""
    rng = np.random.default_rng(0)
    return noise(rng, 1, 1000), *weights(rng, 8, 1, 1.1)


def quiet_drives(D: int) -> list[Case]:
    """A single day; and days with no input, on which the reservoir still moves."""
    network = weights(np.random.default_rng(D), 5, D, 0.9)
    return [(quiet_days(D)[:, 1:2], *network), (quiet_days(D), *network)]


def large_drive(D: int) -> Case:
    """The most neurons, and values near 100 with a W_in so small that tanh still tells them."""
    rng = np.random.default_rng(D)
    W_in, W_res = weights(rng, 200, D, 0.9)
    return rng.uniform(-99, 99, (D, 6)).round(), W_in / 100, W_res


@st.composite
def regressions(draw: st.DrawFn, assets: st.SearchStrategy[int], *, large: bool = False) -> Case:
    """(Z, Y, γ), with fewer days than neurons, as many, or more."""
    rng, D, N = draw(generators()), draw(assets), draw(st.integers(5, 100 if large else 7))
    T = draw(st.sampled_from([N // 2, N, N + 3, 3 * N]))
    Y = (draw(SOURCES) if large else noise)(rng, D, T)
    return np.tanh(noise(rng, N, T)).round(2), Y, draw(gammas())


def edge_regressions(D: int) -> list[Case]:
    """One day; days that repeat or are 0, and a silent neuron, at each end of the range of γ."""
    Z = np.tanh(noise(np.random.default_rng(D), 5, 13)).round(2) * np.c_[[1, 1, 0, 1, 1]]
    Z[:, 7], Z[:, 10] = Z[:, 6], 0
    Y = quiet_days(D)
    return [(Z[:, 1:2], Y[:, 1:2], 0.1), (Z / 100, Y, 1e-3), (Z, Y, 10.0)]


def by_hand(D: int, shift: int = 3, t_flush: int = 4) -> tuple[Array, Network]:
    """A delay line of five neurons. The offsets differ, so that each slip gives its own output."""
    digits = np.array([3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8, 9, 7, 9, 3, 2, 3, 8, 4, 6, 2, 6, 4, 3])
    x = np.array([np.roll(digits, -7 * row)[: t_flush + shift + 11] for row in range(D)]) / 4 - 1
    return x, Network(np.eye(5, D), np.eye(5, k=-1) / 2, shift, t_flush, 6, 0.5)


@st.composite
def small_problems(draw: st.DrawFn, assets: st.SearchStrategy[int]) -> Case:
    """(x, network), with four to six judged days."""
    rng, D = draw(generators()), draw(assets)
    shift, t_flush, t_train = (draw(st.integers(*r)) for r in [(1, 4), (0, 3), (3, 8)])
    network = Network(*weights(rng, 5, D, draw(radii())), shift, t_flush, t_train, draw(gammas(-2)))
    return noise(rng, D, network.t0 + draw(st.integers(4, 6))), network


@st.composite
def large_problems(draw: st.DrawFn, assets: st.SearchStrategy[int], source: Source) -> Case:
    rng, D, N = draw(generators()), draw(assets), draw(st.integers(5, 40))
    shift = draw(st.one_of(st.integers(1, 5), st.integers(6, 60)))
    t_flush, t_train = draw(st.integers(0, 60)), draw(st.integers(10, 120))
    network = Network(*weights(rng, N, D, draw(radii())), shift, t_flush, t_train, draw(gammas()))
    return source(rng, D, network.t0 + draw(st.integers(30, 160))), network


def edge_problems(D: int) -> Case:
    """One judged day; a shift far longer than the window; more neurons than days."""
    rng = np.random.default_rng(D)

    def problem(N: int, judged: int, *settings: Any) -> Case:
        network = Network(*weights(rng, N, D, 0.9), *settings)
        return noise(rng, D, network.t0 + judged), network

    return (
        problem(5, 1, 3, 2, 6, 0.1),
        problem(6, 8, 60, 0, 2, 10.0),
        problem(200, 4, 2, 1, 20, 0.1),
    )


@st.composite
def course_problems(draw: st.DrawFn, assets: st.SearchStrategy[int]) -> Case:
    """The sizes that §9.2.2 suggests, on smoothed real returns, at the limits of γ and radius."""
    rng, D = draw(generators()), draw(assets)
    x = right.smooth_causal(market.window(rng, D, 609), 10)[:, 9:]
    network = Network(*weights(rng, 50, D, 1.1), draw(st.integers(10, 60)), 100, 200, 1e-3)
    return (50 * x).round(4), network


@st.composite
def selections(draw: st.DrawFn, problems: Cases, mode: str) -> Case:
    """(Y, assets, mode, network). Several assets never come in increasing order."""
    (x, network), rng = draw(problems), draw(generators())
    D, n = x.shape
    p = D + draw(st.integers(0 if D > 1 else 2, 4))
    assets = sorted(rng.choice(np.arange(D == 1, p), D, replace=False).tolist())
    assets = assets[1:] + assets[:1]
    Y = (x.std() * noise(rng, p, n)).round(5)
    Y[assets] = x
    return Y, assets, mode, network


def tall_selection(mode: str) -> Case:
    """More assets than days."""
    x, network = by_hand(3)
    return noise(np.random.default_rng(0), 20, x.shape[1]), [17, 0, 9], mode, network


def first_row(mode: str) -> Case:
    return by_hand(3)[0], [0], mode, by_hand(1)[1]


def whole_selection(mode: str) -> Case:
    """Every asset, in another order."""
    Y, network = by_hand(3)
    return Y, [1, 2, 0], mode, network


@st.composite
def scorings(draw: st.DrawFn, assets: st.SearchStrategy[int], gaps: str) -> Case:
    """(ŷ, x, shift). `gaps` says where ŷ has NaN: "none", "leading" or "scattered"."""
    rng, D = draw(generators()), draw(assets)
    shift = draw(st.one_of(st.integers(1, 3), st.integers(1, 60)))
    n = shift + draw(st.integers(8, 40))
    unit = draw(st.sampled_from([1, 0.1]))
    y_hat, x = ((unit * noise(rng, D, n)).round(3) for _ in range(2))
    zero, *holes = rng.choice(np.arange(3, n - shift), 3, replace=False)
    y_hat[:, zero] = 0  # a forecast like any other
    if gaps != "none":
        y_hat[:, : rng.integers(1, 3)] = np.nan
    if gaps == "scattered":
        y_hat[rng.choice(D, 2, replace=D == 1), holes] = np.nan
    return y_hat, x, shift


def edge_scorings(D: int) -> list[Case]:
    """In pairs: one small column left, and an exact forecast; a wild one, and a late NaN."""
    x = quiet_days(D)
    alone = np.where(np.arange(13) == 4, 0.003, np.nan) * np.ones((D, 1))
    late_gap = np.where(np.arange(13) == 12, np.nan, x)
    return [((alone, x, 2), (np.roll(x, -3, axis=1), x, 3)), ((50 * x, x, 1), (late_gap, x, 2))]


@st.composite
def cuts(
    draw: st.DrawFn, source: Source, D: int, n: int, shifts: st.SearchStrategy[int], every: int
) -> Case:
    """(x, shift, days) for best_forecast: the first days, the last, any other, and a grid."""
    half, chance = n // 2, draw(st.integers(n // 2 + 5, n - 3))
    days = [*range(half, half + 5), n - 2, chance, *range(half + every, n - 1, every)]
    return source(draw(generators()), D, n), draw(shifts), days


@st.composite
def swellings(draw: st.DrawFn, D: int, n: int) -> Case:
    """(x, shift). The waves keep setting records, so a bound from the whole series shows."""
    rng, days = draw(generators()), np.arange(n)
    waves = np.sin(days / rng.uniform(4, 9, (D, 1))) + rng.normal(0, 0.01, (D, n))
    return (0.01 * np.exp(5 * days / n) * waves).round(5), draw(st.integers(2, 9))
