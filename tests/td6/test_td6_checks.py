"""Wrong answers that only one case or one gate can tell from right ones."""

from contextlib import closing

import numpy as np
import pytest
from scipy.linalg import block_diag

from grader.course import Course
from grader.grading.answerers import Trusted
from grader.grading.batch import Run
from grader.grading.judging import judge
from reference import td6


@pytest.fixture(scope="module")
def attempt():
    exam = Run(Course().assignment("td6"), ("block_reservoir", "predict_bits")).exam()

    def attempt(task, function):
        with closing(Trusted(exam.suites[task], function)) as answerer:
            return judge(exam.suites[task], exam.bank, answerer)

    return attempt


def test_blocks_seeded_by_multiples_of_the_seed_are_equal_for_seed_zero(attempt):
    def by_multiples(sizes, radii, seed):
        seeds = [seed * (i + 1) for i in range(len(sizes))]
        return block_diag(*map(td6.gaussian_reservoir, sizes, radii, seeds))

    assert "not independent" in str(
        attempt("block_reservoir", by_multiples).worst["twin_blocks"].problem
    )


def test_a_faint_leak_shows_in_guesses_of_zero_or_one(attempt):
    def trained_on_its_own_bit(bits):
        u, guesses = 2 * bits - 1, np.zeros(len(bits))
        W_in = np.random.default_rng(0).normal(0, 0.3, (10, 1))
        W_res = td6.orthogonal_reservoir(10, 0.7, 1)
        Z = td6.esn_states(u[None], W_in, W_res, np.tanh, np.zeros(10))
        for t in range(100, len(bits)):
            guesses[t] = td6.ridge(Z[:, t - 100 : t], u[t - 99 : t + 1], 10) @ Z[:, t - 1] > 0
        return guesses

    result = attempt("predict_bits", trained_on_its_own_bit)
    assert result.fraction == 0
    assert result.hint.startswith("Score t uses bit t")
