"""Known wrong forward passes, losses, gradients and epochs."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from scipy.special import expit

from exercises.common.drawing import Array
from exercises.td1 import symptoms
from grader.checks import mistake
from reference import td1 as right

Arrays = list[Array]
UNDERFLOW = (
    "You take the logarithm of a softmax, as listing 1.2 does, and the softmax has rounded to 0. "
    "Simplify log(softmax) on paper first."
)


@mistake("activate", "sign is −1 for t < 0. Yours is the step, which is 0 there.")
def step_for_sign(T: Array, name: str) -> Any:
    return 1.0 * (T > 0) if name == "sign" else right.activate(T, name)


@mistake("activate", "Your sign gives 1 at t = 0. It must give 0 there.")
def sign_of_zero(T: Array, name: str) -> Any:
    return np.where(T >= 0, 1.0, -1.0) if name == "sign" else right.activate(T, name)


@mistake("activate", "Your sigmoid decreases: the exponent is −t.")
def falling_sigmoid(T: Array, name: str) -> Any:
    return right.activate(-T if name == "sigmoid" else T, name)


@mistake(
    "activate",
    "You take the largest entry of each column, as `np.max(T, 0)` does. Compare each entry with "
    "0: `np.maximum(T, 0)` in Python, `max(T, 0)` in Matlab.",
)
def max_for_maximum(T: Array, name: str) -> Any:
    return np.max(T, 0) if name == "relu" else right.activate(T, name)


@mistake("feed_forward", "You apply σ to the last layer too. Its scores are left as they are.")
def activated_scores(X: Array, weights: Arrays, biases: Arrays, name: str) -> Any:
    return right.activate(right.feed_forward(X, weights, biases, name), name)


@mistake("feed_forward", "The last layer's bias is missing. Listing 1.2 has none; this sheet does.")
def no_last_bias(X: Array, weights: Arrays, biases: Arrays, name: str) -> Any:
    return right.feed_forward(X, weights, biases, name) - biases[-1][:, None]


@mistake("feed_forward", "You add the bias after σ. It is added before: σ(Wx + b).")
def bias_outside(X: Array, weights: Arrays, biases: Arrays, name: str) -> Any:
    for W, b in zip(weights[:-1], biases, strict=False):
        X = right.activate(W @ X, name) + b[:, None]
    return weights[-1] @ X + biases[-1][:, None]


@mistake(
    "feed_forward",
    "You add b to each row of WX, as Python's `W @ X + b` does. Add it to each column: "
    "`b[:, None]` in Python, `b(:)` in Matlab.",
)
def bias_along_the_rows(X: Array, weights: Arrays, biases: Arrays, name: str) -> Any:
    for W, b in zip(weights[:-1], biases, strict=False):
        X = right.activate(W @ X + b, name)
    return weights[-1] @ X + biases[-1]


@mistake(
    "softmax",
    "Your rows add up to 1. A sample is a column: sum with `axis=0` in Python, along dimension 1 "
    "in Matlab.",
)
def along_the_rows(S: Array) -> Any:
    return right.softmax(S.T).T


@mistake(
    "softmax",
    "The whole matrix adds up to 1. Each column must: sum with `axis=0` in Python, along "
    "dimension 1 in Matlab.",
)
def over_everything(S: Array) -> Any:
    return right.softmax(S.reshape(-1, 1)).reshape(S.shape)


@mistake("softmax", "The exponential overflows. Subtract each column's maximum first.")
def no_shift(S: Array) -> Any:
    with np.errstate(all="ignore"):
        return np.exp(S) / np.exp(S).sum(axis=0)


@mistake(
    "softmax",
    "You subtract the maximum of the whole matrix, so a low column gives 0/0. Use each column's.",
)
def one_shift_for_all(S: Array) -> Any:
    return no_shift(S - S.max())


@mistake("cross_entropy", "This is the sum over the samples. Take their mean.")
def summed_loss(S: Array, labels: Array) -> Any:
    return right.cross_entropy(S, labels) * len(labels)


@mistake("cross_entropy", "You average over the classes too. Divide by n, not by kn.")
def mean_over_the_classes(S: Array, labels: Array) -> Any:
    return right.cross_entropy(S, labels) / len(S)


@mistake("cross_entropy", "The minus sign is missing: a loss is positive.")
def log_likelihood(S: Array, labels: Array) -> Any:
    return -right.cross_entropy(S, labels)


@mistake("cross_entropy", UNDERFLOW, erratum="E1.8")
def printed_loss(S: Array, labels: Array) -> Any:
    with np.errstate(all="ignore"):
        return -np.sum(np.eye(len(S))[:, labels] * np.log(right.softmax(S))) / len(labels)


@mistake("cross_entropy", UNDERFLOW, erratum="E1.8")
def log_of_zero(S: Array, labels: Array) -> Any:
    return floored_probability(S, labels, 0)


@mistake(
    "cross_entropy",
    "Your loss is far too small for a very unlikely label, as when a constant is added under the "
    "logarithm, or a value is clipped. Simplify log(softmax) on paper instead.",
    recognise=symptoms.is_capped,
    tunings=[{"floor": 1e-12}, {"floor": 1e-300}],
)
def floored_probability(S: Array, labels: Array, floor: float) -> Any:
    with np.errstate(all="ignore"):
        return -np.mean(np.log(right.softmax(S)[labels, np.arange(len(labels))] + floor))


def _tuples(network: right.Network) -> Any:
    """Outputs of the wrong shape are compared as tuples."""
    return tuple(map(tuple, network))


def _with_slope(slope: Callable[[Array], Any], only: Sequence[str], *case: Any) -> Any:
    """Backpropagation that takes σ′ to be `slope` of the pre-activation, for some activations."""
    X, labels, weights, biases, name = case
    if name not in only:
        return right.backpropagate(*case)
    *hidden, S = (
        right.feed_forward(X, weights[: i + 1], biases[: i + 1], name) for i in range(len(weights))
    )
    deltas = [(right.softmax(S) - np.eye(len(S))[:, labels]) / len(labels)]
    for W, T in zip(weights[:0:-1], hidden[::-1], strict=True):
        deltas.insert(0, slope(T) * (W.T @ deltas[0]))
    inputs = [X, *(right.activate(T, name) for T in hidden)]
    return [d @ x.T for d, x in zip(deltas, inputs, strict=True)], [d.sum(axis=1) for d in deltas]


@mistake("backpropagate", "This is the gradient of the sum of the losses. Divide by n.")
def summed_gradient(*case: Any) -> Any:
    return tuple([len(case[1]) * grad for grad in part] for part in right.backpropagate(*case))


@mistake("backpropagate", "The biases' gradients are divided by n twice.")
def mean_of_a_mean(*case: Any) -> Any:
    grad_weights, grad_biases = right.backpropagate(*case)
    return grad_weights, [grad / len(case[1]) for grad in grad_biases]


@mistake("backpropagate", "Your lists run from the last layer to the first. Reverse them.")
def last_layer_first(*case: Any) -> Any:
    return tuple(part[::-1] for part in _tuples(right.backpropagate(*case)))


@mistake("backpropagate", "The factor σ′ is missing where the gradient goes down a layer.")
def no_slope(*case: Any) -> Any:
    return _with_slope(np.ones_like, ["relu", "sigmoid", "sign"], *case)


@mistake("backpropagate", "Your relu has slope 1 everywhere. Do you test its output with ≥ 0?")
def relu_never_dead(*case: Any) -> Any:
    return _with_slope(np.ones_like, ["relu"], *case)


@mistake("backpropagate", "You give sign a slope of 1. It is flat, so no gradient goes through it.")
def straight_through(*case: Any) -> Any:
    return _with_slope(np.ones_like, ["sign"], *case)


@mistake("backpropagate", "You evaluate σ′ at the neuron's output σ(t). It is wanted at t.")
def slope_at_the_output(*case: Any) -> Any:
    return _with_slope(lambda T: expit(expit(T)) * expit(-expit(T)), ["sigmoid"], *case)


@mistake("backpropagate", "The sigmoid's slope is σ(t)(1 − σ(t)). You use t(1 − t).")
def formula_at_the_input(*case: Any) -> Any:
    return _with_slope(lambda T: T * (1 - T), ["sigmoid"], *case)


@mistake("train_epoch", "You climb the loss. Subtract the gradient.")
def ascent(*case: Any) -> Any:
    X, labels, weights, biases, name, rate, batch = case
    return right.train_epoch(X, labels, weights, biases, name, -rate, batch)


@mistake("train_epoch", "You make one step on all the samples. Make one on each mini-batch.")
def one_step(*case: Any) -> Any:
    X, labels, weights, biases, name, rate, _ = case
    return right.train_epoch(X, labels, weights, biases, name, rate, len(labels))


@mistake("train_epoch", "The last mini-batch is dropped when it is short. It makes a step too.")
def whole_batches_only(*case: Any) -> Any:
    X, labels, weights, biases, name, rate, batch = case
    kept = len(labels) // batch * batch
    return right.train_epoch(X[:, :kept], labels[:kept], weights, biases, name, rate, batch)


@mistake("train_epoch", "The biases never move. Update them with the weights.")
def fixed_biases(*case: Any) -> Any:
    X, labels, weights, biases, name, rate, batch = case
    for start in range(0, len(labels), batch):
        part = slice(start, start + batch)
        weights, _ = right.train_epoch(X[:, part], labels[part], weights, biases, name, rate, batch)
    return weights, biases
