"""A submission's code: which file answers each task, and the program to run for it."""

import ast
import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from grader.core.course import Assignment, Task
from grader.core.errors import UnreadableError
from grader.core.language import tr
from grader.core.loading import check_cells
from grader.core.loading.cells import Cell, is_code, read_cells
from grader.core.loading.effort import Effort
from grader.core.loading.full_run import FullRun, full_run
from grader.core.loading.imports import imported_by
from grader.core.loading.module import Module, Statement
from grader.core.loading.parsing import Broken
from grader.core.loading.program import Place, Program, Source, Written
from grader.core.loading.remarks import misplaced, redefinitions
from grader.core.loading.slicing import Slicer
from grader.core.loading.uses import Use, uses

MAX_CODE_FILES = 200
LONGEST_LINE = 200


@dataclass(frozen=True)
class Answer:
    """What was found for one task. Without a program or a syntax error, it is missing."""

    program: Program | None = None
    syntax_error: Broken | None = None
    file: str | None = None
    notes: tuple[str, ...] = ()
    mentions: frozenset[str] = frozenset()  # every global name that the program may use
    misplaced: Place | None = None  # of a missing task: where it may be written after all
    by_hand: str = ""  # why it cannot be run here
    if_it_fails: str = ""  # why a failure may not be the student's
    footnote: str = ""  # to the feedback on a failure
    snippet: Callable[..., str] | None = None  # writes a failing call, if not in Python


class Work:
    is_live = False

    def __init__(
        self,
        files: Mapping[str, bytes],
        tasks: Sequence[str],
        exact: Sequence[Task] = (),
        seeding: str = "",
    ) -> None:
        """`tasks` are functions, wherever they stand. `exact` ones are read at their check cell."""
        self._tasks, self._exact = tasks, {task.id: task for task in exact}
        self._slicers_of: dict[str, Mapping[str, Slicer]] = {}
        self._lines: dict[str, list[str]] = {}
        self._modules: dict[str, Module] = {}
        self.unreadable: list[str] = []  # why each such file was set aside
        names = [name for name in files if is_code(name, files[name], self._names())]
        if len(names) > MAX_CODE_FILES:
            raise UnreadableError(
                tr("There are more than {limit} notebooks and scripts.", MAX_CODE_FILES)
            )
        self._effort = effort = Effort()
        with effort.counted():
            for name in names:
                for path, cells in self._read(name, files[name]).items():
                    self._keep_lines(cells)
                    self._modules[path] = Module(path, check_cells.seeded(cells, seeding), effort)
            self._slicers = {path: Slicer(m, tasks, effort) for path, m in self._modules.items()}
            self._ranked = sorted(self._modules.values(), key=self._rank, reverse=True)
            self.answers = {task: self._answer(task) for task in tasks}
            self.answers |= {task.id: self._exact_answer(task) for task in exact}

    @classmethod
    def of(cls, assignment: Assignment, files: Mapping[str, bytes]) -> Self:
        """With the modules that students were handed, which they need not hand in."""
        handed_in = set(map(posixpath.basename, files))
        exact = [task for task in assignment.tasks if task.is_exact]
        paths = {name: assignment.data_folder / name for name in assignment.data if exact}
        given = {
            name: path.read_bytes()
            for name, path in paths.items()
            if path.suffix == ".py" and path.name not in handed_in and path.is_file()
        }
        shaped = [task.id for task in assignment.tasks if not task.is_exact]
        return cls({**given, **files}, shaped, exact, check_cells.seeding(assignment))

    @classmethod
    def of_reference(cls, assignment: Assignment) -> "Work":
        name = assignment.source.name if assignment.source else "<reference>.py"
        return cls.of(assignment, {name: assignment.reference_file.read_bytes()})

    @property
    def has_code(self) -> bool:
        return any(module.statements or module.broken for module in self._ranked)

    @property
    def answers_a_task(self) -> bool:
        return any(map(self._count_answers, self._ranked))

    def full_run(self, task: str) -> FullRun | None:
        if (answer := self.answers[task]).program is None:
            return None
        slicers, is_exact = self._slicers_of.get(task, self._slicers), task in self._exact
        with self._effort.counted():
            tasks = () if is_exact else self._tasks
            return full_run(answer.program, answer.mentions, slicers, tasks, of_values=is_exact)

    def definition(self, name: str) -> ast.stmt | None:
        return next((s.node for m in self._ranked if (s := m.definition(name))), None)

    def uses(self, task: str) -> set[Use]:
        program = self.answers[task].program
        slicers = self._slicers_of.get(task, self._slicers)
        modules = [slicers[path].module for path in program.files] if program else []
        names = self._exact[task].answer_names if task in self._exact else [task]
        return {use for name in names for use in uses(name, modules, self._names())}

    def quote(self, place: Place) -> str | None:
        """The student's own text at `place`."""
        lines = self._lines.get(place.origin, [])
        if not 0 < place.line <= len(lines):
            return None
        return tr("at {place}:  {line}", place, lines[place.line - 1].strip()[:LONGEST_LINE])

    def source(self, task: str, *, with_places: bool = True) -> str:
        """The student's own text of the statements that are run for a task."""
        return "\n\n".join(
            f"# {Place(each.origin, each.node.lineno)}\n" * with_places + each.text
            for each in self.written(task)
        )

    def written(self, task: str) -> list[Written]:
        program = self.answers[task].program
        needed = program.places() if program else set()
        return [
            Written(module.path, s.place.origin, s.node, self._lines[s.place.origin])
            for module in self._ranked
            for s in module.statements
            if s.place in needed
        ]

    def syntax_errors(self, name: str) -> list[Broken]:
        """The statements that would have defined `name`, had they parsed."""
        return [error for module in self._ranked if (error := module.syntax_error(name))]

    def rivals(self) -> dict[tuple[str, str], list[str]]:
        """The tasks that two files answer differently, by (file used, file set aside)."""
        rivals = defaultdict(list)
        for task in self._names():
            find = Module.answer if task in self._tasks else check_cells.last_value
            written = [(m.path, s) for m in self._ranked if (s := find(m, task))]
            for path, statement in written[1:]:
                used_path, used = written[0]
                borrowed = used.is_import or statement.is_import
                if not borrowed and ast.dump(statement.node) != ast.dump(used.node):
                    rivals[used_path, path].append(task)
        return rivals

    def _names(self) -> list[str]:
        exact = (name for task in self._exact.values() for name in task.answer_names)
        return list(dict.fromkeys([*self._tasks, *exact]))

    def _count_answers(self, module: Module) -> int:
        functions = sum(bool(module.answer(t) or module.syntax_error(t)) for t in self._tasks)
        return functions + sum(check_cells.attempts(module, t) for t in self._exact.values())

    def _read(self, name: str, content: bytes) -> dict[str, list[Cell]]:
        try:
            return read_cells(name, content)
        except UnreadableError as error:
            self.unreadable.append(str(error))
            return {}

    def _keep_lines(self, cells: Iterable[Cell]) -> None:
        for cell in cells:
            lines = self._lines.setdefault(cell.origin, [])
            lines[cell.lines_before :] = cell.text.split("\n")

    def _answer(self, task: str) -> Answer:
        for module in self._ranked:
            if statement := module.answer(task):
                return self._answer_in(module, task, redefinitions(module, task, statement))
            if error := module.syntax_error(task):
                return Answer(syntax_error=error, file=module.path)
        for module in self._ranked:
            wildcards = self._slicers[module.path].wildcards
            if any(map(_may_make_up_names, wildcards)) or task in module.changed_by_functions:
                return self._answer_in(module, task)
        for place, note in misplaced(self._ranked, task, self._tasks):
            return Answer(notes=(note,), misplaced=place)
        return Answer()

    def _exact_answer(self, task: Task) -> Answer:
        for module in self._ranked:
            if (part := check_cells.as_checked(module, task)) is not None:
                slicers = {**self._slicers, module.path: Slicer(part, (), self._effort)}
                self._slicers_of[task.id] = slicers
                notes = check_cells.later_values(module, part, task)
                return self._answer_in(part, task.id, notes, {*task.answer_names, *task.reads})
            for error in filter(None, map(module.syntax_error, task.answer_names)):
                return Answer(syntax_error=error, file=module.path)
        for name in task.answer_names:
            for place, note in misplaced(self._ranked, name, self._names()):
                return Answer(notes=(note,), misplaced=place)
        return Answer()

    def _rank(self, module: Module) -> tuple[int, bool, list[str]]:
        """Most tasks first; then a notebook; then the last name, so v10 before v2 before v1."""
        stem, suffix = posixpath.splitext(module.path.lower())
        name = [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", stem)]
        return self._count_answers(module), suffix == ".ipynb", name

    def _answer_in(
        self, main: Module, task: str, notes: Iterable[str] = (), names: set[str] | None = None
    ) -> Answer:
        """Slice the main file and the student's files that it imports, until none grows."""
        wanted = {main.path: {task} if names is None else names}
        slicers = self._slicers_of.get(task, self._slicers)
        files: dict[str, Source] = {}
        mentions: set[str] = set()
        packages: set[str] = set()
        waiting = [main.path]
        while waiting:
            path = waiting.pop()
            statements = slicers[path].needed(wanted[path])
            used = [statement.names for statement in statements]
            mentioned = wanted[path].union(*(n.reads | n.reads_later | n.attributes for n in used))
            imports, libraries = imported_by(statements, path, self._modules)
            files[path] = Source(list(map(slicers[path].step, statements)), imports)
            mentions |= mentioned
            packages |= libraries
            for imported in imports.values():
                if imported not in wanted or not mentioned <= wanted[imported]:
                    wanted[imported] = wanted.get(imported, set()) | mentioned
                    waiting.append(imported)
        program = Program(task, main.path, files, frozenset(packages))
        return Answer(program, file=main.path, notes=tuple(notes), mentions=frozenset(mentions))


def _may_make_up_names(statement: Statement) -> bool:
    return not statement.names.star_imports
