"""The student's own helpers and globals behind a task."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from grader.core.loading.module import Module, Statement
from grader.core.loading.program import Place


@dataclass(frozen=True)
class Use:
    name: str
    places: tuple[Place, ...]  # where it gets a value; the last one counts


def uses(task: str, modules: Sequence[Module], tasks: Collection[str]) -> set[Use]:
    """What another task uses is that task's business."""
    found: set[Use] = set()
    seen, waiting = {task}, [task]
    while waiting:
        name = waiting.pop()
        for module in modules:
            statements = _giving(module, name)
            if statements and name != task:
                found.add(Use(name, tuple(dict.fromkeys(s.place for s in statements))))
            for names in (s.names for s in statements if name not in module.data):
                mentioned = names.reads | names.reads_later
                mentioned |= names.attributes if len(modules) > 1 else set()  # `utils.helper`
                waiting += (new := mentioned - seen - set(tasks))
                seen |= new
    return found


def _giving(module: Module, name: str) -> list[Statement]:
    if name in module.data:
        return [s for s in module.binders.get(name, ()) if not s.is_local]
    definition = module.definition(name)
    return [definition] if definition and not definition.is_import else []
