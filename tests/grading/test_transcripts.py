"""Whatever was asked before, a transcript answers as a worker would."""

from contextlib import closing

import pytest

from grader.core.grading.verdicts import transcripts
from grader.core.grading.verdicts.transcripts import Transcribed
from grader.core.loading.work import Work
from grader.core.sandbox.errors import Threw
from grader.core.sandbox.worker import Setup, Workspace

RUNNING_SUM = b"def double(x, seen=[]): return seen.append(x) or sum(seen) + 0 // x"
RESTART = None
SCRIPTS = [[1], [1, 2], [1, 3], [1, RESTART, 2], [1, RESTART, 2, 3], [1, 0, 2], [1, 0, 3], [2, 1]]


@pytest.fixture
def worker(toy, toy_run, sandbox, monkeypatch):
    def worker(source=RUNNING_SUM):
        program = Work.of(toy, {"a.py": source}).answers["double"].program
        return toy_run.worker(toy.task("double"), Setup(program, Workspace(sandbox)))

    monkeypatch.setattr(transcripts, "LEAST_SECONDS", 0)
    return worker


def played(script, worker):
    answers = []
    with closing(worker):
        for x in script:
            try:
                answers.append(worker.restart() if x is RESTART else worker.call([x]).value)
            except Threw as threw:
                answers.append(threw.error)
    return answers


@pytest.mark.parametrize("earlier", SCRIPTS)
def test_a_function_that_remembers_its_calls(worker, earlier):
    played(earlier, first := Transcribed(worker(), []))
    for script in SCRIPTS:
        second = Transcribed(worker(), first.lines)
        assert played(script, second) == played(script, worker())
        assert (second.loads == 0) == (script == earlier[: len(script)])


def test_an_iterator_reaches_the_student_whole(worker):
    transcribed = Transcribed(worker(b"def double(x): return sum(x)"), [])
    assert played([iter([1, 2])], transcribed) == [3]


@pytest.mark.parametrize(
    ("source", "x"),
    [
        (b"def double(x): return x(1)", abs),
        (b"def double(x): return abs", 1),
        (b"def double(x): return 'a' * x", transcripts.MOST_BYTES),
        (b"y = 1 / 0\ndef double(x): return x or y", 1),
    ],
)
def test_what_cannot_be_told_again_is_not_kept(worker, source, x):
    played([x], transcribed := Transcribed(worker(source), []))
    assert transcribed.lines == []


def test_a_quick_worker_is_not_kept(worker, monkeypatch):
    monkeypatch.setattr(transcripts, "LEAST_SECONDS", 60)
    played([1], transcribed := Transcribed(worker(), []))
    assert transcribed.lines == []
