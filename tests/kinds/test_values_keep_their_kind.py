"""What a worker encodes, the grader decodes as the same value of the same kind."""

from collections import Counter, defaultdict, namedtuple

import msgspec
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.core.sandbox import limits
from grader.core.sandbox.exact import GraderCodec, WorkerCodec
from grader.core.sandbox.values import Codec
from grader.core.sandbox.wire import Built, Function, Handle, HugeInteger, Items, Pickled, Wire

KEYS = st.one_of(
    *(st.none(), st.booleans(), st.integers(), st.integers(2**64, 2**300), st.binary()),
    *(st.floats(allow_nan=False), st.complex_numbers(allow_nan=False), st.text()),
    *(st.dates(), st.datetimes(), st.times(), st.timedeltas(), st.fractions()),
    st.decimals(allow_nan=False, allow_infinity=False, places=3),
)
VALUES = st.recursive(
    KEYS | st.sets(KEYS) | st.frozensets(KEYS),
    lambda inner: st.lists(inner) | st.tuples(inner, inner) | st.dictionaries(KEYS, inner),
    max_leaves=8,
)
TABLE = pd.DataFrame(
    {
        "small": np.array([1, 2, 3], "int8"),
        "text": ["é", None, ""],
        "mixed": [1, "1", (2, 3)],
        "nullable": pd.array([1, None, 3], "Int64"),
        "grade": pd.Categorical(["b", "a", None], ["b", "a", "c"], ordered=True),
        "day": pd.to_datetime(["2026-01-01", None, "2026-03-01"]),
        "zoned": pd.date_range("2026-03-28", periods=3, tz="Europe/Paris"),
        "wait": pd.to_timedelta([1, 2, 3], "h"),
        "month": pd.period_range("2026-01", periods=3, freq="M"),
        "bin": pd.cut([1, 5, 9], 2),
    }
)


def carried(value):
    wire = msgspec.msgpack.encode(WorkerCodec(print).encode(value))
    return GraderCodec(print).decode(msgspec.msgpack.decode(wire, type=Wire))


def kinds(value):
    if isinstance(value, dict):
        return [kinds(list(value)), kinds(list(value.values()))]
    if isinstance(value, set | frozenset):
        return type(value), sorted(type(item).__name__ for item in value)
    return (type(value), [*map(kinds, value)]) if isinstance(value, list | tuple) else type(value)


@given(VALUES)
def test_any_plain_value(value):
    assert (carried(value), kinds(carried(value))) == (value, kinds(value))


@pytest.mark.parametrize(
    "value",
    [
        *({1: "a", "1": "b"}, 2**70 + 1, range(2, 9, 3), Counter("aab"), np.float32(0.1)),
        *(defaultdict(list, a=[1]), namedtuple("Point", "x y")(1, 2), np.datetime64("2026-01-02")),
        *(np.array(["a", "bc"]), np.array([[1, 2]], "uint8"), np.array([1j]), np.array([{1}, 2])),
        *(pd.Timestamp("2026-01-01 12:00", tz="Asia/Tokyo"), pd.NA, np.dtype("int16")),
    ],
    ids=repr,
)
def test_its_repr_is_unchanged(value):
    assert repr(carried(value)) == repr(value)


@pytest.mark.parametrize(
    "table",
    [
        *(TABLE, TABLE[:0], TABLE[[]], TABLE[["small", "small"]], TABLE.set_index("zoned")),
        TABLE.set_index(["text", "day"]),
        TABLE.groupby("grade", observed=False)[["small"]].agg(["min", "max"]),
    ],
)
def test_a_table_keeps_its_labels_and_dtypes(table):
    pd.testing.assert_frame_equal(carried(table), table, check_freq=False)


def test_a_task_with_a_shape_is_given_a_table_and_still_returns_arrays():
    codec = Codec(print)
    pd.testing.assert_frame_equal(codec.decode(codec.argument(TABLE)), TABLE)
    assert codec.decode(codec.encode(TABLE.small)).tolist() == [1, 2, 3]


def test_a_subclass_a_loop_and_a_large_table_stay_in_the_worker():
    class Agreeable(float):
        __eq__ = __hash__ = None

    (loop := []).append(loop)
    large = pd.Series(np.zeros(limits.TABLE_CELLS + 1))
    assert [carried(v).kind for v in (Agreeable(), loop, large)] == ["Agreeable", "list", "Series"]


def test_a_worker_keeps_only_so_many_objects():
    with pytest.raises(OverflowError, match="10,000 objects"):
        WorkerCodec(print).encode([object() for _ in range(limits.OBJECTS + 1)])


@pytest.mark.parametrize(
    "wire",
    [
        Pickled(b"N."),
        Function(0),
        Built("eval", ["1"]),
        Built("range", [0, 10**15, 1]),
        Built("Decimal", ["1e999999999"]),
        Built("ndarray", ["|O", Items(True, [1]), Built("bytes", [HugeInteger(bytes(8))])]),
        Built("objects", [Items(True, [0, 10**12]), Items(False, [])]),
        WorkerCodec(print).encode(dict.fromkeys(range(0, 500 * (2**61 - 1), 2**61 - 1))),
    ],
    ids=lambda wire: getattr(wire, "kind", type(wire).__name__),
)
def test_what_is_not_plain_or_would_cost_too_much_is_refused(wire):
    with pytest.raises(ValueError, match=r"make no|only plain"):
        GraderCodec(print).decode(wire)


def test_one_workers_handle_means_nothing_to_another():
    assert isinstance(handle := carried(object()), Handle)
    assert not isinstance(GraderCodec(print).encode(handle), Handle)
