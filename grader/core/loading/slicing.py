"""The statements of a module that some names need: the definitions, without the experiments."""

import ast
from collections import defaultdict
from collections.abc import Collection, Iterable

from grader.core.loading.effort import Effort
from grader.core.loading.module import Module, Statement
from grader.core.loading.names import root_name
from grader.core.loading.program import Step


class Slicer:
    def __init__(self, module: Module, tasks: Collection[str], effort: Effort) -> None:
        self.module, self._effort = module, effort
        self._tasks = set(tasks)
        self._end = len(module.statements)
        self._pinned = self._find_pinned()
        self._reach: dict[str, set[str]] = {}
        self._changers = self._find_changers()
        # These may bind any name: `from numpy import *`, `globals()[name] = ...`.
        self.wildcards = [s for s in module.statements if _binds_anything(s)]

    def needed(self, names: Iterable[str], also: Iterable[Statement] = ()) -> list[Statement]:
        """What must run, in order, for `names` to work at the end, and `also` on the way."""
        kept: set[Statement] = set()
        seen: set[tuple[str, int]] = set()
        wanted = [(name, self._end) for name in names]

        def keep(statement: Statement, used_at: int) -> None:
            self._effort.check()
            kept.add(statement)
            wanted.extend((name, statement.index) for name in statement.names.reads)
            later = statement.names.reads_later
            if statement.uses_namespace:
                later = later | self.module.definitions.keys()
            wanted.extend((name, at) for name in later for at in (used_at, self._end))

        for statement in self.wildcards:
            keep(statement, self._end)
        for statement in also:
            keep(statement, statement.index)
        while wanted:
            if (request := wanted.pop()) not in seen:
                seen.add(request)
                for statement in self._providers(*request):
                    keep(statement, used_at=request[1])
        return sorted(kept, key=lambda statement: statement.index)

    def step(self, statement: Statement) -> Step:
        pins = [name for name in statement.names.binds if self._pinned.get(name) is statement]
        return Step(statement.place, statement.code, tuple(sorted(pins)))

    def run_by(self, statement: Statement, but: Collection[str] = ()) -> set[str]:
        """The names that running it may read, outside the functions `but`."""
        return self.used_by(statement.names.reads, but)

    def used_by(self, functions: Iterable[str], but: Collection[str] = ()) -> set[str]:
        """These names, and all that calling them may read outside the functions `but`."""
        self._effort.check()
        found, waiting = set(functions), list(functions)
        while waiting:
            if (name := waiting.pop()) not in but and (statement := self._pinned.get(name)):
                new = (statement.names.reads_later | statement.names.reads) - found
                found |= new
                waiting.extend(new)
        return found

    def _providers(self, name: str, before: int) -> list[Statement]:
        """The statements that give `name` the value that it has at position `before`."""
        binders = [s for s in self.module.binders.get(name, ()) if s.index < before]
        changers = [s for s in self._changers.get(name, ()) if s.index < before]
        if name in self._pinned and before == self._end:
            binders = [s for s in binders if s.is_import or s in self.module.definitions[name]]
            binders = [s for s in binders if s.index < self._pinned[name].index]
            binders.append(self._pinned[name])
            changers = [s for s in changers if self._configures(s, name)]
        if real := [s for s in binders if not s.is_demonstration and not self._tries(s, name)]:
            binders = real
            changers = [s for s in changers if not s.is_demonstration and not self._tries(s, name)]
        since = max((s.index for s in binders if s.always_binds), default=0)
        # An earlier constant or import is what remains if the later statement fails.
        spares = [s for s in binders if s.is_import or s.is_constant]
        return spares + [s for s in binders + changers if s.index >= since]

    def _tries(self, statement: Statement, name: str) -> bool:
        """Whether it is an experiment on `name`: it runs a task that reads it."""
        run = self._reached(statement.names.calls & statement.names.reads)
        return name not in self._pinned and name in self._reached(run & self._tasks)

    def _reached(self, functions: Iterable[str]) -> set[str]:
        reached: set[str] = set()
        for function in functions:
            self._effort.check()
            if function not in self._reach:
                self._reach[function] = self.used_by([function])
            reached |= self._reach[function]
        return reached

    def _find_pinned(self) -> dict[str, Statement]:
        """The names that mean their definition, even if data is bound to them afterwards."""
        module = self.module
        called = {n for s in module.statements for n in s.names.calls & s.names.reads_later}
        pinned = {}
        for name in module.binders:
            statement = module.answer(name) if name in self._tasks else module.definition(name)
            # `from math import gamma`, then `gamma = 0.1`: the use tells which is meant.
            is_def = statement and isinstance(statement.node, ast.FunctionDef | ast.ClassDef)
            if statement and (name in self._tasks or name in called or is_def):
                pinned[name] = statement
        return pinned

    def _find_changers(self) -> dict[str, list[Statement]]:
        """The statements that change each name, themselves or through a set-up function."""
        used_by_tasks = self._reached(self._tasks)
        imported = {name for s in self.module.statements if s.is_import for name in s.names.binds}
        changers = defaultdict(list)
        owners: dict[str, set[str]] = {}  # after `b = a` or `b = a[0]`, to change b is to change a
        for statement in self.module.statements:
            changed, run = set(statement.names.changes), self._reached(statement.names.reads)
            if isinstance(statement.node, ast.ClassDef):  # a base may keep a list of its heirs
                changed = changed.union(*map(root_name, statement.node.bases))
            is_definition = isinstance(statement.node, ast.FunctionDef | ast.ClassDef)
            for name in run if is_definition else run - used_by_tasks:  # as `@register` does
                if function := self._pinned.get(name):
                    changed |= function.names.changes_later
            for name, argument in statement.names.passes:
                if (function := self._pinned.get(name)) and function.names.changes_an_argument:
                    changed.add(argument)
            changed = changed.union(*(owners.get(name, ()) for name in changed))
            shared = _shared_by(statement) - imported
            shared = shared.union(*(owners.get(name, ()) for name in shared))
            owners |= dict.fromkeys(statement.names.binds - statement.names.changes, shared)
            for name in changed:
                # `plt.plot(...)` changes nothing that matters in `plt`; `np.int = int` does.
                if name not in imported or _assigns_into(statement, name):
                    changers[name].append(statement)
        return changers

    def _configures(self, statement: Statement, name: str) -> bool:
        """Whether it sets up the function or class `name`, and does not merely use it."""
        match statement.node:
            case ast.FunctionDef() | ast.ClassDef():
                return True
            case ast.Expr(value=ast.Call(func=ast.Attribute(value=owner))):
                if isinstance(owner, ast.Name):  # `Solver.register(Admm)`, not `pca.fit(X)`
                    return any(f == name and x in self._pinned for f, x in statement.names.passes)
                return isinstance(owner, ast.Attribute)  # `Solver.options.update(tol=0)`
        return _assigns_into(statement, name)


def _assigns_into(statement: Statement, name: str) -> bool:
    match statement.node:
        case ast.Assign(targets=[target, *_]) | ast.AugAssign(target=target):
            return not isinstance(target, ast.Name) and root_name(target) == {name}
    return False


def _shared_by(statement: Statement) -> set[str]:
    """The name whose value, or a part of it, an assignment gives a second name."""
    match statement.node:
        case ast.Assign(value=ast.Name() | ast.Attribute() | ast.Subscript() as value):
            return root_name(value)
    return set()


def _binds_anything(statement: Statement) -> bool:
    names = statement.names
    return bool(names.star_imports or names.changes & {"globals", "vars"} or "exec" in names.reads)
