"""Wrong extreme learning machines."""

from typing import Any

import numpy as np
from numpy.linalg import pinv, solve

from exercises.common.drawing import Array
from exercises.td6 import symptoms
from grader.checks import Failure, mistake, relative_error
from reference import td6 as right
from reference.td6 import Activation, ridge

MEAN = "The squared errors are summed, not averaged: the matrix to invert holds γI, not nγI."
INVERTED = "Here γ multiplies the penalty: the matrix holds γI. With I/γ, it multiplies the errors."


@mistake("elm_fit", MEAN)
def fit_on_a_mean(X: Array, Y: Array, W_in: Array, sigma: Activation, gamma: float) -> Any:
    return right.elm_fit(X, Y, W_in, sigma, gamma * X.shape[1])


@mistake("elm_fit", INVERTED, erratum="E6.2")
def fit_inverted(X: Array, Y: Array, W_in: Array, sigma: Activation, gamma: float) -> Any:
    return right.elm_fit(X, Y, W_in, sigma, 1 / gamma)


@mistake("elm_fit", "The activation is missing: the features are σ(W_in X), not W_in X.")
def no_activation(X: Array, Y: Array, W_in: Array, sigma: Activation, gamma: float) -> Any:
    return ridge(W_in @ X, Y, gamma)


@mistake("elm_fit", "The activation is the argument `sigma`, which is not always tanh.")
def fit_with_tanh(X: Array, Y: Array, W_in: Array, sigma: Activation, gamma: float) -> Any:
    return right.elm_fit(X, Y, W_in, np.tanh, gamma)


@mistake("elm_fit", "This is plain least squares: the penalty γ‖W_out‖² is missing.")
def no_penalty(X: Array, Y: Array, W_in: Array, sigma: Activation, gamma: float) -> Any:
    return Y @ pinv(sigma(W_in @ X))


@mistake("kernel_predict", MEAN)
def kernel_on_a_mean(K: Array, K_test: Array, Y: Array, gamma: float) -> Any:
    return right.kernel_predict(K, K_test, Y, gamma * len(K))


@mistake("kernel_predict", INVERTED, erratum="E6.2")
def kernel_inverted(K: Array, K_test: Array, Y: Array, gamma: float) -> Any:
    return right.kernel_predict(K, K_test, Y, 1 / gamma)


@mistake("kernel_predict", "K_test is transposed: a test point is one of its columns, not a row.")
def points_as_rows(K: Array, K_test: Array, Y: Array, gamma: float) -> Any:
    return right.kernel_predict(K, K_test.T, Y, gamma)


@mistake(
    "elm_lssvm",
    "`gamma_svm` multiplies the errors, and the ELM's γ the penalty: γ = 1 / gamma_svm.",
    erratum="E6.2",
)
def same_gamma(X: Array, y: Array, W_in: Array, sigma: Activation, gamma_svm: float) -> Any:
    return right.elm_lssvm(X, y, W_in, sigma, 1 / gamma_svm)


@mistake(
    "elm_lssvm",
    "This is the plain ELM, with b = 0. The features σ(W_in x) are not centred, so b is not 0.",
    erratum="E6.2",
)
def no_bias(X: Array, y: Array, W_in: Array, sigma: Activation, gamma_svm: float) -> Any:
    return ridge(sigma(W_in @ X), y, 1 / gamma_svm), 0.0


def _on_centred_inputs(X: Array, y: Array, W_in: Array, sigma: Activation, gamma_svm: float) -> Any:
    return ridge(sigma(W_in @ (X - X.mean(axis=1, keepdims=True))), y, 1 / gamma_svm)


def _centres_the_inputs(failure: Failure) -> bool:
    """Whether or not the labels are centred too, and whatever b is made of it."""
    X, y, *others = failure.args
    wrong = (_on_centred_inputs(X, labels, *others) for labels in (y, y - y.mean()))
    w = failure.output[0]
    is_wrong = relative_error(w, failure.expected[0]) > 1e-5
    return is_wrong and any(relative_error(w, other) < 1e-5 for other in wrong)


@mistake(
    "elm_lssvm",
    "You centre the inputs X. It is the features σ(W_in X) that must be centred.",
    recognise=_centres_the_inputs,
    erratum="E6.2",
)
def inputs_centred(X: Array, y: Array, W_in: Array, sigma: Activation, gamma_svm: float) -> Any:
    return _on_centred_inputs(X, y - y.mean(), W_in, sigma, gamma_svm), y.mean()


@mistake("elm_lssvm", "A neuron that is always 1 has its weight penalised, and b must not be.")
def penalised_bias(X: Array, y: Array, W_in: Array, sigma: Activation, gamma_svm: float) -> Any:
    Z = np.vstack([sigma(W_in @ X), np.ones(len(y))])
    w = solve(Z @ Z.T + np.eye(len(Z)) / gamma_svm, Z @ y)
    return w[:-1], w[-1]


@mistake("elm_lssvm", "w is right, and b = mean(y) only suits centred features. Undo the centring.")
def centred_bias(X: Array, y: Array, W_in: Array, sigma: Activation, gamma_svm: float) -> Any:
    return right.elm_lssvm(X, y, W_in, sigma, gamma_svm)[0], y.mean()


@mistake(
    "fourier_layer",
    "These neurons are real: there is no i, in the cosine, in the sine or in an exponential.",
    recognise=symptoms.is_imaginary,
    tunings=[{"dtype": complex}, {"dtype": float}],
    erratum="E6.4",
)
def imaginary_angle(X: Array, W_in: Array, dtype: type = float) -> Any:
    A = 1j * W_in @ X
    A[::2], A[1::2] = np.cos(A[::2]), np.sin(A[1::2])
    return np.sqrt(2 / len(A)) * (A.real if dtype is float else A)


@mistake(
    "fourier_layer",
    "With standard Gaussian weights, a factor 2π gives the kernel exp(−2π²‖x − x′‖²). Drop it.",
    erratum="E6.5",
)
def two_pi(X: Array, W_in: Array) -> Any:
    return right.fourier_layer(X, 2 * np.pi * W_in)


@mistake(
    "fourier_layer",
    "With c = 1, the kernel is a sum of N terms and grows with N. It must be an average.",
    erratum="E6.6",
)
def summed(X: Array, W_in: Array) -> Any:
    return right.fourier_layer(X, W_in) * np.sqrt(len(W_in) / 2)


@mistake(
    "fourier_layer",
    "With c = 1/√N, the kernel tends to half the Gaussian one: cos² and sin² each average ½.",
    erratum="E6.6",
)
def halved(X: Array, W_in: Array) -> Any:
    return right.fourier_layer(X, W_in) / np.sqrt(2)


@mistake("fourier_layer", "The kernel is a product of two layers, so 2/N is c², not c.")
def no_root(X: Array, W_in: Array) -> Any:
    return right.fourier_layer(X, W_in) * np.sqrt(2 / len(W_in))


@mistake(
    "fourier_layer",
    "Your first row is a sine. The cosines come first: they are rows 0, 2, 4… in Python, and rows "
    "1, 3, 5… in Matlab.",
)
def sine_first(X: Array, W_in: Array) -> Any:
    A = W_in @ X
    A[::2], A[1::2] = np.sin(A[::2]), np.cos(A[1::2])
    return np.sqrt(2 / len(A)) * A


@mistake("fourier_layer", "Each sine has its own row of W_in. Yours share those of the cosines.")
def shared_weights(X: Array, W_in: Array) -> Any:
    return right.fourier_layer(X, W_in[::2].repeat(2, axis=0))
