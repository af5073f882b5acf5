"""Known wrong answers in preparing the digits, and in scoring and drawing a classifier."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from numpy.linalg import eigh, svd
from sklearn.svm import SVC

from exercises.common.drawing import Array
from exercises.tp1 import symptoms
from grader.checks import mistake
from reference import tp1 as right


@mistake("select_pair", "The labels are swapped: a is +1 and b is −1.")
def swapped_labels(Z: Array, labels: Array, a: int, b: int, m: int) -> Any:
    Z_ab, y = right.select_pair(Z, labels, a, b, m)
    return Z_ab, -y


@mistake(
    "select_pair", "The columns are in the order of Z. Those of a come first, then those of b."
)
def original_order(Z: Array, labels: Array, a: int, b: int, m: int) -> Any:
    columns = np.sort(np.r_[np.flatnonzero(labels == a)[:m], np.flatnonzero(labels == b)[:m]])
    return Z[:, columns], np.where(labels[columns] == a, 1.0, -1.0)


@mistake("select_pair", "The labels must be +1 and −1, not 1 and 0.")
def zero_and_one(Z: Array, labels: Array, a: int, b: int, m: int) -> Any:
    Z_ab, y = right.select_pair(Z, labels, a, b, m)
    return Z_ab, (y + 1) / 2


def _centred(Z: Array) -> Any:
    return Z - Z.mean(axis=1, keepdims=True)


@mistake(
    "pca",
    "Your U is that of the centred data, as in scikit-learn's PCA. Here Z is not centred.",
    recognise=symptoms.has_centred_axes,
    erratum="E8.9",
)
def centred(Z: Array, p: int) -> Any:
    return right.pca(_centred(Z), p)


@mistake(
    "pca",
    "The vectors are in increasing order, as `eigh` and Matlab's `eig` give them. The largest "
    "comes first.",
    recognise=symptoms.has_reversed_axes,
)
def increasing(Z: Array, p: int) -> Any:
    U = eigh(Z @ Z.T)[1][:, -p:]
    return U, U.T @ Z


@mistake("pca", "You take rows of U. The singular vectors are its columns.")
def rows_of_u(Z: Array, p: int) -> Any:
    U = svd(Z)[0][:p].T
    return U, U.T @ Z


@mistake("split", "You take the first 2m columns, whatever their class. Take m of each class.")
def first_columns(X: Array, y: Array, m: int) -> Any:
    return X[:, : 2 * m], y[: 2 * m], X[:, 2 * m :], y[2 * m :]


@mistake("split", "You assume that each half of X is one class. Find the classes from y.")
def halves(X: Array, y: Array, m: int) -> Any:
    train = np.isin(np.arange(len(y)), np.r_[:m, len(y) // 2 : len(y) // 2 + m])
    return X[:, train], y[train], X[:, ~train], y[~train]


@mistake("split", "You keep m test samples of each class. All the others go to the test set.")
def short_test_set(X: Array, y: Array, m: int) -> Any:
    test = np.concatenate([np.flatnonzero(y == label)[m : 2 * m] for label in (1, -1)])
    return *right.split(X, y, m)[:2], X[:, test], y[test]


@mistake("accuracy", "This is a percentage. Return a fraction, between 0 and 1.")
def percentage(X: Array, y: Array, w: Array, b: float) -> Any:
    return 100 * right.accuracy(X, y, w, b)


@mistake("accuracy", "The bias is missing from your prediction.")
def accuracy_without_bias(X: Array, y: Array, w: Array, b: float) -> Any:
    return right.accuracy(X, y, w, 0)


@mistake("accuracy", "A sample on the hyperplane is not classified: test > 0, not ≥ 0.")
def ties_count(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.mean(y * (w @ X + b) >= 0)


@mistake("accuracy", "You average the two classes' rates, which only suits balanced classes.")
def mean_of_the_classes(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.mean([right.accuracy(X[:, y == c], y[y == c], w, b) for c in (1, -1)])


def _picture(X: Array, w: Array, b: float) -> Any:
    plt.scatter(*X)
    plt.plot(X[0], -(w[0] * X[0] + b) / w[1])


@mistake(
    "plot_separator",
    "Your line is wᵀx = b. Check the sign of b when you solve wᵀx + b = 0 for the second "
    "coordinate.",
    recognise=symptoms.draws_the_opposite_bias,
)
def bias_negated(X: Array, y: Array, w: Array, b: float) -> Any:
    return _picture(X, w, -b)


@mistake(
    "plot_separator",
    "The two entries of w are swapped in your line.",
    recognise=symptoms.draws_swapped_entries,
)
def entries_swapped(X: Array, y: Array, w: Array, b: float) -> Any:
    return _picture(X, w[::-1], b)


@mistake(
    "plot_separator",
    "Your line goes through the origin: b is missing.",
    recognise=symptoms.draws_no_bias,
)
def through_the_origin(X: Array, y: Array, w: Array, b: float) -> Any:
    return _picture(X, w, 0)


@mistake(
    "plot_separator",
    "The slope of your line has the wrong sign. With x = (x₁, x₂) and w = (w₁, w₂), solving wᵀx + "
    "b = 0 gives x₂ = −(w₁x₁ + b) / w₂.",
    recognise=symptoms.draws_the_opposite_slope,
)
def slope_negated(X: Array, y: Array, w: Array, b: float) -> Any:
    return _picture(X, w * [-1, 1], b)


def _scores(projections: Any, y: Array, y_test: Array, lam: float) -> Any:
    model = SVC(kernel="linear", C=1 / (len(y) * lam))
    return np.array([model.fit(X.T, y).score(X_test.T, y_test) for X, X_test in projections])


@mistake("accuracy_by_dimension", "These are the accuracies on the training set.")
def training_accuracy(
    Z: Array, y: Array, Z_test: Array, y_test: Array, dims: Any, lam: float
) -> Any:
    return right.accuracy_by_dimension(Z, y, Z, y, dims, lam)


@mistake("accuracy_by_dimension", "The test set has its own PCA. Project it with the training U.")
def two_pcas(Z: Array, y: Array, Z_test: Array, y_test: Array, dims: Any, lam: float) -> Any:
    return _scores([(right.pca(Z, p)[1], right.pca(Z_test, p)[1]) for p in dims], y, y_test, lam)


@mistake("accuracy_by_dimension", "Your U has seen the test set. Fit it on Z_train alone.")
def pca_on_everything(
    Z: Array, y: Array, Z_test: Array, y_test: Array, dims: Any, lam: float
) -> Any:
    bases = [right.pca(np.hstack([Z, Z_test]), p)[0] for p in dims]
    return _scores([(U.T @ Z, U.T @ Z_test) for U in bases], y, y_test, lam)


@mistake(
    "accuracy_by_dimension",
    "Your PCA centres the data. Here it is not centred, as in `pca`.",
    erratum="E8.9",
)
def centred_pca(Z: Array, y: Array, Z_test: Array, y_test: Array, dims: Any, lam: float) -> Any:
    bases = [right.pca(_centred(Z), p)[0] for p in dims]
    return _scores([(U.T @ Z, U.T @ Z_test) for U in bases], y, y_test, lam)


@mistake(
    "accuracy_by_dimension", "Your SVM has C = 1/λ. With n samples, C is 1/(nλ).", erratum="E8.2"
)
def penalty_without_n(
    Z: Array, y: Array, Z_test: Array, y_test: Array, dims: Any, lam: float
) -> Any:
    return right.accuracy_by_dimension(Z, y, Z_test, y_test, dims, lam / len(y))
