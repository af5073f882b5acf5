"""Enough of Matlab's syntax to tell code from text, and where a statement or a function ends."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

OPENERS = {"if", "for", "parfor", "while", "switch", "try", "spmd", "do", "unwind_protect"}
CLOSERS = {"end", "until", "end_try_catch", "end_unwind_protect"}
CLOSERS |= {f"end{word}" for word in ("if", "for", "parfor", "while", "switch", "function")}
BEFORE_A_STATEMENT = {"else", "otherwise", "try", "do", "unwind_protect", "unwind_protect_cleanup"}
KEYWORDS = {*OPENERS, *CLOSERS, *BEFORE_A_STATEMENT, "function", "elseif", "case", "catch"}
KEYWORDS |= {"break", "continue", "return", "global", "persistent", "classdef"}

TOKEN = re.compile(
    r"(?P<space>[^\S\n]+|\.\.\.[^\n]*\n?)|(?P<comment>[%#][^\n]*)"
    r"|(?P<number>(?:\d+(?:\.(?![*/\\^']|\.\.)\d*)?|\.\d+)(?:[eEdD][+-]?\d+)?\w*)"
    r'|(?P<name>[^\W\d]\w*)|(?P<string>"(?:[^"\n]|"")*")'
    r"|(?P<sign>\.[*/\\^']|[=~!<>]=|&&|\|\||.|\n)"
)
CHARACTERS = re.compile(r"'(?:[^'\n]|'')*'")
WORDS = re.compile(r"""[ \t]+(?=[\w'"]|-[A-Za-z]|\.\.?/)(?:'[^'\n]*'|[^;,%\n])*""")  # hold on
FENCE = re.compile(r"[ \t]*[%#]([{}])[ \t]*")
HEADING = re.compile(r"\n[ \t]*function\b")

Kind = Literal["space", "number", "name", "field", "keyword", "string", "sign", "words", "stop"]


class Token(NamedTuple):
    kind: Kind
    text: str
    line: int
    gap: str = ""  # the space before it, with its continuations
    depth: int = 0  # in brackets, of which a pair is outside itself
    in_a_row: bool = False  # of [ ] or { }, where a space separates

    @property
    def ends_a_value(self) -> bool:
        is_a_value = self.kind in ("number", "name", "field", "string")
        return is_a_value or (self.kind == "sign" and self.text in (")", "]", "}", "'", ".'"))

    @property
    def opens_a_block(self) -> bool:
        return self.kind == "keyword" and self.text in (*OPENERS, "arguments")

    @property
    def closes_a_block(self) -> bool:
        return self.kind == "keyword" and self.text in CLOSERS


Tokens = Sequence[Token]


def tokens_of(text: str) -> list[Token]:
    """Without the comments. Any text has tokens: its errors are for Octave to report."""
    text, tokens = _without_block_comments(text) + "\n", list[Token]()
    position, line, gap, brackets = 0, 1, "", list[str]()
    while match := TOKEN.match(text, position):
        kind, word = str(match.lastgroup), match[0]
        last = tokens[-1] if tokens else Token("stop", "", 0)
        is_first = last.kind == "stop" or (
            last.kind == "keyword" and last.text in BEFORE_A_STATEMENT
        )
        if word == "\n" and brackets and HEADING.match(text, position):
            brackets.clear()  # a bracket left open costs its own function only
        if word in (")", "]", "}"):
            del brackets[-1:]
        in_a_row = brackets[-1:] in (["["], ["{"])
        if word == "'" and not (last.ends_a_value and not (gap and in_a_row)):
            if quoted := CHARACTERS.match(text, position):
                kind, word = "string", quoted[0]
        elif kind == "name" and last.text == "." and last.kind == "sign":
            kind = "field"
        elif kind == "name" and not brackets:
            declares = word == "arguments" and is_first and _is_alone(text, match.end())
            kind = "keyword" if word in KEYWORDS or declares else kind
        elif word in (";", ",", "\n") and not brackets:
            kind = "stop"

        if kind == "space":
            gap += " ...\n" if word.startswith("...") else " "
        elif kind != "comment":
            tokens.append(Token(kind, word, line, gap, len(brackets), in_a_row))  # type: ignore[arg-type]
            gap = ""
        position, line = position + len(word), line + word.count("\n")
        if word in ("(", "[", "{"):
            brackets.append(word)
        elif kind == "name" and is_first and (words := WORDS.match(text, position)):
            tokens.append(Token("words", words[0], line))
            position = words.end()
    return tokens


def text_of(tokens: Tokens) -> str:
    return "".join(token.gap + token.text for token in tokens)


def statements(tokens: Tokens) -> Iterator[Tokens]:
    start = 0
    for index, token in enumerate([*tokens, Token("stop", "", 0)]):
        if token.kind == "stop":
            if index > start:
                yield tokens[start:index]
            start = index + 1


def split(tokens: Tokens) -> tuple[list[Token], list[list[Token]]]:
    """The script of a file, and its functions."""
    headings = [t for t in tokens if (t.kind, t.text) == ("keyword", "function")]
    ends = sum(token.closes_a_block - token.opens_a_block for token in tokens)
    may_nest = ends == len(headings)  # or else they have no `end`, or one is broken
    script, functions, depth = list[Token](), list[list[Token]](), 0
    for token in tokens:
        if (token.kind, token.text) == ("keyword", "function"):
            depth = depth + 1 if may_nest else 1
            functions += [[]] * (depth == 1)
        (functions[-1] if depth else script).append(token)
        if depth:
            depth += token.opens_a_block - token.closes_a_block
    return script, functions


def name_at(function: Tokens) -> int | None:
    """Where its name stands in its heading."""
    heading = next(statements(function))
    start = next((i for i, t in enumerate(heading) if t.text == "=" and not t.depth), 0) + 1
    return start if [t.kind for t in heading[start : start + 1]] == ["name"] else None


def assigned(tokens: Tokens) -> set[str]:
    """The variables, as far as the text shows them."""
    names = set[str]()
    for statement in statements(tokens):
        targets: list[Token] = []
        if statement[0].text in ("function", "global", "persistent", "catch"):
            targets += statement
        elif statement[0].text in ("for", "parfor"):
            targets += statement[1:3]
        for index, token in enumerate(statement):
            if token.text == "=" and not token.depth:
                start = value_start(statement, index - 1)
                several = (t for t in statement[start:index] if t.in_a_row and t.depth == 1)
                targets += [statement[start], *(several if statement[start].text == "[" else ())]
            elif token.text == "@" and text_at(statement, index + 1) == "(":
                targets += statement[index : partner(statement, index + 1)]
        names |= {token.text for token in targets if token.kind == "name"}
    return names


def text_at(tokens: Tokens, index: int) -> str:
    return tokens[index].text if 0 <= index < len(tokens) else ""


def partner(tokens: Tokens, index: int) -> int:
    """The other bracket of a pair."""
    is_open = tokens[index].text in "([{"
    others = range(index + 1, len(tokens)) if is_open else range(index - 1, -1, -1)
    return next((i for i in others if tokens[i].depth <= tokens[index].depth), index)


def arguments(tokens: Tokens, index: int) -> list[Tokens]:
    """What the commas separate, in the brackets that open here."""
    end, depth = partner(tokens, index), tokens[index].depth + 1
    commas = (i for i in range(index, end) if (tokens[i].text, tokens[i].depth) == (",", depth))
    return [tokens[start + 1 : stop] for start, stop in pairwise([index, *commas, end])]


def value_end(tokens: Tokens, index: int) -> int:
    """The last token of the value that starts here, with its indices, fields and transposes."""
    if tokens[index].text in ("(", "[", "{"):
        index = partner(tokens, index)
    while _goes_on(tokens, index + 1):
        index = partner(tokens, index + 1) if tokens[index + 1].text in "({" else index + 1
    return index


def value_start(tokens: Tokens, index: int) -> int:
    """The first token of the value that ends here."""
    while True:
        if text_at(tokens, index) in (")", "]", "}"):
            index = partner(tokens, index)
        if not _goes_on(tokens, index):
            return max(index, 0)
        index -= 1


def _goes_on(tokens: Tokens, index: int) -> bool:
    """Whether this token belongs to the value before it."""
    if not 0 < index < len(tokens):
        return False
    token, last = tokens[index], tokens[index - 1]
    follows = token.text in ("(", "{", ".", "'", ".'") and not (token.gap and token.in_a_row)
    return last.text == "." or (follows and last.ends_a_value)


def _is_alone(text: str, position: int) -> bool:
    return bool(re.compile(r"[ \t]*(\([\w, ]*\))?[ \t]*[%\n]").match(text, position))


def _without_block_comments(text: str) -> str:
    lines, depth = [], 0
    for line in text.split("\n"):
        fence = match[1] if (match := FENCE.fullmatch(line)) else ""
        depth += fence == "{"
        lines.append("" if depth else line)
        depth -= fence == "}" and depth > 0
    return "\n".join(lines)
