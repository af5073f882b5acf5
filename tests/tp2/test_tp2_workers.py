"""What takes a real worker to show."""

import json
import subprocess
import sys

REPLAYS = """
import numpy as np
answers = {}
def best_forecast(x, shift):
    return answers.setdefault((x.shape, shift), np.roll(x, -shift, axis=1))
"""
CLOCK = """
import time
import numpy as np
def best_forecast(x, shift):
    rng, (D, n) = np.random.default_rng(time.time_ns()), x.shape
    Z, W = rng.normal(0, 0.1, (50, D)) @ x, rng.normal(0, 0.12, (50, 50))
    for t in range(1, n):
        Z[:, t] = np.tanh(Z[:, t] + W @ Z[:, t - 1])
    s = np.arange(50, n // 2 - shift + 2)
    return x[:, s + shift] @ Z[:, s].T @ np.linalg.solve(Z[:, s] @ Z[:, s].T + 1e-4 * np.eye(50), Z)
"""


def grader(*args):
    command = [sys.executable, "-m", "grader", *args, "--json"]
    (row,) = json.loads(subprocess.run(command, capture_output=True).stdout)["submissions"]
    return {task["id"]: task for task in row["tasks"]}


def test_wrong_states_cost_points_once(assignment, tmp_path):
    sample = assignment.root / "samples/tp2/sample-partly-right.py"
    (file := tmp_path / "late.py").write_text(sample.read_text().split("def forecast_sliding")[0])
    options = ["--out", tmp_path / "out", "--jobs", "1", "--allow-unconfined"]
    tasks = grader("grade", "tp2", file, *options)
    assert tasks["reservoir_states"]["score"] == 0
    assert tasks["forecast_stationary"]["status"] == "passed"
    assert tasks["smooth"]["score"] == tasks["smooth"]["max_score"] / 2


def test_replaying_the_first_answer_does_not_look_causal(tmp_path):
    (file := tmp_path / "replays.py").write_text(REPLAYS)
    task = grader("check", "tp2", file, "--task", "best_forecast")["best_forecast"]
    assert task["score"] == 0
    assert task["checks"][0]["message"].startswith("Look-ahead: the result for day 300 uses day 3")


def test_a_seed_from_the_clock_does_not_hide_one_pair_too_many(tmp_path):
    (file := tmp_path / "clock.py").write_text(CLOCK)
    task = grader("check", "tp2", file, "--task", "best_forecast")["best_forecast"]
    assert task["score"] == 0
    assert any(check["message"].startswith("Look-ahead") for check in task["checks"])
