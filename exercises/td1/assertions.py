"""What is asked of the answers that are networks, which are not unique."""

from collections.abc import Callable, Sequence

import numpy as np
from sklearn.neural_network import MLPRegressor

from exercises.common.drawing import Array
from grader.checks import assert_close, award, show, tr

Layer = tuple[Array, Array, Array]
Network = tuple[Sequence[Array], Sequence[Array]]
Curve = Callable[[Array], Array]

EXACT = 1e-4  # for the cosine network
# Over draws of the digits and of the start, a tuned training scores 88 % (77 % with sign), with a
# deviation of 1.5 points at most. So each bar is at least 8 deviations below it.
BARS = {"relu": 0.75, "sigmoid": 0.75, "sign": 0.65}


def logistic(T: Array) -> Array:
    return np.asarray((1 + np.tanh(T / 2)) / 2)


def tabulated(table: Array) -> Curve:
    return lambda T: np.interp(T, np.linspace(-np.pi / 2, np.pi / 2, len(table)), table)


def curve_of(layer: Layer, sigma: Curve, t: Array) -> Array:
    a, w, b = layer
    return np.concatenate([sigma(np.outer(part, w) + b) @ a for part in np.array_split(t, 8)])


def sum_of_cosines(layer: Layer, points: Array) -> Array:
    a, V, c = layer
    return np.asarray(a @ np.cos(V @ points + c[:, None]))


def probes(layer: Layer, knots: Array) -> Array:
    """A grid, the knots, and both sides of the tallest steps, where a staircase errs the most."""
    a, w, b = layer
    tallest = [i for i in np.argsort(-abs(a))[:300] if abs(w[i]) > 1e-9]
    sides = (np.c_[[-6, 6]] - b[tallest]) / w[tallest]
    grid = np.linspace(knots[0], knots[-1], 1009)
    return np.unique(np.r_[grid, knots, sides.ravel()].clip(knots[0], knots[-1]))


def assert_within(t: Array, got: Array, target: Array, eps: float) -> None:
    worst = np.argmax(errors := abs(got - target))
    assert errors[worst] <= eps * (1 + 1e-6), tr(
        "At t = {t:.6g}, your network gives {got:.6g} instead of {target:.6g}: the error is "
        "{error:.4g}, and at most {eps:g} is allowed.",
        t=t[worst],
        got=got[worst],
        target=target[worst],
        error=errors[worst],
        eps=eps,
    )


def assert_is_cosine(M: float, layer: Layer, table: Array) -> None:
    t = np.linspace(-M, M, 801)
    assert_within(t, curve_of(layer, tabulated(table), t), np.cos(t), EXACT)


def assert_approximates(knots: Array, values: Array, eps: float, layer: Layer) -> None:
    t = probes(layer, knots)
    assert_within(t, curve_of(layer, logistic, t), np.interp(t, knots, values), eps)


def assert_is_product(points: Array, layer: Layer, expected: Array) -> None:
    got = sum_of_cosines(layer, points)
    worst = np.argmax(abs(got - expected))
    assert abs(got - expected)[worst] <= 1e-6, tr(
        "At x = {x}, your sum of cosines is {got:.7g}, and the product is {expected:.7g}.",
        x=show(points[:, worst]),
        got=got[worst],
        expected=expected[worst],
    )


def assert_layers_close(got: Network, expected: Network, prefix: str = "", **bounds: float) -> None:
    """Array by array, since a deep layer's may be tiny, and from the last, as errors travel."""
    for i in reversed(range(len(got[0]))):
        for part, stem in enumerate(("weights", "biases")):
            assert_close(got[part][i], expected[part][i], f"`{prefix}{stem}[{i}]`", **bounds)


def outputs(network: Network, name: str, X: Array, last: str = "identity") -> Array:
    """By scikit-learn, so that a kit holds no forward pass. Its sign is an endlessly steep tanh."""
    model = MLPRegressor(activation={"relu": "relu", "sigmoid": "logistic", "sign": "tanh"}[name])
    gains = [1e100 if name == "sign" else 1.0] * (len(network[0]) - 1) + [1.0]
    model.coefs_, model.intercepts_ = (
        [gain * array.T for gain, array in zip(gains, arrays, strict=True)] for arrays in network
    )
    model.n_layers_, model.out_activation_ = len(gains) + 1, last
    with np.errstate(all="ignore"):  # a network that has diverged
        return np.asarray(model.predict(X.T).T)


def predicted(network: Network, name: str, X: Array) -> Array:
    return np.asarray(outputs(network, name, X).argmax(axis=0))


def assert_learns(network: Network, name: str, X_test: Array, labels_test: Array) -> None:
    accuracy, bar = float(np.mean(predicted(network, name, X_test) == labels_test)), BARS[name]
    message = tr(
        "The network is right on {accuracy:.1%} of the test digits; {bar:.0%} is needed.",
        accuracy=accuracy,
        bar=bar,
    )
    award(2 * accuracy / bar - 1, message)
