"""One file's statements, and what each of its names means."""

import __future__

import ast
import copy
import marshal
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from grader.core.course import as_id
from grader.core.loading.cells import Cell
from grader.core.loading.effort import Effort
from grader.core.loading.names import Names, last_name, root_name
from grader.core.loading.parsing import UNPARSABLE, Broken, Parsed, When, describe, parse_cell
from grader.core.loading.program import Place

WRAPPERS = {"partial", "vectorize", "cache", "lru_cache", "wraps", "staticmethod"}
GENERATORS = {"default_rng", "RandomState", "Generator", "Random"}
SELF_CHECKS = {"selfcheck", "check", "grade"}  # ours, otter's and OK's
NAMESPACE_ACCESS = {"globals", "vars", "eval", "exec"}


@dataclass(eq=False)
class Statement:
    index: int
    place: Place
    node: ast.stmt
    names: Names
    code: bytes
    when: When
    is_local: bool
    is_in_a_test: bool  # in one of nbgrader's test cells

    @property
    def is_demonstration(self) -> bool:
        return self.when == "as main" or self.is_local

    @property
    def only_defines(self) -> bool:
        """Whether it gives a name to a library, a function or a constant, and does no more."""
        match self.node:
            case ast.FunctionDef(decorator_list=[]):
                return not self.names.reads & self.names.calls
            case ast.Expr(value=ast.Constant()) | ast.Pass():
                return True
        return self.is_import or self.is_constant

    @property
    def is_constant(self) -> bool:
        return isinstance(self.node, ast.Assign) and not self.names.reads

    @property
    def is_import(self) -> bool:
        return isinstance(self.node, ast.Import | ast.ImportFrom)

    @property
    def always_binds(self) -> bool:
        """Whether earlier values of its names are gone once it has run."""
        simple = ast.Assign | ast.AnnAssign | ast.FunctionDef | ast.ClassDef | ast.ImportFrom
        return isinstance(self.node, simple)

    @property
    def uses_namespace(self) -> bool:
        return not NAMESPACE_ACCESS.isdisjoint(self.names.reads | self.names.reads_later)

    @property
    def is_stub(self) -> bool:
        """Whether it is a function that nobody has written yet."""
        return isinstance(self.node, ast.FunctionDef) and all(map(_is_filler, self.node.body))

    @property
    def is_placeholder(self) -> bool:
        """Whether it is a template's `x = ...`, or its empty function or class."""
        match self.node:
            case ast.Assign(value=ast.Constant(value=value)):
                return value is ...
            case ast.ClassDef(body=body) if any(isinstance(s, ast.FunctionDef) for s in body):
                parts = (getattr(s, "body", [s]) for s in body)
                return all(_is_filler(part) for block in parts for part in block)
        return self.is_stub


class Module:
    def __init__(self, path: str, cells: list[Cell], effort: Effort) -> None:
        self.path = path
        self.broken: list[Broken] = []
        self.check_cells: dict[str, int] = {}  # by task: how many statements are above it
        self._empty()
        self.texts = [cell for cell in cells if not cell.is_code]
        for cell in cells:
            self.check_cells[cell.tests] = len(self.statements)
            for parsed in parse_cell(cell, effort) if cell.is_code else ():
                effort.check()
                if isinstance(parsed, Broken):
                    self.broken.append(parsed)
                else:
                    self._add(parsed, cell)
            self.check_cells |= dict.fromkeys(cell.ends, len(self.statements))

    def only(self, statements: Iterable[Statement]) -> "Module":
        part = copy.copy(self)
        part._empty()
        for statement in statements:
            part._keep(replace(statement, index=len(part.statements)))
        return part

    @cached_property
    def changed_by_functions(self) -> set[str]:
        return {name for statement in self.statements for name in statement.names.changes_later}

    @cached_property
    def data(self) -> set[str]:
        """The globals that hold values. A generator's state is not one that an answer relies on."""
        bound = {
            name
            for name, binders in self.binders.items()
            if binders and binders[-1] not in self.definitions.get(name, ())
        }
        made_later = self.changed_by_functions - self.definitions.keys()
        return {n for n in bound | made_later if not self._is_generator(n)}

    def definition(self, name: str) -> Statement | None:
        """A name means its last definition; a stub or a demonstration never hides real work."""
        written = [s for s in self.definitions.get(name, ()) if not s.is_stub]
        real = [s for s in written if not s.is_demonstration]
        return next(reversed(real or written), None)

    def answer(self, name: str) -> Statement | None:
        """Its definition or, failing that, an assignment that may well make a function."""
        made = [s for s in self.binders.get(name, ()) if _may_be_callable(s, name)]
        return self.definition(name) or (made[0] if made else None)

    def syntax_error(self, name: str) -> Broken | None:
        return next((b for b in reversed(self.broken) if name in b.names), None)

    def _empty(self) -> None:
        for computed in ("changed_by_functions", "data"):
            vars(self).pop(computed, None)
        self.statements: list[Statement] = []
        self.binders: dict[str, list[Statement]] = defaultdict(list)
        # The statements that make each name a function, a class or an import.
        self.definitions: dict[str, list[Statement]] = defaultdict(list)
        self._methods: set[str] = set()

    def _is_generator(self, name: str) -> bool:
        values = [dict(_assigned(s.node)).get(name) for s in self.binders.get(name, ())]
        return bool(values) and all(
            isinstance(value, ast.Call) and last_name(value.func) in GENERATORS for value in values
        )

    def _add(self, parsed: Parsed, cell: Cell) -> None:
        node, origin = parsed.node, cell.origin
        try:
            names, code = Names([node]), compiled(node, origin)
        except UNPARSABLE as error:  # such as `break` outside a loop
            meant = frozenset([node.name] if isinstance(node, ast.FunctionDef) else [])
            self.broken.append(Broken(meant, *describe(error, origin, node.lineno)))
            return
        place = Place(origin, node.lineno)
        statement = Statement(
            len(self.statements),
            place,
            node,
            names,
            code,
            parsed.when,
            cell.is_local,
            bool(cell.tests),
        )
        match getattr(node, "value", None):
            case ast.Call(called, [ast.Constant(str(task))]) if last_name(called) in SELF_CHECKS:
                self.check_cells[as_id(task)] = statement.index
        self._keep(statement)

    def _keep(self, statement: Statement) -> None:
        self.statements.append(statement)
        for name in statement.names.binds:
            self.binders[name].append(statement)
        for name in set(self._defined_by(statement.node)):
            self.definitions[name].append(statement)

    def _defined_by(self, node: ast.AST) -> Iterator[str]:
        match node:
            case ast.FunctionDef(name=name):
                yield name
            case ast.ClassDef(name=name, body=body):
                self._methods |= {f.name for f in body if isinstance(f, ast.FunctionDef)}
                yield name
            case ast.Import() | ast.ImportFrom():
                yield from Names([node]).binds
            case ast.Assign() | ast.AnnAssign():
                yield from (name for name, value in _assigned(node) if self._is_function(value))
            case ast.If() | ast.Try() | ast.ExceptHandler() | ast.With() | ast.For() | ast.While():
                for child in ast.iter_child_nodes(node):
                    yield from self._defined_by(child)

    def _is_function(self, value: ast.expr) -> bool:
        match value:
            case ast.Lambda():
                return True
            case ast.Name(id=name):
                return name in self.definitions
            case ast.Attribute(value=ast.Name() | ast.Attribute() as owner, attr=attribute):
                return attribute in self._methods or root_name(owner) <= self.definitions.keys()
            case ast.Attribute(attr=attribute):
                return attribute in self._methods
            case ast.Call(func=ast.Call() as decorator):
                return self._is_function(decorator)
            case ast.Call(func=maker):
                return last_name(maker) in WRAPPERS or self._makes_functions(last_name(maker))
        return False

    def _makes_functions(self, name: str | None) -> bool:
        match name and (maker := self.definition(name)) and maker.node:
            case ast.FunctionDef(body=[*body, ast.Return(value=ast.Name(id=returned))]):
                return any(isinstance(s, ast.FunctionDef) and s.name == returned for s in body)
            case ast.FunctionDef(body=[*_, ast.Return(value=ast.Lambda())]):
                return True
            case ast.ClassDef(body=body):
                return any(isinstance(s, ast.FunctionDef) and s.name == "__call__" for s in body)
        return False


def compiled(node: ast.stmt, origin: str) -> bytes:
    # Annotations are not evaluated, so one that names a missing import costs nothing.
    flags = __future__.annotations.compiler_flag
    with warnings.catch_warnings(action="ignore"):
        code = compile(ast.Module([node], []), origin, "exec", flags, dont_inherit=True, optimize=0)
    return marshal.dumps(code)


def _assigned(node: ast.stmt) -> Iterator[tuple[str, ast.expr]]:
    """Each name that an assignment binds to an expression of its own."""
    pairs: list[tuple[ast.expr, ast.expr]] = []
    if isinstance(node, ast.Assign):
        pairs = [(target, node.value) for target in node.targets]
    elif isinstance(node, ast.AnnAssign) and node.value:
        pairs = [(node.target, node.value)]
    for target, value in pairs:
        if isinstance(target, ast.Name):
            yield target.id, value
        elif isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
            pairs.extend(zip(target.elts, value.elts, strict=False))


def _may_be_callable(statement: Statement, name: str) -> bool:
    if name in statement.names.reads or not isinstance(statement.node, ast.Assign | ast.AnnAssign):
        return False  # `accuracy = accuracy(...)` after a stub
    value = dict(_assigned(statement.node)).get(name, statement.node.value)
    return isinstance(value, ast.Call | ast.Attribute | ast.Subscript | ast.IfExp | ast.Name)


def _is_filler(node: ast.stmt) -> bool:
    match node:
        case ast.Pass() | ast.Expr(value=ast.Constant()):
            return True
        case ast.Raise(exc=ast.expr() as raised):
            return root_name(raised) == {"NotImplementedError"}
    return False
