"""One file's statements, and what each of its names means."""

import __future__

import ast
import marshal
import warnings
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from grader.loading.cells import Cell
from grader.loading.effort import Effort
from grader.loading.names import Names, last_name, root_name
from grader.loading.parsing import UNPARSABLE, Broken, Parsed, describe, parse_cell
from grader.loading.program import Place

WRAPPERS = {"partial", "vectorize", "cache", "lru_cache", "wraps", "staticmethod"}
NAMESPACE_ACCESS = {"globals", "vars", "eval", "exec"}


@dataclass(eq=False)
class Statement:
    index: int
    place: Place
    node: ast.stmt
    names: Names
    code: bytes
    under_main_guard: bool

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


class Module:
    def __init__(self, path: str, cells: list[Cell], effort: Effort) -> None:
        self.path = path
        self.statements: list[Statement] = []
        self.broken: list[Broken] = []
        self.binders: dict[str, list[Statement]] = defaultdict(list)
        # The statements that make each name a function, a class or an import.
        self.definitions: dict[str, list[Statement]] = defaultdict(list)
        self._methods: set[str] = set()
        for cell in cells:
            for parsed in parse_cell(cell, effort):
                effort.check()
                if isinstance(parsed, Broken):
                    self.broken.append(parsed)
                else:
                    self._add(parsed, cell.origin)

    def definition(self, name: str) -> Statement | None:
        """A name means its last definition; a stub or a demonstration never hides real work."""
        written = [s for s in self.definitions.get(name, ()) if not s.is_stub]
        outside_guard = [s for s in written if not s.under_main_guard]
        return next(reversed(outside_guard or written), None)

    def answer(self, name: str) -> Statement | None:
        """Its definition or, failing that, an assignment that may well make a function."""
        made = [s for s in self.binders.get(name, ()) if _may_be_callable(s, name)]
        return self.definition(name) or (made[0] if made else None)

    def syntax_error(self, name: str) -> Broken | None:
        return next((b for b in reversed(self.broken) if name in b.names), None)

    def _add(self, parsed: Parsed, origin: str) -> None:
        node = parsed.node
        try:
            names, code = Names([node]), _compile(node, origin)
        except UNPARSABLE as error:  # such as `break` outside a loop
            meant = frozenset([node.name] if isinstance(node, ast.FunctionDef) else [])
            self.broken.append(Broken(meant, *describe(error, origin, node.lineno)))
            return
        place = Place(origin, node.lineno)
        statement = Statement(
            len(self.statements), place, node, names, code, parsed.under_main_guard
        )
        self.statements.append(statement)
        for name in names.binds:
            self.binders[name].append(statement)
        for name in set(self._defined_by(node)):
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
            case ast.If() | ast.Try() | ast.ExceptHandler() | ast.With():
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


def _compile(node: ast.stmt, origin: str) -> bytes:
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
