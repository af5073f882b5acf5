"""What each name and expression of the code held, on one case."""

import ast
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass, field

from grader.core.grading.hints.edits import slots
from grader.core.sandbox.protocol import NOTE, Seen


@dataclass(frozen=True)
class Survey:
    names: Mapping[str, Seen] = field(default_factory=dict)
    nodes: Mapping[ast.AST, Seen] = field(default_factory=dict)
    has_right_shapes: bool = False  # the code ran to its end, and only its values are wrong


def noting(root: ast.stmt, prefix: str) -> tuple[ast.stmt, dict[str, ast.AST]]:
    """A copy in which each expression notes its value under a key, and the node of each key."""
    copy, keys = deepcopy(root), {}
    for number, (original, slot) in enumerate(list(zip(slots(root), slots(copy), strict=True))):
        node, is_read = slot.node, isinstance(getattr(slot.node, "ctx", ast.Load()), ast.Load)
        is_a_value = not isinstance(node, ast.stmt | ast.Slice | ast.Starred | ast.Constant)
        is_an_index = isinstance(node, ast.Tuple) and slot.field == "slice"
        if is_a_value and is_read and not is_an_index and slot.field != "func":
            assert isinstance(node, ast.expr)
            keys[key := f"{prefix}.{number}"] = original.node
            call = ast.Call(ast.Name(NOTE, ast.Load()), [ast.Constant(key), node], [])
            for new in (call, call.func, call.args[0]):
                ast.copy_location(new, node)
            if slot.position is None:
                setattr(slot.parent, slot.field, call)
            else:
                getattr(slot.parent, slot.field)[slot.position] = call
    return copy, dict(keys)
