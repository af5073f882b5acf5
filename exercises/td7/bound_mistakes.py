"""Known wrong forms of Hoeffding's bound and of the PAC bound."""

from typing import Any

import numpy as np

from exercises.common.drawing import Array
from grader.checks import mistake
from reference import td7 as right

BITS = "Your logarithms are in base 2. Use natural ones: they undo the exponential of the bound."
ONE_SIDE = "The gap may have either sign: the factor 2 in log(2/δ) is missing."
CAPPED = "You cap ε. Return it as the formula gives it, however large."


@mistake("hoeffding_bound", "This bounds one tail. Both tails need a factor 2.")
def one_tail(n: int, eps: float, a: float, b: float) -> Any:
    return right.hoeffding_bound(n, eps, a, b) / 2


@mistake("hoeffding_bound", "You assume variables in [0, 1]: divide by (b − a)².")
def unit_range(n: int, eps: float, a: float, b: float) -> Any:
    return right.hoeffding_bound(n, eps, 0, 1)


@mistake("hoeffding_bound", "You divide by b − a. Divide by its square, (b − a)².")
def width_not_squared(n: int, eps: float, a: float, b: float) -> Any:
    return right.hoeffding_bound(n, eps, 0, np.sqrt(b - a))


@mistake("pac_epsilon", BITS, erratum="EM.2")
def epsilon_in_bits(*case: Any) -> Any:
    return right.pac_epsilon(*case) / np.sqrt(np.log(2))


@mistake(
    "pac_epsilon",
    "Your log|H| is in base 2. Use the natural logarithm, as for log(2/δ).",
    erratum="EM.2",
)
def entropy_in_bits(size: int, n: int, delta: float, largest_loss: float) -> Any:
    return largest_loss * np.sqrt((np.log2(size) + np.log(2 / delta)) / (2 * n))


@mistake(
    "pac_epsilon",
    "Your ε ignores largest_loss, as the lecture's Theorem 1 does. It is proportional to it.",
    erratum="EM.1",
)
def any_loss(size: int, n: int, delta: float, largest_loss: float) -> Any:
    return right.pac_epsilon(size, n, delta, 1)


@mistake("pac_epsilon", "The square root is missing from your formula for ε.")
def epsilon_squared(size: int, n: int, delta: float, largest_loss: float) -> Any:
    return largest_loss * right.pac_epsilon(size, n, delta, 1) ** 2


@mistake("pac_epsilon", ONE_SIDE)
def one_sided_epsilon(size: int, n: int, delta: float, largest_loss: float) -> Any:
    return right.pac_epsilon(size, n, 2 * delta, largest_loss)


@mistake("pac_epsilon", CAPPED)
def epsilon_capped(size: int, n: int, delta: float, largest_loss: float) -> Any:
    return largest_loss * np.minimum(right.pac_epsilon(size, n, delta, 1), 1)


def _real_size(size: int, eps: float, delta: float) -> float:
    return float(np.log(2 * size / delta) / (2 * eps**2))


@mistake("pac_sample_size", BITS, erratum="EM.2")
def size_in_bits(*case: Any) -> Any:
    return np.ceil(_real_size(*case) / np.log(2))


@mistake("pac_sample_size", "You round down, which leaves ε too large. Round up.")
def rounded_down(*case: Any) -> Any:
    return int(_real_size(*case))


@mistake("pac_sample_size", "You round to the nearest integer, which may be too small. Round up.")
def rounded_to_nearest(*case: Any) -> Any:
    return round(_real_size(*case))


@mistake("pac_sample_size", "A number of samples is an integer. Round up.")
def not_rounded(*case: Any) -> Any:
    return _real_size(*case)


@mistake("coverage", "This is how often the bound fails. The coverage is how often it holds.")
def failure_rate(*case: Any) -> Any:
    return 1 - right.coverage(*case)


@mistake("coverage", BITS, erratum="EM.2")
def coverage_in_bits(gaps: Array, *bound: Any) -> Any:
    return right.coverage(gaps * np.sqrt(np.log(2)), *bound)


@mistake("quantised_epsilon", "The bias is quantised too: there are d + 1 parameters.")
def no_bias(d: int, N: int, n: int, delta: float) -> Any:
    return right.quantised_epsilon(d - 1, N, n, delta)


@mistake("quantised_epsilon", "The class has N^(d+1) members, not N(d + 1).")
def levels_times_parameters(d: int, N: int, n: int, delta: float) -> Any:
    return right.pac_epsilon(N * (d + 1), n, delta, 1)


@mistake("quantised_epsilon", BITS, erratum="EM.2")
def quantised_in_bits(*case: Any) -> Any:
    return right.quantised_epsilon(*case) / np.sqrt(np.log(2))


@mistake("quantised_epsilon", CAPPED)
def quantised_capped(*case: Any) -> Any:
    return min(right.quantised_epsilon(*case), 1)


@mistake(
    "quantised_epsilon", "N^(d+1) is too large for a machine number. Take its logarithm by hand."
)
def overflowing(d: int, N: int, n: int, delta: float) -> Any:
    return np.sqrt((np.log(N ** (d + 1)) + np.log(2 / delta)) / (2 * n))
