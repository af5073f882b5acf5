"""Whether two plain values are the same answer and, if not, where they differ."""

import cmath
import numbers
import reprlib
from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any, Literal

import numpy as np

from grader.core.language import tr
from grader.core.sandbox.frames import is_pandas
from grader.core.sandbox.wire import Handle, is_proxy

Order = Literal["ordered", "any"]
NUMBERS = (numbers.Number, Decimal, np.bool_)
LONGEST = 160


@dataclass(frozen=True)
class Tolerance:
    rtol: float = 1e-6
    scale: float = 1e-3  # an expected number below it counts as it
    rows: Order = "ordered"
    columns: Order = "ordered"

    def __post_init__(self) -> None:
        if not {self.rows, self.columns} <= {"ordered", "any"}:
            raise ValueError(tr('`rows` and `columns` are "ordered" or "any"'))


def difference(got: Any, expected: Any, what: str = "", **options: Any) -> str | None:
    """The first difference, as a sentence."""
    return next(_differences(got, expected, what or tr("The result"), Tolerance(**options)), None)


def short(value: Any) -> str:
    """Any value on one line, with no call to the worker."""
    if is_proxy(value):
        return repr(value.__handle__)
    if _is_table(value):
        return tr("a table of {rows} rows and {columns} columns", *value.shape)
    if is_pandas(value) and hasattr(value, "tolist"):
        return f"{type(value).__name__}({short(value[:7].tolist())})"
    if isinstance(value, np.ndarray):
        text = np.array2string(value, separator=", ", threshold=12, edgeitems=2)
    elif isinstance(value, int) and value.bit_length() > 4000:
        text = tr("an integer of {bits} bits", value.bit_length())
    else:
        text = _SHORT.repr(
            value.item() if isinstance(value, np.number | np.bool_ | np.str_) else value
        )
    text = text if isinstance(value, str) else " ".join(text.split())
    return text if len(text) <= LONGEST else f"{text[:LONGEST]}…"


class _Short(reprlib.Repr):
    def repr_instance(self, value: Any, level: int) -> str:
        is_ours = isinstance(value, np.ndarray | np.number | np.bool_ | np.str_)
        is_ours |= is_proxy(value) or (is_pandas(value) and np.ndim(value) > 0)
        return short(value) if is_ours else super().repr_instance(value, level)

    def repr1(self, value: Any, level: int) -> str:
        if is_proxy(value):  # it may bear any name, `list` included
            return short(value)
        return super().repr1(value, level)


_SHORT = _Short()
_SHORT.maxstring = _SHORT.maxother = _SHORT.maxlong = LONGEST


def _differences(got: Any, expected: Any, what: str, within: Tolerance) -> Iterator[str]:
    inner = replace(within, rows="ordered")
    if is_proxy(got) or is_proxy(expected) or isinstance(expected, Handle):
        if (got == expected) is not True and not (type(got) is type(expected) is Handle):
            yield _unlike(what, got, expected)
    elif is_pandas(expected) and hasattr(expected, "iloc"):
        yield from _of_tables(got, expected, what, within)
    elif isinstance(expected, Mapping) and type(got).__module__ in ("builtins", "collections"):
        if not isinstance(got, Mapping):
            yield _unlike(what, got, expected)
        else:
            yield from _of_members(got.keys(), expected.keys(), what)
            for key, value in expected.items():
                yield from _differences(got[key], value, f"{what}[{short(key)}]", inner)
    elif isinstance(expected, Set) and type(got) in (set, frozenset):
        yield from _of_members(got, expected, what)
    elif _is_sequence(expected) and (
        _is_sequence(got) or (within.rows == "any" and type(got) is set)
    ):
        yield from _of_sequences(got, expected, what, within)
    elif not _are_equal(got, expected, within):
        yield _unlike(what, got, expected)


def _are_equal(got: Any, expected: Any, within: Tolerance) -> bool:
    got, expected = (
        v.reshape(())[()] if type(v) is np.ndarray and v.size == 1 else v for v in (got, expected)
    )
    if _is_sequence(got) or _is_table(got):
        return False
    if _is_missing(got) or _is_missing(expected):  # but a missing `return` is not NaN
        return _is_missing(got) and _is_missing(expected) and (got is None) == (expected is None)
    if not (_is_number(got) and _is_number(expected)):
        return bool(got == expected)
    try:
        if isinstance(expected, numbers.Integral | np.bool_):
            if isinstance(got, numbers.Integral | np.bool_):
                return int(got) == int(expected)
            return abs(int(expected)) < 2**53 and abs(complex(got) - int(expected)) < 1e-6
        got, expected = complex(got), complex(expected)
    except OverflowError:
        return bool(got == expected)
    if not cmath.isfinite(expected):
        return bool(got == expected)
    return bool(abs(got - expected) <= within.rtol * max(abs(expected), within.scale))


def _of_members(got: Set[Any], expected: Set[Any], what: str) -> Iterator[str]:
    if lacking := sorted(expected - got, key=short):
        yield tr("{what} lacks {members}.", what, short(lacking)[1:-1])
    if extra := sorted(got - expected, key=short):
        yield tr("{what} should not have {members}.", what, short(extra)[1:-1])


def _of_sequences(got: Any, expected: Any, what: str, within: Tolerance) -> Iterator[str]:
    if isinstance(expected, np.ndarray) and isinstance(got, np.ndarray):
        got, expected = np.asarray(got), np.asarray(expected)
        if expected.squeeze().ndim <= 1 and got.squeeze().shape == expected.squeeze().shape:
            got, expected = got.ravel(), expected.ravel()  # a vector may lie either way
        if got.shape != expected.shape:
            yield tr(
                "{what} has the shape {got}; expected {expected}.", what, got.shape, expected.shape
            )
    if len(got) != len(expected):
        yield tr("{what} has {got} items; expected {expected}.", what, len(got), len(expected))
    if within.rows == "any":
        got, expected = sorted(got, key=_rank), sorted(expected, key=_rank)
        what = tr("{what} (sorted)", what)
    within = _scaled(replace(within, rows="ordered"), expected)
    if not _are_close(got, expected, within):
        for index, pair in enumerate(zip(got, expected, strict=True)):
            yield from _differences(*pair, f"{what}[{index}]", within)


def _of_tables(got: Any, expected: Any, what: str, within: Tolerance) -> Iterator[str]:
    """Rows are known by their labels, unless those are the numbers that pandas gives by itself."""
    is_labelled = any(expected.index.names) or expected.index.dtype.kind not in "iu"
    if expected.ndim == 1 and not is_labelled and _is_sequence(got):
        yield from _of_sequences(got, expected.to_numpy(), what, within)
        return
    if type(got) is not type(expected):
        yield _unlike(what, got, expected)
    is_series = expected.ndim == 1
    if is_series:
        got, expected = got.to_frame(0), expected.to_frame(0)
    names, wanted = list(got.columns), list(expected.columns)
    yield from _of_members(set(names), set(wanted), tr("{what}, among its columns,", what))
    if len(names) != len(wanted) or (within.columns == "ordered" and names != wanted):
        yield tr(
            "{what} has the columns {got}; expected {expected}.", what, short(names), short(wanted)
        )
    if len(got) != len(expected):
        yield tr("{what} has {got} rows; expected {expected}.", what, len(got), len(expected))
    got = got if names == wanted else got[wanted]
    if within.rows == "any":
        got, expected = _sorted(got, is_labelled), _sorted(expected, is_labelled)
    within = replace(within, rows="ordered")
    for row, pair in enumerate(zip(got.index, expected.index, strict=True) if is_labelled else ()):
        yield from _differences(*pair, tr("{what}: the label at position {row}", what, row), within)
    for position, name in enumerate(wanted):
        ours, theirs = expected.iloc[:, position], got.iloc[:, position]
        by_column = _scaled(within, ours.to_numpy())
        if _are_close(theirs.to_numpy(), ours.to_numpy(), by_column):
            continue
        for label, value, right in zip(got.index, theirs, ours, strict=True):
            if not (_is_missing(value) and _is_missing(right)) and any(
                _differences(value, right, "", by_column)
            ):
                cell = tr(
                    "{what}, in column {column} and row {row},", what, short(name), short(label)
                )
                yield _unlike(f"{what}[{short(label)}]" if is_series else cell, value, right)


def _sorted(table: Any, is_labelled: bool) -> Any:
    keys = list(map(_rank, table.itertuples(index=is_labelled, name=None)))
    return table.iloc[sorted(range(len(keys)), key=keys.__getitem__)]


def _rank(value: Any) -> tuple[Any, ...]:
    """An order on anything, which rounding errors do not upset."""
    if _is_sequence(value):
        return 3, tuple(map(_rank, value))
    if _is_missing(value):
        return (0,)
    if _is_number(value):
        exact = isinstance(value, numbers.Integral) and abs(int(value)) > 10**9
        return (
            1,
            int(value) if exact else float(f"{complex(value).real:.9e}") + 1 - 1,
            complex(0 if exact else value).imag,
        )
    return 2, value if type(value) is str else short(value)


def _scaled(within: Tolerance, expected: Any) -> Tolerance:
    """An entry that is nearly 0 may be off by the rounding of the large ones."""
    if not (isinstance(expected, np.ndarray) and expected.dtype.kind in "fc"):
        return within
    largest = abs(expected[np.isfinite(expected)]).max(initial=0)
    return replace(within, scale=max(within.scale, 1e-6 * float(largest)))


def _are_close(got: Any, expected: Any, within: Tolerance) -> bool:
    """The quick answer for arrays of numbers. False only means that they need a closer look."""
    if not all(type(v) is np.ndarray and v.dtype.kind in "biufc" for v in (got, expected)):
        return False
    if expected.dtype.kind in "biu":
        return got.dtype.kind in "biu" and np.array_equal(got, expected)
    with np.errstate(all="ignore"):
        allowed = within.rtol * np.maximum(abs(expected), within.scale)
        return bool(np.isfinite(allowed).all() and (abs(got - expected) <= allowed).all())


def _is_sequence(value: Any) -> bool:
    if is_pandas(value):
        return getattr(value, "ndim", 0) == 1
    kind = type(value)  # not `isinstance`, which a proxy may satisfy
    return issubclass(kind, list | tuple | range) or (
        issubclass(kind, np.ndarray) and value.ndim > 0
    )


def _is_table(value: Any) -> bool:
    return is_pandas(value) and getattr(value, "ndim", 0) == 2


def _is_number(value: Any) -> bool:
    return isinstance(value, NUMBERS) and not isinstance(value, np.timedelta64)


def _is_missing(value: Any) -> bool:
    if value is None or type(value).__name__ in ("NAType", "NaTType"):
        return True
    return isinstance(value, float | complex | np.generic) and bool(value != value)


def _unlike(what: str, got: Any, expected: Any) -> str:
    shown = tr("None (is a `return` missing?)") if got is None else short(got)
    facts = {"what": what, "got": shown, "expected": short(expected), "gap": ""}
    return tr("{what} is {got}; expected {expected}{gap}.", **facts)
