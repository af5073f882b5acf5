"""The checks' own test: right answers get full marks, and wrong ones do not."""

import re
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from itertools import starmap

from grader.core.checks.suite import Suite
from grader.core.course import Assignment
from grader.core.grading.baselines import amendment_of
from grader.core.grading.diagnosis import run_checks
from grader.core.grading.pool import Pool
from grader.core.grading.run import Run
from grader.core.grading.runner import Attempt
from grader.core.grading.scoring import Scorer
from grader.core.language import Language, about, later, speaking, tr
from grader.core.loading.program import Program
from grader.core.loading.work import Work
from grader.core.matlab.lacks import of_the_task
from grader.core.matlab.octave import absence, installation
from grader.core.sandbox.interface import Sandbox
from grader.core.sandbox.worker import Setup, Worker, Workspace
from grader.features.authoring.dummies import dummy_answers, dummy_code
from grader.features.authoring.matlab_audit import MatlabAudit, matlab_files
from grader.features.authoring.templates import notebook, script

REFERENCE, IN_MATLAB = later("the reference"), later("the answer in Matlab")


@dataclass
class Findings:
    seed: int
    faults: list[str] = field(default_factory=list)
    right: int = 0
    dummies: int = 0
    mistakes: int = 0
    in_matlab: int = 0  # of the right answers and the mistakes
    # By task and answer: the share of its budget that it took, and the seconds.
    times: dict[tuple[str, str], tuple[float, float]] = field(default_factory=dict)

    def time(self, name: str, attempt: Attempt) -> None:
        budget = attempt.worker.budget
        self.times[attempt.suite.task.id, name] = budget.spent / budget.seconds, budget.spent


def audit_seeds(
    assignment: Assignment,
    tasks: Sequence[str],
    seeds: Sequence[int],
    jobs: int,
    lang: Language,
    only_matlab: bool = False,
) -> list[Findings]:
    runs = [Run(assignment, tuple(tasks), s, allow_unconfined=True, language=lang) for s in seeds]
    with Pool(jobs) as pool:
        return list(pool.map(partial(audit, only_matlab=only_matlab), runs))


def audit(run: Run, *, only_matlab: bool = False) -> Findings:
    with speaking(run.language, run.assignment.folder), closing(run.sandbox()) as sandbox:
        run, findings = run.loaded(), Findings(run.seed)
        if matlab_files(run.assignment) and installation():
            matlab = MatlabAudit(run, sandbox)
            for task in run.tasks:
                faults = _in_matlab(matlab, run.suites[task], findings)
                findings.faults += [about(task, fault) for fault in faults]
        return findings if only_matlab else _audit(run, sandbox, findings)


def _in_matlab(matlab: MatlabAudit, suite: Suite, findings: Findings) -> Iterator[str]:
    if right := matlab.right(suite):
        findings.right += 1
        findings.in_matlab += 1
        findings.time(IN_MATLAB, right)
        if right.failed:
            yield tr("{name} is right, and {fails}", tr(IN_MATLAB), _first_failure(right))
    elif not of_the_task(suite.task):
        yield tr("{name} is not defined", tr(IN_MATLAB))
    for name, advice, attempt in matlab.wrong(suite):
        findings.mistakes += 1
        findings.in_matlab += 1
        yield from _unless_recognised(name, advice, attempt)


def _audit(run: Run, sandbox: Sandbox, findings: Findings) -> Findings:
    for language in run.assignment.languages:
        for name, template in (("script.py", script), ("notebook.ipynb", notebook)):
            files = {name: template(run.assignment, language).encode()}
            if any(
                _earns(run, Work.of(run.assignment, files), sandbox, task) for task in run.tasks
            ):
                findings.faults.append(tr("the template's {name} answers a task", name))
    for task in run.tasks:
        for examine in (_right, _dummies, _mistakes):
            faults = examine(sandbox, run, run.suites[task], findings)
            findings.faults += [about(task, fault) for fault in faults]
    return findings


def _earns(run: Run, template: Work, sandbox: Sandbox, task: str) -> bool:
    """The given cells may define a variable, and leave the work on it to the student."""
    answer = template.answers[task]
    if not run.suites[task].task.is_exact:
        return bool(answer.program or answer.syntax_error)
    with closing(Scorer(run, template, Workspace(sandbox))) as scorer:
        return scorer.result(task).score > 0


def summary(assignment: Assignment, findings: Sequence[Findings]) -> Iterator[str]:
    seeds = [(tr("seed {seed}", f.seed), fault) for f in findings for fault in f.faults]
    yield from (f"{assignment.id}, {seed}, {fault}" for seed, fault in seeds)
    yield tr(
        "{id}: {verdict} on {seeds}, with {first.right} right answers, {first.dummies} "
        "dummies and {first.mistakes} known mistakes",
        assignment.id,
        tr("does not hold") if seeds else tr("holds"),
        tr("{count} seeds", len(findings)) if findings[1:] else tr("one seed"),
        findings[0],
    )
    if findings[0].in_matlab:
        yield tr("  {count} of them are in Matlab", findings[0].in_matlab)
    elif matlab_files(assignment) and not installation():
        yield tr("  its answers in Matlab were not tried. {cause}", absence())
    times = [(share, task, name) for f in findings for (task, name), share in f.times.items()]
    for (share, seconds), task, name in sorted(times)[-1:]:
        yield tr(
            "  tightest budget: {task}, where {name} took {seconds:.2f} s ({share:.1%} of it)",
            task,
            tr(name),
            seconds,
            share,
        )


def _right(sandbox: Sandbox, run: Run, suite: Suite, findings: Findings) -> Iterator[str]:
    """They are loaded and confined as a student's file is."""
    for name, program in _right_programs(run, suite.task.id).items():
        findings.right += 1
        if program is None:
            yield tr("{name} is not defined", tr(name))
            continue
        with closing(_right_worker(sandbox, run, suite, name, program)) as worker:
            attempt = run_checks(suite, run.bank, worker)
        if name == REFERENCE:
            calls = ((case.check, call.args) for case in attempt.cases for call in case.exchanges)
            yield from dict.fromkeys(filter(None, starmap(suite.misfit, calls)))
        findings.time(name, attempt)
        if attempt.failed:
            yield tr("{name} is right, and {fails}", tr(name), _first_failure(attempt))


def _right_worker(sandbox: Sandbox, run: Run, suite: Suite, name: str, program: Program) -> Worker:
    if not (task := suite.task).is_exact:
        return run.worker(task, Setup(program, Workspace(sandbox)))
    if name == REFERENCE:
        return run.amended(sandbox, task)
    call = "" if task.kind == "function" else "()"  # it returns the variable or the class
    renaming = "run", f"{task.answer_names[0]} = {name}{call}"
    return run.worker(
        task, Setup(program, Workspace(sandbox, data=run.data_files), amendment=renaming)
    )


def _dummies(sandbox: Sandbox, run: Run, suite: Suite, findings: Findings) -> Iterator[str]:
    for name, dummy in (
        dummy_code(suite.task) if suite.task.is_exact else dummy_answers(suite)
    ).items():
        findings.dummies += 1
        worker = (
            run.amended(sandbox, suite.task, ("run", dummy))
            if isinstance(dummy, str)
            else Worker.of(suite.task, dummy)
        )
        attempt = _judge(run, suite, worker)
        if attempt.fraction > 0:
            yield tr("returning {name} earns {fraction:.0%}", tr(name), attempt.fraction)
        if attempt.hint:
            yield tr("returning {name} gets the hint {hint!r}", tr(name), attempt.hint)


def _mistakes(sandbox: Sandbox, run: Run, suite: Suite, findings: Findings) -> Iterator[str]:
    for mistake in suite.mistakes:
        findings.mistakes += 1
        for tuning in mistake.tunings:
            name = f"{mistake.function.__name__} {tuning or ''}".strip()
            if suite.task.is_exact:
                worker = run.amended(
                    sandbox, suite.task, amendment_of(suite.task, mistake, **tuning)
                )
            else:
                worker = Worker.of(suite.task, partial(mistake.function, **tuning))
            yield from _unless_recognised(name, mistake.advice, _judge(run, suite, worker))


def _unless_recognised(name: str, advice: str, attempt: Attempt) -> Iterator[str]:
    if not attempt.failed:
        yield tr("{name} is wrong, and gets full marks", name)
    elif attempt.hint != advice:
        got = tr("the hint {hint!r}", attempt.hint) if attempt.hint else tr("no hint")
        yield tr("{name} gets {got}; it {fails}", name, got, _first_failure(attempt))


def _right_programs(run: Run, task: str) -> dict[str, Program | None]:
    programs = {REFERENCE: run.reference.answers[task].program}
    if (path := run.assignment.folder / "alternatives.py").is_file():
        tasks = "|".join(sorted(run.suites, key=len, reverse=True))  # one may begin another
        found = re.findall(rf"^def (({tasks})_by_\w+)", path.read_text("utf-8"), re.MULTILINE)
        names = [name for name, answered in found if answered == task]
        work = Work({path.name: path.read_bytes()}, names)
        programs |= {name: work.answers[name].program for name in names}
    return programs


def _judge(run: Run, suite: Suite, worker: Worker) -> Attempt:
    with closing(worker):
        return run_checks(suite, run.bank, worker)


def _first_failure(attempt: Attempt) -> str:
    case = attempt.failed[0]
    return tr("fails {id}: {problem!r:.300}", case.check.id, case.problem)
