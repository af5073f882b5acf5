"""What the export tells the autograder. Students must not read it."""

from msgspec import Struct

from grader.core.course import Assignment
from grader.core.grading.run import Run
from grader.core.language import Language


class Settings(Struct):
    assignment: str
    language: Language
    seed: int

    def run(self, assignment: Assignment) -> Run:
        return Run(
            assignment,
            assignment.task_ids,
            self.seed,
            follow_through=True,
            allow_unconfined=True,  # `run_autograder` has a fallback
            language=self.language,
            hints=True,
        )
