"""A submission's code: which file answers each task, and the program to run for it."""

import ast
import difflib
import posixpath
import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from grader.course import LIBRARIES
from grader.errors import UnreadableError
from grader.language import tr
from grader.loading.cells import Cell, is_code, read_cells
from grader.loading.effort import Effort
from grader.loading.module import Module, Statement
from grader.loading.parsing import Broken
from grader.loading.program import Place, Program, Source
from grader.loading.slicing import Slicer

MAX_CODE_FILES = 200
LONGEST_LINE = 200
LIBRARY_NAMES = {*sys.stdlib_module_names, *LIBRARIES}


@dataclass(frozen=True)
class Answer:
    """What was found for one task. Without a program or a syntax error, it is missing."""

    program: Program | None = None
    syntax_error: Broken | None = None
    file: str | None = None
    notes: tuple[str, ...] = ()
    mentions: frozenset[str] = frozenset()  # every global name that the program may use


class Work:
    def __init__(self, files: Mapping[str, bytes], tasks: Sequence[str]) -> None:
        self._tasks = tasks
        self._lines: dict[str, list[str]] = {}
        self._modules: dict[str, Module] = {}
        self.unreadable: list[str] = []  # why each such file was set aside
        names = [name for name in files if is_code(name, files[name], tasks)]
        if len(names) > MAX_CODE_FILES:
            raise UnreadableError(
                tr("There are more than {limit} notebooks and scripts.", limit=MAX_CODE_FILES)
            )
        effort = Effort()
        for name in names:
            for path, cells in self._read(name, files[name]).items():
                self._lines |= {cell.origin: cell.text.split("\n") for cell in cells}
                self._modules[path] = Module(path, cells, effort)
        self._slicers = {path: Slicer(m, tasks, effort) for path, m in self._modules.items()}
        self._ranked = sorted(self._modules.values(), key=self._rank, reverse=True)
        self.answers = {task: self._answer(task) for task in tasks}

    @property
    def has_code(self) -> bool:
        return any(module.statements or module.broken for module in self._ranked)

    @property
    def answers_a_task(self) -> bool:
        return any(m.answer(t) or m.syntax_error(t) for m in self._ranked for t in self._tasks)

    def quote(self, place: Place) -> str | None:
        """The student's own text at `place`."""
        lines = self._lines.get(place.origin, [])
        if not 0 < place.line <= len(lines):
            return None
        return tr(
            "at {place}:  {line}", place=place, line=lines[place.line - 1].strip()[:LONGEST_LINE]
        )

    def source(self, task: str) -> str:
        """The student's own text of the statements that are run for a task."""
        program = self.answers[task].program
        needed, shown = program.places() if program else set(), []
        for statement in (s for m in self._ranked for s in m.statements if s.place in needed):
            node, lines = statement.node, self._lines[statement.place.origin]
            first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
            shown.append("\n".join([f"# {statement.place}", *lines[first - 1 : node.end_lineno]]))
        return "\n\n".join(shown)

    def syntax_errors(self, name: str) -> list[Broken]:
        """The statements that would have defined `name`, had they parsed."""
        return [error for module in self._ranked if (error := module.syntax_error(name))]

    def rivals(self) -> dict[tuple[str, str], list[str]]:
        """The tasks that two files answer differently, by (file used, file set aside)."""
        rivals = defaultdict(list)
        for task in self._tasks:
            written = [(m.path, s) for m in self._ranked if (s := m.answer(task))]
            for path, statement in written[1:]:
                used_path, used = written[0]
                borrowed = used.is_import or statement.is_import
                if not borrowed and ast.dump(statement.node) != ast.dump(used.node):
                    rivals[used_path, path].append(task)
        return rivals

    def _read(self, name: str, content: bytes) -> dict[str, list[Cell]]:
        try:
            return read_cells(name, content)
        except UnreadableError as error:
            self.unreadable.append(str(error))
            return {}

    def _answer(self, task: str) -> Answer:
        for module in self._ranked:
            if statement := module.answer(task):
                return self._answer_in(module, task, _redefinitions(module, task, statement))
            if error := module.syntax_error(task):
                return Answer(syntax_error=error, file=module.path)
        for module in self._ranked:
            if any(map(_may_make_up_names, self._slicers[module.path].wildcards)):
                return self._answer_in(module, task)
        return Answer(notes=tuple(self._near_names(task)))

    def _rank(self, module: Module) -> tuple[int, bool, list[str]]:
        """Most tasks first; then a notebook; then the last name, so v10 before v2 before v1."""
        written = sum(bool(module.answer(t) or module.syntax_error(t)) for t in self._tasks)
        stem, suffix = posixpath.splitext(module.path.lower())
        name = [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", stem)]
        return written, suffix == ".ipynb", name

    def _answer_in(self, main: Module, task: str, notes: Iterable[str] = ()) -> Answer:
        """Slice the main file and the student's files that it imports, until none grows."""
        wanted = {main.path: {task}}
        files: dict[str, Source] = {}
        mentions: set[str] = set()
        packages: set[str] = set()
        waiting = [main.path]
        while waiting:
            path = waiting.pop()
            statements = self._slicers[path].needed(wanted[path])
            used = [statement.names for statement in statements]
            mentioned = wanted[path].union(*(n.reads | n.reads_later | n.attributes for n in used))
            dotted_names = sorted({name for names in used for name in names.imports})
            imports = dict(own for name in dotted_names for own in self._own_modules(name, path))
            files[path] = Source(list(map(self._slicers[path].step, statements)), imports)
            mentions |= mentioned
            packages |= set(map(_package, dotted_names)) - {"", *imports}
            for imported in imports.values():
                if imported not in wanted or not mentioned <= wanted[imported]:
                    wanted[imported] = wanted.get(imported, set()) | mentioned
                    waiting.append(imported)
        program = Program(task, main.path, files, frozenset(packages - sys.stdlib_module_names))
        return Answer(program, file=main.path, notes=tuple(notes), mentions=frozenset(mentions))

    def _own_modules(self, dotted: str, importer: str) -> Iterator[tuple[str, str]]:
        """The name and file of each of the student's modules that importing `dotted` runs."""
        folder = posixpath.dirname(importer)
        name = dotted.lstrip(".")
        dots, parts = dotted.removesuffix(name), name.split(".")
        for depth in range(1, len(parts) + 1):
            tail = "/".join(parts[:depth])
            endings = (f"/{tail}.py", f"/{tail}/__init__.py", f"/{tail}.ipynb")
            found = [p for e in endings for p in self._modules if f"/{p}".endswith(e)]
            if not dots and parts[0] in LIBRARY_NAMES:  # hidden only by a script beside this one
                found = [p for p in found if p == posixpath.join(folder, f"{tail}.py")]
            if found := [path for path in found if path != importer]:
                yield dots + ".".join(parts[:depth]), max(found, key=lambda p: _nearness(p, folder))

    def _near_names(self, task: str) -> Iterator[str]:
        others = {
            name.lower(): (name, statement)
            for module in self._ranked
            for name in module.definitions
            if name not in self._tasks
            and (statement := module.definition(name))
            and not statement.is_import
        }
        for match in difflib.get_close_matches(task, others, n=1, cutoff=0.75):
            name, statement = others[match]
            yield tr(
                "There is a `{name}` ({place}). If it is this task, name it `{task}`.",
                name=name,
                place=statement.place,
                task=task,
            )


def _package(dotted: str) -> str:
    """SciPy's parts are imported one by one."""
    return ".".join(dotted.split(".")[: 2 if dotted.startswith("scipy.") else 1])


def _nearness(path: str, folder: str) -> tuple[int, int]:
    shared = posixpath.commonpath([posixpath.dirname(path), folder])
    return len(shared), -path.count("/")


def _may_make_up_names(statement: Statement) -> bool:
    return not statement.names.star_imports


def _redefinitions(module: Module, task: str, used: Statement) -> Iterator[str]:
    written = [s for s in module.definitions.get(task, ()) if not s.is_stub]
    if len(written) > 1:
        yield tr(
            "`{task}` is defined {written} times; the one at {place} counted.",
            task=task,
            written=len(written),
            place=used.place,
        )
    for statement in module.binders[task]:
        if statement.index > used.index and statement not in module.definitions.get(task, ()):
            yield tr(
                "The name `{task}` is given to data at {place}; that was ignored.",
                task=task,
                place=statement.place,
            )
            break
    if error := module.syntax_error(task):
        yield tr(
            "The `{task}` at {place} was ignored ({error}).",
            task=task,
            place=error.place,
            error=error.error,
        )
