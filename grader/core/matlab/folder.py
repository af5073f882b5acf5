"""The .m files that a worker finds around it.

A task's functions are private, so that a student's `mean` is not the one that Octave's own call.
"""

from collections.abc import Collection, Iterator
from functools import cache
from pathlib import Path

from grader.core.loading.program import Place
from grader.core.matlab import graphics, own_code
from grader.core.matlab.program import MatlabProgram
from grader.core.sandbox.protocol import Job

RUNTIME = Path(__file__).with_name("m")
ENTRY = "function f = tpg_task()\n  f = @{name};\nend\n"
FORWARD = "function varargout = {name}(varargin)\n  varargout = {to};\nend\n"


class Folder:
    def __init__(self, job: Job, program: MatlabProgram, stand_ins: Collection[str]) -> None:
        self.files = {"tpg_task.m": ENTRY.format(name=program.main).encode()}
        self._places: dict[str, list[Place]] = {}
        for name in graphics.FUNCTIONS.intersection(program.calls):
            self._forward(name, f"tpg_graphics({int(job.draws)}, '{name}', nargout, varargin)")
        for name in set(own_code.barred_functions(job.barred)).intersection(program.calls):
            self._forward(name, f"tpg_barred('{name}')")
        for name in program.files.keys() - set(stand_ins):
            lines = list(_lines(program, name, stand_ins))
            self.files[f"private/{name}.m"] = "\n".join(text for text, _ in lines).encode() + b"\n"
            self._places[name] = [place for _, place in lines]
        for handle, name in enumerate(stand_ins):
            self._forward(name, f"tpg_ask({handle}, varargin)")

    def place(self, file: str, line: int) -> Place | None:
        """In the student's own file."""
        places = self._places.get(file.replace("\\", "/").rpartition("/")[2].removesuffix(".m"))
        return places[min(max(line, 1), len(places)) - 1] if places else None

    def _forward(self, name: str, to: str) -> None:
        self.files[f"private/{name}.m"] = FORWARD.format(name=name, to=to).encode()


@cache
def runtime() -> dict[str, bytes]:
    """A worker cannot read the grader's folder."""
    return {
        f"tpg/{p.relative_to(RUNTIME).as_posix()}": p.read_bytes() for p in RUNTIME.rglob("*.m")
    }


def _lines(
    program: MatlabProgram, name: str, left_out: Collection[str]
) -> Iterator[tuple[str, Place]]:
    for local, step in zip(program.local_names[name], program.files[name].steps, strict=True):
        for offset, text in enumerate(step.code.decode().split("\n") * (local not in left_out)):
            yield text, Place(step.place.origin, step.place.line + offset)
