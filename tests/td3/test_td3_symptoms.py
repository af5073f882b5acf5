"""A hint needs evidence that fits one mistake alone."""

import numpy as np
import pytest

from exercises.td3 import symptoms


@pytest.mark.parametrize(("bag", "is_one_bag"), [([1.0, 2.0, 1.0], True), ([1.0, 1.0, 1.0], False)])
def test_a_single_sample_may_be_a_resample_of_itself(monkeypatch, bag, is_one_bag):
    monkeypatch.setattr(symptoms, "_seen", lambda *_: np.array([[bag]] * symptoms.MANY))
    assert symptoms.has_one_bag(None) == is_one_bag
