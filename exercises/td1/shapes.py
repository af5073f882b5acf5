"""What each task returns, from its arguments."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from grader.checks import Array, Parts, Shapes, tr

MOST_NEURONS = 5000
Fill = Callable[[tuple[int, ...]], Any]


class AnyWidth:
    """One layer, with as many neurons as the answer's first part has entries."""

    def __init__(self, of_width: Callable[[int], Parts]) -> None:
        self._of_width = of_width

    def accept(self, value: Any, name: str, notes: list[str]) -> Any:
        try:
            width = np.size(value[0])
        except (TypeError, LookupError, ValueError):
            width = 1  # `Parts` says what is wrong
        assert width <= MOST_NEURONS, tr(
            "The network has {width} neurons; at most {most} are allowed.",
            width=width,
            most=MOST_NEURONS,
        )
        return self._of_width(width).accept(value, name, notes)

    def filled(self, fill: Fill) -> Any:
        return self._of_width(3).filled(fill)


class ByLayer:
    """A list of arrays. A check receives it as a tuple."""

    def __init__(self, stem: str, shapes: Sequence[tuple[int, ...]]) -> None:
        self._count = len(shapes)
        self._parts = Parts(**{f"{stem}[{i}]": Array(*shape) for i, shape in enumerate(shapes)})

    def accept(self, value: Any, name: str, notes: list[str]) -> Any:
        assert isinstance(value, list | tuple) and len(value) == self._count, tr(
            "{name} must be a list (in Matlab, a cell array) with one array for each layer, "
            "{count} in all.",
            name=name,
            count=self._count,
        )
        return self._parts.accept(tuple(value), name, notes)

    def filled(self, fill: Fill) -> Any:
        return self._parts.filled(fill)


def network(widths: Sequence[int], prefix: str = "") -> Parts:
    shapes: dict[str, list[tuple[int, ...]]] = {
        f"{prefix}weights": [(N, p) for p, N in pairwise(widths)],
        f"{prefix}biases": [(N,) for N in widths[1:]],
    }
    return Parts(**{stem: ByLayer(stem, layers) for stem, layers in shapes.items()})


ON_THE_LINE = AnyWidth(lambda N: Parts(a=Array(N), w=Array(N), b=Array(N)))

SHAPES: Shapes = {
    "neuron": lambda X, w, z0: Parts(b=Array(), outputs=Array(X.shape[1])),
    "activate": lambda T, name: Array(*T.shape),
    "feed_forward": lambda X, weights, biases, name: Array(len(biases[-1]), X.shape[1]),
    "product_to_sum": lambda W, b: AnyWidth(
        lambda N: Parts(a=Array(N), V=Array(N, W.shape[1]), c=Array(N))
    ),
    "cosine_squasher": lambda t: Array(len(t)),
    "cosine_network": lambda M: ON_THE_LINE,
    "approximate": lambda knots, values, eps: ON_THE_LINE,
    "svm_bias": lambda X, y, w: Array(),
    "lssvm_solution": lambda X, y, gamma: Parts(w=Array(len(X)), b=Array(), alpha=Array(len(y))),
    "lssvm_scores": lambda X, y, gamma, X_new: Array(X_new.shape[1]),
    "fourier_kernel": lambda X, Z, Omega: Array(X.shape[1], Z.shape[1]),
    "gaussian_kernel": lambda X, Z, sigma: Array(X.shape[1], Z.shape[1]),
    "draw_frequencies": lambda p, N, sigma, seed: Array(p, N),
    "softmax": lambda S: Array(*S.shape),
    "cross_entropy": lambda S, labels: Array(),
    "backpropagate": lambda X, labels, weights, biases, name: network(
        [len(X), *map(len, biases)], "grad_"
    ),
    "train_epoch": lambda X, labels, weights, biases, name, rate, batch: network(
        [len(X), *map(len, biases)]
    ),
    "train_perceptron": lambda X, labels, hidden, name: network([len(X), *hidden, 10]),
}
