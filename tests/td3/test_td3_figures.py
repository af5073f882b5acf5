"""The numbers behind the figures, against values computed apart from this project's code."""

import numpy as np
import pytest

from exercises.common.chance import frequency_range
from exercises.td3.spheres import outer_wins
from figures import td3 as figures
from reference import td3


@pytest.mark.parametrize(
    ("p", "percent"), [(2, 100), (3, 99.90), (5, 87.55), (10, 41.81), (20, 10.16), (50, 0.239)]
)
def test_two_spheres(p, percent):
    assert 100 * outer_wins(p, 200, 1, 0.5, 1) == pytest.approx(percent, abs=0.006)
    low, high = frequency_range(percent / 100, 1000)
    assert low <= figures.sphere_accuracy(p, 200, 10, np.random.default_rng(0)) <= high


def test_the_spectrum_reaches_the_edges():
    """From one draw to the next, the two ends have deviations of 0.0017 and 0.003."""
    eigenvalues = figures.spectrum(500, 50_000, np.random.default_rng(0))
    assert eigenvalues[0] == pytest.approx(0.8125, abs=4 * 0.0017)
    assert eigenvalues[-1] == pytest.approx(1.206, abs=4 * 0.003)
    assert td3.marchenko_pastur_edges(500, 50_000) == pytest.approx((0.81, 1.21))


@pytest.mark.parametrize(
    ("method", "accuracy"), [(td3.qda_posterior, 1), (td3.lda_posterior, 0.9994)]
)
def test_accuracy_on_the_listings_mixture(method, accuracy):
    """On 20,000 points, an error rate of 0.0006 has a deviation of 0.0002."""
    rng = np.random.default_rng(0)
    training, (X, y) = (td3.sample_mixture(n, *figures.MIXTURE, rng) for n in (1000, 20_000))
    assert np.mean(method(*training, X).argmax(axis=0) == y) == pytest.approx(accuracy, abs=1e-3)


def test_qda_moves_more_than_lda_and_settles_as_n_grows():
    rng = np.random.default_rng(0)
    qda, lda, settled = (
        figures.disputed_share(figures.fitted_maps(method, n, 20, rng))
        for method, n in [
            (td3.qda_posterior, 100),
            (td3.lda_posterior, 100),
            (td3.qda_posterior, 10_000),
        ]
    )
    assert settled < lda < qda
