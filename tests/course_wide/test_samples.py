"""Each assignment's sample class, graded by the command that an instructor runs.

That command first runs every case on the reference, and stops if one fails.
"""

import json

import pytest

from grader.core.course import Course


@pytest.mark.parametrize("assignment", Course().assignments(), ids=lambda a: a.id)
def test_the_sample_class(assignment, grader):
    samples = assignment.root / "samples" / assignment.id
    options = ["--json", "--jobs", "1", "--allow-unconfined", "--no-pages"]
    done = grader("grade", assignment.id, samples, *options, course=None)
    assert done.returncode == 0, done.stderr
    rows = json.loads(done.stdout)
    rows = {row["student"].removeprefix("sample-"): row for row in rows["submissions"]}
    assert (assignment.automatic_points + assignment.manual_points) == 20
    assert rows["right"]["score"] == assignment.automatic_points
    assert rows["wrong"]["score"] < rows["partly-right"]["score"] < rows["right"]["score"]
    assert {task["status"] for task in rows["untouched"]["tasks"]} == {"missing"}
    lost = [
        task for task in rows["partly-right"]["tasks"] if task["status"] in ("failed", "partial")
    ]
    assert lost
    assert [task["id"] for task in lost if not task["hint"]] == []
