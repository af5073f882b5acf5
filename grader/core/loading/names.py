"""Which global names a statement reads, binds and changes."""

import ast
from collections.abc import Iterable

Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp

# Library functions that change their first argument.
IN_PLACE = {"setattr", "shuffle", "fill_diagonal", "copyto", "put", "place", "putmask", "insort"}
# Methods that change their object, even where their result is used.
TAKING = {"pop", "popitem", "popleft", "setdefault"}
# Methods that only look at their object, as at the end of a cell.
LOOKING = {"head", "tail", "describe", "info", "plot", "hist", "show", "keys", "items", "mean"}


class Names(ast.NodeVisitor):
    """The use of names in one scope, collected in the order of evaluation."""

    def __init__(self, nodes: Iterable[ast.AST], parameters: Iterable[str] | None = None) -> None:
        """The body of a function comes with its `parameters`."""
        self._is_function = parameters is not None
        self.binds = set(parameters or ())
        self.reads: set[str] = set()  # as the statement runs, before it has bound them
        self.changes: set[str] = set()  # in place: `x[0] = 1`, `x.append(1)`
        self.reads_later: set[str] = set()  # when a function defined here is called
        self.changes_later: set[str] = set()
        self.changes_an_argument = False  # true of a function defined here
        self.passes: set[tuple[str, str]] = set()  # (f, x) for a statement `f(x)`
        self.calls: set[str] = set()
        self.inner_functions: set[str] = set()  # defined in a function or a class
        self.attributes: set[str] = set()
        self.imports: set[str] = set()  # dotted names that may be modules
        self.star_imports: set[str] = set()
        self._globals: set[str] = set()
        self._functions: set[str] = set()
        self._visit_all(nodes)

    def visit_Name(self, node: ast.Name) -> None:
        if isinstance(node.ctx, ast.Store):
            self.binds.add(node.id)
        elif isinstance(node.ctx, ast.Load):
            self._read({node.id})

    def visit_Attribute(self, node: ast.Attribute) -> None:
        self.attributes.add(node.attr)
        self.visit_Subscript(node)

    def visit_Subscript(self, node: ast.Subscript | ast.Attribute) -> None:
        if not isinstance(node.ctx, ast.Load):
            self.changes |= root_name(node)
        self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> None:
        self.calls |= root_name(node.func)
        if isinstance(node.func, ast.Attribute) and node.func.attr in TAKING:
            self.changes |= root_name(node.func)
        self.generic_visit(node)

    def visit_Expr(self, node: ast.Expr) -> None:
        """A call whose result is dropped is there for its effect."""
        if isinstance(call := node.value, ast.Call):
            if isinstance(call.func, ast.Attribute) and call.func.attr not in LOOKING:
                self.changes |= root_name(call.func)
            if last_name(call.func) in IN_PLACE and call.args:
                self.changes |= root_name(call.args[0])
            for keyword in call.keywords:
                if keyword.arg == "out":
                    self.changes |= root_name(keyword.value)
            for argument in [*call.args, *(keyword.value for keyword in call.keywords)]:
                self.passes |= {(f, x) for f in root_name(call.func) for x in root_name(argument)}
        self.generic_visit(node)

    def visit_Assign(self, node: ast.Assign) -> None:
        self._visit_all([node.value, *node.targets])

    def visit_AnnAssign(self, node: ast.AnnAssign) -> None:
        if node.value:
            # A dataclass reads its annotations. Nothing reads those of a local variable.
            self._visit_all([*[node.annotation] * (not self._is_function), node.value, node.target])

    def visit_NamedExpr(self, node: ast.NamedExpr) -> None:
        self._visit_all([node.value, node.target])

    def visit_AugAssign(self, node: ast.AugAssign) -> None:
        self._read(root_name(node.target))
        self.changes |= root_name(node.target)
        self._visit_all([node.value, node.target])

    def visit_For(self, node: ast.For) -> None:
        self._visit_all([node.iter, node.target, *node.body, *node.orelse])

    def visit_If(self, node: ast.If) -> None:
        self.visit(node.test)
        before = set(self.binds)
        self._visit_all(node.body)
        in_body, self.binds = self.binds, before
        self._visit_all(node.orelse)
        self.binds |= in_body

    def visit_Global(self, node: ast.Global) -> None:
        self._globals.update(node.names)

    def visit_Import(self, node: ast.Import) -> None:
        for alias in node.names:
            self.imports.add(alias.name)
            self.binds.add(alias.asname or alias.name.partition(".")[0])

    def visit_ImportFrom(self, node: ast.ImportFrom) -> None:
        module = "." * node.level + (node.module or "")
        self.imports.add(module)
        for alias in node.names:
            if alias.name == "*":
                self.star_imports.add(module)
            else:
                self.imports.add(f"{module}.{alias.name}" if node.module else module + alias.name)
                self.attributes.add(alias.name)
                self.binds.add(alias.asname or alias.name)

    def visit_FunctionDef(self, node: ast.FunctionDef | ast.AsyncFunctionDef) -> None:
        self._visit_all(node.decorator_list)
        self._function(node, node.body)
        self.binds.add(node.name)
        self._functions.add(node.name)

    visit_AsyncFunctionDef = visit_FunctionDef

    def visit_Lambda(self, node: ast.Lambda) -> None:
        self._function(node, [node.body])

    def visit_ClassDef(self, node: ast.ClassDef) -> None:
        self._visit_all([*node.decorator_list, *node.bases, *node.keywords])
        self._inline(Names(node.body), hidden=set())
        self.binds.add(node.name)

    def visit_ListComp(self, node: Comprehension) -> None:
        loops = [part for g in node.generators for part in (g.iter, g.target, *g.ifs)]
        values = [node.key, node.value] if isinstance(node, ast.DictComp) else [node.elt]
        inner = Names([*loops, *values])
        self._inline(inner, hidden=inner.binds)

    visit_SetComp = visit_DictComp = visit_GeneratorExp = visit_ListComp

    def _function(self, node: Function, body: Iterable[ast.AST]) -> None:
        self._visit_all([*node.args.defaults, *filter(None, node.args.kw_defaults)])
        parameters = {
            arg.arg for arg in ast.iter_child_nodes(node.args) if isinstance(arg, ast.arg)
        }
        inner = Names(body, parameters)
        local = inner.binds - inner._globals
        assigned_globals = inner.binds & inner._globals
        self.reads_later |= (inner.reads | inner.reads_later | assigned_globals) - local
        self.changes_later |= (inner.changes | inner.changes_later | assigned_globals) - local
        self.changes_an_argument |= bool(inner.changes & parameters)
        self._mention(inner, local)

    def _inline(self, inner: "Names", hidden: set[str]) -> None:
        """Merge a scope that runs at once: a class body or a comprehension."""
        self._read(inner.reads)
        self.reads_later |= inner.reads_later - hidden
        self.changes_later |= inner.changes_later - hidden
        self._mention(inner, hidden)

    def _mention(self, inner: "Names", local: set[str]) -> None:
        self.calls |= inner.calls - local
        self.inner_functions |= inner.inner_functions | inner._functions
        self.attributes |= inner.attributes
        self.imports |= inner.imports

    def _read(self, names: set[str]) -> None:
        self.reads |= names - self.binds

    def _visit_all(self, nodes: Iterable[ast.AST]) -> None:
        for node in nodes:
            self.visit(node)


def root_name(node: ast.expr) -> set[str]:
    """`{"a"}` for `a`, `a.b[0].c` or `a.b().c`; empty when the expression starts otherwise."""
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Starred | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return {node.id} if isinstance(node, ast.Name) else set()


def last_name(node: ast.expr) -> str | None:
    """`"c"` for `c` or `a.b.c`."""
    return getattr(node, "id", None) or getattr(node, "attr", None)
