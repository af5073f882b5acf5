"""What is said of outputs and inputs is what held in every case, or else nothing is."""

import numpy as np
import pytest

from grader.core.grading.hints.inputs import separation
from grader.core.grading.hints.outputs import Pair, relation
from grader.core.grading.thinning import thinned

RANDOM = np.random.default_rng(0)
CALLS = [
    {"X": RANDOM.normal(size=(p, n)), "gamma": gamma}
    for p, n, gamma in [
        (4, 5, 2.0),
        (5, 7, 0.3),
        (6, 4, 1.0),
        (4, 9, 5.0),
        (7, 6, 0.7),
        (5, 8, 3.0),
    ]
]


def said(wrong, right=lambda X, gamma: gamma * X.mean(1), parts=()):
    pairs = []
    for call in CALLS:
        expected = right(**call)
        got = wrong(expected, **call)
        pairs.append(Pair(call, got, expected, np.allclose(np.hstack(got), np.hstack(expected))))
    return getattr(relation(pairs, parts), "text", None)


@pytest.mark.parametrize(
    ("wrong", "words"),
    [
        (lambda r, X, gamma: r / 2, "is 1/2 times the right one"),
        (lambda r, X, gamma: r * X.shape[1], "N times the right one, where N is the number of col"),
        (lambda r, X, gamma: r / gamma, "`1/gamma` times"),
        (lambda r, X, gamma: r * len(X) / (len(X) - 1), "N/(N − 1) times"),
        (lambda r, X, gamma: r * X[0, 0], "only its scale is wrong"),
        (lambda r, X, gamma: -r, "opposite sign"),
        (lambda r, X, gamma: r - 3, "too small by 3"),
        (lambda r, X, gamma: r + gamma, "plus `gamma`"),
        (lambda r, X, gamma: r**2, "the square of"),
        (lambda r, X, gamma: np.append(0, r[:-1]), "one place too late"),
        (lambda r, X, gamma: np.sort(r), "in another order"),
        (lambda r, X, gamma: np.append(r[:-1], 9), "only the last entry"),
    ],
)
def test_a_rule_is_named(wrong, words):
    assert words in said(wrong)


def test_a_rule_that_fails_once_is_not_named():
    assert said(lambda r, X, gamma: r + X[:, 0] if gamma == 5 else 2 * r) is None
    assert "2 times" not in said(lambda r, X, gamma: r if gamma == 5 else 2 * r)


def test_wrong_labels_are_not_called_a_matter_of_signs():
    assert not said(lambda r, X, gamma: np.sign(X[1]), lambda X, gamma: np.sign(X[0]))
    assert "but for some signs" in said(lambda r, X, gamma: r * np.sign(X[:, 0]))


def test_the_part_that_is_wrong_is_named():
    def right(X, gamma):
        return X[:, 0], X[:, 1]

    text = said(lambda r, X, gamma: (r[0], -r[1]), right, ["w", "b"])
    assert "only `b` is wrong, and not `w`; `b` has the opposite sign" in text


@pytest.mark.parametrize(
    ("passes", "words"),
    [
        (lambda X, y, gamma: gamma == 1, "right in all those where `gamma` = 1"),
        (lambda X, y, gamma: len(X) == X.shape[1], "wrong in all those where `X` is not square"),
        (lambda X, y, gamma: y.sum() == 0, "right in all those where the classes of `y` are bal"),
        (lambda X, y, gamma: X[0, 0] > 0, None),
    ],
)
def test_what_separates_the_cases(passes, words):
    random = np.random.default_rng(1)
    calls = [
        {
            "X": random.normal(size=random.integers(2, 5, 2)),
            "y": random.permutation([-1.0, 1.0, 1.0, random.choice([-1.0, 1.0])]),
            "gamma": random.choice([0.5, 1, 3]),
        }
        for _ in range(24)
    ]
    text = separation([(call, passes(**call)) for call in calls])
    assert words in text if words else text is None


def test_a_thinned_array_keeps_its_worst_entry():
    expected = RANDOM.normal(size=(300, 200))
    (got := expected.copy())[137, 61] = 99
    arrays = thinned(got, expected)
    assert 99 in np.array(arrays.got) and np.size(arrays.got) < 700
    assert thinned(np.ones(5), np.zeros(5)) is None  # it can be read
