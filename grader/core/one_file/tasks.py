"""The tasks, their checks and their known mistakes, from the author's blocks."""

import ast
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from grader.core.course import RESERVED, Task, as_id
from grader.core.loading.module import Statement
from grader.core.one_file import directives
from grader.core.one_file.reading import Block, only, regions
from grader.core.one_file.scopes import Scope, free_names, scope_of


@dataclass
class Written:
    """One check, as it will be run."""

    block: Block
    options: directives.Check
    scope: Scope
    is_hidden: bool = False

    @property
    def statements(self) -> list[Statement]:
        return [*self.scope.ours, *self.block.statements]


class Lab:
    def __init__(self, blocks: Sequence[Block]) -> None:
        self._blocks = blocks
        self.checks: dict[str, list[Written]] = defaultdict(list)
        self.check_cells: dict[str, Block] = {}  # the last of each task's
        for block in blocks:
            if isinstance(block.directive, directives.Check):
                self._add(block, block.directive)
        self.tasks: list[Task] = []
        for name in self.checks:
            self.tasks.append(self._task(name))

    def mistakes(self) -> Iterator[tuple[directives.Mistake, str]]:
        """Each with the code that turns the reference into it."""
        for block in self._blocks:
            if not isinstance(mistake := block.directive, directives.Mistake):
                continue
            task = next((task for task in self.tasks if task.id == as_id(mistake.id)), None)
            if task is None:
                raise block.line.slip(
                    "{name!r} is not one of the tasks ({known:list}).", mistake.id, self.checks
                )
            bound = [
                name for s in block.statements for name in sorted(s.names.binds) if not s.is_import
            ]
            if not bound or not task.answer_names or {*bound} & {*task.answer_names}:
                raise block.line.slip(
                    "A mistake defines the wrong answer under a name of its own, so that the "
                    "cells below it still run."
                )
            code = "\n".join(ast.unparse(statement.node) for statement in block.statements)
            yield replace(mistake, id=task.id), f"{code}\n{task.answer_names[-1]} = {bound[-1]}"

    def _add(self, block: Block, options: directives.Check) -> None:
        has_a_key = bool(options.choices) or options.tolerance is not None
        if block.solution_lines:
            raise block.line.slip("There is a solution in this check: put it above the check.")
        if has_a_key and (block.statements or not options.id):
            raise block.line.slip(
                "A check with `choices` or a `tolerance` names its variable, and has no code."
            )
        if not block.statements:
            if not options.id.isidentifier() or (
                not has_a_key and self._kind([options.id], block) != "variable"
            ):
                raise block.line.slip(
                    "This check has no code. Add a line such as `compare(f(1, 2))`."
                )
            block = self._in_place_of(block, f"compare({options.id})")
        whole = self._written(block, options)
        name = as_id(options.id or self._last_solved(whole, block))
        solved = self._solved(block)
        is_given = options.id in free_names(block.statements) and options.id not in solved
        if is_given and (has_a_key or not whole.scope.theirs):
            raise block.line.slip(
                "No solution above this check defines `{name}`: mark it with `# SOLUTION`, or put "
                "it between `### BEGIN SOLUTION` and `### END SOLUTION`.",
                name,
            )
        hidden = regions(block.text, "HIDDEN TESTS", block.line.cell)
        # To compare a variable in public is to give its value away.
        tells = any("compare" in s.names.calls for s in block.statements) and not any(
            self._kind([each], block) != "variable" for each in whole.scope.theirs & solved.keys()
        )
        whole.is_hidden = options.hidden or bool(hidden) or (tells and not options.public)
        self.checks[name].append(whole)
        self.check_cells[name] = self._original(block)
        if hidden and not options.hidden:
            shown = Block(
                block.line, only(block.text, {*range(block.text.count("\n") + 2)} - hidden), options
            )
            if shown.statements:
                self.checks[name].append(self._written(shown, replace(options, points=0)))

    def _in_place_of(self, block: Block, code: str) -> Block:
        return Block(block.line, "\n" * (block.line.number - 1) + code, block.directive)

    def _original(self, block: Block) -> Block:
        return next(b for b in self._blocks if b.line == block.line and b.directive)

    def _above(self, block: Block) -> Sequence[Block]:
        return self._blocks[: self._blocks.index(self._original(block))]

    def _written(self, block: Block, options: directives.Check) -> Written:
        return Written(block, options, scope_of(block.statements, self._above(block), self._blocks))

    def _solved(self, block: Block) -> dict[str, Statement]:
        """The names that cells with a solution define or change above it, the latest last."""
        solved: dict[str, Statement] = {}
        for statement in (s for b in self._above(block) if b.solution_lines for s in b.statements):
            for name in (
                ()
                if statement.is_import
                else sorted(statement.names.binds | statement.names.changes)
            ):
                earlier = solved.pop(name, statement)
                solved[name] = statement if name in statement.names.binds else earlier
        return solved

    def _last_solved(self, check: Written, block: Block) -> str:
        for name in reversed(self._solved(block)):
            if name in check.scope.theirs:
                return name
        raise block.line.slip(
            "This check reads nothing that a solution defines. Mark the solution with "
            "`# SOLUTION`, or put it between `### BEGIN SOLUTION` and `### END SOLUTION`."
        )

    def _kind(self, names: Sequence[str], block: Block) -> Literal["function", "class", "variable"]:
        match [getattr(self._solved(block).get(name), "node", None) for name in names]:
            case [ast.FunctionDef() | ast.Assign(value=ast.Lambda())]:
                return "function"
            case [ast.ClassDef()]:
                return "class"
        return "variable"

    def _task(self, name: str) -> Task:
        checks, last = self.checks[name], self.check_cells[name]
        options, solved = [check.options for check in checks], self._solved(last)
        theirs = {each for check in checks for each in check.scope.theirs}
        own = name.removeprefix("q_") if name.removeprefix("q_") in RESERVED else name
        names = [own] if own in theirs else [each for each in solved if each in theirs]
        used = set() if own not in solved else free_names([solved[own]])
        functions = [task.id for task in self.tasks if task.is_a_function and task.id in used]
        key = next((o for o in options if o.choices or o.tolerance is not None), None)
        if key and len(checks) > 1:
            raise last.line.slip(
                "`{name}` has `choices` or a `tolerance`, so it takes no other check.", name
            )
        return Task(
            name,
            question=str(len(self.tasks) + 1),
            points=round(sum(option.points for option in options), 6),
            prerequisites=tuple(
                dict.fromkeys([*functions, *(n for o in options for n in o.prerequisites)])
            ),
            barred=tuple(dict.fromkeys(each for option in options for each in option.barred)),
            seconds=max(option.seconds for option in options),
            kind=self._kind(names, last),
            names=tuple(names),
            reads=tuple(sorted(theirs - {*names})),
            choices=key.choices if key else (),
            tolerance=key.tolerance if key else None,
        )
