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


def grader(*args):
    command = [sys.executable, "-m", "grader", *args, "--json"]
    (row,) = json.loads(subprocess.run(command, capture_output=True).stdout)["submissions"]
    return {task["id"]: task for task in row["tasks"]}


def test_wrong_states_cost_points_once(tp2_exam, tmp_path):
    sample = tp2_exam.assignment.root / "samples/tp2/sample-partly-right.py"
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
