"""The outputs stored with an experiment. Each is run once, with the reference's functions."""

import ast
import base64
import io
from functools import cache, partial
from types import SimpleNamespace
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from reference import td7 as reference

Output = dict[str, Any]
RED, PLAIN = "\x1b[0;31m", "\x1b[0m"


@cache
def outputs_of(code: str) -> list[Output]:
    printed, figure = io.StringIO(), Figure(figsize=(4.4, 3), dpi=80, layout="tight")
    # In place of pyplot, which would choose a backend for whoever imports this.
    plt = SimpleNamespace(subplots=lambda: (figure, figure.subplots()), show=lambda: None)
    names = vars(reference) | {"np": np, "pd": pd, "plt": plt}
    names |= {"rng": np.random.default_rng(0), "print": partial(print, file=printed)}
    outputs: list[Output] = []
    value = None
    for node in ast.parse(code).body:
        try:
            if isinstance(node, ast.Expr):
                value = eval(ast.unparse(node), names)
            else:
                exec(ast.unparse(node), names)
        except NameError as error:  # one experiment has a typo, on purpose
            outputs.append(_traceback(error, node))
            break
    if text := printed.getvalue():
        outputs.insert(0, {"output_type": "stream", "name": "stdout", "text": text})
    if figure.axes:
        png = io.BytesIO()
        figure.savefig(png, format="png", metadata={"Software": None})
        encoded = base64.b64encode(png.getvalue()).decode()
        outputs.append(_shown({"image/png": encoded, "text/plain": repr(figure)}))
    if isinstance(value, pd.DataFrame):
        table = _shown({"text/html": value.to_html(), "text/plain": value.to_string()})
        outputs.append(table | {"output_type": "execute_result", "execution_count": None})
    return outputs


def _shown(data: dict[str, str]) -> Output:
    return {"output_type": "display_data", "metadata": {}, "data": data}


def _traceback(error: NameError, node: ast.stmt) -> Output:
    line = node.lineno + 1  # under the student's comment
    lines = [
        f"{RED}{'-' * 75}{PLAIN}",
        f"{RED}NameError{PLAIN}{'Traceback (most recent call last)':>66}",
        f"Cell In[41], line {line}\n{RED}----> {line}{PLAIN} {ast.unparse(node)}\n",
        f"{RED}NameError{PLAIN}: {error}",
    ]
    return {"output_type": "error", "ename": "NameError", "evalue": str(error), "traceback": lines}
