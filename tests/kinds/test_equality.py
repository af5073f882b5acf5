from datetime import date
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from grader.checks import assert_close, assert_equal

TREES = pd.DataFrame({"species": ["oak", "elm", "ash"], "kg": [1.5, np.nan, 3.0]})
BY_SPECIES = TREES.set_index("species").kg


@pytest.mark.parametrize(
    ("got", "expected", "options"),
    [
        (np.int64(3), 3, {}),
        (3.0000000001, 3, {}),
        (0.1 + 0.2, 0.3, {}),
        (Fraction(1, 2), 0.5, {}),
        (np.True_, True, {}),
        (np.array([2.0]), 2.0, {}),
        (float("nan"), np.nan, {}),
        ((1, 2), [1, 2], {}),
        (pd.Series([1.0, 2.0]), np.array([1.0, 2.0]), {}),
        ([1.0, 2.0], pd.Series([1.0, 2.0]), {}),
        (np.array([[1.0], [2.0]]), np.array([1.0, 2.0]), {}),
        (np.array([1e9, 1e-7]), np.array([1e9, 0]), {}),
        ({"b": 1e-17, "a": 1}, {"a": 1.0, "b": 0.0}, {}),
        (["b", "a"], ["a", "b"], {"rows": "any"}),
        (TREES.set_axis([7, 8, 9]), TREES, {}),
        (TREES.astype({"species": "category"}), TREES, {}),
        (TREES[::-1], TREES, {"rows": "any"}),
        (TREES[["kg", "species"]], TREES, {"columns": "any"}),
        (BY_SPECIES.sort_index().rename("mass"), BY_SPECIES, {"rows": "any"}),
    ],
)
def test_the_same_answer(got, expected, options):
    assert_equal(got, expected, **options)


@pytest.mark.parametrize(
    ("got", "expected", "message"),
    [
        (2**70, 2**70 + 1, "expected 1180591620717411303425"),
        (float(2**70), 2**70 + 1, "expected 1180591620717411303425"),
        (10_000_001.0, 10_000_000, "expected 10000000"),
        (1 + 5j, 1 - 5j, r"expected \(1-5j\)"),
        ("3", 3, "is '3'; expected 3"),
        (None, np.nan, "`return` missing"),
        (np.inf, -np.inf, "expected -inf"),
        (date(2026, 1, 2), date(2026, 2, 1), r"expected datetime.date\(2026, 2, 1\)"),
        ({"1": "a"}, {1: "a"}, "lacks 1"),
        ({1, 2, 3}, {1, 2}, "should not have 3"),
        ([1, 2], {1, 2}, r"expected \{1, 2\}"),
        ("ab", ["a", "b"], r"expected \['a', 'b'\]"),
        ([1, [2, 4]], [1, [2, 3]], r"\[1\]\[1\] is 4; expected 3"),
        (np.ones((2, 3)), np.ones((3, 2)), r"shape \(2, 3\)"),
        (TREES.fillna(0), TREES, "in column 'kg' and row 1, is 0.0; expected nan"),
        (TREES[::-1], TREES, "in column 'species' and row 2, is 'ash'; expected 'oak'"),
        (TREES[["kg", "species"]], TREES, "has the columns"),
        (TREES[["kg"]], TREES, "lacks 'species'"),
        (TREES[:2], TREES, "has 2 rows; expected 3"),
        (TREES.to_numpy(), TREES, "expected a table of 3 rows and 2 columns"),
        (BY_SPECIES.set_axis(["elm", "oak", "ash"]), BY_SPECIES, "label at position 0 is 'elm'"),
        (BY_SPECIES * 2, BY_SPECIES, r"\['oak'\] is 3.0; expected 1.5"),
    ],
)
def test_another_answer_is_told_where_it_differs(got, expected, message):
    with pytest.raises(AssertionError, match=message):
        assert_equal(got, expected)


def test_in_any_order_a_row_still_counts_as_a_whole():
    with pytest.raises(AssertionError, match="column 'kg'"):
        assert_equal(TREES.assign(kg=TREES.kg[::-1].to_numpy()), TREES, rows="any")


def test_assert_close_sees_the_imaginary_part():
    with pytest.raises(AssertionError, match=r"\[1\+5j\]; expected \[1-5j\]"):
        assert_close(np.array([1 + 5j]), np.array([1 - 5j]))
