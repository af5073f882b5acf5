"""Small changes that let Octave run common Matlab. Every line keeps its number."""

import re
from collections.abc import Collection

from grader.core.matlab import syntax
from grader.core.matlab.reading import Definition
from grader.core.matlab.syntax import Token, text_at

REDUCTIONS = {"sum", "prod", "mean", "median", "std", "var", "max", "min", "any", "all"}
NEW_OPTION = re.compile(r"""['"](all|omitnan)['"]|\[\d[\d, ]+\]|\d:\d""")
EIGENVALUES = {"largestabs": "lm", "smallestabs": "sm", "largestreal": "la", "smallestreal": "sa"}
OF_THE_AXES = ("XLim", "YLim", "NextPlot")
A_VARIABLE = (
    "function varargout = {name}(varargin), tpg_value = {value}; "
    "if nargin, [varargout{{1:max(nargout, 1)}}] = tpg_value(varargin{{:}}); "
    "else, varargout = {{tpg_value}}; end, end"
)


def for_octave(definition: Definition, watched: Collection[str]) -> str:
    """`watched` are the operators with which the task may not solve a system."""
    tokens = list(definition.tokens)
    if definition.kind == "function" and (at := syntax.name_at(tokens)):
        tokens[at] = tokens[at]._replace(text=definition.name)
    _defaults_for_arguments(tokens)
    changes = Changes(tokens)
    for index, token in enumerate(tokens):
        if token.text in ("==", "~=", "!="):
            changes.compare_strings(index)
        elif token.text == "=":
            changes.assign(index)
        elif token.text in definition.free_names and text_at(tokens, index + 1) == "(":
            changes.call(index)
        elif token.text[1:-1] in EIGENVALUES and "eigs" in definition.free_names:
            changes.made[index] = token._replace(text=f"'{EIGENVALUES[token.text[1:-1]]}'")
        elif token.kind == "sign" and token.text in watched:
            changes.watch(index)
    if definition.kind == "variable":
        value = re.sub(r'^\s*\[(\s*".*)\]$', r"{\1}", syntax.text_of(changes.made[2:]), flags=re.S)
        return A_VARIABLE.format(name=definition.name, value=value)  # strings become a cell array
    return syntax.text_of(changes.made)


class Changes:
    def __init__(self, tokens: list[Token]) -> None:
        self._tokens, self.made = tokens, list(tokens)

    def compare_strings(self, index: int) -> None:
        """To Octave, `name == "relu"` compares letter by letter."""
        tokens = self._tokens
        sides = text_at(tokens, index - 1), text_at(tokens, index + 1)
        if all(sides) and any(side.startswith('"') for side in sides):
            start, end = syntax.value_start(tokens, index - 1), syntax.value_end(tokens, index + 1)
            self._wrap(start, end, "strcmp(" if tokens[index].text == "==" else "~strcmp(", ")")
            self.made[index] = tokens[index]._replace(text=",")

    def assign(self, index: int) -> None:
        """`f(x, Name=value)`, and `ax.XLim = value`, which the plotting functions must hear of."""
        tokens, name = self._tokens, text_at(self._tokens, index - 1)
        if tokens[index].depth and text_at(tokens, index - 2) == ",":
            self._wrap(index - 1, index - 1, "'", "'")
            self.made[index] = tokens[index]._replace(text=",")
        elif name in OF_THE_AXES and text_at(tokens, index - 2) == ".":
            axes = "".join(
                t.text for t in tokens[syntax.value_start(tokens, index - 1) : index - 2]
            )
            end = next((i for i in range(index, len(tokens)) if tokens[i].kind == "stop"), 0) - 1
            told = f"; tpg_graphics(true, 'set', 0, {{{axes}, '{name}', {axes}.{name}}})"
            self._wrap(end, end, "", told)

    def call(self, index: int) -> None:
        """`round(x, 2)`, `sum(X, 'all')` and `sum(X, [1 2])` go to a function of ours."""
        name, options = self._tokens[index].text, syntax.arguments(self._tokens, index + 1)[1:]
        texts = [syntax.text_of(option).strip() for option in options]
        if name == "qr" and texts in (["'econ'"], ['"econ"']):
            self._economise(index)
        if name == "round" and len(options) == 1:
            ours = "tpg_round"
        elif name in REDUCTIONS and any(map(NEW_OPTION.fullmatch, texts)):
            ours = "tpg_reduce"
        else:
            return
        self.made[index] = self.made[index]._replace(
            text=self.made[index].text.removesuffix(name) + ours
        )
        self._wrap(index + 1, index + 1, "", f"@{name}, ")

    def _economise(self, index: int) -> None:
        """`qr(A, 'econ')` is `qr(A, 0)`, but only where it has two outputs."""
        if text_at(self._tokens, index - 6) == "[" and text_at(self._tokens, index - 4) == ",":
            at = syntax.value_end(self._tokens, index) - 1
            if self._tokens[at].kind == "string":
                self.made[at] = self.made[at]._replace(text="0")

    def watch(self, index: int) -> None:
        """Only the run can tell whether it divides by a number or by a matrix."""
        tokens, sign = self._tokens, self._tokens[index].text
        after = "".join(token.text for token in tokens[index + 1 : index + 3])
        if sign == "/" and after:
            start = index + 1 + (text_at(tokens, index + 1) in ("-", "+"))
            end = syntax.value_end(tokens, min(start, len(tokens) - 1))
        elif sign == "\\" or (sign == "^" and after.lstrip("(").startswith("-")):
            start, end = syntax.value_start(tokens, index - 1), index - 1
        else:
            return
        if start <= end and tokens[start].kind != "number":
            self._wrap(start, end, "tpg_divisor(", f", '{sign}')")

    def _wrap(self, start: int, end: int, before: str, after: str) -> None:
        self.made[start] = self.made[start]._replace(text=before + self.made[start].text)
        self.made[end] = self.made[end]._replace(text=self.made[end].text + after)


def _defaults_for_arguments(tokens: list[Token]) -> None:
    """Octave ignores an `arguments` block, or cannot read it. Its defaults, at least, are kept."""
    start, is_inside = 0, False
    for index, token in enumerate(tokens):
        if token.kind != "stop":
            continue
        line, first = tokens[start:index], tokens[start]
        if is_inside or (first.kind, first.text) == ("keyword", "arguments"):
            is_inside = not first.closes_a_block
            tokens[start:index] = [
                Token("space", "\n" * syntax.text_of([t]).count("\n"), 0) for t in line
            ]
            if default := _default(line):
                tokens[start] = Token("words", default, 0)
        start = index + 1


def _default(line: list[Token]) -> str:
    """Of `tol (1,1) double = 1e-6`, or of `options.tol = 1e-6`."""
    text = syntax.text_of(line).replace("...\n", " ").strip()
    if not (match := re.fullmatch(r"(\w+)(\.\w+)?[^=]*=(.+)", text, re.DOTALL)):
        return ""
    name, field, value = match[1], match[2] or "", " ".join(match[3].split("\n"))
    is_given = f"exist('{name}', 'var')" + f" && isfield({name}, '{field[1:]}')" * bool(field)
    return f"if ~({is_given}), {name}{field} = {value}; end"
