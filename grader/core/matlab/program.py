"""The Matlab that one task runs: a file for each name that it calls."""

from collections.abc import Collection, Mapping, Sequence
from typing import ClassVar

from msgspec import field
from msgspec.structs import replace

from grader.core.course import Task
from grader.core.loading.program import Program, Source, Step
from grader.core.matlab import own_code, rewriting
from grader.core.matlab.reading import Definition


class MatlabProgram(Program, frozen=True):
    """Its `files` go by the name of a function. The code of a step is text, line for line."""

    allowance: ClassVar[float] = 3  # Octave runs loops far more slowly than Matlab does

    calls: tuple[str, ...] = ()  # the names that it uses, and does not define
    local_names: dict[str, tuple[str, ...]] = field(default_factory=dict)  # of each file's steps
    maybe_matlabs: tuple[str, ...] = ()  # of those, the ones that are no slip if Octave lacks them
    crosswise: frozenset[str] = frozenset()

    def turned(self, names: Collection[str]) -> Program:
        return replace(self, crosswise=frozenset(names))


def program_of(
    task: Task,
    answer: Definition,
    units: Mapping[str, Sequence[Definition]],
    maybe_matlabs: tuple[str, ...],
) -> MatlabProgram:
    watched = own_code.barred_operators(task.barred)
    files = {
        name: Source([Step(d.place, rewriting.for_octave(d, watched).encode()) for d in unit], {})
        for name, unit in units.items()
    }
    calls = {
        name
        for unit in units.values()
        for definition in unit
        for name in definition.mentions - {local.name for local in unit}
    }
    return MatlabProgram(
        task.id,
        answer.name,
        files,
        calls=tuple(sorted(calls - units.keys())),
        maybe_matlabs=maybe_matlabs,
        local_names={name: tuple(d.name for d in unit) for name, unit in units.items()},
    )
