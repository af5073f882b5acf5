"""How many wrong answers get a hint, where it points, and what it costs."""

import ast
import random
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from statistics import mean
from typing import Any, NamedTuple

import psutil
from msgspec import structs

from benchmarks.slipping import slipped
from grader.core.course import Course
from grader.core.grading.pool import Pool
from grader.core.grading.run import Run
from grader.core.grading.scoring import Scorer
from grader.core.loading.work import Work
from grader.core.results import TaskResult
from grader.core.sandbox.interface import Sandbox
from grader.core.sandbox.worker import Workspace

EACH, TRIED = 2, 6  # edits of each task that fail, and edits that are tried to find them
SLOWEST = 3  # seconds for one call: an edit may loop for ever, and some tasks allow minutes
REALISTIC = Path(__file__).with_name("mistakes")


class Outcome(NamedTuple):
    assignment: str
    name: str
    kind: str | None
    hint: str
    edit: str
    is_on_the_line: bool
    is_known: bool  # with the known mistakes switched on
    seconds: float
    code: str


def both(_: Path) -> Iterator[str]:
    with Pool(2) as pool:
        for label, job in (("One-edit mistakes", one_edit), ("Realistic mistakes", realistic)):
            yield from summary(label, [o for found in pool.map(job, Course().ids) for o in found])


def summary(label: str, outcomes: list[Outcome]) -> Iterator[str]:
    kinds, count = Counter(str(o.kind) for o in outcomes), len(outcomes)
    hinted = count - kinds["None"]
    either = sum(bool(o.kind) or o.is_known for o in outcomes)
    yield f"{label}: {hinted} of {count} get a hint ({hinted / count:.0%}): {dict(kinds)}."
    yield f"  With the known mistakes on, {either} do ({either / count:.0%})."
    if marked := [o for o in outcomes if "See " in o.hint and o.name.endswith("edited")]:
        right = sum(o.is_on_the_line or o.kind == "edit" for o in marked)
        yield (
            f"  Of {len(marked)} marked lines, {sum(o.is_on_the_line for o in marked)} are the "
            f"edited one, and {right} ({right / len(marked):.1%}) are that one or mend it too."
        )
    off, on = (mean(o.seconds * (every or not o.is_known) for o in outcomes) for every in (1, 0))
    yield f"  A failed task costs {off:.2f} s of CPU, and {on:.2f} s with the known mistakes on."


def one_edit(name: str, seed: int = 2) -> list[Outcome]:
    run, outcomes = _run(name), list[Outcome]()
    with closing(run.sandbox()) as sandbox:
        for task in (task.id for task in run.assignment.tasks if not task.is_exact):
            function = functions(run.assignment.reference_file)[task]
            right = _script(run, task, function).splitlines()
            edited = islice(slipped(function, random.Random(f"{seed} {task}")), TRIED)
            tried = (_tried(run, sandbox, task, f"{task} edited", e, right) for e in edited)
            outcomes += islice(filter(None, tried), EACH)
    return outcomes


def realistic(name: str) -> list[Outcome]:
    run, path = _run(name), REALISTIC / f"{name}.py"
    imports = [n for n in ast.parse(path.read_bytes()).body if not isinstance(n, ast.FunctionDef)]
    with closing(run.sandbox()) as sandbox:
        tried = (
            _tried(run, sandbox, task, label, function, [], imports)
            for label, function in functions(path).items()
            if (task := label.rpartition("_")[0]) in run.suites
        )
        return list(filter(None, tried))


def _run(name: str) -> Run:
    assignment = Course().assignment(name)
    run = Run(assignment, assignment.task_ids, follow_through=True, hints=True).loaded()
    suites = {n: replace(s, task=_hurried(s.task)) for n, s in run.suites.items()}
    return replace(run, suites=suites)


def _hurried(task: Any) -> Any:
    return structs.replace(task, call_seconds=SLOWEST)


def functions(path: Path) -> dict[str, ast.FunctionDef]:
    """Without their docstrings, which may say what is wrong."""
    found = {n.name: n for n in ast.parse(path.read_bytes()).body if isinstance(n, ast.FunctionDef)}
    for function in found.values():
        function.body = function.body[bool(ast.get_docstring(function)) :]
    return found


def _script(run: Run, task: str, function: ast.FunctionDef, imports: Any = ()) -> str:
    """The reference, with this function for the task."""
    for node in ast.walk(function):  # it may call itself
        if isinstance(node, ast.Name) and node.id == function.name:
            node.id = task
    function.name, body = task, ast.parse(run.assignment.reference_file.read_bytes()).body
    others = [node for node in body if getattr(node, "name", "") != task]
    return ast.unparse(ast.Module([*others, *imports, function], []))


def _tried(
    run: Run,
    sandbox: Sandbox,
    task: str,
    name: str,
    function: ast.FunctionDef,
    right: list[str],
    imports: Any = (),
) -> Outcome | None:
    """None if it passes."""
    script, seconds, known = _script(run, task, function, imports), [0.0], list[bool]()
    files = {"work.py": script.encode()}
    work = Work.of(run.assignment, files)
    with closing(Timed(run, work, Workspace(sandbox, files))) as scorer:
        scorer.seconds, scorer.known = seconds, known
        result = scorer.result(task)
    if result.status == "passed":
        return None
    lines = enumerate(zip(script.splitlines(), right, strict=False), start=1)
    is_on_the_line = result.hint_line in [number for number, (a, b) in lines if a != b]
    found = result.hint_kind, result.hint, result.hint_edit, is_on_the_line
    return Outcome(run.assignment.id, name, *found, any(known), seconds[0], ast.unparse(function))


class Timed(Scorer):
    """It takes the other tasks to be right, and searches even where a known mistake matches."""

    seconds: list[float]
    known: list[bool]

    def _failed_prerequisites(self, task: Any) -> tuple[str, ...]:
        return ()

    def _hinted(self, result: TaskResult, *more: Any) -> TaskResult:
        self.known.append(bool(result.hint))
        start = cpu()
        result = super()._hinted(structs.replace(result, hint="", hint_kind=None), *more)
        self.seconds[0] = cpu() - start
        return result


def cpu() -> float:
    """With that of the workers, which their fork servers have reaped."""
    total = time.process_time()
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            total += sum(child.cpu_times()[:4])
    return total
