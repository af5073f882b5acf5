"""The digest of what a worker is given, which stays the same while the rest of a file is edited."""

import hashlib
import marshal
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache, lru_cache
from types import CodeType

from msgspec import msgpack

from grader.core.grading.provenance import core_digest, digest, versions
from grader.core.loading.program import Place, Program, Step
from grader.core.sandbox.worker import Setup, Worker

# Code with any such name may look at its own file, or at the lines where it stands.
LOOKS_AROUND = re.compile(
    r"exec|eval|compile|globals|locals|vars|getattr|get_ipython|attrgetter|methodcaller"
    r"|__(import|builtins|globals|dict|code|traceback)__|\w+_(frame|code)"
    r"|.*(open|load|file|path|txt|regex|source|memmap).*|.*read(_.*|er|lines?)?",
    re.IGNORECASE,
)
# So may any module of Python's but these, some of which only share a name with a NumPy function.
COMPUTING = """
    __future__ abc array bisect cmath collections contextlib copy dataclasses decimal enum fractions
    functools heapq itertools math numbers operator random re select statistics string time trace
    typing warnings
"""
REACHING = sys.stdlib_module_names - {*COMPUTING.split()}


def files_digests(files: Mapping[str, bytes]) -> dict[str, bytes]:
    return {name: hashlib.sha256(files[name]).digest() for name in sorted(files)}


def setup_digest(setup: Setup, files: Mapping[str, bytes]) -> str:
    """`files` are the digests of the student's. Where in doubt, every byte of them counts."""
    program = setup.workspace.runnable(setup.program)
    rules = setup.put_right, setup.given_copies, bool(setup.workspace.data)
    with suppress(RecursionError):
        if type(program) is Program and not program.is_full and (steps := _placeless(program)):
            others = {name: name in program.files or content for name, content in files.items()}
            return digest(rules, program.function, program.main, steps, others)
    return digest(rules, msgpack.encode(program, order="deterministic"), files)


def worker_digests(worker: Worker, setup: Setup, files: Mapping[str, bytes]) -> tuple[str, str]:
    """Of all that reaches its results, and of that with the lines, which an exception names."""
    job, budget = worker.job, worker.budget
    rules = job.libraries, job.barred, job.draws, budget.seconds, budget.call_seconds
    helpers = [(_placeless(p.program) or p.program, p.arity) for p in worker.prerequisites]
    results = digest(setup_digest(setup, files), rules, helpers, _engine(job.libraries))
    lines = [_placed(step) for step in job.program.steps()]
    return results, digest(results, lines)


@cache  # a grading process serves one run
def _engine(libraries: tuple[str, ...]) -> tuple[str, str]:
    return core_digest(), versions(libraries)


def _placed(step: Step) -> tuple[Place, bytes]:
    return step.place, marshal.dumps(marshal.loads(step.code), 2)


def _placeless(program: Program) -> list[object] | None:
    """Its statements, wherever they stand. None if they could tell."""
    cells: dict[str, int] = {}
    parts: list[object] = [sorted(program.packages)]
    for path, source in program.files.items():
        parts.append((path, sorted(source.imports.items())))
        for step in source.steps:
            if (code := _code_digest(step.code)) is None:
                return None
            cell = cells.setdefault(step.place.origin, len(cells))
            rules = sorted(step.pins), step.is_local, step.is_optional, step.overwrites
            parts.append((cell, code, rules))
    return parts


@lru_cache(256)  # most statements serve several tasks
def _code_digest(marshalled: bytes) -> bytes | None:
    code = marshal.loads(marshalled)  # the grader has compiled it
    for name in _names(code):
        if name.partition(".")[0] in REACHING or LOOKS_AROUND.fullmatch(name):
            return None
    # Later formats also record which objects happen to be shared.
    return hashlib.sha256(marshal.dumps(_stripped(code), 2)).digest()


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


def _stripped(code: CodeType) -> CodeType:
    constants = tuple(_stripped(c) if isinstance(c, CodeType) else c for c in code.co_consts)
    return code.replace(co_consts=constants, co_filename="", co_firstlineno=1, co_linetable=b"")
