"""For each task, the digest of all that the course and the run bring to its verdict.

A task has its own checks, mistakes, cases, points and limits. Everything else is common to all.
"""

import ast
import hashlib
import inspect
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from msgspec.structs import replace

from grader.core import importing
from grader.core.checks.suite import Suite
from grader.core.course import ENGINE
from grader.core.grading.provenance import (
    code_of,
    digest,
    files_digest,
    graded_files,
    provenance_of,
)
from grader.core.grading.run import Run


def task_digests(run: Run) -> dict[str, str]:
    """None at all if the course was edited after the run began: what was loaded is then unknown."""
    assignment, files = run.assignment, graded_files(run.assignment)
    trees = {path: code_of(path) for path in sorted(files) if path.suffix == ".py"}
    own = _taken_out(trees, run.suites.values())
    wording = [*(ENGINE / "core" / "feedback").glob("*.py"), *ENGINE.glob("locale/*.po")]
    catalogues = assignment.folder.glob(f"{run.language}.po")
    common = digest(
        [(str(path.relative_to(assignment.root)), ast.dump(tree)) for path, tree in trees.items()],
        files_digest(assignment.root, [*(files - trees.keys()), *catalogues]),
        files_digest(ENGINE, wording),
        [
            replace(task, question="", points=0, barred=(), seconds=1, call_seconds=None)
            for task in assignment.tasks
        ],
        (assignment.libraries, assignment.data, assignment.seed, assignment.seed_variable),
        replace(provenance := provenance_of(run), course=""),
        run.purpose,
    )
    if provenance.course != run.course_digest:
        return {}
    return {name: digest(common, own[name], _of(suite, run)) for name, suite in run.suites.items()}


def _of(suite: Suite, run: Run) -> object:
    cases = [run.bank.get((check.task, check.id)) for check in suite.checks]
    return (
        replace(suite.task, question=""),
        [(check.id, check.title, check.weight, check.is_gate) for check in suite.checks],
        [(mistake.name, mistake.hint, mistake.erratum) for mistake in suite.mistakes],
        suite.letters,
        hashlib.sha256(importing.dumps(cases)).digest(),
    )


def _taken_out(trees: dict[Path, ast.AST], suites: Iterable[Suite]) -> dict[str, list[str]]:
    """Take each task's checks and mistakes out of the trees, unless other code names them."""
    mentions = {name for tree in trees.values() for name in _mentions(tree)}
    functions = {
        (str(path), node.name): (tree.body, node)
        for path, tree in trees.items()
        if isinstance(tree, ast.Module)
        for node in tree.body
        if isinstance(node, ast.FunctionDef) and node.decorator_list and node.name not in mentions
    }
    places = {suite.task.id: list(_places(suite)) for suite in suites}
    users = Counter(place for own in places.values() for place in own)
    taken: dict[str, list[str]] = {task: [] for task in places}
    for task, own in places.items():
        for body, node in (functions[p] for p in own if p in functions and users[p] == 1):
            body.remove(node)
            taken[task].append(ast.dump(node))
    return taken


def _places(suite: Suite) -> Iterator[tuple[str, str]]:
    for function in [*(c.test for c in suite.checks), *(m.function for m in suite.mistakes)]:
        if code := getattr(inspect.unwrap(function), "__code__", None):
            yield code.co_filename, code.co_qualname


def _mentions(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        match node:
            case ast.Name(name) | ast.Attribute(attr=name) | ast.alias(name):
                yield name
            case ast.Constant(str(name)):
                yield name
