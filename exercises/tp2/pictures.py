"""What a notebook draws on a failure: the days that leak, or a forecast and the right one."""

import numpy as np
from hypothesis import strategies as st

from exercises.tp2 import inputs, oracle
from exercises.tp2.assertions import first_wrong_day
from exercises.tp2.causality import assert_causal, moves_between
from exercises.tp2.skill import LEAD_LAG, MACKEY_GLASS
from grader.checks import cases, generators, picture, tr

BY_HAND = [inputs.by_hand(1), inputs.by_hand(2)]
CHOSEN = [
    (inputs.by_hand(3)[0], [2, 0], mode, inputs.by_hand(2)[1]) for mode in ("stationary", "sliding")
]
WINDOWS = [(x, 4) for x, _ in BY_HAND]
SHOWN = 100  # days of a long series


def draw_dependence(student, axes, forecaster, x):
    """Change one day at a time, and mark the columns that move."""

    def run(series):
        student.restart()
        return forecaster(series)

    output, days = run(x), np.arange(x.shape[1])
    moved = [moves_between(output, run(x + (days == day))).any(axis=0) for day in days]
    used, day = np.nonzero(moved)
    leaks = used > day
    axes.plot(day[~leaks], used[~leaks], "s", color="0.7", label=tr("a known day"))
    axes.plot(day[leaks], used[leaks], "rs", label=tr("a later day"))
    axes.plot(days, days + 0.5, "k", lw=1)
    axes.set(xticks=days[::2], yticks=days[::2])
    axes.set(xlabel=tr("column of your result"), ylabel=tr("day that it uses"))
    axes.legend(loc="upper left")
    return leaks.any()


def draw_against(axes, got, expected):
    row = np.argmax(np.nansum(abs(got - expected), axis=1))
    axes.plot(expected[row], "o-", color="0.6", ms=9, label=tr("right"))
    axes.plot(got[row], "r.-", label=tr("yours"))
    axes.set(xlabel=tr("day"), ylabel=tr("row {row}", row=row))
    axes.locator_params("x", integer=True)
    axes.legend()
    return first_wrong_day(got, expected) is not None


@picture("smooth_causal")
@cases(first=WINDOWS)
def days_of_the_mean(student, axes, x, L):
    """The days that each column uses. Those above the line are in its future."""
    return draw_dependence(student, axes, lambda x: student.smooth_causal(x, L), x)


@picture("smooth_causal")
@cases(first=WINDOWS, expected=oracle.trailing)
def trailing_mean(student, axes, x, L, expected):
    """Your mean against the right one, for L = 4."""
    return draw_against(axes, student.smooth_causal(x, L), expected)


@picture("forecast_stationary")
@cases(first=BY_HAND)
def stationary_days(student, axes, x, net):
    """The days that each column uses. Those above the line are in its future."""
    return draw_dependence(student, axes, lambda x: student.forecast_stationary(x, *net), x)


@picture("forecast_stationary")
@cases(first=BY_HAND, expected=oracle.stationary)
def stationary_curve(student, axes, x, net, expected):
    """Your forecast against the right one, for shift = 3, t_flush = 4 and t_train = 6."""
    return draw_against(axes, student.forecast_stationary(x, *net), expected)


@picture("forecast_sliding")
@cases(first=BY_HAND)
def sliding_days(student, axes, x, net):
    """The days that each column uses. Those above the line are in its future."""
    return draw_dependence(student, axes, lambda x: student.forecast_sliding(x, *net), x)


@picture("forecast_sliding")
@cases(first=BY_HAND, expected=oracle.sliding)
def sliding_curve(student, axes, x, net, expected):
    """Your forecast against the right one, for shift = 3, t_flush = 4 and t_train = 6."""
    return draw_against(axes, student.forecast_sliding(x, *net), expected)


@picture("forecast")
@cases(first=CHOSEN)
def selection_days(student, axes, Y, assets, mode, net):
    """The days that each column uses. Those above the line are in its future."""
    axes.set_title(f"assets = {assets}, mode = {mode!r}")
    return draw_dependence(student, axes, lambda Y: student.forecast(Y, assets, mode, *net), Y)


@picture("forecast")
@cases(first=CHOSEN, expected=oracle.selected)
def selection_curve(student, axes, Y, assets, mode, net, expected):
    """Your forecast against the right one, for shift = 3, t_flush = 4 and t_train = 6."""
    axes.set_title(f"assets = {assets}, mode = {mode!r}")
    return draw_against(axes, student.forecast(Y, assets, mode, *net), expected)


def draw_leak(student, axes, x, shift, days):
    calls = []

    def forecaster(x):
        calls.append((x, student.best_forecast(x, shift)))
        return calls[-1][1]

    try:
        assert_causal(student, forecaster, x, days, tunes=True, scout=True)
    except AssertionError:  # its last call is the one that shows the leak
        (_, before), (changed, after) = calls[0], calls[-1]
    else:
        return False
    used = np.argmax((changed != x).any(axis=0))
    leaks = moves_between(before, after)[:, :used]
    if not leaks.any():
        return False
    row = np.argmax(leaks.sum(axis=1))
    moved = np.flatnonzero(leaks[row])
    shown = np.arange(moved[0] - SHOWN // 4, min(used + SHOWN // 4, x.shape[1]))
    axes.axvspan(used - 0.5, shown[-1], color="0.9", label=tr("changed days"))
    axes.plot(shown, before[row, shown], "k", lw=1, label=tr("on the series"))
    axes.plot(shown, after[row, shown], "--", lw=1, label=tr("on its changed copy"))
    axes.plot(moved, after[row, moved], "r.", label=tr("moved too early"))
    axes.set(xlabel=tr("day"), ylabel=tr("row {row}", row=row))
    axes.legend()
    return True


@picture("best_forecast")
@cases(inputs.cuts(MACKEY_GLASS.series, 1, 600, st.just(15), every=300), count=1)
def leak_on_one_asset(student, axes, x, shift, days):
    """Your forecast moves on the red days, although only later days were changed."""
    return draw_leak(student, axes, x, shift, days)


@picture("best_forecast")
@cases(inputs.cuts(LEAD_LAG.series, 4, 600, st.just(1), every=300), count=1)
def leak_on_several_assets(student, axes, x, shift, days):
    """Your forecast moves on the red days, although only later days were changed."""
    return draw_leak(student, axes, x, shift, days)


def draw_skill(student, axes, family, problem):
    y_hat = student.best_forecast(problem.x, problem.shift)
    days = np.arange(problem.x.shape[1])[-SHOWN:]
    axes.plot(days, problem.target[0, days], color="0.6", lw=3, label=tr("target"))
    axes.plot(days, y_hat[0, days], "r", lw=1, label=tr("yours"))
    axes.set(xlabel=tr("day"), title=f"{family.name}, shift = {problem.shift}")
    axes.legend()
    return not problem.ratio(y_hat) <= family.full_marks_at


@picture("best_forecast")
@cases(generators().map(lambda rng: (MACKEY_GLASS.problem(rng, 1, 1000, 40),)), count=1)
def target_of_one_asset(student, axes, problem):
    """The last days of your forecast, against its target."""
    return draw_skill(student, axes, MACKEY_GLASS, problem)


@picture("best_forecast")
@cases(generators().map(lambda rng: (LEAD_LAG.problem(rng, 4, 1000, 1),)), count=1)
def target_of_several_assets(student, axes, problem):
    """The last days of your forecast, against its target."""
    return draw_skill(student, axes, LEAD_LAG, problem)
