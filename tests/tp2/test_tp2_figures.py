"""The figures' numbers, against theory and against values from a separate implementation."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from figures import tp2 as figures


@pytest.fixture(scope="module")
def smoothing():
    return figures.smoothing_table()


@pytest.fixture(scope="module")
def assets():
    return figures.assets_table()


def test_the_statement_prints_the_tables(tp2_statement, smoothing, assets):
    assert [row for row in (*smoothing, *assets) if figures.cells(row) not in tp2_statement] == []


def test_false_skill(smoothing):
    """One seed's R² has a deviation of at most 0.033: two means of 10 differ by under 3 × 0.015."""
    network, _, centred, causal = smoothing
    assert_allclose(1 - network**2, [0.984, 0.847, 0.580, 0.272, 0.098, -0.03, -0.03], atol=0.045)
    assert_allclose(centred, [0.529, 0.591, 0.660, 0.761, 0.674, 0.509, 0.513], atol=0.03)
    assert_allclose(causal, 0.5, atol=0.03)


def test_todays_value_errs_as_the_overlap_of_two_windows_says(smoothing):
    correlation = np.maximum(1 - np.array(figures.SHIFTS) / 121, 0)
    assert_allclose(smoothing[1], np.sqrt(2 * (1 - correlation)), rtol=0.04)


def test_more_assets_help_only_with_a_common_factor_that_has_memory(assets):
    """The gain from 1 asset to 10 has a deviation of 0.014 a seed, and R² itself about 0.03."""
    common, white, own = 1 - assets**2
    assert_allclose(common, [0.137, 0.168, 0.196, 0.210, 0.223], atol=0.03)
    assert common[3] - common[0] == pytest.approx(0.073, abs=0.016)
    assert_allclose(white, 0, atol=0.01)
    assert (np.diff(own) < 0).all()


def test_both_modes_start_from_the_same_forecast():
    _, forecasts = figures.market_forecasts(0)
    stationary, sliding, today = (y_hat[~np.isnan(y_hat)] for y_hat in forecasts.values())
    assert len(stationary) == len(sliding) == len(today)
    assert sliding[0] == pytest.approx(stationary[0])
    assert sliding[-1] != pytest.approx(stationary[-1])
