"""The files beside the notebook, and the libraries, that its cells name."""

import ast
import posixpath
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib.metadata import packages_distributions
from pathlib import Path

from grader.core.course import LIBRARIES
from grader.core.loading.module import Statement
from grader.core.loading.names import Names
from grader.core.sandbox.inside.jupyter import PACKAGES as STOOD_IN_FOR

PICTURE = re.compile(r"""!\[[^\]]*\]\(([^)\s]+)|<img[^>]* src=["']([^"']+)""")
NOT_FOR_STUDENTS = {"grader", "otter", "nbgrader", "nose", "client"}


def files_named(statements: Iterable[Statement], notebook: Path) -> set[str]:
    """With those that the modules among them name in turn."""
    found: set[str] = set()
    waiting: list[ast.AST] = [statement.node for statement in statements]
    while waiting:
        for name in files_at(_paths(waiting.pop()), notebook, folders=False) - found:
            found.add(name)
            waiting += _module(notebook.parent / name)
    return found


def pictures_in(text: str, notebook: Path) -> set[str]:
    return files_at(map("".join, PICTURE.findall(text)), notebook, folders=False)


def files_at(paths: Iterable[str], notebook: Path, *, folders: bool = True) -> set[str]:
    """A bare word may be a folder's name by chance, and that folder may hold the marks."""
    found = set()
    for text in paths:
        name = posixpath.normpath(text)
        if name.startswith((".", "/", "~")) or not text.isprintable():
            continue
        with suppress(OSError):
            path = notebook.parent / name
            is_a_folder = path.is_dir() and (folders or text.endswith("/") or name == "data")
            found |= {p for p in (path.rglob("*") if is_a_folder else [path]) if p.is_file()}
    names = {path.relative_to(notebook.parent).as_posix() for path in found - {notebook}}
    return {name for name in names if not re.search(r"(^|/)(\.|__pycache__)|\.ipynb$", name)}


def libraries_imported(statements: Iterable[Statement], modules: Iterable[Path]) -> set[str]:
    """Those that are installed. Without one of the others, the reference fails and says so."""
    nodes = [*(s.node for s in statements), *(n for path in modules for n in _module(path))]
    names = {name.partition(".")[0] for name in Names(nodes).imports}
    names -= {"", *sys.stdlib_module_names, *LIBRARIES, *STOOD_IN_FOR, *NOT_FOR_STUDENTS}
    return names and names & packages_distributions().keys()


def _module(path: Path) -> list[ast.AST]:
    with suppress(SyntaxError, ValueError):
        return [ast.parse(path.read_bytes())] if path.suffix == ".py" else []
    return []


def _paths(tree: ast.AST) -> Iterator[str]:
    for module in Names([tree]).imports:
        yield from (f"{module.replace('.', '/')}{end}" for end in (".py", "/__init__.py"))
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value
        elif isinstance(node, ast.Call | ast.BinOp):  # `join("tables", "a.csv")`, `Path("t") / "a"`
            texts = (n.value for n in ast.walk(node) if isinstance(n, ast.Constant))
            words = [text for text in texts if isinstance(text, str)][:4]
            yield from ("/".join(words), "/".join(reversed(words))) if words[1:] else ()
