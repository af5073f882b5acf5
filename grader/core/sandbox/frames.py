"""The plain values of pandas, with their labels and dtypes. It is imported only for one of them."""

import re
import sys
from collections.abc import Callable
from importlib import import_module
from typing import Any

import numpy as np

from grader.core.sandbox.limits import TABLE_CELLS
from grader.core.sandbox.wire import is_proxy

# An offset or a name of the zone database: dateutil would take a path for a zone.
ZONE = re.compile(r"UTC([+-]\d\d:\d\d)?|[A-Z][\w+-]*(/[A-Z][\w+-]*)*")


def is_pandas(value: Any) -> bool:
    return str(type(value).__module__).partition(".")[0] == "pandas" and not is_proxy(value)


def taken_apart(value: Any) -> tuple[Any, ...] | None:
    if not is_pandas(value) or not (pd := sys.modules.get("pandas")):
        return None
    kind = type(value)
    if isinstance(size := getattr(value, "size", 0), int) and size > TABLE_CELLS:
        return None
    if kind is pd.DataFrame:
        return "DataFrame", value.index, value.columns, [_values(c) for _, c in value.items()]
    if kind is pd.Series:
        return "Series", _values(value), value.index, value.name
    if kind is pd.RangeIndex:
        return "RangeIndex", range(value.start, value.stop, value.step), value.name
    if kind is pd.MultiIndex:
        return "MultiIndex", [value.get_level_values(n) for n in range(value.nlevels)]
    if isinstance(value, pd.Index):
        return (
            "Index",
            _values(value),
            value.name,
            getattr(value.freq, "freqstr", None) if isinstance(value, pd.DatetimeIndex) else None,
        )
    if kind is pd.Categorical:
        return "Categorical", value.codes, value.dtype
    if kind is pd.CategoricalDtype:
        return "CategoricalDtype", value.categories, bool(value.ordered)
    if isinstance(value, pd.api.extensions.ExtensionDtype):
        return "ExtensionDtype", str(value)
    if kind is pd.arrays.DatetimeArray and value.tz:
        return "zoned", np.asarray(value.tz_convert(None)), _zone(value.tz)
    if isinstance(value, pd.api.extensions.ExtensionArray):
        return "ExtensionArray", np.asarray(value, object), str(value.dtype)
    if kind is pd.Timestamp:
        return "Timestamp", value.asm8, value.tz and _zone(value.tz)
    if kind is pd.Timedelta:
        return "Timedelta", value.asm8
    if kind is pd.Period:
        return "Period", value.ordinal, value.freqstr
    if kind is pd.Interval:
        return "Interval", value.left, value.right, value.closed
    return ("missing", value is pd.NaT) if value is pd.NA or value is pd.NaT else None


def _values(column: Any) -> Any:
    return column.to_numpy() if isinstance(column.dtype, np.dtype) else column.array


def _zone(zone: Any) -> str:
    return str(zone) if ZONE.fullmatch(str(zone)) else "UTC"


def _pd() -> Any:
    return import_module("pandas")


def _series(values: Any, index: Any, name: Any = None) -> Any:
    """Given as a dtype, `object` stops pandas from guessing another."""
    if len(values) != len(index):
        raise ValueError("a column is as long as its table")
    return _pd().Series(values, index, values.dtype, name)


def _frame(index: Any, columns: Any, values: list[Any]) -> Any:
    if len(index) * len(values) > TABLE_CELLS:
        raise ValueError("this table is too large")
    rows = range(len(index))
    frame = _pd().DataFrame({n: _series(column, rows) for n, column in enumerate(values)}, rows)
    return frame.set_axis(index, axis=0).set_axis(columns, axis=1)


def _index(values: Any, name: Any, frequency: str | None) -> Any:
    if frequency:
        return _pd().DatetimeIndex(values, freq=frequency, name=name)
    return _pd().Index(values, dtype=values.dtype, name=name, tupleize_cols=False)


def _dtype(name: str) -> Any:
    """An older pandas has no dtype `str`, and takes that name for NumPy's."""
    dtype = _pd().api.types.pandas_dtype(str(name))
    return np.dtype(object) if isinstance(dtype, np.dtype) else dtype


def _extension_array(items: Any, dtype: str) -> Any:
    return items if isinstance(known := _dtype(dtype), np.dtype) else _pd().array(items, known)


def _in_zone(times: Any, zone: str | None) -> Any:
    return times if zone is None else times.tz_localize("UTC").tz_convert(_zone(zone))


BUILDERS: dict[str, Callable[..., Any]] = {
    "DataFrame": _frame,
    "Series": _series,
    "RangeIndex": lambda numbers, name: _pd().RangeIndex.from_range(numbers, name),
    "MultiIndex": lambda levels: _pd().MultiIndex.from_arrays(levels),
    "Index": _index,
    "Categorical": lambda codes, dtype: _pd().Categorical.from_codes(codes, dtype=dtype),
    "CategoricalDtype": lambda categories, ordered: _pd().CategoricalDtype(categories, ordered),
    "ExtensionDtype": _dtype,
    "zoned": lambda times, zone: _in_zone(_pd().DatetimeIndex(times), zone).array,
    "ExtensionArray": _extension_array,
    "Timestamp": lambda time, zone: _in_zone(_pd().Timestamp(time), zone),
    "Timedelta": lambda length: _pd().Timedelta(length),
    "Period": lambda ordinal, frequency: _pd().Period(ordinal=ordinal, freq=frequency),
    "Interval": lambda left, right, closed: _pd().Interval(left, right, closed),
    "missing": lambda is_time: _pd().NaT if is_time else _pd().NA,
}
