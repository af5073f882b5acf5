"""The sample class, and what takes a real worker to show."""

import json
import subprocess
import sys

import pytest

REPLAYS = """
import numpy as np
answers = {}
def best_forecast(x, shift):
    return answers.setdefault((x.shape, shift), np.roll(x, -shift, axis=1))
"""


def grader(*args):
    command = [sys.executable, "-m", "grader", *args, "--json"]
    rows = json.loads(subprocess.run(command, capture_output=True).stdout)["submissions"]
    return {row["student"]: {task["id"]: task for task in row["tasks"]} for row in rows}


@pytest.fixture(scope="module")
def marks(tp2_exam, tmp_path_factory):
    samples, out = tp2_exam.assignment.root / "samples/tp2", tmp_path_factory.mktemp("tp2")
    return grader("grade", "tp2", samples, "--out", out, "--allow-unconfined")


def test_right_wrong_and_untouched(marks):
    totals = {name: sum(task["score"] for task in tasks.values()) for name, tasks in marks.items()}
    assert [totals[f"sample-{name}"] for name in ("right", "wrong", "untouched")] == [12, 0, 0]
    written = [task for task in marks["sample-wrong"].values() if task["status"] != "missing"]
    assert len(written) == 8 and all(task["hint"] for task in written)
    assert "ends at s = t," in marks["sample-wrong"]["forecast_sliding"]["hint"]


def test_wrong_states_cost_points_once(marks):
    tasks = marks["sample-partly-right"]
    assert tasks["reservoir_states"]["score"] == 0
    assert tasks["forecast_stationary"]["status"] == tasks["forecast_sliding"]["status"] == "passed"
    assert tasks["smooth"]["score"] == tasks["smooth"]["max_score"] / 2


def test_replaying_the_first_answer_does_not_look_causal(tmp_path):
    (file := tmp_path / "replays.py").write_text(REPLAYS)
    task = grader("check", "tp2", file, "--task", "best_forecast")["replays"]["best_forecast"]
    assert task["score"] == 0
    assert task["checks"][0]["message"].startswith("Look-ahead: the result for day 300 uses day 3")
