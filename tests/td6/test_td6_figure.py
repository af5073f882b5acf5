"""Figure 6.2.3, against the means and deviations of a separate port of Listing 6.1."""

import numpy as np
import pytest

from figures.td6 import SHIFTS, TEST, TIMES, TRAIN, Fit, fits, signal


def test_the_listing_remembers_better_than_it_predicts():
    """One draw of 1,000 neurons, within three deviations of the mean of 20."""
    memory, prediction = fits(seed=0)
    assert memory.error(TRAIN) == pytest.approx(0.0035, abs=3 * 0.0019)
    assert memory.error(TEST) == pytest.approx(0.021, abs=3 * 0.008)
    assert prediction.error(TRAIN) == pytest.approx(0.0057, abs=3 * 0.003)
    assert prediction.error(TEST) == pytest.approx(0.119, abs=3 * 0.039)
    assert memory.error(TEST) < prediction.error(TEST) / 2


def test_the_mean_errors_of_a_small_network():
    """Twenty draws against forty, within three deviations of the difference of their means."""
    errors = np.mean([[fit.error(TEST) for fit in fits(seed, N=100)] for seed in range(20)], axis=0)
    allowed = 3 * np.array([0.024, 0.041]) * np.sqrt(1 / 20 + 1 / 40)
    assert (abs(errors - [0.073, 0.125]) < allowed).all(), errors


def test_the_baselines():
    targets = [signal(TIMES + shift) for shift in SHIFTS.values()]
    errors = [Fit(y, guess).error(TEST) for guess in (signal(TIMES), 0 * TIMES) for y in targets]
    assert errors == pytest.approx([0.191, 0.193, 0.240, 0.271], abs=1e-3)
