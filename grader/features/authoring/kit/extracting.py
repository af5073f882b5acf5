"""The course's code that the public checks run, statement by statement, and nothing else."""

import ast
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from grader.core.errors import UsageError
from grader.core.language import tr
from grader.core.loading.names import Names, last_name
from grader.features.authoring.kit.freezing import Global

PRIVATE = ("hidden", "alternatives", "mistakes")  # the endings of modules that no kit may draw on
DECLARATIONS = {"check", "cases", "picture", "cell_check"}  # the frozen file holds what they say


def extract(root: Path, needed: Iterable[Global]) -> dict[str, str]:
    """The source of each module, by its path from the course's root."""
    modules: dict[str, list[ast.stmt]] = {}
    kept: dict[str, set[ast.stmt]] = defaultdict(set)
    waiting = [(wanted, tr("the cases")) for wanted in sorted(needed)]
    while waiting:
        (module, name), user = waiting.pop()
        package = module.partition(".")[0]
        if package == "reference" or (package == "exercises" and module.endswith(PRIVATE)):
            raise UsageError(
                "A kit cannot hold {module}.{name}, which {user} would need: compute it in "
                "`expected=`, or make the check a hidden one.",
                module,
                name,
                user,
            )
        if package != "exercises":
            continue
        if module not in modules:
            modules[module] = list(_statements(_path(root, module)))
        for statement in modules[module]:
            names = Names([statement])
            if name in names.binds | names.changes and statement not in kept[module]:
                kept[module].add(statement)
                used = _used_by(statement, module, modules[module], root)
                waiting += [(wanted, f"{module}.{name}") for wanted in used]
    return {
        _path(root, module).relative_to(root).as_posix(): _source(
            filter(kept[module].__contains__, body)
        )
        for module, body in modules.items()
    }


def _used_by(
    statement: ast.stmt, module: str, body: list[ast.stmt], root: Path
) -> Iterator[Global]:
    if isinstance(statement, ast.ImportFrom):
        yield statement.module or "", statement.names[0].name
        return
    names = Names([statement])
    yield from ((module, name) for name in sorted(names.reads | names.reads_later))
    imported = dict(filter(None, map(_imported, body)))
    for node in ast.walk(statement):
        match node:
            case ast.Attribute(value=ast.Name(id=alias), attr=attribute) if alias in imported:
                if _path(root, imported[alias]).is_file():  # `inputs.halving`
                    yield imported[alias], attribute
            case ast.ImportFrom(module=str(source), names=aliases):  # inside a function
                yield from ((source, alias.name) for alias in aliases)


def _imported(statement: ast.stmt) -> tuple[str, str] | None:
    match statement:
        case ast.ImportFrom(module=str(module), names=[alias]):
            return alias.asname or alias.name, f"{module}.{alias.name}"
        case ast.Import(names=[ast.alias(name=name, asname=str(alias))]):
            return alias, name
    return None


def _statements(path: Path) -> Iterator[ast.stmt]:
    """With one name to an import, and without the decorators that declare cases."""
    for node in ast.parse(path.read_bytes()).body if path.is_file() else ():
        match node:
            case ast.ImportFrom(module, names, level):
                if level:
                    raise UsageError(
                        "{path}, line {line}: import from `exercises`, by name.", path, node.lineno
                    )
                yield from (ast.ImportFrom(module, [alias], 0) for alias in names)
            case ast.FunctionDef(decorator_list=decorators):
                node.decorator_list = [
                    d for d in decorators if last_name(getattr(d, "func", d)) not in DECLARATIONS
                ]
                yield node
            case _:
                yield node


def _path(root: Path, module: str) -> Path:
    path = root.joinpath(*module.split("."))
    return path / "__init__.py" if path.is_dir() else path.with_suffix(".py")


def _source(statements: Iterable[ast.stmt]) -> str:
    # Annotations are not evaluated, so the names in them need not be kept.
    code = ast.unparse(ast.Module(list(statements), []))
    return f"from __future__ import annotations\n{code}\n"
