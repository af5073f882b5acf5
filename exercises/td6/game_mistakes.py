"""Wrong guesses of the next bit."""

from typing import Any

import numpy as np
from scipy.special import expit

from exercises.common.drawing import Array
from exercises.td6 import symptoms
from exercises.td6.shapes import FLUSH
from grader.checks import mistake
from reference import td6 as right
from reference.td6 import ridge

SAME_BIT = "Your readout learns the bit that the state has just read. Pair z_t with u_{t+1}."


def _states(u: Array, W_in: Array, W_res: Array) -> Array:
    return right.esn_states(u[None], W_in, W_res, np.tanh, np.zeros(len(W_res)))


@mistake("next_bit_score", "Code the bits as u = 2b − 1: the network reads and learns −1 and +1.")
def zeros_and_ones(bits: Array, *others: Any) -> Any:
    return right.next_bit_score((bits + 1) / 2, *others)


@mistake("next_bit_score", SAME_BIT)
def same_bit(bits: Array, W_in: Array, W_res: Array, window: int, gamma: float) -> Any:
    Z = _states(u := 2 * bits - 1, W_in, W_res)
    return ridge(Z[:, -window:], u[-window:], gamma) @ Z[:, -1]


@mistake("next_bit_score", "You train on every pair. Keep the last `window` of them.")
def no_window(bits: Array, W_in: Array, W_res: Array, window: int, gamma: float) -> Any:
    return right.next_bit_score(bits, W_in, W_res, len(bits) - 1, gamma)


@mistake("next_bit_score", "Your window is one pair short: `window` pairs span `window` + 1 bits.")
def short_window(bits: Array, W_in: Array, W_res: Array, window: int, gamma: float) -> Any:
    Z = _states(u := 2 * bits - 1, W_in, W_res)
    return ridge(Z[:, -window:-1], u[len(u) - window + 1 :], gamma) @ Z[:, -1]


@mistake("next_bit_score", "The network must read all the bits. Only the training has a window.")
def window_alone(bits: Array, W_in: Array, W_res: Array, window: int, gamma: float) -> Any:
    return right.next_bit_score(bits[-window - 1 :], W_in, W_res, window, gamma)


@mistake("next_bit_score", "Apply the readout to the last state, which has read the last bit.")
def stale_state(bits: Array, W_in: Array, W_res: Array, window: int, gamma: float) -> Any:
    Z = _states(u := 2 * bits - 1, W_in, W_res)
    return ridge(Z[:, -window - 1 : -1], u[-window:], gamma) @ Z[:, -2]


def _network(bits: Array) -> tuple[Array, Array]:
    u, W_res = 2 * bits - 1, right.orthogonal_reservoir(20, 0.7, 0)
    return u, _states(u, np.full((20, 1), 0.3), W_res)


@mistake(
    "predict_bits",
    "Score t moves when the bits change from t on. Does it use the state z_t, which has read bit "
    "t, or train with bit t as a target? Everything must stop at bit t − 1.",
    recognise=symptoms.moves_with_its_own_bit,
    tunings=[{"state": 0}, {"state": 1}],
)
def reads_its_bit(bits: Array, state: int = 0) -> Any:
    (u, Z), scores = _network(bits), np.zeros(len(bits))
    for t in range(FLUSH, len(bits)):
        scores[t] = ridge(Z[:, t - 80 : t], u[t - 79 : t + 1], 1) @ Z[:, t - state]
    return scores


@mistake(
    "predict_bits",
    "Scores depend on much later bits, as when a readout or a mean is fitted on the whole game.",
    recognise=symptoms.moves_with_much_later_bits,
)
def fitted_on_everything(bits: Array) -> Any:
    u, Z = _network(bits)
    return np.append(0, ridge(Z[:, :-1], u[1:], 1) @ Z[:, :-1])


@mistake(
    "predict_bits",
    "Your guesses would be good with a threshold of ½, as for probabilities. Here the guess is 1 "
    "when the score is above 0: subtract ½.",
    recognise=symptoms.is_centred_on_a_half,
)
def probabilities(bits: Array) -> Any:
    return expit(right.predict_bits(bits))


@mistake(
    "predict_bits",
    "You nearly always guess the previous bit, as when the readout learns the bit that the state "
    "has just read. It must learn u_{t+1} from z_t.",
    recognise=symptoms.repeats_the_last_bit,
)
def remembers(bits: Array) -> Any:
    u, Z = _network(bits)
    return np.append(0, ridge(Z[:, :FLUSH], u[:FLUSH], 0.01) @ Z[:, :-1])
