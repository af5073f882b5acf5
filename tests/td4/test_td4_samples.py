"""Which tasks the two faulty samples lose, and what they are told."""

import json
import subprocess
import sys

import pytest


@pytest.fixture(scope="module")
def marks(td4, tmp_path_factory):
    """Each task's result, by student and by task."""
    samples, out = td4.root / "samples" / "td4", tmp_path_factory.mktemp("td4")
    faulty = samples / "sample-partly-right.py", samples / "sample-wrong.ipynb"
    command = [sys.executable, "-m", "grader", "grade", "td4", *faulty, "--out", out]
    options = ["--json", "--jobs", "1", "--allow-unconfined"]
    run = subprocess.run([*command, *options], capture_output=True, check=True, encoding="utf-8")
    rows = json.loads(run.stdout)["submissions"]
    return {row["student"]: {task["id"]: task for task in row["tasks"]} for row in rows}


def having(status, tasks):
    return {name for name, task in tasks.items() if task["status"] == status}


def test_each_mistake_costs_its_own_task_alone_and_is_named(marks):
    tasks = marks["sample-partly-right"]
    hints = {
        "margin_loss": "exactly 1",
        "svm_from_dual": "every αᵢ > 0",
        "lssvm_fit": "b²/2",
        "lssvm_descent": "stops too early",
        "logistic_gradient": "as §4.4 prints it",
        "propagate_labels": "D⁻¹K",
    }
    assert having("failed", tasks) | having("partial", tasks) == set(hints)
    assert all(words in tasks[name]["hint"] for name, words in hints.items())
    assert {"lssvm_errors", "logistic_descent"} <= having("passed", tasks)  # by follow-through


def test_handing_a_descent_to_a_library_earns_nothing(marks):
    tasks = marks["sample-wrong"]
    assert not having("passed", tasks)
    for name in ("lssvm_descent", "logistic_descent"):
        assert tasks[name]["score"] == 0 and "own code" in tasks[name]["checks"][0]["message"]


def test_no_task_leans_on_another_with_the_same_answer(td4):
    """Follow-through would hand that answer over, and one's mistake could cost the other."""
    assert "lssvm_fit" not in td4.prerequisites("lssvm_descent")
    assert "lssvm_descent" not in td4.prerequisites("lssvm_fit")
    assert not td4.prerequisites("propagate_labels")
