"""Look for one small edit after which every check passes. The student is told where, not what."""

import ast
from collections.abc import Iterator, Sequence

from grader.core.grading.hints.code import TaskCode
from grader.core.grading.hints.edits import Edit, Topic
from grader.core.grading.hints.scope import Scope
from grader.core.grading.hints.slips import Slips
from grader.core.grading.hints.survey import Survey
from grader.core.grading.hints.trials import Question, Trials
from grader.core.language import later
from grader.core.loading.names import Names

MOST_COST = 400_000  # of a search that finds nothing; 99 % of the edits that are found cost less
MOST_WORK = 2_000_000  # for one case, once an edit is promising
LARGEST = 1500  # nodes of code

ADVICE: dict[Topic, str] = {
    "operator": later("look at its operator"),
    "comparison": later("look at the condition"),
    "number": later("look at this number"),
    "name": later("look at which variable belongs there"),
    "function": later("look at which function it calls"),
    "option": later("look at the options of the call"),
    "order": later("look at the order of things there"),
    "grouping": later("look at its parentheses, and at what applies to what"),
    "extra": later("look for something that should not be there"),
    "sign": later("look at its sign"),
    "factor": later("look for a missing factor"),
    "offset": later("look for a count that is off by one"),
    "axes": later("look at the axes: which way do the rows and the columns go?"),
    "missing": later("look for a missing step"),
    "index": later("look at the index or the bounds"),
    "placement": later("look at which statements belong inside the block"),
    "limit": later("the loop was still converging when it stopped"),
}


def edits_of(code: TaskCode, survey: Survey, factors: Sequence[str] = ()) -> list[Edit]:
    """The likeliest first."""
    if sum(1 for _ in code.nodes()) > LARGEST:
        return []
    data = (each.node for each in code.all if not isinstance(each.node, ast.FunctionDef))
    shared = sorted(Names(data).binds) if code.is_variable else []
    functions = [w.node for w in code.all if isinstance(w.node, ast.FunctionDef)]
    shared += [function.name for function in functions if len(function.args.args) == 1]
    edits = (
        edit
        for n in code.own
        for edit in Slips(n, Scope(code.all[n].node, survey, shared)).edits(factors)
    )
    return sorted(edits, key=lambda edit: edit.rank)


def repair(
    trials: Trials,
    edits: Sequence[Edit],
    failed: Sequence[tuple[Question, int]],
    every: Sequence[Question],
) -> Edit | None:
    """`failed` has a few cases that the code fails, each with its work, the cheapest first."""
    filters = list(failed)
    limit = trials.spent + MOST_COST
    for edit in edits:
        if trials.spent > limit:
            return None
        with trials.editing(edit) as compiles:
            if not (compiles and all(_passes(trials, edit, *each) for each in filters)):
                continue
            trials.restart()  # so that nothing which another edit left behind helps it
            if not (counter := next(_failures(trials, every), None)):
                return edit
            filters.insert(0, counter)
    return None


def _passes(trials: Trials, edit: Edit, question: Question, work: int) -> bool:
    most = max(15 * work, 50_000) if edit.topic == "limit" else 3 * work + 5000
    return trials.passes(question, most)


def _failures(trials: Trials, every: Sequence[Question]) -> Iterator[tuple[Question, int]]:
    for question in every:
        if not trials.passes(question, MOST_WORK, is_final=True):
            yield question, 10_000
