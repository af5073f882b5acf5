"""A file from top to bottom, as its author ran it, for a task whose slice has failed.

Here, reading the source decides only how long each statement is waited for.
"""

import ast
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from grader.core.loading.imports import imported_by
from grader.core.loading.module import Module, Statement
from grader.core.loading.program import Place, Program, Source, Step
from grader.core.loading.slicing import Slicer

IMMUTABLE = (ast.Constant, ast.BinOp, ast.UnaryOp, ast.Tuple, ast.operator, ast.unaryop, ast.Load)
# Names through which values pass without a global: files, the environment, reflection.
OUTSIDE = re.compile(
    r"open|os|sys|Path|globals|vars|eval|exec|[gs]etattr|get_ipython|genfromtxt|.*file"
    r"|(load|read_|save|write|dump|to_csv|to_pickle).*"
)
RANDOM = re.compile(r"rand.*|sample.*|seed|shuffle|choice|permutation|rvs|train_test_split")


@dataclass(frozen=True)
class FullRun:
    program: Program
    needed: frozenset[Place]  # the slice, and what may change the values that it reads
    adds_to_the_slice: bool  # more than definitions which the task does not mention
    is_self_contained: bool  # the task reads its arguments and constants, and nothing else
    reads_globals: bool
    tests: frozenset[Place]  # the lines of nbgrader's test cells that define nothing


def full_run(
    sliced: Program,
    mentions: Collection[str],
    slicers: Mapping[str, Slicer],
    tasks: Collection[str],
    *,
    of_values: bool = False,
) -> FullRun:
    """`of_values`: the answer may be a draw, which hangs on every draw before it."""
    as_run = _files_as_run(sliced.main, slicers)
    state = State(sliced.function, [slicers[path].module for path in as_run], mentions, of_values)
    is_self_contained, reads_globals = state.is_constant, bool(state.names)
    in_slice = sliced.places()
    related = state.related(
        {slicers[path]: statements for path, statements in as_run.items()}, tasks
    )

    files, packages, adds = {}, set[str](), False
    for path, statements in as_run.items():
        steps, slicer = [], slicers[path]
        for s in statements:
            adds |= s.place not in in_slice and (s in related or not s.only_defines)
            is_optional = not (s in related or s.place in in_slice or s.only_defines)
            is_an_experiment = is_optional and not slicer.run_by(s).isdisjoint([*tasks, "plt"])
            if not (is_an_experiment and is_self_contained):
                pins = tuple(name for name in slicer.step(s).pins if name in tasks)
                steps.append(
                    Step(
                        s.place,
                        s.code,
                        pins,
                        s.is_local,
                        is_optional,
                        _overwrites(slicer.module, s),
                    )
                )
        imports, libraries = imported_by(statements, path, slicers)
        files[path] = Source(steps, imports)
        packages |= libraries
    program = Program(sliced.function, sliced.main, files, frozenset(packages), is_full=True)
    needed = frozenset(in_slice | {statement.place for statement in related})
    adds |= not in_slice <= program.places()
    tests = [s for s in as_run[sliced.main] if s.is_in_a_test]
    idle = frozenset({s.place for s in tests} - {s.place for s in tests if s.names.binds})
    return FullRun(program, needed, adds, is_self_contained, reads_globals, idle)


class State:
    """What a task's result may depend on, beyond its arguments."""

    def __init__(
        self, task: str, modules: list[Module], mentions: Collection[str], of_values: bool
    ) -> None:
        self._task, self._is_spread = task, len(modules) > 1
        self._changeable = {name for module in modules for name in _changeable(module)}
        self._data = self._changeable.union(*(module.data for module in modules))
        self.names = self._data.intersection(mentions)
        self._is_outside = any(map(OUTSIDE.fullmatch, mentions))
        self._is_random = of_values and any(map(RANDOM.fullmatch, mentions))

    @property
    def is_constant(self) -> bool:
        return not (self.names & self._changeable or self._is_outside or self._is_random)

    def related(
        self, files: Mapping[Slicer, list[Statement]], tasks: Collection[str]
    ) -> set[Statement]:
        """The statements that may change it, and those that they need in turn."""
        related: set[Statement] = set()
        count = -1
        while count < (count := len(related)):
            for slicer, statements in files.items():
                touching = [s for s in statements if self._is_touched(s, slicer)]
                related.update(slicer.needed([], also=touching) if touching else ())
                for statement in touching:
                    if (seen := self._seen_by(statement, slicer)).isdisjoint(tasks):
                        self.names |= seen & self._data
        return related

    def _is_touched(self, statement: Statement, slicer: Slicer) -> bool:
        names, seen = statement.names, self._seen_by(statement, slicer)
        if self._is_outside and any(map(OUTSIDE.fullmatch, seen | names.attributes)):
            return not statement.only_defines
        if self._is_random and any(map(RANDOM.fullmatch, seen | names.attributes)):
            return not statement.only_defines
        return bool(self.names & (seen & self._changeable | names.binds | names.changes))

    def _seen_by(self, statement: Statement, slicer: Slicer) -> set[str]:
        seen = slicer.run_by(statement, but=[self._task])
        return seen | statement.names.attributes if self._is_spread else seen  # `utils.table`


def _files_as_run(main: str, slicers: Mapping[str, Slicer]) -> dict[str, list[Statement]]:
    files, waiting = {}, [main]
    while waiting:
        path = waiting.pop()
        files[path] = list(_as_run(slicers[path].module, is_main=path == main))
        imports, _ = imported_by(files[path], path, slicers)
        waiting += sorted(set(imports.values()) - {*files, *waiting})
    return files


def _as_run(module: Module, *, is_main: bool) -> Iterator[Statement]:
    """Without our own self-check, and without a stub or an unreadable cell that would hide work."""
    unreadable = {broken.place.origin for broken in module.broken}
    for statement in module.statements:
        names = statement.names
        is_run = statement.when != ("on import" if is_main else "as main")
        hides = statement.is_stub and any(map(module.definition, names.binds))
        hides |= statement.place.origin in unreadable and _overwrites(module, statement)
        if is_run and not hides and "selfcheck" not in names.reads | names.binds:
            yield statement


def _overwrites(module: Module, statement: Statement) -> bool:
    if statement.place.origin == module.path:
        return False  # a script has no cells
    earlier = (
        s for name in statement.names.binds for s in module.binders[name][:2] if not s.is_stub
    )
    return any(
        s.index < statement.index and s.place.origin != statement.place.origin for s in earlier
    )


def _changeable(module: Module) -> Iterator[str]:
    """The names that a statement may change merely by using them."""
    for name in module.data:
        values = [getattr(s.node, "value", None) for s in module.binders.get(name, ())]
        if name in module.changed_by_functions or not all(map(_is_immutable, values)):
            yield name
    for name in module.definitions:
        if (definition := module.definition(name)) and _may_remember(definition.node):
            yield name


def _may_remember(definition: ast.stmt) -> bool:
    """As a class, a closure, a cached function or a mutable default does."""
    match definition:
        case (
            ast.FunctionDef(args=args, decorator_list=[]) | ast.Assign(value=ast.Lambda(args=args))
        ):
            return any(isinstance(value, ast.List | ast.Dict) for value in args.defaults)
    return not isinstance(definition, ast.Import | ast.ImportFrom)


def _is_immutable(value: ast.expr | None) -> bool:
    return value is not None and all(isinstance(node, IMMUTABLE) for node in ast.walk(value))
