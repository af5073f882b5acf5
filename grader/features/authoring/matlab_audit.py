"""The audit of an assignment's answers in Matlab: `alternatives.m` and `mistakes.m`."""

from collections.abc import Iterator, Mapping
from contextlib import closing

from grader.core.checks.suite import Suite
from grader.core.course import Assignment
from grader.core.grading.diagnosis import run_checks
from grader.core.grading.languages import workspace_of
from grader.core.grading.run import Run
from grader.core.grading.runner import Attempt
from grader.core.language import tr
from grader.core.matlab.reading import code_of, definitions_of
from grader.core.matlab.syntax import text_of
from grader.core.matlab.work import read_work
from grader.core.sandbox.interface import Sandbox
from grader.core.sandbox.worker import Setup

RIGHT, WRONG = "alternatives.m", "mistakes.m"


def matlab_files(assignment: Assignment) -> dict[str, bytes]:
    paths = (assignment.folder / name for name in (RIGHT, WRONG))
    return {path.name: path.read_bytes() for path in paths if path.is_file()}


class MatlabAudit:
    """A wrong answer has the name of its twin among the known mistakes, and must get its hint."""

    def __init__(self, run: Run, sandbox: Sandbox) -> None:
        self._run, self._files = run, matlab_files(run.assignment)
        self._workspace = workspace_of(run, sandbox, {})
        found = definitions_of(WRONG, code_of(WRONG, self._files.get(WRONG, b"")))
        self._twins = {d.name: text_of(d.tokens).encode() for d in found if d.kind == "function"}

    def right(self, suite: Suite) -> Attempt | None:
        return self._attempt(suite, {RIGHT: self._files.get(RIGHT, b"")})

    def wrong(self, suite: Suite) -> Iterator[tuple[str, str, Attempt]]:
        for mistake in suite.mistakes:
            if twin := self._twins.get(name := mistake.function.__name__):
                attempt = self._attempt(suite, {**self._files, f"{suite.task.id}.m": twin})
                assert attempt
                yield tr("{name} in Matlab", name), mistake.advice, attempt

    def _attempt(self, suite: Suite, files: Mapping[str, bytes]) -> Attempt | None:
        answer = read_work(self._run.assignment, files).answers[suite.task.id]
        if answer.program is None or answer.by_hand:
            return None
        setup = Setup(answer.program, self._workspace)
        with closing(self._run.worker(suite.task, setup)) as worker:
            return run_checks(suite, self._run.bank, worker)
