"""Known wrong forecasters. Most are one index away from the right one."""

from collections.abc import Callable
from typing import Any

import numpy as np

from exercises.common.drawing import Array
from exercises.tp2 import symptoms
from exercises.tp2.assertions import is_same
from exercises.tp2.inputs import Network
from grader.checks import Failure, mistake
from reference import tp2 as right

FLUSH = 60
MEMORY = (
    "Your targets are x_{s−shift}, as in Listing 6.1. That recalls the past: "
    "a forecast is fitted on x_{s+shift}."
)
LATE_START = "The forecasts start a day late. The first is on day t_flush + t_train + shift − 1."
UNFINISHED = "The last `shift` columns are empty. They have no target yet, and still a forecast."


def fitted(x: Array, net: Network, days: Callable[[int], Any], lead: int | None = None) -> Array:
    """Column t comes from the pairs (z_s, x_{s+lead}), for those s in days(t) that have one."""
    Z, n = right.reservoir_states(x, net.W_in, net.W_res), x.shape[1]
    lead = net.shift if lead is None else lead
    y_hat, last = np.full(x.shape, np.nan), None
    for t in range(net.t0, n):
        if (pairs := days(t)) != last:
            s = np.array([s for s in pairs if s >= 0 and s + lead < n], dtype=int)
            W_out, last = right.ridge_readout(Z[:, s], x[:, s + lead], net.gamma), pairs
        y_hat[:, t] = W_out @ Z[:, t]
    return y_hat


def block(net: Network, early: int = 0, late: int = 0) -> Callable[[int], range]:
    return lambda t: range(net.t_flush + early, net.t_flush + net.t_train + late)


def window(net: Network, early: int = 0, late: int = 0) -> Callable[[int], range]:
    return lambda t: range(t - net.shift - net.t_train + 1 + early, t - net.shift + 1 + late)


def without_the_end(y_hat: Array, shift: int, filler: float) -> Array:
    y_hat[:, -shift:] = filler
    return y_hat


def without_the_start(y_hat: Array, net: Network) -> Array:
    y_hat[:, net.t0] = np.nan
    return y_hat


def is_late_by(days: Callable[[int], int]) -> Callable[[Failure], bool]:
    """Such a window runs off the end of the series, and each student stops it in their own way."""

    def recognise(failure: Failure) -> bool:
        x, net = failure.args[0], Network(*failure.args[1:])
        late, inside = days(net.shift), slice(net.t0, -net.shift)
        model = fitted(x, net, window(net, late, late))[:, inside]
        return late > 0 and model.size > 0 and is_same(failure.output[:, inside], model)

    return recognise


def recalls_the_past(failure: Failure) -> bool:
    """One case is enough: where t_flush < shift, negative indices make each code its own."""
    t0 = Network(*failure.args[1:]).t0
    return is_same(failure.output[:, t0:], stationary_memory(*failure.args)[:, t0:])


@mistake("forecast_stationary", MEMORY, recognise=recalls_the_past, erratum="E9.1")
def stationary_memory(x: Array, *settings: Any) -> Any:
    return fitted(x, net := Network(*settings), block(net), lead=-net.shift)


@mistake("forecast_stationary", "Your targets are x_{s+1}, whatever the shift.")
def stationary_next_day(x: Array, *settings: Any) -> Any:
    return fitted(x, net := Network(*settings), block(net), lead=1)


@mistake("forecast_stationary", "There is one pair too many: s stops before t_flush + t_train.")
def one_pair_too_many(x: Array, *settings: Any) -> Any:
    return fitted(x, net := Network(*settings), block(net, late=1))


@mistake(
    "forecast_stationary",
    "Training starts on the very first day. Leave out the first t_flush states.",
)
def no_flush(x: Array, *settings: Any) -> Any:
    return fitted(x, net := Network(*settings), block(net, early=-net.t_flush))


@mistake("forecast_stationary", "Training stops on day t_train, which is a length and not a day.")
def length_as_a_day(x: Array, *settings: Any) -> Any:
    return fitted(x, net := Network(*settings), block(net, late=-net.t_flush))


@mistake("forecast_stationary", "W_out is fitted up to the last day, so on the days it forecasts.")
def fitted_on_everything(x: Array, *settings: Any) -> Any:
    return fitted(x, net := Network(*settings), block(net, late=x.shape[1]))


@mistake("forecast_stationary", UNFINISHED, recognise=symptoms.stops_early)
def stationary_unfinished(x: Array, *settings: Any) -> Any:
    return without_the_end(right.forecast_stationary(x, *settings), settings[2], np.nan)


@mistake(
    "forecast_sliding",
    "Your window ends at s = t, as §9.2.3 words it. The target x_{s+shift} is known on day t "
    "only if s ≤ t − shift.",
    recognise=is_late_by(lambda shift: shift),
    erratum="E9.4",
)
def ends_today(x: Array, *settings: Any) -> Any:
    return fitted(x, net := Network(*settings), window(net, net.shift, net.shift))


@mistake(
    "forecast_sliding",
    "Your window ends at s = t − 1. The states are known by then, and their targets are not: "
    "x_{s+shift} needs s ≤ t − shift.",
    recognise=is_late_by(lambda shift: shift - 1),
    erratum="E9.4",
)
def ends_yesterday(x: Array, *settings: Any) -> Any:
    return fitted(x, net := Network(*settings), window(net, net.shift - 1, net.shift - 1))


@mistake(
    "forecast_sliding",
    "The window is one day late, so its last target is tomorrow's value.",
    recognise=is_late_by(lambda shift: 1),
)
def one_day_late(x: Array, *settings: Any) -> Any:
    return fitted(x, net := Network(*settings), window(net, 1, 1))


@mistake(
    "forecast_sliding", "The window is one day early. Today's value is known: use s = t − shift."
)
def one_day_early(x: Array, *settings: Any) -> Any:
    return fitted(x, net := Network(*settings), window(net, -1, -1))


@mistake("forecast_sliding", "The window holds t_train + 1 pairs: s = t − shift − t_train is out.")
def window_too_long(x: Array, *settings: Any) -> Any:
    return fitted(x, net := Network(*settings), window(net, early=-1))


@mistake("forecast_sliding", "The window grows. It must drop its oldest pair each day.")
def growing_window(x: Array, *settings: Any) -> Any:
    return fitted(x, net := Network(*settings), lambda t: range(net.t_flush, t - net.shift + 1))


@mistake("forecast_sliding", "W_out is fitted once. Fit it again on each day.")
def never_refitted(x: Array, *settings: Any) -> Any:
    return right.forecast_stationary(x, *settings)


@mistake(
    "forecast_sliding",
    UNFINISHED,
    recognise=symptoms.stops_early,
    tunings=[{"filler": np.nan}, {"filler": 0}],
)
def sliding_unfinished(x: Array, *settings: Any, filler: float) -> Any:
    return without_the_end(right.forecast_sliding(x, *settings), settings[2], filler)


@mistake("forecast_stationary", LATE_START, recognise=symptoms.starts_late, erratum="E9.6")
def stationary_late_start(x: Array, *settings: Any) -> Any:
    return without_the_start(right.forecast_stationary(x, *settings), Network(*settings))


@mistake("forecast_sliding", LATE_START, recognise=symptoms.starts_late, erratum="E9.7")
def sliding_late_start(x: Array, *settings: Any) -> Any:
    return without_the_start(right.forecast_sliding(x, *settings), Network(*settings))


@mistake("forecast", "The assets come out sorted, as with a mask. Keep the order of `assets`.")
def sorted_assets(Y: Array, assets: list[int], *rest: Any) -> Any:
    return right.forecast(Y, sorted(assets), *rest)


@mistake("forecast", "These are the first rows of Y. `assets` says which rows to take.")
def first_rows(Y: Array, assets: list[int], *rest: Any) -> Any:
    return right.forecast(Y, range(len(assets)), *rest)


@mistake(
    "forecast",
    "`assets` already counts as your language does, from 0 in Python and from 1 in Matlab: do not "
    "subtract 1.",
)
def counted_from_one(Y: Array, assets: list[int], *rest: Any) -> Any:
    return right.forecast(Y, [asset - 1 for asset in assets], *rest)


@mistake(
    "forecast",
    "`assets` already counts as your language does, from 0 in Python and from 1 in Matlab: do not "
    "add 1.",
)
def counted_from_zero(Y: Array, assets: list[int], *rest: Any) -> Any:
    return right.forecast(Y, [asset + 1 for asset in assets], *rest)


@mistake("forecast", 'The forecast is the stationary one even if `mode` is "sliding".')
def always_stationary(Y: Array, assets: list[int], mode: str, *settings: Any) -> Any:
    return right.forecast(Y, assets, "stationary", *settings)


@mistake("forecast", "Each asset has a network of its own. All must drive the same reservoir.")
def one_by_one(Y: Array, assets: list[int], mode: str, W_in: Array, *rest: Any) -> Any:
    return np.vstack(
        [right.forecast(Y, [a], mode, W_in[:, [k]], *rest) for k, a in enumerate(assets)]
    )


def plain_network(x: Array, shift: int, gamma: float = 1e-3) -> Network:
    """Its first forecast is on day n // 2."""
    weights = right.make_reservoir(30, len(x), 0.9, seed=1)
    return Network(*weights, shift, FLUSH, x.shape[1] // 2 - FLUSH - shift + 1, gamma)


@mistake(
    "best_forecast",
    "A forecast reads the next day. Look for an index that is one too large: in the input, or in "
    "the training pairs, which must stop at s = t − shift, at the split and at each refit.",
    recognise=symptoms.reads_the_next_day,
    tunings=[{"period": 1000, "first": 0}, {"period": 37, "first": 1}],
)
def late_at_a_refit(x: Array, shift: int, period: int, first: int) -> Any:
    net = plain_network(x, shift)

    def known(t: int) -> range:
        fits, since = divmod(t - net.t0, period)
        return range(FLUSH, t - since - shift + 1 + (fits >= first))

    return fitted(x, net, known)


@mistake(
    "best_forecast",
    "A forecast reads about `shift` days ahead. That happens when training uses a state z_s that "
    "is known while its target x_{s+shift} is not: on day t, it must stop at s = t − shift.",
    recognise=symptoms.reads_up_to_its_target,
    tunings=[{"slack": 0}, {"slack": 1}],
    erratum="E9.6",
)
def unknown_targets(x: Array, shift: int, slack: int) -> Any:
    return fitted(x, net := plain_network(x, shift), block(net, late=shift - slack))


@mistake(
    "best_forecast",
    "A forecast reads days beyond its own target. Is a mean, a scale, a setting or a fit taken "
    "from the whole series, or a window centred? Compute each from the days that are known.",
    recognise=symptoms.reads_past_its_target,
    tunings=[{"statistic": np.std}, {"statistic": np.max}, {"statistic": None}],
)
def whole_series(x: Array, shift: int, statistic: Callable[[Array], Any] | None) -> Any:
    if statistic:
        return statistic(x) * right.forecast_stationary(x / statistic(x), *plain_network(x, shift))
    tried = [right.forecast_stationary(x, *plain_network(x, shift, g)) for g in (1e-4, 10)]
    return min(tried, key=lambda y_hat: right.relative_error(y_hat, x, shift))


@mistake(
    "best_forecast",
    "Column t of your result is close to x_{t−shift}, a past value, and should estimate "
    "x_{t+shift}. That happens when the targets are x_{s−shift}, as in Listing 6.1.",
    recognise=symptoms.resembles_the_past,
    erratum="E9.1",
)
def best_memory(x: Array, shift: int) -> Any:
    return fitted(x, net := plain_network(x, shift), block(net), lead=-shift)


@mistake("best_forecast", UNFINISHED, recognise=symptoms.stops_early)
def best_unfinished(x: Array, shift: int) -> Any:
    return without_the_end(right.forecast_stationary(x, *plain_network(x, shift)), shift, np.nan)
