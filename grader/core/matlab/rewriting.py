"""Small changes that let Octave run common Matlab. Every line keeps its number."""

import re
from collections.abc import Collection

from grader.core.matlab import syntax
from grader.core.matlab.reading import Definition
from grader.core.matlab.syntax import Token, text_at

REDUCTIONS = {"sum", "prod", "mean", "median", "std", "var", "max", "min", "any", "all"}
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
        elif token.kind == "name" and token.text in REDUCTIONS & definition.free_names:
            changes.reduce_all(index)
        elif token.kind == "sign" and token.text in watched:
            changes.watch(index)
    if definition.kind == "variable":
        return A_VARIABLE.format(name=definition.name, value=syntax.text_of(changes.made[2:]))
    return syntax.text_of(changes.made)


class Changes:
    def __init__(self, tokens: list[Token]) -> None:
        self._tokens, self.made = tokens, list(tokens)

    def compare_strings(self, index: int) -> None:
        """To Octave, `name == "relu"` compares letter by letter."""
        if index + 1 < len(tokens := self._tokens) and tokens[index + 1].text.startswith('"'):
            call = "strcmp(" if tokens[index].text == "==" else "~strcmp("
            self._wrap(syntax.value_start(tokens, index - 1), index + 1, call, ")")
            self.made[index] = tokens[index]._replace(text=",")

    def reduce_all(self, index: int) -> None:
        """Before version 9 or so, Octave does not know `sum(X, 'all')`."""
        if text_at(tokens := self._tokens, index + 1) == "(":
            last = syntax.partner(tokens, index + 1) - 1
            if tokens[last].kind == "string" and tokens[last].text[1:-1] == "all":
                self.made[index] = self.made[index]._replace(
                    text=re.sub(r"\w+$", "tpg_all", self.made[index].text)
                )
                self.made[index + 1] = Token("sign", f"(@{tokens[index].text}, ", 0)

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
