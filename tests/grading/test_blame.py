"""A failure is laid where its cause is."""

from dataclasses import replace
from functools import partial

import numpy as np
import pytest

from grader.core.checks.declaring import Failure
from grader.core.checks.frozen import Sightings
from grader.core.feedback.report import feedback, task_report
from grader.core.grading.recording import record
from grader.core.grading.scoring import Scorer
from grader.core.loading.work import Work
from grader.core.results import CheckResult, TaskResult
from grader.core.sandbox.in_process import InProcessSandbox
from grader.core.sandbox.worker import Workspace
from grader.features.practice.kernel import KernelCode

IN_PLACE = "def double(x):\n    y = x\n    y *= 2\n    return y\n"
TWICE = "def quadruple(x): return double(x) + double(x)\n"


@pytest.mark.parametrize("follow_through", [True, False])
def test_no_task_pays_for_an_argument_that_another_changes(grade, said, follow_through):
    row = grade(IN_PLACE + TWICE, ["double", "quadruple"], follow_through=follow_through)
    assert row.score == 2
    assert "`x` is changed in place" in said(row.tasks[0])
    assert "Your `double` changes its argument in place" in said(row.tasks[1])


def test_even_one_that_is_no_prerequisite(mark):
    source = f"{IN_PLACE}import numpy as np\n"
    source += "def solve(A, b): return np.linalg.solve(A, double(b) + double(b)) / 4"
    assert mark(source, "solve").score == 1


def test_a_task_may_rely_on_the_change_and_a_wrong_one_stays_wrong(mark):
    assert mark(IN_PLACE + "def quadruple(x): return double(x) + x", "quadruple").score == 1
    assert mark(IN_PLACE + "def quadruple(x): return 3 * double(x)", "quadruple").score == 0


def test_in_a_kernel_too_which_is_left_as_it_was(toy_run):
    exec(IN_PLACE + TWICE, kernel := {})
    before = dict(kernel)
    code = KernelCode(kernel, toy_run.assignment.tasks)
    assert Scorer(toy_run, code, Workspace(InProcessSandbox(kernel))).result("quadruple").score == 1
    assert kernel == before


@pytest.mark.parametrize(
    ("shared", "use", "name"),
    [("def one(): return 1.5", "one()", "one"), ("ONE = 1.5", "ONE", "ONE")],
)
def test_a_helper_or_global_behind_several_failures_is_named_first(grade, toy, shared, use, name):
    source = f"""import numpy as np
{shared}
TWO = 2
def double(x): return {use} * TWO * x
def solve(A, b): return {use} * np.linalg.solve(A, b)
def quadruple(x): return TWO * double(x)
"""
    row = grade(source, ["double", "solve", "quadruple"])
    (note,) = row.notes
    assert note.startswith(
        f"The tasks `double`, `solve` fail, and all use your `{name}` (tp.py, line 2)."
    )
    assert [task.notes[0] == note for task in row.tasks] == [True, True, False]
    text = feedback(toy, row)
    assert text.index("Look there first") < text.index("✗")


def test_separate_mistakes_have_no_common_cause(grade):
    source = "import numpy as np\nrng = np.random.default_rng()\n"
    source += "def double(x): return rng.random(2)\ndef solve(A, b): return rng.random(2)"
    assert grade(source, ["double", "solve"]).notes == ()


def test_a_global_that_is_set_again_is_named(mark, said):
    text = said(mark(["t = 2", "def double(x): return t * x", "t = 4"]))
    assert "the global variable `t`, which is given a value in 2 places" in text
    assert "tp.ipynb, cell 3, line 1:  t = 4" in text


def test_an_integer_of_any_size_reaches_the_right_prerequisite(mark, said):
    source = "def quadruple(x):\n    assert double(3**2000) == 2 * 3**2000\n    return 4 * x"
    assert (task := mark(source, "quadruple")).score == 1, said(task)
    assert "too large" in said(mark("def double(x): return [3**2000] * len(x)"))


def test_a_hint_that_fits_two_mistakes_is_not_given(toy_run, sandbox):
    suite = toy_run.suites["double"]
    unsigned = suite.mistakes[1]
    twin = replace(unsigned, hint="Another cause.")
    near = replace(twin, function=lambda x: 2 * abs(x) + (len(x) == 1))
    work = Work({"tp.py": b"def double(x): return 2 * abs(x)"}, ["double"])

    def hint(*mistakes):
        suites = toy_run.suites | {"double": replace(suite, mistakes=list(mistakes))}
        return (
            Scorer(replace(toy_run, suites=suites), work, Workspace(sandbox)).result("double").hint
        )

    assert hint(unsigned) == "The sign is lost."
    assert hint(unsigned, twin) == hint(near, unsigned) == ""
    # This one agrees on negative entries, but would have failed on the positive ones.
    assert hint(replace(twin, function=lambda x: -2 * x)) == ""


def test_a_kit_does_not_take_a_nearly_right_answer_for_a_nearly_right_mistake():
    def answering(value):
        return Failure("check", "", None, [((1.0,), np.array([value]))])

    sightings = Sightings()
    sightings.record(answering(1.008), right=np.array([1.0]))
    assert sightings(answering(1.0081))
    assert not sightings(answering(1.0001))


def test_the_cause_above_is_the_one_just_above():
    def report(*messages):
        checks = [
            CheckResult(id="", title="", status="failed", weight=1, message=m) for m in messages
        ]
        task = TaskResult(id="f", status="failed", score=0, max_score=1, checks=tuple(checks))
        return task_report(task, None)

    assert "same as above" in report("One.", "One.", "Two.")
    assert "same as above" not in report("One.", "Two.", "One.")


@pytest.mark.parametrize(
    ("body", "told"),
    [
        ("double(double(x))", "This task is right, as far as these checks go"),
        ("double(x) + 1", "This task has a mistake of its own"),
        ("double(x + x + 1) - 2", "cannot tell yet"),
    ],
)
def test_a_self_check_tells_a_right_task_from_a_wrong_one(toy_run, sandbox, body, told):
    practice = replace(toy_run, follow_through=False, recordings=partial(record, toy_run))
    source = f"def double(x): return x / 2\ndef quadruple(x): return {body}"
    exec(source, kernel := {})
    for code, where in (
        (Work({"tp.py": source.encode()}, list(toy_run.suites)), sandbox),
        (KernelCode(kernel, toy_run.assignment.tasks), InProcessSandbox(kernel)),
    ):
        task = Scorer(practice, code, Workspace(where)).result("quadruple")
        assert task.score == 0
        assert told in task.notes[0]
