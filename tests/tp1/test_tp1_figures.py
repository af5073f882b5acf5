"""The numbers of the figures and of erratum E8.8, against values from libsvm and another code."""

import numpy as np
import pytest
from pytest import approx

from exercises.tp1.oracle import qp_optimum
from figures import tp1 as figures
from reference import tp1

SETS = figures.in_the_plane()
X, Y = SETS[:2]
OPTIMUM = approx(0.8795, abs=5e-5), approx(2.01929, abs=5e-6), 0.93


def test_the_quadratic_program():
    assert figures.score(SETS, *figures.quadratic_program(X, Y)) == OPTIMUM


@pytest.mark.parametrize(
    ("iterations", "expected"),
    [
        (20, (approx(0.276, abs=5e-4), approx(3.699, abs=5e-4), 0.93)),
        (20_000, (approx(3e-9, abs=5e-10), approx(10), 0.5)),
    ],
)
def test_the_printed_method_drifts_to_zero(iterations, expected):
    assert figures.score(SETS, *figures.printed_method(X, Y, iterations)) == expected


def test_the_repaired_method_reaches_the_optimum():
    assert figures.score(SETS, *figures.repaired_method(X, Y, 2000)) == OPTIMUM


def test_the_printed_method_is_exact_with_one_more_sample_than_features():
    X, y = np.array([[0.0, 2.0, 1.0], [0.0, 0.0, 3.0]]), np.array([-1.0, 1.0, 1.0])
    w, b = figures.quadratic_program(X, y)
    assert np.append(*figures.printed_method(X, y, 1000)) == approx([*w, b], abs=1e-5)


def test_the_digits_have_no_hard_svm_in_the_plane():
    with pytest.raises(ValueError, match="Infeasible"):
        qp_optimum(X, Y, None)


def test_the_reconstructions_keep_the_leading_energy():
    Z, _ = figures.ones_and_sevens()
    kept = [np.sum(figures.reconstructed(Z, p) ** 2) / np.sum(Z**2) for p in figures.RANKS]
    assert kept == approx([0.59, 0.75, 0.89], abs=0.005)
    assert abs(tp1.pca(Z, 1)[0].T @ Z.mean(axis=1)) > 0.99 * np.linalg.norm(Z.mean(axis=1))


@pytest.mark.parametrize(
    ("pair", "mean", "deviation"),
    [((1, 7), 0.952, 0.025), ((3, 8), 0.74, 0.08), ((4, 9), 0.61, 0.05)],
)
def test_the_accuracy_in_the_plane(pair, mean, deviation):
    """The mean of 9 draws is held to three standard errors."""
    assert figures.accuracies(*pair, dims=(2,), draws=9).mean() == approx(mean, abs=deviation)
