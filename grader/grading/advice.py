"""What to do about some common exceptions, above all those of a removed API."""

import re

from grader.sandbox.limits import MB, MEMORY_BYTES
from grader.sandbox.protocol import Error

REMOVED_FROM_NUMPY = {
    **{name: name for name in ("int", "float", "complex", "object", "str")},
    **dict.fromkeys(["Inf", "Infinity", "infty", "PINF"], "np.inf"),
    "NINF": "-np.inf",
    "NaN": "np.nan",
    "NAN": "np.nan",
    "alltrue": "np.all",
    "asfarray": "np.asarray(x, dtype=float)",
    "asscalar": "x.item()",
    "cumproduct": "np.cumprod",
    "float_": "np.float64",
    "in1d": "np.isin",
    "mat": "np.asmatrix",
    "math": "math",
    "product": "np.prod",
    "round_": "np.round",
    "row_stack": "np.vstack",
    "sometrue": "np.any",
    "trapz": "np.trapezoid",
}
NUMPY_NAME = re.compile(
    r"(?:'numpy' has no attribute '|`np\.|import name '(?=\w+' from 'numpy'))(\w+)"
)

ADVICE = {
    "fetch_mldata": "`fetch_mldata` was removed from scikit-learn. Use the data file of the "
    "assignment; `fetch_openml` is its successor, but grading has no network.",
    r"sklearn\.(cross_validation|grid_search)": "That module is now `sklearn.model_selection`.",
    r"'pinv2'": "`scipy.linalg.pinv2` was removed; use `scipy.linalg.pinv`.",
    r"keyword argument 'eigvals'": "`eigvals=` was removed; use `subset_by_index=`.",
    r"keyword argument 'sym_pos'": "`sym_pos=True` was removed; use `assume_a='pos'`.",
    r"keyword argument 'normalize'": "`normalize=` was removed; use a `StandardScaler`.",
    r"attribute 'as_matrix'": "`as_matrix()` was removed from pandas; use `to_numpy()`.",
    r"'time' has no attribute 'clock'": "`time.clock` was removed; use `time.perf_counter`.",
    "only 0-dimensional arrays": "NumPy no longer turns a vector of one entry into a number; "
    "use `.item()`.",
    "^MemoryError": f"A task may use {MEMORY_BYTES // MB} MB of memory.",
    "^RecursionError": "Python stops a recursion that goes too deep; use a loop.",
    "^EOFError": "Nobody answers `input()` during grading.",
    "^(FileNotFound|Permission)Error": "A task can only reach the files that were handed in.",
    "^SystemExit": "A task must return its answer, not exit.",
}


def advice(error: Error) -> str | None:
    name = match[1] if (match := NUMPY_NAME.search(error.message)) else None
    if name in REMOVED_FROM_NUMPY:
        return f"`np.{name}` was removed from NumPy; use `{REMOVED_FROM_NUMPY[name]}`."
    return next((text for cause, text in ADVICE.items() if re.search(cause, str(error))), None)
