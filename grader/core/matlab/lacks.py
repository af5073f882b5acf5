"""Where Octave, and not the student, may be at fault. Such a task goes to a marker."""

import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from itertools import islice, pairwise

from grader.core.course import Task
from grader.core.language import later, tr
from grader.core.loading.program import Place
from grader.core.matlab.graphics import BEYOND_READING
from grader.core.matlab.program import MatlabProgram
from grader.core.matlab.reading import Definition
from grader.core.matlab.syntax import Tokens, arguments, assigned, text_at
from grader.core.sandbox.protocol import TEXT_LENGTH, UNKNOWN, UNSUPPORTED, Error

# Octave has these, with other methods, defaults or results than Matlab's.
OTHERWISE = {"fminunc", "fminsearch", "eigs", "svds", "movmedian", "movstd", "movvar", "movmax"}
# Of the functions of Octave's packages, these alone are taken to do what Matlab's do.
TRUSTED = re.compile(
    r"(norm|mvn|bino|unif|unid|exp|chi2|poiss|t)(pdf|cdf|inv|rnd)|squareform|pdist"
)
UNDEFINED = re.compile(r"'(\w+)' undefined|function '(\w+)' not found")
NOT_THERE = re.compile(
    r"not (yet )?(been )?(implemented|supported)|not installed|index for class|argument '.q_string'"
)
REFUSED = re.compile(
    r"Invalid call to (\w+)|"
    r"(\w+): .*(too many|opt|unknown|unrecognized|invalid|not valid|string|must be ')",
    re.I,
)
OF_SIZES = re.compile(r"conformant|mismatch|match|same|sizes?\b|length|out of|recursion", re.I)
A_TYPO = 0.8  # of likeness to one of the student's own names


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
                and token.text in BEYOND_READING
                and (token.kind == "field" or token.text in used)
            ):
                yield tr("What `{name}` draws cannot be read here ({place}).", token.text, place)


def maybe_matlabs(definitions: Sequence[Definition]) -> tuple[str, ...]:
    """Matlab has thousands of functions, so any name that is called may be one, unless it looks
    like the student's own. Theirs alone have underscores."""
    own = {name for d in definitions for name in (d.name, *assigned(d.tokens))}
    called = {
        token.text
        for definition in definitions
        for token, after in pairwise(definition.tokens)
        if token.text in definition.free_names and (after.text in "(." or after.kind == "words")
    }
    return tuple(
        name
        for name in sorted(called)
        if "_" not in name.removeprefix("cvx_") and not get_close_matches(name, own, 1, A_TYPO)
    )


def of_packages(names: Iterable[str]) -> list[Error]:
    """What a failure would be put down to."""
    doubtful = (name for name in names if not TRUSTED.fullmatch(name))
    text = later("Octave's `{name}` may not do what Matlab's does.")
    return [Error(UNSUPPORTED, tr(text, name[:80])) for name in islice(doubtful, 1)]


def error_of(message: str, place: Place | None, program: MatlabProgram, *, inside: bool) -> Error:
    """`inside` says that it was raised in a function of Octave's, or of ours."""
    first = message.strip().partition("\n")[0][:TEXT_LENGTH]
    if "out of memory" in first:
        return Error("MemoryError", first, place)
    if (undefined := UNDEFINED.search(first)) and not inside:
        if (name := undefined[1] or undefined[2]) in program.maybe_matlabs:
            return Error(UNSUPPORTED, tr("Octave has no `{name}`.", name), place, name)
        return Error(UNKNOWN if name in program.calls else "Error", first, place, name)
    refused = (match := REFUSED.match(first)) and (match[1] or match[2]) in program.calls
    if NOT_THERE.search(first) or ((inside or refused) and not OF_SIZES.search(first)):
        return Error(UNSUPPORTED, tr("Octave refuses this call: {error:.400}", first), place)
    return Error("Error", first, place)


def _construct(tokens: Tokens, index: int) -> str:
    token, before, after = tokens[index], text_at(tokens, index - 1), text_at(tokens, index + 1)
    if (token.kind, token.text) == ("keyword", "arguments"):
        return tr("an `arguments` block")
    if (token.kind, token.text) == ("keyword", "global"):
        return tr("a global variable that a script sets")
    if token.kind == "keyword" and token.text == "classdef":
        return "`classdef`"
    if token.kind == "string" and token.text[1:-1] in ("stable", "omitnan", "like"):
        return f"`{token.text}`"
    if token.text == "cov" and after == "(":
        others = (argument[0].kind for argument in arguments(tokens, index + 1)[1:] if argument)
        return "`cov(x, y)`" if "name" in others else ""
    if token.kind == "string" and token.text.startswith('"'):
        opening = next((t.text for t in reversed(tokens[:index]) if t.depth < token.depth), "")
        if opening == "[" or before == "+" or after == "+":
            return tr("a string array")
    return ""
