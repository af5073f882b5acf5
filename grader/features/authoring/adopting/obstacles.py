"""The tests that must not be carried over, though the reference may pass them."""

import ast
import builtins
import re
from collections.abc import Iterator, Mapping
from copy import deepcopy
from dataclasses import replace

from grader.core.language import tr
from grader.core.loading.names import Names, last_name
from grader.features.authoring.adopting.belongings import written_by
from grader.features.authoring.adopting.lab import Cell, Lab, Piece, Test
from grader.features.authoring.adopting.syntax import (
    Definition,
    Import,
    is_assertion,
    is_literal,
    parsed,
    read_by,
    statements,
    walk,
)

# A check runs in our process, where these would give a student's text or bytes a life of their own.
RUNS = re.compile(
    r"(builtins\.)?(eval|exec|compile|__import__)|(subprocess|runpy|doctest|ctypes|pty)\.\w+"
    r"|os\.(system|popen|exec\w+|spawn\w+|posix_spawnp?)|importlib\.(import_module|util\.\w+)"
    r"|(pandas|numexpr)\.eval(uate)?|sympy\.[\w.]+"  # nearly all of SymPy evaluates a string
)
LOADS = re.compile(
    r"(_?pickle|dill|cloudpickle|marshal|joblib|torch)\.(loads?|Unpickler)|shelve\.open"
    r"|pandas\.read_pickle|yaml\.(unsafe_)?load(_all)?|numpy\.load"
)
# A check may be given the student's version of a plain file, but never of one of these.
NEVER_SHARED = re.compile(r"\.(p|pk|pkl|pickle|joblib|sav|npy|npz|pt|pth|ya?ml)$")
CATCH_ALL = ("BaseException", "Exception", "AssertionError")
TOOLKIT = {"compare", "assert_equal", "printed", "award"}


def with_obstacles(lab: Lab, files: Mapping[str, bytes]) -> Lab:
    modules = [text.decode(errors="replace") for name, text in files.items() if name[-3:] == ".py"]
    scope = Scope([node for module in modules for node in statements(module)])
    pieces: list[Piece] = []
    for piece in lab.pieces:
        if isinstance(piece, Test):
            piece = replace(piece, obstacle=piece.obstacle or scope.obstacle(piece))
            scope.run(statements(piece.code), is_test=True)
        elif isinstance(piece, Cell) and piece.kind == "code":
            scope.run(statements(piece.text), has_solution=piece.has_solution)
        pieces.append(piece)
    return replace(lab, pieces=pieces)


class Scope:
    """Whose each name is, at one point of the notebook."""

    def __init__(self, of_modules: list[ast.stmt]) -> None:
        self.imported = dict(_imports(of_modules))  # the dotted name that each stands for
        self.starred: set[str] = set()
        self.in_modules = [node for node in of_modules if not isinstance(node, Import)]
        self.ours: dict[str, ast.stmt] = {}  # what our process would run to have it
        self.theirs: set[str] = set()
        self.their_files: set[str] = set()

    def run(self, body: list[ast.stmt], is_test: bool = False, has_solution: bool = False) -> None:
        self._import(body)
        self.their_files |= set() if is_test else written_by(body)
        for node in body:
            names = Names([node])
            is_constant = isinstance(node, ast.Assign) and is_literal(node.value)
            is_given = not has_solution and (is_constant or isinstance(node, ast.FunctionDef))
            if is_test or is_given or isinstance(node, Import):
                self.ours |= dict.fromkeys(names.binds, node)
                self.theirs -= set() if is_test else names.binds
            else:
                self.theirs |= names.binds
            if has_solution:  # as `answers["q1"] = 3` does to a given `answers = {}`
                self.theirs |= (names.changes | names.changes_later) - self.imported.keys()

    def obstacle(self, test: Test) -> str:
        if (body := parsed(test.code)) is None:
            if re.search(r"(?m)(^|=)\s*[!%]", test.code):
                return tr("it runs a shell command or a magic")
            return tr("it is not valid Python")
        self._import(body)
        if name := next(self._dangers(self._reached(body)), None):
            return tr("it uses {name}, which could run a student's code outside the sandbox", name)
        if test.points and not self._can_fail(body):
            return tr("nothing in it can fail on a student's answer")
        return ""

    def _import(self, body: list[ast.stmt]) -> None:
        self.imported |= _imports(body)
        self.starred |= Names(body).star_imports

    def _reached(self, body: list[ast.stmt]) -> list[ast.stmt]:
        """With the helpers that it calls, in the notebook or in a module beside it."""
        found = list(body)
        for node in found:
            names = read_by([node]) - self.theirs
            helpers = [self.ours[name] for name in names if name in self.ours]
            names |= Names([node]).attributes
            helpers += [n for n in self.in_modules if getattr(n, "name", None) in names]
            found += [helper for helper in dict.fromkeys(helpers) if helper not in found]
        return found

    def _dangers(self, body: list[ast.stmt]) -> Iterator[str]:
        calls = {node.func: node for node in walk(body) if isinstance(node, ast.Call)}
        own = self.theirs | {node.name for node in walk(body) if isinstance(node, Definition)}
        known = {*self.ours, *self.imported, *vars(builtins), *TOOLKIT, *Names(body).binds}
        for node in walk(body):
            if not isinstance(node, ast.Name | ast.Attribute):
                continue
            first, dot, rest = ast.unparse(node).partition(".")
            if node in calls and self._evaluates_text(calls[node]):
                yield f".{last_name(node)}()"
            if first in own:
                continue
            dotted = self.imported.get(first, first) + dot + rest
            starred = () if first in known else sorted(self.starred)
            for name in (dotted, *(f"{module}.{dotted}" for module in starred)):
                is_harmless = node in calls and _loads_nothing_of_theirs(name, calls[node], body)
                if RUNS.fullmatch(name) or (LOADS.fullmatch(name) and not is_harmless):
                    yield name

    def _evaluates_text(self, call: ast.Call) -> bool:
        """As a table's `query` does, given something that may be the student's."""
        is_method = isinstance(call.func, ast.Attribute) and call.func.attr in ("query", "eval")
        texts = [*call.args[:1], *(k.value for k in call.keywords if k.arg in ("expr", None))]
        return is_method and bool(read_by(texts) - self.imported.keys())

    def _can_fail(self, body: list[ast.stmt]) -> bool:
        unguarded = [Unguarded().visit(node) for node in deepcopy(body)]
        if not any(map(is_assertion, walk(unguarded))):  # then only an error can fail it
            body = unguarded
        live = [node for node in body if not isinstance(node, Definition | Import)]
        own = {name: node for node in body for name in Names([node]).binds}
        while more := {own[n] for n in read_by(live) if n in own} - set(live):
            live = [node for node in body if node in more or node in live]
        names = {name for node in self._reached(live) for name in read_by([node])}
        if any(isinstance(n, ast.Constant) and n.value in self.their_files for n in walk(live)):
            return True
        known = {*self.ours, *own, *self.imported, *vars(builtins), *TOOLKIT}
        return bool(names & {*self.theirs, "globals", "locals", "vars", "dir"} or names - known)


def _imports(body: list[ast.stmt]) -> Iterator[tuple[str, str]]:
    for node in walk(body):
        if isinstance(node, ast.Import):
            for alias in node.names:
                top = alias.name.partition(".")[0]
                yield (alias.asname, alias.name) if alias.asname else (top, top)
        elif isinstance(node, ast.ImportFrom):
            yield from ((a.asname or a.name, f"{node.module}.{a.name}") for a in node.names)


def _loads_nothing_of_theirs(name: str, call: ast.Call, body: list[ast.stmt]) -> bool:
    """It unpickles nothing, or only a data file of the author's."""
    if name == "numpy.load" and len(call.args) < 3:
        flags = [k.value for k in call.keywords if k.arg in ("allow_pickle", None)]
        if all(ast.unparse(flag) == "False" for flag in flags):
            return True
    sources = call.args[:1]
    if sources and isinstance(sources[0], ast.Name):
        sources = list(_bound_to(sources[0].id, body))
    paths = [
        s.args[0] if isinstance(s, ast.Call) and ast.unparse(s.func) == "open" and s.args else s
        for s in sources
    ]
    files = {str(path.value) if isinstance(path, ast.Constant) else "" for path in paths}
    return bool(files) and all(map(NEVER_SHARED.search, files)) and not files & written_by(body)


def _bound_to(name: str, body: list[ast.stmt]) -> Iterator[ast.expr]:
    """Every expression that the name is given. A binding of another kind stands for itself."""
    values: dict[ast.AST | None, ast.expr] = {}
    for node in walk(body):  # which meets a statement before its target
        if isinstance(node, ast.withitem):
            values[node.optional_vars] = node.context_expr
        elif isinstance(node, ast.Assign):
            values[node.targets[0]] = node.value
        elif isinstance(node, ast.Name) and node.id == name and isinstance(node.ctx, ast.Store):
            yield values.get(node, node)
        elif isinstance(node, ast.arg) and node.arg == name:
            yield ast.Name(name)


class Unguarded(ast.NodeTransformer):
    """Takes out each `try` that lets no failure out."""

    def visit_Try(self, node: ast.Try) -> ast.AST:
        caught = (last_name(h.type) if h.type else "Exception" for h in node.handlers)
        after = walk([*node.handlers, *node.orelse, *node.finalbody])
        swallows = any(name in CATCH_ALL for name in caught) and not any(map(is_assertion, after))
        return ast.Pass() if swallows else self.generic_visit(node)
