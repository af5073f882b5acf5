"""The tasks' budgets may add up to more than Gradescope allows, so slow tasks wait their turn."""

import dataclasses
from collections.abc import Iterator
from contextlib import closing
from functools import partial

from msgspec.structs import replace

from grader.core.grading.batch import Upload
from grader.core.grading.run import Run
from grader.core.grading.submission import grade_contents
from grader.core.results import TaskResult
from grader.features.exports.gradescope.results import Results

FIRST_ROUND = 1 / 3  # of the time: with follow-through, a task may spend its budget twice


def grade_in_rounds(run: Run, script: Upload, seconds: float, results: Results) -> None:
    """Every task on a short budget, and then those that it stopped on their full one."""
    bank = run.loaded().bank
    with closing(run.sandbox()) as sandbox:
        for round in _rounds(run, FIRST_ROUND * seconds / len(run.tasks)):
            if tasks := sorted(results.pending, key=lambda id: run.assignment.task(id).seconds):
                keep = partial(_keep_if_final, results, run, round)
                row = grade_contents(*script, round.loaded(bank), sandbox, tasks, keep)
                for task in row.tasks:
                    keep(task)
                results.describe(row)


def _rounds(run: Run, share: float) -> Iterator[Run]:
    tasks = tuple(replace(task, seconds=min(task.seconds, share)) for task in run.assignment.tasks)
    yield dataclasses.replace(run, assignment=replace(run.assignment, tasks=tasks))
    yield run


def _keep_if_final(results: Results, run: Run, round: Run, result: TaskResult) -> None:
    """A short budget must cost no point, to the task that it stopped or to one that uses it."""
    is_hurried = round.assignment.task(result.id) != run.assignment.task(result.id)
    is_cut = is_hurried and any(check.status == "timeout" for check in result.checks)
    awaited = set(run.assignment.prerequisites(result.id)).intersection(results.pending)
    if round is run or result.status in ("passed", "missing") or not (is_cut or awaited):
        results.add(result)
