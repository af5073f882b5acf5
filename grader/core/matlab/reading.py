"""A .m file or a live script, as the things that it defines."""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal
from xml.etree import ElementTree

from grader.core.errors import UnreadableError
from grader.core.language import tr
from grader.core.loading.cells import MAX_CODE_CHARACTERS, decoded
from grader.core.loading.program import Place
from grader.core.matlab import syntax
from grader.core.matlab.syntax import Tokens

SUFFIXES = (".m", ".mlx")
MAX_DOCUMENT_BYTES = 20 * 2**20
DEEPEST = 60  # brackets; reading takes time in proportion
WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"


@dataclass(frozen=True, eq=False)
class Definition:
    name: str
    path: str
    tokens: Tokens
    kind: Literal["function", "variable", "file"] = "function"  # a file is a script or a class
    is_public: bool = False  # Matlab finds it by the name of its file

    @property
    def place(self) -> Place:
        return Place(self.path, self.tokens[0].line)

    @cached_property
    def free_names(self) -> set[str]:
        """Those that are not its variables."""
        names = {token.text for token in self.tokens if token.kind == "name"}
        return names - syntax.assigned(self.tokens)

    @cached_property
    def mentions(self) -> set[str]:
        """What it may call, also through `feval`."""
        quoted = (token.text[1:-1] for token in self.tokens if token.kind == "string")
        return self.free_names | set(filter(str.isidentifier, quoted))

    @cached_property
    def is_a_stub(self) -> bool:
        if self.kind == "variable":
            return [token.text for token in self.tokens[2:]] == ["[", "]"]
        body = [s for s in syntax.statements(self.tokens) if not s[0].closes_a_block][1:]
        return all(statement[0].text == "error" for statement in body)


def is_matlab(name: str) -> bool:
    return name.lower().endswith(SUFFIXES)


def code_of(name: str, content: bytes) -> str:
    """Its lines have the numbers that Matlab's editor shows."""
    if name.lower().endswith(".mlx"):
        text = "\n".join(text for is_code, text in paragraphs(name, content) if is_code)
    else:
        text = re.sub(r"\r\n?", "\n", decoded(content))
    if "\0" in text:
        raise UnreadableError(tr("{name} is not text; save it again, in UTF-8.", name))
    if len(text) > MAX_CODE_CHARACTERS:
        raise UnreadableError(
            tr("{name} has more than {limit:,} characters of code.", name, MAX_CODE_CHARACTERS)
        )
    return text


def paragraphs(name: str, content: bytes) -> list[tuple[bool, str]]:
    """Those of a live script, and whether each is code."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            document = archive.open("matlab/document.xml").read(MAX_DOCUMENT_BYTES)
        return list(_paragraphs(ElementTree.fromstring(document)))
    except Exception as error:  # a damaged zip raises almost anything
        raise UnreadableError(
            tr("{name} cannot be read as a live script: save it again, or as a .m file.", name)
        ) from error


def definitions_of(path: str, text: str) -> Iterator[Definition]:
    tokens, stem = syntax.tokens_of(text), posixpath.splitext(posixpath.basename(path))[0]
    if any(token.depth > DEEPEST for token in tokens):
        raise UnreadableError(tr("{name} has brackets more than {limit} deep.", path, DEEPEST))
    script, functions = syntax.split(tokens)
    commands = list(syntax.statements(script))
    if commands and commands[0][0].text == "classdef":
        yield Definition(stem, path, tokens, "file", is_public=True)
        return
    for function in functions:
        is_main = function is functions[0] and not commands
        if is_main:
            yield Definition(stem, path, function, is_public=True)
        at = syntax.name_at(function)
        if at and not (is_main and function[at].text == stem):
            yield Definition(function[at].text, path, function)
    for command in commands:
        if command[0].kind == "name" and syntax.text_at(command, 1) == "=":
            yield Definition(command[0].text, path, command, "variable")
    if commands and not functions:
        yield Definition(stem, path, script, "file", is_public=True)


def _paragraphs(element: ElementTree.Element) -> Iterator[tuple[bool, str]]:
    for child in element:
        if child.tag == f"{WORD}p":
            styles = {style.get(f"{WORD}val") for style in child.iter(f"{WORD}pStyle")}
            yield "code" in styles, "".join(run.text or "" for run in child.iter(f"{WORD}t"))
        elif not child.tag.endswith("}Fallback"):  # a second copy, for older releases
            yield from _paragraphs(child)
