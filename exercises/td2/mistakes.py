"""Known wrong answers: the course's misprints, and what students really do."""

from functools import reduce
from typing import Any

import numpy as np
from numpy.linalg import norm, solve

from exercises.common.drawing import Array
from exercises.td2.sampling_mistakes import *  # noqa: F403
from exercises.td2.validation_mistakes import *  # noqa: F403
from grader.checks import mistake
from reference import td2 as right
from reference.td2 import Elementwise, Learner

Weights = list[Array]


@mistake("lagrange", "These are broken lines between the points, not one polynomial.")
def broken_lines(x: Array, y: Array, t: Array) -> Any:
    return np.interp(t, np.sort(x), y[np.argsort(x)])


@mistake("lagrange", "The denominators are reversed: they are xᵢ − xⱼ, for the term of yᵢ.")
def reversed_denominators(x: Array, y: Array, t: Array) -> Any:
    return (-1) ** (len(x) - 1) * right.lagrange(x, y, t)


@mistake("lagrange", "The last point is left out: the sum and the products run over all n.")
def last_point_dropped(x: Array, y: Array, t: Array) -> Any:
    return right.lagrange(x[:-1], y[:-1], t)


@mistake("lagrange", "You divide by t − xᵢ, which is 0 at a node. There the value is yᵢ.")
def barycentric(x: Array, y: Array, t: Array) -> Any:
    return np.where(np.isin(t, x), np.nan, right.lagrange(x, y, t))


@mistake("ridge_polynomial", "Your coefficients are in decreasing order. Return a₀ first.")
def decreasing(x: Array, y: Array, gamma: float, b: Array) -> Any:
    return right.ridge_polynomial(x, y, gamma, b)[::-1]


@mistake(
    "ridge_polynomial",
    "Your matrix has the highest power first, as `vander` gives it. Pass `increasing=True` in "
    "Python, or use `fliplr` in Matlab.",
)
def default_vander(x: Array, y: Array, gamma: float, b: Array) -> Any:
    return right.ridge_polynomial(x, y, gamma, b[::-1])[::-1]


@mistake("ridge_polynomial", "The weights bⱼ are ignored: the penalty's matrix is not γI.")
def unweighted(x: Array, y: Array, gamma: float, b: Array) -> Any:
    return right.ridge_polynomial(x, y, gamma, b**0)


@mistake("ridge_polynomial", "Your weights are squared: the penalty is Σ bⱼaⱼ², not Σ (bⱼaⱼ)².")
def squared_weights(x: Array, y: Array, gamma: float, b: Array) -> Any:
    return right.ridge_polynomial(x, y, gamma, b**2)


@mistake(
    "ridge_polynomial", "You average the squared errors. Here they are summed: there is no 1/n."
)
def averaged_errors(x: Array, y: Array, gamma: float, b: Array) -> Any:
    return right.ridge_polynomial(x, y, gamma * len(x), b)


@mistake(
    "ridge_polynomial",
    "You do not penalise the constant a₀. Here it is penalised too, with the weight b₀.",
)
def free_intercept(x: Array, y: Array, gamma: float, b: Array) -> Any:
    return right.ridge_polynomial(x, y, gamma, np.append(0, b[1:]))


@mistake("ridge_polynomial", "The vector γb is added to every row. Put it on the diagonal.")
def broadcast_penalty(x: Array, y: Array, gamma: float, b: Array) -> Any:
    V = np.vander(x, len(b), increasing=True)
    return solve(V.T @ V + gamma * b, V.T @ y)


def _predictions(learner: Learner, X: Array, Y: Array, X_new: Array, truth: Array) -> Array:
    return np.array([learner(X, y, X_new) for y in Y])


@mistake("bias_variance", "Divide the variance by R, not R − 1, so that the two terms add up.")
def unbiased_variance(learner: Learner, X: Array, Y: Array, *test: Array) -> Any:
    bias2, variance = right.bias_variance(learner, X, Y, *test)
    return bias2, variance * len(Y) / (len(Y) - 1)


@mistake("bias_variance", "Your first term is the whole error. Average the runs, then square.")
def whole_error(*case: Any) -> Any:
    bias2, variance = right.bias_variance(*case)
    return bias2 + variance, variance


@mistake("bias_variance", "Square the bias at each test point, and only then average the points.")
def biases_cancel(*case: Any) -> Any:
    return np.mean(_predictions(*case) - case[-1]) ** 2, right.bias_variance(*case)[1]


@mistake("bias_variance", "Your variance mixes the test points. Take it over the runs, at each.")
def pooled_variance(*case: Any) -> Any:
    return right.bias_variance(*case)[0], _predictions(*case).var()


@mistake("network", "You apply σ after the last layer too. That layer is linear.")
def activated_output(weights: Weights, sigma: Elementwise, X: Array) -> Any:
    return sigma(right.network(weights, sigma, X))


@mistake("network", "You apply σ to the input X. It comes only after each hidden layer.")
def activated_input(weights: Weights, sigma: Elementwise, X: Array) -> Any:
    return right.network(weights, sigma, sigma(X))


@mistake("network", "You always use ReLU. Call the function `sigma` that is passed.")
def always_relu(weights: Weights, sigma: Elementwise, X: Array) -> Any:
    return right.network(weights, lambda t: np.maximum(t, 0), X)


@mistake("lipschitz_bound", "α alone does not bound the slope: the weights count.", erratum="E2.3")
def alpha_alone(weights: Weights, alpha: float) -> Any:
    return alpha


@mistake("lipschitz_bound", "L matrices have L − 1 activations between them, not L.")
def one_alpha_too_many(weights: Weights, alpha: float) -> Any:
    return alpha * right.lipschitz_bound(weights, alpha)


@mistake(
    "lipschitz_bound", "You multiply by α once. It counts once for each of the L − 1 activations."
)
def alpha_once(weights: Weights, alpha: float) -> Any:
    return alpha * right.lipschitz_bound(weights, 1)


@mistake(
    "lipschitz_bound",
    "You use the Frobenius norm, which is NumPy's default. The operator norm is `norm(W, 2)`.",
)
def frobenius(weights: Weights, alpha: float) -> Any:
    return alpha ** (len(weights) - 1) * np.prod([norm(W) for W in weights])


@mistake("lipschitz_bound", "The norm of the product is no bound: σ lies between the matrices.")
def norm_of_the_product(weights: Weights, alpha: float) -> Any:
    return alpha ** (len(weights) - 1) * norm(reduce(np.matmul, weights[::-1]), 2)


def _moves(weights: Weights, sigma: Elementwise, X: Array, X_other: Array) -> tuple[Array, Array]:
    rises = right.network(weights, sigma, X) - right.network(weights, sigma, X_other)
    return norm(rises, axis=0), norm(X - X_other, axis=0)


@mistake("largest_slope", "You take the norms of whole matrices. Take a ratio for each column.")
def whole_matrices(*case: Any) -> Any:
    rises, runs = _moves(*case)
    return norm(rises) / norm(runs)


@mistake("largest_slope", "You divide two maxima. Divide for each pair, then take the largest.")
def ratio_of_maxima(*case: Any) -> Any:
    rises, runs = _moves(*case)
    return rises.max() / runs.max()


@mistake("largest_slope", "This is the square of the slope: the norms lack their square root.")
def squared_slope(*case: Any) -> Any:
    return right.largest_slope(*case) ** 2


@mistake(
    "squaring_network",
    "You stop at degree 2L, as Remark 6 prints it. Each layer doubles the degree.",
    erratum="E2.4",
)
def printed_degree(w: Array, b: Array) -> Any:
    return right.squaring_network(w, b)[: 2 * len(w) + 1]


@mistake("squaring_network", "Your coefficients are in decreasing order. Return a₀ first.")
def leading_first(w: Array, b: Array) -> Any:
    return right.squaring_network(w, b)[::-1]


@mistake(
    "squaring_network", "The layers are in reverse order: the first entries of w and b act first."
)
def last_layer_first(w: Array, b: Array) -> Any:
    return right.squaring_network(w[::-1], b[::-1])
