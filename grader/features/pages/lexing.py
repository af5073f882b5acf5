"""Python's tokens. A cell is both coloured and fingerprinted, and lexing is most of either."""

from functools import cache, lru_cache
from typing import Any

from pygments.lexer import inherit
from pygments.lexers.python import PythonLexer
from pygments.token import Operator, Punctuation, Text

Token = tuple[Any, str]
LONGEST_KEPT = 20_000  # characters


class Lexer(PythonLexer):  # type: ignore[misc]
    """The commonest tokens are tried first, which saves a third of the time."""

    tokens = {  # noqa: RUF012
        "root": [
            (r"(?<=\S) +", Text),
            (r"[]{}(),;[]", Punctuation),
            (r"[-+/*=](?![=*/>])", Operator),
            inherit,
        ]
    }


def tokens(code: str) -> list[Token]:
    """Without the blank lines around it, and with one line break at its end."""
    return (_recent if len(code) <= LONGEST_KEPT else _tokens)(code.strip("\n"))


def _tokens(code: str) -> list[Token]:
    return list(_lexer().get_tokens(code))


_lexer, _recent = cache(Lexer), lru_cache(128)(_tokens)
