"""What an author compares any kind of value with."""

import io
from collections.abc import Callable
from contextlib import redirect_stdout
from typing import Any

from grader.core.checks.assertions import mismatch
from grader.core.checks.equality import Order, difference, short
from grader.core.checks.link import current


def compare(
    value: Any,
    what: str = "",
    *,
    rtol: float = 1e-6,
    scale: float = 1e-3,
    rows: Order = "ordered",
    columns: Order = "ordered",
) -> None:
    """The value must be what this same call was given when the check ran on the reference."""
    if link := current.get():
        link.compare(value, what, rtol=rtol, scale=scale, rows=rows, columns=columns)
    else:  # the author is running their own notebook
        difference(value, value, rtol=rtol, scale=scale, rows=rows, columns=columns)
        print(f"✓ {short(value)}")


def assert_equal(
    got: Any,
    expected: Any,
    what: str = "",
    *,
    rtol: float = 1e-6,
    scale: float = 1e-3,
    rows: Order = "ordered",
    columns: Order = "ordered",
) -> None:
    if found := difference(got, expected, what, rtol=rtol, scale=scale, rows=rows, columns=columns):
        raise mismatch(found, got, expected)


def printed(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> str:
    """What the call prints, without the spaces that end its lines, or empty lines at the end."""
    with redirect_stdout(io.StringIO()) as output:
        function(*args, **kwargs)
    return "\n".join(map(str.rstrip, output.getvalue().rstrip().split("\n")))
