"""What a student who works in Matlab is handed."""

import io
import re
import textwrap
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy.io import savemat

from grader.core.course import KIT_CODE, Assignment, Task
from grader.core.errors import UsageError
from grader.core.grading.run import Run
from grader.core.grading.signatures import signature_of
from grader.core.language import Language, tr
from grader.core.matlab import lacks, own_code
from grader.core.matlab.forms import Form, Signature
from grader.features.authoring import templates

SELFCHECK = """\
function selfcheck(varargin)
{help}
  kit = fileparts(mfilename('fullpath'));
  addpath(fullfile(kit, '{code}', 'grader', 'core', 'matlab', 'm'));
  tpg_session(kit, '{id}', varargin);
end
"""
START = "from grader.features.practice.matlab_prompt import main\n\nmain()\n"
A_TUPLE = re.compile(r"\((\w+(?:, \w+)+)\)")
WIDTH = 96


def handout(run: Run, language: Language) -> Iterator[tuple[str, str | bytes]]:
    assignment = run.assignment
    offered = [task for task in assignment.tasks if not lacks.of_the_task(task)]
    if not any(task.is_a_function for task in offered):
        raise UsageError(
            "{id} has no function with a shape, so it cannot be offered in Matlab.", assignment.id
        )
    stubs = {task.id: _stub(run, task) for task in offered}
    data = dict(_data(assignment))
    yield from data.items()
    yield from ((f"{task.id}.m", stubs[task.id]) for task in offered if task.is_a_function)
    yield f"{assignment.id}.m", _script(assignment, language, stubs, list(data))
    readme = Path(__file__).with_name(f"README.matlab.{language}.md").read_text("utf-8")
    example = next(task.id for task in offered if task.is_a_function)
    yield "README.md", readme.format(id=assignment.id, task=example)

    def block(task: str) -> str:
        note = tr("This task cannot be graded in Matlab: a marker will read it.")
        return f"```matlab\n{stubs[task]}```" if task in stubs else f"*`{task}`. {note}*"

    advice = tr("In Matlab, read the conventions at the top of `{id}.m` first.", assignment.id)
    yield "statement.md", f"> {advice}\n\n{templates.statement(assignment, language, block)}"
    usage = tr("Run the public checks on your work: `selfcheck`, or `selfcheck {task}`.", example)
    yield "selfcheck.m", SELFCHECK.format(help=_comment(usage), code=KIT_CODE, id=assignment.id)
    yield f"{KIT_CODE}/start.py", START


def _script(
    assignment: Assignment, language: Language, stubs: dict[str, str], data: list[str]
) -> str:
    conventions = Path(__file__).with_name(f"conventions.{language}.txt").read_text("utf-8")
    lines = [f"%% {assignment.id}: {tr(assignment.title)}"]
    lines += [f"% {line}".rstrip() for line in conventions.splitlines()]
    if loads := [f"load('{name}');" for name in data if name.endswith(".mat")]:
        lines += ["", f"%% {tr('The data')}", *loads]
    if short := [stubs[task.id] for task in assignment.tasks if task.has_a_key]:
        lines += ["", f"%% {tr('Short answers')}", "".join(short).rstrip()]
    return "\n".join([*lines, "", f"%% {tr('Your experiments')}", ""])


def _stub(run: Run, task: Task) -> str:
    if task.has_a_key:
        choices = ", ".join(f"'{choice}'" for choice in task.choices)
        kind = tr("one of {choices}, or a cell array of several", choices) if choices else ""
        return f"{task.id} = [];  % {task.question}: {kind or tr('a number')}\n"
    signature = signature_of(run, task.id)
    summary = tr(templates.summary(run.assignment, task.id))
    outputs = [] if task.draws else _output_names(signature, summary)
    names = signature.names[: len(run.assignment.stub_parameters(task.id))]
    forms = [
        *zip(names, signature.parameters, strict=False),
        *zip(outputs, signature.outputs, strict=False),
    ]
    width = max((len(name) for name, _ in forms), default=0)
    notes = [_comment(f"{task.question}. {_in_matlab(summary)}"), "%"]
    notes += [f"%   {name:{width}}  {_described(form)}".rstrip() for name, form in forms]
    if barred := list(map(own_code.spelled, own_code.counterparts(task.barred))):
        notes += ["%", _comment(tr("Your own code: it may not use {names:list}.", barred))]
    left = f"[{', '.join(outputs)}] = " if outputs[1:] else "".join(f"{o} = " for o in outputs)
    body = "  error('{}');".format(tr("This function is still to be written.").replace("'", "''"))
    return "\n".join([f"function {left}{task.id}({', '.join(names)})", *notes, body, "end\n"])


def _output_names(signature: Signature, summary: str) -> list[str]:
    count = len(signature.outputs)
    said = (names for group in A_TUPLE.findall(summary) if len(names := group.split(", ")) == count)
    numbered = [f"result{n + 1}" for n in range(count)] if count > 1 else ["result"]
    return list(signature.output_names) or next(said, numbered)


def _described(form: Form) -> str:
    if form.signature:
        return tr("a function handle")
    if form.item and form.item.rank:
        return tr("a cell array, of which each item is {kind}", _described(form.item))
    ranks = [tr("a number"), tr("a vector"), tr("a matrix"), tr("matrices, as pages (:, :, k)")]
    kind = (
        tr("a row vector") if form.item else "" if form.rank is None else ranks[min(form.rank, 3)]
    )
    return tr("{kind}, counted from 1", kind) if form.is_position else kind


def _in_matlab(summary: str) -> str:
    return re.sub(r"\bNone\b", "[]", summary).replace("np.inf", "Inf")


def _comment(text: str) -> str:
    return textwrap.fill(text, WIDTH, initial_indent="% ", subsequent_indent="% ")


def _data(assignment: Assignment) -> Iterator[tuple[str, bytes]]:
    """NumPy's files become .mat files. Integers become doubles, which Matlab does not round."""
    for name in assignment.data:
        path = assignment.data_folder / name
        if path.suffix in (".npz", ".npy"):
            arrays = np.load(path) if path.suffix == ".npz" else {path.stem: np.load(path)}
            doubles = {k: a.astype(float) if a.dtype.kind in "iu" else a for k, a in arrays.items()}
            savemat(file := io.BytesIO(), doubles, do_compression=True, oned_as="column")
            yield Path(name).with_suffix(".mat").as_posix(), file.getvalue()
        else:
            yield name, path.read_bytes()
