"""A function or a class with its work left out, for students to fill in."""

import ast
import copy
import textwrap
from collections.abc import Callable


def stub_of(node: ast.FunctionDef | ast.ClassDef, say: Callable[[str], str] = str) -> str:
    """Its heading, the first paragraph of its docstring, and a class's public methods."""
    empty = copy.copy(node)
    empty.body = [ast.Pass()]
    heading = ast.unparse(empty).removesuffix("\n    pass")
    parts = [f'"""{textwrap.fill(say(text), 88)}"""'] if (text := summary_of(node)) else []
    methods = [s for s in node.body if isinstance(s, ast.FunctionDef)]
    if isinstance(node, ast.ClassDef):
        public = (m for m in methods if not m.name.startswith("_") or m.name.endswith("__"))
        body = "\n\n".join([*parts, *(stub_of(method, say) for method in public)]) or "pass"
    else:
        body = "\n".join([*parts, "raise NotImplementedError"])
    return f"{heading}\n{textwrap.indent(body, '    ')}"


def summary_of(node: ast.FunctionDef | ast.ClassDef) -> str:
    return " ".join((ast.get_docstring(node) or "").split("\n\n")[0].split())
