"""What a half-wrong submission costs beside a right one, hints included, and one in Matlab."""

import ast
import json
import random
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks import classes, hints
from grader.core.course import Assignment, Course
from grader.core.grading.hints import hinting
from grader.core.grading.hints.searching import search
from grader.core.grading.pool import Pool
from grader.core.grading.run import Run
from grader.core.grading.submission import grade_contents
from grader.core.intake import find_submissions, read_submission
from grader.core.results import TaskResult

SLOWEST = {"td3": "forest_predict", "tp2": "best_forecast", "tp1": "svm_proximal"}  # by lab
LABS, SIZE = tuple(SLOWEST), 8
KINDS = {
    "right": "right",
    "slips": "half wrong by realistic mistakes",
    "spoiled": "half wrong in a way that nothing explains",
    "matlab": "right, in Matlab",
}
WRONG = ("slips", "spoiled")


def ratios(folder: Path) -> Iterator[str]:
    """The CPU of grading alone: start-up and the pages, equal for all, would lower each ratio."""
    with Pool(2) as pool:
        costs = list(pool.map(partial(of_a_lab, folder), LABS))
    for name, cost in zip(LABS, costs, strict=True):
        yield (
            f"{name}, right: {cost['right']:.2f} s of CPU for each, of which"
            f" {cost[f'right {SLOWEST[name]}']:.2f} s for {SLOWEST[name]}."
        )
        for kind in list(KINDS)[1:]:
            yield (
                f"{name}, {KINDS[kind]}: {cost[kind]:.2f} s, {cost[kind] / cost['right']:.2f} times"
                f" as much. The search for hints takes {cost[f'{kind} hints']:.2f} s of it, and"
                f" the tasks under follow-through {cost[f'{kind} helped']:.2f} s. If those cost no"
                f" more than in right work, it would be {cost[f'{kind} free'] / cost['right']:.2f}."
            )


def of_a_lab(folder: Path, name: str) -> dict[str, float]:
    assignment, cost = Course().assignment(name), defaultdict[str, float](float)
    run = Run(assignment, assignment.task_ids, follow_through=True, hints=True).loaded()
    paths = [write_class(folder / name / kind, assignment, SIZE, kind) for kind in KINDS]
    groups = [find_submissions([path], single=False, assignment=assignment) for path in paths]
    kind, lap = "", [0.0]

    def timed(*args: Any) -> Any:
        start, hint = hints.cpu(), search(*args)
        cost[f"{kind} hints"] += (hints.cpu() - start) / SIZE
        return hint

    def note(result: TaskResult) -> None:
        before, lap[0] = lap[0], hints.cpu() / SIZE - cost[f"{kind} hints"]
        cost[f"{kind} helped"] += (lap[0] - before) * bool(result.followed_through)
        cost[f"{kind} {result.id}"] += lap[0] - before
        cost[f"{kind} {result.id} helped"] += bool(result.followed_through) / SIZE

    vars(hinting)["search"] = timed
    with closing(run.sandbox()) as sandbox:
        first = groups[0][0]  # once for nothing, to start the fork servers
        grade_contents(first, read_submission(first), run, sandbox, run.tasks)
        for turn in zip(*groups, strict=True):  # in turns, since the machine's speed drifts
            for kind, submission in zip(KINDS, turn, strict=True):
                contents, start = read_submission(submission), hints.cpu()
                lap[0] = start / SIZE - cost[f"{kind} hints"]
                row = grade_contents(submission, contents, run, sandbox, run.tasks, note)
                cost[kind] += (hints.cpu() - start) / SIZE
                assert (row.score == assignment.automatic_points) != (kind in WRONG)
    for kind in KINDS:
        local = sum(cost[f"{kind} {task} helped"] * cost[f"right {task}"] for task in run.tasks)
        cost[f"{kind} free"] = cost[kind] - cost[f"{kind} helped"] + local
    return cost


def write_class(folder: Path, assignment: Assignment, size: int, kind: str) -> Path:
    if kind == "matlab":
        return classes.write_matlab(folder, assignment, size)
    classes.write_lab(folder, assignment, size, 0.5 * (kind == "spoiled"), "")
    for student, path in enumerate(sorted(folder.iterdir()) if kind == "slips" else []):
        classes.save(
            path, _with_mistakes(json.loads(path.read_bytes())["cells"], assignment, student)
        )
    return folder


def _with_mistakes(
    cells: list[dict[str, str]], assignment: Assignment, student: int
) -> Iterator[dict[str, str]]:
    """Half of the functions give way to one of `mistakes/`, made this student's own."""
    path, rng = hints.REALISTIC / f"{assignment.id}.py", random.Random(student)
    wrong = hints.functions(path)
    tasks = sorted({name.rpartition("_")[0] for name in wrong} & {*assignment.task_ids})
    chosen = {}
    for task in rng.sample(tasks, round(len(assignment.tasks) / 2)):
        function = chosen[task] = wrong[f"{task}_{rng.choice([1, 2])}"]
        for node in ast.walk(function):  # it may call itself
            if isinstance(node, ast.Name) and node.id == function.name:
                node.id = task
        function.name = task
        function.body[:0] = ast.parse(f"student_{student} = {student}").body
    imports = [
        n for n in ast.parse(path.read_bytes()).body if isinstance(n, ast.Import | ast.ImportFrom)
    ]
    yield classes.code_cell("imports", ast.unparse(ast.Module([*imports], [])))
    for cell in cells:
        body = ast.parse(cell["source"]).body if cell["cell_type"] == "code" else []
        edited = [chosen.get(getattr(node, "name", ""), node) for node in body]
        yield cell if edited == body else cell | {"source": ast.unparse(ast.Module(edited, []))}
