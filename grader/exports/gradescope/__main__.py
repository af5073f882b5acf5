"""What `run_autograder` runs, in /autograder."""

import sys
from pathlib import Path

from msgspec import json

from grader.course import Course
from grader.errors import UnreadableError
from grader.exports.gradescope import Settings
from grader.grading.batch import Run, Script, grade_script
from grader.intake import find_submissions, read_submission
from grader.language import tr
from grader.reports.feedback import read_from, task_report
from grader.results import SubmissionResult


def grade(settings: Settings) -> SubmissionResult:
    assignment = Course(Path("source/course")).assignment(settings.assignment)
    run = Run(
        assignment,
        assignment.task_ids,
        follow_through=True,
        allow_unconfined=True,  # `run_autograder` has a fallback
        private=(Path.cwd(),),
        language=settings.language,
    )
    bank = run.bank()
    (submission,) = find_submissions([Path("submission")], single=True)
    try:
        return grade_script(run, bank, Script(submission, read_submission(submission)))
    except UnreadableError as error:
        return run.failure(submission, error)


def results(row: SubmissionResult) -> dict[str, object]:
    """The failing calls are the hidden checks' cases, so they wait until marks are published."""
    if row.score is None:  # Gradescope has no result without a score
        said = [tr("Not graded: {reason}", reason=row.reason), tr("Mend this, and hand in again.")]
    else:
        said = list(read_from(row))
        absent = tr("not found, or left as in the template")
        said += [f"{task.id} · {absent}" for task in row.tasks if task.status == "missing"]
    tests = [
        {
            "name": task.id,
            "score": task.score,
            "max_score": task.max_score,
            "status": "passed" if task.status == "passed" else "failed",
            "output": task_report(task, None),
            "visibility": "after_published",
        }
        for task in row.tasks
    ]
    return {
        "score": row.score or 0,
        "output": "\n".join(said),
        "output_format": "text",
        "test_output_format": "text",
        "visibility": "visible",
        "tests": tests,
        "extra_data": {"status": row.status, "confined": row.confined, "flags": row.flags},
    }


row = grade(json.decode(Path("source/settings.json").read_bytes(), type=Settings))
if row.status == "error":  # with no results, Gradescope reports a failure of the autograder
    sys.exit(row.reason)
Path("results/results.json").write_bytes(json.encode(results(row)))
