"""One-edit mistakes in a right function, made without the catalogue that hints search."""

import ast
import random
from collections.abc import Iterator
from copy import deepcopy
from typing import Any

OPERATORS: list[type[ast.operator]] = [ast.Add, ast.Sub, ast.Mult, ast.Div]
COMPARISONS: list[type[ast.cmpop]] = [ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq]
PAIRS = {"min": "max", "argmin": "argmax", "minimum": "maximum", "mean": "sum", "zeros": "ones"}
PAIRS |= {"log": "log10", "ceil": "floor", "var": "std", "cos": "sin", "any": "all"}
PAIRS |= {second: first for first, second in PAIRS.items()}


def slipped(function: ast.FunctionDef, source: random.Random) -> Iterator[ast.FunctionDef]:
    """A kind of edit is drawn, and then a place for it."""
    names = sorted(
        {a.arg for a in function.args.args}
        | {n.id for n in ast.walk(function) if isinstance(n, ast.Name) and type(n.ctx) is ast.Store}
    )
    nodes = [node for statement in function.body for node in ast.walk(statement)]
    options: dict[str, list[tuple[ast.AST, Any]]] = {}
    for node in nodes:
        for kind, new in _edits(node, names):
            options.setdefault(kind, []).append((node, new))
    while options:
        places = options[kind := source.choice(sorted(options))]
        node, new = places.pop(source.randrange(len(places)))
        options = {kind: places for kind, places in options.items() if places}
        yield deepcopy(function, {id(node): new})


def _edits(node: ast.AST, names: list[str]) -> Iterator[tuple[str, Any]]:
    match node:
        case ast.BinOp(left, op, right):
            others = OPERATORS if type(op) in OPERATORS else [ast.Mult]
            yield from (
                ("operator", ast.BinOp(left, o(), right)) for o in others if o is not type(op)
            )
            yield from (("dropped term", side) for side in (left, right))
        case ast.Compare(left, [op], right) if type(op) in COMPARISONS:
            yield from (
                ("comparison", ast.Compare(left, [o()], right))
                for o in COMPARISONS
                if o is not type(op)
            )
        case ast.Constant(value) if type(value) in (int, float):
            yield from (("constant", ast.Constant(value + step)) for step in (1, -1))  # type: ignore[operator]
        case ast.Name(name, ast.Load()) if name in names:
            yield from (("name", ast.Name(other, ast.Load())) for other in names if other != name)
        case ast.Attribute(value, "T") | ast.UnaryOp(ast.USub(), value):
            yield "dropped sign or transpose", value
        case ast.Attribute(value, name) if name in PAIRS:
            yield "function", ast.Attribute(value, PAIRS[name], ast.Load())
        case ast.Call(function, arguments, keywords):
            yield from [("dropped call", arguments[0])] if len(arguments) == 1 else []
            for keyword in keywords:
                kept = [other for other in keywords if other is not keyword]
                yield "dropped option", ast.Call(function, arguments, kept)
