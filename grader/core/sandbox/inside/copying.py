"""A copy of a live namespace, in which edited code can do no harm to the original."""

from collections.abc import Iterable, Iterator, Mapping
from copy import deepcopy
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any


def copy_for(codes: Iterable[CodeType], namespace: Mapping[str, Any]) -> dict[str, Any]:
    """Only what `codes` can reach by name is copied, since a kernel may hold a great deal."""
    copy, memo = dict(namespace), dict[int, Any]()
    waiting, done = {name for code in codes for name in _names(code)}, set[str]()
    while waiting:
        done.add(name := waiting.pop())
        value = namespace.get(name)
        if isinstance(value, FunctionType) and value.__globals__ is namespace:
            defaults = deepcopy(value.__defaults__, memo)
            copy[name] = FunctionType(value.__code__, copy, name, defaults, value.__closure__)
            copy[name].__kwdefaults__ = deepcopy(value.__kwdefaults__, memo)
            waiting |= _names(value.__code__) - done
        elif value is not None and not isinstance(value, ModuleType | MethodType):
            copy[name] = deepcopy(value, memo)
    return copy


def with_inner_codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from with_inner_codes(constant)


def _names(code: CodeType) -> set[str]:
    return {name for each in with_inner_codes(code) for name in each.co_names}
