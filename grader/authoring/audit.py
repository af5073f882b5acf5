"""The checks' own exam: right answers get full marks, and wrong ones do not."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from grader.authoring.templates import notebook, script
from grader.authoring.worthless import worthless_answers
from grader.checks.suite import Suite
from grader.course import Assignment
from grader.grading.answerers import Trusted, Workspace
from grader.grading.batch import Run
from grader.grading.exam import Exam
from grader.grading.judging import Attempt, judge
from grader.grading.processes import Pool
from grader.loading.program import Program
from grader.loading.work import Work
from grader.sandbox.interface import Sandbox


@dataclass
class Findings:
    seed: int
    faults: list[str] = field(default_factory=list)
    right: int = 0
    worthless: int = 0
    mistakes: int = 0
    seconds: dict[tuple[str, str], float] = field(default_factory=dict)  # by task and answer


def audit_seeds(
    assignment: Assignment, tasks: Sequence[str], seeds: Sequence[int], jobs: int
) -> list[Findings]:
    runs = [Run(assignment, tuple(tasks), seed, allow_unconfined=True) for seed in seeds]
    with Pool(jobs) as pool:
        return list(pool.map(audit, runs))


def audit(run: Run) -> Findings:
    exam, findings = run.exam(), Findings(run.seed)
    for name, template in (("script.py", script), ("notebook.ipynb", notebook)):
        if Work({name: template(run.assignment).encode()}, run.tasks).answers_a_task:
            findings.faults.append(f"the template's {name} answers a task")
    with closing(run.sandbox()) as sandbox:
        for task in run.tasks:
            suite = exam.suites[task]
            for examine in (partial(_right, sandbox), _worthless, _mistakes):
                findings.faults += [f"{task}: {fault}" for fault in examine(exam, suite, findings)]
    return findings


def summary(assignment: Assignment, findings: Sequence[Findings]) -> Iterator[str]:
    faults = [f"{assignment.id}, seed {f.seed}, {fault}" for f in findings for fault in f.faults]
    yield from faults
    first, verdict = findings[0], f"{len(faults)} faults" if faults else "holds"
    yield (
        f"{assignment.id}: {verdict} on {len(findings)} seeds, with {first.right} right answers, "
        f"{first.worthless} worthless ones and {first.mistakes} known mistakes"
    )
    share, seconds, (task, name) = max(
        (seconds / assignment.task(key[0]).seconds, seconds, key)
        for f in findings
        for key, seconds in f.seconds.items()
    )
    yield f"  tightest budget: {task}, where {name} took {seconds:.2f} s ({share:.1%} of it)"


def _right(sandbox: Sandbox, exam: Exam, suite: Suite, findings: Findings) -> Iterator[str]:
    """They are loaded and confined as a student's file is."""
    for name, program in _right_programs(exam, suite.task.id).items():
        findings.right += 1
        if program is None:
            yield f"{name} is not defined"
            continue
        with closing(exam.answerer(suite.task, program, Workspace(sandbox))) as answerer:
            attempt = judge(suite, exam.bank, answerer)
        findings.seconds[suite.task.id, name] = answerer.budget.spent
        if attempt.fraction < 1:
            yield f"{name} is right, and {_first_failure(attempt)}"


def _worthless(exam: Exam, suite: Suite, findings: Findings) -> Iterator[str]:
    for name, function in worthless_answers(suite).items():
        findings.worthless += 1
        attempt = _judge_ours(exam, suite, function)
        if attempt.fraction > 0:
            yield f"returning {name} earns {attempt.fraction:.0%}"
        if attempt.hint:
            yield f"returning {name} gets the hint {attempt.hint!r}"


def _mistakes(exam: Exam, suite: Suite, findings: Findings) -> Iterator[str]:
    for mistake in suite.mistakes:
        findings.mistakes += 1
        for tuning in mistake.tunings:
            name = f"{mistake.function.__name__} {tuning or ''}".strip()
            attempt = _judge_ours(exam, suite, partial(mistake.function, **tuning))
            if attempt.fraction == 1:
                yield f"{name} is wrong, and gets full marks"
            elif attempt.hint != mistake.advice:
                got = f"the hint {attempt.hint!r}" if attempt.hint else "no hint"
                yield f"{name} gets {got}; it {_first_failure(attempt)}"


def _right_programs(exam: Exam, task: str) -> dict[str, Program | None]:
    programs = {"the reference": exam.reference.answers[task].program}
    if (path := exam.assignment.folder / "alternatives.py").is_file():
        tasks = "|".join(sorted(exam.suites, key=len, reverse=True))  # one may begin another
        found = re.findall(rf"^def (({tasks})_by_\w+)", path.read_text("utf-8"), re.MULTILINE)
        names = [name for name, answered in found if answered == task]
        work = Work({path.name: path.read_bytes()}, names)
        programs |= {name: work.answers[name].program for name in names}
    return programs


def _judge_ours(exam: Exam, suite: Suite, function: Callable[..., Any]) -> Attempt:
    with closing(Trusted(suite, function)) as answerer:
        return judge(suite, exam.bank, answerer)


def _first_failure(attempt: Attempt) -> str:
    trial = next(trial for trial in attempt.worst.values() if trial.problem)
    return f"fails {trial.check.id}: {trial.problem!r:.300}"
