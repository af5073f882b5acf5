"""What the statement says is what the code does."""

from pathlib import Path

import pytest

from exercises.tp2 import families, figures, yardsticks
from exercises.tp2.skill import LEAD_LAG, MACKEY_GLASS, NOTHING_FROM

STATEMENT = Path(families.__file__).with_name("statement.en.md").read_text("utf-8")


@pytest.mark.parametrize("table", [figures.smoothing_table, figures.assets_table])
def test_its_tables_are_the_measured_ones(table):
    assert "\n".join(table()) in STATEMENT


def test_it_prints_the_generators():
    _, code = Path(families.__file__).read_text("utf-8").split('"""\n\n', 1)
    assert code in STATEMENT


@pytest.mark.parametrize("family", [MACKEY_GLASS, LEAD_LAG])
def test_it_gives_the_scale(family):
    assert f"| ratio ≤ {family.full_marks_at} | ratio ≥ {NOTHING_FROM} |" in STATEMENT
    halfway = (family.full_marks_at + NOTHING_FROM) / 2
    assert [family.share(r) for r in (0, halfway, 1)] == pytest.approx([1, 0.5, 0])


def test_it_has_twenty_points(tp2_exam):
    assert (tp2_exam.assignment.automatic_points, tp2_exam.assignment.manual_points) == (12, 8)


@pytest.mark.parametrize("name", yardsticks.DECENT)
def test_a_decent_network_gets_full_marks(tp2_attempt, name):
    attempt = tp2_attempt("best_forecast", lambda x, shift: yardsticks.DECENT[name](x, shift, 0))
    assert attempt.fraction == 1


@pytest.mark.parametrize("name", yardsticks.POOR)
def test_a_poor_one_does_not(name):
    forecaster, both = yardsticks.POOR[name], (MACKEY_GLASS, LEAD_LAG)
    assert min(f.share(yardsticks.mean_ratio(forecaster, f, seed=0)) for f in both) < 1
