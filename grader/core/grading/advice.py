"""What to do about some common exceptions, above all those of a removed API."""

import re

from grader.core.language import tr
from grader.core.sandbox.limits import MB, MEMORY_BYTES
from grader.core.sandbox.protocol import Error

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


def advice(error: Error) -> str | None:
    name = match[1] if (match := NUMPY_NAME.search(error.message)) else None
    if name in REMOVED_FROM_NUMPY:
        return _removed(f"np.{name}", REMOVED_FROM_NUMPY[name])
    return next((text for cause, text in _by_cause().items() if re.search(cause, str(error))), None)


def _by_cause() -> dict[str, str]:
    return {
        "fetch_mldata": tr(
            "`fetch_mldata` was removed from scikit-learn. Use the data file of the assignment; "
            "`fetch_openml` is its successor, but grading has no network."
        ),
        "sklearn.cross_validation": _removed("sklearn.cross_validation", "sklearn.model_selection"),
        "sklearn.grid_search": _removed("sklearn.grid_search", "sklearn.model_selection"),
        "'pinv2'": _removed("scipy.linalg.pinv2", "scipy.linalg.pinv"),
        "keyword argument 'eigvals'": _removed("eigvals=", "subset_by_index="),
        "keyword argument 'sym_pos'": _removed("sym_pos=True", "assume_a='pos'"),
        "keyword argument 'normalize'": _removed("normalize=", "StandardScaler"),
        "attribute 'as_matrix'": _removed("as_matrix()", "to_numpy()"),
        "'time' has no attribute 'clock'": _removed("time.clock", "time.perf_counter"),
        "only 0-dimensional arrays": tr(
            "NumPy no longer turns a vector of one entry into a number; use `.item()`."
        ),
        "nor an allowed library": tr("Import only your own files and the statement's libraries."),
        "may not start a process|has no network": tr("A task has no subprocess and no network."),
        "^MemoryError": tr("A task may use {limit} MB of memory.", MEMORY_BYTES // MB),
        "^RecursionError": tr("Python stops a recursion that goes too deep; use a loop."),
        "^EOFError": tr("Nobody answers `input()` during grading."),
        "^(FileNotFound|Permission)Error": tr(
            "A task can only reach the files that were handed in with it or that its own file "
            "writes, by a relative path."
        ),
        "^SystemExit": tr("A task must return its answer, not exit."),
    }


def _removed(old: str, new: str) -> str:
    return tr("`{old}` was removed from its library; use `{new}`.", old, new)
