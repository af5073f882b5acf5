"""What the statement says is what the code does."""

import re

import numpy as np
import pytest

from exercises.tp2 import families, yardsticks
from exercises.tp2.skill import LEAD_LAG, MACKEY_GLASS, NOTHING_FROM


@pytest.mark.parametrize(
    ("name", "args"), [("mackey_glass", ()), ("lead_lag", (4,)), ("factor_model", (3, 0.9, False))]
)
def test_it_prints_the_generators(tp2_statement, name, args):
    printed = {"np": np}
    exec(re.search(r"def mackey_glass.*?(?=```)", tp2_statement, re.DOTALL)[0], printed)
    theirs, ours = (f[name](np.random.default_rng(0), 50, *args) for f in (printed, vars(families)))
    assert np.array_equal(theirs, ours)


@pytest.mark.parametrize("family", [MACKEY_GLASS, LEAD_LAG])
def test_it_gives_the_scale(tp2_statement, family):
    assert f"| ratio ≤ {family.full_marks_at} | ratio ≥ {NOTHING_FROM} |" in tp2_statement
    halfway = (family.full_marks_at + NOTHING_FROM) / 2
    assert [family.share(r) for r in (0, halfway, 1)] == pytest.approx([1, 0.5, 0])


def test_the_plain_network_that_it_describes_gets_full_marks(tp2_attempt):
    assert (
        tp2_attempt("best_forecast", lambda x, shift: yardsticks.Esn()(x, shift, 0)).fraction == 1
    )


@pytest.mark.parametrize("name", yardsticks.DECENT | yardsticks.MODEST | yardsticks.POOR)
def test_the_scale_parts_decent_networks_from_poor_ones(name):
    forecaster = (yardsticks.DECENT | yardsticks.MODEST | yardsticks.POOR)[name]
    shares = [f.share(yardsticks.mean_ratio(forecaster, f, 0)) for f in (MACKEY_GLASS, LEAD_LAG)]
    assert (min(shares) < 1) == (name in yardsticks.POOR)
