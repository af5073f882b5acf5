import numpy as np
from hypothesis import strategies as st

from grader.checks import generators


@st.composite
def vectors(draw, low=1, high=9):
    return (draw(generators()).uniform(low, high, draw(st.integers(2, 6))).round(2),)


@st.composite
def systems(draw):
    (b,) = draw(vectors())
    return np.eye(len(b)) + draw(generators()).uniform(0.01, 0.08, (len(b), len(b))).round(2), b


def shrink(x):
    return np.cos(x) / 2
