"""The names of one top-level statement, and what they held when it ran."""

import ast
from collections.abc import Sequence
from functools import cached_property

from grader.core.grading.hints.edits import Slot, slots
from grader.core.grading.hints.survey import Survey
from grader.core.loading.names import last_name

NUMBERS = {"integer", "number"}
COUNTING = {"range", "arange", "zeros", "ones", "eye", "empty", "reshape", "full"}


class Scope:
    def __init__(self, root: ast.stmt, survey: Survey, shared: Sequence[str]) -> None:
        """`shared` are global names that it may use too."""
        self._root, self._seen, self._survey = root, survey.names, survey
        self.slots = {slot.node: slot for slot in slots(root)}
        walk = list(ast.walk(root))
        bound = [node.arg for node in walk if isinstance(node, ast.arg)]
        inner = [n.name for n in walk[1:] if isinstance(n, ast.FunctionDef)]
        self._functions = {*inner, *shared} - set(survey.names)
        bound += inner
        used = [node for node in walk if isinstance(node, ast.Name)]
        bound += [name.id for name in used if isinstance(name.ctx, ast.Store)]
        self.names = [name for name in dict.fromkeys([*bound, *shared]) if name != "_"]
        self._idle = set(bound) - {name.id for name in used if isinstance(name.ctx, ast.Load)}
        self._is_a_function = isinstance(root, ast.FunctionDef)
        self.has_a_loop = any(isinstance(node, ast.For | ast.While) for node in walk)

    def kind(self, name: str) -> str | None:
        if (seen := self._seen.get(name)) is None or seen.kind == "unknown":
            return "function" if name in self._functions and self._is_a_function else None
        return f"array {len(seen.shape)}" if seen.kind == "array" else seen.kind

    def shape(self, of: ast.AST | str) -> tuple[int, ...] | None:
        """Of an expression or a name that was a number or an array."""
        if isinstance(of, ast.Constant):
            return () if isinstance(of.value, int | float) else None
        seen = self._seen.get(of) if isinstance(of, str) else self._survey.nodes.get(of)
        return seen.shape if seen and seen.kind in (*NUMBERS, "array") else None

    def held(self, node: ast.AST) -> str | None:
        seen = self._survey.nodes.get(node)
        return seen.kind if seen and seen.kind != "unknown" else None

    def reshaping(self, node: ast.AST, shape: tuple[int, ...] | None) -> float:
        """How much less likely an edit is for giving this shape to the node."""
        known = self.shape(node)
        is_other = known is not None and shape is not None and known != shape
        return (2 if self._survey.has_right_shapes else 0.4) * is_other

    def was_skipped(self, node: ast.AST) -> bool:
        """It is in a branch that a failing case did not take, so mending it would not do."""
        reads = [
            n for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)
        ]
        reads = [name for name in reads if name in self.slots and self.slots[name].field != "func"]
        is_skipped = bool(reads) and not any(name in self._survey.nodes for name in reads)
        return self._survey.has_right_shapes and is_skipped

    def is_idle(self, name: str) -> bool:
        return name in self._idle and isinstance(self._root, ast.FunctionDef)

    @cached_property
    def scalars(self) -> list[str]:
        return [name for name in self.names if self.kind(name) in NUMBERS]

    @cached_property
    def sizes(self) -> list[str]:
        """One expression for each side of an argument, unless a name already holds it."""
        arguments = self._root.args.args if isinstance(self._root, ast.FunctionDef) else []
        sizes = {self._seen[name].number: "" for name in self.scalars}
        for name in (argument.arg for argument in arguments if argument.arg in self._seen):
            for axis, side in enumerate(self._seen[name].shape):
                sizes.setdefault(side, f"{name}.shape[{axis}]" if axis else f"len({name})")
        return list(filter(None, sizes.values()))

    def counts(self, slot: Slot) -> bool:
        """Whether it is an index, a bound or a size."""
        parent = slot.parent
        if isinstance(parent, ast.Slice) or slot.field == "slice":
            return True
        if isinstance(parent, ast.Call) and slot.field == "args":
            return last_name(parent.func) in COUNTING
        if isinstance(parent, ast.Tuple | ast.BinOp | ast.UnaryOp) and parent in self.slots:
            return self.counts(self.slots[parent])
        return False

    def ends_a_loop(self, slot: Slot) -> bool:
        """Whether this constant is in what decides that, or is the value of a name that is."""
        names = [
            target.id for target in getattr(slot.parent, "targets", ()) if hasattr(target, "id")
        ]
        if isinstance(arguments := slot.parent, ast.arguments) and slot.field == "defaults":
            names = [arguments.args[(slot.position or 0) - len(arguments.defaults)].arg]
        deciding = (part for node in ast.walk(self._root) for part in _stopping_rule(node))
        return any(part is slot.node or getattr(part, "id", "") in names for part in deciding)

    def is_a_module(self, node: ast.expr) -> bool:
        while isinstance(node, ast.Attribute):
            node = node.value
        return isinstance(node, ast.Name) and node.id not in self.names

    def may_be_an_array(self, node: ast.expr) -> bool:
        if held := self.held(node):
            return held in ("array", "list")
        return isinstance(node, ast.Call) or not self._kinds(node) <= {*NUMBERS, "function"}

    def may_be_a_matrix(self, node: ast.expr) -> bool:
        if (shape := self.shape(node)) is not None:
            return len(shape) > 1
        has_a_new_axis = any(getattr(each, "value", 0) is None for each in ast.walk(node))
        return has_a_new_axis or bool(self._kinds(node) - {*NUMBERS, "array 1"})

    def _kinds(self, node: ast.expr) -> set[str | None]:
        names = (each.id for each in ast.walk(node) if isinstance(each, ast.Name))
        return {self.kind(name) for name in names if name in self.names}


def _stopping_rule(node: ast.AST) -> list[ast.AST]:
    match node:
        case ast.While(rule) | ast.If(rule, [*_, ast.Break()]):
            return list(ast.walk(rule))
        case ast.For(iter=ast.Call(ast.Name("range")) as rule):
            return list(ast.walk(rule))
    return []
