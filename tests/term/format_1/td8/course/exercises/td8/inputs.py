"""The arguments of the tasks. Hypothesis draws the sizes, and NumPy the numbers."""

from typing import Any

from hypothesis import strategies as st

from grader.checks import generators


@st.composite
def samples(draw: st.DrawFn) -> tuple[Any, ...]:
    shape = draw(st.integers(1, 10)), draw(st.integers(2, 50))
    return (draw(generators()).normal(3, 2, shape).round(2),)
