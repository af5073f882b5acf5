"""What `run_autograder` runs, in /autograder, with the seconds that it has."""

import sys
from dataclasses import replace
from pathlib import Path

from msgspec import json

from grader.core.course import Course
from grader.core.errors import UnreadableError
from grader.core.grading.batch import Upload
from grader.core.grading.submission import ungraded
from grader.core.intake import find_submissions, read_submission
from grader.core.language import speaking
from grader.features.exports.gradescope.network import go_offline
from grader.features.exports.gradescope.results import Results
from grader.features.exports.gradescope.rounds import grade_in_rounds
from grader.features.exports.gradescope.settings import Settings

RESULTS = Path("results/results.json")


def main(seconds: float) -> None:
    settings = json.decode(Path("source/settings.json").read_bytes(), type=Settings)
    assignment = Course(Path("source/course")).assignment(settings.assignment)
    run = replace(settings.run(assignment), private=(Path.cwd(),))
    with speaking(settings.language, assignment.folder):
        results = Results(assignment, RESULTS, is_offline=go_offline())
        (submission,) = find_submissions([Path("submission")], single=True)
        try:
            grade_in_rounds(run, Upload(submission, read_submission(submission)), seconds, results)
        except UnreadableError as error:
            results.describe(ungraded(run, submission, error))


try:
    main(float(sys.argv[1]))
except Exception:
    RESULTS.unlink(missing_ok=True)  # Gradescope then reports a failure of the autograder
    raise
