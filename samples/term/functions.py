"""The students' code: that of the other samples, with a few wrong versions that go round."""

import ast
import json
from functools import cache

from samples.term.cells import ROOT, Notebook, roles
from samples.term.seats import seat_of

# The sample's loop over the runs would be the slowest thing to grade.
FLUCTUATIONS = """\
def fluctuations(H, mass, eta, n, runs, seed):
    rng = np.random.default_rng(seed)
    counts = rng.multinomial(n, np.append(mass * eta, mass * (1 - eta)), runs)
    R_emp = counts @ np.hstack([H < 0, H > 0]).T / n
    return np.abs(R_emp - true_risks(H, mass, eta)).max(axis=1)"""

# The task, a piece of its right code, and what stands there instead. None leaves the stub.
SLIPS: dict[str, tuple[str, tuple[str, str] | None]] = {
    "bits": ("pac_epsilon", ("np.log(", "np.log2(")),
    "base 2": ("logarithm_base", ('"e"', '"2"')),
    "one gap": ("risk_bounds", ("2 * np.max", "np.max")),
    "ties lost": ("auc", ("gaps, 0.5", "gaps, 0")),
    "no bias": ("quantised_epsilon", ("(d + 1)", "d")),
    "strict tail": ("expected_best_error", ("j - 1", "j")),
    "no simulation": ("fluctuations", None),
    "no expectation": ("expected_best_error", None),
    # The assignment has no hint for these two.
    "precedence": ("hoeffding_bound", ("(eps / (b - a))", "(eps / b - a)")),
    "one norm": ("nearest_neighbour", ("X_train**2, axis=0", "X_train**2")),
}
SLIPS_BY_SEAT = {
    2: ("ties lost",),
    3: ("bits", "base 2"),
    5: ("one gap", "no expectation"),
    7: ("ties lost", "strict tail"),
    9: ("no simulation", "no expectation", "ties lost"),
    12: ("one norm",),
    13: ("no bias",),
    14: ("precedence", "no expectation"),
    17: ("bits", "base 2", "no bias"),
    19: ("one norm", "strict tail"),
    20: ("one norm", "strict tail"),
    22: ("one gap",),
    24: ("precedence", "ties lost"),
    28: ("no simulation", "no bias"),
    29: ("bits",),
}
IMPORTS = {
    "td7": "import itertools\n\nimport pandas as pd\nfrom scipy import stats",
    "td2": "from sklearn.model_selection import KFold",
}


@cache
def definitions(sample: str) -> dict[str, str]:
    text = (ROOT / "samples" / sample).read_text("utf-8")
    if sample.endswith(".ipynb"):
        cells = json.loads(text)["cells"]
        text = "\n".join("".join(c["source"]) for c in cells if c["cell_type"] == "code")
    nodes = (node for node in ast.parse(text).body if isinstance(node, ast.FunctionDef))
    return {node.name: ast.get_source_segment(text, node) or "" for node in nodes}


def td7_code(number: int) -> dict[str, str]:
    code = definitions("td7/sample-right.ipynb") | {
        "fluctuations": FLUCTUATIONS,
        "logarithm_base": 'logarithm_base = "e"',
    }
    for slip in SLIPS_BY_SEAT.get(seat_of(number), ()):
        task, change = SLIPS[slip]
        if change is None:
            del code[task]
        else:
            assert change[0] in code[task], f"The sample's {task} has changed: rewrite {slip!r}."
            code[task] = code[task].replace(*change)
    return code


def fill(lab: str, notebook: Notebook, code: dict[str, str]) -> None:
    for cell, role in zip(notebook["cells"], roles(lab), strict=True):
        if role.get("task") in code:
            cell["source"] = code[role["task"]]
        elif cell["source"].startswith("import matplotlib"):
            cell["source"] += f"\n\n{IMPORTS[lab]}"
