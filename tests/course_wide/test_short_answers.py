"""The keys of the course's short answers, each against a computation."""

import itertools
import json

import numpy as np
import pytest

from reference import td3, td5, td7

NAMES = ["frobenius", "fisher", "kl"]


def test_the_share_of_a_sample_that_a_resample_holds():
    drawn = np.random.default_rng(0).integers(10**6, size=10**6)
    assert td3.resampled_share == pytest.approx(len(np.unique(drawn)) / 10**6, abs=0.002)


def test_the_symmetric_and_the_invariant_distances():
    X, Y, M = np.random.default_rng(0).normal(size=(3, 4, 4))
    A, B, d = X @ X.T, Y @ Y.T, td3.covariance_distance
    assert td3.symmetric_distances == [n for n in NAMES if np.isclose(d(A, B, n), d(B, A, n))]
    moved = M @ A @ M.T, M @ B @ M.T
    assert td3.invariant_distances == [n for n in NAMES if np.isclose(d(A, B, n), d(*moved, n))]


def test_the_number_of_monomials():
    assert td5.monomial_count == sum(i + j <= 4 for i, j in itertools.product(range(5), repeat=2))


def test_the_logarithms_are_natural():
    """At that epsilon, Hoeffding's bound over the class is delta only in base e."""
    log = {"2": np.log2, "e": np.log, "10": np.log10}[td7.logarithm_base]
    epsilon = np.sqrt((log(50) + log(2 / 0.05)) / (2 * 100))
    assert 50 * 2 * np.exp(-2 * 100 * epsilon**2) == pytest.approx(0.05)


def test_they_are_graded_and_move_no_mark(grader, tmp_path):
    (tmp_path / "right.py").write_text("monomial_count = 15")
    (tmp_path / "wrong.py").write_text("monomial_count = 19")
    done = grader(
        "grade", "td5", "right.py", "wrong.py", "--json", "--allow-unconfined", course=None
    )
    rows = json.loads(done.stdout)["submissions"]
    verdicts = [t["status"] for row in rows for t in row["tasks"] if t["id"] == "monomial_count"]
    assert verdicts == ["passed", "failed"]
    assert [(row["score"], row["max_score"]) for row in rows] == [(0, 12)] * 2
