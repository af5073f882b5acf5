"""Where Octave, and not the student, may be at fault. Such a task goes to a marker."""

import re
from collections.abc import Collection, Iterator, Sequence

from grader.core.course import Task
from grader.core.language import tr
from grader.core.loading.program import Place
from grader.core.matlab import own_code
from grader.core.matlab.graphics import BEYOND_READING
from grader.core.matlab.reading import Definition
from grader.core.matlab.syntax import Tokens, text_at
from grader.core.sandbox.protocol import TEXT_LENGTH, UNKNOWN, UNSUPPORTED, Error

# Octave has its own list of what it lacks, and these are not on it.
MATLAB_ONLY = re.compile(
    r"(fit[cr]|page|mustBe|dl|optim|template|cvx_|gpu)\w+|\w+2table|table2\w+|"
    r"string|strings|compose|table|dictionary|categorical|datetime|RandStream|decomposition|"
    r"predict|resubLoss|kfoldLoss|combinations|onehotencode|onehotdecode|groupcounts|sym|syms|"
    r"allfinite|anynan|anymissing|tensorprod|rmse|mape|clip|isapprox|paren|createArray|"
    r"svdsketch|spectralcluster|tsne|rocmetrics|perfcurve|sigmoid|relu|logsig|tansig|poslin|"
    r"softmax|ind2vec|vec2ind|dummyvar|squeezenet|mexopts|verLessThan|isMATLABReleaseOlderThan"
)
# Octave has these, with other methods or defaults than Matlab's.
OTHERWISE = {"fminunc", "fmincon", "fminsearch", "linprog", "lsqlin", "kmeans", "eigs", "svds"}
UNDEFINED = re.compile(r"'(\w+)' undefined|function '(\w+)' not found")
NOT_THERE = re.compile(r"not (yet )?(been )?(implemented|supported)|Octave Forge|is not installed")
REFUSED = re.compile(
    r"^Invalid call to (\w+)|^(\w+): (?:function called with too many|(?:unrecognized|unknown|"
    r"invalid|unsupported) (?:type argument|option|string|method|argument))"
)


def of_the_task(task: Task) -> str:
    if task.is_exact and not task.has_a_key:
        return tr("This task's checks are written for Python's objects.")
    return ""


def in_the_code(task: Task, definitions: Sequence[Definition]) -> Iterator[str]:
    """What Octave runs without a word, though not as Matlab does."""
    own = {definition.name for definition in definitions}
    for definition in definitions:
        tokens, used = definition.tokens, definition.free_names - own
        for index, token in enumerate(tokens):
            place = Place(definition.path, token.line)
            if what := _construct(tokens, index):
                yield tr("Octave does not run {what} as Matlab does ({place}).", what, place)
            elif token.text in OTHERWISE & used:
                what = f"`{token.text}`"
                yield tr("Octave does not run {what} as Matlab does ({place}).", what, place)
            elif (
                task.draws
                and token.text.strip("'\"") in BEYOND_READING
                and (token.kind != "name" or token.text in used)
            ):
                yield tr("What `{name}` draws cannot be read here ({place}).", token.text, place)


def error_of(
    message: str, place: Place | None, calls: Collection[str], own: Collection[str]
) -> Error:
    """`calls` are the names that the program uses, and that are not among its `own`."""
    first = message.strip().partition("\n")[0][:TEXT_LENGTH]
    if undefined := UNDEFINED.search(first):
        name = undefined[1] or undefined[2]
        is_barred_elsewhere = name in own_code.counterparts(own_code.COUNTERPARTS)
        is_known = NOT_THERE.search(message) or MATLAB_ONLY.fullmatch(name) or is_barred_elsewhere
        if name in calls and is_known:
            return Error(UNSUPPORTED, tr("Octave has no `{name}`.", name), place, name)
        return Error(UNKNOWN if name in calls else "Error", first, place, name)
    refused = REFUSED.match(first)
    if NOT_THERE.search(first) or (refused and (refused[1] or refused[2]) not in own):
        return Error(UNSUPPORTED, tr("Octave refuses this call: {error:.400}", first), place)
    return Error("MemoryError" if "out of memory" in first else "Error", first, place)


def _construct(tokens: Tokens, index: int) -> str:
    token, before, after = tokens[index], text_at(tokens, index - 1), text_at(tokens, index + 1)
    if (token.kind, token.text) == ("keyword", "arguments"):
        return tr("an `arguments` block")
    if (token.kind, token.text) == ("keyword", "global"):
        return tr("a global variable that a script sets")
    if token.kind == "keyword" and token.text == "classdef":
        return "`classdef`"
    if token.text == "=" and token.depth and text_at(tokens, index - 2) == ",":
        return tr("an argument written as `name=value`")
    if token.kind == "string" and token.text[1:-1] == "omitnan":
        return "`'omitnan'`"
    if token.kind == "string" and token.text.startswith('"'):
        opening = next((t.text for t in reversed(tokens[:index]) if t.depth < token.depth), "")
        if opening == "[" or before == "+" or after in ("+", "==", "~="):
            return tr("a string array")
    return ""
