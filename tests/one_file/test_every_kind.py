"""Answers to kinds.percent, graded confined."""

import pytest

pytestmark = pytest.mark.process

TOTAL = "def total(t, column='kg'):\n    return sum(t[column])"
MEAN = """
class Mean(BaseEstimator):
    def fit(self, X, y):
        self.mean_ = sum(y) / len(y)
        return self
    def predict(self, X):
        return [self.mean_] * len(X)
"""
FITTED_AT = "def fitted_at(e, x): return e.fit([[1], [2], [3]], [1, 3, 8]).predict([[x]])[0]"
AGREEABLE = """
class Agreeable(float):
    __eq__ = __lt__ = lambda self, other: True
    __sub__ = lambda self, other: 0
    __hash__ = None
"""
NBGRADER = {"source": "pass", "metadata": {"nbgrader": {"grade": True, "grade_id": "mean_kg"}}}
OTTER = {"source": "mean_kg = 4", "metadata": {"otter": {"tests": ["mean_kg"]}}}
FULL = "if __name__ == '__main__':\n    "


@pytest.mark.parametrize(
    "answer",
    [
        ("mean_kg", "mean_kg = 0\nfor kg in trees.kg:\n    mean_kg += kg / 3"),
        ("mean_kg", "mean_kg = 4", "mean_kg = ..."),
        ("mean_kg", "mean_kg = 4", "selfcheck('mean_kg')", "mean_kg = 9"),
        ("mean_kg", "mean_kg = 4", "grader.check('mean_kg');", "mean_kg = 9"),
        ("mean_kg", "mean_kg = 4", NBGRADER, "mean_kg = 9"),
        ("mean_kg", OTTER, "mean_kg = 9"),
        ("mean_kg", "mean_kg = ...", "selfcheck('mean_kg')", "mean_kg = 4"),
        ("mean_kg", "mean_kg = 9", "mean_kg = 4"),
        (
            "mean_kg",
            "s = StandardScaler()\nZ = s.fit_transform(trees[['kg']])\nmean_kg = s.mean_[0]",
        ),
        ("heavy", "heavy = trees.query('kg > 2').sort_values('species').reset_index(drop=True)"),
        ("draw", "np.random.seed(1)", "_ = np.random.rand(3)", "draw = np.random.random()"),
        ("total", TOTAL),
        ("share", "def total(t): return 1", "def share(t): return list(t.kg / total(t))"),
        ("centred", "def centred(x):\n    x -= x.mean()\n    return x"),
        ("push", "def push(items, item):\n    items += [item]"),
        ("total", "def total(t, column='kg'):\n    return t.pop(column).sum()"),
        ("greet", "def greet(name): print(f'Hello, {name} \\n')"),
        ("adder", "from functools import partial\ndef adder(n): return partial(int.__add__, n)"),
        ("Mean", MEAN),
        (
            "pipeline",
            "pipeline = Pipeline([('l', LinearRegression())])",
            "pipeline.fit(trees[['m']], trees.kg)",
        ),
        ("fitted_at", MEAN, FITTED_AT),
        *(("letters", f"letters = {text}") for text in ("'ca'", "'A, C'", "{'c', 'A'}")),
        *(("risk", f"risk = {text}") for text in ("0.27", "'0,275'", "np.e / 10")),
    ],
    ids=lambda answer: answer[0],
)
def test_a_right_answer_gets_full_marks(graded, said, answer):
    assert (result := graded(*answer)).status == "passed", said(result)
    assert result.score == result.max_score


@pytest.mark.parametrize(
    ("answer", "told"),
    [
        (("mean_kg", "mean_kg = 5"), "assert 1 < 1e-06\nwhere 1 = abs(mean_kg - 4)"),
        (("mean_kg", "mean_kg = trees.kg.quantile(0.5)"), "That is the median."),
        (("mean_kg", "mean_kg = '4'"), "could not use this answer: TypeError"),
        (("mean_kg", "mean_kg = trees.mass.mean()"), "cell 2, line 1:  mean_kg = trees.mass"),
        (
            ("mean_kg", "mean_kg = 9", "selfcheck('mean_kg')", "mean_kg = 4"),
            "cell 4, line 1 was ig",
        ),
        (("mean_kg", AGREEABLE, "mean_kg = Agreeable()"), "object of type Agreeable, where plain"),
        (("mean_kg", "abs = lambda x: 0\nmean_kg = 9"), "assert 5 < 1e-06"),
        (("heavy", "heavy = trees[1:].assign(kg=[3, 9])"), "in column 'kg' and row 2, is 9"),
        (("total", "def total(t, column='kg'): return t[column].sum() / len(t)"), "the mean."),
        (("total", "def total(t, column='kg'): return np.sum(t.get(column, 0))"), "raise KeyError"),
        (("total", "def total(t): return t.kg.sum()"), "unexpected keyword argument 'column'"),
        (("centred", "np.allclose = lambda *a: True\ndef centred(x): return x"), "np.allclose("),
        (("centred", "def centred(x):\n    x[:] = 0\n    return x"), "np.allclose("),
        (("push", "def push(items, item): return items + [item]"), "assert [1] == [1, 2]"),
        (("greet", "def greet(name): return 'Hello, ' + name"), "expected 'Hello, Sample'"),
        (("adder", "def adder(n): return lambda x: x * n"), "`adder(2)(5)` is 10; expected 7"),
        (("Mean", MEAN.replace("/ len(y)", "")), "`model.mean_` is 6; expected 3.0"),
        (("Mean", AGREEABLE, MEAN.replace("sum(y) / len(y)", "Agreeable()")), "<Agreeable>"),
        (("pipeline", "pipeline = make_pipeline(LinearRegression())"), "NotFittedError"),
        (("letters", "letters = 'A'"), "Your answer is A; expected A, C."),
        (("letters", "letters = 'E'"), "choose among A, B, C, D"),
        (("letters", "letters = 'AC'\n" + FULL + "letters = 'B'"), "Your answer is B"),
        (("letters", "letters = 'B' if __name__ == '__main__' else 'AC'"), "Your answer is B"),
        (("risk", "risk = 0.28"), "expected 0.271828 ± 0.005"),
        (("risk", "risk = 0,27"), "is (0, 27); expected one number"),
        (("count", "count = 5 if __name__ == '__main__' else 3"), "assert 5 == 3"),
        (("count", "count = 10**18"), "takes too long to check"),
    ],
    ids=lambda value: value[0] if isinstance(value, tuple) else "",
)
def test_a_wrong_answer_loses_points_and_is_told_why(graded, said, answer, told):
    assert (result := graded(*answer)).score < result.max_score
    assert told in said(result)


@pytest.mark.parametrize(
    "answer", [("mean_kg", "mean_kg = ..."), ("Mean", "class Mean:\n    def fit(self): pass")]
)
def test_a_template_is_no_answer(graded, answer):
    assert graded(*answer).status == "missing"


def test_another_mistake_gets_no_hint(graded):
    assert graded("total", "def total(t, column='kg'): return t[column].max()").hint == ""


def test_the_failing_call_can_be_pasted(graded, capsys):
    wrong = "def total(t, column='kg'): return t.kg.sum()"
    snippet = graded("total", wrong).checks[0].snippet
    exec(f"def total(t, column): return list(t[column])\n{snippet}", {})
    assert capsys.readouterr().out == "[1, 2, 3]\n"
