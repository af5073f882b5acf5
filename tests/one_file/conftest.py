import json
from contextlib import closing
from pathlib import Path

import pytest

from grader.core.grading.run import Run
from grader.core.grading.submission import grade_contents
from grader.core.intake import Contents, Submission
from grader.core.opening import open_assignment

TREES = "species,m,kg\noak,1,1\nelm,2,3\nash,3,8\n"


@pytest.fixture(scope="session")
def lab_file(tmp_path_factory):
    (path := tmp_path_factory.mktemp("lab") / "Kinds 1.py").write_bytes(
        Path(__file__).with_name("kinds.percent").read_bytes()
    )
    path.with_name("trees.csv").write_text(TREES)
    return path


@pytest.fixture(scope="session")
def lab(lab_file):
    return open_assignment(None, str(lab_file))


@pytest.fixture(scope="session")
def graded(lab):
    """The result of one task, for a notebook of these cells under the lab's first."""
    run = Run(lab, lab.task_ids, follow_through=True, allow_unconfined=True).loaded()
    first = json.loads(lab.handout_file().read_bytes())["cells"][1]["source"]

    def graded(task, *cells):
        code = [c if isinstance(c, dict) else {"source": c} for c in (first, *cells)]
        notebook = json.dumps({"cells": [{"cell_type": "code"} | cell for cell in code]})
        contents = Contents({"work.ipynb": notebook.encode()}, [])
        return grade_contents(Submission("s", None, (), ()), contents, run, sandbox, [task]).tasks[
            0
        ]

    with closing(run.sandbox()) as sandbox:
        yield graded
