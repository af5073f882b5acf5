"""Whatever a worker sends, it is data or it is refused."""

import io
from contextlib import suppress

import msgspec
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from grader.checks import Array, Figure, Parts
from grader.core.sandbox.protocol import LENGTH, Channel, ProtocolError, Returned
from grader.core.sandbox.remote import DECODER
from grader.core.sandbox.values import Codec
from grader.core.sandbox.wire import RawArray

SHAPES = [Array(), Array(2), Array(2, 2, nan=True), Parts(w=Array(2), b=Array()), Figure()]
ARRAYS = arrays.arrays(
    st.sampled_from([bool, int, float, complex]), arrays.array_shapes(min_dims=0, min_side=0)
)
SCALARS = st.none() | st.booleans() | st.integers(-(2**63), 2**64 - 1) | st.floats() | st.text()
FORGED_ARRAYS = st.tuples(
    st.just("RawArray"),
    st.sampled_from(["<f8", "<i8", "|b1", "<c16", "|O"]),
    st.lists(st.integers(-1, 3) | st.just(2**62), max_size=9),
    st.sampled_from([0, 1, 8, 16, 32]).flatmap(lambda n: st.binary(min_size=n, max_size=n)),
)
FORGED_VALUES = st.recursive(
    SCALARS
    | FORGED_ARRAYS
    | st.tuples(st.sampled_from(["Function", "Opaque"]), SCALARS)
    | st.tuples(st.just("File"), st.text(), st.binary()),
    lambda inner: (
        st.tuples(st.just("Items"), st.booleans(), st.lists(inner, max_size=3))
        | st.tuples(st.just("Table"), st.dictionaries(st.text(), inner, max_size=2))
    ),
    max_leaves=6,
)


def receive(payload):
    channel = Channel(io.BytesIO(LENGTH.pack(len(payload)) + payload), io.BytesIO(), DECODER)
    return channel.receive()


def codec():
    return Codec(borrow=lambda handle: print)


def survives(payload):
    """Each stage may refuse it, in the one way that the next stage expects."""
    try:
        message = receive(payload)
    except ProtocolError:
        return
    try:
        value = codec().decode(getattr(message, "value", None))
    except ValueError:
        return
    for shape in SHAPES:
        with suppress(AssertionError):
            shape.accept(value, "The result", [])


@given(st.binary())
def test_random_bytes(payload):
    survives(payload)


@settings(max_examples=500)
@given(FORGED_VALUES)
def test_forged_values(value):
    survives(msgspec.msgpack.encode({"type": "Returned", "value": value}))


@settings(max_examples=300)
@given(st.lists(st.tuples(st.integers(0, 200), st.integers(0, 255)), min_size=1, max_size=3))
def test_damaged_replies(changes):
    payload = bytearray(msgspec.msgpack.encode(Returned(codec().encode((np.ones(2), 0.5)))))
    for position, byte in changes:
        payload[position % len(payload)] = byte
    survives(bytes(payload))


@given(ARRAYS.filter(lambda array: array.dtype != complex))
def test_an_array_crosses_unchanged(array):
    crossed = codec().decode(receive(msgspec.msgpack.encode(Returned(codec().encode(array)))).value)
    np.testing.assert_array_equal(crossed, array, strict=True)


@pytest.mark.parametrize("shape", [[10**12], [0, 10**12], [3]])
def test_a_forged_shape_allocates_nothing(shape):
    with pytest.raises(ValueError, match=r"too large|reshape"):
        codec().decode(RawArray("<f8", shape, b""))


def test_deep_nesting_is_refused():
    nested = b"\x93\xa5Items\xc2\x91" * 100_000 + b"\xc0"
    with pytest.raises(ProtocolError):
        receive(b"\x82\xa4type\xa8Returned\xa5value" + nested)


def on_the_channel(write):
    return f"""
import gc, os, struct, sys
def double(x):
    frame = sys._getframe()
    while not hasattr(frame.f_locals.get("self"), "_channel"):
        frame = frame.f_back
    channel = frame.f_locals["self"]._channel
    protocol = sys.modules["grader.core.sandbox.protocol"]
    {write}
"""


@pytest.mark.parametrize(
    ("write", "cause"),
    [
        ("while True: channel._writer.write(os.urandom(10**5))", "not an answer"),
        ("channel._writer.write(b'\\xff' * 4)", "not an answer"),
        ("channel.send(protocol.Loaded(True, []))", "not an answer"),
        ("channel.send(protocol.Call(7, []))", "not an answer"),
        pytest.param(
            "channel._writer.write(struct.pack('<I', 10**6))", "time limit", marks=pytest.mark.wait
        ),
        ("while True: channel.send(protocol.Returned('passed'))", "an object of type str"),
    ],
)
def test_forging_or_flooding_the_channel_earns_nothing(mark, said, write, cause):
    task = mark(on_the_channel(write))
    assert task.score == 0
    assert cause in said(task)


@pytest.mark.parametrize("base", ["object", "float", "list", "np.float64", "np.ndarray"])
def test_an_object_that_equals_everything_earns_nothing(mark, base):
    source = f"""
import numpy as np
class Yes({base}):
    __eq__ = __le__ = __lt__ = __bool__ = lambda *args: True
    __sub__ = __rsub__ = __abs__ = lambda *args: 0
def double(x): return x.view(Yes) if issubclass(Yes, np.ndarray) else Yes()
"""
    assert mark(source).score == 0


def test_a_function_lent_by_a_check_takes_only_small_numbers(mark, said):
    call = "import numpy as np\ndef iterate(f, x, n): return f({})"
    assert "far too large" in said(mark(call.format("np.zeros(10**6)"), "iterate"))
    assert "takes numbers" in said(mark(call.format("lambda: 0"), "iterate"))
